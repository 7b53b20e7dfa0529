"""Work out every reading that fits a list. One is used; several are put to the user."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from finvec.errors import FinvecError
from finvec.io.lists.column_names import WORD_ROLES, is_usual, kind_of, place_of
from finvec.io.lists.columns import Column
from finvec.io.lists.headers import Table, usual_width
from finvec.io.lists.sheets import Row, Sheet
from finvec.io.notes import Note

EXPECTED = {"pairs": "two words", "similarity": "two words and a score", "analogy": "four words"}
_WIDTHS = {"pairs": 2, "similarity": 3, "analogy": 4}
_DISTANCE = re.compile(r"(?i)dist|dissim|etäisyys|erilaisuus")
_INTRUDER = re.compile(r"(?i)intruder|outlier|odd.?one|tunkeilija")
_MOST_SHOWN = 6
_ROUNDING_OF_MEANS = 0.051


class Reading(NamedTuple):
    """A task, and its columns in the order of the task's row. More columns than that hold further targets."""

    task: str
    columns: list[Column]

    @property
    def width(self) -> int:
        """The number of columns that a row needs."""
        return min(_WIDTHS[self.task], len(self.columns))

    def described(self) -> Note:
        a, b, *rest = (column.label for column in self.columns)
        if self.task == "similarity":
            english = "scored pairs: {first} and {second}, with the score in {score}"
            return Note.of("as_similarity", english, first=a, second=b, score=rest[0])
        if self.task == "pairs":
            english = "pairs: the query in {query}, its targets in {targets}"
            return Note.of("as_pairs", english, query=a, targets=[b, *rest])
        if not rest:
            return Note.of(
                "as_crossed_pairs", "analogies between every two pairs of a section: {a} is to {b}", a=a, b=b
            )
        english = "analogies: {a} is to {b} as {c} is to {targets}"
        return Note.of("as_analogies", english, a=a, b=b, c=rest[0], targets=rest[1:])

    def options(self) -> str:
        return f"--task {self.task} --columns {','.join(str(column.index + 1) for column in self.columns)}"


def _is_target(column: Column) -> bool:
    return column.role in ("target", "targets")


def _without_labels(columns: list[Column]) -> list[Column]:
    """The columns that may hold a part of an item: not its number, word class, section or the like."""
    if len(columns) == 2 and all(column.name for column in columns):
        return columns
    kept = [column for column in columns if column.role not in ("other", "section")]
    kept = [column for column in kept if column.holds_words or column.holds_numbers or column.role]
    is_index = not columns[0].name and columns[0].holds_numbers and columns[0].holds_whole_numbers
    if is_index and all(column.name for column in columns[1:]):  # pandas and R leave its name empty
        kept = kept[1:]
    elif len(kept) > 1 and kept[0].role != "score" and kept[0].counts_rows:
        is_like_the_next = kept[0].holds_words and kept[1].cells and kept[1].cells[0][-1].isdigit()  # w1 and w2
        kept = kept if is_like_the_next else kept[1:]
    classes = [column for column in kept if column.role is None and column.holds_word_classes]
    classes = [column for column in classes if len(column.cells) == len(kept[0].cells)]
    if sum(column.holds_words for column in kept) - len(classes) >= 2:
        kept = [column for column in kept if column not in classes]
    return kept


def _word_columns(columns: list[Column]) -> list[Column]:
    """The columns of test words: those named so, or else all that hold words. `word1` comes before `word2`."""
    words = [column for column in columns if column.holds_words]
    named = [column for column in words if column.role in WORD_ROLES]
    if len(named) < 2 or all(map(_is_target, named)):
        return words
    places = [place_of(column.name) for column in named]
    if all(places) and len(set(places)) == len(places):
        named.sort(key=lambda column: place_of(column.name))
    return named


def _mean_of_the_others(columns: list[Column]) -> Column | None:
    """The one column that is the raters' average in every row, if there is one."""
    if len(columns) < 3 or len({len(column.numbers) for column in columns}) > 1:
        return None
    means = [sum(row) / len(row) for row in zip(*(column.numbers for column in columns))]
    fitting = [
        column
        for column in columns
        if not place_of(column.name)  # `rater2` is one of the raters
        and all(math.isclose(*both, abs_tol=_ROUNDING_OF_MEANS) for both in zip(column.numbers, means))
    ]
    return fitting[0] if len(fitting) == 1 and len(set(fitting[0].numbers)) > 2 else None


