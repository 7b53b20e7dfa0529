"""The files that a step reads from outside the workflow: the user's own, or downloaded ones."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from pydantic import BaseModel

from finvec.corpus.tokenized import Origin
from finvec.errors import FinvecError
from finvec.io.filenames import CARD
from finvec.io.files import read_record
from finvec.io.sources import Skipped, find_files
from finvec.pipeline.steps.base import Step
from finvec.pipeline.store.layout import Layout

SOURCE = "source.json"


@dataclass(frozen=True)
class Files:
    """Files that are known by their content."""

    paths: list[Path]
    checksum: str
    skipped: Sequence[Skipped] = ()
    """The files that a folder or glob passed over."""

    def are_unchanged(self, layout: Layout) -> bool:
        return all(map(Path.exists, self.paths)) and layout.checksums.of(*self.paths) == self.checksum

    def require_unchanged(self, layout: Layout) -> None:
        """Call this after reading, so that other content is never stored under the key of this."""
        if not self.are_unchanged(layout):
            others = " or a file beside it" if len(self.paths) > 1 else ""
            raise FinvecError(f"{self.paths[0]}{others} changed during the run. Run it again.")


class Downloaded(BaseModel):
    """The content of `download.json`."""

    url: str
    files: list[str] = []
    """The files' paths from the downloads folder."""
    checksum: str = ""
    wiki: str | None = None
    date: str | None = None
    """A dump's date."""
    error: str | None = None
    """Why reference vectors could not be fetched."""

    def files_in(self, downloads: Path) -> Files:
        return Files([downloads / name for name in self.files], self.checksum)


def read_downloaded(path: Path | None) -> Downloaded | None:
    """None if there is no download, or if it has yet to be made or mended."""
    try:
        return read_record(path, Downloaded) if path else None
    except FinvecError:
        return None


class SourceNames(BaseModel):
    """What the files of some articles are called today. No name is part of what is stored."""

    origin: Origin
    skipped: list[Skipped]
    """The files that a folder or glob passed over."""


def read_source_names(articles: Path) -> SourceNames:
    return read_record(articles.with_name(SOURCE), SourceNames)


def vectors_path(text: str) -> Path:
    """A model may be named by its folder, or by the `model.json` in it."""
    path = Path(text).expanduser()
    return path.parent if path.name == CARD else path


def vector_files(path: Path, layout: Layout) -> Files:
    """A file of vectors, or the files of a model folder. No files, if there is no such path."""
    if not path.exists():
        return Files([], "")
    paths = sorted(file for file in path.glob("[!.]*") if file.is_file()) if path.is_dir() else [path]
    return Files(paths, layout.checksums.of(*paths))


def without_folders(message: str, *folders: Path) -> str:
    """A message fit for a report, which is shared: it names files, but not where on this machine they are."""
    spellings = {str(form) for folder in folders for form in (folder, folder.resolve()) if form.name}
    for spelling in sorted(spellings, key=len, reverse=True):
        message = message.replace(spelling + os.sep, "")
    return message


class ReadsFiles(Step):
    """A step that reads either the user's `path` or a `download`."""

    path: list[str] = []
    """Files, folders or globs."""
    without: list[Path] = []
    """Files that a folder or glob must not take in, such as the tests that a corpus's models are scored on."""
    download: Path | None = None
    """The download.json that lists the files."""
    downloads: Path = Path("resources")
    """The downloads folder."""

    def inputs(self) -> list[Path]:
        return [self.download] if self.download else []

    def user_paths(self) -> list[str]:
        return self.path

    def require_user_files(self) -> None:
        if self.path:
            self.files()

    def settings(self) -> dict[str, object]:
        """The files count by their names and content, and not by the way to them."""
        return super().settings() | dict.fromkeys(["path", "without", "downloads"])

    def other_data(self) -> object:
        files = self.files_if_there()
        return files and [files.checksum, [path.name for path in files.paths], files.skipped]

    def files(self) -> Files:
        if self.download:
            return read_record(self.download, Downloaded).files_in(self.downloads)
        written = [self.results, self.layout.scratch.parent, self.downloads]
        found = find_files(self.path, without=[*written, *self.without])
        # What a run itself writes is not there at first, and its coming must not make the files look changed.
        unlisted = {folder.name for folder in written}
        skipped = [each for each in found.skipped if PurePosixPath(each.name).name not in unlisted]
        return Files(found.files, self.layout.checksums.of(*found.files), skipped)

    def files_if_there(self) -> Files | None:
        """None while a download or a user's rule has yet to make them."""
        try:
            return self.files()
        except FinvecError:
            return None

    def must_read_files(self) -> bool:
        """Whether running the step would open its files, so that deleted downloads have to be fetched again."""
        return not self.is_done() or bool(self.failure())

    def input_bytes(self) -> int:
        files = self.files_if_there()
        return sum(path.stat().st_size for path in files.paths if path.exists()) if files else 0
