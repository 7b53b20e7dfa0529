"""Whether a word's rate differs between two sides, with the document as the unit.

A word's uses are not independent: a document that has it once tends to have it again. So a document's count is first
capped, and the totals are then divided by the design effect, as Rao and Scott (1992) do for clustered data:

    design effect = sum((y - rate * n)^2) / sum(y),  over documents with n words and y capped uses

A word that is in one document alone has an effective count of about 1, however often it is there. The effective counts
are tested against the sides' shares of the words by the exact binomial test.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.special import betainc, gammaincinv, stdtr, xlogy

from finvec.usage.concordance import Concordance
from finvec.usage.drift.sides import Side

CAP = 2
"""A document counts for at most this many times the uses that its length predicts, rounded up."""
TAIL = 0.025
"""Of a 95% confidence interval."""


class RateTests(NamedTuple):
    """An array for each figure, with a value for each word."""

    p: np.ndarray
    keyness: np.ndarray
    is_higher: np.ndarray
    """Whether the rate is higher on the second side."""


def document_counts(text: Concordance, side: Side) -> csr_array:
    """How often each word is in each of a side's documents, with a row for a document."""
    starts = np.concatenate([[0], np.cumsum(side.document_lengths)])
    shape = len(side.document_lengths), len(text.words)
    counts = csr_array((np.ones(len(side.positions), np.float32), text.tokens[side.positions], starts), shape)
    counts.sum_duplicates()
    return counts


def _design_effects(counts: csr_array, lengths: np.ndarray) -> np.ndarray:
    """How many times more each word's total varies than if its uses were independent. It is at least 1."""
    totals = counts.sum(axis=0)
    rates = totals / lengths.sum()
    squares = counts.power(2).sum(axis=0) - 2 * rates * (lengths @ counts) + rates**2 * (lengths @ lengths)
    return np.maximum(squares / np.maximum(totals, 1), 1)


def compare_rates(counts: csr_array, lengths: np.ndarray, in_second: np.ndarray) -> RateTests:
    """Test each column of `counts`. Its rows are documents, which have `lengths` words and may be `in_second`."""
    lengths, capped = lengths.astype(float), counts.astype(float)
    rates = capped.sum(axis=0) / lengths.sum()
    predicted = np.repeat(lengths, np.diff(capped.indptr)) * rates[capped.indices]
    capped.data = np.minimum(capped.data, np.ceil(CAP * predicted))

    effects = _design_effects(capped, lengths)
    first, second = ~in_second @ capped / effects, in_second @ capped / effects
    share = lengths[in_second].sum() / lengths.sum()
    total = first + second
    # The binomial's tails, by the beta function, which also takes counts that are not whole.
    at_least = np.where(second > 0, betainc(second, first + 1, share), 1)
    at_most = np.where(first > 0, betainc(first, second + 1, 1 - share), 1)
    keyness = 2 * (xlogy(first, first / (total * (1 - share))) + xlogy(second, second / (total * share)))
    # A side with few documents shows little of how much they vary, so no p-value is smaller than Student's.
    freedom = min(in_second.sum(), (~in_second).sum()) - 1
    student = stdtr(freedom, -np.sqrt(np.maximum(keyness, 0)))
    one_tail = np.maximum(np.minimum(at_least, at_most), student)
    return RateTests(np.minimum(2 * one_tail, 1), keyness, second > total * share)


def count_interval(side: Side, word: int) -> tuple[float, float]:
    """The 95% confidence interval of a word's count on a side: Poisson's, of the effective count."""
    counts = np.bincount(side.documents_of(side.occurrences(word)), minlength=len(side.document_lengths))
    if not len(counts):
        return 0, 0
    (effect,) = _design_effects(csr_array(counts[:, None].astype(float)), side.document_lengths.astype(float))
    effective = counts.sum() / effect
    low = gammaincinv(effective, TAIL) if effective else 0
    return effect * low, effect * gammaincinv(effective + 1, 1 - TAIL)
