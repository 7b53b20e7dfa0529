"""Positive pointwise mutual information between words and contexts, reduced by SVD or NMF."""

import numpy as np
from scipy.sparse import csr_array

from finvec.training.numerics.cooccurrence import count_contexts
from finvec.training.numerics.factorize import factorize
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors


def to_ppmi(counts: csr_array, smoothing: float, shift: float) -> csr_array:
    """max(0, log(P(c | w) / P(c)) - log(shift)), P(c) going by c's count to the power `smoothing`. In place."""
    word_totals = counts @ np.ones(counts.shape[1], np.float32)
    context_weights = (np.ones(counts.shape[0], np.float32) @ counts) ** smoothing
    expected = context_weights / context_weights.sum() * shift
    for row in np.flatnonzero(word_totals):
        cells = slice(counts.indptr[row], counts.indptr[row + 1])
        counts.data[cells] = np.log(
            np.maximum(counts.data[cells] / word_totals[row] / expected[counts.indices[cells]], 1)
        )
    counts.eliminate_zeros()
    return counts


def train(task: TrainingTask) -> Vectors:
    s, (words, counts) = task.settings, task.vocabulary
    matrix, context = factorize(task, to_ppmi(count_contexts(task), s.smoothing, s.shift), s.reduction)
    return Vectors(words, matrix, counts=counts, context=context)
