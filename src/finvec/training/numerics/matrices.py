"""Weight matrices as the kernels want them: rows of float32, padded with zeros to whole cache lines."""

import math

import numpy as np

from finvec.parallel import in_blocks

FLOAT_BYTES, CACHE_LINE_BYTES = 4, 64
LANES = CACHE_LINE_BYTES // FLOAT_BYTES
"""The numbers that a kernel works on at once. A row is a multiple of this, so no loop has a remainder."""


def padded(rows: int, dim: int) -> np.ndarray:
    """A matrix of zeros whose rows start on cache lines."""
    width = math.ceil(dim / LANES) * LANES
    flat = np.zeros(rows * width + LANES, np.float32)
    start = -flat.ctypes.data // FLOAT_BYTES % LANES
    return flat[start : start + rows * width].reshape(rows, width)


def randomize(matrix: np.ndarray, dim: int, bound: float, seed: int) -> None:
    """Fill the first `dim` columns from the uniform distribution between -bound and bound."""

    def fill(rows: slice) -> None:
        block = matrix[rows, :dim]
        rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=[rows.start]))
        block[:] = (rng.random(block.shape, np.float32) - 0.5) * (2 * bound)

    in_blocks(fill, len(matrix))
