"""The tables of a test of drift: for the page, for a thesis, and as CSV."""

from dataclasses import replace
from pathlib import Path

from finvec.io.csv_files import write_csv
from finvec.report.drift import DriftAccount
from finvec.report.parts import Cell, Column, Table, TableRow, number_cell
from finvec.report.texts import NO_NUMBER, Texts
from finvec.report.typeset.tables import write_typeset
from finvec.usage.drift.findings import (
    FEWEST_USES,
    KINDS,
    MIN_PASSAGES,
    Finding,
    Kind,
    SideComparison,
    Timeline,
    WordOnSide,
)
from finvec.usage.drift.table import periods_table, words_table

MOST_ROWS, MOST_NAMES, MOST_WITH_EXAMPLES, MOST_IN_OVERVIEW = 10, 5, 6, 6
"""How many words of each kind are shown: in a table, among its names, with their sentences, and in the overview."""
SHOWN_NEIGHBOURS = 3
SMALLEST_SHOWN_P = 0.001


def kind_title(account: DriftAccount, kind: Kind, comparison: SideComparison) -> str:
    """Between groups nothing rises or falls: a word is commoner in one of them."""
    return account.say(f"{'kinds_in_time' if account.stored.division.is_ordered else 'kinds'}.{kind}", comparison)


def listed_words(account: DriftAccount, comparison: SideComparison, kind: Kind) -> tuple[list[Finding], list[Finding]]:
    """The words of a kind that may lead, and the names that may not."""
    ranked = comparison.ranked(kind)
    if account.stored.with_names:
        return ranked, []
    return [each for each in ranked if not each.is_name], [each for each in ranked if each.is_name]


def _grouped(
    account: DriftAccount, comparison: SideComparison, kinds: list[Kind], most: int
) -> list[tuple[str, Finding]]:
    """The followed words, and then the strongest of each kind, each with its heading."""
    grouped = [(account.say("followed_group"), finding) for finding in comparison.words if finding.followed]
    for kind in kinds:
        title, (words, names) = kind_title(account, kind, comparison), listed_words(account, comparison, kind)
        grouped += [(title, finding) for finding in words[:most]]
        grouped += [(account.say("names_group", kind=title), finding) for finding in names[:MOST_NAMES]]
    return grouped


def _word_cell(account: DriftAccount, finding: Finding, verdict: str) -> Cell:
    """A followed word's verdict is under it. The heading says that of the others."""
    details = [account.say("name")] if finding.is_name and (finding.followed or account.stored.with_names) else []
    if finding.followed:
        details.append(verdict if any(use.count for use in finding.uses) else account.say("absent"))
    return Cell(finding.word, ", ".join(details))


def _p_cell(texts: Texts, p: float | None) -> Cell:
    if p is None:
        return Cell(NO_NUMBER)
    sign = "<" if p < SMALLEST_SHOWN_P else ""
    return Cell(sign + texts.number(max(p, SMALLEST_SHOWN_P), 3), numbers=(p,))


def _neighbours(use: WordOnSide) -> str:
    return ", ".join(use.neighbours[:SHOWN_NEIGHBOURS]) or NO_NUMBER


def _sentence_cell(use: WordOnSide) -> Cell:
    if not use.examples:
        return Cell(NO_NUMBER)
    before, form, after = use.examples[0]
    return Cell(before + form + after, marked=(len(before), len(before) + len(form)))


def _sentence_columns(account: DriftAccount) -> list[Column]:
    side = account.say("period" if account.stored.division.is_ordered else "text")
    return [Column(side, "name"), Column(account.say("sentence"), "text")]


def overview_table(account: DriftAccount) -> Table:
    """The leading words from each period to the next, or between every two groups."""
    rows = []
    for comparison in account.stored.steps:
        for kind in KINDS:
            words, names = listed_words(account, comparison, kind)
            if words or names:
                leading = ", ".join(finding.word for finding in words[:MOST_IN_OVERVIEW])
                named = ", ".join(finding.word for finding in names[:MOST_NAMES])
                title = Cell(kind_title(account, kind, comparison), account.say("words", count=len(words + names)))
                found = Cell(leading, named and account.say("names", names=named))
                rows.append(TableRow([title, found], account.say("pair", comparison)))
    columns = [Column(account.say("finding"), "name"), Column(account.say("strongest"), "text")]
    caption = account.say("overview_in_time" if account.stored.division.is_ordered else "overview")
    return Table(f"{account.name}-overview", caption, columns, rows, [account.say("overview_note")])


