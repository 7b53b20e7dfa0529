"""List the members of zip and tar archives, so that they are read as a folder's files are."""

import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Literal, NamedTuple

from finvec.errors import FinvecError
from finvec.io.files import reading
from finvec.io.sources import Skipped, printable, reason_to_skip
from finvec.io.streams import Source

Archive = Literal["zip", "tar"]
IN_MEMORY_BYTES = 16 << 20
"""An archive that has to be unpacked first goes to a temporary file if it is larger than this."""

_Openers = list[tuple[str, Callable[[], IO[bytes]] | None]]
"""Each member's name, and a function that opens it, or None if it is no ordinary file."""


class Members(NamedTuple):
    """The files of an archive that are read, and those that are passed over."""

    sources: list[Source]
    """Sorted by name."""
    skipped: list[Skipped]


def _open_in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo, source: Source) -> IO[bytes]:
    try:
        return archive.open(member)
    except RuntimeError as error:
        cause = (
            "is packed in a way that finvec cannot undo" if isinstance(error, NotImplementedError) else "has a password"
        )
        raise FinvecError(f"{source}: {member.filename} {cause}. Unpack the zip, and give the folder.") from None


def _list_zip(file: IO[bytes], source: Source) -> _Openers:
    archive = zipfile.ZipFile(file)
    members = (member for member in archive.infolist() if not member.is_dir())
    return [(member.filename, partial(_open_in_zip, archive, member, source)) for member in members]


def _open_in_tar(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    file = archive.extractfile(member)
    assert file, "an ordinary file has content"
    return file


def _list_tar(file: IO[bytes]) -> _Openers:
    try:
        archive = tarfile.TarFile(fileobj=file)
        members = [member for member in archive.getmembers() if not member.isdir()]
        # tarfile takes a missing or damaged header for the end, which in a whole archive is a block of zeros.
        file.seek(archive.offset)
        if file.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
            raise EOFError("the archive has no end mark")
    except tarfile.TarError as error:
        raise EOFError(error) from None
    return [(member.name, partial(_open_in_tar, archive, member) if member.isfile() else None) for member in members]


def seekable(source: Source, stack: ExitStack) -> IO[bytes]:
    """The unpacked bytes as a file that can be read in any order. It stays open until `stack` closes."""
    file = stack.enter_context(source.open_packed())
    with source.open() as unpacked:
        start = unpacked.read(tarfile.BLOCKSIZE)
        is_compressed = file.read(tarfile.BLOCKSIZE) != start
        if is_compressed or source.open_member:
            file = stack.enter_context(tempfile.SpooledTemporaryFile(IN_MEMORY_BYTES))  # noqa: SIM115
            file.write(start)
            shutil.copyfileobj(unpacked, file)
    file.seek(0)
    return file


def _skipped_part(name: str) -> Skipped | None:
    """The member, or the outermost of its folders, that is no part of a corpus."""
    parts = PurePosixPath(name).parts
    for depth, part in enumerate(parts, 1):
        if reason := reason_to_skip(part, is_folder=depth < len(parts)):
            return Skipped("/".join(parts[:depth]), reason)
    return None


@contextmanager
def open_archive(source: Source, kind: Archive) -> Iterator[Members]:
    """The archive's members, which can be read until the block ends. Its index is read only once."""
    with ExitStack() as stack:
        with reading(source.path):
            file = seekable(source, stack)
            openers = _list_zip(file, source) if kind == "zip" else _list_tar(file)
        sources, skipped = [], []
        for stored_name, opener in sorted(openers, key=lambda entry: entry[0]):
            name = PurePosixPath(printable(stored_name).replace("\\", "/").lstrip("/")).as_posix()
            if part := _skipped_part(name):
                skipped.append(part)
            elif opener:
                sources.append(Source(source.path / name, opener))
            else:
                skipped.append(Skipped(name, "a link, or not an ordinary file"))
        yield Members(sources, list(dict.fromkeys(skipped)))
