"""List every way to fill a task's row from a list's columns. One is used; several are put to the user."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from finvec.errors import FinvecError
from finvec.io.lists.column_names import WORD_ROLES, is_usual, kind_of, place_of
from finvec.io.lists.columns import ListColumn, pick_column
from finvec.io.lists.sheets import Row, Sheet
from finvec.io.notes import Note

EXPECTED = {"pairs": "two words", "similarity": "two words and a score", "analogy": "four words"}
_WIDTHS = {"pairs": 2, "similarity": 3, "analogy": 4}
_DISTANCE = re.compile(r"(?i)dist|dissim|etäisyys|erilaisuus")
_INTRUDER = re.compile(r"(?i)intruder|outlier|odd.?one|tunkeilija")
_MOST_SHOWN = 6
_ROUNDING_OF_MEANS = 0.051
_WORDS_AND_NUMBERS_ALTERNATE = [False, True, False, True]
"""Which columns hold numbers in an analogy such as `yksi 1 kaksi 2`."""


class ColumnChoice(NamedTuple):
    """A task, and its columns in the order of the task's row. More columns than that hold further targets."""

    task: str
    columns: list[ListColumn]

    @property
    def width(self) -> int:
        """The number of columns that a row needs."""
        return min(_WIDTHS[self.task], len(self.columns))

    def described(self) -> Note:
        a, b, *rest = (column.label for column in self.columns)
        if self.task == "similarity":
            return Note.of("as_similarity", "scored pairs: {a} and {b}, with the score in {c}", a=a, b=b, c=rest[0])
        if self.task == "pairs":
            return Note.of("as_pairs", "pairs: the query in {a}, its targets in {b}", a=a, b=[b, *rest])
        if not rest:
            return Note.of("as_crossed", "analogies between every two pairs of a section: {a} is to {b}", a=a, b=b)
        return Note.of("as_analogies", "analogies: {a} is to {b} as {c} is to {d}", a=a, b=b, c=rest[0], d=rest[1:])

    def options(self) -> str:
        return f"--task {self.task} --columns {','.join(str(column.index + 1) for column in self.columns)}"


def _without_labels(columns: list[ListColumn]) -> list[ListColumn]:
    """The columns that may hold a part of an item: not its number, word class, section or the like."""
    if len(columns) == 2 and all(column.name for column in columns):
        return columns
    kept = [column for column in columns if column.role not in ("other", "section")]
    kept = [column for column in kept if column.holds_words or column.holds_numbers or column.role]
    is_index = not columns[0].name and columns[0].holds_numbers and not columns[0].holds_decimals
    if is_index and all(column.name for column in columns[1:]):  # pandas and R leave its name empty
        kept = kept[1:]
    elif len(kept) > 1 and kept[0].role != "score" and kept[0].counts_rows:
        is_like_the_next = kept[0].holds_words and kept[1].cells and kept[1].cells[0][-1].isdigit()  # w1 and w2
        kept = kept if is_like_the_next else kept[1:]
    classes = [column for column in kept if column.holds_word_classes and len(column.cells) == len(kept[0].cells)]
    if sum(column.holds_words for column in kept) - len(classes) >= 2:
        kept = [column for column in kept if column not in classes]
    return kept


def _word_columns(columns: list[ListColumn]) -> list[ListColumn]:
    """The columns of test words: those named so, or else all that hold words. `word1` comes before `word2`."""
    words = [column for column in columns if column.holds_words]
    named = [column for column in words if column.role in WORD_ROLES]
    if len(named) < 2 or all(column.is_target for column in named):
        return words
    by_place = {place_of(column.name): column for column in named if place_of(column.name)}
    return [by_place[place] for place in sorted(by_place)] if len(by_place) == len(named) else named


def _mean_of_the_others(columns: list[ListColumn]) -> list[ListColumn]:
    """The one column that is the raters' average in every row, if there is one. `rater2` is one of the raters."""
    if len(columns) < 3 or len({len(column.numbers) for column in columns}) > 1:
        return []
    means = [sum(row) / len(row) for row in zip(*(column.numbers for column in columns))]
    fitting = [
        column
        for column in columns
        if not place_of(column.name)
        and all(math.isclose(*both, abs_tol=_ROUNDING_OF_MEANS) for both in zip(column.numbers, means))
    ]
    return fitting if len(fitting) == 1 and len(set(fitting[0].numbers)) > 2 else []


