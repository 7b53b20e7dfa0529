"""A download in progress, which goes on from where it stopped unless the server's file has changed."""

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

import httpx

from finvec.errors import FinvecError
from finvec.io.downloads.http import client, retried
from finvec.io.files import read_json, write_json
from finvec.progress import progress

FIRST_READ_SECONDS, LATER_READ_SECONDS = 10, 60
_CONTENT_RANGE = re.compile(r"bytes (?P<start>\d+)-\d+/(?P<total>\d+)")


class RemoteVersion(NamedTuple):
    """The headers by which a change of the server's file shows."""

    validator: str = ""
    """The file's ETag or date."""
    size: int | None = None
    encoding: str = ""


class _TryAgain(httpx.TransportError):
    """An answer was of no use."""


class PartialFile:
    """The bytes fetched so far, in `path`. `label` names the progress bar."""

    def __init__(self, url: str, path: Path, label: str) -> None:
        self.url, self.path, self.label = url, path, label
        self._version_file = path.with_suffix(".version")
        self._furthest = self.size

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @property
    def version(self) -> RemoteVersion | None:
        """The version of the file that the bytes so far are from."""
        with contextlib.suppress(FinvecError, TypeError):
            return RemoteVersion(**read_json(self._version_file))
        return None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self._version_file.unlink(missing_ok=True)

    def complete(self) -> None:
        """Fetch the rest. Only tries that get no further than any before count against the limit of retries."""
        is_whole = False
        while not is_whole:
            is_whole = retried(self.url, self._advance, has_answered=self.size > 0)

    def _advance(self) -> bool:
        """Ask once, and return whether the file is now whole. An answer that brings nothing new is a failure."""
        try:
            self._ask()
        except httpx.TransportError:
            if self.size <= self._furthest:
                raise
            self._furthest = self.size
            return False
        return True

    def _ask(self) -> None:
        known = self.version
        have = self.size if known else 0
        if known and have and have == known.size:
            return
        headers = {"Range": f"bytes={have}-"} if have else {}
        if known and have and known.validator and not known.validator.startswith("W/"):
            headers["If-Range"] = known.validator
        seconds = LATER_READ_SECONDS if have else FIRST_READ_SECONDS
        with client(seconds) as session, session.stream("GET", self.url, headers=headers) as response:
            if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                self.discard()
                raise _TryAgain("the server could not resume")
            start, version = _extent(response.raise_for_status())
            if start != 0 and (start != have or version != known):
                self.discard()
                raise _TryAgain("the file changed on the server")
            if start == 0:  # a server may ignore Range, and send it all
                self.discard()
                write_json(self._version_file, version._asdict())
            with self.path.open("ab") as out, progress(self.label, version.size, "B", initial=start) as bar:
                for chunk in response.iter_raw():
                    bar.update(out.write(chunk))
        if version.size not in (None, self.size):
            raise _TryAgain("the server sent only a part of the file")


def _extent(response: httpx.Response) -> tuple[int | None, RemoteVersion]:
    """Where in the file an answer starts, if it says so, and the file's version."""
    headers = response.headers
    version = RemoteVersion(
        headers.get("ETag") or headers.get("Last-Modified", ""), None, headers.get("Content-Encoding", "")
    )
    if response.status_code != httpx.codes.PARTIAL_CONTENT:
        length = headers.get("Content-Length")
        return 0, version._replace(size=int(length) if length else None)
    span = _CONTENT_RANGE.fullmatch(headers.get("Content-Range", ""))
    if not span:
        return None, version
    return int(span["start"]), version._replace(size=int(span["total"]))
