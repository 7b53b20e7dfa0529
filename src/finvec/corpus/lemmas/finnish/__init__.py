"""Finnish lemmas.

`grammar`, `endings` and `word_lists` read how words inflect. `fitting` finds the paradigm of each of the dictionary's
lemmas, and `lexicon` stores their stems. `analyser` lists what a word could be, from `known_words` and `new_words`,
and `choice` lets the corpus decide. Capitals are handled here.
"""

from collections.abc import Callable, Mapping

import numpy as np
from rapidfuzz.distance import Prefix

from finvec.corpus.lemmas.finnish.analyser import analyses_of
from finvec.corpus.lemmas.finnish.choice import Words, choose
from finvec.corpus.tokens.capitals import UNDECIDED

NEVER_CAPITALIZED, NO_EVIDENCE, SUREST = 0.003, 0.05, 0.9999
"""The chance that a word is a name: if the text never gives it a capital, if the text has none, and at most."""
ASKED_WITH_CAPITAL = 0.95
"""The chance that a lone word with a capital is a name."""


def lemmatize_types(counts: Mapping[str, int], name_chances: Mapping[str, float], workers: int) -> dict[str, str]:
    """The lemma of each word of a text, in lower case unless the word has capitals and is a name."""
    if not counts:
        return {}
    words = list(counts)
    letters = "".join(words)
    keeps_case = letters != letters.lower()
    lowered = [word.lower() for word in words] if keeps_case else words
    chances = _name_chances(words, name_chances, keeps_case)
    lemmas, are_names = choose(Words(lowered, np.fromiter(counts.values(), float), chances), workers)
    for at, word in enumerate(words):
        if word != lowered[at]:
            first, hyphen, _ = word.partition("-")
            starts_with_name = bool(hyphen) and name_chances.get(first.lower(), 0) > UNDECIDED  # as Nokia-yhtiön does
            lemmas[at] = _cased(lemmas[at], word, are_names[at] or starts_with_name)
    return dict(zip(words, lemmas))


def lemma_of(word: str, count_of: Callable[[str], float]) -> str:
    """The likeliest lemma of one word, given how often a text has each lemma."""
    name_chance = ASKED_WITH_CAPITAL if word[:1].isupper() else NO_EVIDENCE
    best_score, best = 0.0, word
    for analysis in analyses_of(word.lower(), UNDECIDED):
        lemma = _cased(analysis.lemma, word, analysis.is_name)
        in_dictionary = analysis.prior >= 1
        if in_dictionary and analysis.lemma == word.lower():
            return lemma
        chance = name_chance if analysis.is_name else 1 - name_chance
        # Any short word of the text could be the lemma of a made-up name, so there its count is trusted less.
        count = count_of(lemma) * (chance if analysis.is_name and not in_dictionary else 1)
        score = (analysis.prior * chance + count) * analysis.share
        if score > best_score:
            best_score, best = score, lemma
    return best


def _name_chances(words: list[str], of_parts: Mapping[str, float], keeps_case: bool) -> np.ndarray:
    """The chance that each word is a name, by its last part: Keski-Suomen ends in one, and EU-maiden does not."""
    lasts = [word if word.isalpha() else _last_part(word) for word in words]
    if of_parts:
        chances = np.array([of_parts.get(last.lower(), 0.0) for last in lasts]).clip(NEVER_CAPITALIZED, SUREST)
    else:
        chances = np.full(len(words), UNDECIDED if keeps_case else NO_EVIDENCE)
    if keeps_case:
        chances[[last.islower() for last in lasts]] = NEVER_CAPITALIZED
    return chances


def _last_part(word: str) -> str:
    """What follows a word's last hyphen, or a phrase's last joint, without an ending that an apostrophe sets off."""
    return word.replace("_", "-").rpartition("-")[2].partition("'")[0]


def _cased(lemma: str, word: str, is_name: bool) -> str:
    """`lemma` with the capitals of `word`, unless the start of a sentence could explain them."""
    if not is_name and word[1:] == word[1:].lower():
        return lemma
    if "-" in word and word.count("-") == lemma.count("-"):  # any part may have changed, as in Uudessa-Seelannissa
        return "-".join(map(_with_capitals, lemma.split("-"), word.split("-")))
    return _with_capitals(lemma, word)


def _with_capitals(lemma: str, word: str) -> str:
    shared = Prefix.similarity(word.lower(), lemma)
    rest = lemma[shared:]
    return word[:shared] + (rest.upper() if word.isupper() else rest)
