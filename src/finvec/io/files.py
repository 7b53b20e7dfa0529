"""Small text and JSON files, checksums, and errors that name the file that was being read."""

import hashlib
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from finvec.errors import FinvecError
from finvec.io.drafts import atomic

if TYPE_CHECKING:
    from pydantic import BaseModel

Record = TypeVar("Record", bound="BaseModel")
_UNREADABLE = (EOFError, OSError, lzma.LZMAError, zlib.error, zipfile.BadZipFile, json.JSONDecodeError)
_DAMAGED_STREAMS = ("IsalError", "ZstdError")
"""By name, since which library xopen takes for gzip and zstd varies."""


def write_text(path: Path, text: str) -> None:
    with atomic(path) as temporary:
        temporary.write_text(text, encoding="utf-8", newline="\n")


def write_json(path: Path, content: Any) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, indent=1) + "\n")


def read_json(path: Path) -> Any:
    with reading(path):
        return json.loads(path.read_bytes())


def write_record(path: Path, record: "BaseModel") -> None:
    write_text(path, record.model_dump_json(indent=1) + "\n")


def read_record(path: Path, kind: type[Record]) -> Record:
    """Read a JSON file that `write_record` wrote."""
    content = read_json(path)
    try:
        return kind.model_validate(content)
    except ValueError as error:
        raise FinvecError(f"{path}: the file is damaged, or is from a later finvec ({error})") from None


def checksum(path: Path, algorithm: str = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, algorithm).hexdigest()


def digest(content: object, length: int = 10) -> str:
    """A short name that changes whenever `content` does."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:length]


@contextmanager
def reading(name: Path | str) -> Iterator[None]:
    """Turn the ways in which reading fails into a message that names the file."""
    try:
        yield
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20].decode(errors="replace")
        raise FinvecError(f"{name}: the text is not UTF-8 (near {near!r}). Save it as UTF-8.") from None
    except Exception as error:
        if not isinstance(error, _UNREADABLE) and type(error).__name__ not in _DAMAGED_STREAMS:
            raise
        cause = getattr(error, "strerror", None) or f"the file is truncated or damaged ({error})"
        raise FinvecError(f"{name}: {cause}") from None
