"""Copy the tables, figures and report of the last run to the top of the results folder."""

import shutil
from pathlib import Path

from finvec.io.files import write_text
from finvec.pipeline.steps.base import Step
from finvec.pipeline.store.cache import Store
from finvec.pipeline.store.layout import REPORT

GALLERY = Path("work", "gallery")
"""`snakemake --report` takes figures from a folder that is all Snakemake's, and which it may empty."""


def withdraw_report(tables: Step) -> None:
    """New tables never stand beside the figures and report of other settings."""
    earlier = tables.output.record()
    if earlier is None or earlier.key != tables.fingerprint():
        tables.layout.folder_of(tables.output.path / REPORT).clear()


class ShowTables(Step):
    """Copy a study's tables to results/tables/."""

    tables: Path
    """The study's own table1.csv."""

    @property
    def title(self) -> str:
        return f"copy the tables to {self.output.path}"

    def inputs(self) -> list[Path]:
        return [self.tables]

    def write(self, folder: Path, store: Store, threads: int) -> None:
        self.layout.folder_of(self.tables).copy_to(folder)
        withdraw_report(self)


class ShowReport(Step):
    """Copy a study's figures and report to results/."""

    report: Path
    """The study's own report.html."""
    tables: Path
    """The copy of its table1.csv, since the report never stands beside other tables."""

    @property
    def title(self) -> str:
        return f"copy the report to {self.output.path}"

    def inputs(self) -> list[Path]:
        return [self.report, self.tables]

    def write(self, folder: Path, store: Store, threads: int) -> None:
        self.layout.folder_of(self.report).copy_to(folder)
        write_text(folder / GALLERY / "README.md", "Copies of the figures, for `snakemake --report`.\n")
        for figure in folder.glob("figures/*.png"):
            shutil.copyfile(figure, folder / GALLERY / figure.name)
