"""CSV and TSV. A dialect is a separator and a way to quote, and the one that fits the whole file is used."""

import csv
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from finvec.config.schema.reading import Reading
from finvec.corpus.articles import matching_names
from finvec.corpus.readers.document import LONGEST_RECORD, Document, ReadingLog
from finvec.corpus.readers.lines import text_of_cells
from finvec.errors import FinvecError
from finvec.io.notes import Note
from finvec.io.streams import Source

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
HEADER_WITHIN = 30
"""Lines, so that a title and remarks may stand above the header."""


class _Dialect(NamedTuple):
    """One way to read a table."""

    names: list[str]
    header_line: int
    """The header's number, counted from 1, or 0 if the names come from `columns`."""
    separator: str
    quoted: bool

    def described(self) -> Note:
        separator = Note.of(SEPARATORS[self.separator], SEPARATORS[self.separator])
        if self.quoted:
            english = "{separator} separate the cells, and quotation marks enclose cells"
            return Note.of("quoted_cells", english, separator=separator)
        english = "{separator} separate the cells, and quotation marks are text"
        return Note.of("unquoted_cells", english, separator=separator)


class _Fit(NamedTuple):
    """How a dialect that can read the whole file comes out."""

    dialect: _Dialect
    rows: int
    short_rows: int
    """Rows that leave out their last cells."""


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def starts_with_header(lines: Sequence[str], field: str) -> bool:
    """Whether the first line names `field` among other columns, and the next has the same separator."""
    for separator in SEPARATORS:
        if len(lines) > 1 and separator in lines[0] and separator in lines[1]:
            names = _cells(lines[0], separator)
            is_prose = separator != "\t" and all(part.startswith(" ") for part in lines[0].split(separator)[1:])
            if matching_names(names, field) and not is_prose:
                return True
    return False


def _headers(source: Source, head: list[str], reading: Reading) -> list[_Dialect]:
    """A dialect for each separator with which the first line that names the text's column does so."""
    wanted = [*reading.field, *reading.columns]
    usual = "\t" if source.suffix == ".tsv" else ","
    for number, line in enumerate(head, 1):
        dialects = [_Dialect(_cells(line, separator), number, separator, True) for separator in SEPARATORS]
        dialects = [dialect for dialect in dialects if all(matching_names(dialect.names, name) for name in wanted)]
        if dialects:
            return [dialect for dialect in dialects if len(dialect.names) > 1 or dialect.separator == usual]
    if all(matching_names(reading.columns, field) for field in reading.field):
        occurring = [separator for separator in SEPARATORS if separator in "".join(head)]
        separators = occurring if occurring and len(reading.columns) > 1 else [usual]
        return [_Dialect(reading.columns, 0, separator, True) for separator in separators]
    names = [name for line in head for separator in SEPARATORS for name in _cells(line, separator)]
    missing = next((field for field in reading.field if not matching_names(names, field)), reading.field[0])
    first = "".join(head).strip().partition("\n")[0][:200]
    raise FinvecError(
        f"{source}: no column '{missing}'; it starts {first!r}. "
        "Name the text's column with `field`, or, if there is no header, all columns with `columns`."
    )


def _dialects(source: Source, head: list[str], reading: Reading) -> list[_Dialect]:
    """The dialects worth trying. Tab-separated files are written both with quoting and without."""
    dialects = []
    for dialect in _headers(source, head, reading):
        if reading.quoted is not None:
            dialects.append(dialect._replace(quoted=reading.quoted))
        elif dialect.separator == "\t" and _has_quotation_marks(source, reading):
            dialects += [dialect, dialect._replace(quoted=False)]
        else:
            dialects.append(dialect)
    return dialects


def _has_quotation_marks(source: Source, reading: Reading) -> bool:
    with source.text(reading.encoding) as file:
        return any('"' in line for line in file)


def _text_column(source: Source, dialect: _Dialect, field: str) -> int:
    names = matching_names(dialect.names, field)
    if len(names) > 1:
        raise FinvecError(f"{source}: {len(names)} columns are named '{field}'. Rename all but one.")
    return dialect.names.index(names[0])


