"""Outcomes as numbers: for each section, protocol and metric, a value for each model and item."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from finvec.config.model_id import ModelId
from finvec.evaluation.metrics import METRICS, ItemResults, Metric, metric_named, numbers
from finvec.evaluation.metrics.lookalikes import unlike_targets
from finvec.evaluation.outcomes import PROTOCOLS, Protocol, Ranks
from finvec.evaluation.scores import statistics
from finvec.evaluation.scores.statistics import Estimate
from finvec.evaluation.tests.items import POOLED, Test

ATTESTED = 5
"""How often a query and one of its targets must occur to count in the protocol `attested`."""

Examined = Mapping[ModelId, Ranks]
"""What each model made of one test."""
ByModel = dict[ModelId, np.ndarray]
"""For each model, a number for each item."""


class ScoreColumn(NamedTuple):
    """What is scored. Models are compared within a column."""

    test: str
    section: str
    protocol: Protocol
    metric: str
    top: int | None
    pooled: bool = False
    """Whether this joins the test's sections."""
    is_main: bool = False
    """Whether the metric is the task's main one."""

    @property
    def kind(self) -> Metric:
        """The entry of the column's metric."""
        return metric_named(self.metric)

    @property
    def scale(self) -> int:
        return 100 if self.kind.percent else 1

    @property
    def is_headline(self) -> bool:
        """Whether this is the section's main score."""
        return self.protocol == "thesis" and self.is_main


@dataclass(frozen=True)
class Score:
    """One model in one column, on the column's scale, with its 95% interval. NaN stands for no score."""

    model: ModelId
    column: ScoreColumn
    n: int
    covered: int
    """The items whose words the model knows."""
    hits: float | None
    value: float
    low: float
    high: float
    unknown: bool
    """Whether there is no score because the model knows none of the items."""

    @property
    def note(self) -> str:
        """Why there is no score, if there is none."""
        if not math.isnan(self.value):
            return ""
        if self.unknown:
            return "the model knows none of the items"
        return "too few distinct pairs for a correlation" if self.n else "no item counts under this protocol"


@dataclass(frozen=True)
class Measure:
    """The numbers behind a column: every array has an entry for each item of the section."""

    column: ScoreColumn
    groups: np.ndarray
    """Items with the same number are not independent."""
    human: np.ndarray
    """The human scores of a similarity test."""
    values: ByModel
    """1 or 0 for an accuracy, the cosine for a correlation, and so on. NaN marks an item that does not count."""
    covered: ByModel

    def _estimate(self, model: ModelId, counted: np.ndarray) -> Estimate:
        values, groups = self.values[model][counted], self.groups[counted]
        if not self.covered[model][counted].any():
            return statistics.UNKNOWN
        match self.column.kind.statistic:
            case "correlation":
                return statistics.spearman(values, self.human[counted])
            case "proportion":
                return statistics.proportion(values, groups)
            case "share":
                return statistics.mean_share(values, groups)
        return statistics.mean(values[None], groups)

    def score(self, model: ModelId) -> Score:
        counted = ~np.isnan(self.values[model])
        estimate = self._estimate(model, counted).scaled(self.column.scale)
        # A correlation skips the pairs that the model lacks, but its n shows how many there were.
        statistic = self.column.kind.statistic
        shows_all = statistic == "correlation" and self.column.protocol == "thesis"
        covered = int(self.covered[model][counted].sum())
        return Score(
            model=model,
            column=self.column,
            n=len(counted) if shows_all else int(counted.sum()),
            covered=covered,
            hits=int(self.values[model][counted].sum()) if statistic == "proportion" else None,
            value=estimate.value,
            low=estimate.low,
            high=estimate.high,
            unknown=covered == 0 and bool(counted.any() or not self.covered[model].any()),
        )

    def only(self, items: np.ndarray) -> "Measure":
        """The same measure on the items where `items` is true."""
        values = {model: found[items] for model, found in self.values.items()}
        covered = {model: found[items] for model, found in self.covered.items()}
        return Measure(self.column, self.groups[items], self.human[items], values, covered)


