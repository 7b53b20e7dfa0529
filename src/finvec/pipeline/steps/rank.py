"""Put every item of every test to a model."""

from pathlib import Path
from typing import TYPE_CHECKING

from finvec.corpus.vocabulary import read_forms
from finvec.io.filenames import CARD
from finvec.io.files import read_json, write_json
from finvec.pipeline.code_hashes import lemma_data
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.inflections import INFLECTIONS
from finvec.pipeline.store.cache import Store

if TYPE_CHECKING:
    from finvec.evaluation.outcomes import Ranks
    from finvec.evaluation.tests.items import Test


def load_test(path: Path) -> "Test":
    """The test in a `test.json`."""
    from finvec.evaluation.tests.items import Test

    return Test.from_json(read_json(path))


def load_ranks(path: Path) -> list["Ranks"]:
    """A model's ranks on each test, from the files that its `ranks.json` lists."""
    from finvec.evaluation.outcomes import read_ranks

    return [read_ranks(path.with_name(name)) for name in read_json(path)]


class RankTargets(Step):
    """Put every item of every test to one model. A reference that could not be had gets no ranks."""

    model: Path
    """The model.json of a model, or the status.json of a reference."""
    tests: list[Path]
    """The test.json of each test."""
    inflections: Path | None = None
    """The lemma of each of the model's words. A lemma model needs none, and a reference has its own."""
    frequent_words: int
    """How many candidates the protocols `frequent` and `lemma-frequent` have."""
    language: str
    """The code of the model's language."""

    @property
    def title(self) -> str:
        return f"score {'/'.join(self.model.parts[-3:-1])}"

    def inputs(self) -> list[Path]:
        return [self.model, *self.tests, *filter(None, [self.inflections])]

    def other_data(self) -> object:
        return lemma_data(self.language)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        names = [f"test-{number}.json" for number in range(1, len(self.tests) + 1)]

        def rank(draft: Path) -> None:
            from finvec.evaluation.examiner import rank_model
            from finvec.evaluation.outcomes import write_ranks
            from finvec.vectors.model import Vectors

            inflections = self.inflections or self.model.with_name(INFLECTIONS)
            lemmas = read_forms(inflections) if inflections.exists() else {}
            tests = list(map(load_test, self.tests))
            ranks = rank_model(Vectors.load(self.model.parent), tests, lemmas, self.frequent_words)
            for name, of_test in zip(names, ranks):
                write_ranks(draft / name, of_test)

        has_vectors = self.model.with_name(CARD).exists()
        if has_vectors:
            store.take("ranks", self.fingerprint(), rank).copy_to(folder)
        write_json(folder / self.out.name, names if has_vectors else [])
