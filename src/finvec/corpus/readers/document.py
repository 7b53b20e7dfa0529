"""What all readers share: the document that they yield, and the log in which they say what they did."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from finvec.io.notes import Note
from finvec.io.streams import Source
from finvec.progress import log

LONGEST_DOCUMENT = 2_000_000
"""Characters after which running text goes on as a new document, which bounds memory."""
LONGEST_RECORD = 200_000_000
"""Characters in a CSV cell or a JSON object."""
NAMED_FILES = 3
"""How many files a message names."""


@dataclass
class Document:
    """A text as its file has it."""

    text: str
    """A paragraph a line."""
    attributes: Mapping[str, object] = field(default_factory=dict)
    lemmas: str | None = None
    """The document's text in the corpus's own lemmas."""


class ReadingLog:
    """How the files of a corpus were read where there was a choice, and how much was mended in them."""

    def __init__(self) -> None:
        self.mended = Counter[str]()
        self._file_counts = Counter[Note]()
        self._latest_files: dict[Note, Source] = {}

    def note(self, source: Source, note: Note) -> None:
        """Count a note once for a file, and log it with the first few files to which it applies."""
        if self._latest_files.get(note) is not source:
            self._latest_files[note] = source
            self._file_counts[note] += 1
            if self._file_counts[note] <= NAMED_FILES:
                log.warning("%s: %s", source, note)

    def notes(self) -> list[str]:
        """Each note once. None of them names a file."""
        return [
            note if count == 1 else Note.of("in_files", "{note} ({count} files)", note=note, count=count)
            for note, count in self._file_counts.items()
        ]
