"""Tell the title and the header of a list from its items."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from finvec.errors import FinvecError, suggest
from finvec.io.lists.column_names import WORD_ROLES, is_only_name, is_usual, may_be_name, place_of, role_of
from finvec.io.lists.sheets import Row, Sheet

NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
MOST_TITLE_ROWS = 5
_SORTED_BY_DESIGN = 8
"""So many words are not in alphabetical order by chance."""
_PHRASE = re.compile(r"\w[ _]\w")
_MISSING_VALUE = re.compile(r"(?i)nan?|n/a|null|none|inf|#.*|\W*")


class Table(NamedTuple):
    titles: list[Row]
    header: Row | None
    body: list[Row]


def usual_width(rows: Sequence[Row]) -> int:
    """The number of cells that most rows fill. In a tie the later rows decide, since the first may be a title."""
    return Counter(len(row.filled) for row in reversed(rows)).most_common(1)[0][0]


def _has_number(row: Row) -> bool:
    return any(NUMBER.fullmatch(cell) for cell in row.cells)


def _has_only_name(row: Row) -> bool:
    return any(map(is_only_name, row.cells)) and not _has_number(row)


def _has_usual_names(row: Row, below: Sequence[Row]) -> bool:
    words = [cell for cell in row.filled if is_usual(cell) and role_of(cell) in WORD_ROLES]
    if all(len(word) == 1 for word in words) and any(len(other.filled[0]) == 1 for other in below):
        return False  # a, b, c and d are names only above real words
    if _has_only_name(row):
        return len(words) >= 2 or len(row.filled) == 2
    roles = set(map(role_of, row.filled))
    names_an_answer = "score" in roles or (bool(roles & {"target", "targets"}) and not _has_number(row))
    return len(words) >= 2 and (names_an_answer or all(map(is_usual, row.filled)))


def _has_name_above_numbers(row: Row, below: Sequence[Row]) -> bool:
    """Whether a column of numbers starts with text. A missing or garbled score in a first item is no such text."""
    if len(row.cells) < len(below[0].cells) or _has_number(row):
        return False
    for column, cell in enumerate(row.cells):
        is_name = cell[:1].isalpha() and not _MISSING_VALUE.fullmatch(cell)
        if (is_name or cell == "#") and NUMBER.fullmatch(below[0].cell(column)):
            numbers = sum(bool(NUMBER.fullmatch(other.cell(column))) for other in below)
            return numbers > len(below) / 2
    return False


def _words(rows: Sequence[Row]) -> Iterator[str]:
    return (cell for row in rows for cell in row.cells if cell[:1].isalpha())


def _has_series(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row has names such as `col1, col2` or `term_a, term_b`, or the `0, 1` that pandas writes."""
    if row.filled == [str(number) for number in range(len(row.filled))]:
        return any(_words(below))
    stems = [word[:-1] for word in _words([row]) if len(word) > 1 and place_of(word)]
    return len(set(stems)) < len(stems) and not any(len(word) > 1 and place_of(word) for word in _words(below))


def _is_capitalised(row: Row, below: Sequence[Row]) -> bool:
    """Whether every cell of the row starts with a capital, and no word below it does."""
    has_capitals = all(cell[0].isupper() for cell in row.filled)
    return has_capitals and len(below) > 1 and not any(word[0].isupper() for word in _words(below))


