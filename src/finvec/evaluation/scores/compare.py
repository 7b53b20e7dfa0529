"""Who is ahead in a column of scores, and how surely.

A configuration is the runs that differ only by seed. `compare` takes three steps:

1. It summarises each configuration on the items that count for it.
2. It finds the best one by paired differences. These use only the items that count for both sides, so they can
   disagree with the summaries: a model may score well on the few pairs that it knows.
3. It tests the others against the best, which gives the verdict, and against any baseline that the study names.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from finvec.config.model_id import ModelId
from finvec.config.schema.study import REFERENCES
from finvec.evaluation.outcomes import BASELINES
from finvec.evaluation.scores import statistics
from finvec.evaluation.scores.columns import Measure, Score, ScoreColumn
from finvec.evaluation.scores.statistics import ALPHA, ROUNDING

BOUNDS = {"proportion": (0, 1), "share": (0, 1), "correlation": (-1, 1), "mean": (-np.inf, np.inf)}
"""Between which each kind of statistic lies."""

Configurations = Mapping[ModelId, Sequence[ModelId]]
"""The runs of each configuration."""
Mark = Literal["best", "tied"]
Scope = Literal["runs", "recipes"]
"""What a finding is about. Only with several seeds on each side does it carry over to new trainings."""


@dataclass(frozen=True)
class Summary(Score):
    """A configuration's score: the mean of its runs."""

    seeds: int = 1
    sd: float | None = None
    """The standard deviation of the runs' scores."""


@dataclass(frozen=True)
class Comparison:
    """One configuration less another, on the `n` items that count for both, with a 95% interval."""

    model: ModelId
    baseline: ModelId
    column: ScoreColumn
    n: int
    seeds: int
    baseline_seeds: int
    difference: float
    low: float
    high: float
    p: float
    p_adjusted: float
    method: str
    scope: Scope

    @property
    def significant(self) -> bool:
        return self.p_adjusted < ALPHA


@dataclass(frozen=True)
class Verdict:
    """How the other configurations stand to the best one."""

    best: ModelId
    tied: list[ModelId]
    """The configurations that cannot be told from the best."""
    equal: list[ModelId]
    """The tied ones that score exactly as the best does, and so share its mark."""
    beaten: list[ModelId]
    """The configurations that are significantly below the best."""
    uncompared: list[ModelId]
    """The configurations that have too few items in common with the best for any test."""
    scope: Scope
    highest: bool
    """Whether the best has the highest score too. Another's may be higher, on other items."""


@dataclass(frozen=True)
class Standing:
    """All that is known of one column."""

    column: ScoreColumn
    summaries: list[Summary]
    comparisons: list[Comparison]
    """With the baseline, or else with the best."""
    verdict: Verdict | None
    """None if no two configurations can be compared, or if they beat each other in a circle."""

    @property
    def scored(self) -> list[Summary]:
        return [summary for summary in self.summaries if not math.isnan(summary.value)]

    def summary(self, model: ModelId) -> Summary | None:
        return next((summary for summary in self.summaries if summary.model == model), None)

    def mark(self, model: ModelId) -> Mark | None:
        if self.verdict is None:
            return None
        if model == self.verdict.best or model in self.verdict.equal:
            return "best"
        return "tied" if model in self.verdict.tied else None


def _on_common_items(measure: Measure, runs: Sequence[ModelId]) -> tuple[np.ndarray, np.ndarray]:
    """A runs-by-items matrix whose row means are the runs' scores on the items that count for all, and their groups."""
    values = np.array([measure.values[run] for run in runs])
    common = ~np.isnan(values).any(axis=0)
    values = values[:, common]
    if measure.column.kind.statistic == "correlation":
        values = np.array([statistics.spearman_shares(cosines, measure.human[common]) for cosines in values])
    return values, measure.groups[common]


def summarise(measure: Measure, configuration: ModelId, runs: Sequence[ModelId]) -> Summary:
    """The mean of the runs' scores. With several runs, its interval allows for new seeds as well as new items."""
    scores = [measure.score(run) for run in runs]
    values = [score.value for score in scores]
    first = replace(Summary(**vars(scores[0])), model=configuration, seeds=len(runs))
    if len(runs) == 1:
        return first
    if np.isnan(values).any():
        return replace(first, value=math.nan, low=math.nan, high=math.nan)

    column = measure.column
    interval = statistics.mean(*_on_common_items(measure, runs))
    low, high = np.clip([interval.low, interval.high], *BOUNDS[column.kind.statistic]) * column.scale
    hits = [score.hits for score in scores if score.hits is not None]
    return replace(
        first,
        hits=float(np.mean(hits)) if hits else None,
        value=float(np.mean(values)),
        sd=float(np.std(values, ddof=1)),
        # A t interval shrinks to nothing near 0 and 100%, so it is never narrower than that of a typical run.
        low=np.fmin(low, np.mean([score.low for score in scores])),
        high=np.fmax(high, np.mean([score.high for score in scores])),
    )


