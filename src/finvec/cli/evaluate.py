"""`finvec evaluate`: any vectors on any test file."""

import json
from collections.abc import Mapping, Sequence
from typing import Annotated

from typer import Argument, Option

from finvec.api import load
from finvec.cli.models import Encoding, Models
from finvec.cli.output import Csv, print_table
from finvec.errors import FinvecError
from finvec.parallel import usual_workers

SCORE_COLUMNS = ["section", "protocol", "metric", "top", "n", "covered", "hits", "score", "ci_low", "ci_high"]
COMPARISON_COLUMNS = ["model", "baseline", *SCORE_COLUMNS[:3], "n", "difference", "ci_low", "ci_high", "p_adjusted"]
ROW_KEY = ["model", "section", "protocol", "metric"]
DIFFERENCE_COLUMNS = {
    "baseline": "baseline",
    "difference": "difference",
    "difference_low": "ci_low",
    "difference_high": "ci_high",
    "p_adjusted": "p_adjusted",
}
"""The columns that --csv adds to the scores, each with its name in comparisons.csv."""
SMALLEST_SHOWN_P = 0.001


def _cell(name: str, value: object) -> object:
    if name == "p_adjusted" and isinstance(value, float) and value < SMALLEST_SHOWN_P:
        return f"<{SMALLEST_SHOWN_P}"
    return "" if value is None else value


def _print_rows(rows: Sequence[Mapping[str, object]], columns: list[str]) -> None:
    print_table([columns, *([_cell(name, row[name]) for name in columns] for row in rows)])


def _print_csv(scores: Sequence[Mapping[str, object]], comparisons: Sequence[Mapping[str, object]]) -> None:
    """One table, shaped like scores.csv. With several models, each row also has its difference from the best."""
    by_score = {tuple(row[name] for name in ROW_KEY): row for row in comparisons}
    added = DIFFERENCE_COLUMNS if comparisons else {}
    rows: list[list[object]] = [[*scores[0], *added]]
    for score in scores:
        comparison = by_score.get(tuple(score[name] for name in ROW_KEY), {})
        rows.append([*score.values(), *map(comparison.get, added.values())])
    print_table(rows, as_csv=True)


def evaluate(
    models: Models,
    testfile: Annotated[str, Argument(help="A file or folder of pairs, rated pairs, analogies or labelled texts.")],
    top: Annotated[int | None, Option(min=1, help="N. Unless set, 5 in a section named synonym, else 10.")] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print rows shaped like scores.csv and then, with `baseline`, comparisons.csv.")
    ] = False,
    as_csv: Csv = False,
    protocol: Annotated[
        list[str] | None, Option(help="Add shared, attested, unlike, frequent, lemma or lemma-frequent.")
    ] = None,
    task: Annotated[
        str | None, Option(help="What the file holds, such as pairs, similarity or classification.")
    ] = None,
    columns: Annotated[str, Option(help="The columns to use, by name or number, as in word1,word2,average.")] = "",
    language: Annotated[str, Option(help="The language of a file from elsewhere.")] = "fi",
    encoding: Encoding = None,
) -> None:
    """Score any vectors on any test file, and compare them if there are several."""
    from finvec.evaluation.direct import evaluate_models
    from finvec.evaluation.scores.frames import comparison_row, score_row
    from finvec.evaluation.tests.read import open_test

    if as_json and as_csv:
        raise FinvecError("give either --json or --csv")
    test = open_test([testfile], task, top, [name.strip() for name in columns.split(",")] if columns else [])
    opened = [load(path, language, encoding) for path in models]
    evaluation = evaluate_models(opened, test, protocol or [], workers=usual_workers())
    scores = list(map(score_row, evaluation.scores()))
    comparisons = list(map(comparison_row, evaluation.comparisons()))
    if as_json:
        print(json.dumps(scores + comparisons, ensure_ascii=False, indent=1))
        return
    if as_csv:
        _print_csv(scores, comparisons)
        return
    shown = ["model", *SCORE_COLUMNS] if len({row["model"] for row in scores}) > 1 else SCORE_COLUMNS
    _print_rows(scores, [*shown, "note"] if any(row["note"] for row in scores) else shown)
    if comparisons:
        print("\nPaired differences from the best. They are of these runs only: another seed may give others.")
        _print_rows(comparisons, COMPARISON_COLUMNS)
