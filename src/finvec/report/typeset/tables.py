"""A table as Markdown, LaTeX and CSV."""

import re
import textwrap
from collections.abc import Sequence
from math import ceil, isnan
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from finvec.io.csv_files import csv_text
from finvec.io.files import write_text
from finvec.report.parts import Cell, Column, Table
from finvec.report.texts import Texts
from finvec.report.typeset import fitting
from finvec.report.typeset.templates import LATEX, MARKDOWN

LATEX_ROOM = {"footnotesize": 76, "scriptsize": 82}
"""The digits on a line of LaTeX's `article`, by size of type. The smaller is used if it takes fewer floats."""
LATEX_LINES = {"footnotesize": 48, "scriptsize": 57}
"""The lines of one table that leave room for its caption on a page."""
EMS_PER_DIGIT = 0.52
"""A digit is half an em. The rest allows for letters such as n and u, which are a little wider."""


class _Float(NamedTuple):
    """As much of a table as LaTeX gets on one page."""

    table: Table
    size: str
    widths: list[float]


def _floats(table: Table, size: str) -> list[_Float]:
    note_lines = ceil(fitting.width_of(" ".join(table.all_notes)) / LATEX_ROOM["scriptsize"])
    lines = max(LATEX_LINES[size] - note_lines, LATEX_LINES[size] // 2)
    floats = []
    for columns in fitting.split_columns(table, LATEX_ROOM[size]):
        widths = fitting.column_widths(columns, LATEX_ROOM[size])
        for piece in fitting.split_rows(columns, widths, lines):
            floats.append(_Float(piece, size, widths))
    return floats


def _heading_lines(title: str, width: float) -> list[str]:
    """A heading, broken between words to about the width of its column."""
    return textwrap.wrap(title, max(1, ceil(width)), break_long_words=False, break_on_hyphens=False)


def _breakable(text: str, width: float) -> str:
    """The text, with places to break each word that is wider than its column."""
    letters = max(1, int(width / fitting.WIDE_WIDTH))

    def broken(word: re.Match[str]) -> str:
        if fitting.width_of(word[0]) <= width:
            return word[0]
        parts = fitting.unbroken_parts(word[0])
        lines = [textwrap.wrap(part, letters) if fitting.width_of(part) > width else [part] for part in parts]
        return "\N{ZERO WIDTH SPACE}".join(line for of_part in lines for line in of_part)

    return re.sub(r"\S+", broken, text)


def as_markdown(table: Table) -> str:
    """The table with its caption and notes, in GitHub's Markdown."""
    return MARKDOWN.get_template("table.md").render(table=table)


def as_latex(table: Table, texts: Texts) -> str:
    """The table as one float, or as several where a page does not hold it. It needs no package."""
    return LATEX.get_template("table.tex").render(
        floats=min((_floats(table, size) for size in LATEX_ROOM), key=len),
        notes=table.all_notes,
        continued=texts("page.continued"),
        heading_lines=_heading_lines,
        breakable=_breakable,
        ems_per_digit=EMS_PER_DIGIT,
    )


def _csv_values(cell: Cell, column: Column) -> list[object]:
    numbers = [None if isnan(number) else number for number in cell.numbers]
    values: list[object] = [*numbers] if numbers else [cell.text]
    return values + [None] * (len(column.fields) - len(values))


def as_csv(table: Table, texts: Texts) -> str:
    """The table for a program: a number a field, with decimal points. Groups, marks and small print get columns.

    The caption and the notes are in the last cell of the first row, so that the table stays a rectangle.
    """
    headings = [name for column in table.columns for name in column.fields or [column.title]]
    rows = [
        [value for cell, column in zip(row.cells, table.columns) for value in _csv_values(cell, column)]
        for row in table.rows
    ]
    extras = {
        "group": [row.group for row in table.rows],
        "mark": [" ".join(cell.mark for cell in row.cells if cell.mark) for row in table.rows],
        "note": ["; ".join(cell.detail for cell in row.cells if cell.detail) for row in table.rows],
        "table_notes": [" ".join([table.caption, *table.all_notes]), *[""] * (len(table.rows) - 1)],
    }
    frame = pd.DataFrame(rows).convert_dtypes()
    for name, values in extras.items():
        if any(values):
            frame[name] = values
            headings.append(texts(f"columns.{name}"))
    # The headings may be users' words, and may repeat, so they are written as a row like any other.
    return csv_text(pd.DataFrame([headings]), header=False) + csv_text(frame, header=False)


def write_typeset(tables: Sequence[Table], stem: Path, texts: Texts, if_none: str = "") -> None:
    """Write the tables as STEM.md and STEM.tex. `if_none` is what the files say when there is no table."""
    markdown = "\n".join(as_markdown(table) for table in tables)
    latex = "\n".join(as_latex(table, texts) for table in tables)
    write_text(stem.with_name(f"{stem.name}.md"), markdown or f"{if_none}\n")
    write_text(stem.with_name(f"{stem.name}.tex"), latex or f"% {if_none}\n")
