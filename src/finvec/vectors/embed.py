"""Vectors for sentences and documents: a weighted mean of their words' vectors."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING, Literal, get_args

import numpy as np

from finvec.errors import FinvecError, suggest
from finvec.progress import progress
from finvec.vectors.geometry import unit

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors

Weighting = Literal["frequency", "plain"]
HALF_WEIGHT_SHARE = 1e-3
"""A word whose share of the corpus is p weighs a / (a + p), as in Arora, Liang and Ma (2017). This is their a."""


def _row_weights(vectors: Vectors, weighting: Weighting) -> np.ndarray:
    if weighting == "plain":
        return np.ones(len(vectors.words), np.float32)
    counts = vectors.frequencies
    return (HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + counts / counts.sum())).astype(np.float32)


def embed(vectors: Vectors, texts: Iterable[str], weighting: Weighting) -> np.ndarray:
    """A row of length 1 for each text. A text of which the model knows no word gets zeros, and a warning."""
    if weighting not in get_args(Weighting):
        raise FinvecError(f"unknown weighting '{weighting}'. {suggest(str(weighting), get_args(Weighting))}")
    weights = _row_weights(vectors, weighting)

    @cache
    def weighted(word: str) -> np.ndarray | None:
        row, vector = vectors.find(word)
        if vector is None:
            return None
        return unit(vector) if row is None else weights[row] * unit(vector)

    texts = list(texts)
    sums = np.zeros((len(texts), vectors.matrix.shape[1]), np.float32)
    for number, text in enumerate(progress("embed", len(texts), " texts", iterable=texts, leave=False)):
        if not isinstance(text, str):
            raise FinvecError(f"texts[{number}] is {text!r:.40}, and not a string")
        for word, count in Counter(vectors.tokenizer(text)).items():
            vector = weighted(word)
            if vector is not None:
                sums[number] += count * vector
    empty = np.flatnonzero(~sums.any(axis=1))
    if len(empty):
        message = f"the model knows no word of {len(empty):,} of the texts, first texts[{empty[0]}]: their rows are 0"
        warnings.warn(message, stacklevel=3)
    return unit(sums)