def _differs_in_form(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row alone is in lower case, or of phrases such as `src_word`, or out of alphabetical order."""
    words = list(_words(below))
    if len(below) > 1 and all(word[0].isupper() for word in words) and all(map(str.islower, row.filled)):
        return True
    if len(below) > 1 and all(map(_PHRASE.search, row.filled)) and not any(map(_PHRASE.search, words)):
        return True
    first, *others = (other.filled[0].lower() for other in [row, *below])
    return len(set(others)) >= _SORTED_BY_DESIGN and others == sorted(others) and first > others[0]


def _recurs(row: Row, below: Sequence[Row]) -> bool:
    """Whether a word of the row is a test word further down."""
    words = {word.lower() for word in _words([row]) if len(word) > 1}
    return any(word.lower() in words for word in _words([other for other in below if other.cells != row.cells]))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    if len(row.filled) < 2:
        return False
    if not below:
        return _has_only_name(row) or all(is_usual(cell) and len(cell) > 1 for cell in row.filled)
    if _has_usual_names(row, below):
        return True
    looks_unlike_items = (
        _has_name_above_numbers(row, below)
        or _has_series(row, below)
        or (_is_capitalised(row, below) and any(map(is_usual, row.cells)))
    )
    return looks_unlike_items and not _recurs(row, below)


def _is_title(row: Row, below: Sequence[Row]) -> bool:
    """With no header under it, a row is a title if it is a phrase in one cell, or apart and of a width of its own."""
    if len(row.filled) == 1 and " " in row.filled[0]:
        return True
    return below[0].line > row.line + 1 and all(len(other.filled) != len(row.filled) for other in below)


def _is_above_header(row: Row, below: Sequence[Row]) -> bool:
    """Whether the next row is so clearly a header that this one is a title, though it is as wide as an item."""
    if _has_only_name(row):
        return False
    return _has_only_name(below[0]) or (" " in row.filled[0] and _has_usual_names(below[0], below[1:]))


def _find_header(rows: list[Row]) -> Table:
    width = usual_width(rows)
    titles = 0
    for at, row in enumerate(rows[: MOST_TITLE_ROWS + 1]):
        below = rows[at + 1 :]
        is_above_header = len(below) > 1 and _is_above_header(row, below)
        if not is_above_header and _is_header(row, below):
            return Table(rows[:at], row, below)
        if not below or (len(row.filled) == width and not is_above_header):
            break
        if _is_title(row, below):
            titles = at + 1
    return Table(rows[:titles], None, rows[titles:])


def _find_named_header(sheet: Sheet, names: list[str]) -> Table:
    """The table whose header has the names that the user gave."""
    top = sheet.rows[: MOST_TITLE_ROWS + 1]
    found = [sum(name.lower() in map(str.lower, row.cells) for name in names) for row in top]
    at = found.index(max(found))
    header = top[at] if found[at] else _find_header(sheet.rows).header or top[0]
    for name in names:
        if name.lower() not in map(str.lower, header.cells):
            raise FinvecError(
                f"{sheet.path}:{header.line}: no column is named '{name}'. {suggest(name, header.filled)}"
            )
    return Table(top[:at], header, sheet.rows[at + 1 :])


def _refuse_doubtful_first_row(sheet: Sheet, first: Row, below: list[Row]) -> None:
    if not below or _has_number(first) or _recurs(first, below):
        return
    looks_like_names = all(may_be_name(cell) and len(cell) > 1 for cell in first.filled)
    is_apart = below[0].line > first.line + 1 and below[0].section == first.section
    looks_like_title = is_apart and first.filled[0][0].isupper() and not any(r.filled[0][0].isupper() for r in below)
    starts_with_name = first.filled[0].lower() in ("sana", "word")
    stands_out = starts_with_name or _is_capitalised(first, below) or _differs_in_form(first, below)
    # What a spreadsheet saves mostly has a header, so there less is enough for doubt.
    if looks_like_names or looks_like_title or (stands_out and not sheet.spaced):
        numbers = ",".join(str(column) for column, cell in enumerate(first.cells, 1) if cell)
        raise FinvecError(
            f"{sheet.path}:{first.line}: '{' '.join(first.filled)}' may be a header or title, or an item. "
            f"For a header, set `columns` to its names (--columns '{','.join(first.filled)}'); "
            f"for an item, to numbers (--columns {numbers}). Start a title with #."
        )


def split_table(sheet: Sheet, columns: list[str] | None) -> Table:
    """The parts of a sheet. Names among `columns` say which row is the header."""
    names = [column for column in columns or [] if not column.isdecimal()]
    if names:
        return _find_named_header(sheet, names)
    table = _find_header(sheet.rows)
    if table.header is None and not columns:
        _refuse_doubtful_first_row(sheet, table.body[0], table.body[1:])
    return table
