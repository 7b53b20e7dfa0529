"""The paths under `results/`. results/README.md describes them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from finvec.io.filenames import CARD
from finvec.pipeline.store.checksums import Checksums
from finvec.pipeline.store.folders import RECORD, RecordedFolder

REPORT = "report.html"
CONFIG = "config.yaml"
TABLE1 = Path("tables", "table1.csv")


@dataclass(frozen=True)
class Layout:
    """Each step writes a folder, and is known by the main file in it. The methods give those files."""

    root: Path = Path("results")

    @cached_property
    def checksums(self) -> Checksums:
        return Checksums(self.scratch / "checksums")

    @property
    def scratch(self) -> Path:
        """What only saves time, and may be deleted."""
        return self.root.parent / ".snakemake" / "finvec"

    @property
    def store(self) -> Path:
        return self.root / "store"

    @property
    def work(self) -> Path:
        """What one step hands to the next."""
        return self.root / "work"

    @property
    def corpora(self) -> Path:
        return self.root / "corpora"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def studies(self) -> Path:
        return self.root / "studies"

    @property
    def kept(self) -> Path:
        return self.root / "kept"

    def download(self, name: str) -> Path:
        return self.work / "downloads" / name / "download.json"

    def demo(self) -> Path:
        return self.work / "demo" / "wiki.xml.bz2"

    def articles(self, source: str) -> Path:
        return self.work / "articles" / source / "articles.jsonl"

    def corpus(self, corpus: str) -> Path:
        return self.corpora / corpus / "tokens.txt"

    def training(self, corpus: str, model: str) -> Path:
        return self.work / "trainings" / corpus / model / "training.json"

    def model(self, corpus: str, model: str) -> Path:
        return self.models / corpus / model / CARD

    def reference(self, name: str) -> Path:
        """A reference that could not be had has this file, but no model."""
        return self.models / "references" / name / "status.json"

    def test(self, test: str) -> Path:
        return self.work / "tests" / test / "test.json"

    def inflections(self, corpus: str, min_count: int | str) -> Path:
        return self.work / "inflections" / corpus / f"min-count-{min_count}" / "inflections.tsv"

    def ranks(self, corpus: str, model: str) -> Path:
        return self.work / "ranks" / corpus / model / "ranks.json"

    def drift(self, name: str) -> Path:
        return self.work / "drift" / name / "findings.json"

    def examples(self, study: str) -> Path:
        return self.work / "examples" / study / "examples.json"

    def tables(self, study: str | None = None) -> Path:
        """A study's own Table 1, or without a study the copy that the last run made."""
        return (self.studies / study if study else self.root) / TABLE1

    def report(self, study: str | None = None) -> Path:
        """A study's own report, or without a study the copy that the last run made."""
        return (self.studies / study if study else self.root) / REPORT

    def folder_of(self, main_file: Path) -> RecordedFolder:
        """The folder that a step writes. Tables and a report share one, and so have a record each."""
        if main_file.name == TABLE1.name:
            return self.recorded(main_file.parents[1], ".tables.json")
        return self.recorded(main_file.parent, ".report.json" if main_file.name == REPORT else RECORD)

    def recorded(self, folder: Path, record_name: str = RECORD) -> RecordedFolder:
        return RecordedFolder(folder, record_name, self.root, self.checksums)
