"""Open a file, or a member of an archive, whatever it is compressed with."""

import codecs
import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO

from xopen import xopen

from finvec.errors import FinvecError
from finvec.io.files import reading

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")


@contextmanager
def _parallel_bzip2(packed: IO[bytes], threads: int) -> Iterator[IO[bytes]]:
    """Unpack bzip2 on several cores, since unpacking a dump is slower than cleaning it."""
    import indexed_bzip2

    try:
        # Given a name, the library would open it with the narrow `fopen`, which on Windows fails on ä.
        with indexed_bzip2.open(packed, parallelization=max(threads, 2)) as file:
            yield file
    except UnicodeError:
        raise
    except (RuntimeError, ValueError) as error:
        raise EOFError(error) from None


@dataclass(frozen=True)
class Source:
    """Bytes that can be read any number of times."""

    path: Path
    """The file. For a member of an archive, the archive's path followed by the member's name."""
    open_member: Callable[[], IO[bytes]] | None = None

    def __str__(self) -> str:
        return str(self.path)

    @property
    def suffix(self) -> str:
        """The name's ending in lower case, behind any compression: `.csv` for `news.CSV.gz`."""
        name = PurePath(self.path.name.lower())
        return PurePath(name.stem).suffix if name.suffix in _COMPRESSED else name.suffix

    def open_packed(self) -> IO[bytes]:
        """The bytes as they are stored."""
        if self.open_member:
            return self.open_member()
        # Opened without its name, so that xopen goes by the content: an error page may be called .bz2.
        return open(os.open(self.path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), "rb")

    @contextmanager
    def open(self, threads: int = 0) -> Iterator[IO[bytes]]:
        """The unpacked bytes. With `threads`, bzip2 is unpacked ahead of the reader."""
        with reading(self.path), ExitStack() as stack:
            packed = stack.enter_context(self.open_packed())
            is_file = not self.open_member
            if threads and is_file and isinstance(packed, io.BufferedReader) and packed.peek(3).startswith(b"BZh"):
                yield stack.enter_context(_parallel_bzip2(packed, threads))
            else:
                yield stack.enter_context(xopen(packed, "rb", threads=0))

    @contextmanager
    def text(self, encoding: str = "utf-8") -> Iterator[IO[str]]:
        """The text, without a byte order mark, and with any kind of line end as a line feed."""
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        with self.open() as file, self.decoding(encoding):
            yield io.TextIOWrapper(file, encoding="utf-8-sig" if is_utf8 else encoding)

    @contextmanager
    def decoding(self, encoding: str) -> Iterator[None]:
        """Turn a failure to decode into a message that names the file and the option."""
        try:
            yield
        except UnicodeDecodeError as error:
            near = error.object[max(error.start - 20, 0) : error.end + 20].decode(errors="replace")
            raise self.wrong_encoding(encoding, f"near {near!r}") from None
        except UnicodeError as error:
            raise self.wrong_encoding(encoding, str(error)) from None

    def wrong_encoding(self, encoding: str, evidence: str) -> FinvecError:
        """The error for text that is not in `encoding`."""
        return FinvecError(
            f"{self}: the text is not {encoding.upper()} ({evidence}). Set `encoding`: cp1252 for older Windows files "
            "and Excel's CSV, or utf-16 for Excel's Unicode text."
        )