def rate_table(account: DriftAccount, comparison: SideComparison) -> Table:
    """The followed words and those that rose or fell most, with their rates on each side."""
    findings, texts, rows = account.findings, account.texts, []
    for group, finding in _grouped(account, comparison, ["rose", "fell"], MOST_ROWS):
        trend, verdict = finding.trend, account.say("too_rare")
        if trend:
            verdict = kind_title(account, trend.direction, comparison) if trend.direction else account.say("unchanged")
        rates = [
            number_cell(texts, 1e6 * use.count / max(size, 1))._replace(detail=texts.number(use.count))
            for use, size in zip(finding.uses, findings.side_sizes(comparison))
        ]
        p = _p_cell(texts, trend.p_adjusted if trend else None)
        rows.append(TableRow([_word_cell(account, finding, verdict[0].lower() + verdict[1:]), *rates, p], group))
    sides = map(Column, findings.side_names(comparison))
    columns = [Column(account.say("word"), "name"), *sides, Column(texts("columns.p"))]
    return Table(f"{account.name}-rates", account.say("rates", comparison), columns, rows, [account.say("rates_note")])


def use_table(account: DriftAccount, comparison: SideComparison) -> Table:
    """The followed words and those whose use changed most, with their neighbours on each side."""
    texts, rows = account.texts, []
    for group, finding in _grouped(account, comparison, ["changed"], MOST_ROWS):
        outcome = finding.outcome
        if outcome:
            verdict = account.say("changed" if finding.changed else "unchanged")
        else:
            _, rarer_side = min(zip((use.count for use in finding.uses), account.findings.side_names(comparison)))
            verdict = account.say("too_rare_in", name=rarer_side)
        sides = [Cell(_neighbours(use), texts.number(use.count)) for use in finding.uses]
        distance = number_cell(texts, outcome.distance, 2) if outcome else Cell(NO_NUMBER)
        p = _p_cell(texts, outcome.p_adjusted if outcome else None)
        rows.append(TableRow([_word_cell(account, finding, verdict), *sides, distance, p], group))
    columns = [Column(name, "name") for name in (account.say("word"), *account.findings.side_names(comparison))]
    columns += [Column(account.say("distance")), Column(texts("columns.p"))]
    notes = [account.say("table_note", tested=len(comparison.tested))] if comparison.tested else []
    if any(finding.followed and not finding.outcome for finding in comparison.words):
        notes.append(account.say("too_rare_note", uses=FEWEST_USES, least=MIN_PASSAGES))
    return Table(account.name, account.say("table", comparison), columns, rows, notes)


def example_table(account: DriftAccount, comparison: SideComparison) -> Table:
    """A sentence from each side for the followed words and those whose use changed most."""
    followed = [finding for finding in comparison.words if finding.followed]
    changed, _ = listed_words(account, comparison, "changed")
    rows = []
    for finding in {each.word: each for each in followed + changed[:MOST_WITH_EXAMPLES]}.values():
        for name, use in zip(account.findings.side_names(comparison), finding.uses):
            if use.examples:
                rows.append(TableRow([Cell(name), _sentence_cell(use)], finding.word))
    caption, notes = account.say("examples", comparison), [account.say("examples_note")]
    return Table(f"{account.name}-examples", caption, _sentence_columns(account), rows, notes)


def timeline_table(account: DriftAccount, timeline: Timeline, name: str) -> Table:
    """A word's most typical sentence and its neighbours in each period that has it."""
    rows = []
    for period, point in zip(account.findings.periods, timeline.points):
        if point.use.count:
            place = Cell(period.name, account.say("uses", count=point.use.count))
            neighbours = account.say("neighbours_are", words=_neighbours(point.use)) if point.use.neighbours else ""
            rows.append(TableRow([place, _sentence_cell(point.use)._replace(detail=neighbours)]))
    return Table(name, account.say("timeline", word=timeline.word), _sentence_columns(account), rows)


def main_tables(account: DriftAccount) -> list[Table]:
    """The tables of the comparison that is shown in full."""
    if not account.main:
        return []
    return [make(account, account.main) for make in (rate_table, use_table, example_table)]


def write_tables(account: DriftAccount, folder: Path) -> None:
    """Write every word as CSV, and the leading ones as Markdown and LaTeX, with the cautions among the notes."""
    findings = account.for_programs
    write_csv(folder / f"{account.name}.csv", words_table(findings, findings.steps))
    write_csv(folder / f"{account.name}-periods.csv", periods_table(findings))
    if findings.span:
        write_csv(folder / f"{account.name}-span.csv", words_table(findings, [findings.span]))

    overview = [overview_table(account)] if len(findings.steps) > 1 else []
    tables = [table for table in main_tables(account) + overview if table.rows]
    said = [account.summary(), *account.cautions()]
    if tables:
        tables[0] = replace(tables[0], notes=[*tables[0].notes, *said])
    write_typeset(tables, folder / account.name, account.texts, " ".join(said))
