"""report.html: one file that loads nothing."""

import base64
import itertools
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from finvec.io.files import write_text
from finvec.report.figures.draw import draw_figures
from finvec.report.material import Material
from finvec.report.page.sections.details import details_section
from finvec.report.page.sections.drift import drift_section
from finvec.report.page.sections.examples import examples_section
from finvec.report.page.sections.facts import corpus_section, training_section
from finvec.report.page.sections.grid import grid_section
from finvec.report.page.sections.methods import methods_section
from finvec.report.page.sections.opening import opening
from finvec.report.page.sections.scores import scores_section
from finvec.report.parts import Section, Table, without_empty
from finvec.report.results import Results
from finvec.report.tables.compute import compute_tables
from finvec.report.texts import Texts
from finvec.report.typeset import fitting
from finvec.report.typeset.tables import as_csv, as_latex
from finvec.report.typeset.templates import PAGES

SECTIONS: list[Callable[[Material], Section]] = [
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
MOST_UNBROKEN_ROWS = 14
PHONE_COLUMNS = 3


class _Typeset(NamedTuple):
    """A table as pages/parts.html needs it."""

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


def render_page(material: Material) -> str:
    """The whole page. Tables and figures are numbered in the order in which they stand."""
    sections = [make_section(material) for make_section in SECTIONS]
    sections = [replace(section, parts=without_empty(section.parts)) for section in sections]
    counters: dict[str, itertools.count[int]] = defaultdict(lambda: itertools.count(1))
    return PAGES.get_template("report.html").render(
        t=material.texts,
        opening=opening(material),
        sections=[section for section in sections if section.parts],
        typeset=lambda table: _typeset(table, material.texts),
        next_number=lambda kind: next(counters[kind]),
        base64=lambda content: base64.b64encode(content).decode(),
    )


def write_report(results: Results, folder: Path, workers: int = 1) -> None:
    """Write `report.html` and `figures/` into `folder`. `workers` processes draw the figures."""
    tables = compute_tables(results)
    pictures = draw_figures(results, tables, folder / "figures", workers)
    write_text(folder / "report.html", render_page(Material(results, tables, pictures)))
