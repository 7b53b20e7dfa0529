"""A user's list of words and the lemmas to give them."""

from pathlib import Path

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.lemmas.corrections import Overrides
from finvec.errors import FinvecError
from finvec.io.lists.sheets import Row, read_rows

_WORD_HEADINGS = {"word", "form", "token", "sana", "muoto", "sananmuoto"}
_LEMMA_HEADINGS = {"lemma", "base form", "perusmuoto"}


def _column(row: Row, headings: set[str]) -> int | None:
    """The place of the row's first cell that is one of `headings`."""
    return next((at for at, cell in enumerate(row.cells) if cell.lower() in headings), None)


def _pairs(rows: list[Row]) -> list[tuple[Row, list[str]]]:
    """Each row with the cells that should be a word and its lemma. Rows above a header are its title."""
    for at, header in enumerate(rows):
        columns = [_column(header, _WORD_HEADINGS), _column(header, _LEMMA_HEADINGS)]
        if None not in columns and all(len(list(filter(None, title.cells))) == 1 for title in rows[:at]):
            named = [column for column in columns if column is not None]
            return [(row, [row.cells[c] for c in named if c < len(row.cells)]) for row in rows[at + 1 :]]
    # With no header, only a count may follow, as in rows that were pasted from lemmas.csv.
    return [(row, row.cells[:2] if "".join(row.cells[2:]).isdecimal() else row.cells) for row in rows]


def read_overrides(path: Path, options: TokenOptions) -> dict[str, str]:
    """The lemma for each word, or each lemma in brackets, of a table. Each must suit the corpus's `options`."""
    overrides: dict[str, str] = {}
    for row, cells in _pairs(read_rows(path)):
        if len(cells) != 2 or not all(cells):
            raise FinvecError(f"{path}:{row.line}: expected a word and its lemma, found {row.cells}")
        word, lemma = cells
        if overrides.setdefault(word, lemma) != lemma:
            raise FinvecError(f"{path}:{row.line}: '{word}' has two lemmas, '{overrides[word]}' and '{lemma}'")
    try:
        Overrides(overrides, options)
    except FinvecError as error:
        raise FinvecError(f"{path}: {error}") from None
    return overrides
