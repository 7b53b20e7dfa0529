"""Tables for a terminal or a spreadsheet, and notes beside them."""

import sys
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from finvec.io.csv_files import write_rows

if TYPE_CHECKING:
    import pandas as pd


def _shown(cell: object) -> str:
    if cell is None:
        return ""
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def print_table(rows: Iterable[Sequence[object]], as_csv: bool = False) -> None:
    """Print rows as CSV, or in columns with numbers aligned right and three decimals. None is an empty cell."""
    if as_csv:
        write_rows(sys.stdout, rows)
        return
    columns = []
    for cells in zip_longest(*rows):
        texts = [_shown(cell) for cell in cells]
        width = max(map(len, texts))
        has_numbers = any(isinstance(cell, int | float) for cell in cells)
        columns.append([text.rjust(width) if has_numbers else text.ljust(width) for text in texts])
    for line in zip(*columns):
        print("  ".join(line).rstrip())


def print_frame(table: "pd.DataFrame", as_csv: bool = False) -> None:
    """Print a DataFrame under its columns' names, without its index."""
    cells = table.astype(object).where(table.notna(), None)
    print_table([list(table.columns), *cells.to_numpy().tolist()], as_csv)


def print_note(note: str) -> None:
    """Say something on standard error, so that a table that is sent to a file stays a table."""
    print(note, file=sys.stderr)
