"""The training loop of the Numba trainers: threads, progress, loss and divergence."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from finvec.config.schema.training import Training
from finvec.progress import log, progress
from finvec.training.numerics.checkpoints import Checkpoints
from finvec.training.task import TrainingTask
from finvec.vectors.card import Card

SHORTEST_STRETCH, LONGEST_STRETCH = 500, 10_000
STRETCHES_WANTED = 100
"""The least number of stretches in an epoch, so that a small corpus too is shuffled and shared between threads."""
MULTIPLICATIONS_PER_STRETCH = 500_000_000
MULTIPLICATIONS_PER_SHIFT, STRETCHES_PER_SHIFT = 4_000_000_000, 32
"""A shift is what a thread does between two visits to Python, where threads wait for each other. These limits keep
it well under a second, so that Ctrl-C is felt at once."""
PROBED_STRETCHES, PROBED_PART = 16, 4
"""The loss is measured on the first quarter of so many stretches."""


class Stretches(NamedTuple):
    """Runs of items, in the order in which they are trained on."""

    starts: np.ndarray
    stops: np.ndarray
    done: np.ndarray
    """The share of the training that comes before each."""
    seeds: np.ndarray


Step = Callable[[Stretches], tuple[float, int]]
"""Trains on some stretches. Returns the summed loss and the number of its terms."""


def one_by_one(train: Callable[[int, int, float, np.uint64], tuple[float, int]]) -> Step:
    """The step that calls `train` with the start, stop, share done and seed of each stretch."""

    def step(stretches: Stretches) -> tuple[float, int]:
        losses, terms = zip(*map(train, *stretches))
        return sum(losses), sum(terms)

    return step


def _stretch_length(items: int, cost: int) -> int:
    wanted = max(items // STRETCHES_WANTED, SHORTEST_STRETCH)
    return max(1, min(wanted, LONGEST_STRETCH, MULTIPLICATIONS_PER_STRETCH // cost))


def _shuffled(items: int, length: int, settings: Training, epoch: int) -> Stretches:
    rng = np.random.default_rng([settings.seed, epoch])
    starts = rng.permutation(np.arange(0, items, length))
    done = (epoch + np.arange(len(starts)) / len(starts)) / settings.epochs
    seeds = rng.integers(2**64, size=len(starts), dtype=np.uint64)
    return Stretches(starts, np.minimum(starts + length, items), done, seeds)


def _shifts(stretches: Stretches, longest: int, threads: int) -> Iterator[Stretches]:
    """Divide an epoch into shifts, which get shorter toward its end so that all threads finish together."""
    first, count = 0, len(stretches.starts)
    while first < count:
        size = max(1, min(longest, (count - first) // (2 * threads)))
        yield Stretches(*(column[first : first + size] for column in stretches))
        first += size


def _probe_loss(pool: ThreadPoolExecutor, probe: Step, items: int, length: int) -> tuple[float, int]:
    starts = np.arange(0, items, max(length, items // PROBED_STRETCHES))
    stops = np.minimum(starts + math.ceil(length / PROBED_PART), items)
    stretches = Stretches(starts, stops, np.ones(len(starts)), starts.astype(np.uint64))
    losses, terms = zip(*pool.map(probe, _shifts(stretches, longest=1, threads=1)))
    return sum(losses), sum(terms)


def run_epochs(
    task: TrainingTask, parameters: Sequence[np.ndarray], items: int, cost: int, step: Step, probe: Step | None = None
) -> Card:
    """Run `step` over all items in each epoch, and return what goes on the model's card.

    Threads share `parameters` without locks. They take short stretches in an order shuffled anew for each epoch.
    `cost` is the number of multiplications for an item.
    An epoch's loss is the mean of its steps', or else of `probe`, which must change nothing, on the same few stretches.
    """
    checkpoints = Checkpoints(task.scratch, parameters)
    history = checkpoints.restore()
    if history.loss:
        log.info("%s: resuming after epoch %d", task.label, len(history.loss))
    seconds_before, began = history.seconds, time.perf_counter()
    epochs, stretch = task.settings.epochs, _stretch_length(items, cost)
    longest_shift = min(STRETCHES_PER_SHIFT, MULTIPLICATIONS_PER_SHIFT // (stretch * cost))
    pool = ThreadPoolExecutor(task.threads)
    try:
        with progress(task.label, epochs * items, " items", initial=len(history.loss) * items) as bar:
            for epoch in range(len(history.loss), epochs):
                shifts = list(_shifts(_shuffled(items, stretch, task.settings, epoch), longest_shift, task.threads))
                total, terms = 0.0, 0
                for shift, (loss, count) in zip(shifts, pool.map(step, shifts)):
                    if not math.isfinite(loss):
                        raise task.diverged()
                    total += loss
                    terms += count
                    bar.update(int((shift.stops - shift.starts).sum()))
                if probe:
                    total, terms = _probe_loss(pool, probe, items, stretch)
                history.loss.append(round(float(total / max(terms, 1)), 6))
                history.seconds = seconds_before + time.perf_counter() - began
                bar.set_postfix(epoch=epoch + 1, loss=history.loss[-1], refresh=False)
                if epoch + 1 < epochs:
                    checkpoints.save_if_due(history)
    finally:
        pool.shutdown(cancel_futures=True)
    return Card(loss=history.loss, train_seconds=seconds_before)