def _scope(sides: Configurations) -> Scope:
    """A reference is one file, and has no seed to vary. Nor has a baseline."""
    seeds = [len(runs) for configuration, runs in sides.items() if configuration.corpus not in (REFERENCES, BASELINES)]
    return "recipes" if seeds and min(seeds) > 1 else "runs"


def _paired(measure: Measure, members: Configurations, model: ModelId, baseline: ModelId) -> Comparison | None:
    """The comparison of two configurations, not yet adjusted for others. None if their common items give no score."""
    runs, baseline_runs = members[model], members[baseline]
    values, groups = _on_common_items(measure, [*runs, *baseline_runs])
    if values.size == 0 or np.isnan(values).any():
        return None
    binary = measure.column.kind.statistic == "proportion"
    found = statistics.difference(values[: len(runs)], values[len(runs) :], groups, binary).scaled(measure.column.scale)
    return Comparison(
        model=model,
        baseline=baseline,
        column=measure.column,
        n=len(groups),
        seeds=len(runs),
        baseline_seeds=len(baseline_runs),
        difference=found.value,
        low=found.low,
        high=found.high,
        p=float(found.p),
        p_adjusted=float(found.p),
        method=found.test,
        scope=_scope({model: runs, baseline: baseline_runs}),
    )


def _against(measure: Measure, members: Configurations, baseline: ModelId, family: int) -> list[Comparison]:
    """Each other configuration against `baseline`, with Holm's correction for `family` tests."""
    attempts = (_paired(measure, members, model, baseline) for model in members if model != baseline)
    comparisons = [comparison for comparison in attempts if comparison]
    adjusted = statistics.holm([comparison.p for comparison in comparisons], family)
    return [replace(comparison, p_adjusted=float(p)) for comparison, p in zip(comparisons, adjusted)]


def _find_best(measure: Measure, members: Configurations, leader: ModelId) -> tuple[ModelId, list[Comparison]]:
    """The best configuration and the others against it. The lead passes from `leader` to whoever is ahead of it."""
    # The best is chosen by looking at the scores, so any pair could have been compared: all count in the correction.
    family = math.comb(len(members), 2)
    former_leaders = set()
    while True:
        comparisons = _against(measure, members, leader, family)
        ahead = [found for found in comparisons if found.difference > ROUNDING and found.model not in former_leaders]
        if not ahead:
            return leader, comparisons
        former_leaders.add(leader)
        leader = max(ahead, key=lambda found: found.difference).model


def _verdict(
    best: ModelId, comparisons: Sequence[Comparison], members: Configurations, scores: Mapping[ModelId, float]
) -> Verdict | None:
    if not comparisons or any(found.significant and found.difference > 0 for found in comparisons):
        return None
    compared = {best, *(found.model for found in comparisons)}
    return Verdict(
        best=best,
        tied=[found.model for found in comparisons if not found.significant],
        equal=[found.model for found in comparisons if abs(found.difference) < ROUNDING],
        beaten=[found.model for found in comparisons if found.significant],
        uncompared=[model for model in members if model not in compared],
        scope=_scope(members),
        highest=scores[best] >= max(scores.values()) - ROUNDING,
    )


def compare(measure: Measure, configurations: Configurations, baseline: ModelId | None = None) -> Standing:
    """The standing of those configurations that the measure has values for."""
    summaries = [
        summarise(measure, configuration, runs)
        for configuration, runs in configurations.items()
        if all(run in measure.values for run in runs)
    ]
    scores = {summary.model: summary.value for summary in summaries if not math.isnan(summary.value)}
    if len(scores) < 2 or not measure.column.kind.higher_is_better:
        return Standing(measure.column, summaries, comparisons=[], verdict=None)

    members = {configuration: configurations[configuration] for configuration in scores}
    best, comparisons = _find_best(measure, members, leader=max(scores, key=scores.__getitem__))
    verdict = _verdict(best, comparisons, members, scores)
    if baseline is not None:
        comparisons = _against(measure, members, baseline, family=len(members) - 1) if baseline in members else []
    return Standing(measure.column, summaries, comparisons, verdict)
