"""Table 1 as it is read: a table for each test, and the published figures that stand apart from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan, nan
from pathlib import Path

from finvec.evaluation.scores.compare import Standing, Summary
from finvec.report.names import Names, kind_of_item, places_of
from finvec.report.parts import Cell, Column, Row, Table, interval_cell, interval_column, number_cell
from finvec.report.results import Results
from finvec.report.tables.companions import Companions
from finvec.report.tables.headlines import Line, ScoreTable
from finvec.report.tables.table1_notes import notes_of, reference_notes, traits_of
from finvec.report.tables.thesis import has_thesis_sections
from finvec.report.texts import Texts
from finvec.report.typeset.tables import write_typeset

PUBLISHED_PLACES = 2


@dataclass(frozen=True)
class _TestTable:
    """Lays out one test: a group of rows for each section, and in it a row for each model."""

    names: Names
    scores: ScoreTable
    companions: Companions

    @property
    def texts(self) -> Texts:
        return self.names.texts

    @property
    def is_correlation(self) -> bool:
        return self.scores.test.task == "similarity"

    @property
    def has_seeds(self) -> bool:
        return any(line.traits and line.traits.seeds > 1 for line in self.scores.lines)

    @property
    def has_published(self) -> bool:
        return any(line.published for line in self.scores.lines)

    def table(self) -> Table:
        test = self.scores.test
        rows = [self._row(standing, line) for standing in self.scores.standings for line in self.scores.lines]
        caption = self.texts("table1.caption", test=self.names.test(test.name))
        return Table(f"scores-{test.name}", caption, self._columns(), rows, notes_of(self.names, self.scores))

    def _columns(self) -> list[Column]:
        texts = self.texts
        score = texts("columns.correlation" if self.is_correlation else "columns.percent")
        fields = (score, texts("columns.sd")) if self.has_seeds else ()
        columns = [Column(texts("columns.model"), "name"), Column(score, fields=fields), interval_column(texts)]
        if not self.is_correlation:
            columns.append(Column(texts("columns.hits")))
        columns.append(Column(texts("columns.known")))
        if self.scores.test.task == "pairs":
            columns += [Column(texts("columns.unlike")), Column(texts("columns.lookalikes"))]
        if self.has_published:
            columns.append(Column(texts("columns.published")))
        return columns

    def _row(self, standing: Standing, line: Line) -> Row:
        summary = standing.summary(line.model)
        details = traits_of(self.names, line)
        if summary is None:
            details.append(self.texts("table1.not_scored"))
        elif summary.note:
            details.append(self.texts.message(summary.note))
        cells = [Cell(self.names.model(line.model), ", ".join(details)), *self._measured(standing, summary)]
        if self.scores.test.task == "pairs":
            cells.append(self._companion(self.companions.under("unlike", standing), line))
            cells.append(self._companion(self.companions.by("lookalikes", standing), line))
        if self.has_published:
            cells.append(number_cell(self.texts, line.published.get(standing.column.section, nan), PUBLISHED_PLACES))
        return Row(cells, self._group(standing))

    def _measured(self, standing: Standing, summary: Summary | None) -> list[Cell]:
        """The score, its interval, the hits where they are counted, and the items that the model knows."""
        known = number_cell(self.texts, summary.covered if summary else nan)
        if summary is None or isnan(summary.value):
            nothing = number_cell(self.texts, nan)
            return [nothing, nothing, known] if self.is_correlation else [nothing, nothing, nothing, known]

        places = places_of(standing.column)
        score = number_cell(self.texts, summary.value, places)._replace(mark=standing.mark(summary.model))
        if summary.sd is not None:
            spread = number_cell(self.texts, summary.sd, places)
            score = score._replace(text=f"{score.text} ± {spread.text}", numbers=score.numbers + spread.numbers)
        interval = interval_cell(self.texts, summary.low, summary.high, places)
        if summary.hits is None:
            return [score, interval, known]
        return [score, interval, number_cell(self.texts, summary.hits, 1 if summary.seeds > 1 else 0), known]

    def _companion(self, standing: Standing | None, line: Line) -> Cell:
        summary = standing.summary(line.model) if standing else None
        return number_cell(self.texts, summary.value if summary else nan, 1)

    def _group(self, standing: Standing) -> str:
        """As in "synonyms: 71 pairs, top 5"."""
        test, section = self.scores.test, standing.column.section
        count = len(test.items) if standing.column.pooled else int(test.in_section(section).sum())
        title = self.names.with_top(self.texts(f"items.{kind_of_item(test)}", count=count), test.name, section)
        if self.names.place(test.name, section) != self.names.test(test.name):
            title = f"{self.names.section(section)}: {title}"
        unlike = self.companions.under("unlike", standing)
        if unlike and unlike.summaries:
            title = self.texts("table1.with_unlike", title=title, count=unlike.summaries[0].n)
        return title


def _unscored_table(names: Names, scores: ScoreTable) -> Table:
    """A test for which no model could be had, with the reasons."""
    texts, name = names.texts, scores.test.name
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.note"), "text")]
    rows = [Row([Cell(names.model(line.model)), Cell(texts("table1.not_scored"))]) for line in scores.lines]
    return Table(
        f"scores-{name}", texts("table1.caption", test=names.test(name)), columns, rows, reference_notes(names)
    )


def _published_table(names: Names, apart: dict[str, dict[str, float]]) -> Table:
    texts, sections = names.texts, list(next(iter(apart.values())))
    columns = [Column(texts("columns.model"), "name")]
    columns += [Column(texts("table1.published_column", section=names.section(section))) for section in sections]
    rows = [
        Row([Cell(model), *(number_cell(texts, scores[section], PUBLISHED_PLACES) for section in sections)])
        for model, scores in apart.items()
    ]
    return Table("published", texts("table1.published_caption"), columns, rows, [texts("notes.published_apart")])


def headline_tables(results: Results, scores: Sequence[ScoreTable], standings: Sequence[Standing]) -> list[Table]:
    """A table for each test that has scores, and last the thesis's rows that no model of the study repeats."""
    names, companions = Names(results), Companions(standings)
    tables = [
        _TestTable(names, of_test, companions).table() if of_test.standings else _unscored_table(names, of_test)
        for of_test in scores
        if of_test.lines
    ]
    # Several tests may be of the thesis's kind, but only its own has rows that repeat published ones.
    thesis_first = sorted(scores, key=lambda of_test: not any(line.published for line in of_test.lines))
    apart = next((of_test.apart for of_test in thesis_first if has_thesis_sections(results, of_test.test)), {})
    if tables and apart:
        tables.append(_published_table(names, apart))
    return tables


def write_table1(results: Results, scores: Sequence[ScoreTable], standings: Sequence[Standing], folder: Path) -> None:
    """Write table1.md and table1.tex."""
    texts = Names(results).texts
    write_typeset(headline_tables(results, scores, standings), folder / "table1", texts, texts("finding.no_scores"))
