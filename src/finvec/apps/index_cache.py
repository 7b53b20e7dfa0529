"""Indexes kept in the user's cache folder, under a key of everything that they were made from."""

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from platformdirs import user_cache_path

from finvec.apps import collection
from finvec.apps.collection import Index, Postings, Strings, build_index, read_collection
from finvec.config.schema.reading import Reading
from finvec.errors import describe
from finvec.io.files import checksum, digest
from finvec.progress import log

KEPT_INDEXES = 5
"""Only so many of the most recently used are kept."""
KEY_LENGTH = 32
_PACKAGE = Path(__file__).parent.parent


def cache_folder() -> Path:
    return user_cache_path("finvec") / "search"


def _key(files: Sequence[Path], reading: Reading, language: str | None) -> str:
    """A name that changes with the files' names and content, the options, and the code that reads and lemmatises."""
    code = [Path(collection.__file__), *(_PACKAGE / "corpus").rglob("*.py"), *(_PACKAGE / "languages").rglob("*.*")]
    made_from = {
        "files": [(str(file), checksum(file)) for file in files],
        "reading": reading.model_dump(),
        "language": language,
        "code": [checksum(file) for file in sorted(code) if file.suffix != ".pyc"],
        "libraries": [version("simplemma"), version("bm25s")],
    }
    return digest(made_from, KEY_LENGTH)


def _write(index: Index, path: Path) -> None:
    """Write a zip of arrays, named as in `words.starts`. It holds some of the user's text, so only they may read it."""
    arrays: dict[str, np.ndarray] = {}
    for name, part in vars(index).items():
        if isinstance(part, Strings | Postings):
            arrays |= {f"{name}.{key}": array for key, array in vars(part).items()}
        elif isinstance(part, np.ndarray):
            arrays[name] = part
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as scratch:  # two searches may be doing this at once
        whole = Path(scratch, path.name)
        np.savez(whole, allow_pickle=False, **arrays)
        whole.replace(path)
    for old in sorted(path.parent.glob("index-*.npz"), key=lambda file: -file.stat().st_mtime)[KEPT_INDEXES:]:
        old.unlink()


def _read(path: Path, language: str | None) -> Index:
    """Nothing is unpickled, and the zip's checksums show any damage."""
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:

        def parts(name: str, kind: type[Strings | Postings]) -> list[np.ndarray]:
            return [arrays[f"{name}.{field.name}"] for field in fields(kind)]

        return Index(
            language,
            names=Strings(*parts("names", Strings)),
            excerpts=Strings(*parts("excerpts", Strings)),
            words=Strings(*parts("words", Strings)),
            terms=Strings(*parts("terms", Strings)),
            word_terms=arrays["word_terms"],
            term_totals=arrays["term_totals"],
            counts=Postings(*parts("counts", Postings)),
            weights=Postings(*parts("weights", Postings)),
        )


def kept_index(files: Sequence[Path], reading: Reading, language: str | None, workers: int = 1) -> Index:
    """The index of `files` from the cache, or else built now and kept for the next search."""
    key = _key(files, reading, language)
    path = cache_folder() / f"index-{key}.npz"
    try:
        index = _read(path, language)
    except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):  # absent or damaged
        index = build_index(read_collection(files, reading), language, workers)
    else:
        with suppress(OSError):
            path.touch()  # which marks it as recently used
        return index
    if _key(files, reading, language) == key:  # no file changed while it was being read
        try:
            _write(index, path)
        except OSError as error:
            log.warning("%s. The index will be built again next time.", describe(error))
    return index
