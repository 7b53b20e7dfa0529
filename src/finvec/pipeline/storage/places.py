"""The two kinds of place that a step fills. Each has a record of its files and of the key that made them."""

import contextlib
import itertools
import shutil
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from finvec.errors import FinvecError
from finvec.io.files import digest, read_record, write_record
from finvec.pipeline.storage.checksums import Checksums
from finvec.progress import log

RECORD = ".finvec.json"


class Contents(BaseModel):
    key: str
    files: dict[str, str]
    """The checksum of each file, by its path from the place's folder."""
    failure: str | None = None
    """Why the place is empty, for a step whose failure must not stop the study."""

    @property
    def checksum(self) -> str:
        return digest([self.files, self.failure], 32)


def unused_path(wanted: Path) -> Path:
    """`wanted`, or if that is taken, the same with a number."""
    numbered = (wanted.with_name(f"{wanted.name}-{number}") for number in itertools.count(2))
    return next(path for path in itertools.chain([wanted], numbered) if not path.exists())


def files_under(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@dataclass(frozen=True)
class Place(ABC):
    folder: Path
    record: Path
    checksums: Checksums

    @property
    @abstractmethod
    def output(self) -> Path:
        """What Snakemake knows the place by."""

    @property
    @abstractmethod
    def _draft(self) -> Path:
        """Where files are written before they appear."""

    @abstractmethod
    def fill(self, draft: Path, contents: Contents) -> None:
        """Move the files of `draft` into the place."""

    def contents(self) -> Contents:
        return read_record(self.record, Contents)

    def recorded(self) -> Contents | None:
        with contextlib.suppress(FinvecError):
            return self.contents()
        return None

    def holds(self, key: str) -> bool:
        """Whether the place has every file that the step with this key wrote, unchanged."""
        contents = self.recorded()
        if contents is None or contents.key != key:
            return False
        return all(self._checksum(name) == expected for name, expected in contents.files.items())

    def _checksum(self, name: str) -> str | None:
        path = self.folder / name
        return self.checksums.of(path) if path.is_file() else None

    def copy_to(self, folder: Path) -> None:
        for name in self.contents().files:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.folder / name, folder / name)

    def contents_of(self, draft: Path, key: str) -> Contents:
        return Contents(key=key, files={name: self.checksums.of(draft / name) for name in files_under(draft)})

    @contextlib.contextmanager
    def draft(self) -> Iterator[Path]:
        """An empty folder. Its name is fixed, so that what a killed job left is removed by the next try."""
        shutil.rmtree(self._draft, ignore_errors=True)
        self._draft.mkdir(parents=True)
        try:
            yield self._draft
        finally:
            shutil.rmtree(self._draft, ignore_errors=True)


@dataclass(frozen=True)
class Stored(Place):
    """A folder that is named by its key. It appears whole, and is never changed."""

    @property
    def output(self) -> Path:
        return self.folder

    @property
    def _draft(self) -> Path:
        return self.folder.with_name(self.folder.name + ".draft")

    @property
    def checkpoints(self) -> Path:
        """A folder that outlives a killed job, so that the next try can go on from there."""
        return self.folder.with_name(self.folder.name + ".checkpoints")

    def fill(self, draft: Path, contents: Contents) -> None:
        write_record(draft / RECORD, contents)
        shutil.rmtree(self.folder, ignore_errors=True)  # a damaged one
        draft.rename(self.folder)
        shutil.rmtree(self.checkpoints, ignore_errors=True)


@dataclass(frozen=True)
class Shown(Place):
    """Files under the names of the docs. They are copies, so nothing that is done to them reaches stored work.

    Other files in the folder are the user's, and are left alone.
    """

    kept: Path
    """Where files go that would be replaced, but could not be made again."""

    @property
    def output(self) -> Path:
        return self.record

    @property
    def _draft(self) -> Path:
        return self.record.with_suffix(".draft")

    def fill(self, draft: Path, contents: Contents) -> None:
        self.clear(coming=contents.files, keep=bool(contents.failure))
        # With the record first, a job that is killed here leaves a place that is seen to lack files.
        write_record(self.record, contents)
        for name in sorted(contents.files, key=_json_last):
            target = self.folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            (draft / name).replace(target)
            self.checksums.remember(target, contents.files[name])

    def clear(self, coming: dict[str, str] | None = None, keep: bool = False) -> None:
        """Remove the files that finvec wrote here, and any others in the way of those that are `coming`.

        If one of them is not as finvec wrote it, all are kept together, so that a model among them still opens.
        So they are with `keep`: a reference whose source has gone may have no other copy.
        """
        recorded = self.recorded()
        ours, coming = recorded.files if recorded else {}, coming or {}
        names = sorted((name for name in ours | coming if (self.folder / name).is_file()), key=_json_last, reverse=True)
        changed = [name for name in names if keep or self._checksum(name) not in (ours.get(name), coming.get(name))]
        if changed:
            kept = unused_path(self.kept)
            log.warning("%s is not what this run would write. It is kept in %s.", self.folder / changed[0], kept)
            for name in names:
                (kept / name).parent.mkdir(parents=True, exist_ok=True)
                (self.folder / name).rename(kept / name)
        for name in names:
            (self.folder / name).unlink(missing_ok=True)
        for subfolder in {Path(name).parent for name in names} - {Path()}:
            with contextlib.suppress(OSError):  # it holds files of the user's
                (self.folder / subfolder).rmdir()
        self.record.unlink(missing_ok=True)


def _json_last(name: str) -> bool:
    """`model.json` and `stats.json` say that a folder is whole, so they come last and go first."""
    return name.endswith(".json")
