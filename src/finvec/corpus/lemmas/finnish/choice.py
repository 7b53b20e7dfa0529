"""The corpus chooses among a word's analyses.

An analysis's score is how often its form should occur, given how often the lemma's other forms do:

    score = (prior + count of the lemma's other forms) * share of this form * chance that it is, or is not, a name

A compound's prior grows with the square root of its last part's count. Each word's count is divided among its analyses
by their scores, which gives the lemmas' counts for the next round. So vuoteen goes to vuosi where the text has vuonna
and vuoden, and to vuode where it has vuoteessa.

A real lemma is often written as it is. So one that the dictionary lacks can only account for so many words:

    credible count = FORMS_PER_LEMMA * (count of the lemma as written + trust)

If the word is commoner than that, the prior falls with the fourth power of the excess: Biden is no genitive of Bide.
If all the lemma's possible forms together are, their weight falls with its square root: Leijonia is no form of Leijon.
"""

import gc
import itertools
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from finvec.corpus.lemmas.finnish import lexicon
from finvec.corpus.lemmas.finnish.analyser import analyses_of
from finvec.parallel import ordered_map
from finvec.progress import progress

ROUNDS = 4
BATCH = 4000
SORTED_LETTERS = 8
BARE_NAME = 10
"""A name that keeps one form, as Jean may, is likelier a nominative each time that it is seen, up to this many."""
STRAY_COUNT = 0.1
"""So much of a lemma's count is ignored, since a wrong lemma too gets a sliver of each of its possible forms."""
FORMS_PER_LEMMA = 7
"""A lemma is fully credible if it is written as it is once in so many of its occurrences."""


class Words(NamedTuple):
    """Word types in lower case, with how often each occurs and the chance that it is a name."""

    spellings: Sequence[str]
    counts: np.ndarray
    name_chances: np.ndarray

    def take(self, rows: np.ndarray) -> "Words":
        return Words([self.spellings[row] for row in rows.tolist()], self.counts[rows], self.name_chances[rows])


class _Analyses(NamedTuple):
    """The analyses of some words, one after another. After `sizes`, each field is a column of `Analysis`."""

    sizes: np.ndarray
    """How many analyses each word has."""
    lemmas: bytes
    """A pickled list, which takes a fifth of the memory of its strings."""
    heads: list[str]
    is_name: np.ndarray
    priors: np.ndarray
    shares: np.ndarray
    trust: np.ndarray


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Analyses make no cycles, but so many of them would have Python search the whole vocabulary for some, often."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_collector_paused()
def _analyse(words: Words) -> _Analyses:
    by_word = list(map(analyses_of, words.spellings, words.name_chances.tolist()))
    analyses = list(itertools.chain.from_iterable(by_word))
    return _Analyses(
        sizes=np.array(list(map(len, by_word)), np.int32),
        lemmas=pickle.dumps([analysis.lemma for analysis in analyses]),
        heads=[analysis.head for analysis in analyses],
        is_name=np.array([analysis.is_name for analysis in analyses], bool),
        priors=np.array([analysis.prior for analysis in analyses], float),
        shares=np.array([analysis.share for analysis in analyses], np.float32),
        trust=np.array([analysis.trust for analysis in analyses], np.float32),
    )


def _hashes(strings: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(hash, strings), np.int64, len(strings))


