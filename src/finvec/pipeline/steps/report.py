"""From ranks to a study's own tables, figures and report."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from finvec import __version__
from finvec.config.schema.study import Run, Study
from finvec.io.files import read_record, write_record, write_text
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.corpus import ShowCorpus
from finvec.pipeline.steps.drift import CompareUses
from finvec.pipeline.steps.evaluation import Rank, ReadTest
from finvec.pipeline.steps.models import Finish
from finvec.pipeline.steps.references import ImportReference
from finvec.pipeline.storage.layout import CONFIG, TABLES, Part
from finvec.pipeline.storage.places import Shown
from finvec.vectors import model_folder

if TYPE_CHECKING:
    from finvec.report.examples import Answers
    from finvec.report.results import Results

Models = list[tuple[Run, Finish | ImportReference]]
"""The runs that have vectors."""


@dataclass(frozen=True, kw_only=True)
class AskExamples(Step):
    """Ask the models for the config's neighbours, analogies and word maps."""

    study: Study
    models: Models

    def identity(self) -> object:
        return [self.study.examples.model_dump(), [(run.configuration, model.key) for run, model in self.models]]

    @property
    def place(self) -> Shown:
        return self.layout.of_study(self.study.name, "examples")

    @property
    def title(self) -> str:
        return "ask for the example words"

    def needs(self) -> list[Step]:
        return [model for _, model in self.models]

    def write(self, folder: Path, threads: int) -> None:
        from finvec.report.examples import ask_examples

        folders = {run.id: model.place.folder for run, model in self.models}
        runs = [run for run, _ in self.models]
        answers = ask_examples(self.study.examples, runs, lambda run: model_folder.load(folders[run.id]))
        write_record(folder / "examples.json", answers)

    def answers(self) -> "Answers":
        from finvec.report.examples import Answers

        return read_record(self.place.folder / "examples.json", Answers)


@dataclass(frozen=True, kw_only=True)
class Tables(Step):
    """Write the study's tables, and a config that makes them again."""

    study: Study
    config: str
    corpora: list[ShowCorpus]
    references: list[ImportReference]
    tests: list[ReadTest]
    ranks: list[Rank]
    """One for each of `examples.models`."""
    examples: AskExamples
    drift: list[CompareUses]
    """One for each of `study.drift`."""

    def identity(self) -> object:
        failures = [reference.place.contents().failure for reference in self.references]
        return [self.config, [step.key for step in self.needs()], failures, __version__]

    @property
    def place(self) -> Shown:
        return self.layout.of_study(self.study.name, "tables")

    @property
    def title(self) -> str:
        return "work out the scores and tables"

    def needs(self) -> list[Step]:
        scored = [*self.references, *self.tests, *self.examples.needs(), *self.ranks]
        return [*self.corpora, *scored, self.examples, *self.drift]

    def input_bytes(self) -> int:
        return sum(rank.output_bytes() for rank in self.ranks)

    def results(self) -> "Results":
        from finvec.report.results import ReferenceStatus, Results

        return Results(
            study=self.study,
            tests=[step.test() for step in self.tests],
            corpora={step.name: step.corpus.stats for step in self.corpora},
            references={
                step.name: ReferenceStatus(source=step.source, error=step.place.contents().failure)
                for step in self.references
            },
            cards={run.id: model_folder.read_card(model.place.folder) for run, model in self.examples.models},
            ranks={run.id: rank.ranks() for (run, _), rank in zip(self.examples.models, self.ranks)},
            examples=self.examples.answers(),
            drift={entry.name: step.findings() for entry, step in zip(self.study.drift, self.drift)},
        )

    def write(self, folder: Path, threads: int) -> None:
        from finvec.report.tables.compute import write_tables

        write_tables(self.results(), folder / TABLES)
        write_text(folder / CONFIG, self.config)
        _withdraw_other_report(self.layout.of_study(self.study.name, "report"), self)


@dataclass(frozen=True, kw_only=True)
class Report(Step):
    """Draw the study's figures, and write its page."""

    tables: Tables

    def identity(self) -> object:
        return self.tables.key

    @property
    def place(self) -> Shown:
        return self.layout.of_study(self.tables.study.name, "report")

    @property
    def title(self) -> str:
        return "draw the figures and write the report"

    def needs(self) -> list[Step]:
        return [self.tables, *self.tables.needs()]

    def input_bytes(self) -> int:
        return self.tables.input_bytes()

    def write(self, folder: Path, threads: int) -> None:
        from finvec.report.page.write import write_report

        write_report(self.tables.results(), folder, threads)


def _withdraw_other_report(place: Shown, tables: Tables) -> None:
    """New tables never stand beside the figures and report of other settings."""
    recorded = place.recorded()
    if recorded and recorded.key != Report(layout=tables.layout, tables=tables).key:
        place.clear()


@dataclass(frozen=True, kw_only=True)
class ShowLastRun(Step):
    """Copy a study's tables, or its figures and report, to the top of the results folder."""

    source: Tables | Report

    def identity(self) -> str:
        return self.source.key

    @cached_property
    def key(self) -> str:
        return self.identity()

    @property
    def _part(self) -> Part:
        return "tables" if isinstance(self.source, Tables) else "report"

    @property
    def place(self) -> Shown:
        return self.layout.of_last_run(self._part)

    @property
    def title(self) -> str:
        return f"copy the {self._part} to {self.place.folder}"

    def needs(self) -> list[Step]:
        if isinstance(self.source, Tables):
            return [self.source]
        return [self.source, ShowLastRun(layout=self.layout, source=self.source.tables)]  # never beside other tables

    def write(self, folder: Path, threads: int) -> None:
        self.source.place.copy_to(folder)
        if isinstance(self.source, Tables):
            _withdraw_other_report(self.layout.of_last_run("report"), self.source)
