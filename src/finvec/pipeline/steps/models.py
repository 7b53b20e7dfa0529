"""From training text to a model."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from finvec.config.schema.models import Postprocessing
from finvec.config.schema.training import Training
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.io.files import digest
from finvec.pipeline.steps.base import KEY_DIGITS, Step, key_of
from finvec.pipeline.steps.corpus import Tokenize
from finvec.pipeline.steps.inputs import Files
from finvec.pipeline.storage.places import Shown, Stored
from finvec.vectors import model_folder

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors

TRAINER_VERSIONS = {"nnlm": 2}
"""Raise a method's version, from 1, when its stored trainings should be done again: when a change to its trainer makes
other vectors than another seed would."""


def files_read(corpus: TokenizedCorpus, settings: Training) -> list[Path]:
    """The files of a corpus on which a training depends. The vocabulary follows from the text."""
    if settings.method == "lsa":
        return [corpus.tokens, corpus.documents_file]
    return [corpus.tokens]


def training_key(settings: Training, text: list[str], start: str | None, version: int) -> str:
    """`text` has the checksums of `files_read`, and `start` that of the vectors that training starts from."""
    return f"{settings.method}-d{settings.dim}-{key_of('Train', version, [settings.model_dump(), text, start])}"


@dataclass(frozen=True)
class Start:
    """The vectors that a training starts from."""

    path: Path
    files: Files
    """For a model of the same study, its content's key and its step, with no paths."""


@dataclass(frozen=True, kw_only=True)
class Train(Step):
    """One training. Its key is of the text itself, so it is done once however that text was come by."""

    tokenize: Tokenize
    settings: Training
    start: Start | None = None
    label: str

    def identity(self) -> list[str]:
        checksums = self.tokenize.place.contents().files
        return [
            checksums[path.relative_to(self.tokenize.place.folder).as_posix()]
            for path in files_read(self.tokenize.corpus, self.settings)
        ]

    @cached_property
    def key(self) -> str:
        start = self.start.files.checksum if self.start else None
        return training_key(self.settings, self.identity(), start, TRAINER_VERSIONS.get(self.settings.method, 1))

    @property
    def place(self) -> Stored:
        return self.layout.stored("trainings", self.key)

    @property
    def title(self) -> str:
        return f"train {self.label}"

    def needs(self) -> list[Step]:
        return [self.tokenize, *(self.start.files.made_by if self.start else [])]

    def write(self, folder: Path, threads: int) -> None:
        from finvec.training.run import train_model
        from finvec.training.task import Task
        from finvec.vectors.formats.foreign import open_vectors

        init = None
        if self.start:
            init = open_vectors(self.start.path, self.tokenize.language)
            if self.start.files.paths:
                self.start.files.require_unchanged(self.layout)
        task = Task(self.tokenize.corpus, self.settings, threads, self.place.checkpoints, self.label, init)
        model_folder.save(train_model(task), folder)


@dataclass(frozen=True, kw_only=True)
class Finish(Step):
    """Post-process trainings into a named model, which needs nothing beside it."""

    corpus: str
    name: str
    tokenize: Tokenize
    trainings: list[Train]
    options: Postprocessing

    @cached_property
    def content(self) -> str:
        """The same for all models that give the same answers, whatever they are called."""
        trained = [training.place.contents().checksum for training in self.trainings]
        words = [self.tokenize.place.contents().checksum, self.tokenize.options.model_dump()]
        return digest([trained, words, self.options.model_dump(), self.VERSION], KEY_DIGITS)

    def identity(self) -> object:
        return [self.content, self.corpus, self.name, [origin.model_dump() for origin in self.tokenize.origins]]

    @property
    def place(self) -> Shown:
        return self.layout.model(self.corpus, self.name)

    @property
    def title(self) -> str:
        return f"write {self.place.folder}"

    def needs(self) -> list[Step]:
        return [self.tokenize, *self.trainings]

    def vectors(self, in_memory: bool = False) -> "Vectors":
        """The model. With `in_memory`, it needs no file of the store."""
        from finvec.training.finish import finish_model

        parts = [model_folder.load(training.place.folder, in_memory) for training in self.trainings]
        vectors = finish_model(parts, self.options, self.tokenize.corpus)
        names = {"name": self.name, "corpus": self.corpus, "sources": self.tokenize.origins}
        vectors.about = vectors.about.model_copy(update=names)
        if in_memory:
            vectors.read_forms = vectors.read_forms().copy
        return vectors

    def write(self, folder: Path, threads: int) -> None:
        model_folder.save(self.vectors(), folder)
