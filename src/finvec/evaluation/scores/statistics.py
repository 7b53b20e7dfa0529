"""95% intervals and paired tests. docs/scores.md says when each is used, and simulations in the tests check them.

`groups` gives a number for each item. Items with the same number are not independent, and count as one draw.
A matrix of `runs` has a row for each seed and a column for each item.
"""

from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import scipy  # its modules load on first use, and `stats` takes a second and a half

LEVEL = 0.95
ALPHA = 0.05
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
ROUNDING = 1e-10
"""A number that is smaller than this is zero."""
FEWEST_FOR_FISHER = 4
"""The variance of Fisher's transformation divides by the number of pairs less three."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    p: float = np.nan
    """The p-value of the hypothesis that the value is zero."""
    test: str = ""
    """The name of the test that gave `p`."""

    def scaled(self, scale: float) -> "Estimate":
        return self._replace(value=self.value * scale, low=self.low * scale, high=self.high * scale)


UNKNOWN = Estimate(np.nan, np.nan, np.nan)


class Variance(NamedTuple):
    """What one source of chance, the items or the seeds, adds to the variance of a mean."""

    amount: float
    freedom: int


def _item_variance(values: np.ndarray, groups: np.ndarray) -> Variance:
    """The cluster-robust variance of the mean of `values`. One group alone gives NaN."""
    numbered = np.unique(groups, return_inverse=True)[1]
    deviations = np.bincount(numbered, weights=values - values.mean())
    count = len(deviations)
    if count < 2:
        return Variance(np.nan, 0)
    return Variance(float(deviations @ deviations) * count / (count - 1) / len(values) ** 2, count - 1)


def _seed_variances(*sides: np.ndarray) -> list[Variance]:
    """The variance of each side's mean over its seeds. A single run has none to show: it stands only for itself."""
    return [
        Variance(float(runs.mean(axis=1).var(ddof=1)) / len(runs), len(runs) - 1) for runs in sides if len(runs) > 1
    ]


def _within_unit(share: float, low: float, high: float) -> Estimate:
    """An interval that holds `share`, and reaches neither below 0 nor above 1."""
    return Estimate(share, float(np.clip(low, 0, share)), float(np.clip(high, share, 1)))


def _wilson(share: float, n: float) -> Estimate:
    centre = share + Z**2 / (2 * n)
    spread = Z * np.sqrt(share * (1 - share) / n + Z**2 / (4 * n**2))
    shrinkage = 1 + Z**2 / n
    return _within_unit(share, (centre - spread) / shrinkage, (centre + spread) / shrinkage)


def proportion(hits: np.ndarray, groups: np.ndarray) -> Estimate:
    """Wilson's interval. Grouped items count as the number of independent ones that would vary as much."""
    n, share = len(hits), float(hits.mean())
    variance, freedom = _item_variance(hits, groups)
    group_count = freedom + 1
    if group_count == n:
        return _wilson(share, n)
    if not variance > 0:  # nothing shows how alike a group's items are, so they may be wholly alike
        return _wilson(share, group_count)
    return _wilson(share, min(n, share * (1 - share) / variance))


def _t_estimate(value: float, items: Variance, seeds: Sequence[Variance]) -> Estimate:
    """Student's interval and test on the sum of the variances, with Satterthwaite's degrees of freedom."""
    parts = [items, *seeds]
    variance = sum(part.amount for part in parts)
    if np.isnan(variance):
        return Estimate(value, np.nan, np.nan, 1.0, "paired t")
    error = np.sqrt(variance)
    if error < ROUNDING:  # every group and seed agrees, and all that is left is a sign test
        p = 1.0 if abs(value) < ROUNDING else 0.5**items.freedom
        return Estimate(value, value, value, p, "paired t")
    freedom = variance**2 / sum(part.amount**2 / part.freedom for part in parts)
    margin = scipy.special.stdtrit(freedom, (1 + LEVEL) / 2) * error
    p = 2 * scipy.special.stdtr(freedom, -abs(value) / error)
    return Estimate(value, value - margin, value + margin, p, "paired t")


def mean(runs: np.ndarray, groups: np.ndarray) -> Estimate:
    """The mean of some runs, with an interval for new items and, if there are several runs, new seeds."""
    return _t_estimate(float(runs.mean()), _item_variance(runs.mean(axis=0), groups), _seed_variances(runs))


