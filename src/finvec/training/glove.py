"""GloVe (Pennington et al. 2014): weighted least squares on the logarithms of word-context counts."""

import numpy as np

from finvec.training.fast.rows import add, assign, dot, prefetch
from finvec.training.numerics.compiled import kernel
from finvec.training.numerics.cooccurrence import count_contexts
from finvec.training.numerics.epochs import one_by_one, run_epochs
from finvec.training.numerics.matrices import padded, randomize
from finvec.training.numerics.sampling import below, random_bits
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors

BIAS, BIAS_SQUARES, ROW_SQUARES = range(3)
AHEAD = 8
Cells = tuple[np.ndarray, np.ndarray, np.ndarray]
"""The row of the word, the row of the context, and their count."""


@kernel
def _shuffle(cells: Cells, seed: np.uint64) -> None:
    words, contexts, counts = cells
    for at in range(len(words) - 1, 0, -1):
        other = below(random_bits(seed, at), at + 1)
        words[at], words[other] = words[other], words[at]
        contexts[at], contexts[other] = contexts[other], contexts[at]
        counts[at], counts[other] = counts[other], counts[at]


@kernel
def learn(rows: np.ndarray, state: np.ndarray, cells: Cells, rate: float, x_max: float, work: np.ndarray) -> float:
    """Descend on  f(x) (w·c + b_w + b_c - log x)² / 2  with f(x) = min(1, (x / x_max)^0.75), by AdaGrad.

    A row has one sum of squared gradients, their mean over its dimensions, which halves the memory.
    """
    words, contexts, counts = cells
    loss = 0.0
    for at in range(len(words)):
        for coming in (words[min(at + AHEAD, len(words) - 1)], contexts[min(at + AHEAD, len(words) - 1)]):
            prefetch(rows, coming)
            prefetch(state, coming)
        word, context, log_count = words[at], contexts[at], np.log(counts[at])
        error = dot(rows, word, rows, context) + state[word, BIAS] + state[context, BIAS] - log_count
        gradient = error * min(np.float32(1), np.exp(np.float32(0.75) * (log_count - np.float32(np.log(x_max)))))
        loss += gradient * error / 2
        assign(work, 0, rows, context, 1)
        assign(work, 1, rows, word, 1)
        for other, row in enumerate((word, context)):
            add(rows, row, work, other, -rate * gradient / np.sqrt(state[row, ROW_SQUARES]))
            state[row, BIAS] -= rate * gradient / np.sqrt(state[row, BIAS_SQUARES])
            state[row, ROW_SQUARES] += (rate * gradient) ** 2 * dot(work, other, work, other) / rows.shape[1]
            state[row, BIAS_SQUARES] += (rate * gradient) ** 2
    return loss


def train(task: TrainingTask) -> Vectors:
    s, (words, counts) = task.settings, task.vocabulary
    matrix = count_contexts(task)
    matrix.indices += len(words)  # the contexts' rows follow the words'
    cells = np.repeat(np.arange(len(words), dtype=np.int32), np.diff(matrix.indptr)), matrix.indices, matrix.data
    _shuffle(cells, np.uint64(s.seed))
    rows, state = padded(2 * len(words), s.dim), padded(2 * len(words), 3)
    randomize(rows, s.dim, 0.5 / s.dim, s.seed)
    state[:, [BIAS_SQUARES, ROW_SQUARES]] = 1

    def step(start: int, stop: int, _done: float, _seed: np.uint64) -> tuple[float, int]:
        part = cells[0][start:stop], cells[1][start:stop], cells[2][start:stop]
        return learn(rows, state, part, s.learning_rate, s.x_max, padded(2, s.dim)), int(stop - start)

    card = run_epochs(task, [rows, state], len(cells[0]), 7 * s.dim, one_by_one(step))
    return Vectors(words, rows[: len(words), : s.dim] + rows[len(words) :, : s.dim], card, counts)
