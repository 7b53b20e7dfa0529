"""Checksums of files, remembered so that gigabytes are not read again at every start."""

import contextlib
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from finvec.io.files import checksum, digest, reading
from finvec.progress import progress

WORTH_REMEMBERING_BYTES = 200_000
SHA256_DIGITS = 64


@dataclass(frozen=True)
class Checksums:
    """A checksum is reused while its files keep their inode, size and both times.

    The time of last change cannot be set back, and a copy has a new one, so neither clocks nor unzipping mislead it.
    """

    folder: Path
    """Where checksums are remembered. It may be deleted at any time."""

    def of(self, *files: Path) -> str:
        """The SHA-256 of one file, or one checksum for the content of several in their order."""
        note = self._note(files)
        with contextlib.suppress(OSError):
            remembered = note.read_text(encoding="ascii") if note else ""
            if len(remembered) == SHA256_DIGITS:
                return remembered
        sums = []
        for file in progress("checksums", len(files), " files", iterable=files) if len(files) > 1 else files:
            with reading(file):
                sums.append(checksum(file))
        found = sums[0] if len(sums) == 1 else hashlib.sha256(" ".join(sums).encode()).hexdigest()
        self._write(note, found)
        return found

    def remember(self, file: Path, known: str) -> None:
        """Note the checksum of a file that has only been moved since it was worked out."""
        self._write(self._note([file]), known)

    def _note(self, files: Sequence[Path]) -> Path | None:
        stats = [file.stat() for file in files]
        if sum(stat.st_size for stat in stats) < WORTH_REMEMBERING_BYTES:
            return None
        stamps = [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]
        return self.folder / digest([stamps, [file.name for file in files]], SHA256_DIGITS // 2)

    def _write(self, note: Path | None, known: str) -> None:
        with contextlib.suppress(OSError):  # on a full or read-only disk, the checksum is worked out again
            if note:
                self.folder.mkdir(parents=True, exist_ok=True)
                note.write_text(known, encoding="ascii")
