"""How much space each piece of work takes and who uses it, and deleting what nobody uses."""

import shutil
from pathlib import Path
from typing import NamedTuple

from finvec.io.drafts import discard_abandoned
from finvec.pipeline.store.folders import RECORD
from finvec.pipeline.store.layout import Layout
from finvec.pipeline.store.uses import read_uses, study_names, tell_other_projects, uses_of_other_projects


class StoredWork(NamedTuple):
    """A folder of finished or interrupted work."""

    folder: Path
    size: int
    """In bytes."""
    users: list[str]
    """The studies that use it, and any other projects that share the store."""


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in [path, *path.rglob("*")] if file.is_file())


def _named_folders(layout: Layout) -> list[Path]:
    """The outputs of steps. A folder that a user copied or moved is not one, since its record names another."""
    records = [record for home in (layout.corpora, layout.models, layout.work) for record in home.rglob(RECORD)]
    folders = [layout.recorded(record.parent) for record in sorted(records)]
    return [folder.path for folder in folders if (record := folder.record()) and record.folder]


def list_work(layout: Layout) -> list[StoredWork]:
    """All that is in the store, and the named folders that steps wrote."""
    own = {study: read_uses(layout, study) for study in study_names(layout)}
    of_store = own | uses_of_other_projects(layout)
    work = []
    for folder in sorted(layout.store.glob("[!.]*/[!.]*")):
        # A training's checkpoints are named KEY.checkpoints, and are used by whoever uses KEY.
        name = folder.with_suffix("").relative_to(layout.root).as_posix()
        work.append(StoredWork(folder, size_of(folder), [user for user in of_store if name in of_store[user]]))
    for folder in _named_folders(layout):
        name = folder.relative_to(layout.root).as_posix()
        work.append(StoredWork(folder, size_of(folder), [study for study in own if name in own[study]]))
    return work


def tidy(layout: Layout) -> None:
    """Delete the drafts of killed jobs, and tell other projects of any study that has been deleted here."""
    for shelf in layout.store.glob("[!.]*/"):
        discard_abandoned(shelf)
    tell_other_projects(layout)


def delete(layout: Layout, work: StoredWork) -> None:
    """Of a named folder, only the files that finvec wrote are deleted."""
    if not work.folder.is_relative_to(layout.store):
        layout.recorded(work.folder).clear()
    elif work.folder.is_dir():
        shutil.rmtree(work.folder)
    else:
        work.folder.unlink()
