"""Guesses at the lemma of a word or name that the dictionary does not explain."""

from functools import lru_cache
from typing import NamedTuple

from finvec.corpus.lemmas.finnish import endings, known_words, lexicon
from finvec.corpus.lemmas.finnish.analysis import GUESSED, RARE_IN_NAMES, Analysis, form_share
from finvec.corpus.lemmas.finnish.lexicon import CACHED, SHORTEST_PART, SHORTEST_STEM

LETTER = 0.1
"""Each letter that the dictionary does not explain multiplies a lemma's prior by this."""
NEW_WORD, NEW_UNINFLECTED, UNKNOWN_START = 3000.0, 30.0, 0.3
"""The priors of a new lemma, of one that never inflects and of a compound's unknown start, before their letters."""
AS_NAME = 10
"""A new lemma is this much likelier as a name. The dictionary lacks most names, but has most other words."""
MOST_GUESSES = 7

# In letters:
LONGEST_TAIL, LONGEST_ENDING = 6, 8
"""How much of a new stem is compared with known stems, and how much may follow it."""
LONGEST_UNKNOWN_START, SHORTEST_LAST_PART = 9, 5
USUAL_ROOT = 4
"""A new lemma is no likelier for having a shorter root than this: Putin is not the genitive of Put."""


class _Guess(NamedTuple):
    """A lemma for any word that ends in a certain way. The word's last `cut` letters give way to `tail`."""

    score: float
    cut: int
    tail: str
    weight: float
    share: float


@lru_cache(maxsize=CACHED)
def _guesses(line: str, ending: str) -> list[_Guess]:
    """The best guesses, one for a lemma, among the analogies `line` that take `ending`."""
    found = []
    for entry in lexicon.entries(line):
        if share := form_share(entry, endings.uses(ending).shares, entry.is_name, plural_factor=RARE_IN_NAMES):
            cut = entry.cut + len(ending)
            found.append(_Guess(entry.weight * share / LETTER**cut, cut, entry.tail, entry.weight, share))
    best = {(guess.cut, guess.tail): guess for guess in sorted(found)}
    return sorted(best.values(), reverse=True)[:MOST_GUESSES]


def by_analogy(word: str, is_name: bool) -> list[Analysis]:
    """The word as a new lemma that never inflects, and as a form of those that inflect like known words."""
    guesses = []
    possible_endings = endings.with_clitics()
    for at in range(max(SHORTEST_STEM, len(word) - LONGEST_ENDING), len(word) + 1):
        ending = word[at:]
        if ending in possible_endings:
            guesses += _guesses(lexicon.analogies(word[1:at][-LONGEST_TAIL:], is_name), ending)
    guesses.sort(reverse=True)
    found = [Analysis(word, is_name, NEW_UNINFLECTED * LETTER ** len(word), 1, GUESSED)]
    for _, cut, tail, weight, share in guesses[:MOST_GUESSES]:
        root = word[: len(word) - cut]
        prior = NEW_WORD * (AS_NAME if is_name else 1) * weight * LETTER ** max(len(root), USUAL_ROOT)
        if len(root) + len(tail) >= SHORTEST_PART:
            found.append(Analysis(root + tail, is_name, prior, share, GUESSED))
    return found


def with_unknown_start(word: str, may_be_name: bool) -> list[Analysis]:
    """The word as a compound of an unknown first part and the longest known last part."""
    for at in range(SHORTEST_PART, min(len(word) - SHORTEST_LAST_PART, LONGEST_UNKNOWN_START) + 1):
        if last_parts := known_words.last_parts(word[at:], may_be_name):
            return [last.after(word[:at], UNKNOWN_START * LETTER**at, GUESSED) for last in last_parts]
    return []
