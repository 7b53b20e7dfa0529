"""Lists of words that users bring: a file of words, and the poles of an axis."""

import re
from pathlib import Path

from finvec.errors import FinvecError
from finvec.io.lists.sheets import read_sheet
from finvec.progress import log

WORD_HEADINGS = ("word", "words", "sana", "sanat")
_NUMBER = re.compile(r"[-+−]?[\d., ]+%?")
_BETWEEN_PAIRS = re.compile(r"[,;\n]")


def read_word_file(path: Path) -> list[str]:
    """A word or phrase on each line, words on one line, or a table's column headed `word`. Each word comes once."""
    sheet = read_sheet(path)
    rows = sheet.rows
    # A table's header is its first row of several cells, since a title may stand above it.
    widths = [len(row.filled) for row in rows]
    first = 0 if sheet.spaced else next((at for at, width in enumerate(widths) if width > 1), 0)
    headings = [cell.lower() for cell in rows[first].cells] if rows else []
    columns = [at for at, heading in enumerate(headings) if heading in WORD_HEADINGS]
    if len(columns) == 1 and (len(rows) > 1 or "word" in headings):
        if headings[columns[0]] != "word" and max(widths) == 1:
            log.warning("%s: '%s' is taken as the list's heading", path, headings[columns[0]])
        is_one_column = sheet.spaced and widths[0] == 1
        words = [" ".join(row.filled) if is_one_column else row.cell(columns[0]) for row in rows[first + 1 :]]
    elif len(rows) == 1:
        words = rows[0].filled
    else:
        words = []
        for row in rows:
            cells = [cell for cell in row.filled if not _NUMBER.fullmatch(cell)] or row.filled
            if len(cells) > 1 and not sheet.spaced:
                raise FinvecError(
                    f"{path}:{row.line}: expected one word, found {', '.join(cells):.80}. "
                    "In a table, head the column of the words `word`."
                )
            words.append(" ".join(cells))
    if not any(words):
        raise FinvecError(f"{path}: holds no words")
    return list(dict.fromkeys(filter(None, words)))


def parse_poles(text: str) -> list[tuple[str, str]]:
    """The pairs of `mies:nainen, poika:tyttö`."""
    pairs = []
    for pair in filter(str.strip, _BETWEEN_PAIRS.split(text)):
        words = [word.strip() for word in pair.split(":")]
        if len(words) != 2 or not all(words):
            raise FinvecError(
                f"'{pair.strip()}': expected two poles with a colon between them, and commas between the pairs, "
                "as in mies:nainen,poika:tyttö"
            )
        pairs.append((words[0], words[1]))
    return pairs
