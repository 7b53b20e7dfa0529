"""The one module that spells out `results/`. results/README.md describes it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from finvec.pipeline.storage.checksums import Checksums
from finvec.pipeline.storage.places import RECORD, Shown, Stored

Shelf = Literal["downloads", "demo", "articles", "corpora", "trainings", "tests", "inflections", "ranks", "drift"]
Part = Literal["examples", "tables", "report"]
"""What a study makes, a job each."""


@dataclass(frozen=True)
class Layout:
    """Given wildcards such as `{key}` for names, the methods give the patterns of the rules."""

    root: Path = Path("results")
    scratch: Path = Path(".snakemake", "finvec")
    """Locks, remembered checksums and the orders of jobs: nothing that is a result."""

    @property
    def checksums(self) -> Checksums:
        return Checksums(self.scratch / "checksums")

    @property
    def store(self) -> Path:
        return self.root / "store"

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

    def stored(self, shelf: Shelf, key: str) -> Stored:
        folder = self.store / shelf / key
        return Stored(folder, folder / RECORD, self.checksums)

    def named(self, folder: Path) -> Shown:
        """The corpus or model in `folder`."""
        return Shown(folder, folder / RECORD, self.checksums, self.kept / folder.relative_to(self.root))

    def corpus(self, name: str) -> Shown:
        return self.named(self.corpora / name)

    def model(self, corpus: str, name: str) -> Shown:
        return self.named(self.models / corpus / name)

    def of_study(self, study: str, part: Part) -> Shown:
        folder = self.studies / study
        return Shown(folder, folder / f".{part}.json", self.checksums, self.kept / "studies" / study / part)

    def of_last_run(self, part: Part) -> Shown:
        return Shown(self.root, self.root / f".{part}.json", self.checksums, self.kept / part)

    def uses(self, study: str) -> Path:
        """The list of the folders that a study uses."""
        return self.studies / study / ".uses.txt"

    def config_files(self, study: str) -> Path:
        """The list of the config files that a study was last run from."""
        return self.scratch / "studies" / f"{study}.json"

    def log(self, job: str) -> Path:
        return self.root / "logs" / f"{job}.log"

    def benchmark(self, job: str) -> Path:
        return self.root / "benchmarks" / f"{job}.tsv"


TABLES = "tables"
FIGURES = "figures"
REPORT = "report.html"
CONFIG = "config.yaml"