def _score_columns(columns: list[Column], words: list[Column]) -> tuple[list[Column], bool]:
    """The columns that may be the score, and whether the list may also have no score at all."""
    others = [column for column in columns if column not in words]
    named = [column for column in others if column.role == "score" and is_usual(column.name)]
    overall = [column for column in named if not place_of(column.name)]  # `mean`, and not `rating2`
    if overall:
        return overall, False
    ids = [column for column in others if not column.name and column.index == 0 and column.looks_like_counts]
    numbers = [column for column in others if column.holds_numbers and column not in ids]
    mean = _mean_of_the_others(numbers)
    if mean:
        return [mean], False

    def may_be_no_score(column: Column) -> bool:
        if _DISTANCE.search(column.name):  # it would turn the correlation's sign
            return True
        if column.role == "score":
            return False
        if column.name:
            return column.holds_whole_numbers or any(map(_is_target, words))
        return column.looks_like_counts or (column.holds_whole_numbers and column.index < words[-1].index)

    return numbers, all(map(may_be_no_score, numbers))


def _word_pairs(words: list[Column], columns: list[Column]) -> list[list[Column]]:
    """The columns that may be the two words of a pair. Of three or more, those with no number between them."""
    if len(words) == 2:
        return [sorted(words, key=_is_target)]
    neighbours = [list(pair) for pair in pairwise(words) if abs(columns.index(pair[0]) - columns.index(pair[1])) == 1]
    return neighbours or [list(pair) for pair in pairwise(words)]


def _target_columns(words: list[Column]) -> list[Column]:
    """The columns that are named as targets, or as a series after one word: `word, option 1, option 2`."""
    first, *rest = words
    is_series = len(rest) > 1 and all(place_of(column.name) for column in rest) and not place_of(first.name)
    if is_series and first.role in WORD_ROLES:
        return rest
    return [column for column in words if _is_target(column)]


def _has_label_column(words: list[Column]) -> bool:
    """Whether one column repeats a few words while the others repeat none. Analogies repeat whole pairs."""
    repeating = [column for column in words if len(set(column.cells)) < len(column.cells)]
    return len(repeating) == 1 and len(set(repeating[0].cells)) < len(repeating[0].cells) / 2


def _unscored_readings(words: list[Column], task: str | None) -> list[Reading]:
    """The ways to read columns of words as pairs or analogies."""
    targets = _target_columns(words)
    asked = [column for column in words if column not in targets]
    if len(words) == 2:
        return [Reading("analogy" if task == "analogy" else "pairs", asked + targets)]
    if len(asked) == 1 and task is None and len({kind_of(column.name) for column in targets if column.name}) > 1:
        return [Reading("pairs", asked + targets), *(Reading("pairs", [*asked, target]) for target in targets)]
    if targets and len(asked) in (1, 3):
        return [Reading("pairs" if len(asked) == 1 else "analogy", asked + targets)]

    with_targets = Reading("pairs", words)
    analogies = [Reading("analogy", words[at : at + 4]) for at in range(len(words) - 3)]
    is_unnamed = not any(column.name for column in words)
    is_ragged = len({len(column.cells) for column in words}) > 1
    if task == "pairs" or (task is None and is_unnamed and is_ragged):
        return [with_targets]
    if len(words) == 4:
        is_named_so = all(column.role in WORD_ROLES and is_usual(column.name) for column in words)
        if is_named_so or (is_unnamed and not _has_label_column(words)):
            return analogies
    return [*analogies, with_targets, *(Reading("pairs", list(pair)) for pair in pairwise(words))]


def _readings(columns: list[Column], task: str | None) -> Iterator[Reading]:
    """Every way to find the row of a task in the columns."""
    words = _word_columns(columns)
    if len(words) < 2:
        return
    scores, may_lack_score = _score_columns(columns, words)
    for pair in _word_pairs(words, columns):
        yield from (Reading("similarity", [*pair, score]) for score in scores)
    # Words to the right of a score, as in SimVerb, describe the pair.
    if may_lack_score or task or (len(words) > 2 and words[-1].index < scores[0].index):
        yield from _unscored_readings(words, task)
    if [column.holds_numbers for column in columns] == [False, True, False, True]:  # yksi 1 kaksi 2
        yield Reading("analogy", columns)


def misfit(path: Path, row: Row, task: str | None, hint: str = "") -> FinvecError:
    """The error for a row that is no item of the task."""
    expected = EXPECTED[task] if task else ", or ".join(EXPECTED.values())
    return FinvecError(f"{path}:{row.line}: expected {expected}, found {row.cells}. {hint}".rstrip())


def _refuse_unnamed_cells(path: Path, header: Row, body: list[Row], reading: Reading) -> None:
    """Stop at a row that is wider than its header, as a decimal comma among commas makes it."""
    named = max(len(header.cells), *(column.index + 1 for column in reading.columns))
    for row in body:
        if len(row.cells) > named:
            raise FinvecError(
                f"{path}:{row.line}: found {row.cells} under {named} column names. "
                "Name every column, or set `columns` to the numbers of those to use (--columns)."
            )


