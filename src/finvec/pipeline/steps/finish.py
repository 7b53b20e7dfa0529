"""From stored trainings to a model folder."""

from pathlib import Path
from typing import TYPE_CHECKING

from finvec.config.schema.models import Postprocessing
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.io.files import read_record
from finvec.pipeline.steps.base import Step, largest_file_bytes
from finvec.pipeline.store.cache import Store
from finvec.pipeline.store.trainings import StoredTrainings

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors


class FinishModel(Step):
    """Post-process trainings into a model folder that needs nothing beside it."""

    training: Path
    """The training.json that names the trained vectors."""
    corpus: Path
    """The tokens.txt that they were trained on."""
    options: Postprocessing
    """The post-processing, as JSON."""

    @property
    def title(self) -> str:
        return f"write {self.out.parent}"

    def inputs(self) -> list[Path]:
        return [self.training, self.corpus]

    def _trainings(self) -> list[Path]:
        return [folder.path for folder in read_record(self.training, StoredTrainings).folders(self.layout)]

    def input_bytes(self) -> int:
        is_trained = self.layout.folder_of(self.training).record() is not None and self.training.exists()
        return sum(map(largest_file_bytes, self._trainings())) if is_trained else 0

    def vectors(self, in_memory: bool = False) -> "Vectors":
        """The model. With `in_memory`, it needs no file of the store."""
        from finvec.training.finish import finish_model
        from finvec.vectors.model import Vectors

        corpus = TokenizedCorpus(self.corpus.parent)
        vectors = finish_model([Vectors.load(part, in_memory) for part in self._trainings()], self.options, corpus)
        names = {"name": self.out.parent.name, "corpus": corpus.folder.name, "sources": corpus.stats.sources}
        vectors.about = vectors.about.model_copy(update=names)
        if in_memory:
            vectors.read_forms = vectors.read_forms().copy
        return vectors

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from finvec.vectors import model_folder

        model_folder.save(self.vectors(), folder)
