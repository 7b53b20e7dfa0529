"""The tables of a study: what the report shows of its statistics, and the CSV files."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from finvec.config.model_id import ModelId
from finvec.config.schema.study import REFERENCES
from finvec.evaluation.outcomes import PROTOCOLS
from finvec.evaluation.scores.compare import Standing
from finvec.evaluation.scores.frames import SCORE_COLUMNS, WHERE, CsvRow, comparison_frame, frame, summary_row
from finvec.io.csv_files import write_csv
from finvec.report import drift_tables
from finvec.report.drift import drift_accounts
from finvec.report.examples import Answers
from finvec.report.results import Results
from finvec.report.tables.axes import with_axes
from finvec.report.tables.breakdowns import ESTIMATE, pair_tables
from finvec.report.tables.headlines import ScoreTable, score_table, table1_frame
from finvec.report.tables.selection import Selection, selection_frame
from finvec.report.tables.statistics import Companions, Statistics, compute_statistics
from finvec.report.tables.studies import study_frames
from finvec.report.tables.table1 import write_table1


@dataclass(frozen=True)
class Tables:
    """Views of a study's statistics. Nothing is estimated here."""

    results: Results
    statistics: Statistics

    @property
    def selection(self) -> Selection | None:
        return self.statistics.selection

    @cached_property
    def companions(self) -> Companions:
        return Companions(self.statistics.standings)

    @cached_property
    def table1(self) -> list[ScoreTable]:
        return [score_table(self.results, test, self.statistics.standings) for test in self.results.tests]

    @cached_property
    def headlines(self) -> list[Standing]:
        """The standings that Table 1 shows."""
        return [standing for table in self.table1 for standing in table.standings]

    @cached_property
    def studies(self) -> dict[str, pd.DataFrame]:
        """By axis."""
        return study_frames(self.results, self.headlines)

    @cached_property
    def best_model(self) -> ModelId | None:
        """The model that `select` chose, or else the one that comes out ahead of most others over all the sections.

        As in `select`, references are candidates only in a study that trains nothing.
        """
        if self.selection and self.selection.chosen:
            return self.selection.chosen.model
        models = list(self.results.configurations)
        wins: Counter[ModelId] = Counter()
        for standing in self.headlines:
            places = [(standing.mark(found.model) == "best", found.value, found.model) for found in standing.scored]
            for *place, model in places:
                wins[model] += sum(place > other for *other, _ in places)
        candidates = [model for model in models if model.corpus != REFERENCES] or models
        return max(candidates, key=wins.__getitem__, default=None)

    @cached_property
    def breakdowns(self) -> dict[str, pd.DataFrame]:
        """The scores of each run taken apart, by the stems of their CSV files."""
        statistics = self.statistics
        return {
            "curves": frame(statistics.curves, [*WHERE, "protocol", "top", *ESTIMATE]),
            "frequency": frame(statistics.frequency, [*WHERE, "frequency", *ESTIMATE]),
            "lookalikes": frame(statistics.lookalikes, [*WHERE, "frequency", *ESTIMATE]).drop(columns="hits"),
            "learning": frame(statistics.learning, [*WHERE, "examples", *ESTIMATE]),
            "miss-causes": frame(statistics.miss_causes, [*WHERE, "cause", "misses"]),
        }

    @cached_property
    def files(self) -> dict[str, pd.DataFrame]:
        """What each CSV file holds, by the file's stem."""
        results, standings = self.results, self.statistics.standings
        of_runs = {"scores": frame(self.statistics.scores, SCORE_COLUMNS, integers=["top", "hits"]), **self.breakdowns}
        of_configurations = {
            "table1": table1_frame(results, self.table1),
            "summary": _summary_frame(results, standings),
            "comparisons": comparison_frame(found for standing in standings for found in standing.comparisons),
            "protocols": _protocol_frame(standings),
            **{f"study-{axis}": table.drop(columns="label") for axis, table in self.studies.items()},
        }
        if self.selection:
            of_configurations["selection"] = selection_frame(self.selection)
        pairs = pair_tables(results)
        return {
            **{name: with_axes(table, results.study, by_run=True) for name, table in of_runs.items()},
            **{name: with_axes(table, results.study, by_run=False) for name, table in of_configurations.items()},
            "ranks": pairs.ranks,
            "solved-by-none": pairs.solved_by_none,
            "solved-by-all": pairs.solved_by_all,
            "misses": pairs.misses,
            "lookups": _lookup_frame(results),
            "neighbours": _neighbour_frame(results.examples),
            "analogies": _analogy_frame(results.examples),
        }


