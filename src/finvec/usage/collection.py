"""A user's files of documents, and the cache of the indexes that are made of them."""

import itertools
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, is_dataclass
from importlib.metadata import version
from inspect import getfile
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import numpy as np
from platformdirs import user_cache_path

from finvec.config.messages import explained
from finvec.config.schema.reading import Reading
from finvec.corpus.articles import Article
from finvec.errors import EmptyCorpusError, FinvecError, describe
from finvec.io.drafts import atomic
from finvec.io.files import checksum, digest
from finvec.io.sources import find_files
from finvec.progress import log

KEPT_INDEXES = 5
"""Of each kind, only so many of the most recently used are kept."""
KEY_LENGTH = 32
_PACKAGE = Path(__file__).parent.parent

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]
Index = TypeVar("Index")
"""A dataclass whose fields are arrays, or such dataclasses."""


def cache_folder() -> Path:
    return user_cache_path("finvec") / "search"


@dataclass(frozen=True)
class Collection:
    """Files of any corpus format, and how they are read."""

    files: list[Path]
    reading: Reading

    def documents(self) -> Iterator[Article]:
        """The documents. One that has no title gets its file and its place there as the title."""
        from finvec.corpus.extract import read_documents  # here, because a cached index needs no reader

        for file in self.files:
            articles = read_documents([file], self.reading)
            try:
                firsts = list(itertools.islice(articles, 2))
            except EmptyCorpusError:  # the reader has logged that, and the other files may have text
                continue
            for article in itertools.chain(firsts, articles):
                place = str(file) if len(firsts) == 1 else f"{file}:{article.id}"
                yield article._replace(title=article.title or place)

    def cached(self, kind: type[Index], settings: object, build: Callable[[], Index]) -> Index:
        """An index of the collection from the user's cache, or else built now and kept for the next time.

        `settings` is plain data: all that `build` depends on besides the collection and finvec's code.
        """
        key = self._key(kind, settings)
        path = cache_folder() / f"{kind.__name__.lower()}-{key}.npz"
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                index = _from_arrays(kind, arrays)
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile):  # absent, or failed the zip's checksums
            index = build()
            if self._key(kind, settings) == key:  # no file changed while it was being read
                _keep(index, path)
        else:
            with suppress(OSError):
                path.touch()  # which marks it as recently used
        return index

    def _key(self, kind: type, settings: object) -> str:
        """A name that changes with the files' names and content, the options, and the code that makes the index."""
        code = [
            Path(getfile(kind)),
            *(_PACKAGE / "usage").glob("*.py"),
            *(_PACKAGE / "corpus").rglob("*.py"),
            *(_PACKAGE / "languages").rglob("*.*"),
        ]
        made_from = {
            "files": [(str(file), checksum(file)) for file in self.files],
            "reading": self.reading.model_dump(),
            "settings": settings,
            "code": [checksum(file) for file in sorted(code) if file.suffix != ".pyc"],
            "dictionary": version("simplemma"),
        }
        return digest(made_from, KEY_LENGTH)


def open_collection(paths: Paths, **options: object) -> Collection:
    """The collection in files, folders or globs. `options` are the keys of a corpus that say how it is read.

    Among several files of plain text, each file is a document unless `documents` says otherwise.
    """
    patterns = list(map(str, [paths] if isinstance(paths, str | PathLike) else paths))
    if not patterns:
        raise FinvecError("give at least one file of the collection")
    found = find_files(patterns, without=[cache_folder().parent])
    found.log_skipped()
    if not options.get("documents") and (len(found.files) > 1 or Path(patterns[0]).is_dir()):
        options["documents"] = "files"
    with explained("the collection"):
        return Collection(list(found.files), Reading.model_validate(options))


def _to_arrays(index: Any, prefix: str = "") -> dict[str, np.ndarray]:
    """The arrays of an index, under names such as `words.starts`."""
    arrays: dict[str, np.ndarray] = {}
    for name in get_type_hints(type(index)):
        part = getattr(index, name)
        arrays |= _to_arrays(part, f"{prefix}{name}.") if is_dataclass(part) else {prefix + name: part}
    return arrays


def _from_arrays(kind: Any, arrays: Mapping[str, np.ndarray], prefix: str = "") -> Any:
    parts = {
        name: _from_arrays(part, arrays, f"{prefix}{name}.") if is_dataclass(part) else arrays[prefix + name]
        for name, part in get_type_hints(kind).items()
    }
    return kind(**parts)


def _keep(index: object, path: Path) -> None:
    """Write an index, and drop the oldest of its kind. It holds the user's text, so only they may read it."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic(path) as draft:
            np.savez(draft, allow_pickle=False, **_to_arrays(index))
        of_its_kind = path.parent.glob(f"{type(index).__name__.lower()}-*.npz")
        for old in sorted(of_its_kind, key=lambda file: -file.stat().st_mtime)[KEPT_INDEXES:]:
            old.unlink()
    except OSError as error:
        log.warning("%s. The index will be built again next time.", describe(error))
