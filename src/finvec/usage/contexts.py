"""An occurrence of a word as a vector: the sum of the vectors of the words around it."""

from typing import NamedTuple

import numpy as np

from finvec.usage.drift.findings import MOST_OCCURRENCES, WINDOW
from finvec.usage.drift.shuffles import Contexts
from finvec.usage.text import Side, Text
from finvec.vectors.geometry import unit

OFFSETS = np.array([offset for offset in range(-WINDOW, WINDOW + 1) if offset])
NEARNESS = (1 / np.abs(OFFSETS)).astype(np.float32)
"""The weight of each place in the window."""
HALF_WEIGHT_SHARE = 1e-3
"""A word that makes up this share of the text weighs half as much in a context as a rare one."""
LEAST_VARIANCE = 1e-3
"""Whitening stretches no direction whose variance is below this share of the mean, since it holds only rounding."""
CORRELATION = 0.1
"""How alike two uses of a word in one passage are taken to be. The test is valid at any value, but less keen."""


def context_vectors(matrix: np.ndarray, text: Text) -> np.ndarray:
    """What each of a model's words adds to a context, and lastly a row of zeros for all other words.

    The vectors are centred and whitened over running text, so that a few strong directions do not hide the rest.
    """
    shares = np.bincount(text.tokens)[: len(matrix)] / len(text.tokens)
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + shares)
    vectors = unit(matrix)
    vectors = (vectors - np.average(vectors, axis=0, weights=shares * weights)) * weights[:, None]
    variances, directions = np.linalg.eigh(vectors.T @ (vectors * shares[:, None]))
    kept = variances > LEAST_VARIANCE * variances.mean()
    whitened = vectors @ directions[:, kept] / np.sqrt(variances[kept])
    return np.pad(whitened, ((0, 1), (0, 0))).astype(np.float32)


class Usage(NamedTuple):
    """The occurrences of one word on one side that have some context, in the order of the text."""

    positions: np.ndarray
    passages: np.ndarray
    vectors: np.ndarray

    def by_passage(self) -> tuple[np.ndarray, np.ndarray]:
        """The mean vector in each passage, and its weight.

        The weight is the number of independent uses that the passage's are worth: ten are worth five, and a
        thousand ten. So a word's burst in one document cannot outweigh all the others.
        """
        _, starts, counts = np.unique(self.passages, return_index=True, return_counts=True)
        sizes = counts.astype(np.float32)
        return np.add.reduceat(self.vectors, starts) / sizes[:, None], sizes / (1 + (sizes - 1) * CORRELATION)

    def direction(self) -> np.ndarray:
        """The word's mean context at length 1, or zeros if it has none."""
        means, weights = self.by_passage()
        return unit(weights @ means)


def usage(word: int, side: Side, text: Text, vectors: np.ndarray) -> Usage:
    """How a side uses a word. A context ends with its line, and leaves out repeats of the word itself."""
    positions = side.occurrences(word)
    if len(positions) > MOST_OCCURRENCES:
        positions = np.sort(np.random.default_rng(word).choice(positions, MOST_OCCURRENCES, replace=False))
    lines = text.lines_of(positions)[:, None]
    around = positions[:, None] + OFFSETS
    neighbours = text.tokens.take(around, mode="clip")
    counted = (around >= text.line_starts[lines]) & (around < text.line_starts[lines + 1]) & (neighbours != word)
    zero_row = len(vectors) - 1
    sums = NEARNESS @ vectors[np.where(counted, np.minimum(neighbours, zero_row), zero_row)]
    has_context = sums.any(axis=1)
    return Usage(positions[has_context], side.passages_of(positions[has_context]), unit(sums[has_context]))


def contexts(first: Usage, second: Usage) -> Contexts:
    """The passages of both sides, ready to be shuffled."""
    (first_means, first_weights), (second_means, second_weights) = first.by_passage(), second.by_passage()
    weights = np.concatenate([first_weights, second_weights])
    return Contexts(np.vstack([first_means, second_means]), weights, np.arange(len(weights)) < len(first_weights))


def resemblance(side: Side, text: Text, vectors: np.ndarray) -> float:
    """The correlation between the subjects of neighbouring passages. Between independent documents it is about 0."""
    if len(side.passage_starts) < 2:
        return 0
    rows = np.minimum(text.tokens[side.positions], len(vectors) - 1)
    passages = np.split(rows, np.searchsorted(side.positions, side.passage_starts[1:]))
    shares = (np.bincount(part, minlength=len(vectors)).astype(np.float32) / len(part) for part in passages)
    subjects = np.array([share @ vectors for share in shares])
    subjects = unit(subjects - subjects.mean(axis=0))
    return float(np.sum(subjects[1:] * subjects[:-1], axis=1).mean())