def _may_be_no_score(column: ListColumn, words: list[ListColumn]) -> bool:
    if _DISTANCE.search(column.name) or column.role == "other":  # a distance would turn the correlation's sign
        return True
    if column.name:
        return column.role != "score" and (not column.holds_decimals or any(word.is_target for word in words))
    return column.looks_like_counts or (not column.holds_decimals and column.index < words[-1].index)


def _score_columns(others: list[ListColumn], labels: list[ListColumn]) -> tuple[list[ListColumn], bool]:
    """The columns that may be the score, and whether their names or values make it sure that one of them is."""
    named = [column for column in others if column.role == "score" and is_usual(column.name)]
    overall = [column for column in named if not place_of(column.name)]  # `mean`, and not `rating2`
    ids = [column for column in others if not column.name and column.index == 0 and column.looks_like_counts]
    numbers = [column for column in others if column.holds_numbers and column not in ids]
    sure = overall or _mean_of_the_others(numbers)
    # Whatever its name says, a column of decimals may be the score: `mean_rating_n20` is no count.
    return sure or numbers + [column for column in labels if column.holds_decimals], bool(sure)


def _word_pairs(words: list[ListColumn], columns: list[ListColumn]) -> list[list[ListColumn]]:
    """The columns that may be the two words of a pair. Of three or more, those with no number between them."""
    if len(words) == 2:
        return [sorted(words, key=lambda column: column.is_target)]
    pairs = list(map(list, pairwise(words)))
    return [[a, b] for a, b in pairs if abs(columns.index(a) - columns.index(b)) == 1] or pairs


def _has_label_column(words: list[ListColumn]) -> bool:
    """Whether one column repeats a few words while the others repeat none. Analogies repeat whole pairs."""
    repeating = [column for column in words if len(set(column.cells)) < len(column.cells)]
    return len(repeating) == 1 and len(set(repeating[0].cells)) < len(repeating[0].cells) / 2


def _unscored_choices(words: list[ListColumn], task: str | None) -> list[ColumnChoice]:
    """The ways to read columns of words as pairs or analogies."""
    first, *rest = words
    is_series = len(rest) > 1 and all(place_of(column.name) for column in rest) and not place_of(first.name)
    is_word_and_options = is_series and first.role in WORD_ROLES  # word, option 1, option 2
    targets = rest if is_word_and_options else [column for column in words if column.is_target]
    asked = [column for column in words if column not in targets]
    if len(words) == 2:
        return [ColumnChoice("analogy" if task == "analogy" else "pairs", asked + targets)]
    if len(asked) == 1 and task is None and len({kind_of(column.name) for column in targets if column.name}) > 1:
        return [ColumnChoice("pairs", asked + chosen) for chosen in [targets, *([target] for target in targets)]]
    if targets and len(asked) in (1, 3):
        return [ColumnChoice("pairs" if len(asked) == 1 else "analogy", asked + targets)]

    is_unnamed = not any(column.name for column in words)
    is_ragged = len({len(column.cells) for column in words}) > 1
    if task == "pairs" or (task is None and is_unnamed and is_ragged):
        return [ColumnChoice("pairs", words)]
    analogies = [ColumnChoice("analogy", words[at : at + 4]) for at in range(len(words) - 3)]
    are_named_words = all(column.role in WORD_ROLES and is_usual(column.name) for column in words)
    if len(words) == 4 and (are_named_words or (is_unnamed and not _has_label_column(words))):
        return analogies
    return analogies + [ColumnChoice("pairs", list(chosen)) for chosen in [words, *pairwise(words)]]


def _all_choices(columns: list[ListColumn], labels: list[ListColumn], task: str | None) -> list[ColumnChoice]:
    words = _word_columns(columns)
    if len(words) < 2:
        return []
    scores, has_score = _score_columns([column for column in columns if column not in words], labels)
    if task and set(scores) <= set(labels):  # only `columns` makes a score of what is named as something else
        scores = []
    choices = [ColumnChoice("similarity", [*pair, score]) for pair in _word_pairs(words, columns) for score in scores]
    may_lack_score = not has_score and all(_may_be_no_score(score, words) for score in scores)
    # Words to the right of a score, as in SimVerb, describe the pair.
    if may_lack_score or task or (len(words) > 2 and words[-1].index < scores[0].index):
        choices += _unscored_choices(words, task)
    if [column.holds_numbers for column in columns] == _WORDS_AND_NUMBERS_ALTERNATE:
        choices.append(ColumnChoice("analogy", columns))
    return [choice for choice in choices if task in (None, choice.task)]


