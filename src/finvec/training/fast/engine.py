"""Set the kernel up for a task, and make a model of what it learned."""

import numpy as np

from finvec.config.schema.training import Training
from finvec.parallel import in_blocks
from finvec.training.fast.halving import converts_halves, halve, widen
from finvec.training.fast.kernel import Schedule, Scratch, Weights, compose, train_stretches
from finvec.training.fast.plan import Ngrams, Noise, Sampling
from finvec.training.fast.rows import TEAM
from finvec.training.numerics.encoding import encode, encoded
from finvec.training.numerics.epochs import Stretches, run_epochs
from finvec.training.numerics.matrices import padded, randomize
from finvec.training.numerics.sampling import alias_table
from finvec.training.start import starting_rows
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import Subwords, ngram_buckets

NOISE_PUSH = 0.2
"""The learning rate times the number of predictions that one noise word serves. More is quicker, and loses synonyms."""
MOST_REUSE = 6
MULTIPLICATIONS_PER_SCORE = 3
"""Multiplications in each dimension: for the score, and for the step of each of its two vectors."""
NEAREST_WEIGHT = 1.5
LONGEST_REACH = 3
"""The longest reach is in windows. These two give `positional` the shape that such weights took when learned."""


def keep_chances(counts: np.ndarray, sample: float) -> np.ndarray:
    """sqrt(t / f) + t / f for a word of frequency f, as in both libraries."""
    ratio = sample * counts.sum() / counts if sample else np.ones(len(counts))
    return (np.minimum(np.sqrt(ratio) + ratio, 1) * (2**32 - 1)).astype(np.uint32)


def _ngram_rows(task: TrainingTask) -> tuple[Ngrams, np.ndarray]:
    """Each word's n-gram rows, which follow the words' own, and the buckets that they stand for.

    Only the buckets that some word uses get a row.
    """
    s, (words, _) = task.settings, task.vocabulary
    if not s.max_n:
        return Ngrams(np.zeros(len(words) + 1, np.int64), np.zeros(0, np.int32)), np.zeros(0, np.int32)
    starts, buckets = ngram_buckets(words, s.min_n, s.max_n, s.buckets)
    in_use = np.zeros(s.buckets, bool)
    in_use[buckets] = True
    rows = np.cumsum(in_use, dtype=np.int32) + np.int32(len(words) - 1)
    return Ngrams(starts, rows[buckets]), np.flatnonzero(in_use).astype(np.int32)


def weights_by_distance(settings: Training) -> np.ndarray:
    """A row for each distance from 0 to `window`, by which a context word's vector is multiplied.

    With `positional`, each dimension has its own reach r, and a word d places away counts exp(-((d - 1) / r)²) in it.
    So the first dimensions learn from the adjacent words alone, which show syntax, and the last from the whole window.
    """
    weights = padded(settings.window + 1, settings.dim)
    if settings.positional:
        reach = LONGEST_REACH * settings.window * (np.arange(settings.dim) + 0.5) / settings.dim
        words_between = np.arange(settings.window)[:, None]
        bell = np.exp(-((words_between / reach) ** 2))
        weights[1:, : settings.dim] = NEAREST_WEIGHT * bell.round(3)  # tiny factors would slow the arithmetic down
    else:
        weights[:] = 1
    return weights


def _first_weights(task: TrainingTask, ngrams: Ngrams, buckets: int) -> tuple[np.ndarray, np.ndarray]:
    """The input rows and the output rows."""
    s, (words, _) = task.settings, task.vocabulary
    inputs, outputs = padded(len(words) + buckets, s.dim), padded(len(words), s.dim)
    randomize(inputs, s.dim, 1 / s.dim, s.seed)
    if task.init is not None:
        start = starting_rows(task.init, words, s.dim, task.label)
        bag_sizes = 1 + np.diff(ngrams.starts)[start.rows, None]  # a word is the mean of its bag
        inputs[start.rows, : s.dim] = start.inputs * bag_sizes
        outputs[start.rows, : s.dim] = start.outputs
    return inputs, outputs


def noise_of(counts: np.ndarray, settings: Training) -> Noise:
    """A noise word serves several predictions, in different windows, while its row is still in the cache."""
    reuse = min(NOISE_PUSH / settings.learning_rate, MOST_REUSE)
    fresh = min(max(round(TEAM * settings.negative / reuse), 1), settings.negative)
    first_number = np.random.default_rng(settings.seed).integers(2**32, size=1)
    return Noise(alias_table(counts.astype(float) ** settings.noise_exponent), settings.negative, fresh, first_number)


def new_scratch(dim: int, negative: int, fresh: int) -> Scratch:
    sums, hidden, steps = padded(TEAM, dim), padded(TEAM, dim), padded(1, TEAM * (1 + negative))
    return Scratch(sums, hidden, steps, noise=(0,) * negative, fresh=(0,) * fresh)


def train(task: TrainingTask) -> Vectors:
    s, (words, counts) = task.settings, task.vocabulary
    ngrams, used = _ngram_rows(task)
    inputs, outputs = _first_weights(task, ngrams, len(used))
    # A word with n-grams has dozens of rows to fetch.
    learned = halve(inputs) if len(used) and converts_halves() else inputs
    plain = not (s.positional or s.weight_decay)
    weights = Weights(learned, outputs, weights_by_distance(s), float(s.weight_decay), plain)
    length = len(encode(task))
    sampling = Sampling(keep_chances(counts, s.sample), s.window, s.shrink_windows, s.architecture == "cbow")
    noise = noise_of(counts, s)
    schedule = Schedule(float(s.learning_rate), max(s.learning_rate - s.min_learning_rate, 0.0), float(s.decay))

    def run(stretches: Stretches, noise: Noise, schedule: Schedule) -> tuple[float, int]:
        scratch = new_scratch(s.dim, noise.negative, noise.fresh)
        return train_stretches(encoded(task), stretches, weights, ngrams, sampling, noise, schedule, scratch)

    def step(stretches: Stretches) -> tuple[float, int]:
        return run(stretches, noise, schedule)

    def probe(stretches: Stretches) -> tuple[float, int]:
        """The loss met while training flatters a high rate, which fits each sentence as it goes."""
        same_noise = noise._replace(next_number=stretches.starts[:1].copy())
        return run(stretches, same_noise, schedule._replace(first=0.0, fall=0.0))

    cost = MULTIPLICATIONS_PER_SCORE * s.dim * s.window * (1 + s.negative)
    card = run_epochs(task, [inputs.view(learned.dtype), outputs, noise.next_number], length, cost, step, probe)
    vectors = Vectors(words, inputs[: len(words), : s.dim], card, counts, outputs[:, : s.dim])
    if learned is not inputs:
        widen(learned, inputs)
    if len(used):
        in_blocks(lambda block: compose(inputs, ngrams, block.start, block.stop), len(words))
        vectors.subwords = Subwords(s.min_n, s.max_n, s.buckets, inputs[len(words) :, : s.dim], used)
    return vectors
