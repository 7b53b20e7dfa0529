"""Plain text, and where its documents begin."""

import re
from collections.abc import Iterable, Iterator
from typing import IO

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import LONGEST_DOCUMENT, Document, Note
from finvec.io.streams import Source

FEW_BLOCKS = 10
LINES_IN_FEW_BLOCKS = 50
"""Fewer than `FEW_BLOCKS` blocks are documents only if they average no more lines than this."""
LINES_IN_MANY_BLOCKS = 5000
"""More blocks than that are documents even if each is as long as a book."""
ENOUGH_BLOCKS = 1000
"""The layout of a file is judged by this many blocks."""

_LAST_WORD = re.compile(r"[\s,.;!?][^\s,.;!?]*+$")
_LONGEST_WORD = 1000


def _lines(file: IO[str]) -> Iterator[str]:
    """The file's lines, of which a very long one comes in pieces that end between words."""
    rest = ""
    while line := file.readline(LONGEST_DOCUMENT):
        line, rest = rest + line, ""
        last_word = _LAST_WORD.search(line[-_LONGEST_WORD:]) if len(line) >= LONGEST_DOCUMENT else None
        if last_word:
            cut = len(line) - len(last_word[0]) + 1
            line, rest = line[:cut], line[cut:]
        yield line
    if rest:
        yield rest


def _count_blocks(lines: Iterable[str]) -> tuple[int, int]:
    """The number of blocks between empty lines, and of the lines in them."""
    blocks = text_lines = 0
    in_block = False
    for line in lines:
        if line.isspace():
            in_block = False
            continue
        if not in_block:
            if blocks == ENOUGH_BLOCKS:
                break
            blocks += 1
            in_block = True
        text_lines += 1
    return blocks, text_lines


def _has_blocks(source: Source, reading: Reading, note: Note) -> bool:
    """Whether empty lines are the file's way to divide documents, and not a few strays among its lines."""
    with source.text(reading.encoding) as file:
        blocks, lines = _count_blocks(_lines(file))
    if blocks < 2:
        return False
    longest_mean = LINES_IN_FEW_BLOCKS if blocks < FEW_BLOCKS else LINES_IN_MANY_BLOCKS
    if lines > blocks * longest_mean:
        note("empty lines are too rare to divide documents, so each line is one; `documents: blocks` divides at them")
        return False
    return True


def _blocks(lines: Iterable[str], note: Note) -> Iterator[str]:
    """The blocks between empty lines. One that outgrows any document is a run of documents, a line each."""
    block: list[str] = []
    size = 0
    for line in lines:
        if line.isspace():
            if block:
                yield "\n".join(block)
            block, size = [], 0
            continue
        block.append(line.strip())
        size += len(line)
        if size > LONGEST_DOCUMENT:
            note(f"where {LONGEST_DOCUMENT:,} characters pass with no empty line, each line is a document")
            yield from block
            block = []
    if block:
        yield "\n".join(block)


def _joined(lines: Iterable[str], ends_at_empty_line: bool) -> Iterator[str]:
    """Lines joined into texts, none of which grows past `LONGEST_DOCUMENT`."""
    text: list[str] = []
    size = 0
    for line in lines:
        if not line.isspace():
            text.append(line.strip())
            size += len(line)
        if text and (size >= LONGEST_DOCUMENT or (ends_at_empty_line and line.isspace())):
            yield "\n".join(text)
            text, size = [], 0
    if text:
        yield "\n".join(text)


def read_text(source: Source, reading: Reading, note: Note) -> Iterator[Document]:
    """Plain text, in which a line is a paragraph, and a document is a line, a block or the file."""
    has_blocks = not reading.documents and _has_blocks(source, reading, note)
    with source.text(reading.encoding) as file:
        if has_blocks:
            texts = _blocks(_lines(file), note)
        elif reading.documents in ("blocks", "files"):
            texts = _joined(_lines(file), ends_at_empty_line=reading.documents == "blocks")
        else:
            texts = (line.strip() for line in _lines(file) if not line.isspace())
        yield from map(Document, texts)
