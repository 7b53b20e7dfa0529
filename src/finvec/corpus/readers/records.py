"""JSON: an object a line, an array of objects, or objects one after another with any indentation."""

import json
import re
from collections.abc import Iterator
from typing import IO

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import LONGEST_RECORD, Document, ReadingLog
from finvec.corpus.readers.fields import RecordReader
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
        self.is_only_value = False
        """Whether the latest value is all that the file holds."""

    def __iter__(self) -> Iterator[object]:
        has_had_array = has_had_value = False
        while self._next_character():
            if not self._take("["):
                value = self._value()
                self.is_only_value = not (has_had_array or has_had_value or self._has_more())
                has_had_value = True
                yield value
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

    def _has_more(self) -> bool:
        """Whether anything but space follows. Reading stays where it is, so that an error names the right line."""
        while not _NOT_SPACE.search(self._buffer, self._at):
            if not self._read_more():
                return False
        return True

    def _read_more(self) -> bool:
        unread = self._buffer[self._at :]
        if len(unread) >= LONGEST_RECORD:
            raise self.error(f"a JSON value is longer than the limit of {LONGEST_RECORD:,} characters")
        chunk = self._file.read(min(max(CHUNK, len(unread)), LONGEST_RECORD - len(unread)))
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


def read_json(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """A document for each object and each bare string. A file that is a single object may hold a list of documents."""
    with source.text(reading.encoding) as file:
        stream = _JsonStream(file, source)
        reader = RecordReader(source, reading, log, stream.error)
        is_json_lines = source.suffix in (".jsonl", ".ndjson")
        for record in stream:
            yield from reader.documents(record, may_hold_many=stream.is_only_value and not is_json_lines)
    reader.require_all_fields()
