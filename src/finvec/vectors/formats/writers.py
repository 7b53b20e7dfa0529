"""The file formats of other tools."""

import io
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import IO

import numpy as np
import orjson

from finvec.errors import FinvecError
from finvec.io.csv_files import write_rows
from finvec.progress import progress
from finvec.vectors.formats.fasttext_file import FASTTEXT_ENTRY, FASTTEXT_HEADER, FASTTEXT_MAGIC, FASTTEXT_MATRIX
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import END_OF_LINE, Subwords

BLOCK = 10_000
"""Rows that are held at a time."""
FASTTEXT_VERSION, NEGATIVE_SAMPLING, CBOW, SKIPGRAM = 12, 2, 1, 2
"""Codes in fastText's header."""
FASTTEXT_DEFAULTS = {
    "window": 5,
    "epochs": 5,
    "min_count": 5,
    "negative": 5,
    "sample": 1e-4,
    "word_ngrams": 1,
    "update_rate": 100,
}


@dataclass
class Entries:
    """The rows of an export: a model's words, and then any inflected forms with their lemmas' vectors."""

    vectors: Vectors
    forms: Mapping[str, int]
    """The row of each form. One that is spelt like a word of the model takes its place, as it did in the corpus."""

    @cached_property
    def rows_by_word(self) -> dict[str, int]:
        return {**self.vectors.index, **self.forms}

    @cached_property
    def words(self) -> list[str]:
        """The words with `_` for white space, at which these formats end a word."""
        return ["_".join(word.split()) or "_" for word in self.rows_by_word]

    @cached_property
    def rows(self) -> np.ndarray:
        """The model's row for each of `words`."""
        return np.array(list(self.rows_by_word.values()))

    @property
    def dim(self) -> int:
        return self.vectors.matrix.shape[1]

    def blocks(self, array: np.ndarray) -> Iterator[tuple[list[str], np.ndarray]]:
        """The words and their rows of one of the model's arrays, a block at a time."""
        with progress("export", len(self.words), " words", leave=False) as bar:
            for start in range(0, len(self.words), BLOCK):
                rows = self.rows[start : start + BLOCK]
                yield self.words[start : start + BLOCK], array[rows].astype("<f4")
                bar.update(len(rows))

    def __iter__(self) -> Iterator[tuple[str, np.ndarray]]:
        for words, block in self.blocks(self.vectors.matrix):
            yield from zip(words, block)


def _numbers(row: np.ndarray, separator: bytes) -> bytes:
    """A line of the shortest decimals that give the same float32 back."""
    listed = orjson.dumps(np.ascontiguousarray(row), option=orjson.OPT_SERIALIZE_NUMPY)
    return listed[1:-1].replace(b",", separator) + b"\n"


def _write_text(entries: Entries, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % (len(entries.words), entries.dim))
    for word, row in entries:
        file.write(word.encode() + b" " + _numbers(row, b" "))


def _write_binary(entries: Entries, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % (len(entries.words), entries.dim))
    for word, row in entries:
        file.write(word.encode() + b" " + row.tobytes() + b"\n")


def _write_projector(entries: Entries, file: IO[bytes]) -> None:
    for _, row in entries:
        file.write(_numbers(row, b"\t"))


def _write_csv(entries: Entries, file: IO[bytes]) -> None:
    """The columns `word`, `count` and `d1` onwards. A count that is not known is empty."""
    counts = np.zeros(len(entries.vectors.words), int) if entries.vectors.counts is None else entries.vectors.counts
    file.write(",".join(["word", "count", *(f"d{at + 1}" for at in range(entries.dim))]).encode() + b"\n")
    for (word, row), (_, vector) in zip(entries.rows_by_word.items(), entries):
        labels = io.StringIO()
        write_rows(labels, [[word, counts[row] or None, None]])
        file.write(labels.getvalue().removesuffix("\n").encode() + _numbers(vector, b","))


def _write_gensim(entries: Entries, file: IO[bytes]) -> None:
    entries.vectors.to_gensim(bool(entries.forms)).save(file)


def fits_fasttext(vectors: Vectors) -> bool:
    """Whether each vector is just the mean of a row and its n-grams', as fastText has it."""
    if vectors.subwords is None or vectors.mean is not None:
        return False
    return vectors.subwords.table.shape[1] == vectors.matrix.shape[1]


def _fasttext_header(entries: Entries, subwords: Subwords, tokens: int) -> bytes:
    trained = entries.vectors.about.settings
    settings = FASTTEXT_DEFAULTS | (trained.model_dump(exclude_none=True) if trained else {})
    size = len(entries.words) + 1  # with the line-end token
    labels, pruned = 0, -1
    return FASTTEXT_HEADER.pack(
        FASTTEXT_MAGIC,
        FASTTEXT_VERSION,
        entries.dim,
        *(settings[key] for key in ("window", "epochs", "min_count", "negative", "word_ngrams")),
        NEGATIVE_SAMPLING,
        CBOW if settings.get("architecture") == "cbow" else SKIPGRAM,
        *(subwords.buckets, subwords.min_n, subwords.max_n),
        *(settings["update_rate"], settings["sample"]),
        *(size, size, labels, tokens, pruned),
    )


def _write_buckets(subwords: Subwords, file: IO[bytes]) -> None:
    """Write a row for every bucket, with zeros for those that no word used."""
    used = np.arange(subwords.buckets) if subwords.used is None else subwords.used
    for start in range(0, subwords.buckets, BLOCK):
        block = np.zeros((min(BLOCK, subwords.buckets - start), subwords.table.shape[1]), "<f4")
        low, high = used.searchsorted([start, start + BLOCK])
        block[used[low:high] - start] = subwords.table[low:high]
        file.write(block.tobytes())


def _write_fasttext(entries: Entries, file: IO[bytes]) -> None:
    """The file holds each word's own row, which is found again from its vector and its n-grams."""
    vectors, subwords = entries.vectors, entries.vectors.subwords
    if subwords is None or not fits_fasttext(vectors):
        cause = "has no n-grams" if subwords is None else "is centred or joined, which that format cannot hold"
        raise FinvecError(f"{vectors.name} cannot be a fastText .bin: it {cause}. Use the format text or binary.")
    counts = list(range(len(vectors.words), 0, -1)) if vectors.counts is None else vectors.counts.tolist()
    file.write(_fasttext_header(entries, subwords, sum(counts)))
    words = [*entries.words, END_OF_LINE]
    counts += [1] * (len(words) - len(counts))
    for word, count in zip(words, counts):
        file.write(word.encode() + b"\0" + FASTTEXT_ENTRY.pack(count, 0))
    line_end_row = np.zeros(entries.dim, "<f4").tobytes()

    file.write(FASTTEXT_MATRIX.pack(False, len(words) + subwords.buckets, entries.dim))
    for some_words, block in entries.blocks(vectors.matrix):
        sums, ngram_counts = subwords.sums(some_words)
        file.write((block * (ngram_counts + 1) - sums).astype("<f4").tobytes())
    file.write(line_end_row)
    _write_buckets(subwords, file)

    file.write(FASTTEXT_MATRIX.pack(False, len(words), entries.dim))
    context = np.broadcast_to(0, vectors.matrix.shape) if vectors.context is None else vectors.context
    for _, block in entries.blocks(context):
        file.write(block.tobytes())
    file.write(line_end_row)


WRITERS: dict[str, Callable[[Entries, IO[bytes]], None]] = {
    "text": _write_text,
    "binary": _write_binary,
    "csv": _write_csv,
    "gensim": _write_gensim,
    "fasttext": _write_fasttext,
    "projector": _write_projector,
}
