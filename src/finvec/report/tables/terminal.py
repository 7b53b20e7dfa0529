"""The headline scores as a run prints them when it ends."""

import csv
from pathlib import Path

from finvec.evaluation.metrics import metric_named


def score_rows(table1_csv: Path) -> list[list[str]]:
    """A header, and a row for each score of table1.csv. A study without scores has no header either."""
    with table1_csv.open(encoding="utf-8", newline="") as file:
        scored = [row for row in csv.DictReader(file) if row["score"]]
    rows = []
    for row in scored:
        metric, top = metric_named(row["metric"]), float(row["top"] or 1)
        low, score, high = (f"{float(row[key] or 'nan'):.{metric.places}f}" for key in ("ci_low", "score", "ci_high"))
        unit = metric.words_in("en").title + (f" in the top {top:g}" if top > 1 else "")
        test = f"{row['test_label'] or row['test']}/{row['section']}"
        rows.append([test, row["model_label"] or f"{row['corpus']}/{row['model']}", score, unit, f"{low} to {high}"])
    return [["test", "model", "score", "", "95% interval"], *rows] if rows else []
