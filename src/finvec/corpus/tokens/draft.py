"""Training text on disk between two passes of tokenizing."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from finvec.corpus.tokens.sample import Lines
from finvec.progress import progress


class Draft:
    """Writes `documents` to `path`, leaving out the empty ones, and counts their words and lines."""

    def __init__(self, path: Path, documents: Iterable[Lines]) -> None:
        self.path = path
        self.counts = Counter[str]()
        self.line_counts: list[int] = []
        self.word_counts: list[int] = []
        with path.open("w", encoding="utf-8", newline="\n") as out:
            for lines in filter(None, documents):
                out.write("\n".join(map(" ".join, lines)) + "\n")
                self.counts.update(itertools.chain.from_iterable(lines))
                self.line_counts.append(len(lines))
                self.word_counts.append(sum(map(len, lines)))

    def absorb(self, part: "Draft") -> None:
        """Move the text of `part` to the end of this draft."""
        with self.path.open("ab") as out:
            out.write(part.path.read_bytes())
        part.path.unlink()
        self.counts.update(part.counts)
        self.line_counts += part.line_counts
        self.word_counts += part.word_counts

    def documents(self, label: str) -> Iterator[Lines]:
        """Read the text back, under a progress bar named `label`."""
        with self.path.open(encoding="utf-8", newline="\n") as file:
            for count in progress(label, len(self.line_counts), " documents", iterable=self.line_counts):
                yield [line.split() for line in itertools.islice(file, count)]

    def mapped(self, label: str, mapping: Mapping[str, str]) -> Iterator[Lines]:
        """The documents, with each word replaced by what `mapping` has for it."""
        look_up = mapping.__getitem__
        for lines in self.documents(label):
            yield [list(map(look_up, line)) for line in lines]

    def replaced_by(self, documents: Iterable[Lines]) -> "Draft":
        """The next draft. This one's file is deleted, so that the disk never holds more than two."""
        draft = Draft(self.path.with_name(self.path.name + "+"), documents)
        self.path.unlink()
        return draft
