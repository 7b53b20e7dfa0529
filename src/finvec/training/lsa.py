"""Latent semantic analysis: TF-IDF of words in documents, reduced by SVD."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer

from finvec.training.numerics.encoding import END, encode
from finvec.training.numerics.factorize import factorize
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors


def count_passages(task: TrainingTask) -> csr_array:
    """Passages by words. A whole book says little about which words belong together, so long documents are cut."""
    ids = encode(task)
    last_lines = task.corpus.document_lines().cumsum() - 1
    ends = np.flatnonzero(ids == END)[last_lines] - last_lines  # in words, without the line ends before them
    starts = [start for low, high in zip([0, *ends], ends) for start in range(low, high, task.settings.passage)]
    words = ids[ids != END]
    bounds = np.array([*starts, len(words)], np.int32 if len(words) < 2**31 else np.int64)
    counts = csr_array((np.ones(len(words), np.float32), words, bounds), (len(starts), len(task.vocabulary[0])))
    counts.sum_duplicates()
    return counts


def train(task: TrainingTask) -> Vectors:
    words, counts = task.vocabulary
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(count_passages(task))
    return Vectors(words, factorize(task, weighted)[1], counts=counts)
