"""Download a dump, a test, a corpus or reference vectors."""

import os
from pathlib import Path

from pydantic import BaseModel

from finvec.errors import FinvecError, describe
from finvec.io.addresses import file_name, public
from finvec.io.files import digest, write_record
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.files import Downloaded, read_downloaded, without_folders
from finvec.pipeline.store.cache import Store, key_of
from finvec.progress import log

OFFLINE_ADVICE = (
    "Without a network, give a `path:` to a copy that you have, "
    "or run the demo: --configfile configs/demo.yaml (installed: finvec run --demo)."
)


class Address(BaseModel):
    """An address that is safe to write down. A password or token reaches the job only through the environment."""

    url: str
    variable: str | None = None
    """The environment variable that has the whole address, if `url` is not all of it."""
    sha256: str | None = None

    @classmethod
    def of(cls, url: str, sha256: str | None = None) -> "Address":
        if public(url) == url:
            return cls(url=url, sha256=sha256)
        variable = f"FINVEC_ADDRESS_{digest(url).upper()}"
        os.environ[variable] = url
        return cls(url=public(url), variable=variable, sha256=sha256)

    @property
    def whole(self) -> str:
        if self.variable and self.variable not in os.environ:
            raise FinvecError(f"{self.url}: set {self.variable} to the whole address, with its password or token.")
        return os.environ[self.variable] if self.variable else self.url


class Download(Step):
    """Fetch files into the downloads folder, which studies may share. The output says which files they were."""

    addresses: list[Address]
    """The files, or the mirror that has a dump."""
    wiki: str | None = None
    """The wiki whose dump is wanted, such as fiwiki."""
    date: str | None = None
    """The dump's date as YYYYMMDD, or `latest`."""
    is_reference: bool = False
    """Reference vectors that cannot be fetched cost only their own row."""
    downloads: Path = Path("resources")
    """The downloads folder."""

    @property
    def title(self) -> str:
        first, *others = self.addresses
        if self.wiki:
            return f"download {self.wiki} ({self.date}) from {first.url}"
        return f"download {first.url}" + (f" and {len(others)} more" if others else "")

    def fingerprint(self) -> str:
        """What a server sends does not depend on finvec's code, nor on where the files are put."""
        return key_of(self.settings() | {"downloads": None})

    def failure(self) -> str | None:
        downloaded = read_downloaded(self.out)
        return downloaded.error if downloaded else None

    def has_lost_its_files(self) -> bool:
        """Users delete downloads to free space."""
        downloaded = read_downloaded(self.out)
        if downloaded is None or downloaded.error:
            return False
        return not downloaded.files_in(self.downloads).are_unchanged(self.layout)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        try:
            downloaded = self._fetch_dump() if self.wiki else self._fetch_files()
        except (FinvecError, OSError) as error:
            if self.is_reference:
                downloaded = self._give_up(error)
            elif isinstance(error, FinvecError):
                raise FinvecError(f"{error} {OFFLINE_ADVICE}") from None
            else:
                raise
        write_record(folder / self.out.name, downloaded)

    def _fetch_dump(self) -> Downloaded:
        from finvec.io.downloads.wikimedia import Mirror, download_dump

        assert self.wiki
        mirror = Mirror(self.addresses[0].whole, self.wiki)
        home = mirror.folder_in(self.downloads)
        manifest = download_dump(mirror, self.date or "latest", home)
        downloaded = self._describe([home / name for name in manifest.files])
        return downloaded.model_copy(update={"wiki": self.wiki, "date": manifest.date})

    def _target(self, address: Address) -> Path:
        kind = "references" if self.is_reference else "files"
        return self.downloads / kind / digest([address.whole, address.sha256]) / file_name(address.url)

    def _fetch_files(self) -> Downloaded:
        from finvec.io.downloads.files import Checksum, download

        for address in self.addresses:
            download(
                address.whole, self._target(address), Checksum("sha256", address.sha256) if address.sha256 else None
            )
        return self._describe(list(map(self._target, self.addresses)))

    def _describe(self, paths: list[Path]) -> Downloaded:
        names = [path.relative_to(self.downloads).as_posix() for path in paths]
        return Downloaded(url=self.addresses[0].url, files=names, checksum=self.layout.checksums.of(*paths))

    def _give_up(self, error: FinvecError | OSError) -> Downloaded:
        if isinstance(error, OSError):  # on a full disk, the rest of the study needs the room
            for address in self.addresses:
                for partial in self._target(address).parent.glob("*.part"):
                    partial.unlink()
        log.info("%s", describe(error))
        return Downloaded(url=self.addresses[0].url, error=without_folders(describe(error), self.downloads))
