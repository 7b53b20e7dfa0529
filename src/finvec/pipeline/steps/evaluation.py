"""From models and test files to the rank of every target."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from finvec.config.known import KNOWN_TESTS
from finvec.corpus.vocabulary import read_forms
from finvec.io.files import read_json, write_json
from finvec.io.sources import Found, Skipped
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.corpus import Tokenize, lemma_data
from finvec.pipeline.steps.inputs import Files
from finvec.pipeline.steps.models import Finish
from finvec.pipeline.steps.references import INFLECTIONS, ImportReference
from finvec.pipeline.storage.places import Stored
from finvec.vectors import model_folder

if TYPE_CHECKING:
    from finvec.evaluation.tasks.outcomes import Ranks
    from finvec.evaluation.tests.items import Test


@dataclass(frozen=True, kw_only=True)
class ReadTest(Step):
    """Read a test's files into items."""

    name: str
    files: Files
    skipped: list[Skipped]
    task: str | None
    top: int | None
    columns: list[str] | None
    selected: str | None
    """The config's `select`, if it names this test. It is checked here, so that a slip shows before any training."""

    @property
    def _known_name(self) -> str:
        return self.name if self.name in KNOWN_TESTS else ""

    def identity(self) -> object:
        names = [path.name for path in self.files.paths]  # they are the test's sections, and its notes cite them
        section = self.selected and self.selected.partition("/")[2]
        return [self.files.checksum, names, self._known_name, self.task, self.top, self.columns, section]

    @property
    def place(self) -> Stored:
        return self.layout.stored("tests", self.key)

    @property
    def title(self) -> str:
        return f"read the test {self.name}"

    def needs(self) -> list[Step]:
        return self.files.made_by

    def write(self, folder: Path, threads: int) -> None:
        from finvec.evaluation.tests.read import read_test

        Found(self.files.paths, self.skipped).log_skipped()
        test = read_test(self.files.paths, self._known_name, self.task, self.top, self.columns)
        self.files.require_unchanged(self.layout)
        if self.selected:
            from finvec.report.tables.selection import check_selection

            check_selection(self.selected, [replace(test, name=self.name)])
        write_json(folder / "test.json", test.to_json())

    def test(self) -> "Test":
        from finvec.evaluation.tests.items import Test

        return replace(Test.from_json(read_json(self.place.folder / "test.json")), name=self.name)


@dataclass(frozen=True, kw_only=True)
class GroupInflections(Step):
    """Find the lemma of each word that a corpus gives a model, for the protocols that score by lemma."""

    tokenize: Tokenize
    min_count: int

    def identity(self) -> object:
        language = self.tokenize.language
        return [self.tokenize.corpus.stats.sha256, self.min_count, language, lemma_data(language)]

    @property
    def place(self) -> Stored:
        return self.layout.stored("inflections", self.key)

    @property
    def title(self) -> str:
        return f"group the inflections of {self.tokenize.label}"

    def needs(self) -> list[Step]:
        return [self.tokenize]

    def write(self, folder: Path, threads: int) -> None:
        from finvec.evaluation.inflections import group_inflections

        words, counts = self.tokenize.corpus.vocabulary(self.min_count)
        group_inflections(words, counts, self.tokenize.language, self.tokenize.options, folder / INFLECTIONS, threads)


@dataclass(frozen=True, kw_only=True)
class Rank(Step):
    """Put every item of every test to one model."""

    model: Finish | ImportReference
    inflections: GroupInflections | ImportReference | None
    """None for a model whose words are lemmas."""
    tests: list[ReadTest]
    frequent_words: int
    language: str

    def identity(self) -> object:
        grouped = self.inflections.key if isinstance(self.inflections, GroupInflections) else None
        tests = [test.key for test in self.tests]
        return [self.model.content, grouped, tests, self.frequent_words, lemma_data(self.language)]

    @property
    def place(self) -> Stored:
        return self.layout.stored("ranks", self.key)

    @property
    def title(self) -> str:
        return f"score {self.model.place.folder.relative_to(self.layout.models).as_posix()}"

    def needs(self) -> list[Step]:
        return [self.model, *([self.inflections] if self.inflections else []), *self.tests]

    def write(self, folder: Path, threads: int) -> None:
        from finvec.evaluation.tasks.outcomes import rank_model, write_ranks

        lemmas = read_forms(self.inflections.place.folder / INFLECTIONS) if self.inflections else {}
        tests = [step.test() for step in self.tests]
        ranks = rank_model(model_folder.load(self.model.place.folder), tests, lemmas, self.frequent_words)
        for place, of_test in enumerate(ranks):
            write_ranks(folder / f"ranks-{place}.json", of_test)

    def ranks(self) -> list["Ranks"]:
        from finvec.evaluation.tasks.outcomes import read_ranks

        return [read_ranks(self.place.folder / f"ranks-{place}.json") for place in range(len(self.tests))]
