"""Existing vectors as the start of a training: the setting `init`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from finvec.errors import FinvecError
from finvec.progress import log, progress
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors

LENGTH = 6
"""The length of a starting vector. A small corpus soon overwrites shorter ones, and hardly turns longer ones."""


class StartingRows(NamedTuple):
    rows: np.ndarray
    """The words of the new vocabulary that have a starting vector."""
    inputs: np.ndarray
    outputs: np.ndarray
    """Zero where the start has no context vector."""


def starting_rows(init: Vectors, words: Sequence[str], dim: int, label: str) -> StartingRows:
    """Look each word up as a query would be. Only directions are taken, so it does not matter how `init` was scaled."""
    given = init.matrix.shape[1]
    if given != dim:
        raise FinvecError(f"{label}: the vectors of `init` have {given} dimensions. Set `dim`, now {dim}, to that.")
    known = np.zeros(len(words), bool)
    inputs, outputs = np.zeros((2, len(words), dim), np.float32)
    for at, word in enumerate(progress(f"{label} init", len(words), " words", iterable=words)):
        row, vector = init.find(word)
        if vector is not None:
            known[at], inputs[at] = True, vector
        if row is not None and init.context is not None:
            outputs[at] = init.context[row]
    if not known.any():
        raise FinvecError(f"{label}: the vectors of `init` have none of the corpus's words")
    log.info("%s: %s of %s words start from `init`", label, f"{known.sum():,}", f"{len(words):,}")
    return StartingRows(np.flatnonzero(known), LENGTH * unit(inputs[known]), LENGTH * unit(outputs[known]))