def _summary_frame(results: Results, standings: Sequence[Standing]) -> pd.DataFrame:
    seeded = {model: results.card(runs[0]).seeded for model, runs in results.configurations.items()}
    rows = [
        summary_row(summary, standing) | {"seeded": seeded.get(summary.model)}
        for standing in standings
        for summary in standing.summaries
    ]
    return frame(rows, [*SCORE_COLUMNS, "seeds", "sd", "seeded", "mark", "pooled", "scope"])


def _protocol_frame(standings: Sequence[Standing]) -> pd.DataFrame:
    """Each configuration's main scores, with the protocols side by side."""
    rows: dict[tuple[str, ...], CsvRow] = {}
    main = [standing for standing in standings if standing.column.is_main]
    for standing in main:
        column = standing.column
        for summary in standing.summaries:
            where = (*summary.model, column.test, column.section, column.metric)
            # The protocol `thesis` comes first, so the note is its own.
            row = rows.setdefault(where, {**dict(zip([*WHERE, "metric"], where)), "note": summary.note})
            row[column.protocol] = summary.value
    used = {standing.column.protocol for standing in main}
    return frame(rows.values(), [*WHERE, "metric", *(protocol for protocol in PROTOCOLS if protocol in used), "note"])


def _lookup_frame(results: Results) -> pd.DataFrame:
    rows = [
        (*model, test.name, word, spelling)
        for test in results.tests
        for model, ranks in results.examined(test).items()
        for word, spelling in ranks.changed.items()
    ]
    return pd.DataFrame(rows, columns=["corpus", "model", "test", "word", "looked_up_as"])


def _neighbour_frame(examples: Answers) -> pd.DataFrame:
    rows: list[CsvRow] = []
    for answer in examples.neighbours:
        asked: CsvRow = {**answer.model._asdict(), "query": answer.query, "note": answer.note}
        asked["query_count"] = answer.counts.get(answer.query)
        if answer.missing:
            rows.append(asked)
        for rank, (word, score, count) in enumerate(answer.nearest, 1):
            rows.append(asked | {"rank": rank, "neighbour": word, "score": score, "count": count})
    columns = ["corpus", "model", "query", "rank", "neighbour", "score", "note", "count", "query_count"]
    return frame(rows, columns, integers=["rank", "count", "query_count"])


def _analogy_frame(examples: Answers) -> pd.DataFrame:
    rows: list[CsvRow] = []
    for answer in examples.analogies:
        row: CsvRow = {**answer.model._asdict(), "expression": answer.expression, "thesis": answer.thesis}
        if answer.nearest:
            first, *others = answer.nearest
            row |= {"answer": first.word, "next": " ".join(other.word for other in others), "count": first.occurrences}
        rows.append(row | {"note": answer.note})
    return frame(rows, ["corpus", "model", "expression", "thesis", "answer", "next", "note", "count"], ["count"])


def compute_tables(results: Results) -> Tables:
    """All the tables, in memory. Nothing is read or written."""
    return Tables(results, compute_statistics(results))


def write_tables(results: Results, folder: Path) -> Statistics:
    """Write every table into `folder`, and give the statistics that the report needs."""
    tables = compute_tables(results)
    for name, table in tables.files.items():
        write_csv(folder / f"{name}.csv", table)
    write_table1(results, tables.table1, tables.companions, folder)
    for account in drift_accounts(results):
        drift_tables.write_tables(account, folder)
    return tables.statistics
