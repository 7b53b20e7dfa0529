"""Draw a random sample of a given number of words from a corpus.

Documents are drawn whole, which keeps their context for LSA and drift. But a sample that a handful of long documents
would fill says little about the corpus. Then each long document gives its share of the words, in random lines.
"""

import itertools
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

Lines = list[list[str]]

FEWEST_DOCUMENTS = 10
"""A sample must have room for this many documents of the length in which the average word lies."""
LONG_DOCUMENT = 1000
"""Words. A document up to this length is drawn whole in any case."""
UNFILLED = 0.05
"""The part of a sample that may stay unfilled so that no document is cut."""


def _draw_documents(word_counts: Sequence[int], room: int, rng: np.random.Generator) -> list[int]:
    """The number of words to take from each document. They are drawn whole while they fit, and at most one is cut."""
    quotas = [0] * len(word_counts)
    tolerated = room * UNFILLED
    order = rng.permutation(len(quotas)).tolist()
    for at in order:
        if word_counts[at] <= room:
            quotas[at] = word_counts[at]
            room -= quotas[at]
    left_out = [at for at in order if word_counts[at] and not quotas[at]]
    if room > tolerated and left_out:
        quotas[left_out[0]] = room
    return quotas


def _shares_of_long_documents(word_counts: Sequence[int], max_words: int) -> dict[int, int]:
    """The words that each long document gives, by its index. None give any if whole documents make a fair sample."""
    total = sum(word_counts)
    typical_length = sum(count * count for count in word_counts) / total
    if typical_length * FEWEST_DOCUMENTS <= max_words:
        return {}
    long_documents = [at for at, count in enumerate(word_counts) if count > LONG_DOCUMENT]
    # The running total is rounded, and not each share, so that the shares add up.
    running = itertools.accumulate((word_counts[at] for at in long_documents), initial=0)
    bounds = [words * max_words // total for words in running]
    return {at: end - start for at, (start, end) in zip(long_documents, itertools.pairwise(bounds))}


def _take(lines: Lines, order: Iterable[int], quota: int) -> Lines:
    """Exactly `quota` words, from lines that are chosen in `order` and then put back in their own."""
    taken = {}
    for at in order:
        if not quota:
            break
        taken[at] = lines[at][:quota]
        quota -= len(taken[at])
    return [taken[at] for at in sorted(taken)]


def sample(documents: Iterable[Lines], word_counts: Sequence[int], max_words: int, seed: int) -> Iterator[Lines]:
    """What the sample holds of each document, which is often nothing. `word_counts` are the documents' lengths."""
    rng = np.random.default_rng(seed)
    shares = _shares_of_long_documents(word_counts, max_words)
    others = [0 if at in shares else count for at, count in enumerate(word_counts)]
    quotas = _draw_documents(others, max_words - sum(shares.values()), rng)
    for at, lines in enumerate(documents):
        if at in shares:
            yield _take(lines, rng.permutation(len(lines)).tolist(), shares[at])
        else:
            yield _take(lines, range(len(lines)), quotas[at])