def _places(wanted: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Where each of `wanted` is in the sorted `hashes`. One that is not there gets the place after the last."""
    distinct, which = np.unique(wanted, return_inverse=True)  # which are quicker to find, being few and in order
    places = np.searchsorted(hashes, distinct).clip(max=len(hashes) - 1)
    return np.where(hashes[places] == distinct, places, len(hashes)).astype(np.int32)[which]


class _Batch:
    """Analyses as arrays, since a large corpus has ten million. A lemma is first its hash, and then a number."""

    def __init__(self, rows: np.ndarray, words: Words, analyses: _Analyses) -> None:
        """`rows` are the places of `words` in the whole vocabulary."""
        self.rows, self.counts = rows, words.counts
        self.sizes = analyses.sizes
        self.starts = np.cumsum(self.sizes) - self.sizes
        self.spellings = analyses.lemmas
        self.lemmas, self.heads = _hashes(pickle.loads(analyses.lemmas)), _hashes(analyses.heads)
        self.is_name, self.trust, self.priors = analyses.is_name, analyses.trust, analyses.priors
        is_bare_name = self.is_name & (self.lemmas == self.repeated(_hashes(words.spellings)))
        self.priors[is_bare_name] *= self.repeated(words.counts.clip(max=BARE_NAME))[is_bare_name]
        chances = self.repeated(words.name_chances)
        self.shares = analyses.shares * np.where(self.is_name, chances, 1 - chances).astype(np.float32)

    def repeated(self, of_words: np.ndarray) -> np.ndarray:
        """A value for each analysis, from one for each word."""
        return np.repeat(of_words, self.sizes)

    def number(self, hashes: np.ndarray) -> None:
        """Give each lemma its place in the sorted `hashes`."""
        self.lemmas, self.heads = _places(self.lemmas, hashes), _places(self.heads, hashes)

    def first_score(self, written: np.ndarray, possible_forms: np.ndarray) -> None:
        """Score by the priors, given how often each lemma is written and how often its possible forms are."""
        credible_count = FORMS_PER_LEMMA * (written[self.lemmas] + self.trust)
        self.priors *= np.minimum(1, credible_count / self.repeated(self.counts).clip(min=1)) ** 4
        credibility = np.minimum(1, credible_count / possible_forms[self.lemmas].clip(min=1))
        self.weight_of_others = np.sqrt(credibility).astype(np.float32)
        self.scores = self.priors * self.shares

    def senses(self, lemmas: np.ndarray) -> np.ndarray:
        """Places in a table that has two for each lemma, so that Kirsi and kirsi are counted apart."""
        return 2 * lemmas + self.is_name

    def divided_counts(self) -> np.ndarray:
        """Each analysis's part of its word's count."""
        return self.scores * self.repeated(self.counts / np.add.reduceat(self.scores, self.starts))

    def rescore(self, sense_counts: np.ndarray) -> None:
        others = np.maximum(sense_counts[self.senses(self.lemmas)] - self.divided_counts() - STRAY_COUNT, 0)
        priors = self.priors * np.sqrt(1 + sense_counts[self.senses(self.heads)])
        self.scores = (priors + others * self.weight_of_others) * self.shares

    def best(self) -> tuple[list[str], np.ndarray]:
        """The lemma of each word's first analysis with the highest score, and whether it is a name."""
        lemmas = pickle.loads(self.spellings)
        highest = np.flatnonzero(self.scores == self.repeated(np.maximum.reduceat(self.scores, self.starts)))
        chosen = highest[np.searchsorted(highest, self.starts)]
        return [sys.intern(lemmas[at]) for at in chosen.tolist()], self.is_name[chosen]


def _by_ending(spellings: Sequence[str]) -> np.ndarray:
    """An order in which words that end alike follow each other, so that their last parts are analysed only once."""
    backwards = np.array([word[::-1] for word in spellings], f"U{SORTED_LETTERS}")
    return np.argsort(backwards, kind="stable")


@_collector_paused()
def _batches(words: Words, workers: int) -> list[_Batch]:
    lexicon.table()  # before each worker would build its own
    order = _by_ending(words.spellings)
    spans = [order[start : start + BATCH] for start in range(0, len(order), BATCH)]
    parts, to_analyse = itertools.tee(map(words.take, spans))
    batches = []
    with progress("lemmas", len(order), " types") as bar:
        for analyses, rows, part in zip(ordered_map(_analyse, to_analyse, workers), spans, parts, strict=True):
            batches.append(_Batch(rows, part, analyses))
            bar.update(len(rows))
    return batches


def choose(words: Words, workers: int) -> tuple[list[str], np.ndarray]:
    """The lemma of each word, in lower case, and whether it is a name."""
    batches = _batches(words, workers)
    hashes = np.sort(np.concatenate([batch.lemmas for batch in batches]))
    hashes = hashes[np.append(True, hashes[1:] != hashes[:-1])]  # as `np.unique` would, in a fraction of its time
    written = np.bincount(_places(_hashes(words.spellings), hashes), words.counts, len(hashes) + 1)
    possible_forms = np.zeros_like(written)
    for batch in batches:
        batch.number(hashes)
        np.add.at(possible_forms, batch.lemmas, batch.repeated(batch.counts))
    for batch in batches:
        batch.first_score(written, possible_forms)
    for _ in range(ROUNDS):
        sense_counts = np.zeros(2 * len(written))
        for batch in batches:
            np.add.at(sense_counts, batch.senses(batch.lemmas), batch.divided_counts())
        for batch in batches:
            batch.rescore(sense_counts)
    lemmas, are_names = np.empty(len(words.counts), object), np.empty(len(words.counts), bool)
    while batches:
        batch = batches.pop()
        lemmas[batch.rows], are_names[batch.rows] = batch.best()
    return lemmas.tolist(), are_names
