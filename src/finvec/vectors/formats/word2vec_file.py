"""word2vec's text and binary formats, and GloVe's, which is the text without its header."""

import io
import itertools
import re
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import simdjson

from finvec.progress import progress
from finvec.vectors.formats.file_parts import (
    FLOAT_BYTES,
    KEEP_BYTES,
    TRUNCATED,
    UTF_8,
    UnreadableError,
    has_stray_bytes,
    mend_words,
    read_until,
    require_size,
)
from finvec.vectors.model import Vectors

_BATCH_LINES = 100
"""Few enough for their text to stay in the processor's cache."""
_SPACE = " \t\r\n"
_GAP = re.compile(r"[ \t]+")
_HEADER = re.compile(r"\s*(\d{1,18})[ \t]+([1-9]\d{0,4})[ \t]*(\r*\n|\r)")
_LINE = re.compile(r"\s*([^\r\n]*)(\r*\n|\r|$)")
_NUMBER = re.compile(r"(?i)[-+]?(\d+([.,]\d*)?|\.\d+|nan|inf)(e[-+]?\d+)?")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_IN_NO_WORD = re.compile(rb"[\0\n]")
_REST_OF_PHRASE = re.compile(rb"[^\x00-\x20]{1,60} ")
_SMALLEST_VALUE, _LARGEST_VALUE = 1e-15, 1e15
"""Letters and a space, read as floats, mostly fall outside these."""
_MISALIGNED = (
    "A word may hold a space, which the binary format cannot tell from the word's end; the numbers may be float64; "
    "or the header may be wrong. Save the vectors as text."
)

_NO_WORDS = {
    "its rows start with a number, and not with a word": re.compile(r"[-+]?\d+\.\d+(e[-+]?\d+)?", re.IGNORECASE),
    "its rows are numbered": re.compile(r'"?\d+"?[ \t].+'),
    "its words are in quotation marks": re.compile(r'".+"'),
}
"""Patterns that stand where the word should, in tables from pandas, R and the Embedding Projector."""


class FileShape(NamedTuple):
    """A file's size and format, as its first lines show them."""

    size: int | None
    """The number of words that the header gives, if there is a header."""
    dim: int
    is_text: bool
    newline: str


def _trailing_numbers(line: str) -> int:
    """How many numbers end a line, after at least one field for the word."""
    fields = _GAP.split(line.strip(_SPACE))[1:]
    return sum(1 for _ in itertools.takewhile(_NUMBER.fullmatch, reversed(fields)))


def find_shape(head: bytes, encoding: str | None) -> FileShape | None:
    """The shape of a file that starts with `head`, or None if it is in none of these formats."""
    text = head.decode(encoding or UTF_8, "replace").removeprefix("\ufeff")
    header = _HEADER.match(text)
    line = _LINE.match(text, header.end() if header else 0)
    assert line is not None  # it also matches nothing
    numbers = _trailing_numbers(line[1])
    newline = "\r" if line[2] == "\r" or (header and header[3] == "\r" and not line[2]) else "\n"
    if not header:
        return FileShape(None, numbers, True, newline) if numbers > 1 else None
    size, dim = int(header[1]), int(header[2])
    return FileShape(size, dim, numbers > 1 or (numbers == 1 and not _CONTROL.search(text)), newline)


def _read_plain_lines(lines: list[str], dim: int, parser: simdjson.Parser) -> tuple[list[str], np.ndarray] | None:
    """The words and vectors of lines as programs write them, with single spaces, or None if any is unlike that.

    With commas for the spaces the numbers are JSON, which simdjson parses over twice as fast as NumPy parses text.
    """
    words, _, rows = zip(*(line.partition(" ") for line in lines))
    if not all(words) or any("\t" in word for word in words) or any("," in row for row in rows):
        return None
    listed = "],[".join(row.rstrip(_SPACE) for row in rows).encode(errors=KEEP_BYTES)
    characters = np.frombuffer(bytearray(b"[[%b]]" % listed), np.uint8)
    characters += (characters == ord(" ")) * np.uint8(ord(",") - ord(" "))
    try:
        parsed: Any = parser.parse(characters.data)
        numbers = np.frombuffer(parsed.as_buffer(of_type="d"))
    except (ValueError, TypeError, RuntimeError):  # such as nan, .5 or a second word
        return None
    if len(numbers) != len(lines) * dim or any(len(row) != dim for row in parsed):
        return None
    return list(words), numbers.astype("<f4").reshape(-1, dim)


def _parse(rows: list[str], dim: int) -> np.ndarray | None:
    """The rows as a matrix, or None unless each is `dim` numbers."""
    try:
        matrix = np.loadtxt(rows, "<f4", comments=None, ndmin=2) if all(rows) else None
    except ValueError:
        return None
    return matrix if matrix is not None and matrix.shape == (len(rows), dim) else None


def _split_at_first_gap(line: str) -> tuple[str, str]:
    word, *numbers = _GAP.split(line.strip(_SPACE), maxsplit=1)
    return word, "".join(numbers)


def _split_before_numbers(line: str, dim: int) -> tuple[str, str]:
    """The word of a line, which may hold spaces, and its last `dim` fields. No numbers if there are too many."""
    # As bytes, since a no-break space is part of a word.
    fields = line.encode(errors=KEEP_BYTES).rsplit(None, dim)
    if len(fields) == dim and line.startswith("  "):  # the word is itself a space
        return " ", line
    if len(fields) <= dim:
        return _split_at_first_gap(line)
    word, numbers = (part.decode(errors=KEEP_BYTES) for part in (fields[0].strip(), b" ".join(fields[1:])))
    first, *others = _GAP.split(word)
    if others and _NUMBER.fullmatch(others[-1]):
        # `Windows 7` is a word only where 7 is unlike the numbers of the vector.
        is_part_of_word = others[-1].isdecimal() and numbers.count(".") == dim
        return (word, numbers) if is_part_of_word else (first, "")
    return word, numbers


