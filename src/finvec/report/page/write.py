"""report.html: one file that loads nothing."""

import base64
import itertools
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from finvec.io.files import write_text
from finvec.report.content import ReportContent
from finvec.report.figures.draw import draw_figures
from finvec.report.page.sections.details import details_section
from finvec.report.page.sections.drift import drift_section
from finvec.report.page.sections.examples import examples_section
from finvec.report.page.sections.facts import corpus_section, training_section
from finvec.report.page.sections.grid import grid_section
from finvec.report.page.sections.methods import methods_section
from finvec.report.page.sections.opening import opening
from finvec.report.page.sections.scores import scores_section
from finvec.report.parts import PageSection, Table, TableRow, without_empty
from finvec.report.results import Results
from finvec.report.tables.compute import Tables
from finvec.report.tables.statistics import Statistics
from finvec.report.texts import Texts
from finvec.report.typeset import fitting
from finvec.report.typeset.tables import as_csv, as_latex
from finvec.report.typeset.templates import PAGES

SECTIONS: list[Callable[[ReportContent], PageSection]] = [
    scores_section,
    details_section,
    grid_section,
    drift_section,
    examples_section,
    corpus_section,
    training_section,
    methods_section,
]
A4_ROOM = 86
"""The digits on a printed line of a table, in a wide font."""
MOST_UNBROKEN_ROWS, MOST_UNBROKEN_GROUP = 14, 30
"""A table of up to so many rows, and a group of rows in any table, is kept on one sheet of paper."""
PHONE_COLUMNS = 3


class _Typeset(NamedTuple):
    """A table as assets/parts.html needs it."""

    pieces: list[Table]
    csv: str
    latex: str
    is_short: bool
    """Whether it is kept on one sheet of paper."""
    scrolls_on_phone: bool


def _typeset(table: Table, texts: Texts) -> _Typeset:
    pieces = fitting.split_columns(table, A4_ROOM)
    is_short = len(pieces) * len(table.rows) <= MOST_UNBROKEN_ROWS
    return _Typeset(pieces, as_csv(table, texts), as_latex(table, texts), is_short, len(table.columns) > PHONE_COLUMNS)


def _groups(table: Table) -> list[list[TableRow]]:
    return [list(rows) for _, rows in itertools.groupby(table.rows, key=lambda row: row.group)]


def render_page(report: ReportContent) -> str:
    """The whole page. Tables and figures are numbered in the order in which they stand."""
    sections = [make_section(report) for make_section in SECTIONS]
    sections = [replace(section, parts=without_empty(section.parts)) for section in sections]
    counters: dict[str, itertools.count[int]] = defaultdict(lambda: itertools.count(1))
    return PAGES.get_template("report.html").render(
        t=report.texts,
        opening=opening(report),
        sections=[section for section in sections if section.parts],
        groups=_groups,
        most_unbroken_rows=MOST_UNBROKEN_GROUP,
        typeset=lambda table: _typeset(table, report.texts),
        next_number=lambda kind: next(counters[kind]),
        base64=lambda content: base64.b64encode(content).decode(),
    )


def write_report(results: Results, statistics: Statistics, folder: Path, workers: int = 1) -> None:
    """Write `report.html` and `figures/` into `folder`. `workers` processes draw the figures."""
    tables = Tables(results, statistics)
    pictures = draw_figures(results, tables, folder / "figures", workers)
    write_text(folder / "report.html", render_page(ReportContent(results, tables, pictures)))
