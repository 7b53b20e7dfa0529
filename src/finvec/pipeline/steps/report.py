"""From a study's results to its figures and its page."""

from pathlib import Path

from finvec.io.files import read_record
from finvec.pipeline.steps.tables import STATISTICS, ReadsResults
from finvec.pipeline.store.cache import Store


class WriteReport(ReadsResults):
    """Draw a study's figures, and write its page."""

    @property
    def title(self) -> str:
        return "draw the figures and write the report"

    def tables_file(self) -> Path:
        return self.layout.tables(self.checked_study.name)

    def inputs(self) -> list[Path]:
        return [self.tables_file(), *super().inputs()]

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from finvec.report.page.write import write_report
        from finvec.report.tables.statistics import Statistics

        statistics = read_record(self.layout.folder_of(self.tables_file()).path / STATISTICS, Statistics)
        write_report(self.found(), statistics, folder, threads)
