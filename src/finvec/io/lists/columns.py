"""What each column of a list holds, by its name and by all of its cells."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from finvec.errors import FinvecError
from finvec.io.lists.column_names import Role, role_of
from finvec.io.lists.sheets import NUMBER, Sheet
from finvec.io.notes import Note

LARGEST_USUAL_SCORE = 100
LONGEST_SCALE = 10
"""Scores may run 1, 2, 3 down a short list. A longer run counts the rows."""
_WORD_CLASS = re.compile(
    r"""(?ix) (
    [nvasjr] | nn | vb | jj | rb | adj | adv | num | pron | propn | subst
    | (noun | verb | adjective | adverb) s? | (substantiivi | verbi | adjektiivi | adverbi) t?
    | fi | fin | en | eng | sv | swe  # a language labels a word in the same way
    ) \.?"""
)
_MEANT_AS_NUMBER = re.compile(r"[-+−.,]?\d++(?!-?[^\W\d_e])")
"""A cell that starts with digits, unless it is a word such as `3d` or `1950-luku`."""
_ROW_LABEL = re.compile(r"\D{0,8}(\d{1,9})[.)]?")
"""A row number, also as `3.`, `3)` or `q3`."""


def to_number(cell: str) -> float:
    return float(cell.replace(",", ".").replace("−", "-"))


@dataclass(eq=False)
class ListColumn:
    """A column of a list. `role` is what its name says that it holds."""

    index: int
    name: str
    role: Role | None
    cells: list[str]
    """The cells that are not empty."""

    @property
    def label(self) -> str:
        """What a note calls the column."""
        return f"'{self.name}'" if self.name else Note.of("column", "column {number}", number=self.index + 1)

    @property
    def is_target(self) -> bool:
        return self.role in ("target", "targets")

    @cached_property
    def numbers(self) -> list[float]:
        return [to_number(cell) for cell in self.cells if NUMBER.fullmatch(cell)]

    @cached_property
    def holds_numbers(self) -> bool:
        """True also if some are missing or garbled, so that those are reported by line."""
        numeric = sum(bool(_MEANT_AS_NUMBER.match(cell)) for cell in self.cells)
        return bool(self.cells) and numeric >= len(self.cells) / 2

    @cached_property
    def holds_words(self) -> bool:
        return not self.holds_numbers and any(re.match(r"[^#!\w]*\w", cell) for cell in self.cells)

    @property
    def holds_word_classes(self) -> bool:
        return self.role is None and all(map(_WORD_CLASS.fullmatch, self.cells))

    @property
    def holds_decimals(self) -> bool:
        return self.holds_numbers and not all(number.is_integer() for number in self.numbers)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether each cell is one more than the last. The count may start again at 1, as in a new section."""
        labels = [_ROW_LABEL.fullmatch(cell) for cell in self.cells]
        numbers = [int(label[1]) for label in labels if label]
        if not numbers or len(numbers) < len(labels) or any(number % 1 for number in self.numbers):
            return False
        steps = [after == before + 1 for before, after in pairwise(numbers) if after != 1 or before == 1]
        return all(steps) and len(steps) >= (len(numbers) - 1) / 2

    @property
    def looks_like_counts(self) -> bool:
        """Whether the numbers are more like frequencies or row numbers than ratings."""
        if self.counts_rows and len(self.cells) > LONGEST_SCALE:
            return True
        return not self.holds_decimals and max(self.numbers, default=0) > LARGEST_USUAL_SCORE


def find_columns(sheet: Sheet) -> list[ListColumn]:
    """Every column that has a name or a cell."""
    names = sheet.header.cells if sheet.header else []
    cells = defaultdict(list)
    for row in sheet.rows:
        for index, cell in enumerate(row.cells):
            if cell:
                cells[index].append(cell)
    columns: list[ListColumn] = []
    for index in sorted({*cells, *(index for index, name in enumerate(names) if name)}):
        name = names[index] if index < len(names) else ""
        role = role_of(name)
        if not name and columns and columns[-1].role == "targets":
            role = "targets"  # one plural name above several columns
        columns.append(ListColumn(index, name, role, cells[index]))
    return columns


def pick_column(sheet: Sheet, columns: list[ListColumn], wanted: str) -> ListColumn:
    """The column that the user means by a name, or by a number from 1."""
    if wanted.isdecimal():
        found = [column for column in columns if column.index + 1 == int(wanted)]
    else:
        found = [column for column in columns if column.name.lower() == wanted.lower()]
    if len(found) > 1:
        raise FinvecError(f"{sheet.path}: {len(found)} columns are named '{wanted}'. Give `columns` as numbers.")
    if not found:
        numbers = ", ".join(str(column.index + 1) for column in columns)
        raise FinvecError(f"{sheet.path}: `columns` names column {wanted}, but the columns with content are {numbers}")
    return found[0]
