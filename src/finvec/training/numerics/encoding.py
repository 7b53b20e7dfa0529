"""Training text as word numbers in a memory-mapped file, so that a corpus may be larger than memory."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from finvec.io.drafts import atomic
from finvec.parallel import map_ahead
from finvec.training.numerics.compiled import allocating_kernel
from finvec.training.task import TrainingTask

END = -1
"""The id that ends a line."""
_FILE = "ids.bin"
_BLOCK_BYTES = 1 << 20
_SPACE, _NEWLINE = b" \n"
_BASIS, _PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


@allocating_kernel
def _hash_words(text: np.ndarray) -> np.ndarray:
    """A 64-bit FNV-1a hash for each word, and 0 for each line end."""
    hashes = np.empty(len(text) + 1, np.uint64)
    count, state = 0, _BASIS
    for byte in text:
        if byte != _SPACE and byte != _NEWLINE:
            state = (state ^ np.uint64(byte)) * _PRIME
            continue
        if state != _BASIS:
            hashes[count], count, state = state, count + 1, _BASIS
        if byte == _NEWLINE:
            hashes[count], count = 0, count + 1
    return hashes[:count]


@allocating_kernel
def _number(hashes: np.ndarray, table: np.ndarray, learn: bool) -> np.ndarray:
    """Look the hashes up in an open-addressed table, leaving out the unknown; or, with `learn`, enter them."""
    ids = np.empty(len(hashes), np.int32)
    count, mask = 0, np.uint64(len(table) - 1)
    for value in hashes:
        slot = (value ^ (value >> np.uint64(32))) & mask
        while table[slot, 0] != value and table[slot, 0] != 0:
            slot = (slot + np.uint64(1)) & mask
        if learn:
            table[slot, 0], table[slot, 1] = value, count
        if table[slot, 0] == value:
            ids[count], count = np.int32(table[slot, 1]) if value else END, count + 1
    return ids[:count]


def encode(task: TrainingTask) -> np.ndarray:
    """The corpus as rows of the task's vocabulary. Rarer words are left out, as the libraries leave them."""
    words, _ = task.vocabulary
    table = np.zeros((1 << (2 * len(words)).bit_length(), 2), np.uint64)
    _number(_hash_words(np.frombuffer(" ".join([*words, ""]).encode(), np.uint8)), table, True)

    def encode_block(block: bytes) -> np.ndarray:
        return _number(_hash_words(np.frombuffer(block, np.uint8)), table, False)

    with task.tokens.open("rb") as text, atomic(task.scratch / _FILE) as temporary, temporary.open("wb") as out:
        blocks = iter(lambda: text.read(_BLOCK_BYTES) + text.readline(), b"")
        with ThreadPoolExecutor(task.threads) as pool:
            for ids in map_ahead(pool, encode_block, blocks, task.threads):
                out.write(ids.data)
    return encoded(task)


def encoded(task: TrainingTask) -> np.ndarray:
    """The ids that `encode` wrote, in a new memory map, whose pages leave the process when the array is freed."""
    return np.asarray(np.memmap(task.scratch / _FILE, np.int32, "r"))
