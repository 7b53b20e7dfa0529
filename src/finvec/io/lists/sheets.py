"""Rows of cells from a list as people save it: typed in an editor, or exported from a spreadsheet."""

import csv
import datetime
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from finvec.errors import FinvecError
from finvec.io.decoding import LARGEST_FILE_MB, normalize, read_typed_text
from finvec.io.files import reading
from finvec.io.lists.column_names import NEVER_A_WORD, is_usual

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
MOST_COLUMNS = 1000
OTHER_FORMATS = (".xls", ".xlsb", ".ods", ".numbers", ".doc", ".docx", ".odt", ".rtf", ".pdf", ".json", ".jsonl")
NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
_QUOTES = "\"“”„'‘’"
_SECTION = re.compile(r"(?:-+>|:\s)\s*(.+)")
_COMMENT_OR_SECTION = re.compile(r'\s*"?(#|: |-+>)')
_NO_CONTENT = re.compile(r"sep=.|[-=|:;,\s]*")
"""Excel's hint of the separator, an empty row, or the rule under a header."""
_MARK = re.compile(r"[;|]|(?<!\d),|,(?!\d)")
"""What may separate cells. A comma between digits may be a decimal one."""


class Row(NamedTuple):
    """A row of a sheet, without the empty cells at its end."""

    line: int
    cells: list[str]
    section: str | None = None
    """What the nearest `: name` or `---> name` line above calls it."""

    def __str__(self) -> str:
        return " ".join(self.filled)

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def has_number(self) -> bool:
        return any(map(NUMBER.fullmatch, self.cells))


class Sheet(NamedTuple):
    """The rows of a list. `headers.split_header` moves its titles and header out of `rows`."""

    path: Path
    rows: list[Row]
    spaced: bool
    """Whether spaces separate the cells, so that a phrase looks like several of them."""
    titles: Sequence[Row] = ()
    header: Row | None = None

    def usual_width(self) -> int:
        """The number of cells that most rows fill. In a tie the later rows decide, since the first may be a title."""
        return Counter(len(row.filled) for row in reversed(self.rows)).most_common(1)[0][0]

    def error(self, row: Row, cause: str) -> FinvecError:
        return FinvecError(f"{self.path}:{row.line}: {cause}")


def _tidy(cell: str) -> str:
    """A cell without quotation marks and extra space. The lines of a cell become a list with commas."""
    cell = " ".join(normalize(cell).strip().replace("\n", ", ").split())
    is_quoted = len(cell) > 1 and cell[0] in _QUOTES and cell[-1] in _QUOTES
    return cell[1:-1].strip() if is_quoted else cell


