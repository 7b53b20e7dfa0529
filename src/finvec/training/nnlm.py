"""The feed-forward language model of Bengio et al. (2003), trained by noise-contrastive estimation.

With x the concatenated vectors C of the preceding words, a word scores  y = b + U tanh(d + H x).  The paper's optional
direct connections are left out. The model's vectors are the rows of C.
"""

from typing import NamedTuple

import numpy as np

from finvec.training.numerics.compiled import kernel
from finvec.training.numerics.encoding import END, encode
from finvec.training.numerics.epochs import one_by_one, run_epochs
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors

BATCH = 256
HIDDEN_RATE = 0.2
"""H and d take smaller steps than the words' rows, since every example moves them."""


class Network(NamedTuple):
    C: np.ndarray
    """The word vectors, and a last row that stands for the start of a line."""
    H: np.ndarray
    d: np.ndarray
    U: np.ndarray
    b: np.ndarray


Gradient = tuple[np.ndarray, np.ndarray]
"""Rows of a matrix, which may repeat, and the gradient for each."""


def gradients(
    net: Network, histories: np.ndarray, targets: np.ndarray, noise: np.ndarray, log_odds: np.ndarray
) -> tuple[float, list[Gradient]]:
    """The loss of telling each target from the `noise` words, which the batch shares, and its gradient.

    `log_odds[w]` is log(k q(w)) for k noise words drawn from q. A word is judged real with probability
    sigmoid(y - log_odds), which makes exp(y) learn to be its probability with no sum over the vocabulary.
    """
    x = net.C[histories].reshape(len(targets), -1)
    hidden = np.tanh(x @ net.H.T + net.d.T)
    right, wrong = net.U[targets], net.U[noise]
    real = np.einsum("ij,ij->i", hidden, right) + net.b[targets, 0] - log_odds[targets]
    fake = hidden @ wrong.T + (net.b[noise, 0] - log_odds[noise])
    real_error, fake_error = (np.tanh(real / 2) - 1)[:, None] / 2, (np.tanh(fake / 2) + 1) / 2
    loss = -np.log(np.maximum(1 + real_error, 1e-7)).sum() - np.log(np.maximum(1 - fake_error, 1e-7)).sum()
    inner = (real_error * right + fake_error @ wrong) * (1 - hidden**2)
    units, words = np.arange(len(net.H)), np.concatenate([targets, noise])
    return float(loss), [
        (histories.ravel(), (inner @ net.H).reshape(histories.size, -1)),
        (units, inner.T @ x),
        (units, inner.sum(0)[:, None]),
        (words, np.concatenate([real_error * hidden, fake_error.T @ hidden])),
        (words, np.concatenate([real_error, fake_error.sum(0)[:, None]])),
    ]


@kernel
def _adagrad(
    matrix: np.ndarray, squares: np.ndarray, rows: np.ndarray, steps: np.ndarray, sizes: np.ndarray, rate: float
) -> None:
    """One sum of squared gradients a row; `sizes` has the mean square of each of `steps`."""
    for at, row in enumerate(rows):
        squares[row] += sizes[at]
        scale, target, step = np.float32(rate / np.sqrt(squares[row])), matrix[row], steps[at]
        for column in range(len(target)):
            target[column] -= scale * step[column]


def train(task: TrainingTask) -> Vectors:
    s, (words, counts), ids = task.settings, task.vocabulary, encode(task)
    rng, unigram = np.random.default_rng(s.seed), counts / counts.sum()
    cumulative, log_odds = unigram.cumsum(), np.log(s.negative * unigram).astype(np.float32)
    net = Network(
        C=rng.standard_normal((len(words) + 1, s.dim), np.float32) * 0.01,
        H=rng.standard_normal((s.hidden, s.window * s.dim), np.float32) * (s.window * s.dim) ** -0.5,
        d=np.zeros((s.hidden, 1), np.float32),
        U=rng.standard_normal((len(words), s.hidden), np.float32) * 0.01,
        b=np.log(unigram).astype(np.float32)[:, None],
    )
    squares = [np.full(len(matrix), 0.01, np.float32) for matrix in net]
    rates = s.learning_rate * np.array([1, HIDDEN_RATE, HIDDEN_RATE, 1, 1])

    def step(start: int, stop: int, done: float, seed: np.uint64) -> tuple[float, int]:
        draws = np.random.default_rng(seed)
        places = draws.permutation(start + np.flatnonzero(ids[start:stop] != END))
        histories = ids[np.maximum(places[:, None] - np.arange(1, s.window + 1), -1)]  # the last id is a line's end
        histories[np.logical_or.accumulate(histories == END, 1)] = len(words)
        total = 0.0
        for at in range(0, len(places), BATCH):
            noise = cumulative[:-1].searchsorted(draws.random(s.negative))
            loss, found = gradients(net, histories[at : at + BATCH], ids[places[at : at + BATCH]], noise, log_odds)
            for matrix, sums, (rows, steps), rate in zip(net, squares, found, rates):
                _adagrad(
                    matrix, sums, rows, steps, np.einsum("ij,ij->i", steps, steps) / steps.shape[1], rate * (1 - done)
                )
            total += loss
        return total, len(places)

    cost = s.hidden * (s.window * s.dim + s.negative)
    card = run_epochs(task, [*net, *squares], len(ids), cost, one_by_one(step))
    return Vectors(words, net.C[:-1], card, counts)