def misfit(sheet: Sheet, row: Row, task: str | None, hint: str = "") -> FinvecError:
    """The error for a row that is no item of the task."""
    expected = EXPECTED[task] if task else ", or ".join(EXPECTED.values())
    return sheet.error(row, f"expected {expected}, found {row.cells}. {hint}".rstrip())


def _refuse_stray_rows(sheet: Sheet, choice: ColumnChoice, task: str | None) -> None:
    """Stop at a row whose extra or missing cells may be a slip, such as a decimal comma among commas."""
    if sheet.header:
        named = max(len(sheet.header.cells), *(column.index + 1 for column in choice.columns))
        for row in sheet.rows:
            if len(row.cells) > named:
                hint = "Name every column, or set `columns` to the numbers of those to use (--columns)."
                raise sheet.error(row, f"found {row.cells} under {named} column names. {hint}")
        return
    width = sheet.usual_width()
    strays = [row for row in sheet.rows if len(row.filled) != width]
    if strays and choice.task == "similarity" and task is None and width == 2:
        raise misfit(sheet, strays[0], "pairs")
    widths_are_meant = not sheet.spaced and (task is not None or len(strays) > len(sheet.rows) / 2)
    if strays and len(choice.columns) > choice.width and not widths_are_meant:
        hint = "If it is a title, start it with #. " if strays[0] is sheet.rows[0] else ""
        hint += f"If a query may have several targets, set `task` and `columns` ({choice.options()})."
        expected = {2: "two words", 4: "four words"}.get(width, f"{width} cells")
        raise sheet.error(strays[0], f"expected {expected}, found {strays[0].cells}. {hint}")


def _by_position(sheet: Sheet, columns: list[ListColumn], task: str | None) -> ColumnChoice:
    """The choice for a list whose words look like numbers, as years do."""
    if len(columns) == 2 and columns[1].holds_numbers:
        raise sheet.error(sheet.rows[0], f"expected two words before the score, found {sheet.rows[0].cells}")
    if len(columns) != _WIDTHS[task or "pairs"]:
        raise misfit(sheet, sheet.rows[0], task, "To say which columns to use, set `columns` (--columns).")
    return ColumnChoice(task or "pairs", columns)


def only_choice(sheet: Sheet, columns: list[ListColumn], task: str | None) -> ColumnChoice:
    """The one choice of columns that fits the whole list."""
    for column in columns:
        if _INTRUDER.search(column.name):
            raise FinvecError(
                f"{sheet.path}: the column {column.label} suggests ready-made sets with an odd one out. finvec draws "
                "the sets itself, from a file of words for each category (`task: intrusion`). Or set `columns`."
            )
    candidates = _without_labels(columns)
    labels = [column for column in columns if column not in candidates]
    choices = _all_choices(candidates, labels, task) or [_by_position(sheet, candidates, task)]
    if len(choices) > 1:
        first = sheet.rows[0]
        listed = "".join(f"\n  {choice.options()}  for {choice.described()}" for choice in choices[:_MOST_SHOWN])
        if not sheet.header and all(cell.isdecimal() for cell in first.cells[-2:]):
            listed += "\nIf a decimal comma has split a score in two, save the file with semicolons."
        ways = f"{first.cells} can be read in {len(choices)} ways"
        raise sheet.error(first, f"{ways}. Choose with `task` and `columns`:{listed}")
    _refuse_stray_rows(sheet, choices[0], task)
    return choices[0]


def given_choice(sheet: Sheet, columns: list[ListColumn], wanted: list[str], task: str | None) -> ColumnChoice:
    """The choice that the setting `columns` makes."""
    chosen = [pick_column(sheet, columns, name) for name in wanted]
    if len(set(chosen)) < len(chosen):
        raise FinvecError(f"{sheet.path}: `columns` names a column twice: {', '.join(wanted)}")
    if task is None and len(chosen) == 3 and (chosen[2].holds_numbers or chosen[2].role == "score"):
        task = "similarity"
    if task is None and len(chosen) == 4 and not chosen[2].is_target and len(chosen[3].cells) == len(chosen[0].cells):
        task = "analogy"
    are_numbers = [column.holds_numbers for column in chosen[2:]]
    fits = {
        "pairs": len(chosen) >= 2 and not any(are_numbers),
        "similarity": len(chosen) == 3,
        "analogy": len(chosen) == 2 or (len(chosen) >= 4 and not all(are_numbers[:2])),
    }
    if not fits[task or "pairs"]:
        expected = ", or ".join(EXPECTED.values())
        raise FinvecError(f"{sheet.path}: `columns` is {', '.join(wanted)}, but a row is {expected}")
    return ColumnChoice(task or "pairs", chosen)
