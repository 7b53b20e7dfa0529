"""Plain text, and where its documents begin."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import IO

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import LONGEST_DOCUMENT, Document, ReadingLog
from finvec.corpus.readers.lines import HEAD_CHARACTERS, paragraphs
from finvec.io.notes import Note
from finvec.io.streams import Source

FEW_BLOCKS = 10
LINES_IN_FEW_BLOCKS = 50
"""Fewer than `FEW_BLOCKS` blocks are documents only if they average no more lines than this."""
LINES_IN_MANY_BLOCKS = 5000
"""More blocks than that are documents even if each is as long as a book."""
ENOUGH_BLOCKS = 1000
"""The layout of a file is judged by this many blocks."""
ATTRIBUTE_MARK = "###C:"
"""Starts the lines on which TurkuNLP's corpora give the attributes of the next document, as `key = value`."""

_LAST_WORD = re.compile(r"[\s,.;!?][^\s,.;!?]*+$")
_LONGEST_WORD = 1000
_ATTRIBUTE_LINE = re.compile(r"(?P<key>[\w.-]+)\s*[=:]\s*(?P<value>.*)")
_RARE_EMPTY_LINES = Note.of(
    "rare_empty_lines",
    "empty lines are too rare to divide documents, so each line is one; `documents: blocks` divides at them",
)
_LONG_BLOCK = Note.of(
    "long_block",
    "where {millions} million characters pass with no empty line, each line is a document",
    millions=LONGEST_DOCUMENT // 10**6,
)


def _lines(file: IO[str]) -> Iterator[str]:
    """The file's lines, stripped. A very long one comes in pieces that end between words."""
    rest = ""
    while line := file.readline(LONGEST_DOCUMENT):
        line, rest = rest + line, ""
        last_word = _LAST_WORD.search(line[-_LONGEST_WORD:]) if len(line) >= LONGEST_DOCUMENT else None
        if last_word:
            cut = len(line) - len(last_word[0]) + 1
            line, rest = line[:cut], line[cut:]
        yield line.strip()
    if rest:
        yield rest


def _has_blocks(source: Source, reading: Reading, log: ReadingLog) -> bool:
    """Whether empty lines are the file's way to divide documents, and not a few strays among its lines."""
    with source.text(reading.encoding) as file:
        blocks = (block for has_text, block in itertools.groupby(_lines(file), bool) if has_text)
        lengths = [sum(1 for _ in block) for block in itertools.islice(blocks, ENOUGH_BLOCKS)]
    if len(lengths) < 2:
        return False
    longest_mean = LINES_IN_FEW_BLOCKS if len(lengths) < FEW_BLOCKS else LINES_IN_MANY_BLOCKS
    if sum(lengths) > len(lengths) * longest_mean:
        log.note(source, _RARE_EMPTY_LINES)
        return False
    return True


def _blocks(lines: Iterable[str], source: Source, log: ReadingLog) -> Iterator[str]:
    """The blocks between empty lines. One that outgrows any document is a run of documents, a line each."""
    block: list[str] = []
    size = 0
    for line in lines:
        if not line:
            if block:
                yield "\n".join(block)
            block, size = [], 0
            continue
        block.append(line)
        size += len(line) + 1
        if size > LONGEST_DOCUMENT:
            log.note(source, _LONG_BLOCK)
            yield from block
            block = []
    if block:
        yield "\n".join(block)


def _joined(lines: Iterable[str], ends_at_empty_line: bool) -> Iterator[str]:
    """Lines joined into texts, none of which grows past `LONGEST_DOCUMENT`."""
    text: list[str] = []
    size = 0
    for line in lines:
        if line:
            text.append(line)
            size += len(line) + 1
        if text and (size >= LONGEST_DOCUMENT or (ends_at_empty_line and not line)):
            yield "\n".join(text)
            text, size = [], 0
    if text:
        yield "\n".join(text)


def _sections(lines: Iterable[str]) -> Iterator[tuple[dict[str, str], Iterable[str]]]:
    """Each run of text, with the attributes on the lines above it."""
    attributes: dict[str, str] = {}
    for is_marked, run in itertools.groupby(lines, lambda line: line.startswith(ATTRIBUTE_MARK)):
        if is_marked:
            found = (_ATTRIBUTE_LINE.fullmatch(line.removeprefix(ATTRIBUTE_MARK).strip()) for line in run)
            attributes = {match["key"]: match["value"] for match in found if match}
        else:
            yield attributes, run


def read_text(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """Plain text, in which a document is a line, a block, the file, or all that stands between attribute lines."""
    with source.text(reading.encoding) as file:
        head = file.read(HEAD_CHARACTERS)
    has_attributes = f"\n{ATTRIBUTE_MARK}" in f"\n{head}"
    unit = reading.documents or ("files" if has_attributes else None)
    has_blocks = not unit and not reading.wrapped and _has_blocks(source, reading, log)
    with source.text(reading.encoding) as file:
        for attributes, lines in _sections(_lines(file)) if has_attributes else [({}, _lines(file))]:
            lines = paragraphs(lines, head, source, reading, log)
            if has_blocks:
                texts = _blocks(lines, source, log)
            elif unit in ("blocks", "files"):
                texts = _joined(lines, ends_at_empty_line=unit == "blocks")
            else:
                texts = filter(None, lines)
            for text in texts:
                yield Document(text, attributes)
