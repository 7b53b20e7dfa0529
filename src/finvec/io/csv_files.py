"""Write a table so that it is safe to open in a spreadsheet."""

from pathlib import Path

import pandas as pd

from finvec.io.files import atomic

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _as_text(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell


def csv_text(table: pd.DataFrame, header: bool = True) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    guarded = table.copy()
    for column in table.select_dtypes(exclude=["number", "bool"]):
        guarded[column] = pd.Series([_as_text(cell) for cell in table[column]], table.index, dtype=object)
    return guarded.to_csv(index=False, header=header, float_format="%.6g", lineterminator="\n")


def write_csv(path: Path, table: pd.DataFrame) -> None:
    with atomic(path) as temporary:
        temporary.write_bytes(csv_text(table).encode())
