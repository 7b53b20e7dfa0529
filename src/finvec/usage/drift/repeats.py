"""Repeated sentences and set phrases, which would make one editor's habit look like a change in the language."""

import numpy as np

from finvec.usage.concordance import Concordance, ranges
from finvec.usage.drift.findings import SET_PHRASE

MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
"""Of the hash functions: 2**64 over the golden ratio, which is odd and mixes bits well."""


def positions_in(text: Concordance, sentences: np.ndarray) -> np.ndarray:
    starts = text.sentence_starts[sentences]
    return ranges(starts, text.sentence_starts[sentences + 1] - starts)


def _mixed(numbers: np.ndarray) -> np.ndarray:
    """A hash of each number."""
    hashes = (numbers.astype(np.uint64) + np.uint64(1)) * MULTIPLIER
    for _ in range(2):
        hashes ^= hashes >> np.uint64(32)
        hashes *= MULTIPLIER
    return hashes


def distinct_sentences(text: Concordance, sentences: np.ndarray) -> np.ndarray:
    """The `sentences` whose words are not the same as an earlier one's."""
    lengths = text.sentence_starts[sentences + 1] - text.sentence_starts[sentences]
    places = ranges(np.zeros_like(lengths), lengths)
    words_in_places = _mixed(places * len(text.words) + text.tokens[positions_in(text, sentences)])
    _, firsts = np.unique(np.add.reduceat(words_in_places, np.cumsum(lengths) - lengths), return_index=True)
    return sentences[np.sort(firsts)]


def unrepeated_positions(text: Concordance, sentences: np.ndarray) -> np.ndarray:
    """The positions in `sentences`, in order, with only one copy of each sentence and of each set phrase.

    The copy that stays is in a random document. Keeping the earliest would make every set phrase seem to fall, and
    keeping one on each side would make it seem commoner on the smaller side.
    """
    documents = text.documents_of(text.sentence_starts[sentences])
    shuffled = distinct_sentences(text, sentences[np.argsort(_mixed(documents), kind="stable")])
    positions = positions_in(text, shuffled)
    tokens = text.tokens[positions].astype(np.uint64)

    lengths = text.sentence_starts[shuffled + 1] - text.sentence_starts[shuffled]
    run_starts = ranges(np.cumsum(lengths) - lengths, np.maximum(lengths - SET_PHRASE + 1, 0))
    hashes = np.zeros(len(run_starts), np.uint64)
    for offset in range(SET_PHRASE):
        hashes = _mixed(hashes + tokens[run_starts + offset])
    repeat_starts = np.delete(run_starts, np.unique(hashes, return_index=True)[1])

    is_kept = np.ones(len(positions), bool)
    for offset in range(SET_PHRASE):
        is_kept[repeat_starts + offset] = False
    return np.sort(positions[is_kept])
