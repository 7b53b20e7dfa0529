"""Vector operations on the rows of padded float32 matrices, for Numba kernels.

They are written in LLVM's portable vector type, which it lowers to whatever the processor has: NEON, SSE, AVX2 or
AVX-512. Rows are padded with zeros to whole cache lines, so no loop has a remainder.

A matrix of uint16 holds halved numbers (see `halve`). They are widened when read, and rounded when written.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from finvec.parallel import in_blocks

intrinsic: Any = extending.intrinsic  # its stubs do not know that callers leave out the first argument
LANES = 16
_FLOAT, _INT = ir.FloatType(), ir.IntType(32)
_VECTOR = ir.VectorType(_FLOAT, LANES)
HALF_BITS = 16
_BITS, _HALVED = ir.VectorType(_INT, LANES), ir.VectorType(ir.IntType(HALF_BITS), LANES)
_HALF_SHIFT, _SCRAMBLE = _BITS([HALF_BITS] * LANES), _BITS([0x2545F491] * LANES)
_FUSE = ("contract",)
FLOAT_BYTES, CACHE_LINE_BYTES = 4, 64
TEAM = 2
"""The vectors that `score_round` and `exchange` work on at once. With four, high learning rates diverge sooner."""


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


class _Writer:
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
        return cgutils.pointer_add(
            self.builder, array.data, self.builder.mul(index, self.builder.extract_value(array.strides, 0))
        )

    def team_rows(self, matrix: int) -> list[Any]:
        """Pointers to the first TEAM rows."""
        return [self.row(matrix, cgutils.intp_t(member)) for member in range(TEAM)]

    def as_lanes(self, row: Any) -> Any:
        return self.builder.bitcast(row, ir.VectorType(row.type.pointee, LANES).as_pointer())

    def offset(self, pointer: Any, items: int) -> Any:
        return self.builder.gep(pointer, [_INT(items)])

    def listed_rows(self, matrix: int, lists: int, count: int) -> list[Any]:
        """Pointers to the rows of `matrix` that a row of the int32 matrix `lists` names."""
        indices = (self.builder.load(self.offset(self.row(lists), k)) for k in range(count))
        return [self.row(matrix, self.builder.sext(index, cgutils.intp_t)) for index in indices]

    def spread(self, value: Any = None) -> Any:
        """A number in every lane: `value`, or else the last argument."""
        value = self._cast(-1, types.float32) if value is None else value
        first = self.builder.insert_element(_VECTOR(None), value, _INT(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(_INT, LANES)(None))

    @contextmanager
    def along(self, *rows: Any) -> Iterator[list[Any]]:
        """Loop along rows as wide as the first argument, with a pointer to the current lanes of each."""
        with self.steps(LANES) as step:
            yield [self.builder.gep(self.as_lanes(row), [step]) for row in rows]

    @contextmanager
    def steps(self, size: int) -> Iterator[Any]:
        """Count the steps of `size` numbers that cover a row of the first argument."""
        builder, width = self.builder, self.width(0)
        with cgutils.for_range(
            builder, builder.udiv(builder.add(width, width.type(size - 1)), width.type(size))
        ) as loop:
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
        evens, odds = (ir.VectorType(_INT, LANES)(list(range(first, 2 * LANES, 2))) for first in (0, 1))
        shuffle = self.builder.shuffle_vector
        for _ in range(int(math.log2(LANES))):
            pairs = zip(vectors[::2], [*vectors[1::2], vectors[-1]])
            vectors = [self.builder.fadd(shuffle(a, b, evens), shuffle(a, b, odds)) for a, b in pairs]
        return vectors


def _written_by(write: Callable[[_Writer], Any]) -> Callable[..., Any]:
    return lambda *codegen: write(_Writer(*codegen))


@intrinsic
def dot(_: Any, a: Any, i: Any, b: Any, j: Any) -> Any:
    """a[i] · b[j]"""

    def write(w: _Writer) -> Any:
        (sums,) = w.sums(w.products(w.row(0), [w.row(2)]))
        return w.builder.extract_element(sums, _INT(0))

    return types.float32(a, i, b, j), _written_by(write)


@intrinsic
def add(_: Any, a: Any, i: Any, b: Any, j: Any, scale: Any) -> Any:
    """a[i] += scale * b[j]"""

    def write(w: _Writer) -> None:
        factor = w.spread()
        with w.along(w.row(0), w.row(2)) as (target, source):
            w.store(target, w.multiply_add(w.load(target), factor, w.load(source)))

    return types.void(a, i, b, j, scale), _written_by(write)


@intrinsic
def assign(_: Any, a: Any, i: Any, b: Any, j: Any, scale: Any) -> Any:
    """a[i] = scale * b[j]"""

    def write(w: _Writer) -> None:
        factor = w.spread()
        with w.along(w.row(0), w.row(2)) as (target, source):
            w.store(target, w.builder.fmul(factor, w.load(source)))

    return types.void(a, i, b, j, scale), _written_by(write)


@intrinsic
def add_product(_: Any, a: Any, i: Any, b: Any, j: Any, c: Any, k: Any, keep: Any) -> Any:
    """a[i] = keep * a[i] + b[j] * c[k], element by element"""

    def write(w: _Writer) -> None:
        factor = w.spread()
        with w.along(w.row(0), w.row(2), w.row(4)) as (target, left, right):
            kept = w.builder.fmul(factor, w.load(target))
            w.store(target, w.multiply_add(kept, w.load(left), w.load(right)))

    return types.void(a, i, b, j, c, k, keep), _written_by(write)


@intrinsic
def prefetch(_: Any, a: Any, i: Any) -> Any:
    """Start bringing a[i] into the cache."""

    def write(w: _Writer) -> None:
        to_write, to_keep, as_data = _INT(1), _INT(3), _INT(1)
        row = w.builder.bitcast(w.row(0), cgutils.voidptr_t)
        with w.steps(CACHE_LINE_BYTES * 8 // a.dtype.bitwidth) as line:
            address = w.builder.gep(row, [w.builder.mul(line, line.type(CACHE_LINE_BYTES))])
            w.call("llvm.prefetch.p0", address, to_write, to_keep, as_data)

    return types.void(a, i), _written_by(write)


# The next two work on a round: the rows of `a` that rounds[i] lists. It has a right row for each of the TEAM rows of h,
# and then noise rows for them all. Below, c(m, 0) is the right row of member m, and c(m, 1), c(m, 2), ... the noise.
# The length of the tuple `noise` is the number of noise rows. It is part of the type, so each number gets code of its
# own that keeps everything in registers.


@intrinsic
def score_round(_: Any, a: Any, rounds: Any, i: Any, h: Any, scores: Any, noise: Any) -> Any:
    """scores[m, k] = c(m, k) · h[m]"""

    def write(w: _Writer) -> None:
        listed = w.listed_rows(0, 1, TEAM + len(noise))
        for right, hidden, out in zip(listed, w.team_rows(3), w.team_rows(4)):
            for at, sums in enumerate(w.sums(w.products(hidden, [right, *listed[TEAM:]]))):
                w.store(w.offset(w.as_lanes(out), at), sums)

    return types.void(a, rounds, i, h, scores, noise), _written_by(write)


@intrinsic
def exchange(_: Any, a: Any, rounds: Any, i: Any, h: Any, steps: Any, noise: Any) -> Any:
    """c(m, k) += steps[m, k] * h[m], and h[m] += steps[m, k] * c(m, k), both from the old values."""

    def write(w: _Writer) -> None:
        factors = [[w.spread(w.load(w.offset(row, k))) for k in range(1 + len(noise))] for row in w.team_rows(4)]
        users = [[(member, 0)] for member in range(TEAM)]  # for each listed row, the (m, k) of which it is c(m, k)
        users += [[(member, 1 + k) for member in range(TEAM)] for k in range(len(noise))]
        with w.along(*w.team_rows(3), *w.listed_rows(0, 1, len(users))) as lanes:
            hidden, outputs = lanes[:TEAM], lanes[TEAM:]
            old_hidden = [w.load(pointer) for pointer in hidden]
            new_hidden = list(old_hidden)
            for output, its_users in zip(outputs, users):
                new = old = w.load(output)
                for member, k in its_users:
                    new = w.multiply_add(new, factors[member][k], old_hidden[member])
                    new_hidden[member] = w.multiply_add(new_hidden[member], factors[member][k], old)
                w.store(output, new)
            for pointer, value in zip(hidden, new_hidden):
                w.store(pointer, value)

    return types.void(a, rounds, i, h, steps, noise), _written_by(write)
