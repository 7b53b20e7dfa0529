"""Finnish lemmas.

`grammar` reads how words inflect, `fitting` finds the paradigm of each of the dictionary's lemmas, `lexicon` stores
their stems, `readings` lists what a word could be, and `choice` lets the corpus decide. Capitals are handled here.
"""

from collections.abc import Callable, Mapping

import numpy as np
from rapidfuzz.distance import Prefix

from finvec.corpus.lemmas.finnish.choice import choose
from finvec.corpus.lemmas.finnish.readings import readings_of, split_last
from finvec.corpus.tokens.capitals import UNDECIDED

NEVER_CAPITALIZED, NO_EVIDENCE, SUREST = 0.003, 0.05, 0.9999
"""The chance that a word is a name: if the text never gives it a capital, if the text has none, and at most."""
ASKED_WITH_CAPITAL = 0.95
"""The same chance for a lone word that has a capital."""


def lemmatize_types(counts: Mapping[str, int], name_chances: Mapping[str, float], workers: int) -> dict[str, str]:
    """The lemma of each word of a text, in lower case unless the word has capitals and is a name."""
    if not counts:
        return {}
    keeps_case = any(word != word.lower() for word in counts)
    words = sorted(counts)  # so that the forms of a stem follow each other, and it is looked up once
    chances = np.array([_name_chance(word, name_chances, keeps_case) for word in words])
    chosen = choose(words, np.array([counts[word] for word in words], float), chances, workers)
    lemmas = dict.fromkeys(counts, "")
    for word, (lemma, is_name) in zip(words, chosen, strict=True):
        first, hyphen, _ = word.partition("-")
        starts_with_name = bool(hyphen) and name_chances.get(first.lower(), 0) > UNDECIDED  # as Nokia-yhtiön does
        lemmas[word] = _cased(lemma, word, is_name or starts_with_name)
    return lemmas


def lemma_of(word: str, count_of: Callable[[str], float]) -> str:
    """The likeliest lemma of one word, given how often a text has each lemma."""
    name_chance = ASKED_WITH_CAPITAL if word[:1].isupper() else NO_EVIDENCE
    best_score, best = 0.0, word
    for reading in readings_of(word.lower(), may_be_name=True):
        lemma = _cased(reading.lemma, word, reading.is_name)
        in_dictionary = reading.prior >= 1
        if in_dictionary and reading.lemma == word.lower():
            return lemma
        chance = name_chance if reading.is_name else 1 - name_chance
        # Any short word of the text could be the lemma of a made-up name, so there its count is trusted less.
        count = count_of(lemma) * (chance if reading.is_name and not in_dictionary else 1)
        score = (reading.prior * chance + count) * reading.share
        if score > best_score:
            best_score, best = score, lemma
    return best


def _name_chance(word: str, name_chances: Mapping[str, float], keeps_case: bool) -> float:
    """The last part of a word is what inflects: Keski-Suomen ends in a name, and EU-maiden does not."""
    last = split_last(word)[1]
    if keeps_case and last.islower():
        return NEVER_CAPITALIZED
    if not name_chances:
        return UNDECIDED if keeps_case else NO_EVIDENCE
    return min(max(name_chances.get(last.lower(), 0), NEVER_CAPITALIZED), SUREST)


def _cased(lemma: str, word: str, is_name: bool) -> str:
    """`lemma` with the capitals of `word`, unless the start of a sentence could explain them."""
    if lemma == word:
        return word  # the same string, so that memory holds one copy
    if not is_name and word[1:] == word[1:].lower():
        return lemma
    shared = Prefix.similarity(word.lower(), lemma)
    rest = lemma[shared:]
    return word[:shared] + (rest.upper() if word.isupper() else rest)
