"""Documents from the records of JSON and Parquet, in which `field` may be a path such as `data.content.text`."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from finvec.config.schema.reading import Reading
from finvec.corpus.articles import matching_names
from finvec.corpus.readers.document import Document, ReadingLog
from finvec.corpus.readers.lines import text_of_cells
from finvec.corpus.readers.wikiextractor import is_from_wikiextractor, without_html
from finvec.errors import FinvecError
from finvec.io.notes import Note
from finvec.io.streams import Source

Record = Mapping[str, Any]


def _first_step(record: Record, path: str) -> tuple[str | None, str]:
    """The key of `record` at which `path` starts, and the rest of the path. A key may itself have dots."""
    if path in record:
        return path, ""
    name, _, rest = path.partition(".")
    for wanted, remaining in ((path, ""), (name.removesuffix("[]"), rest)):
        keys = matching_names(record, wanted)
        if len(keys) == 1:
            return keys[0], remaining
    return None, ""


def _values_at(value: Any, path: str) -> Iterator[Any]:
    """All that `path` leads to, through every member of a list. A member that lacks the next key gives nothing."""
    if isinstance(value, list):
        for member in value:
            yield from _values_at(member, path)
    elif not path:
        yield value
    elif isinstance(value, dict):
        key, rest = _first_step(value, path)
        if key is not None:
            yield from _values_at(value[key], rest)


def _attributes(record: Record, paths: Sequence[str]) -> dict[str, Any]:
    """The record's values that are not on `paths`. Those of an inner object get names such as `url.full`."""
    steps = [_first_step(record, path) for path in paths]
    attributes: dict[str, Any] = {}
    for key, value in record.items():
        rests = [rest for start, rest in steps if start == key]
        if isinstance(value, dict):
            attributes |= {f"{key}.{name}": inner for name, inner in _attributes(value, rests).items()}
        elif not rests or key.lower() == "title":
            attributes[key] = value
    return attributes


def _strings(value: Any, path: str) -> Iterator[tuple[str, str]]:
    """Every string in `value`, after its path."""
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, list):
        for member in value:
            yield from _strings(member, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield from _strings(inner, f"{path}.{key}" if path else key)


def _advice(value: Any, path: str) -> str:
    """The end of a message about `field`, with the path of the longest string in `value` as an example."""
    longest, _ = max(_strings(value, path), key=lambda found: len(found[1]), default=("", ""))
    return f"Name the text with `field`, as in `field: {longest}`." if longest else "Name the text with `field`."


def _no_field(record: Record, path: str) -> str:
    return f"no '{path}'; found the keys {', '.join(record)[:200]}. {_advice(record, '')}"


class RecordReader:
    """Makes documents of one file's records. `error` words a fault with the place that reading has reached."""

    def __init__(self, source: Source, reading: Reading, log: ReadingLog, error: Callable[[str], FinvecError]) -> None:
        self.source, self.reading, self.log, self.error = source, reading, log, error
        self.found_fields: set[str] = set()
        self.first_record: Record | None = None

    def documents(self, record: Any, may_hold_many: bool = False) -> Iterator[Document]:
        """The record as one document or, if it `may_hold_many`, the members of the first list on its fields' path."""
        fields = self.reading.field
        if isinstance(record, str):
            yield Document(text_of_cells([record], self.source, self.reading, self.log))
            return
        if not isinstance(record, dict):
            raise self.error(f"expected a JSON object with '{fields[0]}', found {json.dumps(record)[:40]}")
        if all(_first_step(record, field)[0] is None for field in fields):
            raise self.error(_no_field(record, fields[0]))
        self.first_record = self.first_record or record
        members, paths = self._members(record) if may_hold_many else ([record], fields)
        shared = _attributes(record, fields) if paths != fields else {}
        for member in members:
            yield Document(self._text(member, paths), shared | _attributes(member, paths))

    def require_all_fields(self) -> None:
        """Refuse a field that no record of the file has had, since it is misspelt."""
        for field in self.reading.field:
            if self.first_record and field not in self.found_fields:
                raise FinvecError(f"{self.source}: {_no_field(self.first_record, field)}")

    def _members(self, record: Record) -> tuple[list[Record], list[str]]:
        """The objects in the first list through which all fields pass, and the paths on from there."""
        value: Any = record
        paths = self.reading.field
        while isinstance(value, dict):
            steps = [_first_step(value, path) for path in paths]
            key = steps[0][0]
            if key is None or any(start != key or not rest for start, rest in steps):
                break
            value, paths = value[key], [rest for _, rest in steps]
            if isinstance(value, list) and all(isinstance(member, dict) for member in value):
                self.log.note(self.source, Note.of("list_of_documents", "each of '{key}' is a document", key=key))
                if not value:
                    self.found_fields.update(self.reading.field)
                return value, paths
        return [record], self.reading.field

    def _text(self, record: Record, paths: Sequence[str]) -> str:
        cells = []
        for field, path in zip(self.reading.field, paths):
            for value in _values_at(record, path):
                if not isinstance(value, str | None):
                    found = str(value)[:40]
                    raise self.error(f"'{field}' holds {found}, which is not a string. {_advice(value, field)}")
                self.found_fields.add(field)
                cells.append(value or "")
        text = text_of_cells(cells, self.source, self.reading, self.log)
        return without_html(text) if is_from_wikiextractor(record) else text
