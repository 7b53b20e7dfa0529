"""A folder with a record of the files that finvec wrote in it, and of the key that made them."""

import contextlib
import itertools
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from finvec.errors import FinvecError
from finvec.io.drafts import discard_abandoned, files_under, staged
from finvec.io.files import read_record, write_record
from finvec.pipeline.store.checksums import Checksums
from finvec.progress import log

RECORD = ".finvec.json"


class FolderRecord(BaseModel):
    key: str
    files: dict[str, str]
    """The checksum of each file, by its path from the folder."""
    folder: str | None = None
    """Where the files were written, from `results/`. It tells the folder from a user's copy of it."""
    stored: list[str] = []
    """The folders of the store that they were made from, from `results/`."""
    forced_by: str | None = None
    """The id of the run that made stored work again. Its other jobs that want the same work take it as it is."""


def unused_path(wanted: Path) -> Path:
    """`wanted`, or if that is taken, the same with a number."""
    numbered = (wanted.with_name(f"{wanted.name}-{number}") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not path.exists())


@dataclass(frozen=True)
class RecordedFolder:
    """Files that the record does not list are the user's, and are left alone."""

    path: Path
    record_name: str
    results: Path
    checksums: Checksums

    @property
    def name(self) -> str:
        """The folder's path from `results/`. A script that is run by hand may write elsewhere."""
        is_inside = self.path.is_relative_to(self.results)
        return self.path.relative_to(self.results).as_posix() if is_inside else self.path.name

    def record(self) -> FolderRecord | None:
        """The folder's record, unless it is missing or damaged, or came with a copy of another folder."""
        with contextlib.suppress(FinvecError):
            record = read_record(self.path / self.record_name, FolderRecord)
            return record if record.folder in (None, self.name) else None
        return None

    def file_names(self) -> list[str]:
        """The files that finvec wrote here or, in a folder with no record, all that are not hidden."""
        record = self.record()
        return list(record.files) if record else sorted(path.name for path in self.path.glob("[!.]*"))

    def contents(self) -> dict[str, str | None]:
        """The checksum that each of those files has now, or None if it is gone."""
        return {name: self._checksum(name) for name in self.file_names()}

    def holds(self, key: str) -> bool:
        """Whether the folder has every file that was written under this key, unchanged."""
        record = self.record()
        if record is None or record.key != key:
            return False
        return all(self._checksum(name) == expected for name, expected in record.files.items())

    def _checksum(self, name: str) -> str | None:
        path = self.path / name
        return self.checksums.of(path) if path.is_file() else None

    def copy_to(self, folder: Path) -> None:
        for name in self.file_names():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.path / name, folder / name)

    @contextlib.contextmanager
    def rewritten(self, record: FolderRecord) -> Iterator[Path]:
        """Give an empty draft, whose files replace the folder's if the block succeeds. `record` then lists them."""
        discard_abandoned(self.path)
        old = self.record()
        replaced = [self.path / name for name in [self.record_name, *(old.files if old else [])]]
        with staged(self.path, replaced, seal=self.record_name) as draft:
            yield draft
            record.files = {name: self.checksums.of(draft / name) for name in files_under(draft)}
            record.folder = self.name
            write_record(draft / self.record_name, record)
            self._keep_if_changed(record.files)
            for path in {self.path / name for name in record.files} - set(replaced):
                path.unlink(missing_ok=True)  # it is just what is coming
        for name, checksum in record.files.items():
            self.checksums.remember(self.path / name, checksum)

    def clear(self) -> None:
        """Delete the files that finvec wrote here, and the folders that this leaves empty."""
        discard_abandoned(self.path)
        record = self.record()
        if record is None:
            return
        self._keep_if_changed({})
        for name in [*record.files, self.record_name]:
            (self.path / name).unlink(missing_ok=True)
        for folder in sorted({(self.path / name).parent for name in record.files}, reverse=True):
            with contextlib.suppress(OSError):  # it holds other files
                folder.rmdir()

    def _keep_if_changed(self, coming: Mapping[str, str]) -> None:
        """If a file that has to go is not as finvec wrote it, keep all together, so that a model among them opens."""
        record = self.record()
        written = record.files if record else {}
        names = [name for name in {**written, **coming} if (self.path / name).is_file()]
        changed = [name for name in names if self._checksum(name) not in (written.get(name), coming.get(name))]
        if changed:
            self.keep(names, f"{self.path / changed[0]} is not what this run would write")

    def keep(self, names: list[str], reason: str) -> None:
        """Move files that could not be made again to `results/kept/`."""
        part = "" if self.record_name == RECORD else self.record_name.split(".")[1]  # tables, or report
        kept = unused_path(self.results / "kept" / self.name / part)
        log.warning("%s. It is kept in %s.", reason, kept)
        for name in names:
            (kept / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(self.path / name, kept / name)
