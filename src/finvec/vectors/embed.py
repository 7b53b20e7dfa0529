"""Vectors for sentences and documents: a weighted mean of their words' vectors."""

import itertools
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, get_args

import numpy as np

from finvec.errors import FinvecError, suggest
from finvec.progress import progress
from finvec.vectors.geometry import unit

Weighting = Literal["frequency", "plain"]
HALF_WEIGHT_SHARE = 1e-3
"""A word whose share of the corpus is p weighs a / (a + p), as in Arora, Liang and Ma (2017). This is their a."""
TEXTS_AT_A_TIME = 5000
"""The vectors of their words are found together, which is far quicker where they come from n-grams."""


def row_weights(frequencies: np.ndarray, weighting: Weighting) -> np.ndarray:
    if weighting not in get_args(Weighting):
        raise FinvecError(f"unknown weighting '{weighting}'. {suggest(str(weighting), get_args(Weighting))}")
    if weighting == "plain":
        return np.ones(len(frequencies), np.float32)
    return (HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + frequencies / frequencies.sum())).astype(np.float32)


def as_strings(items: Iterable[str], name: str) -> list[str]:
    """The strings that a user passed as the argument `name`. A table or a mapping would give its keys instead."""
    if hasattr(items, "columns") or isinstance(items, Mapping):
        raise FinvecError(f"{name} must be the strings themselves, such as table['column'] or mapping.values()")
    strings = list(items)
    for number, item in enumerate(strings):
        if not isinstance(item, str):
            raise FinvecError(f"{name}[{number}] is {item!r:.40}, and not a string")
    return strings


def mean_vectors(
    texts: list[str], read: Callable[[str], list[str]], weighted_vectors: Callable[[list[str]], np.ndarray], dim: int
) -> np.ndarray:
    """A row of length 1 for each text. A text in which no word has a vector gets zeros, and a warning."""
    sums = np.zeros((len(texts), dim), np.float32)
    word_counts = (Counter(read(text)) for text in progress("embed", len(texts), " texts", iterable=texts))
    for first in range(0, len(texts), TEXTS_AT_A_TIME):
        block = list(itertools.islice(word_counts, TEXTS_AT_A_TIME))
        places = {word: place for place, word in enumerate(dict.fromkeys(itertools.chain.from_iterable(block)))}
        vectors = weighted_vectors(list(places))
        for number, counts in enumerate(block, first):
            sums[number] = np.fromiter(counts.values(), np.float32) @ vectors[[places[word] for word in counts]]
    word_counts.close()  # and with it the progress bar
    empty = np.flatnonzero(~sums.any(axis=1))
    if len(empty):
        message = f"the model knows no word of {len(empty):,} of the texts, first texts[{empty[0]}]: their rows are 0"
        warnings.warn(message, stacklevel=3)
    return unit(sums)
