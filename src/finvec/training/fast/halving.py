"""Matrices of 16-bit floats, whose rows are quicker to fetch.

They are IEEE's, with 11 significant bits. With the 8 of bfloat16, rounding adds enough noise to lose synonyms.
"""

import numpy as np
from llvmlite import binding
from numba.core.registry import cpu_target

from finvec.parallel import in_blocks
from finvec.training.fast.rows import assign
from finvec.training.numerics.compiled import kernel

_WIDENING = "define float @widen(half %x) { %y = fpext half %x to float  ret float %y }"


def converts_halves() -> bool:
    """Whether the processor that Numba compiles for has an instruction for it, as ARM64 and all with AVX2 do."""
    triple, name, features = cpu_target.target_context.codegen().magic_tuple()
    machine = binding.Target.from_triple(triple).create_target_machine(name, features)
    return "cvt" in machine.emit_assembly(binding.parse_assembly(_WIDENING))


@kernel
def _copy(target: np.ndarray, source: np.ndarray) -> None:
    for row in range(len(target)):
        assign(target, row, source, row, 1)


def halve(matrix: np.ndarray) -> np.ndarray:
    """Round each number of a padded matrix to 16 bits, and pack those into the first half of their row.

    Returns that half. `matrix` itself means nothing until `widen` has been called.
    """
    halved = matrix.view(np.uint16)[:, : matrix.shape[1]]
    in_blocks(lambda rows: _copy(halved[rows], matrix[rows].copy()), len(matrix))
    return halved


def widen(halved: np.ndarray, matrix: np.ndarray) -> None:
    """Make `matrix` hold the numbers of its `halved` part."""
    in_blocks(lambda rows: _copy(matrix[rows], halved[rows].copy()), len(matrix))
