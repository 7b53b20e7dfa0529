"""Scores and comparisons as the rows of scores.csv and comparisons.csv."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from finvec.evaluation.scores.columns import Score, ScoreColumn
from finvec.evaluation.scores.compare import Comparison, Standing, Summary

if TYPE_CHECKING:
    import pandas as pd

CsvRow = dict[str, object]
"""The cells of one row of a table, by column. None is an empty cell."""

WHERE = ["corpus", "model", "test", "section"]
SCORE_COLUMNS = [*WHERE, "protocol", "metric", "top", "n", "covered", "hits", "score", "ci_low", "ci_high", "note"]
COMPARISON_COLUMNS = [
    *["corpus", "model", "baseline", "test", "section", "protocol", "metric", "top", "n", "seeds", "baseline_seeds"],
    *["difference", "ci_low", "ci_high", "p", "p_adjusted", "significant", "method", "scope"],
]


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def column_cells(column: ScoreColumn) -> CsvRow:
    return {name: getattr(column, name) for name in ("test", "section", "protocol", "metric", "top")}


def score_row(score: Score) -> CsvRow:
    return {
        **score.model._asdict(),
        **column_cells(score.column),
        "n": score.n,
        "covered": score.covered,
        "hits": score.hits,
        "score": _number(score.value),
        "ci_low": _number(score.low),
        "ci_high": _number(score.high),
        "note": score.note or None,
    }


def summary_row(summary: Summary, standing: Standing) -> CsvRow:
    return score_row(summary) | {
        "seeds": summary.seeds,
        "sd": summary.sd,
        "mark": standing.mark(summary.model),
        "scope": standing.verdict.scope if standing.verdict else None,
        "pooled": summary.column.pooled,
    }


def comparison_row(comparison: Comparison) -> CsvRow:
    return {
        **comparison.model._asdict(),
        "baseline": str(comparison.baseline),
        **column_cells(comparison.column),
        "n": comparison.n,
        "seeds": comparison.seeds,
        "baseline_seeds": comparison.baseline_seeds,
        "difference": comparison.difference,
        "ci_low": _number(comparison.low),
        "ci_high": _number(comparison.high),
        "p": comparison.p,
        "p_adjusted": comparison.p_adjusted,
        "significant": comparison.significant,
        "method": comparison.method,
        "scope": comparison.scope,
    }


def frame(rows: Iterable[Mapping[str, object]], columns: Sequence[str], integers: Sequence[str] = ()) -> "pd.DataFrame":
    """The named columns of `rows`. Those in `integers` stay whole numbers although some of their cells are empty."""
    import pandas as pd  # it takes half a second, which `finvec evaluate` need not wait

    table = pd.DataFrame(list(rows), columns=list(columns))
    estimates = table.columns.intersection(["score", "ci_low", "ci_high", "sd"])
    return table.astype(dict.fromkeys(estimates, "float64") | dict.fromkeys(integers, "Int64"))


def score_frame(scores: Iterable[Score]) -> "pd.DataFrame":
    return frame(map(score_row, scores), SCORE_COLUMNS, integers=["top", "hits"])


def comparison_frame(comparisons: Iterable[Comparison]) -> "pd.DataFrame":
    return frame(map(comparison_row, comparisons), COMPARISON_COLUMNS, integers=["top"])