def _rows(source: Source, dialect: _Dialect, reading: Reading) -> Iterator[list[str]]:
    """The rows under the header. A `csv.Error` gives the line at which the dialect does not fit, and why."""
    width = len(dialect.names)
    text_column = min(_text_column(source, dialect, field) for field in reading.field)
    with source.text(reading.encoding) as file:
        rows = csv.reader(
            itertools.islice(file, dialect.header_line, None),
            delimiter=dialect.separator,
            quoting=csv.QUOTE_MINIMAL if dialect.quoted else csv.QUOTE_NONE,
            skipinitialspace=width > 1,
            strict=True,
        )
        line = dialect.header_line + 1
        try:
            for row in rows:
                if width == 1 and any(row):
                    row = [dialect.separator.join(row)]
                if any(map(str.strip, row[width:])):
                    raise csv.Error(f"{len(row)} cells under {width} column names")
                if len(row) <= text_column and any(map(str.isalpha, "".join(row))):
                    raise csv.Error(f"the row {dialect.separator.join(row)[:40]!r} ends before the text's column")
                if any(map(str.strip, row)) and row != dialect.names:  # joined files repeat the header
                    yield row
                line = dialect.header_line + rows.line_num + 1
        except csv.Error as error:
            raise csv.Error(f"line {line} does not fit if {dialect.described()}: {error}") from None


def _only_fit(source: Source, dialects: list[_Dialect], reading: Reading) -> _Dialect:
    """The dialect that reads the whole file. Full rows go before short ones."""
    fits, faults = [], []
    for dialect in dialects:
        try:
            is_short = [len(row) < len(dialect.names) for row in _rows(source, dialect, reading)]
            fits.append(_Fit(dialect, len(is_short), sum(is_short)))
        except csv.Error as fault:
            faults.append(str(fault))
    if not fits:
        raise csv.Error("; ".join(faults))
    fits = [fit for fit in fits if not fit.short_rows] or fits
    # Layouts with the same separator and rows differ only in the marks around whole cells, which the first removes.
    if len({(fit.dialect.separator, fit.rows) for fit in fits}) > 1:
        readings = "; or ".join(f"{fit.rows} rows if {fit.dialect.described()}" for fit in fits)
        same_separator = len({fit.dialect.separator for fit in fits}) == 1
        remedy = "Choose with `quoted: true` or `quoted: false`" if same_separator else "Add a header line"
        raise FinvecError(f"{source}: can be read in more than one way: {readings}. {remedy}.")
    return fits[0].dialect


def read_table(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """A document for each row, whose other cells are its attributes."""
    csv.field_size_limit(LONGEST_RECORD)
    with source.text(reading.encoding) as file:
        head = list(itertools.islice(file, HEADER_WITHIN))
        if all(map(str.isspace, itertools.chain(head, file))):
            return
    try:
        dialects = _dialects(source, head, reading)
        dialect = dialects[0]
        if len(dialects) > 1:
            dialect = _only_fit(source, dialects, reading)
            log.note(source, dialect.described())
        if "".join(head[: max(dialect.header_line - 1, 0)]).strip():
            english = "the header is on line {line}, and what stands above it is not read"
            log.note(source, Note.of("header_line", english, line=dialect.header_line))
        text_names = [dialect.names[_text_column(source, dialect, field)] for field in reading.field]
        others = [name for name in dialect.names if name not in text_names or name.lower() == "title"]
        for row in _rows(source, dialect, reading):
            cells = dict(itertools.zip_longest(dialect.names, row[: len(dialect.names)], fillvalue=""))
            text = text_of_cells(map(cells.__getitem__, text_names), source, reading, log)
            yield Document(text, {name: cells[name] for name in others})
    except csv.Error as fault:
        raise FinvecError(
            f"{source}: {fault}. Check that line and its quotation marks; `quoted: false` reads them as text."
        ) from None
