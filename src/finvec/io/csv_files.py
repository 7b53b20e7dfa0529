"""Write a table so that it is safe to open in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from finvec.io.drafts import atomic

if TYPE_CHECKING:
    import pandas as pd

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
FLOAT_FORMAT = "%.6g"


def as_text(cell: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    return "'" + cell if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def write_rows(file: IO[str], rows: Iterable[Sequence[object]]) -> None:
    """Write plain rows, for a command that need not wait for pandas. None is an empty cell."""
    writer = csv.writer(file, lineterminator="\n")
    for row in rows:
        writer.writerow(FLOAT_FORMAT % cell if isinstance(cell, float) else as_text(cell) for cell in row)


def csv_text(table: "pd.DataFrame", header: bool = True) -> str:
    import pandas as pd

    guarded = table.copy()
    for column in table.select_dtypes(exclude=["number", "bool"]):
        guarded[column] = pd.Series([as_text(cell) for cell in table[column]], table.index, dtype=object)
    return guarded.to_csv(index=False, header=header, float_format=FLOAT_FORMAT, lineterminator="\n")


def write_csv(path: Path, table: "pd.DataFrame") -> None:
    with atomic(path) as temporary:
        temporary.write_bytes(csv_text(table).encode())
