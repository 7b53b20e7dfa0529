"""Random numbers inside kernels, and noise words in constant time by Walker's alias method."""

import numpy as np

from finvec.training.numerics.compiled import inlined

LOW = np.uint64(0xFFFFFFFF)
HALF = np.uint64(32)
GOLDEN = np.uint64(0x9E3779B97F4A7C15)
"""2^64 divided by the golden ratio. Its multiples, modulo 2^64, spread as evenly as any number's can."""


@inlined
def random_bits(seed: np.uint64, counter: int) -> np.uint64:
    """The counter-th number of a SplitMix64 sequence. Having no state, draws need not wait for each other."""
    bits = seed + np.uint64(counter) * GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def below(bits: np.uint64, bound: int) -> np.int64:
    """A whole number from 0 up to `bound`, from the high half of `bits`."""
    return np.int64(((bits >> HALF) * np.uint64(bound)) >> HALF)


def alias_table(weights: np.ndarray) -> np.ndarray:
    """A slot for each word, with three numbers: the word's share of it out of 2^32, the word, and who has the rest.

    A rich word, one of more than the mean weight, fills up the slots of the poor until it has nothing to spare. What it
    gave too much, the next rich word pays into its slot. The slots are then ordered so that a word's lie evenly apart.
    """
    mass, words = weights / weights.mean(), np.arange(len(weights))
    is_rich = mass >= min(1, mass.max())
    poor, rich = words[~is_rich], words[is_rich]
    lacking = np.concatenate([[0], np.cumsum(1 - mass[poor])])
    spare = np.cumsum(mass[rich] - 1)
    shares, aliases = mass.copy(), words.copy()
    aliases[poor] = rich.take(spare.searchsorted(lacking[:-1], "right"), mode="clip")
    shares[rich] = 1 - (lacking.take(lacking.searchsorted(spare), mode="clip") - spare)
    aliases[rich[:-1]] = rich[1:]
    table = np.column_stack([shares.clip(0, 1) * LOW, words, aliases]).astype(np.uint32)
    return table[np.argsort(words.astype(np.uint64) * GOLDEN)]


@inlined
def noise_word(table: np.ndarray, sweep: int, slot: int) -> np.uint32:
    """The word that a slot gives in one sweep through the table. Over the sweeps, each word comes at its own rate.

    Independent draws would come in clumps and leave long gaps, which shakes a word's row the more, the more predictions
    a draw serves. They would also wait for the table to be fetched from memory.
    """
    chance = (np.uint64(sweep + slot) * GOLDEN) >> HALF
    return table[slot, 1 + (chance >= table[slot, 0])]  # an `if` would be mispredicted
