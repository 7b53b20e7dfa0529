"""The other scores of the section that a headline score is of."""

from collections.abc import Sequence

from finvec.evaluation.scores.columns import Column, Metric
from finvec.evaluation.scores.compare import Standing
from finvec.evaluation.tasks.outcomes import Protocol


class Companions:
    """Finds the standing of a headline's section under another protocol or metric, if the study has one."""

    def __init__(self, standings: Sequence[Standing]) -> None:
        self._by_column = {standing.column._replace(top=None): standing for standing in standings}

    def _find(self, column: Column) -> Standing | None:
        return self._by_column.get(column._replace(top=None))

    def under(self, protocol: Protocol, headline: Standing) -> Standing | None:
        return self._find(headline.column._replace(protocol=protocol))

    def by(self, metric: Metric, headline: Standing) -> Standing | None:
        return self._find(headline.column._replace(metric=metric))
