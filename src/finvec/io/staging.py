"""Several files that appear together or not at all."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from finvec.errors import FinvecError


def files_in_the_way(paths: Sequence[Path], replace: bool) -> list[Path]:
    """Those of a command's outputs that exist, which is an error unless they are to be replaced."""
    existing = [path for path in paths if path.exists()]
    if existing and not replace:
        raise FinvecError(f"{existing[0]}: already exists. Name another file, or add --force.")
    return existing


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Make every move or, if one fails or is interrupted, undo those that were made."""
    made = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            made.append((source, target))
    except BaseException:
        for source, target in reversed(made):
            target.rename(source)
        raise


@contextmanager
def staged(folder: Path, replaced: Collection[Path] = (), seal: str | None = None) -> Iterator[Path]:
    """Give an empty folder whose files move into `folder` if the block succeeds.

    The files `replaced` are removed then, and no other file is touched. `seal` names a file that shows the set to
    be whole: the old one is the first to go and the new one the last to come.
    """
    home = folder if folder.is_dir() else folder.parent
    home.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".finvec-", dir=home) as scratch:
        new, old = Path(scratch, "new"), Path(scratch, "old")
        new.mkdir()
        try:
            yield new
        except OSError as error:
            error.filename = str(folder)  # the scratch folder would mean nothing to the user
            raise
        if not folder.exists():
            new.rename(folder)
            return
        leaving = sorted((path for path in replaced if path.is_file()), key=lambda path: path.name != seal)
        coming = sorted((path for path in new.rglob("*") if path.is_file()), key=lambda path: path.name == seal)
        arrivals = [(path, folder / path.relative_to(new)) for path in coming]
        for _, target in arrivals:
            if target.exists() and target not in leaving:
                raise FinvecError(f"{target}: already exists, and is in the way. Move it, or choose another folder.")
        _move_all([(path, old / str(number)) for number, path in enumerate(leaving)] + arrivals)
