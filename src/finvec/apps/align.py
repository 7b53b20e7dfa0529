"""Align two spaces by an orthogonal map, to translate words or to see how far each lies from itself."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.linalg import orthogonal_procrustes

from finvec.errors import FinvecError
from finvec.evaluation.scores.statistics import Estimate, proportion
from finvec.evaluation.tests.lists import read_list
from finvec.vectors.batches import score_rows
from finvec.vectors.geometry import unit
from finvec.vectors.model import Neighbour, Vectors
from finvec.vectors.ranking import rank_of

Pairs = Sequence[tuple[str, str]]

WORDS_WITHOUT_COUNTS = 20_000
"""Of vectors that come with no counts, this many first words are taken to be frequent."""
FEWEST_SHARED = 3


def read_word_list(path: Path) -> list[tuple[str, str]]:
    return [(item.words[0], target) for item in read_list(path, "pairs").items for target in item.targets]


def fit_rotation(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The orthogonal map that brings the rows of `source` nearest to those of `target`, whatever their widths."""
    width = max(source.shape[1], target.shape[1])
    padded = (np.pad(unit(side), ((0, 0), (0, width - side.shape[1]))) for side in (source, target))
    return orthogonal_procrustes(*padded)[0][: source.shape[1], : target.shape[1]]


class Precision(NamedTuple):
    """How often a translation is among the first 1, 5 and 10 answers."""

    at: dict[int, Estimate]
    asked: int
    """Held-out source words that both models can answer."""
    unknown: int
    seen: int
    """Source words left out because the map was learned from them."""


@dataclass
class Translator:
    """Maps the source model's vectors onto the target's, by a rotation that is fitted to `pairs` of translations."""

    source: Vectors
    target: Vectors
    pairs: Pairs

    def __post_init__(self) -> None:
        self.pairs = [(word, other) for word, other in self.pairs if word in self.source and other in self.target]
        if len(self.pairs) < 2:
            raise FinvecError(f"{self.source.name} and {self.target.name} know fewer than two pairs of the word list")
        sides = (
            np.array([vectors[word] for word in words])
            for vectors, words in zip((self.source, self.target), zip(*self.pairs))
        )
        self.rotation = fit_rotation(*sides)

    def translate(self, word: str, top: int = 5) -> list[Neighbour]:
        return self.target.nearest(self.source[word] @ self.rotation, top)

    def precision(self, held_out: Pairs) -> Precision:
        """The share of source words that have any of their translations among the first 1, 5 and 10."""
        answers = defaultdict(list)
        for word, other in held_out:
            answers[self.source.spelling(word)].append(self.target.row(self.target.spelling(other)))
        seen = answers.keys() & {self.source.spelling(word) for word, _ in self.pairs}
        known = {word: [row for row in rows if row is not None] for word, rows in answers.items() if word not in seen}
        asked = {word: rows for word, rows in known.items() if rows and word in self.source}
        if not asked:
            raise FinvecError("the held-out list has no pair that both models know and the map was not learned from")
        scores = score_rows(self.target, [self.source[word] @ self.rotation for word in asked])
        ranks = np.array([rank_of(next(scores), rows) or np.inf for rows in asked.values()])
        at = {top: proportion((ranks <= top).astype(float), np.arange(len(ranks))) for top in (1, 5, 10)}
        return Precision(at, len(asked), len(known) - len(asked), len(seen))


def _frequent_words(vectors: Vectors, min_count: int) -> set[str]:
    """A file in alphabetical order does not say which words are frequent, so all of its words are taken."""
    if vectors.counts is not None:
        end = int(np.count_nonzero(vectors.counts >= min_count))
    else:
        end = WORDS_WITHOUT_COUNTS if vectors.is_in_frequency_order else len(vectors.words)
    return {vectors.words[row] for row in np.flatnonzero(vectors.matrix[:end].any(axis=1))}


def _centred(vectors: Vectors, words: Sequence[str]) -> np.ndarray:
    rows = unit(vectors.matrix[[vectors.index[word] for word in words]])
    return unit(rows - rows.mean(axis=0))


def aligned_distances(first: Vectors, second: Vectors, min_count: int) -> dict[str, float]:
    """The cosine distance of each shared word from itself after alignment, the largest first.

    Much of a distance is chance, and two models cannot show how much. `finvec.drift` tests that on their texts.
    """
    shared = sorted(_frequent_words(first, min_count) & _frequent_words(second, min_count))
    if len(shared) < FEWEST_SHARED:
        raise FinvecError(
            f"{first.name} and {second.name} share {len(shared)} words that occur {min_count} times. Lower --min-count."
        )
    before, after = _centred(first, shared), _centred(second, shared)
    distances = 1 - np.einsum("ij,ij->i", before @ fit_rotation(before, after), after)
    return {shared[at]: max(float(distances[at]), 0) for at in np.argsort(-distances, kind="stable")}
