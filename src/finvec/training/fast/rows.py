"""Operations on the rows of padded matrices, for Numba kernels. Each one's docstring says what it computes.

A matrix may be halved (see `halving.py`). Its numbers are then widened when read, and rounded when written.
"""

from typing import Any

from numba import extending, types

from finvec.training.fast.llvm_writer import INT, Writer, written_by
from finvec.training.numerics.matrices import CACHE_LINE_BYTES, LANES

intrinsic: Any = extending.intrinsic  # its stubs do not know that callers leave out the first argument
TEAM = 2
"""The vectors that `score_round` and `exchange` work on at once. With four, high learning rates diverge sooner."""
PRODUCTS_AT_ONCE = 7
"""The most dot products whose running sums fit in the registers of AVX2."""


@intrinsic
def dot(_: Any, a: Any, i: Any, b: Any, j: Any) -> Any:
    """a[i] · b[j]"""

    def write(w: Writer) -> Any:
        sums = w.sums(w.products(w.row(0), [w.row(2)]))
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
        row, numbers_in_line = w.row(0), CACHE_LINE_BYTES * 8 // a.dtype.bitwidth
        with w.steps(numbers_in_line) as line:
            w.prefetch(w.builder.gep(row, [w.builder.mul(line, line.type(numbers_in_line))]))

    return types.void(a, i), written_by(write)


# The rest work on a round: the rows of `a` that rounds[i] lists. It has a right row for each of the TEAM rows of h, and
# then noise rows for them all. Each row of h meets its right row and the noise, which makes the round's pairs (h, c).
# `scores` and `steps` have one row, with a number for each pair. The length of the tuple `noise` is the number of noise
# rows. It is part of the type, so each number gets code of its own that keeps everything in registers.


def _columns(member: int, negative: int) -> list[int]:
    """The columns of a round that a member meets."""
    return [member, *range(TEAM, TEAM + negative)]


def _pairs(negative: int) -> list[tuple[int, int]]:
    """The member and the column of each pair of a round."""
    return [(member, column) for member in range(TEAM) for column in _columns(member, negative)]


@intrinsic
def score_round(_: Any, a: Any, rounds: Any, i: Any, h: Any, scores: Any, noise: Any) -> Any:
    """score = c · h, for each pair"""

    def write(w: Writer) -> None:
        listed, products = w.listed_rows(0, 1, TEAM + len(noise)), []
        for member, hidden in enumerate(w.first_rows(3, TEAM)):
            rows = [listed[column] for column in _columns(member, len(noise))]
            for first in range(0, len(rows), PRODUCTS_AT_ONCE):
                products += w.products(hidden, rows[first : first + PRODUCTS_AT_ONCE])
        (out,) = w.first_rows(4, 1)
        for first in range(0, len(products), LANES):
            w.store(w.as_lanes(w.offset(out, first)), w.sums(products[first : first + LANES]))

    return types.void(a, rounds, i, h, scores, noise), written_by(write)


@intrinsic
def scores_to_steps(_: Any, rounds: Any, i: Any, scores: Any, noise: Any, rate: Any) -> Any:
    """score = rate * (y - sigmoid(score)), with y 1 for a right row and 0 for noise; or 0 if noise is the right row"""

    def write(w: Writer) -> None:
        pairs, (row,) = _pairs(len(noise)), w.first_rows(2, 1)
        for first in range(0, len(pairs), LANES):
            in_lanes = [pairs[(first + lane) % len(pairs)] for lane in range(LANES)]
            labels = w.constant([member == column for member, column in in_lanes])
            lanes = w.as_lanes(w.offset(row, first))
            steps = w.builder.fmul(w.spread(), w.builder.fsub(labels, w.sigmoid(w.load(lanes))))
            skipped = w.repeats(w.row(0), TEAM + len(noise), in_lanes)
            w.store(lanes, w.builder.select(skipped, w.constant(0), steps))

    return types.void(rounds, i, scores, noise, rate), written_by(write)


@intrinsic
def exchange(_: Any, a: Any, rounds: Any, i: Any, h: Any, steps: Any, noise: Any, j: Any, fresh: Any) -> Any:
    """c += step * h and h += step * c, for each pair, both from the old values (unless a row is listed twice)

    Meanwhile it prefetches the right and the `fresh` rows of rounds[j]. Asked for all at once, they would stall it.
    """

    def write(w: Writer) -> None:
        pairs, (row,) = _pairs(len(noise)), w.first_rows(4, 1)
        factors = {pair: w.spread(w.load(w.offset(row, at))) for at, pair in enumerate(pairs)}
        hidden_rows, listed = w.first_rows(3, TEAM), w.listed_rows(0, 1, TEAM + len(noise))
        coming = w.listed_rows(0, 1, TEAM + len(fresh), which=6)
        with w.along(*hidden_rows, *listed, *coming) as lanes:
            hidden, outputs = lanes[:TEAM], lanes[TEAM : TEAM + len(listed)]
            for line in lanes[-len(coming) :]:
                w.prefetch(line)
            old_hidden = [w.load(pointer) for pointer in hidden]
            new_hidden = list(old_hidden)
            for column, output in enumerate(outputs):
                new = old = w.load(output)
                for member in [column] if column < TEAM else range(TEAM):
                    new = w.multiply_add(new, factors[member, column], old_hidden[member])
                    new_hidden[member] = w.multiply_add(new_hidden[member], factors[member, column], old)
                w.store(output, new)
            for pointer, value in zip(hidden, new_hidden):
                w.store(pointer, value)

    return types.void(a, rounds, i, h, steps, noise, j, fresh), written_by(write)
