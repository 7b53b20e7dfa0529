"""The section of headline scores."""

from dataclasses import replace

from finvec.report.content import ReportContent
from finvec.report.parts import Heading, PageSection, Part
from finvec.report.tables.table1 import headline_tables


def scores_section(report: ReportContent) -> PageSection:
    """Table 1 and its figures. A note stands only under the first table that needs it."""
    texts, tables = report.texts, report.tables
    parts: list[Part] = []
    given: set[str] = set()
    for table in headline_tables(report.results, tables.table1, tables.companions):
        earlier = [note for note in table.notes if note in given]
        parts.append(replace(table, notes=[note for note in table.notes if note not in given], earlier_notes=earlier))
        given.update(table.notes)
    parts += [report.gallery("scores"), Heading(texts("sections.studies")), report.gallery("studies")]
    return PageSection("scores", texts("sections.scores"), parts)
