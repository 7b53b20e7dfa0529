"""Weight matrices as the kernels want them: rows of float32, padded with zeros to whole cache lines."""

import math

import numpy as np

from finvec.parallel import in_blocks

FLOAT_BYTES, CACHE_LINE_BYTES = 4, 64
LANES = CACHE_LINE_BYTES // FLOAT_BYTES
"""The numbers that a kernel works on at once. A row is a multiple of this, so no loop has a remainder."""
HALF_BITS = 16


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


def halve(matrix: np.ndarray) -> np.ndarray:
    """Cut each number to its upper 16 bits (bfloat16), and pack those into the first half of their row.

    Returns that half, which is quicker to fetch. `matrix` itself means nothing until `widen` has been called.
    """
    halved = matrix.view(np.uint16)[:, : matrix.shape[1]]

    def cut(rows: slice) -> None:
        halved[rows] = matrix[rows].view(np.uint32) >> HALF_BITS

    in_blocks(cut, len(matrix))
    return halved


def widen(halved: np.ndarray, matrix: np.ndarray) -> None:
    """Make `matrix` hold the numbers of its `halved` part."""

    def fill(rows: slice) -> None:
        matrix[rows].view(np.uint32)[:] = halved[rows].astype(np.uint32) << HALF_BITS

    in_blocks(fill, len(matrix))
