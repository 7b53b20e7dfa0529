"""JSON: an object a line, an array of objects, or objects one after another with any indentation."""

import json
import re
from collections.abc import Iterator
from typing import IO

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import LONGEST_RECORD, Document, Note, matching_names
from finvec.corpus.readers.wikiextractor import is_from_wikiextractor, without_html
from finvec.errors import FinvecError
from finvec.io.streams import Source

CHUNK = 1 << 20
"""Characters that are read at a time, so that an array need not fit in memory."""
_LONGEST_LITERAL = len("\\ud83d\\ude00")
"""A fault this near the end of what has been read may only mean that a value goes on."""
_NOT_SPACE = re.compile(r"[^\s\ufeff]")  # files that were joined may each have had a byte order mark


class _JsonStream:
    """The values at the top of a JSON file, or in an array there."""

    def __init__(self, file: IO[str], source: Source) -> None:
        self._file, self._source = file, source
        self._decode = json.JSONDecoder().raw_decode
        self._buffer = ""
        self._at = 0
        self._lines_before = 0

    def __iter__(self) -> Iterator[object]:
        has_had_array = False
        while self._next_character():
            if not self._take("["):
                yield self._value()
            elif not self._take("]"):
                if has_had_array and self._next_character() == '"':
                    raise self.error("one list of strings follows another. If they are words, join each into a text.")
                has_had_array = True
                yield self._value()
                while self._take(","):
                    yield self._value()
                if not self._take("]"):
                    raise self.error("the JSON is truncated or damaged (expected a comma or the end of the array)")

    def error(self, cause: str) -> FinvecError:
        """An error that names the line which reading has reached."""
        line = self._lines_before + self._buffer.count("\n", 0, self._at) + 1
        return FinvecError(f"{self._source}:{line}: {cause}")

    def _read_more(self) -> bool:
        unread = self._buffer[self._at :]
        if len(unread) > LONGEST_RECORD:
            raise self.error(f"a JSON value is longer than the limit of {LONGEST_RECORD:,} characters")
        chunk = self._file.read(max(CHUNK, len(unread)))
        self._lines_before += self._buffer.count("\n", 0, self._at)
        self._buffer, self._at = unread + chunk, 0
        return bool(chunk)

    def _next_character(self) -> str:
        """Move past white space, and return the character there: none at the end of the file."""
        while not (found := _NOT_SPACE.search(self._buffer, self._at)):
            self._at = len(self._buffer)
            if not self._read_more():
                return ""
        self._at = found.start()
        return found[0]

    def _take(self, character: str) -> bool:
        if self._next_character() != character:
            return False
        self._at += 1
        return True

    def _value(self) -> object:
        self._next_character()
        while True:
            try:
                value, self._at = self._decode(self._buffer, self._at)
                return value
            except json.JSONDecodeError as error:
                offset = error.pos - self._at
                is_cut = error.msg.startswith("Unterminated") or len(self._buffer) - error.pos <= _LONGEST_LITERAL
                if not (is_cut and self._read_more()):
                    self._at += offset
                    found = self._buffer[self._at : self._at + 30]
                    fault = f"{error.msg.removesuffix(' at')} at {found!r}"
                    raise self.error(f"the JSON is truncated or damaged ({fault})") from None
            except (RecursionError, ValueError) as error:
                raise self.error(f"the JSON cannot be read ({error})") from None


def _document(record: object, field: str, stream: _JsonStream) -> Document:
    if isinstance(record, str):
        return Document(record)
    if not isinstance(record, dict):
        raise stream.error(f"expected a JSON object with '{field}', found {json.dumps(record)[:40]}")
    keys = [field] if field in record else matching_names(record, field)
    if len(keys) != 1:
        raise stream.error(f"no '{field}'; found the keys {', '.join(record)[:200]}. Name the text with `field`.")
    is_escaped = is_from_wikiextractor(record)
    text = record.pop(keys[0])
    if not isinstance(text, str | None):
        raise stream.error(f"'{keys[0]}' holds {str(text)[:40]}, which is not a string")
    text = text or ""
    return Document(without_html(text) if is_escaped else text, record)


def read_json(source: Source, reading: Reading, note: Note) -> Iterator[Document]:
    """A document for each object, whose other keys are its attributes, and for each bare string."""
    with source.text(reading.encoding) as file:
        stream = _JsonStream(file, source)
        for record in stream:
            yield _document(record, reading.field, stream)
