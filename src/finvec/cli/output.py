"""The commands' output: tables, figures' files, and notes on the words that were asked for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from finvec.errors import FinvecError
from finvec.io.drafts import files_in_the_way
from finvec.io.printing import print_frame, print_note, print_table

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors

__all__ = ["Csv", "figure_files", "print_frame", "print_lookups", "print_note", "print_table", "print_words"]

FIGURE_ENDINGS = (".csv", ".png", ".svg", ".pdf")
Csv = Annotated[bool, Option("--csv", help="Print the table as CSV, for a spreadsheet or R.")]


def figure_files(plot: Path, force: bool) -> tuple[Path, list[Path]]:
    """The name that `--plot` gives a figure's files, without an ending, and the files that they will replace."""
    stem = plot.with_suffix("") if plot.suffix.lower() in FIGURE_ENDINGS else plot
    if not stem.name:
        raise FinvecError(f"--plot {plot}: give the start of a file's name, such as {plot / 'figure'}")
    return stem, files_in_the_way([stem.with_name(stem.name + ending) for ending in FIGURE_ENDINGS], force)


def print_words(vectors: Vectors, header: Sequence[str], rows: Iterable[Sequence[object]], as_csv: bool) -> None:
    """Print rows that each end in a word's count. In a terminal, a model without counts has no such column."""
    table = [[*header, "count"], *rows]
    print_table(table if as_csv or vectors.counts is not None else (row[:-1] for row in table), as_csv)


def print_lookups(vectors: Vectors, words: Iterable[str], prefix: str = "") -> None:
    """Say what the model made of each word that it does not have just as it was typed, and which are too rare."""
    for word in dict.fromkeys(words):
        for note in vectors.lookup(word).notes:
            print_note(prefix + note)
