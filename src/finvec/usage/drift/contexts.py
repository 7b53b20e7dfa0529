"""An occurrence of a word as a vector: the sum of the vectors of the words around it."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from finvec.usage.concordance import Concordance
from finvec.usage.drift.findings import WINDOW
from finvec.usage.drift.shuffles import Contexts
from finvec.usage.drift.sides import Side
from finvec.usage.strings import Strings
from finvec.vectors.embed import HALF_WEIGHT_SHARE
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors

NEARNESS = 1 / np.arange(1, WINDOW + 1, dtype=np.float32)
"""The weight of each distance in the window."""
LEAST_VARIANCE = 1e-3
"""Whitening stretches no direction whose variance is below this share of the mean, since it holds only rounding."""
CORRELATION = 0.1
"""How alike two uses of a word in one passage are taken to be. The test is valid at any value, but less keen."""
CONTRAST = 0.5
"""How much an example's likeness to the other side counts against it."""
WORDS_AT_A_TIME = 500


def _worth(uses: np.ndarray) -> np.ndarray:
    """How many independent uses those in one passage are worth: ten are worth five, and a thousand ten."""
    return (uses / (1 + (uses - 1) * CORRELATION)).astype(np.float32)


class Usage(NamedTuple):
    """The occurrences of one word on one side that have some context, in the order of the text."""

    positions: np.ndarray
    passages: np.ndarray
    vectors: np.ndarray
    means: np.ndarray
    """The mean vector in each passage that has the word."""
    weights: np.ndarray
    """Of each mean. A word's burst in one document cannot outweigh all the others."""

    def telling_positions(self, other: "Usage | None" = None) -> np.ndarray:
        """The best occurrence of each passage, ranked by being like their own side and unlike the `other`."""
        direction = unit(self.weights @ self.means)
        if other:
            direction = direction - CONTRAST * unit(other.weights @ other.means)
        ranked = np.argsort(self.vectors @ -direction, kind="stable")
        _, best_of_passages = np.unique(self.passages[ranked], return_index=True)
        return self.positions[ranked[np.sort(best_of_passages)]]


def side_by_side(first: Usage, second: Usage) -> Contexts:
    """The passages of both sides, ready to be shuffled."""
    weights = np.concatenate([first.weights, second.weights])
    return Contexts(np.vstack([first.means, second.means]), weights, np.arange(len(weights)) < len(first.weights))


class ContextSpace:
    """A text in the space of one model, which all periods share, so that their distances compare."""

    def __init__(self, text: Concordance, model: Vectors) -> None:
        unknown = len(model.words)
        rows = np.array([model.index.get(word, unknown) for word in text.words], np.int32)
        self._text = replace(text, words=Strings.of([*model.words, ""]), tokens=rows[text.tokens])
        shares = self._text.counts[:unknown] / len(text.tokens)
        self._vectors = np.pad(_whitened(model.matrix, shares), ((0, 1), (0, 0)))

    def usage(self, word: int, side: Side) -> Usage:
        positions = side.sample(word)
        sums = self._text.contexts(positions, NEARNESS) @ self._vectors
        has_context = sums.any(axis=1)
        positions, vectors = positions[has_context], unit(sums[has_context])
        passages = side.passages_of(positions)
        _, sizes = np.unique(passages, return_counts=True)
        return Usage(positions, passages, vectors, _averaging(sizes) @ vectors, _worth(sizes))

    def directions(self, words: list[int], side: Side) -> np.ndarray:
        """Each word's mean context on a side, at length 1. This is quicker than `usage` for many words."""
        sums = [self._vectors[:0]]
        for start in range(0, len(words), WORDS_AT_A_TIME):
            samples = [side.sample(word) for word in words[start : start + WORDS_AT_A_TIME]]
            positions = np.concatenate(samples)
            owners = np.repeat(np.arange(len(samples)), list(map(len, samples)))
            bursts = owners * len(side.passage_starts) + side.passages_of(positions)
            sizes = np.bincount(bursts)[bursts]
            weights = (_worth(sizes) / sizes).astype(np.float32)
            weighing = csr_array((weights, (owners, np.arange(len(positions)))), (len(samples), len(positions)))
            sums.append(weighing @ self._text.contexts(positions, NEARNESS) @ self._vectors)
        return unit(np.vstack(sums))

    def subjects(self, side: Side) -> np.ndarray:
        """The mean word vector of each of a side's passages, which stands for what the passage is about."""
        starts = np.append(np.searchsorted(side.positions, side.passage_starts), len(side.positions))
        shares = np.repeat(1 / np.diff(starts), np.diff(starts)).astype(np.float32)
        words = csr_array((shares, self._text.tokens[side.positions], starts), (len(starts) - 1, len(self._vectors)))
        words.sum_duplicates()
        return words @ self._vectors


def _averaging(sizes: np.ndarray) -> csr_array:
    """The matrix that averages runs of rows which have these sizes."""
    starts = np.concatenate([[0], np.cumsum(sizes)])
    weights = np.repeat(1 / sizes, sizes).astype(np.float32)
    return csr_array((weights, np.arange(starts[-1]), starts), (len(sizes), starts[-1]))


def _whitened(matrix: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """What each word adds to a context, given its share of the text. Common words weigh less.

    The vectors are centred and whitened over running text, so that a few strong directions do not hide the rest.
    """
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + shares)
    vectors = unit(matrix)
    vectors = (vectors - np.average(vectors, axis=0, weights=shares * weights)) * weights[:, None]
    variances, directions = np.linalg.eigh(vectors.T @ (vectors * shares[:, None]))
    kept = variances > LEAST_VARIANCE * variances.mean()
    return (vectors @ directions[:, kept] / np.sqrt(variances[kept])).astype(np.float32)


def resemblance(subjects: np.ndarray) -> float:
    """The correlation between the subjects of neighbouring passages. Between independent documents it is about 0."""
    if len(subjects) < 2:
        return 0
    deviations = unit(subjects - subjects.mean(axis=0))
    return float(np.sum(deviations[1:] * deviations[:-1], axis=1).mean())


def subject_distances(subjects: list[np.ndarray]) -> np.ndarray:
    """The distance between the mean subjects of every two periods, less what the noise of each mean gives."""
    means = np.array([passages.sum(axis=0) / max(len(passages), 1) for passages in subjects], float)
    noise = np.array([each.var(axis=0, ddof=1).sum() / len(each) if len(each) > 1 else np.inf for each in subjects])
    own = np.sum(means**2, axis=1) - noise
    return np.sqrt(np.maximum(own[:, None] + own - 2 * means @ means.T, 0))
