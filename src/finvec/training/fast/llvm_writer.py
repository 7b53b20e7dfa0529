"""Write the loops of `rows.py` in LLVM's portable vector type.

LLVM lowers that to whatever the processor has: NEON, SSE, AVX2 or AVX-512.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from finvec.training.numerics.matrices import FLOAT_BYTES, LANES

INT = ir.IntType(32)
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(INT, LANES)
_FLAGS = ir.VectorType(ir.IntType(1), LANES)
_HALF_FLOATS = ir.VectorType(ir.HalfType(), LANES)
_HALVED = ir.VectorType(ir.IntType(16), LANES)
"""Numba has no arrays of 16-bit floats, so it is given their bits as integers."""
_FUSE = ("contract",)
_SQUARINGS = 4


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

    def listed_rows(self, matrix: int, lists: int, count: int, which: int | None = None) -> list[Any]:
        """Pointers to the rows of `matrix` that a row of the int32 matrix `lists` names.

        The argument `which` is the number of that row, or else the argument after `lists` is.
        """
        listing = self.row(lists, self._cast(which or lists + 1, types.intp))
        indices = (self.builder.load(self.offset(listing, k)) for k in range(count))
        return [self.row(matrix, self.builder.sext(index, cgutils.intp_t)) for index in indices]

    def constant(self, numbers: float | Sequence[float]) -> Any:
        """A number for each lane, or the same for all."""
        return _VECTOR([float(number) for number in numbers] if isinstance(numbers, Sequence) else float(numbers))

    def spread(self, value: Any = None) -> Any:
        """A number in every lane: `value`, or else the last argument."""
        value = self._cast(-1, types.float32) if value is None else value
        first = self.builder.insert_element(_VECTOR(None), value, INT(0))
        return self.builder.shuffle_vector(first, first, _INTS(None))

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
        return self.builder.fpext(self.builder.bitcast(value, _HALF_FLOATS), _VECTOR)

    def store(self, pointer: Any, value: Any) -> None:
        if pointer.type.pointee == _HALVED:
            value = self.builder.bitcast(self.builder.fptrunc(value, _HALF_FLOATS), _HALVED)
        self.builder.store(value, pointer, align=FLOAT_BYTES)

    def multiply_add(self, base: Any, left: Any, right: Any) -> Any:
        return self.builder.fadd(base, self.builder.fmul(left, right, flags=_FUSE), flags=_FUSE)

    def prefetch(self, pointer: Any) -> None:
        """Start bringing one cache line in."""
        to_write, to_keep, as_data = INT(1), INT(3), INT(1)
        args = [self.builder.bitcast(pointer, cgutils.voidptr_t), to_write, to_keep, as_data]
        kind = ir.FunctionType(ir.VoidType(), [arg.type for arg in args])
        self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, "llvm.prefetch.p0"), args)

    def sigmoid(self, x: Any) -> Any:
        """The sigmoid of each lane, to within 0.00001, with one division and no table.

        With u = x / 16 and p(u) = 1 + u/2 + u²/12, Padé's approximation of exp(u) is p(u) / p(-u). So the sigmoid is
        p(u)^16 / (p(u)^16 + p(-u)^16). That holds for u from -1 to 1, to which it is clipped.
        """
        builder, power = self.builder, 2**_SQUARINGS
        for beyond, limit in ((">", self.constant(power)), ("<", self.constant(-power))):
            x = builder.select(builder.fcmp_ordered(beyond, x, limit), limit, x)
        even_terms = self.multiply_add(self.constant(1), builder.fmul(x, x), self.constant(1 / (12 * power**2)))
        rising = self.multiply_add(even_terms, x, self.constant(1 / (2 * power)))
        falling = self.multiply_add(even_terms, x, self.constant(-1 / (2 * power)))
        for _ in range(_SQUARINGS):
            rising, falling = builder.fmul(rising, rising), builder.fmul(falling, falling)
        return builder.fdiv(rising, builder.fadd(rising, falling))

    def repeats(self, integers: Any, count: int, pairs: Sequence[tuple[int, int]]) -> Any:
        """For each lane's pair of places among the `count` integers: whether they are two, and hold the same number."""
        builder = self.builder
        numbers = self.load(builder.bitcast(integers, ir.VectorType(INT, count).as_pointer()))
        left, right = (builder.shuffle_vector(numbers, numbers, _INTS(list(places))) for places in zip(*pairs))
        return builder.and_(builder.icmp_signed("==", left, right), _FLAGS([int(a != b) for a, b in pairs]))

    def products(self, common: Any, rows: list[Any]) -> list[Any]:
        """For each of `rows`, a vector whose lanes add up to its dot product with `common`."""
        totals = [cgutils.alloca_once_value(self.builder, _VECTOR(None)) for _ in rows]
        with self.along(common, *rows) as (shared, *others):
            lanes = self.load(shared)
            for total, other in zip(totals, others):
                self.store(total, self.multiply_add(self.load(total), lanes, self.load(other)))
        return [self.load(total) for total in totals]

    def sums(self, vectors: list[Any], span: int = 1) -> Any:
        """The sum of the lanes of each of up to LANES vectors, in one vector. Lanes past the last sum mean nothing.

        Each level of the recursion adds lanes that are `span` apart, which packs two vectors into one.
        """
        if span == LANES:
            return vectors[0]
        evens = self.sums(vectors[::2], 2 * span)
        odds = self.sums(vectors[1::2], 2 * span) if len(vectors) > 1 else evens
        lower = [LANES + lane - span if lane & span else lane for lane in range(LANES)]
        upper = [lane + span for lane in lower]
        return self.builder.fadd(*(self.builder.shuffle_vector(evens, odds, _INTS(lanes)) for lanes in (lower, upper)))


def written_by(write: Callable[[Writer], Any]) -> Callable[..., Any]:
    return lambda *codegen: write(Writer(*codegen))
