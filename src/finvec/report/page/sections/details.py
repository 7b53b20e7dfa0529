"""The section that takes the scores apart: differences, protocols, other metrics and misses."""

from dataclasses import replace
from math import nan

from finvec.evaluation.outcomes import CAUSES, PROTOCOLS, Protocol
from finvec.evaluation.scores.columns import ATTESTED, metrics_of
from finvec.evaluation.scores.compare import Comparison, Standing
from finvec.evaluation.tests.items import Test
from finvec.report.content import ReportContent
from finvec.report.names import Names
from finvec.report.parts import (
    Cell,
    Column,
    Glossary,
    Heading,
    PageSection,
    Paragraph,
    Part,
    Table,
    TableRow,
    interval_cell,
    interval_column,
    number_cell,
)
from finvec.report.texts import NO_NUMBER, Texts

LEAST_P = 0.001


def _p_cell(texts: Texts, comparison: Comparison) -> Cell:
    p = comparison.p_adjusted
    return Cell(f"< {texts.number(LEAST_P, 3)}" if p < LEAST_P else texts.number(p, 3), numbers=(p,))


def _differences(report: ReportContent) -> Table:
    names, texts = report.names, report.texts
    comparisons = [comparison for standing in report.tables.headlines for comparison in standing.comparisons]
    rows = []
    for comparison in comparisons:
        places = comparison.column.kind.places
        cells = [
            Cell(names.model(comparison.model)),
            number_cell(texts, comparison.difference, places),
            interval_cell(texts, comparison.low, comparison.high, places),
            number_cell(texts, comparison.n),
            _p_cell(texts, comparison),
        ]
        group = texts(
            "differences.group", place=names.column(comparison.column), model=names.model(comparison.baseline)
        )
        rows.append(TableRow(cells, group))
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.difference")), interval_column(texts)]
    columns += [Column(texts("columns.items")), Column(texts("columns.p"))]
    notes = [texts("differences.difference"), texts("differences.p")]
    if any(run.point for run in report.results.runs) and any(found.scope == "runs" for found in comparisons):
        notes.append(texts("differences.these_runs"))
    caption = texts("differences.from_baseline" if report.results.study.baseline else "differences.from_best")
    return Table("differences", caption, columns, rows, notes)


def _by_task(report: ReportContent) -> list[tuple[Test, list[Standing]]]:
    """For each kind of test: one test that is of it, and the headlines of all that are."""
    by_task: dict[str, tuple[Test, list[Standing]]] = {}
    for headline in report.tables.headlines:
        test = report.names.test_named(headline.column.test)
        by_task.setdefault(test.task, (test, []))[1].append(headline)
    return list(by_task.values())


def _side_by_side(names: Names, headline: Standing, standings: list[Standing | None]) -> list[TableRow]:
    """A row for each model of a headline, with its score in each of `standings`."""
    rows = []
    for model in (summary.model for summary in headline.summaries):
        cells = [Cell(names.model(model))]
        for standing in standings:
            found = standing.summary(model) if standing else None
            value, places = (found.value, found.column.kind.places) if found else (nan, 0)
            cells.append(number_cell(names.texts, value, places))
        rows.append(TableRow(cells, names.column(headline.column)))
    return rows


def _protocol_table(report: ReportContent, test: Test, headlines: list[Standing], protocols: list[Protocol]) -> Table:
    """The scores of one kind of test under each protocol."""
    names, texts, under = report.names, report.texts, report.tables.companions.under
    rows = [row for found in headlines for row in _side_by_side(names, found, [under(p, found) for p in protocols])]
    columns = [Column(texts("columns.model"), "name"), *(Column(texts(f"protocols.titles.{p}")) for p in protocols)]
    has_gaps = any(cell.text == NO_NUMBER for row in rows for cell in row.cells)
    notes = [texts("protocols.dash")] if has_gaps else []
    caption = texts("protocols.caption", task=names.task_words(test).title, unit=names.unit(test))
    return Table(f"protocols-{test.task}", caption[0].upper() + caption[1:], columns, rows, notes)


def _protocols(report: ReportContent) -> list[Part]:
    """A table for each kind of test. Each protocol is explained above the first that has it."""
    texts, under = report.texts, report.tables.companions.under
    parts: list[Part] = [Paragraph(texts("protocols.introduction"))] if report.tables.headlines else []
    explained: set[str] = set()
    limits = {"attested": ATTESTED, "frequent": report.results.study.frequent_words}
    for test, headlines in _by_task(report):
        protocols = [protocol for protocol in PROTOCOLS if any(under(protocol, found) for found in headlines)]
        meanings = {
            texts(f"protocols.titles.{protocol}"): texts(f"protocols.meanings.{protocol}", key=protocol, **limits)
            for protocol in protocols
        }
        table = _protocol_table(report, test, headlines, protocols)
        table = replace(table, earlier_notes=[": ".join(pair) for pair in meanings.items()])
        parts += [Glossary({title: meaning for title, meaning in meanings.items() if title not in explained}), table]
        explained.update(meanings)
    return parts


def _metric_table(report: ReportContent, test: Test, headlines: list[Standing]) -> Table:
    """The scores of one kind of test by each metric but its main one. It has no rows if there is no other."""
    names, texts, by = report.names, report.texts, report.tables.companions.by
    metrics = [metric for metric in metrics_of(test)[1:] if any(by(metric, found) for found in headlines)]
    rows = [row for found in headlines for row in _side_by_side(names, found, [by(m, found) for m in metrics])]
    words = [names.metric_words(metric) for metric in metrics]
    columns = [Column(texts("columns.model"), "name"), *(Column(found.title) for found in words)]
    caption = texts("metrics.caption", task=names.task_words(test).title)
    notes = [found.note for found in words if found.note]
    return Table(f"metrics-{test.task}", caption, columns, rows if metrics else [], notes)


def _causes(report: ReportContent) -> Glossary:
    texts, seen = report.texts, {row["cause"] for row in report.tables.statistics.miss_causes}
    return Glossary({texts.word("causes", c): texts.word("cause_meanings", c) for c in CAUSES if c in seen})


def details_section(report: ReportContent) -> PageSection:
    """The differences between models, the other protocols, and where hits and misses come from."""
    texts = report.texts
    parts: list[Part] = [
        Heading(texts("sections.differences")),
        _differences(report),
        Heading(texts("sections.protocols")),
        *_protocols(report),
        *(_metric_table(report, test, headlines) for test, headlines in _by_task(report)),
        Heading(texts("sections.misses")),
        _causes(report),
        report.gallery("details"),
    ]
    return PageSection("details", texts("sections.details"), parts)
