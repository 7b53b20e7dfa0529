"""From the files of a test to its items."""

from pathlib import Path
from typing import Any

from finvec.config.known import KNOWN_TESTS
from finvec.io.filenames import TEST_WORDS
from finvec.io.files import write_json
from finvec.io.sources import Found
from finvec.pipeline.steps.files import ReadsFiles
from finvec.pipeline.store.cache import Store


class ReadTest(ReadsFiles):
    """Read a test's files into items, and score its task's baselines. The test is named by its output's folder."""

    task: str | None = None
    """What the files hold, if their columns do not show it."""
    top: int | None = None
    """How many neighbours count."""
    columns: list[str] = []
    """The columns to use."""
    task_settings: dict[str, Any] = {}
    """The task's own settings."""
    select: str | None = None
    """The config's `select`, if it names this test. It is checked here, so that a slip shows before any training."""

    @property
    def name(self) -> str:
        return self.out.parent.name

    @property
    def title(self) -> str:
        return f"read the test {self.name}"

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from finvec.evaluation.examiner import with_baselines
        from finvec.evaluation.tests.read import read_test

        files = self.files()
        Found(files.paths, list(files.skipped)).log_skipped()
        known_name = self.name if self.name in KNOWN_TESTS else ""
        test = read_test(files.paths, known_name, self.task, self.top, self.columns, self.task_settings)
        test.name = self.name
        files.require_unchanged(self.layout)
        if self.select:
            from finvec.report.tables.selection import check_selection

            check_selection(self.select, [test])
        write_json(folder / TEST_WORDS, [word for item in test.items for word in item.words + item.targets])
        write_json(folder / self.out.name, with_baselines(test).to_json())
