"""The section that takes the scores apart: differences, protocols, inflections and misses."""

from math import nan

from finvec.evaluation.scores.columns import ATTESTED
from finvec.evaluation.scores.compare import Comparison, Standing
from finvec.evaluation.tasks.outcomes import CAUSES, PROTOCOLS, Protocol
from finvec.report.material import Material
from finvec.report.names import places_of
from finvec.report.parts import (
    Cell,
    Column,
    Glossary,
    Heading,
    Paragraph,
    Part,
    Row,
    Section,
    Table,
    interval_cell,
    interval_column,
    number_cell,
)
from finvec.report.texts import NO_NUMBER, Texts

LEAST_P = 0.001


def _p_cell(texts: Texts, comparison: Comparison) -> Cell:
    p = comparison.p_adjusted
    return Cell(f"< {texts.number(LEAST_P, 3)}" if p < LEAST_P else texts.number(p, 3), numbers=(p,))


def _differences(material: Material) -> Table:
    names, texts = material.names, material.texts
    comparisons = [comparison for standing in material.tables.headlines for comparison in standing.comparisons]
    rows = []
    for comparison in comparisons:
        places = places_of(comparison.column)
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
        rows.append(Row(cells, group))
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.difference")), interval_column(texts)]
    columns += [Column(texts("columns.items")), Column(texts("columns.p"))]
    notes = [texts("differences.difference"), texts("differences.p")]
    if any(run.point for run in material.results.runs) and any(found.scope == "runs" for found in comparisons):
        notes.append(texts("differences.these_runs"))
    caption = texts("differences.from_baseline" if material.results.study.baseline else "differences.from_best")
    return Table("differences", caption, columns, rows, notes)


def _protocol_table(material: Material, task: str, headlines: list[Standing]) -> tuple[Table, list[Protocol]]:
    """The scores of one kind of test under each protocol, and those protocols."""
    names, texts = material.names, material.texts
    protocols = [p for p in PROTOCOLS if any(material.companions.under(p, found) for found in headlines)]
    rows = []
    for headline in headlines:
        under = [material.companions.under(protocol, headline) for protocol in protocols]
        for model in (summary.model for summary in headline.summaries):
            summaries = [standing.summary(model) if standing else None for standing in under]
            values = [summary.value if summary else nan for summary in summaries]
            cells = [number_cell(texts, value, places_of(headline.column)) for value in values]
            rows.append(Row([Cell(names.model(model)), *cells], names.column(headline.column)))
    columns = [Column(texts("columns.model"), "name"), *(Column(texts(f"protocols.titles.{p}")) for p in protocols)]
    has_gaps = any(cell.text == NO_NUMBER for row in rows for cell in row.cells)
    notes = [texts("protocols.dash")] if has_gaps else []
    return Table(f"protocols-{task}", texts(f"protocols.captions.{task}"), columns, rows, notes), protocols


def _protocols(material: Material) -> list[Part]:
    """A table for each kind of test. Each protocol is explained above the first that has it."""
    texts = material.texts
    by_task: dict[str, list[Standing]] = {}
    for headline in material.tables.headlines:
        by_task.setdefault(material.names.test_named(headline.column.test).task, []).append(headline)
    parts: list[Part] = [Paragraph(texts("protocols.introduction"))] if by_task else []
    explained: set[str] = set()
    limits = {"attested": ATTESTED, "frequent": material.results.study.frequent_words}
    for task, headlines in by_task.items():
        table, protocols = _protocol_table(material, task, headlines)
        meanings = {
            texts(f"protocols.titles.{protocol}"): texts(f"protocols.meanings.{protocol}", key=protocol, **limits)
            for protocol in protocols
            if protocol not in explained
        }
        explained.update(protocols)
        parts += [Glossary(meanings), table]
    return parts


def _inflections(material: Material) -> Table:
    names, texts, rows = material.names, material.texts, []
    for headline in material.tables.headlines:
        standing = material.companions.by("inflections", headline)
        for summary in standing.scored if standing else ():
            place = names.place(summary.column.test, summary.column.section)
            rows.append(Row([Cell(names.model(summary.model)), number_cell(texts, summary.value, 1)], place))
    columns = [Column(texts("columns.model"), "name"), Column(texts("columns.share"))]
    return Table("inflections", texts("inflections.caption"), columns, rows, [texts("inflections.note")])


def _causes(material: Material) -> Glossary:
    texts, seen = material.texts, set(material.tables.miss_causes["cause"])
    return Glossary({texts.word("causes", c): texts.word("cause_meanings", c) for c in CAUSES if c in seen})


def details_section(material: Material) -> Section:
    """The differences between models, the other protocols, and where hits and misses come from."""
    texts = material.texts
    parts: list[Part] = [
        Heading(texts("sections.differences")),
        _differences(material),
        Heading(texts("sections.protocols")),
        *_protocols(material),
        Heading(texts("sections.misses")),
        _causes(material),
        material.gallery("details"),
        _inflections(material),
    ]
    return Section("details", texts("sections.details"), parts)
