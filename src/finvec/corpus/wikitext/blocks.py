"""The third pass: the structure of lines. Headings, tables and closing sections go, and paragraphs are joined."""

import re
from collections.abc import Callable, Iterator

from finvec.corpus.wikitext.gaps import GAP
from finvec.corpus.wikitext.inline import keep_apostrophe
from finvec.corpus.wikitext.tables import OpenTables
from finvec.languages import DroppedNames

_MAIN_LEVEL = 2
"""The level of == Heading ==."""
_LONGEST_TITLE = 200
_LIST_MARKS = "*#:;"
_BLANK = f" \t\r{GAP}"

_HEADING = re.compile(rf"(?P<level>=++)(?P<title>.*)=[\s{GAP}]*+$")
_NAMESPACE_LINKS = re.compile(
    r"""
    (?: \[\[ [^\[\]:|]{1,30}+ :         # [[Kategori:
        [^\s\[\]] [^\[\]]*+ \]\] \s*+   # Städer]], with no space after the colon, unlike [[Halo: Reach]]
    )++
    """,
    re.VERBOSE,
)
"""A line of nothing but such links holds categories, even if the namespace's name is not known."""


class Blocks:
    """Finds the paragraphs of a page. `read_title` turns a heading's markup into plain text."""

    def __init__(self, names: DroppedNames, read_title: Callable[[str], str]) -> None:
        self._read_title = read_title
        self._closing_sections = frozenset(names.closing_sections)
        separators = [", ", *(f" {re.escape(word)} " for word in names.conjunctions)]
        self._title_separator = re.compile("|".join(separators))

    def paragraphs(self, text: str) -> str:
        """The paragraphs and list items of a page that has no templates left, each on a line."""
        kept: list[str] = []
        tables = OpenTables(kept)
        after_break = False  # whether an empty line or a heading has come since the last row or line of text
        for raw, heading_level in self._lines(text):
            line = raw.lstrip(_BLANK)
            if heading_level:
                if heading_level <= _MAIN_LEVEL:
                    tables.close_all()
                tables.may_close()
                after_break = True
                kept.append("\n")
            elif not line and GAP in raw:  # nothing but templates
                tables.may_close()
                tables.may_open()
                kept.append("\n")
            elif not line or line.startswith("----"):
                after_break = True
                kept.append("\n")
            elif not _NAMESPACE_LINKS.fullmatch(line):
                kept.append(_row_or_text(raw, tables, after_break))
                after_break = False
        return "".join(kept)

    def _lines(self, text: str) -> Iterator[tuple[str, int]]:
        """Each line outside the closing sections, with its level if it is a heading, and 0 if not."""
        closing_level = 0  # of the closing section that holds the line
        for line in text.split("\n"):
            heading = _HEADING.match(line.lstrip(_BLANK)) if "=" in line else None
            if heading:
                level = len(heading["level"])
                if not closing_level or level <= closing_level:
                    closing_level = level if self._is_closing(heading["title"]) else 0
                yield line, level
            elif not closing_level:
                yield line, 0

    def _is_closing(self, title: str) -> bool:
        """Whether a title names only closing sections, as "Notes and references" does."""
        title = title.strip("= ")[:_LONGEST_TITLE]
        if not title.replace(" ", "").isalpha():
            title = self._read_title(title)
        return self._closing_sections.issuperset(self._title_separator.split(title.lower().rstrip(":. ")))


def _row_or_text(raw: str, tables: OpenTables, after_break: bool) -> str:
    """Tell `tables` of a line, and return what to keep of it."""
    line = raw.lstrip(_BLANK)
    if line[0] in "|!":
        if line.startswith("|}"):
            tables.last_line()
            return "\n" + line.removeprefix("|}") + " "
        tables.row()
        return "\n"
    if line.lstrip(": ").startswith("{|"):
        tables.first_line()
        return "\n"
    is_item = line[0] in _LIST_MARKS
    tables.text(is_item, after_break)
    if raw.rstrip().endswith(GAP):
        tables.may_open()
    if raw.startswith(GAP):
        tables.may_close()
    line = keep_apostrophe(line)
    if is_item:
        return "\n" + line.lstrip(_LIST_MARKS + " ") + "\n"
    return line + " "
