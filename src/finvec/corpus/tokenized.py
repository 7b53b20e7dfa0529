"""A corpus as training text: its files, and what `stats.json` says of it."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from pydantic import BaseModel, ConfigDict

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.vocabulary import read_forms, read_vocabulary
from finvec.io.arrays import load_array
from finvec.io.files import read_record
from finvec.io.notes import StoredNotes


class Origin(BaseModel):
    """A source of a corpus's text. No folder is named, since sources are copied to model cards, which are shared."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    files: str = ""
    wikipedia: str | None = None
    """The wiki's name, such as `fiwiki`."""
    date: str | None = None
    """The dump's, as YYYYMMDD."""
    url: str | None = None
    synthetic: bool = False


class Tally(BaseModel):
    """How many documents or words reached the training text, and how many did not."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    kept: int
    dropped: dict[str, int]
    """By reason."""


class CorpusStats(BaseModel):
    """The content of `stats.json`."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    language: str
    options: TokenOptions
    pages: Tally
    words: Tally
    mended: dict[str, int] = {}
    """How many faults of each kind, such as HTML tags, were mended in the text."""
    lines: int
    types: int
    sha256: str
    """The checksum of `tokens.txt`."""
    # The store keeps no file names. These three are filled in when a study copies the corpus to its own folder.
    sources: list[Origin] = []
    skipped: dict[str, str] = {}
    """The files that were passed over, and why."""
    notes: StoredNotes = []
    """How the files were read, where there was a choice."""


@dataclass(frozen=True)
class TokenizedCorpus:
    """The folder of a corpus that is ready for training."""

    folder: Path

    @property
    def tokens(self) -> Path:
        """The training text: words between single spaces, a paragraph or sentence a line."""
        return self.folder / "tokens.txt"

    @property
    def stats_file(self) -> Path:
        return self.folder / "stats.json"

    @property
    def documents_file(self) -> Path:
        return self.folder / "documents.npy"

    @property
    def forms_file(self) -> Path:
        return self.folder / "forms.tsv"

    @property
    def changes_file(self) -> Path:
        """The commonest words that lemmatising changed, for people to read."""
        return self.folder / "lemmas.csv"

    @cached_property
    def stats(self) -> CorpusStats:
        return read_record(self.stats_file, CorpusStats)

    def counts(self) -> np.ndarray:
        """How often each word occurs, the most frequent first."""
        return load_array(self.folder / "counts.npy")

    def vocabulary(self, min_count: int = 1) -> tuple[list[str], np.ndarray]:
        return read_vocabulary(self.folder, min_count)

    def document_lines(self) -> np.ndarray:
        """How many lines of the training text each document has."""
        return load_array(self.documents_file)

    def forms(self) -> dict[str, str]:
        """The lemma of each word that lemmatising changed."""
        return read_forms(self.forms_file) if self.stats.options.lemmas else {}
