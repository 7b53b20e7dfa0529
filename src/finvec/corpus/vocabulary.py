"""The word lists that corpus and model folders share: `words.txt` and `counts.npy`, most frequent first."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from finvec.errors import FinvecError
from finvec.io.arrays import load_array, save_array
from finvec.io.filenames import WORDS
from finvec.io.files import reading, write_text


def write_words(path: Path, words: Sequence[str]) -> None:
    """Write a word a line."""
    write_text(path, "\n".join([*words, ""]))


def read_words(path: Path) -> list[str]:
    with reading(path):
        return path.read_bytes().decode().split("\n")[:-1]


def write_vocabulary(folder: Path, counts: Mapping[str, int]) -> None:
    words = sorted(counts, key=counts.__getitem__, reverse=True)
    write_words(folder / WORDS, words)
    save_array(folder / "counts.npy", np.array([counts[word] for word in words], np.int64))


def read_vocabulary(folder: Path, min_count: int = 1) -> tuple[list[str], np.ndarray]:
    """The words that occur at least `min_count` times, and their counts."""
    counts = load_array(folder / "counts.npy")
    size = np.count_nonzero(counts >= min_count)
    with (folder / WORDS).open(encoding="utf-8", newline="\n") as file:
        return [line[:-1] for _, line in zip(range(size), file)], np.array(counts[:size])


def rough_count(row: int, size: int) -> int:
    """How often a word occurred, by Zipf's law, given only its row among `size` words, the most frequent first."""
    usual_min_count = 5
    return usual_min_count * size // (row + 1)


def write_forms(path: Path, lemmas: Mapping[str, str]) -> None:
    """List the forms that differ from their lemmas."""
    write_words(path, [f"{form}\t{lemma}" for form, lemma in lemmas.items() if form != lemma])


def read_forms(path: Path) -> dict[str, str]:
    with reading(path):
        return parse_forms(path.read_bytes(), path)


def parse_forms(content: bytes, path: Path) -> dict[str, str]:
    """The lemma of each form, from the bytes that were read from `path`."""
    try:
        return dict(line.split("\t") for line in content.decode().split("\n")[:-1])
    except ValueError:
        raise FinvecError(f"{path}: damaged: expected UTF-8 lines of a form, a tab and a lemma") from None
