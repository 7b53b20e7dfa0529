"""The store: a cache of costly work, under keys that are made of its settings, its code and its inputs' content.

It lives inside the jobs, as ccache does inside make. Snakemake is never told of it, and so cannot delete from it.
"""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock

from finvec.io.drafts import discard_abandoned
from finvec.io.files import digest
from finvec.pipeline.store.folders import FolderRecord, RecordedFolder
from finvec.pipeline.store.layout import Layout
from finvec.pipeline.store.uses import add_uses

KEY_DIGITS = 16


def key_of(*parts: object) -> str:
    return digest(parts, KEY_DIGITS)


@dataclass
class Store:
    """A shelf is a folder of the store for one kind of work, such as `trainings`."""

    layout: Layout
    study: str | None = None
    """The study that is listed as using whatever is taken, so that `finvec prune` spares it."""
    again: str | None = None
    """The id of a run that makes the work again, once. What is stored is replaced only when the new is whole."""
    taken: list[RecordedFolder] = field(default_factory=list)

    def folder(self, shelf: str, key: str) -> RecordedFolder:
        return self.layout.recorded(self.layout.store / shelf / key)

    def checkpoints(self, shelf: str, key: str) -> Path:
        """A folder that outlives a killed job, so that the next try can go on from there."""
        return self.layout.store / shelf / f"{key}.checkpoints"

    def find(self, shelf: str, key: str) -> RecordedFolder | None:
        """The work under `key`, if it is stored and whole."""
        folder = self.folder(shelf, key)
        return folder if folder.holds(key) else None

    def lock(self, shelf: str, key: str) -> FileLock:
        """Two jobs may want the same work, and projects may share a store."""
        return FileLock(self.layout.store / shelf / ".locks" / key)

    def take(self, shelf: str, key: str, make: Callable[[Path], object]) -> RecordedFolder:
        """The work under `key`. Unless it is stored, `make` first writes it into an empty folder."""
        folder = self.folder(shelf, key)
        with self.lock(shelf, key):
            if self.study:
                add_uses(self.layout, self.study, [folder.name])
            discard_abandoned(folder.path)
            record = folder.record() if folder.holds(key) else None
            if record is None:
                shutil.rmtree(folder.path, ignore_errors=True)  # a damaged one
            if record is None or (self.again and record.forced_by != self.again):
                with folder.rewritten(FolderRecord(key=key, files={}, forced_by=self.again)) as draft:
                    make(draft)
                shutil.rmtree(self.checkpoints(shelf, key), ignore_errors=True)
        self.taken.append(folder)
        return folder
