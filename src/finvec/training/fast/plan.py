"""Turn text into examples: which rows are read, and which words they are to predict.

Examples go in teams that share their noise words, so a noise row is fetched from memory once for several predictions.
In each round of a team, every member makes one prediction.
"""

from typing import NamedTuple

import numpy as np

from finvec.training.fast.rows import TEAM
from finvec.training.numerics.compiled import allocating_kernel, kernel
from finvec.training.numerics.encoding import END
from finvec.training.numerics.sampling import LOW, below, noise_word, random_bits

NOBODY = -1
"""An empty place in a team."""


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
    """Those that are new in each round. The others are handed on from a round of an earlier team."""
    next_number: np.ndarray
    """One number, which the threads share: how far the sequence of `noise_word` has been used."""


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
    """Example e reads the input rows `rows[starts[e]:starts[e + 1]]`. Team t has the examples from t * TEAM on."""

    starts: np.ndarray
    rows: np.ndarray
    distances: np.ndarray
    """How far the word of each row is from the window's centre."""


class Rounds(NamedTuple):
    """Team t has the rounds `targets[starts[t]:starts[t + 1]]`."""

    starts: np.ndarray
    targets: np.ndarray
    """A round lists output rows: the right one for each member, and then the noise that they share."""


@allocating_kernel
def subsample(ids: np.ndarray, keep: np.ndarray, seed: np.uint64) -> Text:
    """The line ends, and the words that survive."""
    words, places = np.empty(len(ids), np.int32), np.empty(len(ids), np.int32)
    count = 0
    for at in range(len(ids)):
        words[count], places[count] = ids[at], at
        if ids[at] == END or (random_bits(seed, at) & LOW) <= keep[ids[at]]:
            count += 1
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


@kernel
def _predictions(windows: Windows, centre: int, cbow: bool) -> int:
    neighbours = windows.stops[centre] - windows.starts[centre] - 1
    return min(neighbours, 1) if cbow else neighbours


@allocating_kernel
def _teams(windows: Windows, sampling: Sampling) -> np.ndarray:
    """A row of centres for each team. A word joins the latest team whose members have as many predictions as it has."""
    sizes = 2 * sampling.window + 1
    teams = np.empty((len(windows.starts) // TEAM + sizes, TEAM), np.int32)
    latest, joined = np.zeros(sizes, np.int32), np.zeros(sizes, np.int32)
    count = 0
    for centre in range(len(windows.starts)):
        size = _predictions(windows, centre, sampling.cbow)
        if size == 0:
            continue
        if joined[size] % TEAM == 0:
            latest[size] = count
            teams[count] = NOBODY
            count += 1
        teams[latest[size], joined[size] % TEAM] = centre
        joined[size] += 1
    return teams[:count]


@kernel
def _input_places(windows: Windows, centre: int, cbow: bool) -> tuple[int, int, int]:
    """The start and stop of the words that an example reads, and the one between them that it leaves out."""
    if centre == NOBODY:
        return 0, 0, NOBODY
    if cbow:
        return windows.starts[centre], windows.stops[centre], centre
    return centre, centre + 1, NOBODY


@allocating_kernel
def _bags(text: Text, windows: Windows, centres: np.ndarray, ngrams: Ngrams, sampling: Sampling) -> Bags:
    """Skip-gram reads the centre word, and CBOW the others of its window."""
    words, places = text
    starts = np.zeros(len(centres) + 1, np.int64)
    for example, centre in enumerate(centres):
        first, stop, left_out = _input_places(windows, centre, sampling.cbow)
        size = 0
        for at in range(first, stop):
            if at != left_out:
                size += 1 + ngrams.starts[words[at] + 1] - ngrams.starts[words[at]]
        starts[example + 1] = starts[example] + size

    rows, distances = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.int32)
    used = 0
    for centre in centres:
        first, stop, left_out = _input_places(windows, centre, sampling.cbow)
        for at in range(first, stop):
            if at == left_out:
                continue
            word, distance = words[at], min(abs(places[at] - places[centre]), sampling.window)
            rows[used], distances[used] = word, distance
            used += 1
            for entry in range(ngrams.starts[word], ngrams.starts[word + 1]):
                rows[used], distances[used] = ngrams.rows[entry], distance
                used += 1
    return Bags(starts, rows, distances)


@allocating_kernel
def _rounds(words: np.ndarray, windows: Windows, teams: np.ndarray, cbow: bool, noise_count: int) -> Rounds:
    """Skip-gram predicts the other words of the window, and CBOW its centre. The noise is left to be filled in."""
    starts = np.zeros(len(teams) + 1, np.int32)
    for team in range(len(teams)):
        starts[team + 1] = starts[team] + _predictions(windows, teams[team, 0], cbow)
    targets = np.zeros((starts[-1], TEAM + noise_count), np.int32)
    for team in range(len(teams)):
        for member in range(TEAM):
            centre = teams[team, member]
            if centre == NOBODY:
                break
            at = centre if cbow else windows.starts[centre]
            for turn in range(starts[team], starts[team + 1]):
                if at == centre and not cbow:
                    at += 1
                targets[turn, member] = words[at]
                at += 1
    return Rounds(starts, targets)


@kernel
def _add_noise(targets: np.ndarray, noise: Noise, gap: int) -> None:
    """A noise word moves `fresh` columns to the right every `gap` rounds, until it falls off the end."""
    number = noise.next_number[0]
    handed_on = max(len(targets) - gap, 0) * (noise.negative - noise.fresh)
    noise.next_number[0] += np.uint64(len(targets) * noise.negative - handed_on)
    for turn in range(len(targets)):
        drawn = noise.fresh if turn >= gap else noise.negative
        for k in range(drawn):
            targets[turn, TEAM + k] = noise_word(noise.table, number)
            number += np.uint64(1)
    for turn in range(gap, len(targets)):
        for k in range(noise.fresh, noise.negative):
            targets[turn, TEAM + k] = targets[turn - gap, TEAM + k - noise.fresh]


@allocating_kernel
def plan(ids: np.ndarray, ngrams: Ngrams, sampling: Sampling, noise: Noise, seed: np.uint64) -> tuple[Bags, Rounds]:
    """The examples of a stretch of the corpus."""
    text = subsample(ids, sampling.keep, seed)
    windows = _windows(text.words, sampling, ~seed)
    teams = _teams(windows, sampling)
    rounds = _rounds(text.words, windows, teams, sampling.cbow, noise.negative)
    _add_noise(rounds.targets, noise, 2 * sampling.window)  # no team has more rounds, so none is handed its own noise
    return _bags(text, windows, teams.reshape(-1), ngrams, sampling), rounds
