"""What is said of a test of drift: its result and its limits in words, and its tables."""

from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from finvec.config.schema.drift import Drift
from finvec.io.csv_files import write_csv
from finvec.report.parts import Cell, Column, Row, Table, number_cell
from finvec.report.results import Results
from finvec.report.texts import NO_NUMBER, Texts, texts_in
from finvec.report.typeset.tables import write_typeset
from finvec.usage.drift.findings import MIN_PASSAGES, Finding, Findings
from finvec.usage.drift.table import findings_table

MOST_ROWS, MOST_WITH_EXAMPLES, MOST_NAMED = 10, 6, 5
"""How many changed words are in the table, have their sentences shown, and are named in the summary."""
SHOWN_NEIGHBOURS = 3
SMALLEST_SHOWN_P = 0.001


@dataclass(frozen=True)
class DriftAccount:
    """One entry of the config's `drift`, with what it found, in one language."""

    drift: Drift
    findings: Findings
    texts: Texts

    @property
    def name(self) -> str:
        """That of its files."""
        return f"drift-{self.drift.name}"

    def say(self, key: str, **values: object) -> str:
        """An entry under `[drift]`, which may name the corpora as `first` and `second`."""
        first, second = self.drift.between
        return self.texts(f"drift.{key}", first=first, second=second, **values)

    def frame(self) -> pd.DataFrame:
        """The table of `drift-NAME.csv`."""
        return findings_table(self.findings, self.drift.between)

    def summary(self) -> str:
        """How many words changed and which most, or why none could be tested."""
        tested, changed = self.findings.tested, self.findings.changed
        if not tested:
            return self._why_untested()
        if not changed:
            return self.say("none_changed", tested=len(tested))
        farthest = [finding.word for finding in changed[:MOST_NAMED]]
        return self.say("some_changed", count=len(changed), tested=len(tested), words=farthest)

    def _why_untested(self) -> str:
        too_few = [
            self.say("too_few", name=name, count=side.passages)
            for name, side in zip(self.drift.between, self.findings.sides)
            if not side.is_testable
        ]
        if too_few:
            return self.say("untestable", sides=too_few, least=MIN_PASSAGES)
        return self.say("no_shared_words", min_count=self.findings.min_count, least=MIN_PASSAGES)

    def cautions(self) -> list[str]:
        """What a reader must know so as not to make too much of the result."""
        findings, cautions = self.findings, []
        if findings.is_coarse:
            cautions.append(self.say("coarse", passages=[side.passages for side in findings.sides]))
        dependent = [name for name, side in zip(self.drift.between, findings.sides) if side.is_dependent]
        if dependent and findings.changed:
            cautions.append(self.say("dependent", count=len(dependent), names=dependent))
        if 2 * len(findings.changed) > len(findings.tested):
            cautions.append(self.say("most_changed"))
        return cautions

    def _groups(self, most: int) -> list[tuple[str, Finding]]:
        """The followed words and then the `most` farthest changed ones, each with its heading."""
        farthest = self.findings.changed[:most]
        followed = [(self.say("followed_group"), finding) for finding in self.findings.followed]
        return followed + [(self.say("changed_group"), finding) for finding in farthest]

    def _outcome_cells(self, finding: Finding) -> list[Cell]:
        outcome, texts = finding.outcome, self.texts
        if outcome is None:
            return [Cell(NO_NUMBER), Cell(NO_NUMBER)]
        p = texts.number(max(outcome.p_adjusted, SMALLEST_SHOWN_P), 3)
        if outcome.p_adjusted < SMALLEST_SHOWN_P:
            p = f"<{p}"
        return [number_cell(texts, outcome.distance, 2), Cell(p, numbers=(outcome.p_adjusted,))]

    def _verdict(self, finding: Finding) -> str:
        """What the test made of a followed word. The heading says it of the others."""
        if not finding.followed:
            return ""
        if finding.outcome:
            return self.say("changed_words" if finding.changed else "unchanged_words")
        return self.say("too_rare" if any(use.count for use in finding.uses) else "absent")

    def word_table(self) -> Table:
        """The followed words and the farthest changed ones. Each has a row for each corpus, so as to fit a page."""
        columns = [
            Column(self.say("word"), "name"),
            Column(self.say("distance")),
            Column(self.texts("columns.p")),
            Column(self.texts("columns.corpus"), "name"),
            Column(self.say("count")),
            Column(self.say("neighbours"), "name"),
        ]
        rows = []
        for group, finding in self._groups(MOST_ROWS):
            upper = [Cell(finding.word), *self._outcome_cells(finding)]
            lower = [Cell("", self._verdict(finding)), Cell(""), Cell("")]
            for start, name, use in zip((upper, lower), self.drift.between, finding.uses):
                neighbours = ", ".join(use.neighbours[:SHOWN_NEIGHBOURS]) or NO_NUMBER
                rows.append(Row([*start, Cell(name), number_cell(self.texts, use.count), Cell(neighbours)], group))
        notes = [self.say("table_note", tested=len(self.findings.tested))] if self.findings.tested else []
        if any(finding.outcome is None for finding in self.findings.followed):
            notes.append(self.say("too_rare_note", least=MIN_PASSAGES))
        return Table(self.name, self.say("table"), columns, rows, notes)

    def example_table(self) -> Table:
        """A sentence from each side for the followed words and the farthest changed ones."""
        columns = [Column(self.say("word"), "name"), *(Column(name, "text") for name in self.drift.between)]
        rows = []
        for group, finding in self._groups(MOST_WITH_EXAMPLES):
            if any(use.examples for use in finding.uses):
                sentences = [Cell(use.examples[0] if use.examples else NO_NUMBER) for use in finding.uses]
                rows.append(Row([Cell(finding.word), *sentences], group))
        return Table(f"{self.name}-examples", self.say("examples"), columns, rows, [self.say("examples_note")])

    def write_tables(self, folder: Path) -> None:
        """Write `drift-NAME` as CSV, with every word, and as Markdown and LaTeX, with the cautions among its notes."""
        write_csv(folder / f"{self.name}.csv", self.frame())
        words = self.word_table()
        words = replace(words, notes=[self.summary(), *words.notes, *self.cautions()])
        tables = [table for table in (words, self.example_table()) if table.rows]
        write_typeset(tables, folder / self.name, self.texts, " ".join([self.summary(), *self.cautions()]))


def drift_accounts(results: Results) -> list[DriftAccount]:
    """An account of each of a study's tests of drift."""
    texts = texts_in(results.study.report_language)
    return [DriftAccount(drift, results.drift[drift.name], texts) for drift in results.study.drift]
