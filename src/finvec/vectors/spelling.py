"""Vectors for rare and unknown words, borrowed from the words that begin or end as they do.

An affix is a word's first or last few letters. Its vector is a weighted mean of the candidates that have it, in which
a word counts the more, the commoner it is and the more of it the affix covers. So `kivi>` is mostly kivi, and
hammaskivi comes out between hammas and kivi. A common word is all but unchanged, and keeps neighbours of any spelling.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from finvec.vectors.geometry import lengths, unit
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import Subwords, ngram_buckets

SHORTEST, LONGEST = 3, 8
"""Letters in an affix."""
BUCKETS = 2**31 - 1
"""Enough that another n-gram hardly ever has the hash of an affix. Only the affixes' buckets are stored."""


def _affixes(word: str) -> list[str]:
    """Written as n-grams are: `<koi` begins a word, and `ira>` ends one."""
    lengths = range(SHORTEST, min(len(word), LONGEST) + 1)
    return [f"<{word[:length]}" for length in lengths] + [f"{word[-length:]}>" for length in lengths]


def _incidence(words: Sequence[str], columns: dict[str, int]) -> csr_array:
    """Words by affixes, with 1 where the word has the affix."""
    found: list[int] = []
    starts = [0]
    for word in words:
        found += [columns[affix] for affix in _affixes(word) if affix in columns]
        starts.append(len(found))
    return csr_array((np.ones(len(found), np.float32), found, starts), (len(words), len(columns)))


def _buckets(affixes: list[str]) -> np.ndarray:
    """The bucket in which `Subwords` will look for each affix."""
    buckets = np.empty(len(affixes), np.int32)
    sizes = np.array([len(affix) for affix in affixes])
    for size in np.unique(sizes):
        rows = np.flatnonzero(sizes == size)
        # An affix's letters, taken as a word, have just two n-grams of its size: as a beginning, and as an end.
        _, both = ngram_buckets([affixes[row].strip("<>") for row in rows], size, size, BUCKETS)
        buckets[rows] = np.where([affixes[row].startswith("<") for row in rows], both[::2], both[1::2])
    return buckets


def with_spelling(vectors: Vectors, occurrences: float) -> Vectors:
    """Move a word that was seen n times by `occurrences` / n towards the sum of its affixes' vectors."""
    assert vectors.counts is not None
    own, counts, lenders = unit(vectors.matrix), vectors.counts, vectors.words[: vectors.offered]
    affixes = list(dict.fromkeys(affix for word in lenders for affix in _affixes(word)))
    if not affixes:
        return vectors
    buckets = _buckets(affixes)
    affixes = [affixes[at] for at in np.argsort(buckets, kind="stable")]
    has_affix = _incidence(vectors.words, {affix: column for column, affix in enumerate(affixes)})

    # A lender's weight in an affix is sqrt(count) (affix's letters / word's letters)².
    words, columns = has_affix.nonzero()
    affix_letters = np.array([len(affix) - 1 for affix in affixes])[columns]
    word_letters = np.array([len(word) for word in vectors.words])[words]
    weights = np.where(words < len(lenders), np.sqrt(counts[words]) * (affix_letters / word_letters) ** 2, 0)
    totals = np.bincount(columns, weights)
    shares = weights / totals[columns]
    lent = csr_array((shares.astype(np.float32), (columns, words)), (len(affixes), len(own)))
    table = lent @ own

    # A word borrows only from others: its own share is taken out of each mean, and an affix of its alone is skipped.
    scales = np.divide(1, 1 - shares, out=np.zeros(len(shares)), where=shares < 1)
    borrowed = csr_array((scales.astype(np.float32), (words, columns)), has_affix.shape) @ table
    borrowed -= np.bincount(words, scales * shares, len(own)).astype(np.float32)[:, None] * own
    borrowed *= (occurrences / counts / lengths(borrowed))[:, None]
    own += borrowed
    own /= lengths(own)[:, None]

    subwords = Subwords(SHORTEST + 1, LONGEST + 1, BUCKETS, table, np.sort(buckets))
    return replace(vectors, matrix=own, subwords=subwords, mean=np.zeros(own.shape[1], np.float32))
