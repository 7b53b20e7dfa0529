"""Negative sampling for Word2vec and FastText, skip-gram and CBOW.

`plan` turns text into examples, and `learn` applies them. Knowing its next rows lets `learn` fetch them while it
computes: training waits on memory more than on arithmetic.
"""

from typing import NamedTuple

import numpy as np

from finvec.training.fast.plan import Bags, Ngrams, Noise, Rounds, Sampling, plan
from finvec.training.fast.rows import TEAM, add, add_product, assign, exchange, prefetch, score_round, scores_to_steps
from finvec.training.numerics.compiled import allocating_kernel, inlined, kernel
from finvec.training.numerics.epochs import Stretches

ROUNDS_AHEAD, ROWS_AHEAD = 6, 48
"""How early an output row and an input row are asked for."""
LARGEST = 1000
"""A number that only a diverging vector holds."""
LEAST_LIKELIHOOD = 1e-4
"""The least probability that counts for a right answer, so that the loss stays finite."""


class Weights(NamedTuple):
    inputs: np.ndarray
    outputs: np.ndarray
    by_distance: np.ndarray
    """Row d multiplies the input rows of a word that is d words from the window's centre. It is not learned."""
    decay: float
    plain: bool
    """Whether `by_distance` is all ones and `decay` is 0, which is quicker."""


class Schedule(NamedTuple):
    """The learning rate falls from `first` by `fall`, with the share of training done to the power `power`."""

    first: float
    fall: float
    power: float


class Scratch(NamedTuple):
    """What a thread works in."""

    sums: np.ndarray
    """For each member of the team, the sum of its example's input rows as they were read."""
    hidden: np.ndarray
    """The mean of those rows, plus the steps that it has taken since."""
    steps: np.ndarray
    """For each member's right row and noise rows: its score, which is then replaced by its step."""
    noise: tuple[int, ...]
    """As long as a round's noise. Its length is a part of its type, so each number gets code of its own."""
    fresh: tuple[int, ...]
    """As long as the noise that is new in a round."""


@inlined
def _fetch_ahead(weights: Weights, bags: Bags, at: int) -> None:
    """Reading a bag calls this for its even places, and moving it for the odd. Memory is then never idle for long."""
    prefetch(weights.inputs, bags.rows[min(at + ROWS_AHEAD, len(bags.rows) - 1)])


@inlined
def _read_bag(weights: Weights, bags: Bags, example: int, member: int, scratch: Scratch) -> None:
    first, stop, sums = bags.starts[example], bags.starts[example + 1], scratch.sums
    assign(sums, member, sums, member, 0)
    for at in range(first, stop):
        if at % 2 == 0:
            _fetch_ahead(weights, bags, at)
        if weights.plain:
            add(sums, member, weights.inputs, bags.rows[at], 1)
        else:
            add_product(sums, member, weights.inputs, bags.rows[at], weights.by_distance, bags.distances[at], 1)
    assign(scratch.hidden, member, sums, member, 1 / np.float32(stop - first))


@inlined
def _move_bag(weights: Weights, bags: Bags, example: int, member: int, kept: float, scratch: Scratch) -> None:
    first, stop, moved = bags.starts[example], bags.starts[example + 1], scratch.hidden
    add(moved, member, scratch.sums, member, -1 / np.float32(stop - first))
    for at in range(first, stop):
        if at % 2 == 1:
            _fetch_ahead(weights, bags, at)
        if weights.plain:
            add(weights.inputs, bags.rows[at], moved, member, 1)
        else:
            add_product(weights.inputs, bags.rows[at], moved, member, weights.by_distance, bags.distances[at], kept)


@inlined
def _loss_of_round(scratch: Scratch) -> float:
    """At the rate 1, a step's size is the probability that the model gives to the wrong answer."""
    likelihood = 1.0
    for pair in range(TEAM * (1 + len(scratch.noise))):
        likelihood *= max(1 - abs(scratch.steps[0, pair]), LEAST_LIKELIHOOD)
    return -np.log(likelihood)


@kernel
def learn(weights: Weights, bags: Bags, rounds: Rounds, rate: float, scratch: Scratch) -> float:
    """Apply the examples; or, at the rate 0, return their loss. Returns NaN if the vectors diverge.

    With h the mean of the input rows, c an output row, and y 1 for the right one and 0 for noise, each prediction does

        g = rate (y - sigmoid(c·h));    c += g h;    h += sum of g c

    and at the example's end every input row moves as far as h has. That equals moving the rows after each
    prediction, as the libraries do, but touches a word's n-grams once for its whole window. The predictions of a round
    are all scored before any is applied.

    An input row's part in h, and its move, are multiplied by its row of `by_distance`. The input rows and the right
    output rows shrink by the factor 1 - rate * decay.
    """
    outputs, (examples, targets), last = weights.outputs, rounds, len(rounds.targets) - 1
    kept = np.float32(1 - rate * weights.decay)
    loss = 0.0
    for turn in range(len(targets)):
        for member in range(TEAM):
            if turn == 0 or examples[turn, member] != examples[turn - 1, member]:
                _read_bag(weights, bags, examples[turn, member], member, scratch)

        score_round(outputs, targets, turn, scratch.hidden, scratch.steps, scratch.noise)
        scores_to_steps(targets, turn, scratch.steps, scratch.noise, rate or 1.0)
        if not rate:
            loss += _loss_of_round(scratch)
            continue
        coming = min(turn + ROUNDS_AHEAD, last)
        exchange(outputs, targets, turn, scratch.hidden, scratch.steps, scratch.noise, coming, scratch.fresh)

        for member in range(TEAM):
            if weights.decay:
                assign(outputs, targets[turn, member], outputs, targets[turn, member], kept)
            if turn == last or examples[turn, member] != examples[turn + 1, member]:
                if not abs(scratch.hidden[member, 0]) < LARGEST:
                    return np.nan
                _move_bag(weights, bags, examples[turn, member], member, kept, scratch)
    return loss


@allocating_kernel
def train_stretches(
    ids: np.ndarray,
    stretches: Stretches,
    weights: Weights,
    ngrams: Ngrams,
    sampling: Sampling,
    noise: Noise,
    schedule: Schedule,
    scratch: Scratch,
) -> tuple[float, int]:
    """Returns the loss and the number of predictions."""
    loss, predictions = 0.0, 0
    for at in range(len(stretches.starts)):
        text = ids[stretches.starts[at] : stretches.stops[at]]
        bags, rounds = plan(text, ngrams, sampling, noise, stretches.seeds[at])
        rate = schedule.first - schedule.fall * stretches.done[at] ** schedule.power
        loss += learn(weights, bags, rounds, rate, scratch)
        predictions += TEAM * len(rounds.targets)
    return loss, predictions


@kernel
def compose(inputs: np.ndarray, ngrams: Ngrams, first: int, stop: int) -> None:
    """Turn the own rows of some words into their vectors, the means of their bags."""
    for word in range(first, stop):
        entries = range(ngrams.starts[word], ngrams.starts[word + 1])
        for entry in entries:
            add(inputs, word, inputs, ngrams.rows[entry], 1)
        assign(inputs, word, inputs, word, 1 / (1 + len(entries)))