def mean_share(values: np.ndarray, groups: np.ndarray) -> Estimate:
    """The mean of one run's values, which lie between 0 and 1.

    A low mean reciprocal rank comes from a few hits, which a sample may lack, and then its own spread is too small.
    So the t interval is taken after adding two items of 0 and two of 1, as Agresti and Coull do for a proportion.
    """
    added = np.array([0, 0, 1, 1])
    own_groups = groups.max() + 1 + np.arange(len(added))
    padded = mean(np.append(values, added)[None], np.append(groups, own_groups))
    return _within_unit(float(values.mean()), padded.low, padded.high)


def _mcnemar(gaps: np.ndarray) -> Estimate:
    """The exact test of independent items that were each won (1), lost (-1) or drawn (0)."""
    n, won, lost = len(gaps), int((gaps > 0).sum()), int((gaps < 0).sum())
    p = min(1.0, 2 * scipy.special.bdtr(min(won, lost), won + lost, 0.5))
    # Agresti and Min (2005): Wald's interval after adding half an item to each of the four cells.
    padded = n + 2
    centre = (won - lost) / padded
    margin = Z * np.sqrt(won + lost + 1 - (won - lost) ** 2 / padded) / padded
    return Estimate((won - lost) / n, max(centre - margin, -1), min(centre + margin, 1), p, "exact McNemar")


def difference(first: np.ndarray, second: np.ndarray, groups: np.ndarray, binary: bool) -> Estimate:
    """The mean of some runs less that of others on the same items. `binary` says that each value is a hit or a miss."""
    gaps = first.mean(axis=0) - second.mean(axis=0)
    single_runs = len(first) == len(second) == 1
    independent = len(np.unique(groups)) == len(groups)
    if binary and single_runs and independent:
        return _mcnemar(gaps)
    return _t_estimate(float(gaps.mean()), _item_variance(gaps, groups), _seed_variances(first, second))


def _can_correlate(model: np.ndarray, human: np.ndarray) -> bool:
    return len(model) > 1 and np.ptp(model) > 0 and np.ptp(human) > 0


def spearman(model: np.ndarray, human: np.ndarray) -> Estimate:
    """Spearman's correlation, with the interval of Bonett and Wright (2000)."""
    if not _can_correlate(model, human):
        return UNKNOWN
    rho = float(np.corrcoef(scipy.stats.rankdata(model), scipy.stats.rankdata(human))[0, 1])
    if len(model) < FEWEST_FOR_FISHER:
        return Estimate(rho, -1, 1)
    centre = np.arctanh(np.clip(rho, -1 + ROUNDING, 1 - ROUNDING))
    margin = Z * np.sqrt((1 + rho**2 / 2) / (len(model) - 3))
    return Estimate(rho, min(np.tanh(centre - margin), rho), max(np.tanh(centre + margin), rho))


def _sum_above(order: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each item, the sum of `values` over the items that are higher in `order`. Equal items count by half."""
    levels = np.unique(order, return_inverse=True)[1]
    at_level = np.bincount(levels, weights=values)
    at_or_above = at_level[::-1].cumsum()[::-1]
    return (at_or_above - at_level / 2)[levels]


def spearman_shares(model: np.ndarray, human: np.ndarray) -> np.ndarray:
    """A value for each pair, whose mean is Spearman's rho and whose variance gives rho's: its influence function.

    With these, correlations are compared by the same tests as means. They are NaN where there is no correlation.
    """
    n = len(model)
    if not _can_correlate(model, human):
        return np.full(n, np.nan)
    x, y = scipy.stats.rankdata(model) / n, scipy.stats.rankdata(human) / n
    rho = np.corrcoef(x, y)[0, 1]
    # A pair adds its own product of ranks, and raises the rank of every pair above it on either side.
    influence = (x * y + _sum_above(model, y) / n + _sum_above(human, x) / n) / (x.std() * y.std())
    return rho + influence - influence.mean()


def holm(p_values: Sequence[float], comparisons: int) -> np.ndarray:
    """Holm's adjustment, for a family of `comparisons` tests of which these are some."""
    order = np.argsort(p_values)
    still_open = comparisons - np.arange(len(order))
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(np.array(p_values)[order] * still_open)
    return adjusted.clip(max=1)
