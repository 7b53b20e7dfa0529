"""Turn text into examples: which rows are read, and which words they are to predict.

The predictions of a stretch are divided among the members of a team. In each round every member makes one prediction,
and all use the same noise words, so a noise row is fetched from memory once for several predictions.
"""

from typing import NamedTuple

import numpy as np

from finvec.training.fast.rows import TEAM
from finvec.training.numerics.compiled import allocating_kernel, inlined
from finvec.training.numerics.encoding import END
from finvec.training.numerics.sampling import LOW, below, noise_word, random_bits

HAND_ON_ROUNDS = 16
"""The least number of rounds between two uses of one noise word."""


class Sampling(NamedTuple):
    keep: np.ndarray
    """Each word's chance of surviving subsampling, out of 2^32."""
    window: int
    shrink: bool
    cbow: bool


class Noise(NamedTuple):
    table: np.ndarray
    """From `alias_table`."""
    negative: int
    """Noise words for each prediction."""
    fresh: int
    """How many noise words are new in each round. The others are handed on from an earlier round."""
    next_number: np.ndarray
    """One number, which the threads share: how many draws have been made."""


class Ngrams(NamedTuple):
    """A word is a bag of input rows: its own, and `rows[starts[word]:starts[word + 1]]`."""

    starts: np.ndarray
    rows: np.ndarray


class Text(NamedTuple):
    """What subsampling left of a stretch of the corpus."""

    words: np.ndarray
    places: np.ndarray
    """Where in the stretch each word was."""


class Windows(NamedTuple):
    """The window around word i of a text is `words[starts[i]:stops[i]]`, with the word itself."""

    starts: np.ndarray
    stops: np.ndarray


class Bags(NamedTuple):
    """Example e reads the input rows `rows[starts[e]:starts[e + 1]]`."""

    starts: np.ndarray
    rows: np.ndarray
    distances: np.ndarray
    """How far the word of each row is from the window's centre."""


class Rounds(NamedTuple):
    """Each matrix has a row for each round."""

    examples: np.ndarray
    """The example that each member works on. It stays with one for as many rounds as the example has predictions."""
    targets: np.ndarray
    """A round lists output rows: the right one for each member, and then the noise that they share."""


@allocating_kernel
def subsample(ids: np.ndarray, keep: np.ndarray, seed: np.uint64) -> Text:
    """The line ends, and the words that survive."""
    words, places = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    count = 0
    for at in range(len(ids)):
        words[count], places[count] = ids[at], at
        count += (ids[at] == END) | ((random_bits(seed, at) & LOW) <= keep[ids[at]])  # an `if` would be mispredicted
    return Text(words[:count], places[:count])


@allocating_kernel
def _windows(words: np.ndarray, sampling: Sampling, seed: np.uint64) -> Windows:
    starts, stops = np.empty(len(words), np.int32), np.empty(len(words), np.int32)
    line_start = line_stop = 0
    for centre in range(len(words)):
        if centre >= line_stop:
            line_start, line_stop = centre, centre + 1
            while words[centre] != END and line_stop < len(words) and words[line_stop] != END:
                line_stop += 1
        reach = 1 + below(random_bits(seed, centre), sampling.window) if sampling.shrink else sampling.window
        starts[centre] = max(centre - reach, line_start)
        stops[centre] = min(centre + reach + 1, line_stop)
    return Windows(starts, stops)


@inlined
def _input_places(windows: Windows, centre: int, cbow: bool) -> tuple[int, int, int]:
    """The start and stop of the words that an example reads, and the one between them that it leaves out."""
    if cbow:
        return windows.starts[centre], windows.stops[centre], centre
    return centre, centre + 1, END


@allocating_kernel
def _bags(text: Text, windows: Windows, ngrams: Ngrams, sampling: Sampling) -> Bags:
    """An example for each word. Skip-gram reads that word, and CBOW the others of its window."""
    words, places = text
    starts = np.empty(len(words) + 1, np.int64)
    starts[0] = size = 0
    for centre in range(len(words)):
        first, stop, left_out = _input_places(windows, centre, sampling.cbow)
        for at in range(first, stop):
            if at != left_out and words[at] != END:
                size += 1 + ngrams.starts[words[at] + 1] - ngrams.starts[words[at]]
        starts[centre + 1] = size

    rows, distances = np.empty(size, np.int32), np.empty(size, np.int32)
    used = 0
    for centre in range(len(words)):
        first, stop, left_out = _input_places(windows, centre, sampling.cbow)
        for at in range(first, stop):
            if at == left_out or words[at] == END:
                continue
            word, distance = words[at], min(abs(places[at] - places[centre]), sampling.window)
            rows[used], distances[used] = word, distance
            used += 1
            for entry in range(ngrams.starts[word], ngrams.starts[word + 1]):
                rows[used], distances[used] = ngrams.rows[entry], distance
                used += 1
    return Bags(starts, rows, distances)


@inlined
def _predictions(windows: Windows, centre: int, cbow: bool) -> int:
    neighbours = windows.stops[centre] - windows.starts[centre] - 1
    return min(neighbours, 1) if cbow else neighbours


@allocating_kernel
def _rounds(words: np.ndarray, windows: Windows, cbow: bool, negative: int) -> Rounds:
    """Skip-gram predicts the other words of the window, and CBOW its centre. The noise is left to be filled in.

    The first member takes the first predictions, the second the next, and so on. Any that do not fill a round are left.
    """
    predictions = 0
    for centre in range(len(words)):
        predictions += _predictions(windows, centre, cbow)
    turns = predictions // TEAM
    examples, targets = np.empty((turns, TEAM), np.int32), np.empty((turns, TEAM + negative), np.int32)
    member = turn = 0
    for centre in range(len(words)):
        first = windows.starts[centre]
        for at in range(first, first + _predictions(windows, centre, cbow)):
            if member < TEAM and turns:
                examples[turn, member] = centre
                targets[turn, member] = words[centre if cbow else at + (at >= centre)]
            turn += 1
            if turn == turns:
                member, turn = member + 1, 0
    return Rounds(examples, targets)


@inlined
def _add_noise(targets: np.ndarray, noise: Noise, gap: int) -> None:
    """A noise word moves `fresh` columns to the right every `gap` rounds, until it falls off the end."""
    sweep, slot = divmod(noise.next_number[0], len(noise.table))
    handed_on = max(len(targets) - gap, 0) * (noise.negative - noise.fresh)
    noise.next_number[0] += len(targets) * noise.negative - handed_on
    for turn in range(len(targets)):
        drawn = noise.fresh if turn >= gap else noise.negative
        for k in range(drawn):
            targets[turn, TEAM + k] = noise_word(noise.table, sweep, slot)
            slot += 1
            if slot == len(noise.table):
                sweep, slot = sweep + 1, 0
    for k in range(noise.fresh, noise.negative):
        for turn in range(gap, len(targets)):
            targets[turn, TEAM + k] = targets[turn - gap, TEAM + k - noise.fresh]


@allocating_kernel
def plan(ids: np.ndarray, ngrams: Ngrams, sampling: Sampling, noise: Noise, seed: np.uint64) -> tuple[Bags, Rounds]:
    """The examples of a stretch of the corpus."""
    text = subsample(ids, sampling.keep, seed)
    windows = _windows(text.words, sampling, ~seed)
    rounds = _rounds(text.words, windows, sampling.cbow, noise.negative)
    # No example lasts longer than two windows, so none is handed its own noise.
    _add_noise(rounds.targets, noise, max(2 * sampling.window, HAND_ON_ROUNDS))
    return _bags(text, windows, ngrams, sampling), rounds
