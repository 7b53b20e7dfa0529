"""Which study uses which stored work, how much space it takes, and freeing what no study uses."""

import contextlib
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from finvec.io.files import read_json, write_json, write_text
from finvec.pipeline.storage.layout import Layout
from finvec.pipeline.storage.places import RECORD, unused_path
from finvec.progress import log


class Work(NamedTuple):
    """A folder of finished or interrupted work."""

    folder: Path
    size: int
    """In bytes."""
    studies: list[str]
    """Those that use it."""


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in [path, *path.rglob("*")] if file.is_file())


def study_names(layout: Layout) -> list[str]:
    return sorted(folder.name for folder in layout.studies.glob("*/"))


def read_uses(layout: Layout, study: str) -> set[Path]:
    path = layout.uses(study)
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return {layout.root / line for line in lines}


def write_uses(layout: Layout, study: str, folders: Iterable[Path]) -> None:
    lines = sorted(folder.relative_to(layout.root).as_posix() for folder in folders)
    write_text(layout.uses(study), "".join(f"{line}\n" for line in lines))


def claim_name(layout: Layout, study: str, config_files: list[Path]) -> None:
    """a/study.yaml and b/study.yaml give one name. The results of the first go on as a study of another name."""
    record, folder = layout.config_files(study), layout.studies / study
    here, paths = Path.cwd().resolve(), map(Path.resolve, config_files)
    now = [str(path.relative_to(here) if path.is_relative_to(here) else path) for path in paths]
    before = read_json(record) if record.exists() else now
    if before != now and folder.exists():
        other = shutil.copytree(folder, unused_path(folder))
        message = "%s was the study of %s, which is kept as %s. Give each config a `name` of its own."
        log.warning(message, folder, " and ".join(before), other)
    write_json(record, now)


def list_work(layout: Layout) -> list[Work]:
    """All that is in the store, and the named corpora and models that finvec made."""
    uses = {study: read_uses(layout, study) for study in study_names(layout)}
    records = [*layout.corpora.glob(f"*/{RECORD}"), *layout.models.glob(f"*/*/{RECORD}")]
    work = []
    for folder in sorted(layout.store.glob("*/*")) + sorted(record.parent for record in records):
        # A draft or a training's checkpoints are named KEY.SUFFIX, and are used by whoever uses KEY.
        owner = folder.with_suffix("") if folder.is_relative_to(layout.store) else folder
        work.append(Work(folder, size_of(folder), [study for study in uses if owner in uses[study]]))
    return work


def delete(layout: Layout, work: Work) -> None:
    """Of a named corpus or model, only the files that finvec wrote are deleted."""
    if not work.folder.is_relative_to(layout.store):
        layout.named(work.folder).clear()
        with contextlib.suppress(OSError):  # it holds files of the user's
            work.folder.rmdir()
    elif work.folder.is_dir():
        shutil.rmtree(work.folder)
    else:
        work.folder.unlink()
