"""How trainings are known in the store."""

from pydantic import BaseModel

from finvec.config.schema.training import Training
from finvec.config.trainers import trainer_of
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.pipeline.store.cache import Store, key_of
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
