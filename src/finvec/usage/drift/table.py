"""The findings as the tables that the CSV files, `finvec drift` and `finvec.drift` share."""

import math
from collections.abc import Sequence

import pandas as pd

from finvec.usage.drift.findings import KINDS, Finding, Findings, Kind, SideComparison, UseTest

BETWEEN_EXAMPLES = " | "
SIDES = ("first", "second")
COLUMNS = [
    "word",
    "distance",
    "p_adjusted",
    "changed",
    "p",
    "chance",
    "noise",
    *(f"{name}_{side}" for name in ("count", "passages", "neighbours", "examples") for side in SIDES),
    "tested",
    "followed",
    *SIDES,
    "per_million_first",
    "per_million_second",
    "trend",
    "trend_p_adjusted",
    "keyness",
    "excess",
    "name",
]
PERIOD_COLUMNS = ["word", "period", "count", "per_million", "low", "high", "distance", "neighbours"]


def _in_order(findings: Findings, comparison: SideComparison) -> list[Finding]:
    """The words that changed, rose or fell, with names after the others; then the rest by falling distance.

    Between two corpora the changed words come first. Between periods the three kinds take turns.
    """
    ranks: dict[Kind, dict[str, int]] = {}
    for kind in KINDS:
        ranks[kind] = {finding.word: rank for rank, finding in enumerate(comparison.ranked(kind))}

    def place(finding: Finding) -> tuple[bool, bool, float, float]:
        is_later = not finding.changed and not findings.division.by
        kinds = ["changed"] if finding.changed and not findings.division.by else KINDS
        rank = min(ranks[kind].get(finding.word, math.inf) for kind in kinds)  # type: ignore[index]
        is_set_back = rank == math.inf or (finding.is_name and not findings.with_names)
        return is_later, is_set_back, rank, -finding.outcome.distance if finding.outcome else math.inf

    return sorted(comparison.words, key=place)


def _row(finding: Finding, names: Sequence[str], sizes: Sequence[int]) -> dict[str, object]:
    row: dict[str, object] = {
        "word": finding.word,
        "changed": finding.changed,
        "tested": finding.outcome is not None,
        "followed": finding.followed,
        "trend": finding.trend.direction if finding.trend else "",
        "trend_p_adjusted": finding.trend.p_adjusted if finding.trend else math.nan,
        "keyness": finding.trend.keyness if finding.trend else math.nan,
        "name": finding.is_name,
    }
    row |= finding.outcome.model_dump() if finding.outcome else dict.fromkeys(UseTest.model_fields, math.nan)
    for side, name, size, use in zip(SIDES, names, sizes, finding.uses):
        row[side] = name
        row[f"count_{side}"] = use.count
        row[f"per_million_{side}"] = 1e6 * use.count / max(size, 1)
        row[f"passages_{side}"] = use.passages
        row[f"neighbours_{side}"] = " ".join(use.neighbours)
        row[f"examples_{side}"] = BETWEEN_EXAMPLES.join(map("".join, use.examples))
    return row


def words_table(findings: Findings, comparisons: Sequence[SideComparison]) -> pd.DataFrame:
    """`drift-NAME.csv` or `drift-NAME-span.csv`: a row for each word of each comparison."""
    rows = []
    for comparison in comparisons:
        names, sizes = findings.side_names(comparison), findings.side_sizes(comparison)
        rows += [_row(finding, names, sizes) for finding in _in_order(findings, comparison)]
    return pd.DataFrame(rows, columns=COLUMNS)


def periods_table(findings: Findings) -> pd.DataFrame:
    """`drift-NAME-periods.csv`: a row for each followed or leading word in each period."""
    rows = []
    for timeline in findings.timelines:
        for period, point in zip(findings.periods, timeline.points):
            rates = map(period.per_million, (point.use.count, point.low, point.high))
            rows.append([timeline.word, period.name, point.use.count, *rates, point.distance])
            rows[-1].append(" ".join(point.use.neighbours))
    return pd.DataFrame(rows, columns=PERIOD_COLUMNS).astype({"distance": float})
