"""The findings as the table that `drift-NAME.csv` and `finvec.drift` share."""

from collections.abc import Sequence

import pandas as pd

from finvec.usage.drift.findings import Finding, Findings, Outcome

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
]


def _row(finding: Finding, corpora: Sequence[str]) -> dict[str, object]:
    row: dict[str, object] = {
        "word": finding.word,
        "changed": finding.changed,
        "tested": finding.outcome is not None,
        "followed": finding.followed,
    }
    row |= finding.outcome.model_dump() if finding.outcome else dict.fromkeys(Outcome.model_fields, float("nan"))
    for side, corpus, use in zip(SIDES, corpora, finding.uses):
        row[side] = corpus
        row[f"count_{side}"] = use.count
        row[f"passages_{side}"] = use.passages
        row[f"neighbours_{side}"] = " ".join(use.neighbours)
        row[f"examples_{side}"] = BETWEEN_EXAMPLES.join(use.examples)
    return row


def findings_table(findings: Findings, corpora: Sequence[str]) -> pd.DataFrame:
    """A row for each word that was tested or followed. `corpora` names the two sides."""
    return pd.DataFrame([_row(finding, corpora) for finding in findings.words], columns=COLUMNS)
