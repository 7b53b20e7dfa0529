"""The documents of a corpus after reading and before tokenizing, with case and punctuation intact."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict

from finvec.io.files import read_json, write_json
from finvec.io.sources import Skipped


class Article(NamedTuple):
    """One document."""

    id: int | str
    title: str
    text: str
    """A paragraph a line."""
    lemmas: str | None = None
    """The same text in the corpus's own lemmas, if it has any."""

    def to_line(self) -> str:
        """The article as a line of JSON Lines."""
        record = {"id": self.id, "title": self.title, "text": self.text}
        if self.lemmas:
            record["lemmas"] = self.lemmas
        return json.dumps(record, ensure_ascii=False) + "\n"

    @classmethod
    def from_line(cls, line: bytes) -> "Article":
        """The article that `to_line` wrote."""
        return cls(**json.loads(line))


class Summary(BaseModel):
    """What reading did. It names no file, since files with the same content share it."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    pages: dict[str, int]
    """How many documents were `kept`, and how many were dropped for each reason."""
    skipped: list[Skipped] = []
    """The members of archives that were not read, by their names inside the archive."""
    notes: list[str] = []
    """The reading that was used, where there was a choice."""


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
    def summary(self) -> Summary:
        return Summary.model_validate(read_json(self.summary_file))

    def write_summary(self, summary: Summary) -> None:
        write_json(self.summary_file, summary.model_dump(mode="json"))

    def documents(self, on_read: Callable[[int], object] | None = None) -> Iterator[Article]:
        """The articles, in the order in which they were read. `on_read` is told the size of each in the file."""
        with self.documents_file.open("rb") as file:
            for line in file:
                if on_read:
                    on_read(len(line))
                yield Article.from_line(line)
