"""Find and download a finished Wikipedia dump, in the classic layout or that of its successor."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from finvec.errors import FinvecError
from finvec.io.addresses import below, file_name, public
from finvec.io.downloads.files import Checksum, download, first_checksum
from finvec.io.downloads.http import ForbiddenError, NotFoundError, get_text
from finvec.io.files import digest, read_record, write_record, write_text
from finvec.progress import log

LATEST = "latest"
Parts = dict[str, Checksum]
"""The addresses of a dump's files, with their checksums."""


class Manifest(BaseModel):
    """A dump that has been downloaded."""

    wiki: str
    date: str
    files: dict[str, int]
    """The size of each file, by its path from the wiki's folder."""

    def is_whole(self, folder: Path) -> bool:
        for name, size in self.files.items():
            path, expected = folder / name, first_checksum(folder / name)
            if not path.exists() or path.stat().st_size != size or (expected and not expected.matches(path)):
                return False
        return True


def _listed(sums: str | None) -> dict[str, str]:
    """The checksum of each file in the output of sha1sum or sha256sum."""
    return {name: value for value, name in re.findall(r"(?m)^([0-9a-fA-F]{40,64})\s+\*?(?:\./)?(\S+)", sums or "")}


def _finished_files(status_url: str) -> dict[str, str] | None:
    """The SHA-1 of each file that a dump's status calls done, or None if there is no status that can be read."""
    status = get_text(status_url)
    if status is None:
        return None
    try:
        # Large wikis recombine the file in another job than small ones, so every job is searched.
        jobs = [job for job in json.loads(status)["jobs"].values() if job["status"] == "done"]
        return {name: file.get("sha1") for job in jobs for name, file in job.get("files", {}).items()}
    except (ValueError, KeyError, TypeError, AttributeError):  # as while the dump is being started
        log.warning("%s: empty, or not the status of a Wikimedia dump", public(status_url))
        return None


@dataclass(frozen=True)
class Mirror:
    """The dumps of one wiki on one server."""

    url: str
    wiki: str

    @property
    def _classic_root(self) -> str:
        return below(self.url, self.wiki)

    @property
    def _successor_root(self) -> str:
        return below(self.url, f"other/mediawiki_content_current/{self.wiki}")

    def _classic(self, date: str) -> Parts:
        folder, name = below(self._classic_root, date), f"{self.wiki}-{date}-pages-articles.xml.bz2"
        finished = _finished_files(below(folder, "dumpstatus.json"))
        if finished is None:
            finished = _listed(get_text(below(folder, f"{self.wiki}-{date}-sha1sums.txt")))
        sha1 = finished.get(name)
        return {below(folder, name): Checksum("sha1", sha1)} if sha1 else {}

    def _successor(self, date: str) -> Parts:
        folder = below(self._successor_root, f"{date[:4]}-{date[4:6]}-{date[6:]}/xml/bzip2")
        sums = _listed(get_text(below(folder, "SHA256SUMS")))  # written last, so it shows that the export is complete
        in_page_order = sorted(sums, key=lambda name: [int(number) for number in re.findall(r"\d+", name)])
        return {below(folder, name): Checksum("sha256", sums[name]) for name in in_page_order if name.endswith(".bz2")}

    def dates(self) -> list[str]:
        """Newest first. The server's own `latest/` is no use: its links move during a download."""
        pages = "".join(get_text(below(root, "")) or "" for root in (self._classic_root, self._successor_root))
        found = re.findall(r"""href=["'](?:[^"']*/)?(\d{4}-?\d\d-?\d\d)/?["']""", pages)
        return sorted({date.replace("-", "") for date in found}, reverse=True)

    def download(self, date: str, folder: Path, pin: Path | None) -> Manifest | None:
        """The dump of `date`, if it is finished and its files are there. `pin` gets the date before the first byte."""
        for find_parts in (self._classic, self._successor):
            parts = find_parts(date)
            if not parts:
                continue
            if pin:
                write_text(pin, date + "\n")
            names = {url: f"{date}/{file_name(url)}" for url in parts}
            try:
                for url, expected in parts.items():
                    download(url, folder / names[url], expected)
            except NotFoundError as error:  # Wikimedia has retired files whose status still said `done`
                log.warning("%s", error)
                if pin:
                    pin.unlink()
                continue
            sizes = {name: (folder / name).stat().st_size for name in names.values()}
            return Manifest(wiki=self.wiki, date=date, files=sizes)
        return None

    def no_dump_error(self, asked: str) -> FinvecError:
        dates = self.dates()
        dump = f"finished dump of {self.wiki}" + ("" if asked == LATEST else f" dated {asked}")
        cause = "it is unfinished, or its files are gone" if asked in dates else "dumps are kept for about seven months"
        return FinvecError(
            f"{public(self.url)} has no {dump} ({cause}). Its dates: {', '.join(dates) or 'none'}. "
            "Set `wikipedia:` to one of them, or give a copy's `url:`."
        )

    def folder_in(self, downloads: Path) -> Path:
        """The first mirror to be used keeps its dumps under the wiki's name, and each other one beside that."""
        folder, address = downloads / "wikipedia" / self.wiki, public(self.url).rstrip("/")
        owner = folder / "mirror.txt"
        with FileLock(folder / ".mirror.lock"):
            if not owner.exists():
                write_text(owner, address)
        if owner.read_text(encoding="utf-8") == address:
            return folder
        return folder.with_name(f"{self.wiki}-{digest(address)}")


def _dates_for_latest(mirror: Mirror, pin: Path) -> Iterator[str]:
    """The date of a download that was begun, and then the server's."""
    if pin.exists():
        yield pin.read_text(encoding="utf-8").strip()
    yield from mirror.dates()


def _download(mirror: Mirror, asked: str, folder: Path) -> Manifest:
    pin = folder / "latest.txt" if asked == LATEST else None
    for date in _dates_for_latest(mirror, pin) if pin else [asked]:
        manifest = mirror.download(date, folder, pin)
        if manifest:
            return manifest
    raise mirror.no_dump_error(asked)


def download_dump(mirror: Mirror, asked: str, folder: Path) -> Manifest:
    """Download a dump into `folder`, unless it is there. Once `latest` has been had, it keeps to that date."""
    record = folder / f"{asked}.json"
    if record.exists():
        manifest = read_record(record, Manifest)
        if manifest.is_whole(folder):
            return manifest
        asked = manifest.date
    try:
        manifest = _download(mirror, asked, folder)
    except ForbiddenError as error:
        raise FinvecError(
            f"{error} Wikimedia's own servers also want a contact: set FINVEC_CONTACT to yours."
        ) from None
    write_record(folder / f"{manifest.date}.json", manifest)
    write_record(record, manifest)
    return manifest
