"""Operations on the rows of padded matrices, for Numba kernels. Each one's docstring says what it computes.

A matrix may be halved (see `matrices.halve`). Its numbers are then widened when read, and rounded when written.
"""

from typing import Any

from numba import extending, types
from numba.core import cgutils

from finvec.training.fast.llvm_writer import INT, Writer, written_by
from finvec.training.numerics.matrices import CACHE_LINE_BYTES

intrinsic: Any = extending.intrinsic  # its stubs do not know that callers leave out the first argument
TEAM = 2
"""The vectors that `score_round` and `exchange` work on at once. With four, high learning rates diverge sooner."""


@intrinsic
def dot(_: Any, a: Any, i: Any, b: Any, j: Any) -> Any:
    """a[i] · b[j]"""

    def write(w: Writer) -> Any:
        (sums,) = w.sums(w.products(w.row(0), [w.row(2)]))
        return w.builder.extract_element(sums, INT(0))

    return types.float32(a, i, b, j), written_by(write)


@intrinsic
def add(_: Any, a: Any, i: Any, b: Any, j: Any, scale: Any) -> Any:
    """a[i] += scale * b[j]"""

    def write(w: Writer) -> None:
        factor = w.spread()
        with w.along(w.row(0), w.row(2)) as (target, source):
            w.store(target, w.multiply_add(w.load(target), factor, w.load(source)))

    return types.void(a, i, b, j, scale), written_by(write)


@intrinsic
def assign(_: Any, a: Any, i: Any, b: Any, j: Any, scale: Any) -> Any:
    """a[i] = scale * b[j]"""

    def write(w: Writer) -> None:
        factor = w.spread()
        with w.along(w.row(0), w.row(2)) as (target, source):
            w.store(target, w.builder.fmul(factor, w.load(source)))

    return types.void(a, i, b, j, scale), written_by(write)


@intrinsic
def add_product(_: Any, a: Any, i: Any, b: Any, j: Any, c: Any, k: Any, keep: Any) -> Any:
    """a[i] = keep * a[i] + b[j] * c[k], element by element"""

    def write(w: Writer) -> None:
        factor = w.spread()
        with w.along(w.row(0), w.row(2), w.row(4)) as (target, left, right):
            kept = w.builder.fmul(factor, w.load(target))
            w.store(target, w.multiply_add(kept, w.load(left), w.load(right)))

    return types.void(a, i, b, j, c, k, keep), written_by(write)


@intrinsic
def prefetch(_: Any, a: Any, i: Any) -> Any:
    """Start bringing a[i] into the cache."""

    def write(w: Writer) -> None:
        to_write, to_keep, as_data = INT(1), INT(3), INT(1)
        row = w.builder.bitcast(w.row(0), cgutils.voidptr_t)
        number_bytes = a.dtype.bitwidth // 8
        with w.steps(CACHE_LINE_BYTES // number_bytes) as line:
            address = w.builder.gep(row, [w.builder.mul(line, line.type(CACHE_LINE_BYTES))])
            w.call("llvm.prefetch.p0", address, to_write, to_keep, as_data)

    return types.void(a, i), written_by(write)


# The next two work on a round: the rows of `a` that rounds[i] lists. It has a right row for each of the TEAM rows of h,
# and then noise rows for them all. Below, c(m, 0) is the right row of member m, and c(m, 1), c(m, 2), ... the noise.
# The length of the tuple `noise` is the number of noise rows. It is part of the type, so each number gets code of its
# own that keeps everything in registers.


@intrinsic
def score_round(_: Any, a: Any, rounds: Any, i: Any, h: Any, scores: Any, noise: Any) -> Any:
    """scores[m, k] = c(m, k) · h[m]"""

    def write(w: Writer) -> None:
        listed = w.listed_rows(0, 1, TEAM + len(noise))
        for right, hidden, out in zip(listed, w.first_rows(3, TEAM), w.first_rows(4, TEAM)):
            for at, sums in enumerate(w.sums(w.products(hidden, [right, *listed[TEAM:]]))):
                w.store(w.offset(w.as_lanes(out), at), sums)

    return types.void(a, rounds, i, h, scores, noise), written_by(write)


@intrinsic
def exchange(_: Any, a: Any, rounds: Any, i: Any, h: Any, steps: Any, noise: Any) -> Any:
    """c(m, k) += steps[m, k] * h[m], and h[m] += steps[m, k] * c(m, k), both from the old values."""

    def write(w: Writer) -> None:
        factors = [[w.spread(w.load(w.offset(row, k))) for k in range(1 + len(noise))] for row in w.first_rows(4, TEAM)]
        users = [[(member, 0)] for member in range(TEAM)]  # for each listed row, the (m, k) of which it is c(m, k)
        users += [[(member, 1 + k) for member in range(TEAM)] for k in range(len(noise))]
        with w.along(*w.first_rows(3, TEAM), *w.listed_rows(0, 1, len(users))) as lanes:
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

    return types.void(a, rounds, i, h, steps, noise), written_by(write)
