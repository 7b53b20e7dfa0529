"""Outcomes as numbers: for each section, protocol and metric, a value for each model and item."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from finvec.config.model_id import ModelId
from finvec.evaluation.scores import statistics
from finvec.evaluation.scores.statistics import Estimate
from finvec.evaluation.tasks.outcomes import PROTOCOLS, Protocol, Ranks, unlike_targets
from finvec.evaluation.tests.items import POOLED, USUAL_TOP, Test

Metric = Literal["accuracy", "spearman", "mrr", "inflections", "lookalikes"]
MAIN_METRICS: tuple[Metric, ...] = ("accuracy", "spearman")
NEIGHBOUR_SHARES: tuple[Metric, ...] = ("inflections", "lookalikes")
"""These describe the neighbour lists. They need no target, and no model is the best by them."""
PERCENT: tuple[Metric, ...] = ("accuracy", *NEIGHBOUR_SHARES)
ATTESTED = 5
"""How often a query and one of its targets must occur to count in the protocol `attested`."""

Examined = Mapping[ModelId, Ranks]
"""What each model made of one test."""
ByModel = dict[ModelId, np.ndarray]
"""For each model, a number for each item."""


class Column(NamedTuple):
    """What is scored. Models are compared within a column."""

    test: str
    section: str
    protocol: Protocol
    metric: Metric
    top: int | None
    pooled: bool = False
    """Whether this joins the test's sections."""

    @property
    def scale(self) -> int:
        return 100 if self.metric in PERCENT else 1

    @property
    def is_headline(self) -> bool:
        """Whether this is the section's main score."""
        return self.protocol == "thesis" and self.metric in MAIN_METRICS


@dataclass(frozen=True)
class Score:
    """One model in one column, on the column's scale, with its 95% interval. NaN stands for no score."""

    model: ModelId
    column: Column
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

    column: Column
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
        if self.column.metric == "spearman":
            return statistics.spearman(values, self.human[counted])
        if self.column.metric == "accuracy":
            return statistics.proportion(values, groups)
        return statistics.mean_share(values, groups)

    def score(self, model: ModelId) -> Score:
        counted = ~np.isnan(self.values[model])
        estimate = self._estimate(model, counted).scaled(self.column.scale)
        # A correlation skips the pairs that the model lacks, but its n shows how many there were.
        shows_all = self.column.metric == "spearman" and self.column.protocol == "thesis"
        covered = int(self.covered[model][counted].sum())
        return Score(
            model=model,
            column=self.column,
            n=len(counted) if shows_all else int(counted.sum()),
            covered=covered,
            hits=int(self.values[model][counted].sum()) if self.column.metric == "accuracy" else None,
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


def numbers(values: Iterable[float | None]) -> np.ndarray:
    """An array with NaN for None."""
    return np.array(list(values), float)


def places(ranks: Ranks, protocol: Protocol) -> np.ndarray:
    """The rank of each item's target, which is infinite for a sure miss."""
    return numbers(outcome.ranks.get(protocol) or np.inf for outcome in ranks.outcomes)


def _covered(ranks: Ranks, protocol: Protocol = "thesis") -> np.ndarray:
    return np.array([o.unlike_covered if protocol == "unlike" else o.covered for o in ranks.outcomes], bool)


def _by_protocol(test: Test, examined: Examined) -> dict[Protocol, ByModel]:
    """The items' ranks, or their cosines in a similarity test. NaN marks an item that the protocol leaves out."""
    # A model that knows nothing of the test would leave no item for the others to share.
    known = [covered for covered in map(_covered, examined.values()) if covered.any()]
    known_to_all = np.all(known, axis=0)
    has_unlike_target = [bool(unlike_targets(item)) for item in test.items]

    found: dict[Protocol, ByModel] = {protocol: {} for protocol in PROTOCOLS}
    for model, ranks in examined.items():
        if test.task == "similarity":
            found["thesis"][model] = numbers(outcome.cosine for outcome in ranks.outcomes)
        else:
            for protocol in ranks.protocols:
                found[protocol][model] = places(ranks, protocol)
        found["shared"][model] = np.where(known_to_all, found["thesis"][model], np.nan)
        if "unlike" in ranks.protocols:
            found["unlike"][model] = np.where(has_unlike_target, found["unlike"][model], np.nan)
        rarer_counts = np.minimum(
            numbers(outcome.query_count for outcome in ranks.outcomes),
            numbers(outcome.target_count for outcome in ranks.outcomes),
        )
        if not np.isnan(rarer_counts).any():
            found["attested"][model] = np.where(rarer_counts >= ATTESTED, found["thesis"][model], np.nan)
    return {protocol: models for protocol, models in found.items() if models}


def _neighbour_shares(examined: Examined) -> dict[Metric, ByModel]:
    inflections, lookalikes = {}, {}
    for model, ranks in examined.items():
        lookalikes[model] = numbers(outcome.lookalikes for outcome in ranks.outcomes)
        if "lemma" in ranks.protocols:
            inflections[model] = numbers(outcome.inflections for outcome in ranks.outcomes)
    return {"inflections": inflections, "lookalikes": lookalikes}


def hits_within(ranks: np.ndarray, top: int) -> np.ndarray:
    """1 for a rank of `top` or better, and 0 for a worse one. NaN stays NaN."""
    return np.where(np.isnan(ranks), np.nan, ranks <= top)


def is_pooled(test: Test) -> bool:
    """Whether the test's sections are categories, which also get one score together."""
    sections = test.sections()
    return test.task in ("analogy", "intrusion") and len(sections) > 1 and POOLED not in sections


def measures(test: Test, examined: Examined) -> Iterator[Measure]:
    """Every column of a test, a section at a time. The protocol `thesis` comes first in each."""
    if not examined:
        return
    groups, human = test.groups(), numbers(item.score for item in test.items)
    protocols = _by_protocol(test, examined)
    covered = {p: {model: _covered(examined[model], p) for model in models} for p, models in protocols.items()}
    shares = _neighbour_shares(examined) if test.task == "pairs" else {}

    def columns_of(section: str, pooled: bool) -> Iterator[Measure]:
        """The section's columns, as yet over all the items of the test."""
        for protocol, found in protocols.items():
            column, known = Column(test.name, section, protocol, "spearman", None, pooled), covered[protocol]
            if test.task == "similarity":
                yield Measure(column, groups, human, found, known)
                continue
            top = test.top_of(section)
            hits = {model: hits_within(ranks, top) for model, ranks in found.items()}
            yield Measure(column._replace(metric="accuracy", top=top), groups, human, hits, known)
            if test.task == "pairs":
                reciprocals = {model: 1 / ranks for model, ranks in found.items()}
                yield Measure(column._replace(metric="mrr"), groups, human, reciprocals, known)
            for metric, values in shares.items():
                if protocol == "thesis" and values:
                    answered = {model: ~np.isnan(share) for model, share in values.items()}
                    yield Measure(column._replace(metric=metric, top=USUAL_TOP), groups, human, values, answered)

    for section in test.sections():
        in_section = test.in_section(section)
        for measure in columns_of(section, pooled=False):
            yield measure.only(in_section)
    if is_pooled(test):
        yield from columns_of(POOLED, pooled=True)
