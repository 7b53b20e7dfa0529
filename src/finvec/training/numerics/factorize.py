"""Dense vectors from the rows of a sparse matrix."""

import warnings

import numpy as np
from scipy.sparse import csr_array
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd

from finvec.errors import FinvecError
from finvec.progress import log
from finvec.training.task import TrainingTask

NMF_ROUNDS = 15


def factorize(task: TrainingTask, matrix: csr_array, reduction: str = "svd") -> tuple[np.ndarray, np.ndarray]:
    """Vectors for the rows and for the columns, whose products approximate `matrix`.

    SVD gives each side the square root of the singular values, as Levy, Goldberg and Dagan (2015) advise.
    """
    dim, seed = task.settings.dim, task.settings.seed
    if dim > min(matrix.shape) or not matrix.nnz:
        shape = f"{matrix.shape[0]} by {matrix.shape[1]} with {matrix.nnz} values"
        raise FinvecError(f"{task.label}: the corpus is too small for `dim` {dim}: its matrix is {shape}")
    log.info("%s: %s of %s values", task.label, reduction.upper(), f"{matrix.nnz:,}")
    if reduction == "nmf":
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            model = NMF(dim, init="nndsvd", max_iter=NMF_ROUNDS, random_state=seed)
            return model.fit_transform(matrix), model.components_.T
    left, values, right = randomized_svd(matrix, dim, n_iter=4, random_state=seed)
    return left * np.sqrt(values), right.T * np.sqrt(values)
