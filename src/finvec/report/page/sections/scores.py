"""The section of headline scores."""

from dataclasses import replace

from finvec.report.material import Material
from finvec.report.parts import Heading, Part, Section
from finvec.report.tables.table1 import headline_tables


def scores_section(material: Material) -> Section:
    """Table 1 and its figures. A note stands only under the first table that needs it."""
    texts, tables = material.texts, material.tables
    parts: list[Part] = []
    given: set[str] = set()
    for table in headline_tables(material.results, tables.table1, tables.standings):
        parts.append(replace(table, notes=[note for note in table.notes if note not in given]))
        given.update(table.notes)
    parts += [material.gallery("scores"), Heading(texts("sections.studies")), material.gallery("studies")]
    return Section("scores", texts("sections.scores"), parts)
