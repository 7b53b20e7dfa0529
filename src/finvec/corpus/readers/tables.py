"""CSV and TSV. A layout is a separator and a way to quote, and the one that fits the whole file is used."""

import csv
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import LONGEST_RECORD, Document, Note, matching_names
from finvec.errors import FinvecError
from finvec.io.streams import Source

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
HEADER_WITHIN = 30
"""Lines, so that a title and remarks may stand above the header."""


class _Layout(NamedTuple):
    """One way to read a table."""

    names: list[str]
    header_line: int
    """The header's number, counted from 1, or 0 if the names come from `columns`."""
    separator: str
    quoted: bool

    def __str__(self) -> str:
        quotes = "enclose cells" if self.quoted else "are text"
        return f"{SEPARATORS[self.separator]} separate the cells, and quotation marks {quotes}"


class _Fit(NamedTuple):
    """How a layout that can read the whole file comes out."""

    layout: _Layout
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


def _headers(source: Source, head: list[str], reading: Reading) -> list[_Layout]:
    """A layout for each separator with which the first line that names the text's column does so."""
    wanted = [reading.field, *reading.columns]
    usual = "\t" if source.suffix == ".tsv" else ","
    for number, line in enumerate(head, 1):
        layouts = [_Layout(_cells(line, separator), number, separator, True) for separator in SEPARATORS]
        layouts = [layout for layout in layouts if all(matching_names(layout.names, name) for name in wanted)]
        if layouts:
            return [layout for layout in layouts if len(layout.names) > 1 or layout.separator == usual]
    if matching_names(reading.columns, reading.field):
        occurring = [separator for separator in SEPARATORS if separator in "".join(head)]
        separators = occurring if occurring and len(reading.columns) > 1 else [usual]
        return [_Layout(reading.columns, 0, separator, True) for separator in separators]
    first = "".join(head).strip().partition("\n")[0][:200]
    raise FinvecError(
        f"{source}: no column '{reading.field}'; it starts {first!r}. "
        "Name the text's column with `field`, or, if there is no header, all columns with `columns`."
    )


def _layouts(source: Source, head: list[str], reading: Reading) -> list[_Layout]:
    """The layouts worth trying. Tab-separated files are written both with quoting and without."""
    layouts = []
    for layout in _headers(source, head, reading):
        if reading.quoted is not None:
            layouts.append(layout._replace(quoted=reading.quoted))
        elif layout.separator == "\t" and _has_quotation_marks(source, reading):
            layouts += [layout, layout._replace(quoted=False)]
        else:
            layouts.append(layout)
    return layouts


def _has_quotation_marks(source: Source, reading: Reading) -> bool:
    with source.text(reading.encoding) as file:
        return any('"' in line for line in file)


def _text_column(source: Source, layout: _Layout, field: str) -> int:
    names = matching_names(layout.names, field)
    if len(names) > 1:
        raise FinvecError(f"{source}: {len(names)} columns are named '{field}'. Rename all but one.")
    return layout.names.index(names[0])


def _rows(source: Source, layout: _Layout, reading: Reading) -> Iterator[list[str]]:
    """The rows under the header. A `csv.Error` gives the line at which the layout does not fit, and why."""
    width, text_column = len(layout.names), _text_column(source, layout, reading.field)
    with source.text(reading.encoding) as file:
        rows = csv.reader(
            itertools.islice(file, layout.header_line, None),
            delimiter=layout.separator,
            quoting=csv.QUOTE_MINIMAL if layout.quoted else csv.QUOTE_NONE,
            skipinitialspace=width > 1,
            strict=True,
        )
        line = layout.header_line + 1
        try:
            for row in rows:
                if width == 1 and any(row):
                    row = [layout.separator.join(row)]
                if any(map(str.strip, row[width:])):
                    raise csv.Error(f"{len(row)} cells under {width} column names")
                if len(row) <= text_column and any(map(str.isalpha, "".join(row))):
                    raise csv.Error(f"the row {layout.separator.join(row)[:40]!r} ends before the text's column")
                if any(map(str.strip, row)) and row != layout.names:  # joined files repeat the header
                    yield row
                line = layout.header_line + rows.line_num + 1
        except csv.Error as error:
            raise csv.Error(f"line {line} does not fit if {layout}: {error}") from None


def _only_fit(source: Source, layouts: list[_Layout], reading: Reading) -> _Layout:
    """The layout that reads the whole file. Full rows go before short ones."""
    fits, faults = [], []
    for layout in layouts:
        try:
            is_short = [len(row) < len(layout.names) for row in _rows(source, layout, reading)]
            fits.append(_Fit(layout, len(is_short), sum(is_short)))
        except csv.Error as fault:
            faults.append(str(fault))
    if not fits:
        raise csv.Error("; ".join(faults))
    fits = [fit for fit in fits if not fit.short_rows] or fits
    # Layouts with the same separator and rows differ only in the marks around whole cells, which the first removes.
    if len({(fit.layout.separator, fit.rows) for fit in fits}) > 1:
        readings = "; or ".join(f"{fit.rows} rows if {fit.layout}" for fit in fits)
        same_separator = len({fit.layout.separator for fit in fits}) == 1
        remedy = "Choose with `quoted: true` or `quoted: false`" if same_separator else "Add a header line"
        raise FinvecError(f"{source}: can be read in more than one way: {readings}. {remedy}.")
    return fits[0].layout


def read_table(source: Source, reading: Reading, note: Note) -> Iterator[Document]:
    """A document for each row, whose other cells are its attributes."""
    csv.field_size_limit(LONGEST_RECORD)
    with source.text(reading.encoding) as file:
        head = list(itertools.islice(file, HEADER_WITHIN))
        if all(map(str.isspace, itertools.chain(head, file))):
            return
    try:
        layouts = _layouts(source, head, reading)
        layout = layouts[0]
        if len(layouts) > 1:
            layout = _only_fit(source, layouts, reading)
            note(str(layout))
        if "".join(head[: max(layout.header_line - 1, 0)]).strip():
            note(f"the header is on line {layout.header_line}, and what stands above it is not read")
        text_name = layout.names[_text_column(source, layout, reading.field)]
        for row in _rows(source, layout, reading):
            cells = dict(itertools.zip_longest(layout.names, row[: len(layout.names)], fillvalue=""))
            yield Document(cells.pop(text_name), cells)
    except csv.Error as fault:
        raise FinvecError(
            f"{source}: {fault}. Check that line and its quotation marks; `quoted: false` reads them as text."
        ) from None
