"""fastText's `.bin`: a header, the vocabulary, and a matrix with a row for each word and n-gram bucket."""

import io
import struct
from pathlib import Path

import numpy as np

from finvec.progress import progress
from finvec.vectors.formats.file_parts import (
    FLOAT_BYTES,
    FLORET_ADVICE,
    KEEP_BYTES,
    MOST_DIMENSIONS,
    UTF_8,
    UnreadableError,
    mend_words,
    read_exactly,
    read_until,
    require_size,
)
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import Subwords

FASTTEXT_MAGIC = struct.pack("<i", 793712314)
FASTTEXT_HEADER = struct.Struct("<4si12id3i2q")
"""Magic and version; dim, ws, epoch, minCount, neg, wordNgrams, loss, model, bucket, minn, maxn, lrUpdateRate and t;
entries, words and labels; tokens and pruned n-grams."""
FASTTEXT_ENTRY = struct.Struct("<qb")
"""The fields after each word: its count, and whether it is a label."""
FASTTEXT_MATRIX = struct.Struct("<?2q")
"""Whether the matrix is quantized; its rows and columns."""
_OLD_HEADER = struct.Struct("<8i")
"""Before May 2017 a file had no magic number or version, and began with dim."""
_FLORET_SETTINGS = struct.Struct("<52x2i")
"""floret has fastText's magic number, but puts its mode (1 or 2) and its hashes of an n-gram (1 to 4) after maxn."""
_LONGEST_NGRAM = 100
_UNKNOWN_KIND = "it is a quantized or unknown kind of fastText model"


def is_old_fasttext(head: bytes) -> bool:
    if len(head) < _OLD_HEADER.size:
        return False
    dim, *_, loss, model = _OLD_HEADER.unpack_from(head)
    return 0 < dim <= MOST_DIMENSIONS and loss in (1, 2, 3) and model in (1, 2, 3)


def _is_floret(header: bytearray) -> bool:
    mode, hashes = _FLORET_SETTINGS.unpack_from(header)
    return mode in (1, 2) and hashes in (1, 2, 3, 4)


def read_fasttext(source: Path, file: io.BufferedReader, available: int | None, encoding: str | None) -> Vectors:
    """The words and n-grams of a model. Its output matrix, which comes last, is not read."""
    start = read_exactly(file, FASTTEXT_HEADER.size)
    if _is_floret(start):
        raise UnreadableError(f"it is floret's .bin, which differs from fastText's. {FLORET_ADVICE}")
    header = FASTTEXT_HEADER.unpack(start)
    dim = header[2]
    buckets, min_n, max_n = header[10:13]
    entries, size, _, _, pruned = header[15:]
    if (
        pruned > 0
        or not 0 < dim <= MOST_DIMENSIONS
        or buckets < 0
        or not 0 <= size <= entries
        or max_n > _LONGEST_NGRAM
    ):
        raise UnreadableError(_UNKNOWN_KIND)
    has_ngrams = max_n > 0 and buckets > 0
    if has_ngrams and encoding not in (None, UTF_8):
        raise UnreadableError("fastText's n-grams work only in UTF-8. Use the model's .vec file with `encoding`.")
    matrix_bytes = FLOAT_BYTES * dim * (size + buckets)
    require_size(matrix_bytes, available)

    words, counts = [], []
    for _ in progress("read words", entries, " words", iterable=range(entries), leave=False):
        words.append(read_until(file, b"\0").decode(encoding or UTF_8, KEEP_BYTES))
        counts.append(FASTTEXT_ENTRY.unpack(read_exactly(file, FASTTEXT_ENTRY.size))[0])
    del words[size:], counts[size:]  # the labels of a classifier
    mend_words(source, words, encoding)

    if FASTTEXT_MATRIX.unpack(read_exactly(file, FASTTEXT_MATRIX.size)) != (False, size + buckets, dim):
        raise UnreadableError(_UNKNOWN_KIND)
    rows = np.frombuffer(read_exactly(file, matrix_bytes), "<f4").reshape(-1, dim)
    vectors = Vectors(words, rows[:size], counts=np.array(counts))
    if has_ngrams:
        vectors.subwords = Subwords(min_n, max_n, buckets, rows[size:])
        vectors.subwords.compose(words, vectors.matrix)
    return vectors
