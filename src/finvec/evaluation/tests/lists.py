"""Users' own tests: the items of a list of pairs, scored pairs, analogies or words."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import permutations
from pathlib import Path
from typing import NamedTuple

from finvec.errors import FinvecError
from finvec.evaluation.tests.items import Item
from finvec.io.lists.choices import ColumnChoice, given_choice, misfit, only_choice
from finvec.io.lists.columns import ListColumn, find_columns, pick_column, to_number
from finvec.io.lists.headers import split_header
from finvec.io.lists.sheets import NUMBER, Row, Sheet, read_sheet
from finvec.io.notes import Note

MOST_CROSSED_ANALOGIES = 250_000
_FINNSIM_SCORE = 2
_BETWEEN_TARGETS = re.compile(r"\s*[,;/|]\s*")
_PRINTED_LIST = re.compile(r"""[\[{](['"].*['"])[\]}]""")
_NO_TARGET = ("NA", "N/A", "#N/A", "#PUUTTUU!", "NaN", "-", "–")
"""What R, Excel and people put in the cell of a further target that is missing."""
_MONTHS = ("tammi", "helmi", "maalis", "huhti", "touko", "kesä", "heinä", "elo", "syys", "loka", "marras", "joulu")
_FINNISH_DATE = re.compile(rf"(\d{{1,2}})\.({'|'.join(_MONTHS)})\w*")
_OTHER_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d*|\d+[- ][A-Za-z]{3}|[A-Za-z]{3}-\d+")


class ListedItems(NamedTuple):
    """The items of one file, and how it was read."""

    task: str
    items: list[Item]
    notes: list[str]
    """A note on every row that is not an item."""
    reading: str
    """A sentence on which columns were used, and as what."""


def _read_items(path: Path, columns: list[str] | None) -> tuple[Sheet, list[str]]:
    """The sheet with only its items in `rows`, and a note on each row that is left out."""
    sheet = split_header(read_sheet(path), columns)

    def skipped(key: str, english: str, rows: Iterable[Row]) -> list[str]:
        return [Note.of(key, english, place=f"{path.name}:{row.line}", row=str(row)) for row in rows]

    notes = skipped("skipped_title", "{place}: skipped the title '{row}'.", sheet.titles)
    if header := sheet.header:
        repeats = [row for row in sheet.rows if row.cells == header.cells]
        notes += skipped("skipped_header", "{place}: skipped the header '{row}'.", [header])
        notes += skipped("repeated_header", "{place}: skipped the header, repeated.", repeats)
        sheet = sheet._replace(rows=[row for row in sheet.rows if row.cells != header.cells])
    if not sheet.rows:
        raise FinvecError(f"{path}: holds no test items")
    return sheet, notes


def _restore_dates(rows: list[Row]) -> list[str]:
    """Turn FinnSim's dates, such as `1.elo`, back into the scores that they were. Returns a note if it had any."""
    restored = []
    for row in rows:
        date = _FINNISH_DATE.fullmatch(row.cell(_FINNSIM_SCORE))
        if date:
            row.cells[_FINNSIM_SCORE] = f"{date[1]}.{_MONTHS.index(date[2]) + 1}"
            restored.append(Note.of("restored_date", "{date} as {score}", date=date[0], score=row.cell(_FINNSIM_SCORE)))
    english = "Restored {count} scores that a spreadsheet had turned into dates: {scores}."
    return [Note.of("restored_dates", english, count=len(restored), scores=restored)] if restored else []


def _score(sheet: Sheet, row: Row, cell: str) -> float:
    if NUMBER.fullmatch(cell) and math.isfinite(to_number(cell)):
        return to_number(cell)
    is_date = _FINNISH_DATE.fullmatch(cell.lower()) or _OTHER_DATE.fullmatch(cell)
    cause = " A spreadsheet may have turned the number into a date." if is_date else ""
    raise sheet.error(row, f"expected a score, found '{cell}'.{cause}")


def _alternatives(cells: list[str]) -> list[str]:
    """Each word of cells such as `hauva/rakki`, `hauva, rakki` or pandas's `['hauva', 'rakki']`, once."""
    words = []
    for cell in cells:
        printed = _PRINTED_LIST.fullmatch(cell)
        if printed:
            words += [word.strip("'\"") for word in _BETWEEN_TARGETS.split(printed[1])]
        else:
            words += _BETWEEN_TARGETS.split(cell)
    return list(dict.fromkeys(filter(None, words)))


def _analogy(section: str, a: str, b: str, c: str, targets: list[str]) -> Item:
    # Analogy sets ask for the same answer from many example pairs, so those items make a group.
    return Item(section, [a, b, c], targets, None, " ".join([c, *targets]).lower())


def _item(sheet: Sheet, row: Row, choice: ColumnChoice, section: str) -> Item:
    cells = [row.cell(column.index) for column in choice.columns]
    *asked, first_target = cells[: choice.width]
    further_targets = [cell for cell in cells[choice.width :] if cell not in _NO_TARGET]
    targets = _alternatives([first_target, *further_targets])
    if not all(asked) or not targets:
        raise misfit(sheet, row, "pairs" if choice.width == 2 else choice.task)
    if choice.task == "similarity":
        return Item(section, asked, [], _score(sheet, row, cells[-1]))
    if len(asked) == 1:
        return Item(section, asked, targets)
    a, b, c = asked
    return _analogy(section, a, _BETWEEN_TARGETS.split(b)[0] or b, c, targets)


def _crossed(path: Path, pairs: list[Item]) -> list[Item]:
    """An analogy for every two pairs of a section, as in BATS. The example pair uses its first target."""
    sections = defaultdict(list)
    for pair in pairs:
        sections[pair.section].append(pair)
    count = sum(math.perm(len(members), 2) for members in sections.values())
    if count > MOST_CROSSED_ANALOGIES:
        raise FinvecError(f"{path}: its pairs make {count:,} analogies; the limit is {MOST_CROSSED_ANALOGIES:,}")
    for section, members in sections.items():
        if len(members) < 2:
            raise FinvecError(f"{path}: an analogy takes two pairs, but the section '{section}' has one")
    return [
        _analogy(section, example.words[0], example.targets[0], asked.words[0], asked.targets)
        for section, members in sections.items()
        for example, asked in permutations(members, 2)
    ]


def _describe(path: Path, choice: ColumnChoice, unused: list[ListColumn], items: list[Item]) -> str:
    note = Note.of("read_as", "{file}: read as {choice}.", file=path.name, choice=choice.described())
    several = sum(len(item.targets) > 1 for item in items)
    if several:
        english = "{start} Items with several targets, any of which is a hit: {count}."
        note = Note.of("several_targets", english, start=note, count=several)
    if unused:
        labels = [column.label for column in unused]
        note = Note.of("unused_columns", "{start} Columns not used: {columns}.", start=note, columns=labels)
    return note


def read_list(
    path: Path, task: str | None, columns: list[str] | None = None, section: str = "all", mend_dates: bool = False
) -> ListedItems:
    """The items of a file. Those that the file puts in no section get `section`."""
    sheet, notes = _read_items(path, columns)
    if mend_dates:
        notes += _restore_dates(sheet.rows)
    found = find_columns(sheet)
    choice = given_choice(sheet, found, columns, task) if columns else only_choice(sheet, found, task)
    others = [column for column in found if column not in choice.columns]
    sections = next((column for column in others if column.role == "section"), None)

    items = []
    for row in sheet.rows:
        named = row.cell(sections.index).lower() if sections else None
        items.append(_item(sheet, row, choice, named or row.section or section))
    if choice.task == "analogy" and choice.width == 2:
        items = _crossed(path, items)
    description = _describe(path, choice, [column for column in others if column is not sections], items)
    # The last two of four words may be further targets, and whole numbers may be counts.
    may_be_pairs = choice.task == "analogy" or (choice.task == "similarity" and not choice.columns[2].holds_decimals)
    if may_be_pairs and not (sheet.header or task or columns):
        english = "{start} No header confirms this. If the rows are queries and their targets, set `task: pairs`."
        description = Note.of("unconfirmed", english, start=description)
    return ListedItems(choice.task, items, notes, description)


def read_category(path: Path, columns: list[str] | None) -> tuple[list[str], list[str]]:
    """The words of one category of an intrusion test, and notes on the rows that are left out."""
    if columns:
        if len(columns) > 1:
            raise FinvecError(f"{path}: an intrusion test takes one column, but `columns` is {', '.join(columns)}")
        sheet, notes = _read_items(path, columns)
        return pick_column(sheet, find_columns(sheet), columns[0]).cells, notes
    sheet = read_sheet(path)
    for row in sheet.rows:
        if len(row.filled) > 1 and not sheet.spaced:
            raise sheet.error(row, f"expected one word, found {row.cells}. Set `columns` (--columns).")
    return list(map(str, sheet.rows)), []
