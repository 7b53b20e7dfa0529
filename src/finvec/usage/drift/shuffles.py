"""A permutation test of whether a word has the same mean context on two sides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from finvec.progress import progress
from finvec.vectors.geometry import unit

BATCH = 250
"""Shuffles that are made at a time."""
REMEMBERED_BATCHES = 1000
FIRST_ROUND = 1000
"""Shuffles that any word may get. Each further round doubles them."""
ENOUGH_EXTREME = 10
"""A word's shuffling ends when this many shuffles have set the sides as far apart as they really are."""
FINEST_ADJUSTED = 0.005
"""Rounds go on until a word that no shuffle has equalled has a corrected p-value this small."""
COMMON_PART = 0.2
"""A coordinate that all contexts share, about as long as a usual mean context. Without it a word such as "and", whose
contexts cancel out, would be turned far by the slightest difference."""
NOISE_QUANTILE = 0.95
TIE = 1e-3
"""Statistics this close count as equal. The same split may be rounded differently in another batch."""


@lru_cache(REMEMBERED_BATCHES)
def _permutations(count: int, batch: int) -> np.ndarray:
    """`BATCH` orders of `count` passages. Drawing them costs more than the test, so words share them."""
    orders = np.random.default_rng([count, batch]).permuted(np.tile(np.arange(count), (BATCH, 1)), axis=1)
    return orders.astype(np.int16)


class Contexts(NamedTuple):
    """One word's mean context in each passage that has the word, a row each."""

    means: np.ndarray
    weights: np.ndarray
    in_first: np.ndarray
    """Whether the passage is on the first side."""

    def shuffled(self, batch: int) -> np.ndarray:
        """A batch of random splits of the passages. A split is a row like `in_first`, with as many on each side."""
        return _permutations(len(self.in_first), batch) < int(self.in_first.sum())

    def distances(self, splits: np.ndarray) -> np.ndarray:
        """The cosine distance between the mean contexts of the two sides of each split."""
        weighted = np.pad(self.means, ((0, 0), (0, 1)), constant_values=COMMON_PART) * self.weights[:, None]
        first = splits @ weighted
        second = weighted.sum(axis=0) - first
        return 1 - np.sum(unit(first) * unit(second), axis=-1)


class Distance(NamedTuple):
    """How far apart a word's two sides are."""

    net: float
    """The cosine distance between the sides, less `chance`."""
    chance: float
    """The mean distance between shuffled sides."""
    noise: float
    """The net distance that 95% of shuffles stay below."""


def net_distance(contexts: Contexts) -> Distance:
    """How much farther apart a word's two sides are than shuffled ones."""
    shuffled = contexts.distances(contexts.shuffled(0))
    chance = float(shuffled.mean())
    observed = float(contexts.distances(contexts.in_first))
    return Distance(observed - chance, chance, float(np.quantile(shuffled, NOISE_QUANTILE)) - chance)


class Separation:
    """The test's statistic: the squared difference of the two weighted means, in units of its own standard error.

        T = sum(a_i a_j g_ij) / sqrt(sum((a_i a_j g_ij)^2)),  over pairs of different passages i and j

    g_ij is the product of the two passages' weighted deviations from the mean of all, and a_i is one over the total
    weight of i's side, negative on the second. This is Chen and Qin's (2010) statistic with weights. A plain distance
    would take a side that is smaller and noisier for one that differs.
    """

    def __init__(self, contexts: Contexts) -> None:
        self._weights = contexts.weights
        deviations = contexts.means - np.average(contexts.means, axis=0, weights=contexts.weights)
        deviations *= contexts.weights[:, None]
        self._products = deviations @ deviations.T
        np.fill_diagonal(self._products, 0)
        self._squares = self._products**2

    def __call__(self, splits: np.ndarray) -> np.ndarray:
        """T for each split."""
        first_weight = (splits @ self._weights)[..., None]
        shares = np.where(splits, 1 / first_weight, -1 / (self._weights.sum() - first_weight))
        difference = np.einsum("...i,...i", shares @ self._products, shares)
        variance = np.einsum("...i,...i", shares**2 @ self._squares, shares**2)
        return np.divide(difference, np.sqrt(variance), out=np.zeros_like(difference), where=variance > 0)


@dataclass
class ShuffleTally:
    """The shuffles of one word so far. Its p-value is Besag and Clifford's (1991), which allows for stopping early."""

    shuffles: int = 0
    extreme: int = 0

    @property
    def is_settled(self) -> bool:
        return self.extreme == ENOUGH_EXTREME

    @property
    def p(self) -> float:
        return self.extreme / self.shuffles if self.is_settled else (self.extreme + 1) / (self.shuffles + 1)

    def shuffle(self, contexts: Contexts, limit: int) -> None:
        """Go on until the word is settled, or has had `limit` shuffles."""
        separation = Separation(contexts)
        observed = separation(contexts.in_first)
        while self.shuffles < limit and not self.is_settled:
            splits = contexts.shuffled(self.shuffles // BATCH)
            extreme = np.flatnonzero(separation(splits) >= observed - TIE)
            counted = extreme[: ENOUGH_EXTREME - self.extreme]
            self.extreme += len(counted)
            self.shuffles += int(counted[-1]) + 1 if self.is_settled else BATCH


def p_values(tallies: dict[int, ShuffleTally], contexts_of: Callable[[int], Contexts], others: int = 0) -> np.ndarray:
    """The p-value of each word, fine enough to be corrected for these words and so many `others`.

    A lone change among thousands of words needs a million shuffles to survive the correction, but a thousand changes
    need few each. So only the words that are still open go on, and no round has much more work than another.
    """
    open_words, limit = list(tallies), FIRST_ROUND
    while open_words:
        due = [word for word in open_words if tallies[word].shuffles < limit and not tallies[word].is_settled]
        for word in progress(f"shuffle up to {limit:,} times", len(due), " words", iterable=due):
            tallies[word].shuffle(contexts_of(word), limit)
        open_words = [word for word in open_words if not tallies[word].is_settled]
        if len(tallies) + others <= FINEST_ADJUSTED * limit * len(open_words):
            break
        limit *= 2
    return np.array([tally.p for tally in tallies.values()])
