"""Simulated studies whose truth is known: false alarms and intervals must keep their stated rates.

An item has an ease that all runs share, part of which it shares with its group. A run adds noise to each item, and has
a quality. Between seeds that quality varies, so two seeds of one recipe truly differ while the recipes do not.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import pytest
from scipy import stats

from finvec.config.model_id import ModelId
from finvec.evaluation.scores.columns import Measure, ScoreColumn
from finvec.evaluation.scores.compare import compare

STUDIES = 400
SLACK = 2.5 * (0.05 * 0.95 / STUDIES) ** 0.5
"""By chance alone, a rate of 5% over so many studies is off by less than this."""
SEED_SPREAD = 0.2


class Kind(NamedTuple):
    metric: str
    items: int
    group_size: int = 1
    level: float = 0


KINDS = {
    "accuracy": Kind("accuracy", 125, level=-0.5),
    "rare hits": Kind("accuracy", 71, level=-1.8),
    "grouped accuracy": Kind("accuracy", 300, group_size=5, level=-1),
    "reciprocal rank": Kind("mrr", 125, level=-0.5),
    "low reciprocal rank": Kind("mrr", 71, level=-1.8),
    "grouped reciprocal rank": Kind("mrr", 300, group_size=5, level=-1),
    "correlation": Kind("spearman", 150),
    "share of neighbours": Kind("lookalikes", 125, level=-1),
}


def draw(kind, qualities, items, rng):
    """The items' groups and ease, and a row of values for each of the runs' qualities."""
    groups = np.arange(items) // kind.group_size
    ease = (rng.normal(size=groups[-1] + 1)[groups] + rng.normal(size=items)) / 2**0.5
    noise, qualities = rng.normal(0, 0.6, (len(qualities), items)), np.array(qualities)[:, None]
    fit = kind.level + qualities + ease + noise
    values = {
        "accuracy": lambda: (fit > 0) * 1.0,
        "mrr": lambda: 1 / np.ceil(5 * np.exp(-3 * fit)),
        "spearman": lambda: (0.4 + qualities / 2) * ease + noise,
        "lookalikes": lambda: rng.binomial(10, stats.norm.cdf(fit)) / 10,
    }
    return groups, ease, values[kind.metric]()


@cache
def true_score(kind, spread):
    """The score on endless items, averaged over evenly spaced quantiles of the seeds' quality."""
    qualities = spread * stats.norm.ppf((np.arange(15) + 0.5) / 15)
    _, ease, values = draw(kind, qualities, 60_000, np.random.default_rng(1))
    if kind.metric == "spearman":
        return np.mean([stats.spearmanr(run, ease).statistic for run in values])
    return values.mean() * (1 if kind.metric == "mrr" else 100)


def rates(kind, seeds, spread, gain=0.0, studies=STUDIES):
    """How often two recipes are told apart, an interval misses its true score, and a difference's excludes 0."""
    rng, column = np.random.default_rng(0), ScoreColumn("t", "all", "thesis", kind.metric, None)
    recipes = {ModelId("c", name): [ModelId("c", f"{name}{seed}") for seed in range(seeds)] for name in "ab"}
    runs = [run for members in recipes.values() for run in members]
    alarms, misses, exclusions = [], [], []
    for _ in range(studies):
        qualities = rng.normal(0, spread, len(runs)) + np.repeat([0, gain], seeds)
        groups, ease, values = draw(kind, qualities, kind.items, rng)
        known = dict.fromkeys(runs, np.ones(kind.items, bool))
        standing = compare(Measure(column, groups, ease, dict(zip(runs, values)), known), recipes)
        first = standing.summaries[0]
        alarms.append(bool(standing.verdict and standing.verdict.beaten))
        misses.append(not first.low <= true_score(kind, spread) <= first.high)
        exclusions.append(any(not found.low <= 0 <= found.high for found in standing.comparisons))
    return np.mean(alarms), np.mean(misses), np.mean(exclusions)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_single_runs_keep_the_stated_rates_for_those_runs(kind):
    alarms, misses, exclusions = rates(kind, seeds=1, spread=0)
    assert max(alarms, misses, exclusions) <= 0.05 + SLACK
    assert misses >= 0.01, "the intervals are far too wide"


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_three_seeds_keep_the_stated_rates_for_recipes(kind):
    assert max(rates(kind, seeds=3, spread=SEED_SPREAD)) <= 0.05 + SLACK


def test_single_runs_would_not_keep_them_for_recipes():
    """This is why a verdict on single runs has the scope `runs`."""
    alarms, _, _ = rates(KINDS["correlation"], seeds=1, spread=SEED_SPREAD, studies=100)
    assert alarms > 0.15


@pytest.mark.parametrize("name", ["grouped accuracy", "reciprocal rank", "correlation"])
def test_a_real_difference_is_found(name):
    alarms, _, _ = rates(KINDS[name], seeds=3, spread=SEED_SPREAD, gain=1, studies=30)
    assert alarms > 0.8


def test_the_best_of_many_equal_runs_seldom_beats_any():
    kind, rng = KINDS["grouped accuracy"], np.random.default_rng(0)
    runs = {ModelId("c", name): [ModelId("c", name)] for name in "abcdef"}
    column, known = ScoreColumn("t", "all", "thesis", "accuracy", 10), dict.fromkeys(runs, np.ones(kind.items, bool))
    alarms = []
    for _ in range(STUDIES):
        groups, ease, values = draw(kind, np.zeros(len(runs)), kind.items, rng)
        verdict = compare(Measure(column, groups, ease, dict(zip(runs, values)), known), runs).verdict
        alarms.append(bool(verdict.beaten))
    assert np.mean(alarms) <= 0.05 + SLACK
