"""Each thread's own copies of the commonest words' output rows.

Skip-gram writes those rows all the time. Shared, they would travel between the cores' caches at every use, and two
threads would be hardly quicker than one. So a thread copies them before a stretch of text, trains the copies, and then
adds its share of their steps to the shared rows:

    shared += (copy - copy as it was taken) / threads

Within a stretch a copy gets most of the way to where it belongs, so every thread's whole steps would overshoot.
"""

from typing import NamedTuple

import numpy as np

from finvec.config.schema.training import Training
from finvec.training.fast.rows import add, assign
from finvec.training.numerics.compiled import kernel

MOST_COPIED = 1500
LEAST_COUNT_PER_THREAD, LEAST_TOKENS_PER_THREAD = 100, 3_500_000
"""A copied row learns more slowly by the number of threads. Only a common word can afford that, and only in a training
that goes through so many tokens: a short one would end before the vectors have settled."""


class Copies(NamedTuple):
    """Spare rows of the output matrix: from `first_row` on, the copies of `words` rows, and then those as taken."""

    words: int
    first_row: int
    share: float

    @property
    def stop_row(self) -> int:
        return self.first_row + 2 * self.words


def copies_of_threads(counts: np.ndarray, settings: Training, threads: int) -> list[Copies]:
    """The spare rows of each thread, which follow the words' own. `counts` are in falling order."""
    is_long = counts.sum() * settings.epochs >= LEAST_TOKENS_PER_THREAD * threads
    mostly_writes_inputs = settings.architecture == "cbow" or bool(settings.max_n)
    words = 0
    if threads > 1 and is_long and not mostly_writes_inputs:
        words = int(np.count_nonzero(counts[:MOST_COPIED] >= LEAST_COUNT_PER_THREAD * threads))
    return [Copies(words, len(counts) + 2 * words * thread, 1 / threads) for thread in range(threads)]


@kernel
def take_copies(outputs: np.ndarray, targets: np.ndarray, copies: Copies) -> None:
    """Copy the rows, and make `targets`, a flat list of rows, name the copies."""
    for word in range(copies.words):
        copy = copies.first_row + word
        assign(outputs, copy, outputs, word, 1)
        assign(outputs, copy + copies.words, outputs, copy, 1)
    words, first_row = np.int32(copies.words), np.int32(copies.first_row)
    for at in range(len(targets) if words else 0):
        targets[at] += first_row if targets[at] < words else 0


@kernel
def hand_in_steps(outputs: np.ndarray, copies: Copies) -> None:
    for word in range(copies.words):
        copy = copies.first_row + word
        add(outputs, copy, outputs, copy + copies.words, -1)
        add(outputs, word, outputs, copy, copies.share)
