"""From someone else's vectors to a model. Those that cannot be had cost only their own row."""

from abc import abstractmethod
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from finvec.config.schema.study import REFERENCES
from finvec.errors import FinvecError, describe
from finvec.io.files import digest
from finvec.parallel import end_with_parent
from finvec.pipeline.steps.base import KEY_DIGITS, Step, StepFailedError
from finvec.pipeline.steps.corpus import lemma_data
from finvec.pipeline.steps.inputs import Files, without_folders
from finvec.pipeline.storage.places import Shown
from finvec.progress import log
from finvec.vectors import model_folder

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors

INFLECTIONS = "inflections.tsv"


@dataclass(frozen=True, kw_only=True)
class ImportReference(Step):
    """Write vectors from elsewhere as a named model, with the lemma of each of their words."""

    name: str
    source: str
    """What the report calls them: a file's name, or an address."""
    language: str

    @abstractmethod
    def origin(self) -> object:
        """All that decides the vectors, as plain data."""

    @abstractmethod
    def open(self) -> "Vectors": ...

    @property
    @abstractmethod
    def home(self) -> Path:
        """The folder that they are read from, which no report should name."""

    @cached_property
    def content(self) -> str:
        """The same for all references that give the same answers, whatever they are called."""
        return digest([self.origin(), self.language, lemma_data(self.language), self.VERSION], KEY_DIGITS)

    def identity(self) -> object:
        return [self.content, self.name, self.source]

    @property
    def place(self) -> Shown:
        return self.layout.model(REFERENCES, self.name)

    @property
    def title(self) -> str:
        return f"import the reference {self.name}"

    def write(self, folder: Path, threads: int) -> None:
        try:
            # In a process of its own, since the operating system kills one that takes too much memory.
            with ProcessPoolExecutor(1, initializer=end_with_parent) as pool:
                pool.submit(self._import, folder, threads).result()
        except BrokenProcessPool:
            cause = f"{self.source}: reading it was killed, most likely for lack of memory"
        except (FinvecError, OSError, MemoryError) as error:
            cause = without_folders(describe(error), self.home, folder)
        else:
            return
        log.warning("The reference %s gets no scores: %s", self.name, cause)
        raise StepFailedError(cause)

    def _import(self, folder: Path, threads: int) -> None:
        from finvec.evaluation.inflections import group_inflections

        vectors = self.open()
        vectors.about = vectors.about.model_copy(update={"name": self.name, "file": self.source})
        model_folder.save(vectors, folder)
        vectors = model_folder.load(folder)  # which is mapped, and leaves the memory to the workers
        group_inflections(
            vectors.words, vectors.counts, vectors.language, vectors.token_options, folder / INFLECTIONS, threads
        )


@dataclass(frozen=True, kw_only=True)
class ImportFile(ImportReference):
    """A file of vectors, or a model folder."""

    path: Path
    files: Files
    encoding: str | None
    failure: str | None
    """Why it could not be downloaded."""

    def origin(self) -> object:
        return [self.files.checksum, self.encoding, self.failure]

    @property
    def home(self) -> Path:
        return self.path.parent

    def needs(self) -> list[Step]:
        return self.files.made_by

    def open(self) -> "Vectors":
        from finvec.vectors.formats.foreign import open_vectors

        if self.failure:
            raise FinvecError(self.failure)
        vectors = open_vectors(self.path, self.language, self.encoding)
        self.files.require_unchanged(self.layout)
        return vectors
