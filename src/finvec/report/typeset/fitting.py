"""Fit a table to paper. Widths are estimates, in digits of the table's type."""

import re
from dataclasses import replace
from itertools import groupby
from math import ceil

from finvec.report.parts import Table, TableRow

COLUMN_GAP = 1.25
NARROW, NARROW_WIDTH = frozenset(" .,:;'[]-fijl\N{NO-BREAK SPACE}"), 0.65
WIDE, WIDE_WIDTH = frozenset("mw%±<>=+"), 1.6
LEAST_WIDTH = {"name": 12.0, "text": 30.0}
"""A column of words is not squeezed below this. It is moved to the next piece of the table instead."""
SMALL_PRINT, MARK_WIDTH = 0.9, 1.3
FILLED = 0.85
"""The share of a line that words fill when they are broken over several."""
_UNBROKEN = re.compile(r"[^/_\s-]{1,22}[/_\s-]*|[/_\s-]+")
"""A name may be broken after a slash, an underscore, a hyphen or a space, and elsewhere only in a very long word."""


def unbroken_parts(text: str) -> list[str]:
    """The text, in the parts between which a line may end."""
    return _UNBROKEN.findall(text)


def width_of(text: str) -> float:
    """The width of one line."""

    def width(character: str) -> float:
        if character in WIDE or character.isupper():
            return WIDE_WIDTH
        return NARROW_WIDTH if character in NARROW else 1

    return sum(map(width, text))


def _natural_width(table: Table, at: int) -> float:
    """The width of a column in which only the heading is broken."""
    cells = [row.cells[at] for row in table.rows]
    widths = [width_of(word) for word in table.columns[at].title.split(" ")]
    widths += [width_of(cell.text) + (MARK_WIDTH if cell.mark else 0) for cell in cells]
    widths += [width_of(cell.text) + SMALL_PRINT * width_of(f" ({cell.detail})") for cell in cells if cell.detail]
    return max(widths)


def least_widths(table: Table) -> list[float]:
    """The width of each column when its words are broken over lines."""
    natural = [_natural_width(table, at) for at in range(len(table.columns))]
    least = []
    for at, (width, column) in enumerate(zip(natural, table.columns)):
        parts = [
            part
            for text in (column.title, *(row.cells[at].text for row in table.rows))
            for part in unbroken_parts(text)
        ]
        widest_part = max(map(width_of, parts), default=0)
        least.append(min(width, max(LEAST_WIDTH.get(column.kind, width), widest_part)))
    return least


def total_width(widths: list[float]) -> float:
    """The width of a table with these columns."""
    return sum(widths) + COLUMN_GAP * len(widths)


def column_widths(table: Table, room: float) -> list[float]:
    """The width of each column. The room that is left over goes to those that would be broken."""
    least = least_widths(table)
    wanted = [_natural_width(table, at) - width for at, width in enumerate(least)]
    if not any(wanted):
        return least
    share = min(1, max(0, room - total_width(least)) / sum(wanted))
    return [width + share * more for width, more in zip(least, wanted)]


def split_columns(table: Table, room: float) -> list[Table]:
    """The table in as few pieces as fit the room. Each starts with the first column."""
    widths = least_widths(table)
    pieces = [[0]]
    for at in range(1, len(widths)):
        if len(pieces[-1]) > 1 and total_width([widths[kept] for kept in [*pieces[-1], at]]) > room:
            pieces.append([0])
        pieces[-1].append(at)

    def piece(kept: list[int]) -> Table:
        columns = [table.columns[at] for at in kept]
        rows = [TableRow([row.cells[at] for at in kept], row.group) for row in table.rows]
        return replace(table, columns=columns, rows=rows)

    return [piece(kept) for kept in pieces]


def _lines_of(row: TableRow, widths: list[float]) -> int:
    lines = 1
    for cell, width in zip(row.cells, widths):
        needed = width_of(cell.text) + (SMALL_PRINT * width_of(f" ({cell.detail})") if cell.detail else 0)
        if needed > width:
            lines = max(lines, ceil(needed / (FILLED * width)))
    return lines


def _blocks(rows: list[TableRow]) -> list[list[TableRow]]:
    """The rows that must stay together: a row with no name goes on from the one above."""
    blocks: list[list[TableRow]] = []
    for row in rows:
        if row.cells[0].text or not blocks:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


def split_rows(table: Table, widths: list[float], most_lines: int) -> list[Table]:
    """The table in pieces of at most so many lines. A group of rows is divided only if it is longer than a piece."""

    def lines_of(rows: list[TableRow]) -> int:
        headings = [
            ceil(width_of(group) / (FILLED * sum(widths))) + 1 for group in {row.group for row in rows} if group
        ]
        return sum(headings) + sum(_lines_of(row, widths) for row in rows)

    pieces: list[list[TableRow]] = [[]]
    for _, members in groupby(table.rows, key=lambda row: row.group):
        group = list(members)
        for block in [group] if lines_of(group) <= most_lines else _blocks(group):
            if pieces[-1] and lines_of(pieces[-1] + block) > most_lines:
                pieces.append([])
            pieces[-1] += block
    return [replace(table, rows=rows) for rows in pieces]