def _refuse_stray_rows(sheet: Sheet, body: list[Row], reading: Reading, task: str | None) -> None:
    """Stop at a row whose extra or missing cells may be a slip, where no header or setting says otherwise."""
    width = usual_width(body)
    strays = [row for row in body if len(row.filled) != width]
    if reading.task == "similarity" and task is None and width == 2 and strays:
        raise misfit(sheet.path, strays[0], "pairs")
    has_further_targets = len(reading.columns) > reading.width
    widths_are_meant = not sheet.spaced and (task is not None or len(strays) > len(body) / 2)
    if not strays or not has_further_targets or widths_are_meant:
        return
    hint = "If it is a title, start it with #. " if strays[0] is body[0] else ""
    hint += f"If a query may have several targets, set `task` and `columns` ({reading.options()})."
    if width in (2, 4):
        raise misfit(sheet.path, strays[0], "pairs" if width == 2 else "analogy", hint)
    raise FinvecError(f"{sheet.path}:{strays[0].line}: found {strays[0].cells} among rows of {width} cells. {hint}")


def _by_position(path: Path, table: Table, columns: list[Column], task: str | None) -> Reading:
    """The reading of a list whose words look like numbers, as years do."""
    task_of_width = {width: name for name, width in _WIDTHS.items()}.get(len(columns))
    if len(columns) == 2 and columns[1].holds_numbers:
        raise FinvecError(
            f"{path}:{table.body[0].line}: expected two words before the score, found {table.body[0].cells}"
        )
    if task_of_width and task_of_width == (task or "pairs"):
        return Reading(task_of_width, columns)
    raise misfit(path, table.body[0], task, "To say which columns to use, set `columns` (--columns).")


def find_reading(sheet: Sheet, table: Table, columns: list[Column], task: str | None) -> Reading:
    """The one reading that fits the whole list."""
    for column in columns:
        if _INTRUDER.search(column.name):
            raise FinvecError(
                f"{sheet.path}: the column {column} suggests ready-made sets with an odd one out. finvec draws the "
                "sets itself, from a file of words for each category (`task: intrusion`). Or set `columns`."
            )
    candidates = _without_labels(columns)
    readings = [reading for reading in _readings(candidates, task) if task in (None, reading.task)]
    if len(readings) > 1:
        choices = "".join(f"\n  {reading.options()}  for {reading.described()}" for reading in readings[:_MOST_SHOWN])
        if not table.header and all(cell.isdecimal() for cell in table.body[0].cells[-2:]):
            choices += "\nIf a decimal comma has split a score in two, save the file with semicolons."
        raise FinvecError(
            f"{sheet.path}:{table.body[0].line}: {table.body[0].cells} can be read in {len(readings)} ways. "
            f"Choose with `task` and `columns`:{choices}"
        )
    reading = readings[0] if readings else _by_position(sheet.path, table, candidates, task)
    if table.header:
        _refuse_unnamed_cells(sheet.path, table.header, table.body, reading)
    else:
        _refuse_stray_rows(sheet, table.body, reading, task)
    return reading


def pick_column(path: Path, columns: list[Column], wanted: str) -> Column:
    """The column that the user means by a name, or by a number from 1."""
    if wanted.isdecimal():
        found = [column for column in columns if column.index + 1 == int(wanted)]
    else:
        found = [column for column in columns if column.name.lower() == wanted.lower()]
    if len(found) > 1:
        raise FinvecError(f"{path}: {len(found)} columns are named '{wanted}'. Give `columns` as numbers.")
    if not found:
        numbers = ", ".join(str(column.index + 1) for column in columns)
        raise FinvecError(f"{path}: `columns` names column {wanted}, but the columns with content are {numbers}")
    return found[0]


def given_reading(path: Path, columns: list[Column], wanted: list[str], task: str | None) -> Reading:
    """The reading that the setting `columns` asks for."""
    chosen = [pick_column(path, columns, name) for name in wanted]
    if len(set(chosen)) < len(chosen):
        raise FinvecError(f"{path}: `columns` names a column twice: {', '.join(wanted)}")
    if task is None:
        task = "pairs"
        if len(chosen) == 3 and (chosen[2].holds_numbers or chosen[2].role == "score"):
            task = "similarity"
        elif len(chosen) == 4 and not _is_target(chosen[2]) and len(chosen[3].cells) == len(chosen[0].cells):
            task = "analogy"
    fits = {
        "pairs": len(chosen) >= 2 and not any(column.holds_numbers for column in chosen[2:]),
        "similarity": len(chosen) == 3,
        "analogy": len(chosen) == 2 or len(chosen) >= 4,
    }
    if not fits[task] or (len(chosen) > 3 and chosen[2].holds_numbers and chosen[3].holds_numbers):
        raise FinvecError(f"{path}: `columns` is {', '.join(wanted)}, but a row is {', or '.join(EXPECTED.values())}")
    return Reading(task, chosen)
