"""From a query to a row of scores, to a neighbour list, and to a place in that list."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

SAMPLED_PER_PLACE, WIDEST_STRIDE = 200, 64
"""`best` samples 200 scores for each place in the list, and at least every 64th."""


class ScoredWord(NamedTuple):
    word: str
    score: float
    """The cosine, less the model's hubness correction if it has one."""


class Neighbour(ScoredWord):
    """A pair of a word and its score, as in `for word, score in model.similar(...)`, that also knows its count."""

    count: int | None = None  # type: ignore[assignment]  # it hides the method tuple.count
    """How often the word occurred in the corpus, if the model has counts."""

    def __new__(cls, word: str, score: float, count: int | None = None) -> Self:
        neighbour = super().__new__(cls, word, score)
        neighbour.count = count
        return neighbour

    def __repr__(self) -> str:
        return f"Neighbour(word={self.word!r}, score={self.score!r}, count={self.count!r})"


@dataclass(frozen=True)
class Candidates:
    """The rows of a model that may be offered as neighbours."""

    matrix: np.ndarray
    norms: np.ndarray
    penalty: np.ndarray | None
    """The hubness correction: what is taken off each candidate's cosine."""

    def fill_scores(self, units: np.ndarray, start: int, out: np.ndarray) -> None:
        """Fill `out` with each unit query's cosine, less any correction, to the candidates from `start` on."""
        span = slice(start, start + out.shape[-1])
        np.matmul(units, self.matrix[span].T, out=out)
        out /= self.norms[span]
        if self.penalty is not None:
            out -= self.penalty[span]

    def nearest(self, query: np.ndarray, top: int, without: Collection[int | None]) -> list[tuple[int, float]]:
        """The rows and scores of the best candidates for one unit query."""
        scores = np.empty(len(self.matrix), np.float32)
        self.fill_scores(query, 0, scores)
        exclude(scores, without)
        return [(row, float(scores[row])) for row in best(scores, top).tolist()]


def best(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the highest scores, best first; among equals, the more frequent word first."""
    # The count-th best of a sample rules out nearly all the rest, which then need no sorting.
    stride = min(WIDEST_STRIDE, 1 + len(scores) // (SAMPLED_PER_PLACE * count))
    sample = scores[::stride]
    floor = np.partition(sample, -count)[-count] if len(sample) >= count else -np.inf
    hopeful = np.flatnonzero(scores >= floor if floor > -np.inf else scores > floor)
    return hopeful[np.argsort(-scores[hopeful], kind="stable")[:count]]


def exclude(scores: np.ndarray, rows: Collection[int | None]) -> None:
    """Take `rows` out of the running."""
    scores[[row for row in rows if row is not None and row < len(scores)]] = -np.inf


def rank_of(scores: np.ndarray, targets: Sequence[int]) -> int | None:
    """The place of the best target in the list that `best` would give, from 1. None if none is a candidate."""
    offered = [row for row in sorted(targets) if row < len(scores) and scores[row] > -np.inf]
    if not offered:
        return None
    row = max(offered, key=scores.__getitem__)
    return 1 + int(np.count_nonzero(scores[:row] >= scores[row]) + np.count_nonzero(scores[row:] > scores[row]))
