"""Open vectors from elsewhere: tell a file's format, and find the vectors in a compressed file or a zip."""

import codecs
import io
import re
from pathlib import Path

import numpy as np

from finvec.errors import FinvecError
from finvec.io.archives import open_archive
from finvec.io.filenames import CARD
from finvec.io.files import reading
from finvec.io.streams import Source
from finvec.progress import log
from finvec.vectors.card import Card
from finvec.vectors.formats.fasttext_file import FASTTEXT_MAGIC, is_old_fasttext, read_fasttext
from finvec.vectors.formats.file_parts import FLORET_ADVICE, UTF_8, UnreadableError, encoding_advice
from finvec.vectors.formats.word2vec_file import find_shape, read_word2vec
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import END_OF_LINE

_HEAD_BYTES = 1 << 20
_BUFFER_BYTES = 4096
"""Small, since looking for the end of a word copies what is buffered."""
_ROWS_AT_A_TIME = 10_000
_MOST_MEMBERS = 100
_ZIP_MAGIC = b"PK\x03\x04"
_OTHER_FORMATS = {
    rb"\x80[\x02-\x05]": "a pickle, such as gensim's save() writes, and opening one can run any code. If you trust it, "
    "load it in gensim and write it with save_word2vec_format().",
    rb"\xff\xfe|\xfe\xff": f"UTF-16 text. {encoding_advice('utf-16')}",
    rb"(\d+ ){6}\S+ \S+\r?\n": f"floret's table of hashed n-grams, which has no words. {FLORET_ADVICE}",
    rb"\x93NUMPY": "a NumPy array, which has no words.",
    rb"(?s).{257}ustar": "a tar archive. Unpack it first.",
    rb"(?i)\s*<(!doctype|html)": "an HTML page. It may be a server's error page: download the file again.",
    rb"version https://git-lfs": "a Git LFS pointer. Fetch the file itself with `git lfs pull`.",
}


def _head(source: Source) -> bytes:
    with source.open() as file:
        return file.read(_HEAD_BYTES)


def _why_unreadable(head: bytes) -> str:
    if is_old_fasttext(head):
        return "it is a fastText .bin from before May 2017, which cannot be read. Use the .vec file that came with it."
    for start, description in _OTHER_FORMATS.items():
        if re.match(start, head):
            return f"it is {description}"
    return "not word2vec text or binary vectors, nor a fastText .bin"


def _choose_member(members: list[Source], encoding: str | None) -> Source:
    """The vectors in a zip. Of one model in several formats, the one that holds most or reads quickest."""
    if len(members) > _MOST_MEMBERS:
        raise UnreadableError(f"it holds more than {_MOST_MEMBERS} files. Unpack the one with the vectors.")
    fasttext, binary, text = [], [], []
    for member in members:
        head = _head(member)
        shape = find_shape(head, encoding)
        if head.startswith(FASTTEXT_MAGIC):
            fasttext.append(member)
        elif shape and shape.is_text:
            text.append(member)
        elif shape:
            binary.append(member)
    found = fasttext + binary + text
    if len({member.path.with_suffix("") for member in found}) > 1:
        names = ", ".join(member.path.name for member in found)
        raise UnreadableError(f"it holds several sets of vectors ({names}). Unpack the one that you want.")
    if not found:
        causes = "".join(f"\n  {member.path.name}: {_why_unreadable(_head(member))}" for member in members)
        raise UnreadableError(f"none of its files can be read as vectors{causes}")
    log.info("reading %s", found[0])
    return found[0]


def _read_source(source: Source, available: int | None, encoding: str | None) -> Vectors:
    """The vectors in a file that holds `available` bytes, if that is known."""
    head = _head(source)
    with source.open() as unpacked:
        file: io.BufferedReader = io.BufferedReader(unpacked, _BUFFER_BYTES)  # type: ignore[arg-type]
        if head.startswith(FASTTEXT_MAGIC):
            return read_fasttext(source.path, file, available, encoding)
        shape = find_shape(head, encoding)
        if shape is None:
            raise UnreadableError(_why_unreadable(head))
        return read_word2vec(source.path, file, shape, available, encoding)


def _read(path: Path, encoding: str | None) -> Vectors:
    source = Source(path)
    with source.open_packed() as file:
        start = file.read(len(_ZIP_MAGIC))
    if start == _ZIP_MAGIC:
        with open_archive(source, "zip") as members:
            return _read_source(_choose_member(members.sources, encoding), None, encoding)
    is_uncompressed = _head(source).startswith(start)
    return _read_source(source, path.stat().st_size if is_uncompressed else None, encoding)


def _codec(encoding: str) -> str:
    """Python's own name for an encoding."""
    try:
        "".encode(encoding)
    except LookupError:
        raise UnreadableError(f"`encoding` is '{encoding}', which is not known. Try utf-8, cp1252 or utf-16.") from None
    name = codecs.lookup(encoding).name
    return UTF_8 if name == "utf-8-sig" else name


def without_non_words(vectors: Vectors) -> Vectors:
    """Drop fastText's line-end token, rows of zeros, and all but the first of repeated words, moving rows in place."""
    has_direction = vectors.matrix.any(axis=1)
    zero_words = [vectors.words[row] for row in np.flatnonzero(~has_direction) if vectors.words[row] != END_OF_LINE]
    if zero_words:
        log.warning(
            "Words left out because their vector is all zeros: %d, such as '%s'", len(zero_words), zero_words[0]
        )
    rows = np.flatnonzero(has_direction).tolist()
    first_rows = {vectors.words[row]: row for row in reversed(rows)}
    if len(first_rows) < len(rows):
        example = next(vectors.words[row] for row in rows if first_rows[vectors.words[row]] != row)
        repeats = len(rows) - len(first_rows)
        log.warning("Vectors left out because their word already has one: %d, such as '%s'", repeats, example)
    first_rows.pop(END_OF_LINE, None)
    if len(first_rows) == len(vectors.words):
        return vectors
    keep = np.sort(np.fromiter(first_rows.values(), np.int64))

    def kept(array: np.ndarray) -> np.ndarray:
        for at in range(0, len(keep), _ROWS_AT_A_TIME):
            rows = keep[at : at + _ROWS_AT_A_TIME]
            array[at : at + len(rows)] = array[rows]
        return array[: len(keep)]

    vectors.matrix = kept(vectors.matrix)
    if vectors.context is not None:
        vectors.context = kept(vectors.context)
    if vectors.counts is not None:
        vectors.counts = kept(vectors.counts)
    vectors.words = [vectors.words[row].replace("\n", " ") for row in keep]
    return vectors


def open_vectors(path: str | Path, language: str = "fi", encoding: str | None = None) -> Vectors:
    """A model folder, or a file of vectors whose words are in `encoding`: UTF-8 unless given."""
    path = Path(path)
    if path.is_dir() or path.name == CARD:
        return Vectors.load(path if path.is_dir() else path.parent)
    if not path.exists():
        raise FinvecError(f"{path}: no such model folder or vectors file")
    try:
        with reading(path):
            vectors = without_non_words(_read(path, _codec(encoding) if encoding else None))
        if not vectors.words:
            raise UnreadableError("it holds no vectors, or only zeros")
        if not np.isfinite(vectors.matrix.sum(1)).all():
            raise UnreadableError("it holds values that are not finite")
    except UnreadableError as error:
        raise FinvecError(f"{path}: {error}") from None
    log.info("%s: %s words", path, f"{len(vectors.words):,}")
    vectors.about = Card(name=path.name, language=language)
    return vectors
