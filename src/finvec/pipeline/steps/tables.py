"""From ranks to a study's tables."""

from pathlib import Path
from typing import TYPE_CHECKING

from finvec import __version__
from finvec.config.sharing import shared_text, with_dump_dates
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.io.files import read_record, write_record, write_text
from finvec.pipeline.steps.base import largest_file_bytes
from finvec.pipeline.steps.rank import load_ranks, load_test
from finvec.pipeline.steps.show import withdraw_report
from finvec.pipeline.steps.study import StudyStep
from finvec.pipeline.store.cache import Store
from finvec.pipeline.store.layout import CONFIG, TABLE1

if TYPE_CHECKING:
    from finvec.report.results import Results

STATISTICS = ".statistics.json"
"""What the tables were made from, for the report."""


class ReadsResults(StudyStep):
    """A step that reads all that a study found."""

    def corpus_files(self) -> list[Path]:
        return [self.layout.corpus(corpus.name) for corpus in self.checked_study.corpora]

    def test_files(self) -> list[Path]:
        return [self.layout.test(test.name) for test in self.checked_study.tests]

    def rank_files(self) -> list[Path]:
        return [self.layout.ranks(*run.id) for run in self.checked_study.runs()]

    def drift_files(self) -> list[Path]:
        return [self.layout.drift(drift.name) for drift in self.checked_study.drift]

    def examples_file(self) -> Path:
        return self.layout.examples(self.checked_study.name)

    def inputs(self) -> list[Path]:
        scored = [*self.corpus_files(), *self.model_files(), *self.test_files(), *self.rank_files()]
        return [*scored, self.examples_file(), *self.drift_files()]

    def other_data(self) -> object:
        return __version__  # which the report names

    def input_bytes(self) -> int:
        return sum(largest_file_bytes(path.parent) for path in self.rank_files())

    def found(self) -> "Results":
        from finvec.report.examples import Answers
        from finvec.report.results import ReferenceStatus, Results
        from finvec.usage.drift.findings import Findings
        from finvec.vectors.model_folder import read_card

        study, layout, runs = self.checked_study, self.layout, self.runs_with_vectors()
        return Results(
            study=study,
            tests=list(map(load_test, self.test_files())),
            corpora={path.parent.name: TokenizedCorpus(path.parent).stats for path in self.corpus_files()},
            references={
                each.name: read_record(layout.reference(each.name), ReferenceStatus) for each in study.references
            },
            cards={run.id: read_card(layout.model(*run.id).parent) for run in runs},
            ranks={run.id: load_ranks(layout.ranks(*run.id)) for run in runs},
            examples=read_record(self.examples_file(), Answers),
            drift={path.parent.name: read_record(path, Findings) for path in self.drift_files()},
        )


class WriteTables(ReadsResults):
    """Write a study's tables, and a config that runs it again."""

    @property
    def title(self) -> str:
        return "work out the scores and tables"

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from finvec.report.tables.compute import write_tables

        results = self.found()
        write_record(folder / STATISTICS, write_tables(results, folder / TABLE1.parent))
        dumps = [corpus for corpus in self.checked_study.corpora if corpus.wikipedia]
        dates = {corpus.entry: results.corpora[corpus.name].sources[0].date for corpus in dumps}
        write_text(folder / CONFIG, shared_text(with_dump_dates(self.study, dates)))
        withdraw_report(self)
