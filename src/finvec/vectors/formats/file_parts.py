"""The parts of a vectors file, whatever its format: bytes that must be there, and words that must stay apart."""

import io
from pathlib import Path
from typing import IO

from finvec.progress import log

UTF_8 = "utf-8"
KEEP_BYTES = "surrogateescape"
"""Decoding with this keeps each byte that is no text, for `mend_words` to judge."""
MOST_DIMENSIONS = 100_000
FLOAT_BYTES = 4
_LONGEST_WORD = 100_000
_CHUNK_BYTES = 1 << 24
_FINAL_LETTERS = tuple(letter.encode("cp1252") for letter in "äåé")
"""At the end of a word, these letters of Windows-1252 look like the start of a UTF-8 character."""
TRUNCATED = "it is truncated: its header promises more than it holds"
FLORET_ADVICE = (
    "Use the .vec file that floret writes for the same model, or make a pipeline of its .floret file with "
    "`spacy init vectors LANGUAGE FILE FOLDER --mode floret` and give the folder as `spacy` of a reference."
)


def encoding_advice(encoding: str) -> str:
    """The way to read a file that seems to be in `encoding`. A model's `init` has no setting for that."""
    return (
        f"Set `encoding` on the reference, or --encoding {encoding}. "
        f"For `init`, use a copy in UTF-8: finvec export FILE copy.vec --encoding {encoding}"
    )


class UnreadableError(Exception):
    """A fault in a vectors file. The caller adds the file's name."""


def require_size(promised: int, available: int | None) -> None:
    """Refuse a short file at once, where its size is known."""
    if available is not None and promised > available:
        raise UnreadableError(f"its header promises at least {promised:,} bytes, but it holds {available:,}")


def read_exactly(file: IO[bytes], size: int) -> bytearray:
    """The next `size` bytes. Memory grows only with what has really been read, whatever a header claims."""
    content = bytearray()
    while len(content) < size:
        chunk = file.read(min(size - len(content), _CHUNK_BYTES))
        if not chunk:
            raise UnreadableError(TRUNCATED)
        content += chunk
    return content


def read_until(file: io.BufferedReader, end: bytes) -> bytes:
    """The bytes before the next `end`, which is passed."""
    word = b""
    while len(word) < _LONGEST_WORD:
        ahead = file.peek(1)
        at = ahead.find(end)
        if at >= 0:
            return word + file.read(at + 1)[:-1]
        if not ahead:
            break
        word += file.read(len(ahead))
    raise UnreadableError(TRUNCATED)


def has_stray_bytes(word: str) -> bool:
    """Whether decoding with `KEEP_BYTES` left something in the word that is no text."""
    try:
        word.encode()
    except UnicodeEncodeError:
        return True
    return False


def _is_only_cut(word: bytes) -> bool:
    """Whether the word is UTF-8 but for a last character that is cut short, as word2vec cuts long words."""
    try:
        word.decode()
    except UnicodeDecodeError as error:
        return error.reason == "unexpected end of data" and word[error.start :] not in _FINAL_LETTERS
    return False


def mend_words(source: Path, words: list[str], encoding: str | None) -> None:
    """Mark stray bytes with U+FFFD, in place, keeping different words apart. Refuse a file in another encoding."""
    damaged = {
        row: word.encode(encoding or UTF_8, KEEP_BYTES) for row, word in enumerate(words) if has_stray_bytes(word)
    }
    if not damaged:
        return
    foreign = [word for word in damaged.values() if not _is_only_cut(word)]
    if encoding not in (None, UTF_8):
        raise UnreadableError(f"the word {next(iter(damaged.values()))!r} is not {encoding}. Check `encoding`.")
    sound = sum(not word.isascii() for word in words) - len(damaged)
    if encoding is None and len(foreign) > sound:
        raise UnreadableError(
            f"its words are not UTF-8, such as '{foreign[0].decode(errors='backslashreplace')}'. "
            f"Windows and Latin-1 files are cp1252, and utf-8 keeps such words as they are. {encoding_advice('cp1252')}"
        )
    owners = {word: word.encode(errors=KEEP_BYTES) for word in words if "\ufffd" in word}
    for row, word in damaged.items():
        marked = word.decode(errors="replace")
        is_free = owners.setdefault(marked, word) == word
        words[row] = marked if is_free else word.decode(errors="backslashreplace")
    example = words[next(iter(damaged))]
    log.warning("%s: words that are not whole UTF-8, kept with a mark: %d, such as '%s'", source, len(damaged), example)
