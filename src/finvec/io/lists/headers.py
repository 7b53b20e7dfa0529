"""Tell the title and the header of a list from its items, by how a row differs from the rows below it."""

import re
from collections.abc import Iterator

from finvec.errors import suggest
from finvec.io.lists.column_names import NEVER_A_WORD, WORD_ROLES, is_usual, may_be_name, place_of, role_of
from finvec.io.lists.sheets import NUMBER, Row, Sheet

MOST_TITLE_ROWS = 5
_SORTED_BY_DESIGN = 8
"""So many words are not in alphabetical order by chance."""
_PHRASE = re.compile(r"\w[ _]\w")
_MISSING_VALUE = re.compile(r"(?i)nan?|n/a|null|none|inf|#.*|\W*")


def _words(*rows: Row) -> Iterator[str]:
    return (cell for row in rows for cell in row.cells if cell[:1].isalpha())


def _has_sure_name(row: Row) -> bool:
    return any(map(NEVER_A_WORD.fullmatch, row.cells)) and not row.has_number


def _has_usual_names(row: Row, below: list[Row]) -> bool:
    words = [cell for cell in row.filled if is_usual(cell) and role_of(cell) in WORD_ROLES]
    if all(len(word) == 1 for word in words) and any(len(other.filled[0]) == 1 for other in below):
        return False  # a, b, c and d are names only above real words
    if _has_sure_name(row):
        return len(words) >= 2 or len(row.filled) == 2
    roles = set(map(role_of, row.filled))
    names_an_answer = "score" in roles or (bool(roles & {"target", "targets"}) and not row.has_number)
    return len(words) >= 2 and (names_an_answer or all(map(is_usual, row.filled)))


def _has_name_above_numbers(row: Row, below: list[Row]) -> bool:
    """Whether a column of numbers starts with text. A missing or garbled score in a first item is no such text."""
    if len(row.cells) < len(below[0].cells) or row.has_number:
        return False
    for column, cell in enumerate(row.cells):
        is_name = cell == "#" or (cell[:1].isalpha() and not _MISSING_VALUE.fullmatch(cell))
        if is_name and NUMBER.fullmatch(below[0].cell(column)):
            return sum(bool(NUMBER.fullmatch(other.cell(column))) for other in below) > len(below) / 2
    return False


def _has_series(row: Row, below: list[Row]) -> bool:
    """Whether the row has names such as `col1, col2` or `term_a, term_b`, or the `0, 1` that pandas writes."""
    if row.filled == [str(number) for number in range(len(row.filled))]:
        return any(_words(*below))
    stems = [word[:-1] for word in _words(row) if len(word) > 1 and place_of(word)]
    return len(set(stems)) < len(stems) and not any(len(word) > 1 and place_of(word) for word in _words(*below))


def _is_capitalised(row: Row, below: list[Row]) -> bool:
    """Whether every cell of the row starts with a capital, and no word below it does."""
    has_capitals = all(cell[0].isupper() for cell in row.filled)
    return has_capitals and len(below) > 1 and not any(word[0].isupper() for word in _words(*below))


def _recurs(row: Row, below: list[Row]) -> bool:
    """Whether a word of the row is a test word further down."""
    words = {word.lower() for word in _words(row) if len(word) > 1}
    return any(word.lower() in words for other in below if other.cells != row.cells for word in _words(other))


