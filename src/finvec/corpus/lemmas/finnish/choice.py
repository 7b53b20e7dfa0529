"""The corpus chooses among a word's readings.

A reading's score is how often its form should occur, given how often the lemma's other forms do:

    score = (prior + count of the lemma's other forms) * share of this form * chance that it is, or is not, a name

A compound's prior grows with the square root of its last part's count. Each word's count is divided among its readings
by their scores, which gives the lemmas' counts for the next round. So vuoteen goes to vuosi where the text has vuonna
and vuoden, and to vuode where it has vuoteessa.
"""

import gc
import pickle
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from finvec.corpus.lemmas.finnish import lexicon
from finvec.corpus.lemmas.finnish.readings import readings_of
from finvec.parallel import ordered_map
from finvec.progress import progress

ROUNDS = 4
BATCH = 4000
MAY_BE_NAME = 0.1
"""A word with a smaller chance of being a name is read as one only if the dictionary has that name."""

BARE_NAME = 10
"""A name that keeps one form, as Jean may, is likelier a nominative each time that it is seen, up to this many."""
NAME, NOT_NAME = "^", " "
"""One of these goes before each lemma, so that Kirsi and kirsi are counted apart."""


class _Readings(NamedTuple):
    """The readings of a batch of words, one after another."""

    sizes: list[int]
    """How many each word has."""
    lemmas: list[str]
    heads: list[str]
    priors: list[float]
    shares: list[float]


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Readings make no cycles, but so many of them would have Python search the whole vocabulary for some, often."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def _read(words: Iterable[tuple[str, float, float]]) -> _Readings:
    batch = _Readings([], [], [], [], [])
    for written, count, name_chance in words:
        word = written.lower()
        readings = readings_of(word, name_chance >= MAY_BE_NAME)
        batch.sizes.append(len(readings))
        for lemma, is_name, prior, share, head in readings:
            mark = NAME if is_name else NOT_NAME
            batch.lemmas.append(mark + lemma)
            batch.heads.append(mark + head)
            is_bare_name = is_name and lemma == word
            batch.priors.append(prior * min(count, BARE_NAME) if is_bare_name else prior)
            batch.shares.append(share * (name_chance if is_name else 1 - name_chance))
    return batch


def _places(wanted: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    distinct, which = np.unique(wanted, return_inverse=True)  # which are quicker to find, being few and in order
    places = np.searchsorted(hashes, distinct).clip(max=len(hashes) - 1)
    return np.where(hashes[places] == distinct, places, len(hashes)).astype(np.int32)[which]


class _Batch:
    """Readings as arrays, since a large corpus has ten million. A lemma is first its hash, and then a number."""

    def __init__(self, readings: _Readings, counts: np.ndarray) -> None:
        self.counts = counts
        self.sizes = np.array(readings.sizes)
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.spellings = zlib.compress(pickle.dumps(readings.lemmas), level=1)
        self.lemmas = np.array(list(map(hash, readings.lemmas)))
        self.heads = np.array(list(map(hash, readings.heads)))
        self.priors = np.array(readings.priors)
        self.shares = np.array(readings.shares, np.float32)
        self.scores = self.priors * self.shares

    def number(self, hashes: np.ndarray) -> None:
        """Give each lemma its place in the sorted `hashes`. A head that is not there gets the place after them."""
        self.lemmas, self.heads = _places(self.lemmas, hashes), _places(self.heads, hashes)

    def divided_counts(self) -> np.ndarray:
        """Each reading's part of its word's count."""
        return self.scores * np.repeat(self.counts / np.add.reduceat(self.scores, self.starts), self.sizes)

    def rescore(self, lemma_counts: np.ndarray) -> None:
        others = np.maximum(lemma_counts[self.lemmas] - self.divided_counts(), 0)
        self.scores = (self.priors * np.sqrt(1 + lemma_counts[self.heads]) + others) * self.shares

    def best(self) -> Iterator[tuple[str, bool]]:
        """The lemma of each word's first reading with the highest score."""
        lemmas = pickle.loads(zlib.decompress(self.spellings))
        highest = np.flatnonzero(self.scores == np.repeat(np.maximum.reduceat(self.scores, self.starts), self.sizes))
        for at in highest[np.searchsorted(highest, self.starts)].tolist():
            yield sys.intern(lemmas[at][1:]), lemmas[at][0] == NAME


def choose(
    words: Sequence[str], counts: np.ndarray, name_chances: np.ndarray, workers: int
) -> Iterator[tuple[str, bool]]:
    """The lemma of each of `words`, in lower case, and whether it is a name."""
    lexicon.trie()  # before each worker would build its own
    parts = [slice(start, start + BATCH) for start in range(0, len(words), BATCH)]
    work = (list(zip(words[part], counts[part].tolist(), name_chances[part].tolist())) for part in parts)
    batches = []
    with progress("lemmas", len(words), " types") as bar:
        for readings, part in zip(ordered_map(_read, work, workers), parts, strict=True):
            batches.append(_Batch(readings, counts[part]))
            bar.update(len(readings.sizes))
    hashes = np.concatenate([np.unique(batch.lemmas) for batch in batches])
    hashes.sort()  # a lemma of several batches is there several times, and a search finds the first
    for batch in batches:
        batch.number(hashes)
    for _ in range(ROUNDS):
        lemma_counts = np.zeros(len(hashes) + 1)
        for batch in batches:
            np.add.at(lemma_counts, batch.lemmas, batch.divided_counts())
        for batch in batches:
            batch.rescore(lemma_counts)
    while batches:
        yield from batches.pop(0).best()
