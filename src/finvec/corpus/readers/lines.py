"""Lines as they were laid out for print, made into paragraphs: wrapped lines, broken words, and Project Gutenberg."""

import re
from collections.abc import Iterable, Iterator

import regex

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import LONGEST_DOCUMENT, ReadingLog
from finvec.io.notes import Note
from finvec.io.streams import Source

SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "\u2010", SOFT_HYPHEN)
_VOWELS = "aeiouyäöå"
_CONJUNCTION_AND_COMPOUND = regex.compile(r"(?:ja|tai|sekä|eikä|että|vai|kuin|och|eller|and|or) [\p{L}\p{N}-]{6}")
"""What follows the hyphen of `sosiaali- ja terveysala`. A short word or a comma shows a syllable: `opetta- ja on`."""
_HYPHEN_AT_LINE_END = re.compile(rf"[{''.join(_HYPHENS)}][ \t\r]*+\n")

_BOOK_START = re.compile(r"(?m)^\*\*\* ?START OF TH(E|IS) PROJECT GUTENBERG E")
_BOOK_END = re.compile(r"\*\*\* ?END OF TH(E|IS) PROJECT GUTENBERG E|End of (the |this )?Project Gutenberg")
_CREDIT = re.compile(r"Produced by |E-?text (prepared|produced) by ")
HEAD_CHARACTERS = 1 << 15
"""A book of Project Gutenberg starts within this many characters."""

_GUTENBERG = Note.of("gutenberg", "Project Gutenberg's header and licence are left out")
_BROKEN_WORDS = Note.of(
    "broken_words", "words broken at a line's end are joined; if the lines are wrapped, `wrapped: true` joins them all"
)


def _without_licence(lines: Iterable[str], log: ReadingLog) -> Iterator[str]:
    """The lines of Project Gutenberg's books, without its header, its licence, and the credit to its volunteers."""
    in_book = in_credit = has_begun = False
    for line in lines:
        if _BOOK_START.match(line):
            in_book, has_begun = True, False
            in_credit = not line.endswith("***")  # a long title goes on in the next line
        elif _BOOK_END.match(line):
            in_book = False
        elif not line:
            in_credit = False
            yield line
        elif in_credit or (not has_begun and _CREDIT.match(line)):
            in_credit = True
        elif in_book:
            has_begun = True
            yield line
        else:
            log.mended["lines of Project Gutenberg's licence"] += 1


def _ends_in_hyphen(line: str) -> bool:
    """Whether a hyphen ends the line's last word, and is no dash."""
    return line.endswith(_HYPHENS) and line[-2:-1].isalnum()


def _is_hyphenated_for_print(line: str, following: str) -> bool:
    """Whether the hyphen that ends `line` is no part of the word, unlike in EU-maa, Itä-Suomi and linja-auto."""
    before, after = line[-2], following[0]
    same_case = (before.islower() and after.islower()) or (before.isupper() and following[:2].isupper())
    same_vowel = before == after and before.lower() in _VOWELS
    return line.endswith(SOFT_HYPHEN) or (same_case and not same_vowel)


def _continued(line: str, following: str, log: ReadingLog) -> str:
    """The line as it must end for `following` to be appended to it."""
    if not _ends_in_hyphen(line) or _CONJUNCTION_AND_COMPOUND.match(following):
        return line + " "
    log.mended["words broken at a line's end"] += 1
    return line[:-1] if _is_hyphenated_for_print(line, following) else line


def paragraphs(lines: Iterable[str], head: str, source: Source, reading: Reading, log: ReadingLog) -> Iterator[str]:
    """The paragraphs that stripped lines make, with the empty lines between them. `head` is the start of the text."""
    wrapped, joins_words = reading.wrapped, reading.mends and reading.wrapped is None
    if reading.mends and "GUTENBERG" in head and _BOOK_START.search(head):
        log.note(source, _GUTENBERG)
        lines = _without_licence(lines, log)
        wrapped = reading.wrapped is not False
    parts: list[str] = []
    size = 0
    for line in lines:
        if parts:
            continues_word = joins_words and _ends_in_hyphen(parts[-1]) and line[:1].islower()
            if line and size < LONGEST_DOCUMENT and (wrapped or continues_word):
                parts[-1] = _continued(parts[-1], line, log)
                if not wrapped:
                    log.note(source, _BROKEN_WORDS)
            else:
                yield "".join(parts)
                parts, size = [], 0
        if line:
            parts.append(line)
            size += len(line)
        else:
            yield line
    if parts:
        yield "".join(parts)


def text_of_cells(cells: Iterable[str], source: Source, reading: Reading, log: ReadingLog) -> str:
    """A document's text from its cells in a table or its strings in JSON. Each of them starts a paragraph."""
    texts: list[str] = []
    for cell in filter(None, cells):
        if "\n" in cell and (reading.wrapped or _HYPHEN_AT_LINE_END.search(cell) or "GUTENBERG" in cell):
            lines = map(str.strip, cell.split("\n"))
            texts += filter(None, paragraphs(lines, cell[:HEAD_CHARACTERS], source, reading, log))
        else:
            texts.append(cell)
    return "\n".join(texts)