def _is_header(row: Row, below: list[Row]) -> bool:
    if len(row.filled) < 2:
        return False
    if not below:
        return _has_sure_name(row) or all(is_usual(cell) and len(cell) > 1 for cell in row.filled)
    has_capitalised_name = any(map(is_usual, row.cells)) and _is_capitalised(row, below)
    is_unlike_items = _has_name_above_numbers(row, below) or _has_series(row, below) or has_capitalised_name
    return _has_usual_names(row, below) or (is_unlike_items and not _recurs(row, below))


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether the row alone has capitals or lacks them, has phrases such as `src_word`, or is out of order."""
    words = list(_words(*below))
    is_lower_case = all(map(str.islower, row.filled)) and all(word[0].isupper() for word in words)
    has_phrases = all(map(_PHRASE.search, row.filled)) and not any(map(_PHRASE.search, words))
    first, *others = (other.filled[0].lower() for other in [row, *below])
    breaks_order = len(set(others)) >= _SORTED_BY_DESIGN and others == sorted(others) and first > others[0]
    differs_in_form = len(below) > 1 and (is_lower_case or has_phrases or breaks_order)
    return differs_in_form or _is_capitalised(row, below) or first in ("sana", "word")


def _is_doubtful(row: Row, below: list[Row], spaced: bool) -> bool:
    """Whether a first row that is no sure header or title may still be one."""
    if not below or row.has_number or _recurs(row, below):
        return False
    looks_like_names = all(may_be_name(cell) and len(cell) > 1 for cell in row.filled)
    is_apart = below[0].line > row.line + 1 and below[0].section == row.section
    has_only_capital = row.filled[0][0].isupper() and not any(other.filled[0][0].isupper() for other in below)
    # What a spreadsheet saves mostly has a header, so there less is enough for doubt.
    return looks_like_names or (is_apart and has_only_capital) or (not spaced and _stands_out(row, below))


def _is_title(row: Row, below: list[Row]) -> bool:
    """With no header under it, a row is a title if it is a phrase in one cell, or apart and of a width of its own."""
    is_phrase = len(row.filled) == 1 and " " in row.filled[0]
    return is_phrase or (below[0].line > row.line + 1 and all(len(other.filled) != len(row.filled) for other in below))


def _is_above_header(row: Row, below: list[Row]) -> bool:
    """Whether the next row is so clearly a header that this one is a title, though it is as wide as an item."""
    if len(below) < 2 or _has_sure_name(row):
        return False
    return _has_sure_name(below[0]) or (" " in row.filled[0] and _has_usual_names(below[0], below[1:]))


def _find_header(sheet: Sheet) -> Sheet:
    titles = 0
    for at, row in enumerate(sheet.rows[: MOST_TITLE_ROWS + 1]):
        below = sheet.rows[at + 1 :]
        is_above_header = _is_above_header(row, below)
        if not is_above_header and _is_header(row, below):
            return sheet._replace(titles=sheet.rows[:at], header=row, rows=below)
        if not below or (len(row.filled) == sheet.usual_width() and not is_above_header):
            break
        if _is_title(row, below):
            titles = at + 1
    return sheet._replace(titles=sheet.rows[:titles], rows=sheet.rows[titles:])


def _find_named_header(sheet: Sheet, names: list[str]) -> Sheet:
    top = sheet.rows[: MOST_TITLE_ROWS + 1]
    missing = [[name for name in names if name.lower() not in map(str.lower, row.cells)] for row in top]
    fewest = min(missing, key=len)
    at = missing.index(fewest)
    if fewest:
        header = top[at] if fewest != names else _find_header(sheet).header or top[0]
        raise sheet.error(header, f"no column is named '{fewest[0]}'. {suggest(fewest[0], header.filled)}")
    return sheet._replace(titles=top[:at], header=top[at], rows=sheet.rows[at + 1 :])


def split_header(sheet: Sheet, columns: list[str] | None) -> Sheet:
    """The sheet with its titles and header set apart. Names among `columns` say which row is the header."""
    names = [column for column in columns or [] if not column.isdecimal()]
    if not sheet.rows:
        return sheet
    sheet = _find_named_header(sheet, names) if names else _find_header(sheet)
    if not sheet.header and not columns and _is_doubtful(first := sheet.rows[0], sheet.rows[1:], sheet.spaced):
        numbers = ",".join(str(column) for column, cell in enumerate(first.cells, 1) if cell)
        raise sheet.error(
            first,
            f"'{first}' may be a header or title, or an item. "
            f"For a header, set `columns` to its names (--columns '{','.join(first.filled)}'); "
            f"for an item, to numbers (--columns {numbers}). Start a title with #.",
        )
    return sheet
