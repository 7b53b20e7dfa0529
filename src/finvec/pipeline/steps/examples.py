"""Ask the models for the config's example words."""

from pathlib import Path

from finvec.io.files import write_record
from finvec.pipeline.code_hashes import lemma_data
from finvec.pipeline.steps.study import StudyStep
from finvec.pipeline.store.cache import Store

STUDY_KEYS = ("name", "language", "corpora", "models", "references", "examples")
"""The keys of a config that decide the answers."""


class AskExamples(StudyStep):
    """Ask the models for the config's neighbours, analogies and word maps."""

    @property
    def title(self) -> str:
        return "ask for the example words"

    def inputs(self) -> list[Path]:
        return self.model_files()

    def other_data(self) -> object:
        return lemma_data(self.checked_study.language)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from finvec.report.examples import ask_examples
        from finvec.vectors.model import Vectors

        examples, runs = self.checked_study.examples, self.runs_with_vectors()
        answers = ask_examples(examples, runs, lambda run: Vectors.load(self.layout.model(*run.id).parent))
        write_record(folder / self.out.name, answers)
