"""What all steps share: a fingerprint, an output folder, and the way in which one is run."""

from abc import ABC, abstractmethod
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict

from finvec.errors import FinvecError
from finvec.pipeline.code_hashes import code_hash
from finvec.pipeline.store.cache import Store, key_of
from finvec.pipeline.store.folders import FolderRecord, RecordedFolder
from finvec.pipeline.store.layout import Layout

_layout_at = cache(Layout)


class Step(BaseModel, ABC):
    """The inputs and settings of one job. Each field is an option of the step's script.

    Steps import their logic when they run, so that planning and small jobs start quickly.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    out: Path
    """The main file to write. The step's other files go beside it."""
    results: Path = Path("results")
    """The folder that has the store."""

    @property
    @abstractmethod
    def title(self) -> str:
        """A line for the terminal."""

    @abstractmethod
    def write(self, folder: Path, store: Store, threads: int) -> None:
        """Write the step's files into an empty folder."""

    def inputs(self) -> list[Path]:
        """The main files of the steps whose folders this one reads."""
        return []

    def user_paths(self) -> list[str]:
        """The user's own files, folders and globs that this one reads."""
        return []

    def require_user_files(self) -> None:
        """Refuse a path that leads nowhere. A run calls this before its first job."""
        for path in self.user_paths():
            if not Path(path).exists():
                raise FinvecError(f"{path}: no such file or folder (the working directory is {Path.cwd()})")

    def other_data(self) -> object:
        """Checksums of whatever else decides the output: the user's files, or the data of a language."""
        return None

    def settings(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude={"out", "results"})

    def failure(self) -> str | None:
        """Why the output is empty, for a step whose failure must not stop the study. Each run tries it again."""
        return None

    @property
    def layout(self) -> Layout:
        return _layout_at(self.results)

    @property
    def output(self) -> RecordedFolder:
        return self.layout.folder_of(self.out)

    def fingerprint(self) -> str:
        """A hash of all that decides the output: the settings, the code, and the inputs as they are now."""
        contents = [self.layout.folder_of(path).contents() for path in self.inputs()]
        return key_of(code_hash(type(self).__module__), self.settings(), contents, self.other_data())

    def is_done(self, fingerprint: str | None = None) -> bool:
        """Whether the output is whole, and was made from today's settings, code and inputs."""
        return self.output.holds(fingerprint or self.fingerprint())

    def input_bytes(self) -> int:
        """The size of the largest file of each input, from which the step's memory and time are estimated."""
        return sum(largest_file_bytes(path.parent) for path in self.inputs())

    def run(self, threads: int = 1, study: str | None = None, again: str | None = None) -> None:
        """Make the output appear, whole or not at all, unless it is there. `study` and `again` are as in `Store`."""
        record = FolderRecord(key=self.fingerprint(), files={})
        if self.is_done(record.key) and not self.failure() and not again:
            return
        store = Store(self.layout, study, again)
        with self.output.rewritten(record) as draft:
            self.write(draft, store, threads)
            record.stored = [folder.name for folder in store.taken]


def largest_file_bytes(folder: Path) -> int:
    return max((path.stat().st_size for path in folder.glob("[!.]*")), default=0)