def places(ranks: Ranks, protocol: Protocol) -> np.ndarray:
    """The rank of each item's target, which is infinite for a sure miss."""
    return numbers(outcome.ranks.get(protocol) or np.inf for outcome in ranks.outcomes)


def _covered(ranks: Ranks, protocol: Protocol = "thesis") -> np.ndarray:
    return np.array([o.unlike_covered if protocol == "unlike" else o.covered for o in ranks.outcomes], bool)


def _counted_items(test: Test, examined: Examined) -> dict[Protocol, ByModel]:
    """For each protocol, the models that have it, and for each of them whether each item counts."""
    # A model that knows nothing of the test would leave no item for the others to share.
    known = [covered for covered in map(_covered, examined.values()) if covered.any()]
    everything = np.ones(len(test.items), bool)
    known_to_all = np.all([everything, *known], axis=0)

    counted: dict[Protocol, ByModel] = {protocol: {} for protocol in PROTOCOLS}
    for model, ranks in examined.items():
        for protocol in ranks.protocols:
            counted[protocol][model] = everything
        counted["shared"][model] = known_to_all
        rarer_counts = np.minimum(
            numbers(outcome.query_count for outcome in ranks.outcomes),
            numbers(outcome.target_count for outcome in ranks.outcomes),
        )
        if not np.isnan(rarer_counts).any():
            counted["attested"][model] = rarer_counts >= ATTESTED
    if counted["unlike"]:
        has_unlike_target = np.array([bool(unlike_targets(item)) for item in test.items])
        counted["unlike"] = dict.fromkeys(counted["unlike"], has_unlike_target)
    return {protocol: models for protocol, models in counted.items() if models}


def metrics_of(test: Test) -> list[str]:
    """The task's main metric, and then the others that it gets."""
    others = [name for name in METRICS if test.task in metric_named(name).tasks]
    return list(dict.fromkeys([test.kind.metric, *others]))


def _whole_test_measures(test: Test, examined: Examined) -> Iterator[Measure]:
    """A measure of all the items for each protocol and metric."""
    groups, human = test.groups(), numbers(item.score for item in test.items)
    top_of = {section: test.top_of(section) for section in test.sections()}
    tops = np.array([top_of[item.section] for item in test.items])
    for protocol, counted in _counted_items(test, examined).items():
        results, known = {}, {}
        for model in counted:
            ranks = examined[model]
            # `shared` and `attested` have no ranks of their own: they only leave items out.
            ranked_under = protocol if protocol in ranks.protocols else "thesis"
            results[model] = ItemResults(test.items, ranks.outcomes, places(ranks, ranked_under), tops)
            known[model] = _covered(ranks, protocol)
        for name in metrics_of(test):
            metric, models = metric_named(name), list(counted)
            if metric.of_neighbours:
                models = [model for model in models if metric.of_neighbours in examined[model].protocols]
            if not models or (metric.of_neighbours and protocol != "thesis"):
                continue
            values = {model: np.where(counted[model], metric.values(results[model]), np.nan) for model in models}
            covered = {model: ~np.isnan(values[model]) for model in models} if metric.of_neighbours else known
            column = ScoreColumn(test.name, POOLED, protocol, name, None, is_main=name == test.kind.metric)
            yield Measure(column, groups, human, values, covered)


def measures(test: Test, examined: Examined) -> Iterator[Measure]:
    """Every column of a test, a section at a time. The main metric under the protocol `thesis` comes first in each."""
    whole = list(_whole_test_measures(test, examined))
    parts = [(section, test.in_section(section), False) for section in test.sections()]
    if test.is_pooled:
        parts.append((POOLED, np.ones(len(test.items), bool), True))
    for section, items, pooled in parts:
        for measure in whole:
            top = measure.column.kind.top(test.top_of(section))
            yield replace(measure.only(items), column=measure.column._replace(section=section, top=top, pooled=pooled))
