"""Where words lie between two poles, such as mies and nainen.

Each pair of poles gives a direction, from the first word's unit vector to the second's. The axis is the mean of those
directions, and a word's score is its cosine to the axis (Kozlowski, Taddy and Evans 2019).

That score is a mean over the pairs, each of which places the word a little differently. The interval says how far
other pairs of the same kind would move it. It comes from the jackknife, which resamples by leaving out one pair at a
time, and from Student's t. A bootstrap's percentiles are far too narrow for the handful of pairs that people have.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from finvec.errors import FinvecError
from finvec.vectors.embed import as_strings
from finvec.vectors.geometry import ROUNDING, unit

CONFIDENCE = 0.95


class AxisScores(NamedTuple):
    score: np.ndarray
    low: np.ndarray
    high: np.ndarray


def distinct_pairs(poles: Iterable[Sequence[str]], spelling: Callable[[str], str]) -> list[tuple[str, str]]:
    """Check a user's poles. Pairs that the model spells alike count once, since a repeat would narrow the interval."""
    pairs = {}
    for pair in poles:
        if isinstance(pair, str) or len(pair) != 2:
            raise FinvecError(f"poles are pairs of words, as in [('mies', 'nainen')]. Found {pair!r:.60}.")
        first, second = as_strings(pair, "a pair of poles")
        if spelling(first) == spelling(second):
            raise FinvecError(f"the poles '{first}' and '{second}' are one word to the model")
        pairs[spelling(first), spelling(second)] = first, second
    if not pairs:
        raise FinvecError("give at least one pair of poles")
    return list(pairs.values())


def axis_scores(firsts: np.ndarray, seconds: np.ndarray, words: np.ndarray) -> AxisScores:
    """The arguments have a row for each pair or word. One pair gives no interval, so its ends are NaN."""
    directions = unit(seconds).astype(float) - unit(firsts)
    pairs = len(directions)
    length = np.linalg.norm(directions.mean(axis=0))
    if length < ROUNDING:
        raise FinvecError("the pairs of poles cancel out. Put the words of one pole first in every pair.")
    by_pair = unit(words) @ directions.T / length
    score = by_pair.mean(axis=1)
    if pairs == 1:
        return AxisScores(score, score * np.nan, score * np.nan)
    without_each = (by_pair.sum(axis=1, keepdims=True) - by_pair) / (pairs - 1)
    standard_error = np.sqrt((pairs - 1) * without_each.var(axis=1))
    margin = stdtrit(pairs - 1, (1 + CONFIDENCE) / 2) * standard_error
    return AxisScores(score, np.maximum(score - margin, -1), np.minimum(score + margin, 1))
