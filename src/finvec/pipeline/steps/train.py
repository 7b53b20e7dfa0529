"""From training text to trained vectors in the store."""

from functools import partial
from pathlib import Path

from finvec.config.schema.training import Training
from finvec.config.trainers import trainer_of
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.filenames import CARD
from finvec.io.files import read_record, write_record
from finvec.pipeline import migrate
from finvec.pipeline.code_hashes import trainer_version
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.files import vector_files
from finvec.pipeline.store.cache import Store, key_of
from finvec.pipeline.store.folders import RecordedFolder
from finvec.pipeline.store.trainings import SHELF, StoredTrainings, text_checksums, training_key
from finvec.progress import log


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
        return key_of(self._keys_so_far(TokenizedCorpus(self.corpus.parent)))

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
        """The key of each training on this text."""
        start = self._start()
        return [
            training_key(
                part, text_checksums(corpus, part, self.layout), start, trainer_version(trainer_of(part).module)
            )
            for part in self.trainings
        ]

    def _keys_so_far(self, corpus: TokenizedCorpus) -> list[str]:
        """There are no keys while an input has yet to be made."""
        try:
            return self.keys(corpus)
        except (FinvecError, FileNotFoundError):
            return []

    def _find(self, corpus: TokenizedCorpus, settings: Training, key: str) -> RecordedFolder | None:
        found = Store(self.layout).find(SHELF, key)
        if not found and self.init and self.init_training:
            return migrate.started_training(self.layout, settings, corpus, self.init, self.init_training)
        return found

    def is_stored(self, corpus: TokenizedCorpus) -> bool:
        keys = self._keys_so_far(corpus)
        return bool(keys) and all(self._find(corpus, part, key) for part, key in zip(self.trainings, keys))

    def stored(self, store: Store, threads: int) -> list[RecordedFolder]:
        """The trainings in the store, which are made unless they are there."""
        corpus, folders = TokenizedCorpus(self.corpus.parent), []
        for part, key in enumerate(self.keys(corpus)):
            found = None if store.again else self._find(corpus, self.trainings[part], key)
            make = found.copy_to if found else partial(self._train, part, key, store, threads)
            folders.append(store.take(SHELF, key, make))
        return folders

    def _train(self, part: int, key: str, store: Store, threads: int, draft: Path) -> None:
        from finvec.training.run import train_model
        from finvec.training.task import TrainingTask
        from finvec.vectors import model_folder
        from finvec.vectors.formats.foreign import open_vectors

        corpus = TokenizedCorpus(self.corpus.parent)
        init = open_vectors(self.init, self.language) if self.init else None
        if self.keys(corpus)[part] != key:
            raise FinvecError(f"{self.init or self.corpus} changed during the run. Run it again.")
        label = self.label + (f", part {part + 1} of {len(self.trainings)}" if len(self.trainings) > 1 else "")
        task = TrainingTask(corpus, self.trainings[part], threads, store.checkpoints(SHELF, key), label, init)
        vectors = train_model(task)
        log.info("trained %s in %.0f s", label, vectors.about.train_seconds)
        model_folder.save(vectors, draft)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        stored = self.stored(store, threads)
        parts = {training.path.name: training.contents() for training in stored}
        order = [training.path.name for training in stored]
        write_record(folder / self.out.name, StoredTrainings(parts=parts, order=order))
