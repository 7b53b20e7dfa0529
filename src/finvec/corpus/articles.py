"""The documents of a corpus after reading and before tokenizing, with case and punctuation intact."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from finvec.io.files import read_json, write_json
from finvec.io.notes import StoredNotes
from finvec.io.sources import Skipped


def matching_names(names: Iterable[str], wanted: str) -> list[str]:
    """The keys or column names that are `wanted`: exactly, or else in another case or with spaces around them."""
    alike = [name for name in names if name.strip().lower() == wanted.strip().lower()]
    return [name for name in alike if name == wanted] or alike


def _as_json(value: object) -> str | None:
    """An attribute of a type that Parquet has and JSON lacks. Bytes, such as a picture's, are not kept."""
    if isinstance(value, date):
        return value.isoformat()
    return None if isinstance(value, bytes) else str(value)


_encode = json.JSONEncoder(ensure_ascii=False, default=_as_json).encode


class Article(NamedTuple):
    """A document of a corpus, as all readers give it."""

    id: int | str
    title: str
    text: str
    """A paragraph a line."""
    lemmas: str | None = None
    """The document's text in the corpus's own lemmas, if it has any."""
    attributes: Mapping[str, object] = {}
    """The document's other columns, keys or tag attributes, such as its date, under their names in the file."""

    def attribute(self, name: str) -> object:
        """The attribute of this name, in any case, or None if the document has none."""
        names = matching_names(self.attributes, name)
        return self.attributes[names[0]] if names else None

    def to_line(self) -> str:
        """The article as a line of JSON Lines."""
        record: dict[str, object] = {"id": self.id, "title": self.title, "text": self.text}
        if self.lemmas:
            record["lemmas"] = self.lemmas
        if self.attributes:
            record["attributes"] = self.attributes
        return _encode(record) + "\n"

    @classmethod
    def from_line(cls, line: bytes) -> "Article":
        """The article that `to_line` wrote."""
        return cls(**json.loads(line))


class ExtractionSummary(BaseModel):
    """The counts and notes of reading a corpus. No file is named, since files with the same content share them."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    pages: dict[str, int]
    """How many documents were `kept`, and how many were dropped for each reason."""
    skipped: list[Skipped] = []
    """The members of archives that were not read, by their names inside the archive."""
    notes: StoredNotes = []
    """How the files were read, where there was a choice."""
    mended: dict[str, int] = {}
    """How many faults of each kind were mended in the text."""


@dataclass(frozen=True)
class Articles:
    """A folder with `articles.jsonl` and `summary.json`. The summary is written last."""

    folder: Path

    @property
    def documents_file(self) -> Path:
        return self.folder / "articles.jsonl"

    @property
    def summary_file(self) -> Path:
        return self.folder / "summary.json"

    @property
    def summary(self) -> ExtractionSummary:
        return ExtractionSummary.model_validate(read_json(self.summary_file))

    def write_summary(self, summary: ExtractionSummary) -> None:
        write_json(self.summary_file, summary.model_dump(mode="json"))

    def documents(self, on_read: Callable[[int], object] | None = None) -> Iterator[Article]:
        """The articles, in the order in which they were read. `on_read` is told the size of each in the file."""
        with self.documents_file.open("rb") as file:
            for line in file:
                if on_read:
                    on_read(len(line))
                yield Article.from_line(line)
