"""What the commands print: tables, and notes on the words that were asked for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from typer import Option

from finvec.io.printing import print_frame, print_note, print_table

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors

__all__ = ["Csv", "print_frame", "print_lookups", "print_note", "print_table"]

Csv = Annotated[bool, Option("--csv", help="Print the table as CSV, for a spreadsheet or R.")]


def print_lookups(vectors: Vectors, words: Iterable[str], prefix: str = "") -> None:
    """Say what the model made of each word that it does not have just as it was typed, and which are too rare."""
    for word in dict.fromkeys(words):
        for note in vectors.lookup(word).notes:
            print_note(prefix + note)
