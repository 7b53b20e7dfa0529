"""Downloads that are checked before they count as finished."""

import gzip
import re
import shutil
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from finvec.errors import FinvecError
from finvec.io.addresses import public
from finvec.io.downloads.partial import PartialFile
from finvec.io.drafts import atomic
from finvec.io.files import checksum, digest, reading, write_text

_GZIP_MAGIC = b"\x1f\x8b"
_WEB_PAGE = re.compile(
    rb"""
    (?: \xef\xbb\xbf | \s | <\?xml[^>]*> | <!--.*?--> )*+    # whatever may come first
    < (?: !doctype\s+html | html | head | body | meta | script | title | form ) [\s>]
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_HEAD_BYTES = 4096


class Checksum(NamedTuple):
    algorithm: str
    value: str

    def matches(self, path: Path) -> bool:
        return checksum(path, self.algorithm) == self.value.lower()


def _checksum_file(target: Path) -> Path:
    return target.with_name(target.name + ".sha256")


def first_checksum(target: Path) -> Checksum | None:
    """The checksum that `target` had when it was first fetched."""
    record = _checksum_file(target)
    return Checksum("sha256", record.read_text(encoding="utf-8").strip()) if record.exists() else None


def _is_web_page(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_WEB_PAGE.match(file.read(_HEAD_BYTES)))


def _is_right(path: Path, expected: Checksum | None) -> bool:
    return expected.matches(path) if expected else not _is_web_page(path)


def _undo_encoding(part: PartialFile, name: str) -> None:
    """Some servers gzip whatever they send. Others call a file that is itself a `.gz` encoded."""
    if not part.version or "gzip" not in part.version.encoding:
        return
    with reading(public(part.url)), gzip.open(part.path) as packed:
        if name.endswith((".gz", ".tgz")) and not packed.peek(2).startswith(_GZIP_MAGIC):
            return
    with atomic(part.path) as temporary, temporary.open("wb") as out, gzip.open(part.path) as packed:
        shutil.copyfileobj(packed, out)


def _fetch(url: str, target: Path, expected: Checksum | None, is_first_checksum: bool) -> None:
    part = PartialFile(url, target.with_name(f"{target.name}.{digest(expected or url)}.part"), target.name)
    # What an earlier run left may be damaged, so a resumed download gets one more try from the start.
    for _ in range(2 if part.size else 1):
        part.complete()
        try:
            _undo_encoding(part, target.name)
            if _is_right(part.path, expected):
                part.path.replace(target)
                return
            was_web_page = _is_web_page(part.path)
        finally:
            part.discard()
    if was_web_page or not expected:
        raise FinvecError(f"{public(url)}: the server sent a web page, not the file. It may want you to log in.")
    if is_first_checksum:
        raise FinvecError(
            f"{public(url)}: the file has changed since it was first fetched. "
            f"To take the new one, delete {_checksum_file(target)}, and run the target `fetch`."
        )
    raise FinvecError(f"{public(url)}: the file does not have the {expected.algorithm} checksum {expected.value}.")


def download(url: str, target: Path, given: Checksum | None = None) -> None:
    """Make `target` the whole file at `url`, unless it already is. Without a checksum, the first fetch gives one."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.with_name(f".{target.name}.lock")):  # studies may share their downloads
        expected = given or first_checksum(target)
        if not (target.exists() and _is_right(target, expected)):
            _fetch(url, target, expected, is_first_checksum=given is None)
        write_text(_checksum_file(target), checksum(target) + "\n")
