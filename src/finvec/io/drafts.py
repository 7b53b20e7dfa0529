"""Outputs appear whole or not at all: they are written in a draft folder, and then moved into place.

A draft's writer holds a lock, which the operating system releases if it is killed. The next writer in the same folder
finds such an abandoned draft, undoes any moves that it had begun, and deletes it.
"""

import contextlib
import os
import secrets
import shutil
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from finvec.errors import FinvecError

PREFIX = ".finvec-draft-"
LEFT, ARRIVED = Path("undo", "left"), Path("undo", "arrived")
"""In a draft: the files that were moved out of its home, and an empty file for each that was moved in."""


def files_under(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.rename(target)


def _discard(draft: Path) -> None:
    """Undo a draft's unfinished moves, and delete it. If this is killed too, it can be done again."""
    for name in files_under(draft / ARRIVED):
        (draft.parent / name).unlink(missing_ok=True)
        (draft / ARRIVED / name).unlink()
    for name in files_under(draft / LEFT):
        _move(draft / LEFT / name, draft.parent / name)
    shutil.rmtree(draft, ignore_errors=True)


def discard_abandoned(home: Path) -> None:
    """Clean up after this user's writers that were killed in `home`."""
    for lock_file in home.glob(f"{PREFIX}*.lock"):
        from filelock import FileLock

        with contextlib.suppress(OSError):  # its writer is alive, or the folder is read-only
            if os.name == "nt" or lock_file.stat().st_uid == os.getuid():
                with FileLock(lock_file, timeout=0):
                    _discard(lock_file.with_suffix(""))
                lock_file.unlink()


@contextlib.contextmanager
def draft_folder(home: Path) -> Iterator[Path]:
    """Give an empty, hidden folder in `home`, which is deleted after the block."""
    from filelock import FileLock

    home.mkdir(parents=True, exist_ok=True)
    discard_abandoned(home)
    draft = home / f"{PREFIX}{secrets.token_hex(6)}"
    lock_file = draft.with_suffix(".lock")
    with FileLock(lock_file):
        try:
            draft.mkdir(mode=0o700)
            yield draft
        finally:
            _discard(draft)
            with contextlib.suppress(OSError):  # Windows deletes it when the lock is released
                lock_file.unlink()


@contextlib.contextmanager
def _errors_name(path: Path) -> Iterator[None]:
    """A failed write names the output, since its draft would mean nothing to the user."""
    try:
        yield
    except OSError as error:
        if error.errno and (not error.filename or PREFIX in str(error.filename)):
            error.filename = str(path)
        raise


@contextlib.contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """Give a temporary path that becomes `path` only if the block succeeds."""
    with _errors_name(path), draft_folder(path.parent) as draft:
        yield draft / path.name
        os.replace(draft / path.name, path)


def files_in_the_way(paths: Sequence[Path], replace: bool) -> list[Path]:
    """The outputs of a command that already exist, which is an error unless they are to be replaced."""
    existing = [path for path in paths if path.exists()]
    if existing and not replace:
        raise FinvecError(f"{existing[0]}: already exists. Name another file, or add --force.")
    return existing


@contextlib.contextmanager
def staged(folder: Path, replaced: Collection[Path] = (), seal: str | None = None) -> Iterator[Path]:
    """Give an empty folder whose files all move into `folder` if the block succeeds.

    The files `replaced` are removed then, and no other file is touched. `seal` names a file that shows the set to
    be whole: the old one is the first to go and the new one the last to come.
    """
    is_new = not folder.is_dir()
    with _errors_name(folder), draft_folder(folder.parent if is_new else folder) as draft:
        new = draft / "new"
        new.mkdir()
        yield new
        if is_new:
            new.rename(folder)
            return
        leaving = [path.relative_to(folder).as_posix() for path in replaced if path.is_file()]
        coming = files_under(new)
        for name in coming:
            if (folder / name).exists() and name not in leaving:
                raise FinvecError(
                    f"{folder / name}: already exists, and is in the way. Move it, or choose another folder."
                )
        (draft / ARRIVED).mkdir(parents=True)
        for name in sorted(leaving, key=lambda name: name != seal):
            _move(folder / name, draft / LEFT / name)
        for name in sorted(coming, key=lambda name: name == seal):
            (draft / ARRIVED / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / ARRIVED / name).touch()
            _move(new / name, folder / name)
        (draft / ARRIVED.parent).rename(draft / "done")