def _read_lines(lines: list[str], dim: int, done: int) -> tuple[list[str], np.ndarray]:
    """The words and vectors of lines that come after `done` others."""
    parts = [_split_at_first_gap(line) for line in lines]
    matrix = _parse([numbers for _, numbers in parts], dim)
    if matrix is None:
        parts = [_split_before_numbers(line, dim) for line in lines]
        matrix = _parse([numbers for _, numbers in parts], dim)
    if matrix is None:
        at = next(at for at, (_, numbers) in enumerate(parts) if _parse([numbers], dim) is None)
        hint = " with a decimal point" if "," in parts[at][1] else ""
        raise UnreadableError(f"vector {done + at + 1} ({parts[at][0][:50]!r}) is not {dim} numbers{hint}")
    return [word for word, _ in parts], matrix


def _read_text(file: io.BufferedReader, shape: FileShape, encoding: str) -> Vectors:
    codec = "utf-8-sig" if encoding == UTF_8 else encoding
    words: list[str] = []
    content, parser = bytearray(), simdjson.Parser()
    with (
        io.TextIOWrapper(file, codec, KEEP_BYTES, shape.newline) as text,
        progress("read vectors", shape.size, " words", leave=False) as bar,
    ):
        lines = (line for line in text if line.lstrip(_SPACE))
        if shape.size is not None:
            next(lines)
        while batch := list(itertools.islice(lines, _BATCH_LINES)):
            found, matrix = _read_plain_lines(batch, shape.dim, parser) or _read_lines(batch, shape.dim, len(words))
            words += found
            content += matrix.data
            bar.update(len(batch))
    if shape.size not in (None, len(words)):
        raise UnreadableError(f"its header promises {shape.size:,} words, but it holds {len(words):,}")
    return Vectors(words, np.frombuffer(content, "<f4").reshape(-1, shape.dim))


def _refuse_table(vectors: Vectors) -> None:
    """Stop at a table that has no word2vec header, and whose labels would pass for words and numbers."""
    remedy = "Save a bare word and its numbers on each line."
    for cause, label in _NO_WORDS.items():
        if all(map(label.fullmatch, vectors.words)):
            raise UnreadableError(f"{cause}. {remedy}")
    first, second = vectors.matrix[0], vectors.matrix[1:2]
    counts_columns = len(first) > 2 and first[0] in (0, 1) and (np.diff(first) == 1).all()
    if counts_columns and (second != second.round()).all() and second.size:
        raise UnreadableError(f"its first line numbers the columns. {remedy}")


def _is_text(text: str) -> bool:
    return not has_stray_bytes(text) and not _CONTROL.search(text)


def _is_misaligned(vector: bytes, following: bytes, encoding: str) -> bool:
    """Whether a word with a space has pushed the end of its vector into the bytes of the following word.

    Reading falls back into step at the next space, so the file's length does not show it.
    """
    if _IN_NO_WORD.search(following.lstrip(b"\r\n")):
        return True
    if following.startswith(b"\n"):  # word2vec ends each vector so; gensim does not
        return False
    rest = _REST_OF_PHRASE.match(vector)
    if not rest or not _is_text(rest[0].decode(encoding, KEEP_BYTES)):
        return False
    sizes = np.abs(np.frombuffer(vector, "<f4"))
    is_absurd = 0 < sizes[0] < _SMALLEST_VALUE or not (sizes < _LARGEST_VALUE).all()
    return bool(is_absurd) or not _is_text(following.decode(encoding, KEEP_BYTES)[: rest.end()])


def _read_binary(file: io.BufferedReader, size: int, dim: int, encoding: str) -> Vectors:
    while file.readline().isspace():  # the header
        pass
    words: list[str] = []
    content, vector = bytearray(), b""
    for _ in progress("read vectors", size, " words", iterable=range(size), leave=False):
        word = read_until(file, b" ")
        if words and _is_misaligned(vector, word, encoding):
            raise UnreadableError(f"it goes out of step after word {len(words):,} ({words[-1]!r}). {_MISALIGNED}")
        words.append(word.strip(b"\r\n").decode(encoding, KEEP_BYTES))
        vector = file.read(FLOAT_BYTES * dim)
        if len(vector) < FLOAT_BYTES * dim:
            raise UnreadableError(TRUNCATED)
        content += vector
    if file.read(io.DEFAULT_BUFFER_SIZE).strip(b"\r\n"):
        raise UnreadableError(f"bytes are left over after the {size:,} vectors that its header promises. {_MISALIGNED}")
    return Vectors(words, np.frombuffer(content, "<f4").reshape(size, dim))


def read_word2vec(
    source: Path, file: io.BufferedReader, shape: FileShape, available: int | None, encoding: str | None
) -> Vectors:
    size = shape.size or 0
    if shape.is_text:
        require_size(size * shape.dim * len(" 0"), available)
        try:
            vectors = _read_text(file, shape, encoding or UTF_8)
        except UnicodeError as error:
            raise UnreadableError(f"the text is not {encoding} ({error}). Check `encoding`.") from None
        if shape.size is None:
            _refuse_table(vectors)
    else:
        require_size(size * shape.dim * FLOAT_BYTES, available)
        vectors = _read_binary(file, size, shape.dim, encoding or UTF_8)
    mend_words(source, vectors.words, encoding)
    return vectors
