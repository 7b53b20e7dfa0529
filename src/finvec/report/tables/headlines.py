"""The rows of Table 1: each test's headline scores, and the published figures that may stand beside them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from finvec.config.model_id import ModelId
from finvec.config.schema.study import REFERENCES, Run
from finvec.evaluation.examiner import baseline_ranks
from finvec.evaluation.outcomes import BASELINES
from finvec.evaluation.scores.compare import Standing
from finvec.evaluation.scores.frames import WHERE, CsvRow, column_cells, frame, summary_row
from finvec.evaluation.tests.items import Test
from finvec.report.results import Results
from finvec.report.tables.thesis import PUBLISHED, has_thesis_sections, is_thesis_test, published_name

COLUMNS = [
    *WHERE,
    *["metric", "top", "score", "hits", "n", "covered", "ci_low", "ci_high", "seeds", "sd", "mark", "published"],
    *["note", "scope", "model_label", "test_label"],
]
THESIS = "thesis"
"""What stands for the corpus in a row that is only published."""


class Traits(NamedTuple):
    """What a reader must know of a configuration to judge its scores."""

    lemmas: bool
    candidates: int | None
    seeds: int
    seeded: bool
    """False where the library takes no seed, so that the runs are mere repeats."""

    def phrases(self) -> list[str]:
        found = []
        if self.lemmas:
            found.append("lemmas")
        if self.candidates:
            found.append(f"{self.candidates:,} candidates")
        if self.seeds > 1:
            found.append(f"{self.seeds} {'seeds' if self.seeded else 'unseeded repeats'}")
        return found


@dataclass(frozen=True)
class ModelLine:
    """A configuration, a baseline, or a reference that could not be had."""

    model: ModelId
    traits: Traits | None
    error: str | None
    published: dict[str, float]
    """By section, if the line repeats a row of the thesis."""


@dataclass(frozen=True)
class ScoreTable:
    """One test's part of Table 1."""

    test: Test
    standings: list[Standing]
    """One for each column."""
    lines: list[ModelLine]
    apart: dict[str, dict[str, float]]
    """The thesis's rows that no line repeats, by name and section."""


def _traits(results: Results, runs: Sequence[Run]) -> Traits:
    card = results.card(runs[0])
    candidates = min(card.candidates, card.words) if card.candidates else None
    return Traits(card.has_lemmas, candidates, len(runs), bool(card.seeded))


def score_table(results: Results, test: Test, standings: Sequence[Standing]) -> ScoreTable:
    """The headline of a test is its score under the protocol `thesis`, with any categories pooled."""
    wanted = (test.name, test.is_pooled)
    headlines = [s for s in standings if s.column.is_headline and (s.column.test, s.column.pooled) == wanted]
    lines, repeated = [], set()
    for model, run in {run.configuration_id: run for run in results.study.runs()}.items():
        name = published_name(results, run) if is_thesis_test(test) else None
        published = PUBLISHED[name] if name else {}
        repeated.add(name)
        if model in results.configurations:
            lines.append(ModelLine(model, _traits(results, results.configurations[model]), None, published))
        elif model.corpus == REFERENCES:
            lines.append(ModelLine(model, None, results.references[model.model].error, published))
    no_traits = Traits(lemmas=False, candidates=None, seeds=1, seeded=True)
    lines += [ModelLine(model, no_traits, None, {}) for model in baseline_ranks(test)]
    apart = {name: scores for name, scores in PUBLISHED.items() if name not in repeated}
    return ScoreTable(test, headlines, lines, apart if has_thesis_sections(results, test) else {})


def _failure_row(line: ModelLine, table: ScoreTable) -> CsvRow:
    return {**line.model._asdict(), "test": table.test.name, "note": f"not scored: {line.error}"}


def _rows(table: ScoreTable, standing: Standing, synthetic: bool) -> Iterator[CsvRow]:
    section, column = standing.column.section, column_cells(standing.column)
    for line in table.lines:
        summary, published = standing.summary(line.model), line.published.get(section)
        if summary is None or line.traits is None:
            yield _failure_row(line, table) | column | {"published": published}
            continue
        notes = line.traits.phrases()
        if summary.note:
            notes.insert(0, summary.note)
        if synthetic:
            notes.append("synthetic text")
        yield summary_row(summary, standing) | {"published": published, "note": ", ".join(notes)}
    for name, scores in table.apart.items():
        yield {"corpus": THESIS, "model": name, **column, "published": scores[section], "note": "published only"}


def table1_frame(results: Results, tables: Sequence[ScoreTable]) -> pd.DataFrame:
    rows: list[CsvRow] = []
    for table in tables:
        for standing in table.standings:
            rows += _rows(table, standing, results.synthetic)
        if not table.standings:  # no model could be had
            rows += [_failure_row(line, table) for line in table.lines]
    for row in rows:
        model = ModelId(str(row["corpus"]), str(row["model"]))
        label = results.label(model)
        row["model_label"] = label if label != results.short_name(model) or model.corpus == BASELINES else None
        row["test_label"] = results.study.figures.test_label(str(row["test"]))
    return frame(rows, COLUMNS).astype({"published": float})
