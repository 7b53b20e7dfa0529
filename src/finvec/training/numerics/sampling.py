"""Random numbers inside kernels, and noise words in constant time by Walker's alias method."""

import numpy as np

from finvec.training.numerics.compiled import allocating_kernel, kernel

LOW = np.uint64(0xFFFFFFFF)
HALF = np.uint64(32)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""2^64 divided by the golden ratio. Its multiples, modulo 2^64, spread as evenly as any number's can."""


@kernel
def random_bits(seed: np.uint64, counter: int) -> np.uint64:
    """The counter-th number of a SplitMix64 sequence. Having no state, draws need not wait for each other."""
    bits = seed + np.uint64(counter) * GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@kernel
def below(bits: np.uint64, bound: int) -> np.int64:
    """A whole number from 0 up to `bound`, from the high half of `bits`."""
    return np.int64(((bits >> HALF) * np.uint64(bound)) >> HALF)


@allocating_kernel
def alias_table(weights: np.ndarray) -> np.ndarray:
    """For each word: its share of its own slot, out of 2^32; itself; and the word that has the rest."""
    mass = weights * (len(weights) / weights.sum())
    table = np.empty((len(weights), 3), np.uint32)
    table[:, 0], table[:, 1], table[:, 2] = LOW, np.arange(len(weights)), np.arange(len(weights))
    small, large = list(np.flatnonzero(mass < 1)), list(np.flatnonzero(mass >= 1))
    while small and large:
        poor, rich = small.pop(), large[-1]
        table[poor, 0], table[poor, 2] = max(mass[poor], 0) * LOW, rich
        mass[rich] -= 1 - mass[poor]
        if mass[rich] < 1:
            small.append(large.pop())
    return table


@kernel
def noise_word(table: np.ndarray, number: np.uint64) -> np.uint32:
    """The number-th word of an endless sequence in which each word has its share, and comes at nearly even intervals.

    Independent draws would come in clumps and leave long gaps, which shakes a word's row the more, the more predictions
    a draw serves.
    """
    fraction, slots = number * GOLDEN, np.uint64(len(table))
    point = (fraction >> HALF) * slots + (((fraction & LOW) * slots) >> HALF)  # the slot, and 32 bits of where in it
    slot = point >> HALF
    # Choosing by address rather than by branch, which would be mispredicted half the time and stall the next draws.
    return table[slot, np.uint64(1) + np.uint64((point & LOW) >= table[slot, 0])]