def _row(line: int, cells: list[str]) -> Row:
    cells = [_tidy(cell) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(line, cells)


def workbook_rows(path: Path) -> Iterator[Row]:
    import openpyxl

    with reading(path), zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE_MB << 20:
            raise FinvecError(f"{path}: larger than the limit of {LARGEST_FILE_MB} MB, once unpacked")
    with reading(path), path.open("rb") as file:
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        except KeyError:
            raise FinvecError(f"{path}: not an Excel workbook") from None
        for sheet in book:
            sheet.reset_dimensions()  # some programs state a wrong size, which would cut the list short
        sheets = [sheet for sheet in book if sheet.sheet_state == "visible" and any(map(any, sheet.values))]
        if len(sheets) > 1:
            raise FinvecError(f"{path}: has several sheets ({', '.join(s.title for s in sheets)}). Keep one.")
        for line, values in enumerate(sheets[0].values if sheets else (), 1):
            dated = (value.date() if isinstance(value, datetime.datetime) else value for value in values)
            yield _row(line, ["" if value is None else str(value) for value in dated])


def _separator(path: Path, lines: list[str]) -> str:
    """What ends the first cell in most lines: a tab, a semicolon, a bar, a comma, or else a space."""
    content = [re.sub(r'"[^"]*"', "quoted", line).strip(" ") for line in lines if not _COMMENT_OR_SECTION.match(line)]
    content = [line for line in content if line]
    if sum("\t" in line.strip() for line in content) > len(content) / 2:
        return "\t"
    first_marks = Counter(mark[0] for mark in map(_MARK.search, content) if mark)
    separator, count = first_marks.most_common(1)[0] if first_marks else (" ", 0)
    if count < len(content) / 2:
        return " "
    spaces_fit_too = all(len(line.partition(separator)[0].split()) > 1 for line in content)
    if not spaces_fit_too or path.suffix.lower() == ".csv":
        return separator
    if count < len(content) or all(line.split()[0].endswith(":") for line in content):
        return " "
    raise FinvecError(
        f"{path}: either spaces or '{separator}' may separate the columns of '{content[0]}'. "
        f"Put tabs between the columns, or name the file .csv if '{separator}' does."
    )


def _split_at_spaces(line: str) -> list[str]:
    """The cells of a typed line, such as `koira: hauva, rakki  # a remark`."""
    line = " ".join(line.split()).partition(" # ")[0]
    line = re.sub(r"^(\w+) 1 \1 2\b", r"\g<1>1 \g<1>2", line)  # the header `Word 1 Word 2`
    line = re.sub(r" ?([,/]) ", r"\1", line) if not _COMMENT_OR_SECTION.match(line) else line
    return [cell.removesuffix(":") or cell for cell in next(csv.reader([line], delimiter=" "), [])]


def _split_at(separator: str, path: Path, lines: list[str]) -> Iterator[Row]:
    # A quotation mark in a comment opens no cell.
    lines = [line.replace('"', "") if line.lstrip().startswith("#") else line for line in lines]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        if reader.line_num > line and any("\n" in cell and separator in cell for cell in cells):
            raise FinvecError(f"{path}:{line}: a quotation mark is not closed on its line")
        yield _row(line, cells)
        line = reader.line_num + 1


def _mend_typed_tabs(rows: list[Row], lines: list[str]) -> Iterator[Row]:
    """Rows typed by hand have several tabs to line them up, or spaces in place of one."""
    widest = max(len(row.filled) for row in rows)
    margin = _margin(rows)
    for row in rows:
        line = lines[row.line - 1]
        is_title = row.line == 1 and line[:1].isupper()
        if len(row.cells) == 1 and "\t" not in line and not is_title:
            yield _row(row.line, _split_at_spaces(line))
        elif len(row.cells) > margin + widest and len(row.filled) == widest:
            yield Row(row.line, [""] * margin + row.filled)
        else:
            yield row


def _margin(rows: list[Row]) -> int:
    """The number of empty columns to the left of a table."""
    return min((row.cells.index(row.filled[0]) for row in rows if len(row.filled) > 1), default=0)


def _text_sheet(path: Path) -> Sheet:
    lines = ["" if _NO_CONTENT.fullmatch(line) else line for line in read_typed_text(path).split("\n")]
    separator = _separator(path, lines)
    try:
        if separator == " ":
            rows = [_row(number, _split_at_spaces(line)) for number, line in enumerate(lines, 1)]
        else:
            rows = list(_split_at(separator, path, lines))
        if separator == "\t":
            rows = list(_mend_typed_tabs(rows, lines))
    except csv.Error as error:
        raise FinvecError(f"{path}: not a list of words ({error}). Is a quotation mark left open?") from None
    return Sheet(path, rows, spaced=separator == " ")


def _heads_row_numbers(row: Row, following: Row) -> bool:
    """Whether a leading `#` is the name of a column, and starts no comment."""
    return row.filled[0] == "#" and following.filled[0] in ("0", "1") and len(row.cells) == len(following.cells)


def _uncomment_header(rows: list[Row]) -> list[Row]:
    """The rows, with no `#` before a header such as `# word1 word2 frequency` just above the first item."""
    first_item = next((at for at, row in enumerate(rows) if not row.filled[0].startswith("#")), 0)
    if first_item == 0:
        return rows
    comment, item = rows[first_item - 1 : first_item + 1]
    names = [name for cell in comment.cells if (name := cell.lstrip("# "))]
    is_header = len(names) == len(item.cells) and all(map(is_usual, names)) and any(map(NEVER_A_WORD.fullmatch, names))
    if is_header and not all(map(is_usual, item.cells)):
        return [Row(comment.line, names), *rows[first_item:]]
    return rows


def _without_comments(rows: list[Row]) -> Iterator[Row]:
    """The rows that are neither comments nor section lines, each with its section."""
    section = None
    for row, following in zip(rows, [*rows[1:], None]):
        first = row.filled[0]
        heading = _SECTION.match(str(row))
        if heading:
            name = heading[1].lower()
            section = name.split()[0].strip(",:;") if first.startswith("-") else name
        elif not first.startswith("#") or (following and _heads_row_numbers(row, following)):
            yield Row(row.line, row.cells, section)


def read_sheet(path: Path) -> Sheet:
    """The rows that have content. Blank rows, `#` comments and section lines are not among them."""
    suffix = path.suffix.lower()
    if suffix in OTHER_FORMATS:
        raise FinvecError(f"{path}: a list cannot be read from a {suffix} file. Save it as .xlsx, .csv or plain text.")
    sheet = Sheet(path, list(workbook_rows(path)), spaced=False) if suffix in WORKBOOK_SUFFIXES else _text_sheet(path)
    rows = list(_without_comments(_uncomment_header([row for row in sheet.rows if row.cells])))
    for row in rows:
        if len(row.cells) > MOST_COLUMNS:
            raise sheet.error(row, f"more than the limit of {MOST_COLUMNS:,} columns")
    return sheet._replace(rows=rows)


def read_rows(path: Path) -> list[Row]:
    """The rows of `read_sheet`, without the empty columns to their left."""
    rows = read_sheet(path).rows
    margin = _margin(rows)
    return [row if any(row.cells[:margin]) else row._replace(cells=row.cells[margin:]) for row in rows]
