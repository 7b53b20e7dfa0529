"""Lengths, directions and principal components of vectors."""

import numpy as np

ROUNDING = 1e-5
"""A sum of unit vectors that is shorter than this is zero."""


def lengths(matrix: np.ndarray) -> np.ndarray:
    """The length of each row, with 1 for a row of zeros so that it can be divided by."""
    norms = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))
    return np.where(norms == 0, np.float32(1), norms)


def unit(matrix: np.ndarray) -> np.ndarray:
    """Each row at length 1. A row of zeros stays as it is."""
    return matrix / lengths(matrix)[..., None]


def principal_plane(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each point's first two principal components, and the share of variance that each component explains."""
    if (points == points[0]).all():
        return np.zeros((len(points), 2)), np.zeros(2)
    centred = points - points.mean(axis=0, dtype=np.float64)
    directions, spreads, _ = np.linalg.svd(centred, full_matrices=False)
    places, variances = directions[:, :2] * spreads[:2], spreads**2
    # An axis has no direction of its own. Turn each so that its farthest point is on the positive side.
    farthest = places[np.abs(places).argmax(axis=0), [0, 1]]
    return places * np.sign(farthest), variances[:2] / variances.sum()
