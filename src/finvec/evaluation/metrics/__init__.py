"""The metrics. Each is a module here with a `METRIC`, and a name in `METRICS`. docs/scores.md shows how to add one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from finvec.config.known import Work
from finvec.evaluation.outcomes import Outcome, Protocol

if TYPE_CHECKING:
    from finvec.evaluation.tests.items import Item

METRICS = [
    "accuracy",
    "spearman",
    "mrr",
    "inflections",
    "lookalikes",
]
"""In the order of their rows in scores.csv."""


class ItemResults(NamedTuple):
    """One model on one test under one protocol. Each field has an entry for every item."""

    items: Sequence["Item"]
    outcomes: Sequence[Outcome]
    ranks: np.ndarray
    """The place of the best target, from 1. It is infinite for a sure miss."""
    tops: np.ndarray
    """N: how many of the first answers count in the item's section."""


class MetricWords(NamedTuple):
    """What the report says of a metric, in one language."""

    title: str
    """The heading of a column or an axis, with any unit."""
    note: str = ""
    """A sentence under the table, which explains it."""
    method: str = ""
    """A sentence for the methods. `{cite[KEY]}` cites one of the metric's `works`."""


@dataclass(frozen=True)
class Metric:
    """A way to turn the outcomes of a test's items into a score."""

    values: Callable[[ItemResults], np.ndarray]
    """A number for each item. NaN leaves the item out."""
    words: Mapping[str, MetricWords]
    """By language. One that is missing gets the English."""
    tasks: Sequence[str] = ()
    """The kinds of test that get this metric besides their own main one."""
    statistic: Literal["mean", "share", "proportion", "correlation"] = "mean"
    """The score is the mean of any values, of values from 0 to 1, or of 0s and 1s, each with an interval to suit; or it
    is their rank correlation with the human scores."""
    percent: bool = False
    """Whether the score is multiplied by 100."""
    higher_is_better: bool = True
    """If not, the metric only describes the models, and none is the best by it."""
    top: Callable[[int], int | None] = lambda top: None
    """What scores.csv has as `top`, given the test's own N."""
    of_neighbours: Protocol | None = None
    """For a metric of the neighbour lists alone, which needs no target: the protocol that records what it needs."""
    works: Mapping[str, Work] = field(default_factory=dict)

    @property
    def places(self) -> int:
        """The decimals that its scores are shown with."""
        return 1 if self.percent else 3

    def words_in(self, language: str) -> MetricWords:
        return self.words.get(language, self.words["en"])


def metric_named(name: str) -> Metric:
    return import_module(f"{__name__}.{name}").METRIC


def numbers(values: Iterable[float | None]) -> np.ndarray:
    """An array with NaN for None."""
    return np.array(list(values), float)
