"""From training text to trained vectors in the store."""

from pathlib import Path

from pydantic import BaseModel

from finvec.config.schema.training import Training
from finvec.config.trainers import trainer_of
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.filenames import CARD
from finvec.io.files import read_record, write_record
from finvec.pipeline.code_hashes import trainer_version
from finvec.pipeline.steps.base import Step, key_of
from finvec.pipeline.steps.files import vector_files
from finvec.pipeline.store.cache import Store
from finvec.pipeline.store.folders import RecordedFolder
from finvec.pipeline.store.layout import Layout

SHELF = "trainings"


def training_key(settings: Training, text: list[str], start: str | None, version: int | str) -> str:
    """`text` has the checksums of the corpus's files, and `start` that of the vectors that training starts from.

    Users have hours of training under these keys: a change here needs a migration.
    """
    return f"{settings.method}-d{settings.dim}-{key_of('Train', version, [settings.model_dump(), text, start])}"


def text_checksums(corpus: TokenizedCorpus, settings: Training, layout: Layout) -> list[str]:
    """The checksums of the files on which a training depends. The vocabulary follows from the text."""
    files = [corpus.tokens, corpus.documents_file] if trainer_of(settings).reads_documents else [corpus.tokens]
    return list(map(layout.checksums.of, files))


class StoredTrainings(BaseModel):
    """The content of `training.json`. It names the vectors in the store, since a copy could take gigabytes."""

    parts: dict[str, dict[str, str | None]]
    """For each training of a model: its key, and the checksums of its files."""
    order: list[str]
    """The key of the model's own training, and of any that is joined to it."""

    def folders(self, layout: Layout) -> list[RecordedFolder]:
        return [Store(layout).folder(SHELF, key) for key in self.order]

    def are_whole(self, layout: Layout) -> bool:
        return all(folder.contents() == self.parts[key] for key, folder in zip(self.order, self.folders(layout)))


class TrainModel(Step):
    """Train a model, unless the store has a training with the same text and settings."""

    corpus: Path
    """The tokens.txt to train on."""
    trainings: list[Training]
    """The settings, as JSON: the model's own, and those of any that is joined to it."""
    language: str = "fi"
    """The code of the text's language."""
    init: Path | None = None
    """A model folder or vectors file that training starts from."""
    init_training: Path | None = None
    """The training.json of that model, if it is of the same study."""

    @property
    def label(self) -> str:
        return "/".join(self.out.parts[-3:-1])

    @property
    def title(self) -> str:
        is_stored = self.is_stored(TokenizedCorpus(self.corpus.parent))
        return f"take the stored training of {self.label}" if is_stored else f"train {self.label}"

    @property
    def init_model(self) -> Path | None:
        """The model.json of `init`, if this study makes it."""
        return self.init / CARD if self.init and self.init_training else None

    def inputs(self) -> list[Path]:
        return [self.corpus, *filter(None, [self.init_model])]

    def user_paths(self) -> list[str]:
        return [str(self.init)] if self.init and not self.init_training else []

    def fingerprint(self) -> str:
        """A training is known by its keys alone, so an edit to other code than its trainer's leaves it alone."""
        return key_of(self.keys(TokenizedCorpus(self.corpus.parent)))

    def is_done(self, fingerprint: str | None = None) -> bool:
        return super().is_done(fingerprint) and read_record(self.out, StoredTrainings).are_whole(self.layout)

    def _start(self) -> str | None:
        """A checksum of the vectors that training starts from. For a model of the same study, its name is no part."""
        from finvec.vectors.model_folder import read_card

        if self.init is None:
            return None
        if self.init_training is None:
            return vector_files(self.init, self.layout).checksum
        card = read_card(self.init).model_dump(include={"settings", "tokens"}, exclude_defaults=True)
        return key_of(read_record(self.init_training, StoredTrainings).parts, card)

    def keys(self, corpus: TokenizedCorpus) -> list[str]:
        """The key of each training on this text. There are none while an input has yet to be made."""
        try:
            start = self._start()
            return [
                training_key(part, text_checksums(corpus, part, self.layout), start, _version(part))
                for part in self.trainings
            ]
        except (FinvecError, FileNotFoundError):
            return []

    def is_stored(self, corpus: TokenizedCorpus) -> bool:
        keys = self.keys(corpus)
        return bool(keys) and all(Store(self.layout).find(SHELF, key) for key in keys)

    def stored(self, store: Store, threads: int) -> list[RecordedFolder]:
        """The trainings in the store, which are made unless they are there."""
        corpus, start = TokenizedCorpus(self.corpus.parent), self._start()
        folders = []
        for number, settings in enumerate(self.trainings, 1):
            key = training_key(settings, text_checksums(corpus, settings, self.layout), start, _version(settings))
            label = self.label + (f", part {number} of {len(self.trainings)}" if len(self.trainings) > 1 else "")
            if self.init and self.init_training and not store.find(SHELF, key):
                from finvec.pipeline.migrate import adopt_started_training

                adopt_started_training(store, key, settings, corpus, self.init, self.init_training)

            def train(draft: Path, settings: Training = settings, key: str = key, label: str = label) -> None:
                from finvec.training.run import train_model
                from finvec.training.task import Task
                from finvec.vectors import model_folder
                from finvec.vectors.formats.foreign import open_vectors

                init = open_vectors(self.init, self.language) if self.init else None
                if self._start() != start:
                    raise FinvecError(f"{self.init} changed during the run. Run it again.")
                task = Task(corpus, settings, threads, store.checkpoints(SHELF, key), label, init)
                model_folder.save(train_model(task), draft)

            folders.append(store.take(SHELF, key, train))
        return folders

    def write(self, folder: Path, store: Store, threads: int) -> None:
        stored = self.stored(store, threads)
        parts = {training.path.name: training.contents() for training in stored}
        order = [training.path.name for training in stored]
        write_record(folder / self.out.name, StoredTrainings(parts=parts, order=order))


def _version(settings: Training) -> int | str:
    return trainer_version(trainer_of(settings).module)
