"""Negative sampling for Word2vec and FastText, skip-gram and CBOW.

`plan` turns text into examples, and `learn` applies them. Knowing its next rows lets `learn` fetch them while it
computes: training waits on memory more than on arithmetic.
"""

from typing import NamedTuple

import numpy as np

from finvec.training.fast.plan import Bags, Ngrams, Noise, Rounds, Sampling, plan
from finvec.training.fast.rows import TEAM, add, add_product, assign, dot, exchange, prefetch, score_round
from finvec.training.numerics.compiled import allocating_kernel, kernel
from finvec.training.numerics.epochs import Stretches

LIMIT, STEPS = 8, 128
"""The sigmoid is tabulated from -LIMIT to LIMIT, with STEPS entries to a unit. Outside, it is 0 or 1."""
_X = np.arange(-LIMIT * STEPS, LIMIT * STEPS + 1) / STEPS
_TABLE = np.stack([1 / (1 + np.exp(-_X)), np.log1p(np.exp(_X))], 1).astype(np.float32)
_TABLE[0], _TABLE[-1, 0] = 0, 1
SIGMOID, LOSS = range(2)
AHEAD = 3
"""Rounds between asking for a row and using it."""
LARGEST = 1e8
"""A squared length that only a diverging vector reaches."""


class Weights(NamedTuple):
    inputs: np.ndarray
    outputs: np.ndarray
    by_distance: np.ndarray
    """Row d multiplies the input rows of a word that is d words from the window's centre. It is not learned."""
    decay: float


class Schedule(NamedTuple):
    """The learning rate falls from `first` by `fall`, with the share of training done to the power `power`."""

    first: float
    fall: float
    power: float


class Scratch(NamedTuple):
    """What a thread works in. Each array has a padded row for each member of a team."""

    hidden: np.ndarray
    start: np.ndarray
    """`hidden` as it was before the first round."""
    steps: np.ndarray
    """For the right row and then each noise row: its score, which is then replaced by its step."""
    noise: tuple[int, ...]
    """As long as a round's noise. Its length is a part of its type, so each number gets code of its own."""


@kernel
def _read_bag(weights: Weights, bags: Bags, example: int, scratch: Scratch) -> None:
    """The mean of an example's input rows. That of an empty place is zero, and so moves no output row."""
    member, first, stop = example % TEAM, bags.starts[example], bags.starts[example + 1]
    start = scratch.start
    assign(start, member, start, member, 0)
    for at in range(first, stop):
        add_product(start, member, weights.inputs, bags.rows[at], weights.by_distance, bags.distances[at], 1)
    assign(start, member, start, member, np.float32(1) / np.float32(max(stop - first, 1)))
    assign(scratch.hidden, member, start, member, 1)


@kernel
def _move_bag(weights: Weights, bags: Bags, example: int, kept: float, scratch: Scratch) -> None:
    member, moved = example % TEAM, scratch.hidden
    add(moved, member, scratch.start, member, -1)
    for at in range(bags.starts[example], bags.starts[example + 1]):
        add_product(weights.inputs, bags.rows[at], moved, member, weights.by_distance, bags.distances[at], kept)


@kernel
def _place(score: np.float32) -> np.uint32:
    """The row of `_TABLE` for a score."""
    clipped = min(np.float32(LIMIT), max(np.float32(-LIMIT), score))
    return np.uint32(clipped * np.float32(STEPS) + np.float32(LIMIT * STEPS + 0.5))


@kernel
def _scores_to_steps(targets: np.ndarray, turn: int, member: int, rate: np.float32, scratch: Scratch) -> np.float32:
    """Returns the loss of the member's prediction."""
    steps = scratch.steps
    place = _place(-steps[member, 0])  # negated, the right row's score has the formulas of noise
    steps[member, 0] = rate * _TABLE[place, SIGMOID]
    loss = _TABLE[place, LOSS]
    for k in range(len(scratch.noise)):
        is_right = targets[turn, TEAM + k] == targets[turn, member]
        place = np.uint32(0) if is_right else _place(steps[member, 1 + k])
        steps[member, 1 + k] = -rate * _TABLE[place, SIGMOID]
        loss += _TABLE[place, LOSS]
    return loss


@kernel
def learn(weights: Weights, bags: Bags, rounds: Rounds, rate: float, fresh: int, scratch: Scratch) -> tuple[float, int]:
    """Apply the examples. Returns their loss, and the number of predictions.

    With h the mean of the input rows, c an output row, and y 1 for the right one and 0 for noise, each prediction does

        g = rate (y - sigmoid(c·h));    c += g h;    h += sum of g c

    and at the example's end every input row moves as far as h has. That equals moving the rows after each
    prediction, as the libraries do, but touches a word's n-grams once for its whole window. The predictions of a round
    are all scored before any is applied.

    An input row's part in h, and its move, are multiplied by its row of `by_distance`. The input rows and the right
    output rows shrink by the factor 1 - rate * decay.
    """
    outputs, targets, teams = weights.outputs, rounds.targets, len(rounds.starts) - 1
    kept = np.float32(1 - rate * weights.decay)
    loss, predictions = 0.0, 0
    for team in range(teams):
        examples = range(team * TEAM, (team + 1) * TEAM)
        members = 0
        for example in examples:
            _read_bag(weights, bags, example, scratch)
            if bags.starts[example + 1] > bags.starts[example]:
                members += 1

        # The next team's input rows are fetched in equal parts, one in each round.
        turns = range(rounds.starts[team], rounds.starts[team + 1])
        fetched, wanted = bags.starts[examples.stop], bags.starts[min(team + 2, teams) * TEAM]
        part = (wanted - fetched) // len(turns) + 1
        for turn in turns:
            coming = min(turn + AHEAD, len(targets) - 1)
            for column in range(TEAM + fresh):
                prefetch(outputs, targets[coming, column])
            score_round(outputs, targets, turn, scratch.hidden, scratch.steps, scratch.noise)
            for at in range(fetched, min(fetched + part, wanted)):
                prefetch(weights.inputs, bags.rows[at])
            fetched += part

            for member in range(members):
                loss += _scores_to_steps(targets, turn, member, np.float32(rate), scratch)
            exchange(outputs, targets, turn, scratch.hidden, scratch.steps, scratch.noise)
            if weights.decay:
                for member in range(members):
                    assign(outputs, targets[turn, member], outputs, targets[turn, member], kept)
        predictions += members * len(turns)

        for member in range(members):
            if not dot(scratch.hidden, member, scratch.hidden, member) < LARGEST:
                return np.nan, predictions
            _move_bag(weights, bags, team * TEAM + member, kept, scratch)
    return loss, predictions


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
    total_loss, total_predictions = 0.0, 0
    for at in range(len(stretches.starts)):
        text = ids[stretches.starts[at] : stretches.stops[at]]
        bags, rounds = plan(text, ngrams, sampling, noise, stretches.seeds[at])
        rate = schedule.first - schedule.fall * stretches.done[at] ** schedule.power
        loss, predictions = learn(weights, bags, rounds, rate, noise.fresh, scratch)
        total_loss += loss
        total_predictions += predictions
    return total_loss, total_predictions


@kernel
def compose(inputs: np.ndarray, ngrams: Ngrams, first: int, stop: int) -> None:
    """Turn the own rows of some words into their vectors, the means of their bags."""
    for word in range(first, stop):
        entries = range(ngrams.starts[word], ngrams.starts[word + 1])
        for entry in entries:
            add(inputs, word, inputs, ngrams.rows[entry], 1)
        assign(inputs, word, inputs, word, 1 / (1 + len(entries)))
