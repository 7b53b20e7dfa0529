"""Read a table of labelled texts: CSV, TSV, JSON lines or a workbook, with a text and its label in each row."""

import csv
import io
import itertools
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from finvec.errors import FinvecError, suggest
from finvec.io.decoding import normalize, read_typed_text
from finvec.io.files import reading
from finvec.io.lists.sheets import OTHER_FORMATS, WORKBOOK_SUFFIXES, workbook_rows
from finvec.io.notes import Note

TEXT_NAMES = ("text", "sentence", "document", "teksti", "lause", "virke")
LABEL_NAMES = ("label", "category", "class", "topic", "luokka", "kategoria", "aihe")
NO_LABEL = ("", "NA", "NaN", "#N/A", "#PUUTTUU!")
"""What R, pandas and Excel write in a cell that has no value."""
HEADER_WITHIN = 10
"""Rows, so that a title may stand above the header."""
LONGEST_TEXT = 100_000_000
SEPARATORS = "\t;,|"

NumberedRows = list[tuple[int, list[str]]]
"""The cells of each row, with the line that it starts on."""


class LabelledText(NamedTuple):
    text: str
    label: str


def _split(text: str, separator: str, quoted: bool) -> NumberedRows:
    """The rows that have content. A `ValueError` holds the line and the cause if they do not make a table."""
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
    rows: NumberedRows = []
    line, width = 1, 1
    try:
        for cells in reader:
            if any(map(str.strip, cells)) and not (line == 1 and cells[0].startswith("sep=")):  # Excel's hint
                if width == 1 and len(rows) < HEADER_WITHIN:  # a title has one cell
                    width = len(cells)
                if len(cells) != width:
                    raise csv.Error(f"expected {width} cells, found {len(cells)}")
                rows.append((line, cells if quoted else [cell.strip('"') for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(line, error) from None
    return [(line, cells + [""] * (width - len(cells))) for line, cells in rows]


def _text_rows(path: Path, text: str) -> NumberedRows:
    """The rows by the first separator that gives them all the same number of cells, and more than one."""
    csv.field_size_limit(LONGEST_TEXT)
    faults = []
    # In TSV a quotation mark is more often text than not, and taking it for syntax could join two rows.
    for separator, quoted in [("\t", False), *((separator, True) for separator in SEPARATORS)]:
        try:
            rows = _split(text, separator, quoted)
        except ValueError as fault:
            if separator in text.lstrip().partition("\n")[0]:
                faults.append(fault.args)
            continue
        if not rows or len(rows[0][1]) > 1:
            return rows
    line, cause = max(faults, key=lambda fault: fault[0], default=(1, "found one column"))
    raise FinvecError(f"{path}:{line}: not a table of texts and labels ({cause}). Check its separators and quotes.")


def _json_rows(path: Path, text: str) -> NumberedRows:
    """The keys of the first object as a header, and a row for each object."""
    records = []
    for line, content in enumerate(text.split("\n"), 1):
        try:
            records += [(line, dict(json.loads(content)))] if content.strip() else []
        except (ValueError, TypeError, RecursionError):
            raise FinvecError(f"{path}:{line}: expected a JSON object on each line") from None
    names = list(records[0][1])
    return [(1, names), *((line, [_cell(record.get(name)) for name in names]) for line, record in records)]


def _workbook_rows(path: Path) -> NumberedRows:
    import pandas as pd

    with reading(path):
        sheets = pd.read_excel(path, sheet_name=None, header=None, dtype=str, keep_default_na=False, engine="openpyxl")
    filled = [sheet for sheet in sheets.values() if not sheet.empty]
    if len(filled) > 1:
        raise FinvecError(f"{path}: has several sheets ({', '.join(sheets)}). Save each as a file of its own.")
    return [(line, list(row)) for sheet in filled for line, row in enumerate(sheet.to_numpy(), 1) if any(row)]


def _cell(value: object) -> str:
    return "" if value is None else str(value)


def _rows(path: Path) -> NumberedRows:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        rows = _workbook_rows(path)
    else:
        text = read_typed_text(path)
        rows = _json_rows(path, text) if text.lstrip().startswith(('{"', "[{", "[\n")) else _text_rows(path, text)
    if len(rows) < 2:
        raise FinvecError(f"{path}: holds too few labelled texts")
    return [(line, [normalize(cell).strip() for cell in cells]) for line, cells in rows]


def _given_column(path: Path, names: list[str], column: str) -> int:
    if names.count(column.lower()) == 1:
        return names.index(column.lower())
    if column.isdecimal() and 1 <= int(column) <= len(names):
        return int(column) - 1
    advice = suggest(column, [*(name[:30] for name in names), *map(str, range(1, len(names) + 1))])
    raise FinvecError(f"{path}: found no one column '{column}'. {advice}")


def _find_columns(path: Path, rows: NumberedRows, columns: Sequence[str]) -> tuple[int, int]:
    """The places of the text and of the label. Of two unnamed columns, the text's has more distinct cells."""
    names = [name.lower() for name in rows[0][1]]
    if columns:
        places = [_given_column(path, names, column) for column in columns]
        if len(set(places)) != 2 or len(places) != 2:
            raise FinvecError(f"{path}: `columns` takes the text's column and the label's, not {', '.join(columns)}")
        return places[0], places[1]
    texts = [place for place, name in enumerate(names) if name in TEXT_NAMES]
    labels = [place for place, name in enumerate(names) if name in LABEL_NAMES]
    if len(texts) == len(labels) == 1:
        return texts[0], labels[0]
    if len(names) == 2:
        label, text = sorted((0, 1), key=lambda place: len({cells[place] for _, cells in rows}))
        return text, label
    raise FinvecError(
        f"{path}: which columns are the text and the label? The first row is {', '.join(names)[:200]}. "
        "Name the two with `columns` (--columns), the text first."
    )


def _header_place(rows: NumberedRows, text_names: set[str]) -> int:
    """The first row that names the text's column and another, or else 0. A name in many rows is only a label."""
    cell_counts = Counter(cell.lower() for _, cells in rows for cell in cells)
    for place, (_, cells) in enumerate(rows[:HEADER_WITHIN]):
        names = [cell.lower() for cell in cells if cell]
        if len(names) > 1 and any(name in text_names and (place == 0 or cell_counts[name] == 1) for name in names):
            return place
    return 0


def _first_rows(path: Path, count: int) -> list[list[str]]:
    """The cells of a file's first rows that have content, split roughly."""
    rows: Iterator[list[str]]
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        rows = (row.cells for row in workbook_rows(path))
    else:
        rows = (re.split(f"[{SEPARATORS}]", line) for line in io.StringIO(read_typed_text(path)))
    bare = ([cell.strip().strip('"').lower() for cell in cells] for cells in rows)
    return list(itertools.islice(filter(any, bare), count))


def has_usual_header(path: Path) -> bool:
    """Whether a file's header names a text and a label, as `text,label` does.

    Below the first row, such names may as well be a pair of words. They are a header only if texts follow.
    """
    if path.suffix.lower() in OTHER_FORMATS:
        return False
    rows = _first_rows(path, 2 * HEADER_WITHIN)
    for place, names in enumerate(rows[:HEADER_WITHIN]):
        if not set(names).isdisjoint(TEXT_NAMES) and not set(names).isdisjoint(LABEL_NAMES):
            are_texts = [any(len(cell.split()) > 1 for cell in cells) for cells in rows[place + 1 :]]
            return place == 0 or 2 * sum(are_texts) > len(are_texts)
    return False


def read_labelled(path: Path, columns: Sequence[str]) -> tuple[list[LabelledText], list[str]]:
    """The texts of a file, and notes on how it was read. `columns` are the text's and the label's."""
    rows, notes = _rows(path), []
    usual_names = {*TEXT_NAMES, *(column.lower() for column in columns if not column.isdecimal())}
    header = _header_place(rows, usual_names)
    if header:
        rows = rows[header:]
        english = "{file}: the header is on line {line}, and what stands above it is not read."
        notes.append(Note.of("labelled_header", english, file=path.name, line=rows[0][0]))
    text, label = _find_columns(path, rows, columns)
    first, *others = (cells for _, cells in rows)
    # A header is known by its names, or by a "label" that no other row has.
    has_header = first[text].lower() in usual_names or all(cells[label] != first[label] for cells in others)
    texts = []
    for line, cells in rows:
        if has_header and cells == first:  # files that were joined repeat it
            continue
        if not cells[text] or cells[label] in NO_LABEL:
            lacks = "label" if cells[text] else "text"
            raise FinvecError(f"{path}:{line}: the row has no {lacks}. Fill it in, or remove the row.")
        texts.append(LabelledText(cells[text], cells[label].lower()))
    shown = [f"'{first[place][:40]}'" if has_header else str(place + 1) for place in (text, label)]
    english = "{file}: the texts were read from the column {text}, and their labels from {label}."
    return texts, [*notes, Note.of("labelled_columns", english, file=path.name, text=shown[0], label=shown[1])]
