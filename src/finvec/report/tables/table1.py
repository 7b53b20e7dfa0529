"""Table 1 as it is read: a table for each test. In that of the thesis's pairs, its published scores are a group too."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isnan, nan
from pathlib import Path

from finvec.evaluation.scores.compare import Standing, Summary
from finvec.report.names import Names
from finvec.report.parts import Cell, Column, Table, TableRow, interval_cell, interval_column, number_cell
from finvec.report.results import Results
from finvec.report.tables.headlines import ModelLine, ScoreTable
from finvec.report.tables.statistics import Companions
from finvec.report.tables.table1_notes import notes_of, reference_notes, traits_of
from finvec.report.tables.thesis import PUBLISHED, PUBLISHED_PAIRS, PUBLISHED_TOPS, has_thesis_sections, is_thesis_test
from finvec.report.texts import Texts
from finvec.report.typeset.tables import write_typeset

PUBLISHED_PLACES = 2


@dataclass(frozen=True)
class _TestTable:
    """Lays out one test: a group of rows for each section, and in it a row for each model."""

    names: Names
    scores: ScoreTable
    companions: Companions
    shows_published: bool

    @property
    def texts(self) -> Texts:
        return self.names.texts

    @property
    def counts_hits(self) -> bool:
        return self.scores.standings[0].column.kind.statistic == "proportion"

    @property
    def has_seeds(self) -> bool:
        return any(line.traits and line.traits.seeds > 1 for line in self.scores.lines)

    @property
    def has_published(self) -> bool:
        return any(line.published for line in self.scores.lines)

    def table(self) -> Table:
        test = self.scores.test
        rows, notes = [], notes_of(self.names, self.scores)
        for standing in self.scores.standings:
            rows += [self._row(standing, line) for line in self.scores.lines]
            if self.shows_published:
                rows += self._published_rows(standing.column.section)
        if self.shows_published:
            notes.append(self.texts("notes.published_group"))
        caption = self.texts("table1.caption", test=self.names.test(test.name))
        return Table(f"scores-{test.name}", caption, self._columns(), rows, notes)

    def _published_rows(self, section: str) -> list[TableRow]:
        """The thesis's own scores, under a heading that says what they were trained and scored on."""
        sizes = {"count": PUBLISHED_PAIRS[section], "top": PUBLISHED_TOPS[section]}
        group = self.texts("table1.published_group", section=self.names.section(section), **sizes)
        blanks = [Cell("")] * (len(self._columns()) - 2)
        return [
            TableRow([Cell(model), number_cell(self.texts, scores[section], PUBLISHED_PLACES), *blanks], group)
            for model, scores in PUBLISHED.items()
        ]

    def _columns(self) -> list[Column]:
        texts = self.texts
        score = self.names.unit(self.scores.test)
        fields = (score, texts("columns.sd")) if self.has_seeds else ()
        columns = [Column(texts("columns.model"), "name"), Column(score, fields=fields), interval_column(texts)]
        if self.counts_hits:
            columns.append(Column(texts("columns.hits")))
        columns.append(Column(texts("columns.known")))
        if self.scores.test.task == "pairs":
            columns += [Column(texts("columns.unlike")), Column(self.names.metric_words("lookalikes").title)]
        if self.has_published:
            columns.append(Column(texts("columns.published")))
        return columns

    def _row(self, standing: Standing, line: ModelLine) -> TableRow:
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
        return TableRow(cells, self._group(standing))

    def _measured(self, standing: Standing, summary: Summary | None) -> list[Cell]:
        """The score, its interval, the hits where they are counted, and the items that the model knows."""
        known = number_cell(self.texts, summary.covered if summary else nan)
        if summary is None or isnan(summary.value):
            nothing = number_cell(self.texts, nan)
            return [nothing, nothing, nothing, known] if self.counts_hits else [nothing, nothing, known]

        places = standing.column.kind.places
        score = number_cell(self.texts, summary.value, places)._replace(mark=standing.mark(summary.model))
        if summary.sd is not None:
            spread = number_cell(self.texts, summary.sd, places)
            score = score._replace(text=f"{score.text} ± {spread.text}", numbers=score.numbers + spread.numbers)
        interval = interval_cell(self.texts, summary.low, summary.high, places)
        if summary.hits is None:
            return [score, interval, known]
        return [score, interval, number_cell(self.texts, summary.hits, 1 if summary.seeds > 1 else 0), known]

    def _companion(self, standing: Standing | None, line: ModelLine) -> Cell:
        summary = standing.summary(line.model) if standing else None
        return number_cell(self.texts, summary.value if summary else nan, 1)

    def _group(self, standing: Standing) -> str:
        """As in "synonyms: 71 pairs, top 5"."""
        test, section = self.scores.test, standing.column.section
        count = len(test.items) if standing.column.pooled else int(test.in_section(section).sum())
        title = self.names.with_top(self.names.items(test, count), test.name, section)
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
    rows = [TableRow([Cell(names.model(line.model)), Cell(texts("table1.not_scored"))]) for line in scores.lines]
    return Table(
        f"scores-{name}", texts("table1.caption", test=names.test(name)), columns, rows, reference_notes(names)
    )


def headline_tables(results: Results, scores: Sequence[ScoreTable], companions: Companions) -> list[Table]:
    """A table for each test. The published scores join that of the thesis's own pairs, or the first of their kind."""
    names = Names(results)
    alike = [of_test.test for of_test in scores if has_thesis_sections(results, of_test.test)]
    with_published = max(alike, key=is_thesis_test, default=None)
    return [
        _TestTable(names, of_test, companions, of_test.test is with_published).table()
        if of_test.standings
        else _unscored_table(names, of_test)
        for of_test in scores
        if of_test.lines
    ]


def write_table1(results: Results, scores: Sequence[ScoreTable], companions: Companions, folder: Path) -> None:
    """Write table1.md and table1.tex."""
    texts = Names(results).texts
    write_typeset(headline_tables(results, scores, companions), folder / "table1", texts, texts("finding.no_scores"))
