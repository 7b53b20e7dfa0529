"""Character n-grams, hashed exactly as fastText hashes them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from finvec.parallel import in_blocks

END_OF_LINE = "</s>"
"""fastText's token for a line break. It is no word, and has no n-grams."""
FNV_OFFSET, FNV_PRIME = 2166136261, 16777619
"""The constants of the 32-bit hash FNV-1a."""


def _hash_chunk(words: Sequence[str], min_n: int, max_n: int) -> tuple[np.ndarray, np.ndarray]:
    """How many n-grams each word has, and the hashes of all of them, word by word."""
    wrapped = [f"<{word}>" for word in words]
    text = np.frombuffer("".join(wrapped).encode(errors="replace") + bytes(4), np.uint8)
    lengths = np.array([len(word) for word in wrapped])
    offsets = np.flatnonzero(text[:-3] & 0xC0 != 0x80)  # where each character starts, and the last one ends
    signed = text.view(np.int8).astype(np.uint32)  # fastText sign-extends bytes, which matters for ä and ö
    owner = np.repeat(np.arange(len(words)), lengths)
    left = np.cumsum(lengths)[owner] - np.arange(len(owner))  # characters from here to the word's end
    hashes = np.zeros((len(owner), max_n), np.uint32)
    state = np.full(len(owner), FNV_OFFSET, np.uint32)
    for n in range(max_n):  # FNV-1a, for all starting points at once
        character = np.minimum(np.arange(len(owner)) + n, len(owner) - 1)
        start, width = offsets[character], offsets[character + 1] - offsets[character]
        for byte in range(width.max()):
            state = np.where(byte < width, (state ^ signed[start + byte]) * np.uint32(FNV_PRIME), state)
        hashes[:, n] = state
    sizes = np.arange(1, max_n + 1)
    valid = (sizes >= min_n) & (sizes <= left[:, None])
    valid[:, 0] &= (left > 1) & (left < lengths[owner])  # < and > alone are no n-grams
    return np.bincount(owner, valid.sum(1), len(words)).astype(np.int64), hashes[valid]


def ngram_buckets(words: Sequence[str], min_n: int, max_n: int, buckets: int) -> tuple[np.ndarray, np.ndarray]:
    """The buckets of word i are `ids[starts[i]:starts[i + 1]]`. Returns `starts, ids`."""
    chunks = in_blocks(lambda rows: _hash_chunk(words[rows], min_n, max_n), len(words))
    starts = np.concatenate([[0], *(sizes for sizes, _ in chunks)]).cumsum()
    return starts, np.concatenate([(hashes % np.uint32(buckets)).view(np.int32) for _, hashes in chunks])


@dataclass
class Subwords:
    """A table of n-gram vectors."""

    min_n: int
    max_n: int
    buckets: int
    table: np.ndarray
    used: np.ndarray | None = None
    """The sorted buckets that `table` has rows for, if not all. The others count as zero."""

    def sums(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The sum of each word's n-gram vectors, and the number of its n-grams as a column."""
        sums, counts = zip(*in_blocks(lambda rows: self._block_sums(words[rows]), len(words)))
        return np.concatenate(sums), np.concatenate(counts)

    def _block_sums(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        starts, rows = ngram_buckets(words, self.min_n, self.max_n, self.buckets)
        weights = np.ones(len(rows), np.float32)
        if self.used is not None:
            at = np.searchsorted(self.used, rows).clip(max=len(self.used) - 1)
            rows, weights = at, (self.used[at] == rows).astype(np.float32)
        counts = np.diff(starts).astype(np.float32)[:, None]
        if len(words) == 1:  # a query need not wait for scipy to be imported
            return weights[None] @ self.table[rows], counts
        from scipy.sparse import csr_array

        return csr_array((weights, rows, starts), (len(words), len(self.table))) @ self.table, counts

    def compose(self, words: Sequence[str], own: np.ndarray) -> None:
        """Turn each word's own row into its vector, the mean of that row and its n-grams', in place."""

        def compose_block(rows: slice) -> None:
            sums, counts = self._block_sums(words[rows])
            own[rows] = (own[rows] + sums) / (counts + 1)

        in_blocks(compose_block, len(words))
