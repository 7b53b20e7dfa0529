"""Every score, interval and comparison of a study. They are computed once, and the report is handed them."""

from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict

from finvec.config.model_id import ModelId
from finvec.evaluation.outcomes import Protocol
from finvec.evaluation.scores.columns import ScoreColumn, measures
from finvec.evaluation.scores.compare import Standing, compare
from finvec.evaluation.scores.frames import CsvRow, score_row
from finvec.report.results import Results
from finvec.report.tables import breakdowns
from finvec.report.tables.selection import Selection, select_model


class Statistics(BaseModel):
    """The lists of rows are those of the CSV files with the same names."""

    model_config = ConfigDict(frozen=True, defer_build=True, ser_json_inf_nan="constants")

    standings: list[Standing]
    """One for each test, section, protocol and metric."""
    selection: Selection | None
    scores: list[CsvRow]
    curves: list[CsvRow]
    frequency: list[CsvRow]
    lookalikes: list[CsvRow]
    learning: list[CsvRow]
    miss_causes: list[CsvRow]


def _baseline(results: Results) -> ModelId | None:
    """The configuration that the study names, even if it is a reference that could not be had."""
    name = results.study.baseline
    return next((run.configuration_id for run in results.study.runs() if name and run.is_called(name)), None)


def compute_statistics(results: Results) -> Statistics:
    configurations = {model: [run.id for run in runs] for model, runs in results.configurations.items()}
    compared = configurations | {model: [model] for model in results.baselines}
    measured = [measure for test in results.tests for measure in measures(test, results.examined(test))]
    by_section = [measure for measure in measured if not measure.column.pooled]
    standings = [compare(measure, compared, _baseline(results)) for measure in measured]
    sections = breakdowns.Breakdowns(results, by_section)
    return Statistics(
        standings=standings,
        selection=select_model(results, configurations, measured, standings),
        scores=[score_row(measure.score(run)) for measure in by_section for run in measure.values],
        curves=list(sections.curves()),
        frequency=list(sections.by_frequency("accuracy")),
        lookalikes=list(sections.by_frequency("lookalikes")),
        learning=list(sections.learning()),
        miss_causes=breakdowns.miss_causes(results),
    )


class Companions:
    """Finds the standing of a headline's section under another protocol or metric, if the study has one."""

    def __init__(self, standings: Sequence[Standing]) -> None:
        self._by_column = {self._key(standing.column): standing for standing in standings}

    @staticmethod
    def _key(column: ScoreColumn) -> ScoreColumn:
        return column._replace(top=None, is_main=False)

    def under(self, protocol: Protocol, headline: Standing) -> Standing | None:
        return self._by_column.get(self._key(headline.column._replace(protocol=protocol)))

    def by(self, metric: str, headline: Standing) -> Standing | None:
        return self._by_column.get(self._key(headline.column._replace(metric=metric)))
