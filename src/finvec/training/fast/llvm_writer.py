"""Write the loops of `rows.py` in LLVM's portable vector type.

LLVM lowers that to whatever the processor has: NEON, SSE, AVX2 or AVX-512.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from finvec.training.numerics.matrices import FLOAT_BYTES, HALF_BITS, LANES

INT = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_BITS = ir.VectorType(INT, LANES)
_HALVED = ir.VectorType(ir.IntType(HALF_BITS), LANES)
_HALF_SHIFT = _BITS([HALF_BITS] * LANES)
_SCRAMBLE = _BITS([0x2545F491] * LANES)
"""An odd number with well-mixed bits. The upper half of a product with it depends on every bit of the other factor."""
_FUSE = ("contract",)


class Writer:
    """Writes the code of one intrinsic, whose arguments it names by position."""

    def __init__(self, context: Any, builder: Any, signature: Any, args: Any) -> None:
        self.context, self.builder, self.types, self.args = context, builder, signature.args, args

    def _array(self, at: int) -> Any:
        return self.context.make_array(self.types[at])(self.context, self.builder, self.args[at])

    def _cast(self, at: int, kind: Any) -> Any:
        return self.context.cast(self.builder, self.args[at], self.types[at], kind)

    def width(self, matrix: int) -> Any:
        return self.builder.extract_value(self._array(matrix).shape, 1)

    def row(self, matrix: int, index: Any = None) -> Any:
        """A pointer to a row: that at `index`, or else the one that the next argument names."""
        index = self._cast(matrix + 1, types.intp) if index is None else index
        array = self._array(matrix)
        row_bytes = self.builder.extract_value(array.strides, 0)
        return cgutils.pointer_add(self.builder, array.data, self.builder.mul(index, row_bytes))

    def first_rows(self, matrix: int, count: int) -> list[Any]:
        return [self.row(matrix, cgutils.intp_t(index)) for index in range(count)]

    def as_lanes(self, row: Any) -> Any:
        return self.builder.bitcast(row, ir.VectorType(row.type.pointee, LANES).as_pointer())

    def offset(self, pointer: Any, items: int) -> Any:
        return self.builder.gep(pointer, [INT(items)])

    def listed_rows(self, matrix: int, lists: int, count: int) -> list[Any]:
        """Pointers to the rows of `matrix` that a row of the int32 matrix `lists` names."""
        indices = (self.builder.load(self.offset(self.row(lists), k)) for k in range(count))
        return [self.row(matrix, self.builder.sext(index, cgutils.intp_t)) for index in indices]

    def spread(self, value: Any = None) -> Any:
        """A number in every lane: `value`, or else the last argument."""
        value = self._cast(-1, types.float32) if value is None else value
        first = self.builder.insert_element(_VECTOR(None), value, INT(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(INT, LANES)(None))

    @contextmanager
    def along(self, *rows: Any) -> Iterator[list[Any]]:
        """Loop along rows as wide as the first argument, with a pointer to the current lanes of each."""
        with self.steps(LANES) as step:
            yield [self.builder.gep(self.as_lanes(row), [step]) for row in rows]

    @contextmanager
    def steps(self, size: int) -> Iterator[Any]:
        """Count the steps of `size` numbers that cover a row of the first argument."""
        builder, width = self.builder, self.width(0)
        count = builder.udiv(builder.add(width, width.type(size - 1)), width.type(size))
        with cgutils.for_range(builder, count) as loop:
            yield loop.index
            end = builder.block
        # Rows are short: an unrolled loop would spend its time in the prologue.
        no_unroll = builder.module.add_metadata([ir.MetaDataString(builder.module, "llvm.loop.unroll.disable")])
        identity = ir.values.MDValue(builder.module, [no_unroll], name=str(len(builder.module.metadata)))
        identity.operands = (identity, no_unroll)
        end.terminator.set_metadata("llvm.loop", identity)

    def load(self, pointer: Any) -> Any:
        value = self.builder.load(pointer, align=FLOAT_BYTES)
        if value.type != _HALVED:
            return value
        return self.builder.bitcast(self.builder.shl(self.builder.zext(value, _BITS), _HALF_SHIFT), _VECTOR)

    def store(self, pointer: Any, value: Any) -> None:
        if pointer.type.pointee == _HALVED:
            value = self._rounded(value)
        self.builder.store(value, pointer, align=FLOAT_BYTES)

    def _rounded(self, value: Any) -> Any:
        """Up or down, by chance and so that the mean is right. Rounding to the nearest would lose every small step.

        A hash of the number's own bits serves as the chance.
        """
        builder = self.builder
        bits = builder.bitcast(value, _BITS)
        chance = builder.lshr(builder.mul(bits, _SCRAMBLE), _HALF_SHIFT)
        return builder.trunc(builder.lshr(builder.add(bits, chance), _HALF_SHIFT), _HALVED)

    def multiply_add(self, base: Any, left: Any, right: Any) -> Any:
        return self.builder.fadd(base, self.builder.fmul(left, right, flags=_FUSE), flags=_FUSE)

    def call(self, name: str, *args: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [arg.type for arg in args])
        self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), args)

    def products(self, common: Any, rows: list[Any]) -> list[Any]:
        """For each of `rows`, a vector whose lanes add up to its dot product with `common`."""
        totals = [cgutils.alloca_once_value(self.builder, _VECTOR(None)) for _ in rows]
        with self.along(common, *rows) as (shared, *others):
            lanes = self.load(shared)
            for total, other in zip(totals, others):
                self.store(total, self.multiply_add(self.load(total), lanes, self.load(other)))
        return [self.load(total) for total in totals]

    def sums(self, vectors: list[Any]) -> list[Any]:
        """The sum of each vector's lanes, LANES sums to a vector.

        Each pass adds neighbouring lanes, which packs two vectors into one. The lanes past the last sum mean nothing.
        """
        evens, odds = (ir.VectorType(INT, LANES)(list(range(first, 2 * LANES, 2))) for first in (0, 1))
        shuffle = self.builder.shuffle_vector
        for _ in range(int(math.log2(LANES))):
            pairs = zip(vectors[::2], [*vectors[1::2], vectors[-1]])
            vectors = [self.builder.fadd(shuffle(a, b, evens), shuffle(a, b, odds)) for a, b in pairs]
        return vectors


def written_by(write: Callable[[Writer], Any]) -> Callable[..., Any]:
    return lambda *codegen: write(Writer(*codegen))
