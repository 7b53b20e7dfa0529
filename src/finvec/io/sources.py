"""Find the files that names, folders and globs stand for, and say which were passed over.

This runs at every start of the workflow, so it lists folders and opens no file.
"""

import glob
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from finvec.errors import FinvecError
from finvec.io.addresses import public
from finvec.io.filenames import CARD, WORDS
from finvec.progress import log

OWN_FILES = "finvec's own output, or the study's config or other input"
"""The reason that is given for results folders, and for whatever `without` lists."""

_HIDDEN = re.compile(r"\.(?!\.?$).*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.IGNORECASE)
_NOT_CORPUS = {
    "a backup or temporary file": re.compile(r".*~|~\$.*|#.*#|.*\.(bak|orig|swp|tmp|crdownload)", re.IGNORECASE),
    "a read-me file or licence": re.compile(
        r"""
          (README|LUEMINUT|LICEN[CS]E) ([._-].*)?                       # in capitals, these are conventions
        | (COPYING|SOURCES) (\.md|\.txt)?
        | (?i: (readme|lueminut|licen[cs]e) (\.(md|txt|rst|html|pdf))?  # otherwise, only the word alone
             | sources\.md )
        """,
        re.VERBOSE,
    ),
    "a list of checksums": re.compile(r"(MD5|SHA\d+)SUMS(\.txt)?|.*\.(md5|sha1|sha256|sha512)", re.IGNORECASE),
    "settings or code": re.compile(r".*\.(yaml|yml|toml|lock|py|ipynb|sh|smk)|Snakefile", re.IGNORECASE),
}


class Skipped(NamedTuple):
    """A file or folder that was passed over."""

    name: str
    """Relative to the folder, glob or archive that held it."""
    reason: str


class Found(NamedTuple):
    """The files that names, folders and globs match, and those that were passed over."""

    files: list[Path]
    skipped: list[Skipped]

    def log_skipped(self) -> None:
        """Name what was skipped in the log, which outside the workflow is standard error."""
        for name, reason in self.skipped:
            log.warning("skipped %s (%s)", name, reason)


def printable(name: str) -> str:
    """A file's name with `?` for bytes that are not UTF-8, which a report could not hold."""
    return name.encode(errors="replace").decode()


def reason_to_skip(name: str, is_folder: bool = False) -> str | None:
    """Why a file or folder of this name is no part of a corpus, or None if it is one."""
    if _HIDDEN.fullmatch(name):
        return "hidden, or the system's own"
    if is_folder:
        return None
    return next((reason for reason, pattern in _NOT_CORPUS.items() if pattern.fullmatch(name)), None)


class _Search:
    """The files of one name, folder or glob."""

    def __init__(self, pattern: str, without: Iterable[Path]) -> None:
        self.pattern = pattern
        self.is_glob = not os.path.exists(pattern)
        parts = PurePath(pattern).parts
        if self.is_glob:
            parts = tuple(itertools.takewhile(lambda part: not glob.has_magic(part), parts))
        self.base = Path(*parts)
        """Where the search starts. The user has named it, so it is never skipped."""
        self.without = {path for path in without if not self.base.resolve().is_relative_to(path)}
        self.skipped: list[Skipped] = []
        self._listed: set[Path] = set()
        self._allowed_folders = {self.base: True}
        self._real_folders: dict[Path, Path] = {}

    def files(self) -> Iterator[Path]:
        """The files in a fixed order. `skipped` is complete once they have all been taken."""
        if not self.is_glob:
            yield from self._files_in(self.base) if self.base.is_dir() else [self.base]
            return
        # The globs `*.bak` and `README*` ask for the very files that are otherwise skipped.
        names_are_wanted = reason_to_skip(PurePath(self.pattern).name.rstrip("*")) is not None
        for match in map(Path, sorted(glob.glob(self.pattern, recursive=True))):
            if match.is_dir():
                if self._allows_folder(match):
                    yield from self._files_in(match)
            elif self._allows_folder(match.parent) and self._allows_file(match, names_are_wanted):
                yield match

    def real(self, file: Path) -> Path:
        """`file.resolve()`, without resolving the same folder again for each of its files."""
        if file.is_symlink():
            return file.resolve()
        folder = file.parent
        if folder not in self._real_folders:
            self._real_folders[folder] = folder.resolve()
        return self._real_folders[folder] / file.name

    def skip(self, path: Path, reason: str) -> None:
        self.skipped.append(Skipped(printable(path.relative_to(self.base).as_posix()), printable(reason)))

    def _files_in(self, folder: Path) -> Iterator[Path]:
        if folder in self._listed:  # `**` matches both a folder and those inside it
            return
        self._listed.add(folder)
        try:
            paths = sorted(folder.iterdir())
        except OSError as error:
            raise FinvecError(f"{folder}: {error.strerror}") from None
        for path in paths:
            if path.is_dir():
                if self._allows_folder(path):
                    yield from self._files_in(path)
            elif self._allows_file(path):
                yield path

    def _allows_file(self, file: Path, name_is_wanted: bool = False) -> bool:
        if not file.is_file():
            reason: str | None = "a broken link, or not an ordinary file"
        elif self.real(file) in self.without:
            reason = OWN_FILES
        else:
            reason = None if name_is_wanted else reason_to_skip(file.name)
        if reason:
            self.skip(file, reason)
        return not reason

    def _allows_folder(self, folder: Path) -> bool:
        """Whether the search may enter `folder`. Of nested folders that it may not, the outermost is reported."""
        if folder not in self._allowed_folders:
            allowed = self._allows_folder(folder.parent)
            reason = self._reason_to_skip_folder(folder) if allowed else None
            if reason:
                self.skip(folder, reason)
            self._allowed_folders[folder] = allowed and not reason
        return self._allowed_folders[folder]

    def _reason_to_skip_folder(self, folder: Path) -> str | None:
        real = folder.resolve()
        is_other_results = folder.name == "results" and (folder / "corpora").is_dir()
        if is_other_results or any(map(real.is_relative_to, self.without)):
            return OWN_FILES
        if os.path.isfile(folder / CARD) and os.path.isfile(folder / WORDS):
            return "a finvec model"
        if folder.is_symlink() and any(outer.resolve().is_relative_to(real) for outer in self._outer(folder)):
            return "a link to a folder that holds it"
        is_named_in_glob = folder.name in PurePath(self.pattern).parts
        return None if is_named_in_glob else reason_to_skip(folder.name, is_folder=True)

    def _outer(self, folder: Path) -> list[Path]:
        """The folders through which the search has come to `folder`."""
        return [self.base / outer for outer in folder.relative_to(self.base).parents]


def find_files(patterns: Iterable[str], without: Iterable[Path] = ()) -> Found:
    """The files that names, folders and globs stand for: each once, in a fixed order.

    A folder or glob does not reach into the folders and files in `without`, unless it starts inside one of them.
    """
    excluded = [path.expanduser().resolve() for path in without]
    files: dict[Path, Path] = {}  # by their real paths, so that links do not bring a file in twice
    skipped: list[Skipped] = []
    for pattern in map(os.path.expanduser, patterns):
        search = _Search(pattern, excluded)
        found = list(search.files())
        if not found:
            raise FinvecError(_no_match(pattern, search.skipped))
        for file in found:
            first = files.setdefault(search.real(file), file)
            if first != file and file != search.base:
                search.skip(file, f"the same file as {first.name}")
        skipped += search.skipped
    return Found(list(files.values()), list(dict.fromkeys(skipped)))


def _no_match(pattern: str, skipped: list[Skipped]) -> str:
    message = f"{public(pattern)}: matches no file (the working directory is {Path.cwd()})"
    if skipped:
        examples = ", ".join(f"{name} ({reason})" for name, reason in skipped[:3])
        message += f" but for those that are skipped, such as {examples}. A file that is named in full is read."
    return message
