"""Word-context counts as a sparse matrix, for PPMI and GloVe."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from finvec.progress import progress
from finvec.training.numerics.compiled import allocating_kernel
from finvec.training.numerics.encoding import END, encode
from finvec.training.task import TrainingTask

TOKENS_AT_A_TIME = 500_000
INT32_LIMIT = 2**31
"""A corpus of this many tokens or cells needs 64-bit indices."""


@allocating_kernel
def _places_by_word(ids: np.ndarray, starts: np.ndarray, places: np.ndarray) -> None:
    following = starts[:-1].copy()
    for place, word in enumerate(ids):
        if word != END:
            places[following[word]] = place
            following[word] += 1


@allocating_kernel
def _count_rows(
    ids: np.ndarray, places: np.ndarray, starts: np.ndarray, window: int, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The length, columns and values of the row of each word whose places start at `starts`."""
    room = np.minimum(np.diff(starts) * 2 * window, size).sum()
    lengths = np.zeros(len(starts) - 1, np.int64)
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    sums, used = np.zeros(size), 0
    for row in range(len(lengths)):
        first = used
        for place in places[starts[row] : starts[row + 1]]:
            for direction in (-1, 1):
                for distance in range(1, window + 1):
                    at = np.int64(place) + direction * distance
                    if at < 0 or ids[at] == END:
                        break
                    if not sums[ids[at]]:
                        columns[used] = ids[at]
                        used += 1
                    sums[ids[at]] += 1 / distance
        columns[first:used].sort()
        for cell in range(first, used):
            values[cell] = sums[columns[cell]]
            sums[columns[cell]] = 0
        lengths[row] = used - first
    return lengths, columns[:used], values[:used]


def count_contexts(task: TrainingTask) -> csr_array:
    """How often each word has each other within the window on its line, a pair d words apart counting 1/d.

    Rows are made a few at a time from an index of each word's places, so nothing is held but that and the result.
    """
    ids, (words, counts) = encode(task), task.vocabulary
    starts = np.concatenate([[0], counts.cumsum()])
    places = np.empty(starts[-1], np.min_scalar_type(max(len(ids), INT32_LIMIT)))
    _places_by_word(ids, starts, places)
    edges = np.unique([*np.searchsorted(starts, np.arange(0, starts[-1], TOKENS_AT_A_TIME)), len(words)])
    lengths, columns, values = [np.zeros(1, np.int64)], bytearray(), bytearray()
    for low, high in progress(f"{task.label} counts", len(edges) - 1, " blocks", iterable=pairwise(edges)):
        block = _count_rows(ids, places, starts[low : high + 1], task.settings.window, len(words))
        lengths.append(block[0])
        columns += block[1].data
        values += block[2].data
    cells = np.frombuffer(values, np.float32)
    bounds = np.concatenate(lengths).cumsum(dtype=np.int32 if len(cells) < INT32_LIMIT else np.int64)
    return csr_array((cells, np.frombuffer(columns, np.int32), bounds), (len(words), len(words)))
