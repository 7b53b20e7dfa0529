"""Every table of a study, computed once from its results."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from finvec.config.model_id import ModelId
from finvec.evaluation.scores.columns import MAIN_METRICS, measures
from finvec.evaluation.scores.compare import Standing, compare
from finvec.evaluation.scores.frames import SCORE_COLUMNS, WHERE, Row, comparison_frame, frame, score_frame, summary_row
from finvec.evaluation.tasks.outcomes import PROTOCOLS
from finvec.io.csv_files import write_csv
from finvec.report.drift import drift_accounts
from finvec.report.examples import Answers
from finvec.report.results import Results
from finvec.report.tables import breakdowns
from finvec.report.tables.axes import with_axes
from finvec.report.tables.headlines import ScoreTable, score_table, table1_frame
from finvec.report.tables.selection import Selection, select_model, selection_frame
from finvec.report.tables.studies import study_frames
from finvec.report.tables.table1 import write_table1


@dataclass(frozen=True)
class Tables:
    standings: list[Standing]
    """One for each test, section, protocol and metric."""
    headlines: list[Standing]
    """Those that Table 1 shows."""
    table1: list[ScoreTable]
    selection: Selection | None
    studies: dict[str, pd.DataFrame]
    """By axis."""
    curves: pd.DataFrame
    frequency: pd.DataFrame
    lookalikes: pd.DataFrame
    miss_causes: pd.DataFrame
    files: dict[str, pd.DataFrame]
    """What each CSV file holds, by the file's stem."""


def _baseline(results: Results) -> ModelId | None:
    """The configuration that the study names, even if it is a reference that could not be had."""
    name = results.study.baseline
    return next((run.configuration_id for run in results.study.runs() if name and run.is_called(name)), None)


def _summary_frame(results: Results, standings: Sequence[Standing]) -> pd.DataFrame:
    seeded = {model: results.card(runs[0]).seeded for model, runs in results.configurations.items()}
    rows = [
        summary_row(summary, standing) | {"seeded": seeded[summary.model]}
        for standing in standings
        for summary in standing.summaries
    ]
    return frame(rows, [*SCORE_COLUMNS, "seeds", "sd", "seeded", "mark", "pooled", "scope"])


def _protocol_frame(standings: Sequence[Standing]) -> pd.DataFrame:
    """Each configuration's main scores, with the protocols side by side."""
    rows: dict[tuple[str, ...], Row] = {}
    main = [standing for standing in standings if standing.column.metric in MAIN_METRICS]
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
    rows: list[Row] = []
    for answer in examples.neighbours:
        asked: Row = {**answer.model._asdict(), "query": answer.query, "note": answer.note}
        if answer.missing:
            rows.append(asked)
        for rank, neighbour in enumerate(answer.neighbours, 1):
            rows.append(asked | {"rank": rank, "neighbour": neighbour.word, "score": neighbour.score})
    return frame(rows, ["corpus", "model", "query", "rank", "neighbour", "score", "note"])


def _analogy_frame(examples: Answers) -> pd.DataFrame:
    rows = []
    for answer in examples.analogies:
        first, *others = answer.answers or [""]
        rows.append((*answer.model, answer.expression, answer.thesis, first, " ".join(others), answer.note))
    return pd.DataFrame(rows, columns=["corpus", "model", "expression", "thesis", "answer", "next", "note"])


def compute_tables(results: Results) -> Tables:
    """All the tables, in memory. Nothing is read or written."""
    configurations = {model: [run.id for run in runs] for model, runs in results.configurations.items()}
    baseline = _baseline(results)
    measured = [measure for test in results.tests for measure in measures(test, results.examined(test))]
    scores = [measure.score(run) for measure in measured if not measure.column.pooled for run in measure.values]
    standings = [compare(measure, configurations, baseline) for measure in measured]
    table1 = [score_table(results, test, standings) for test in results.tests]
    headlines = [standing for table in table1 for standing in table.standings]
    selection = select_model(results, configurations, standings)
    studies = study_frames(results, headlines)
    pairs = breakdowns.pair_tables(results)

    of_runs = {
        "scores": score_frame(scores),
        "curves": breakdowns.curves(results),
        "frequency": breakdowns.by_frequency(results, "accuracy"),
        "lookalikes": breakdowns.by_frequency(results, "lookalikes"),
        "miss-causes": pairs.miss_causes,
    }
    of_configurations = {
        "table1": table1_frame(table1, results.synthetic),
        "summary": _summary_frame(results, standings),
        "comparisons": comparison_frame(found for standing in standings for found in standing.comparisons),
        "protocols": _protocol_frame(standings),
        **{f"study-{axis}": table for axis, table in studies.items()},
    }
    if selection:
        of_configurations["selection"] = selection_frame(selection)
    files = {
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
    return Tables(
        standings=standings,
        headlines=headlines,
        table1=table1,
        selection=selection,
        studies=studies,
        curves=of_runs["curves"],
        frequency=of_runs["frequency"],
        lookalikes=of_runs["lookalikes"],
        miss_causes=pairs.miss_causes,
        files=files,
    )


def write_tables(results: Results, folder: Path) -> None:
    """Write every table into `folder`."""
    tables = compute_tables(results)
    for name, table in tables.files.items():
        write_csv(folder / f"{name}.csv", table)
    write_table1(results, tables.table1, tables.standings, folder)
    for account in drift_accounts(results):
        account.write_tables(folder)
