"""Where a study's files come from: the user, the network or the demo."""

import os
from abc import abstractmethod
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from finvec.errors import FinvecError, describe
from finvec.io.addresses import file_name, public
from finvec.io.files import digest, read_record, write_record
from finvec.pipeline.steps.base import Step, StepFailedError
from finvec.pipeline.storage.layout import Layout
from finvec.pipeline.storage.places import Stored
from finvec.progress import log

OFFLINE_ADVICE = (
    "Without a network, give a `path:` to a copy that you have, "
    "or run the demo: --configfile configs/demo.yaml (installed: finvec run --demo)."
)


@dataclass(frozen=True)
class Address:
    """A URL that is safe to write down. The whole of it reaches a job only through the environment."""

    public: str
    variable: str

    @classmethod
    def of(cls, url: str) -> "Address":
        variable = f"FINVEC_ADDRESS_{digest(url).upper()}"
        os.environ[variable] = url
        return cls(public(url), variable)

    @property
    def whole(self) -> str:
        return os.environ[self.variable]


@dataclass(frozen=True)
class Files:
    """Files that a step reads, known by their content."""

    paths: list[Path]
    checksum: str
    made_by: list[Step] = field(default_factory=list)

    @classmethod
    def of(cls, paths: list[Path], layout: Layout) -> "Files":
        return cls(paths, layout.checksums.of(*paths))

    def size(self) -> int:
        return sum(path.stat().st_size for path in self.paths if path.exists())

    def are_unchanged(self, layout: Layout) -> bool:
        return all(map(Path.exists, self.paths)) and layout.checksums.of(*self.paths) == self.checksum

    def require_unchanged(self, layout: Layout) -> None:
        """Called after reading, lest other content be stored under the key of this."""
        if not self.are_unchanged(layout):
            others = " or a file beside it" if len(self.paths) > 1 else ""
            raise FinvecError(f"{self.paths[0]}{others} changed during the run. Run it again.")


class Downloaded(BaseModel):
    files: list[str]
    """Their paths from the downloads folder."""
    checksum: str
    date: str | None = None
    """That of a dump."""


@dataclass(frozen=True, kw_only=True)
class Download(Step):
    """The files go to the downloads folder, which studies may share. What is stored is which files they were."""

    downloads: Path

    @abstractmethod
    def fetch(self) -> tuple[list[Path], str | None]:
        """Download whatever is not there yet. Returns the files, and a dump's date."""

    @property
    def place(self) -> Stored:
        return self.layout.stored("downloads", self.key)

    def write(self, folder: Path, threads: int) -> None:
        try:
            paths, date = self.fetch()
        except FinvecError as error:
            raise FinvecError(f"{error} {OFFLINE_ADVICE}") from None
        self._describe(paths, date, folder)

    def _describe(self, paths: list[Path], date: str | None, folder: Path) -> None:
        names = [path.relative_to(self.downloads).as_posix() for path in paths]
        downloaded = Downloaded(files=names, checksum=self.layout.checksums.of(*paths), date=date)
        write_record(folder / "download.json", downloaded)

    def downloaded(self) -> Downloaded:
        return read_record(self.place.folder / "download.json", Downloaded)

    def files(self) -> Files:
        downloaded = self.downloaded()
        return Files([self.downloads / name for name in downloaded.files], downloaded.checksum, [self])

    def has_lost_its_files(self) -> bool:
        """Users delete downloads to free space. They are fetched again only for a step that has yet to read them."""
        return self.is_done() and not self.place.contents().failure and not self.files().are_unchanged(self.layout)


@dataclass(frozen=True, kw_only=True)
class DownloadDump(Download):
    mirror: Address
    wiki: str
    date: str
    """`latest`, or YYYYMMDD."""

    def identity(self) -> object:
        return [self.mirror.public.rstrip("/"), self.wiki, self.date]

    @property
    def title(self) -> str:
        return f"download {self.wiki} ({self.date}) from {self.mirror.public}"

    def fetch(self) -> tuple[list[Path], str]:
        from finvec.io.downloads.wikimedia import Mirror, download_dump

        mirror = Mirror(self.mirror.whole, self.wiki)
        folder = mirror.folder_in(self.downloads)
        manifest = download_dump(mirror, self.date, folder)
        return [folder / name for name in manifest.files], manifest.date


@dataclass(frozen=True, kw_only=True)
class DownloadFiles(Download):
    """The files of a test, or a corpus."""

    addresses: dict[Address, str | None]
    """With the SHA-256 of each, where it is known."""
    FOLDER = "files"

    def identity(self) -> object:
        return [(address.variable, sha256) for address, sha256 in self.addresses.items()]

    @property
    def title(self) -> str:
        first, *others = self.addresses
        return f"download {first.public}" + (f" and {len(others)} more" if others else "")

    def fetch(self) -> tuple[list[Path], None]:
        from finvec.io.downloads.files import Checksum, download

        paths = []
        for address, sha256 in self.addresses.items():
            paths.append(self.downloads / self.FOLDER / digest([address.whole, sha256]) / file_name(address.public))
            download(address.whole, paths[-1], Checksum("sha256", sha256) if sha256 else None)
        return paths, None


@dataclass(frozen=True, kw_only=True)
class DownloadReference(DownloadFiles):
    """Reference vectors. Those that cannot be fetched cost only their own row."""

    FOLDER = "references"

    def write(self, folder: Path, threads: int) -> None:
        try:
            self._describe(*self.fetch(), folder)
        except (FinvecError, OSError) as error:
            for partial in self.downloads.glob(f"{self.FOLDER}/*/*.part") if isinstance(error, OSError) else ():
                partial.unlink()  # on a full disk, the rest of the study needs the room
            log.info("%s", describe(error))
            raise StepFailedError(without_folders(describe(error), self.downloads)) from None


def without_folders(message: str, *folders: Path) -> str:
    """A message fit for a report, which is shared: it names files, but not where on this machine they are."""
    spellings = {str(form) for folder in folders for form in (folder, folder.resolve()) if form.name}
    for spelling in sorted(spellings, key=len, reverse=True):
        message = message.replace(spelling + os.sep, "")
    return message


@dataclass(frozen=True, kw_only=True)
class GenerateDemo(Step):
    seed: int = 1

    def identity(self) -> object:
        return self.seed

    @property
    def place(self) -> Stored:
        return self.layout.stored("demo", self.key)

    @property
    def title(self) -> str:
        return "write the synthetic wiki of the demo"

    def write(self, folder: Path, threads: int) -> None:
        from finvec.demo.wiki import write_wiki

        write_wiki(folder / "wiki.xml.bz2", self.seed)

    def files(self) -> Files:
        ((name, checksum),) = self.place.contents().files.items()
        return Files([self.place.folder / name], checksum, [self])
