"""Group the occurrences of a word by the words around them, after Schütze (1998).

An occurrence is the weighted sum of its context's word vectors. These points are clustered by spherical k-means for
each number of groups, and the number with the best silhouette wins. The constants were chosen on pairs of unrelated
words written as one: see benchmarks/senses.py.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from finvec.usage.concordance import Concordance
from finvec.vectors.embed import HALF_WEIGHT_SHARE
from finvec.vectors.geometry import unit

WINDOW = 10
NEARNESS = np.arange(1, WINDOW + 1, dtype=np.float32) ** -0.75
MOST_FITTED = 3000
"""Groups are found in an even sample of this many occurrences. The others then join the nearest."""
DIMENSIONS = 20
NEARBY_WORDS, NEARBY_DOUBT = 5000, 2
"""A word tends to keep its sense within a document, so the mean of its other uses this near is added to each. The mean
is taken as if there were this many more uses that say nothing."""
MOST_GROUPS = 5
FEWEST_GROUPED = 20
FEWEST_IN_GROUP, SMALLEST_SHARE = 5, 0.03
WEAKEST_SILHOUETTE = 0.17
"""Below this a word has one group. The contexts of random words reach about 0.16."""
RESTARTS, MOST_ROUNDS = 8, 30
FULL_CONTEXT = 8
"""A sentence with fewer known words around the occurrence is less typical in proportion."""
BATCH = 4096

WordVectors = Callable[[np.ndarray], np.ndarray]
"""Gives a unit vector for each of some words of a text, by their numbers, or zeros where the model has none."""


class Company(NamedTuple):
    """The words around the occurrences of one word."""

    contexts: csr_array
    """A row for each occurrence, and a column for each of `words`."""
    words: np.ndarray
    vectors: np.ndarray
    """What each of `words` adds to a context: its vector times its weight."""
    weights: np.ndarray


class Grouping(NamedTuple):
    groups: np.ndarray
    """Each occurrence's group. The largest is 0."""
    typicality: np.ndarray
    """How strongly each occurrence's own context speaks for its group."""
    word_scores: np.ndarray
    """A row for each group: how well each word of the company would name it."""


def even_sample(count: int) -> slice:
    """At most MOST_FITTED of `count` things, evenly spaced."""
    return slice(None, None, 1 + (count - 1) // MOST_FITTED)


def company_of(text: Concordance, positions: np.ndarray, word_vectors: WordVectors) -> Company:
    """A word weighs more the rarer it is in the text, and the more often than by chance it is in these contexts."""
    contexts = text.contexts(positions, NEARNESS)
    words = np.unique(contexts[even_sample(len(positions))].indices)
    vectors = word_vectors(words)
    is_known = vectors.any(axis=1)
    words, vectors = words[is_known], vectors[is_known]
    contexts = contexts[:, words]

    shares = text.counts[words] / len(text.tokens)
    observed = contexts.sum(axis=0)
    expected = shares * observed.sum()
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + shares) * np.log1p(observed / (expected + 1))
    return Company(contexts, words, (vectors * weights[:, None]).astype(np.float32), weights)


def group_occurrences(text: Concordance, positions: np.ndarray, company: Company) -> Grouping:
    """Sort the occurrences at `positions`, which are in the order of the text, into one to MOST_GROUPS groups."""
    sample = even_sample(len(positions))
    sampled = unit(company.contexts[sample] @ company.vectors)
    mean = sampled.mean(axis=0)
    deviations = unit(sampled - mean)
    components = np.linalg.eigh(deviations.T @ deviations).eigenvectors[:, -DIMENSIONS:]

    def projected(contexts: csr_array) -> np.ndarray:
        sums = unit(contexts @ company.vectors)
        return (sums @ components - mean @ components) * sums.any(axis=1, keepdims=True)

    own = np.vstack([projected(company.contexts[at : at + BATCH]) for at in range(0, len(positions), BATCH)])
    points = unit(unit(own) + _means_of_nearby(text, positions, unit(own)))

    # A repeated sentence counts once, or it would be a sense of its own.
    _, distinct = np.unique(own[sample].round(4), axis=0, return_index=True)
    centres = _best_centres(points[sample][distinct[own[sample][distinct].any(axis=1)]])
    if centres is None:
        groups = np.zeros(len(positions), int)
        word_scores = _word_counts(text, positions, company, groups) * company.weights
        lengths = np.diff(company.contexts.indptr)
        return Grouping(groups, company.contexts.sign() @ np.sqrt(word_scores[0]) / np.sqrt(1 + lengths), word_scores)

    sizes = np.bincount((points @ centres.T).argmax(axis=1))
    centres = centres[np.argsort(-sizes, kind="stable")]
    groups = (points @ centres.T).argmax(axis=1)
    fullness = np.minimum(np.diff(company.contexts.indptr) / FULL_CONTEXT, 1)
    typicality = np.einsum("ij,ij->i", own, centres[groups]) * fullness
    leanings = centres @ (company.vectors @ components).T
    return Grouping(groups, typicality, np.sqrt(_word_counts(text, positions, company, groups)) * leanings)


def _word_counts(text: Concordance, positions: np.ndarray, company: Company, groups: np.ndarray) -> np.ndarray:
    """How much of each word each group's contexts have. A document gives the square root of its amount.

    So a group is not named after the hero of one book.
    """
    documents, counts = text.documents_of(positions), []
    for group in range(groups.max() + 1):
        members = np.flatnonzero(groups == group)
        shape = (len(text.attributes), len(positions))
        in_document = csr_array((np.ones(len(members), np.float32), (documents[members], members)), shape)
        counts.append((in_document @ company.contexts).sqrt().sum(axis=0))
    return np.array(counts)


def _means_of_nearby(text: Concordance, positions: np.ndarray, points: np.ndarray) -> np.ndarray:
    """For each occurrence, the mean of the points of the others that are near it in its document."""
    documents = text.documents_of(positions)
    first = np.searchsorted(positions, np.maximum(positions - NEARBY_WORDS, text.document_starts[documents]))
    end = np.searchsorted(positions, np.minimum(positions + NEARBY_WORDS, text.document_starts[documents + 1]))
    running = np.pad(np.cumsum(points, axis=0, dtype=np.float64), ((1, 0), (0, 0)))
    sums = running[end] - running[first] - points
    return (sums / (end - first - 1 + NEARBY_DOUBT)[:, None]).astype(np.float32)


def _best_centres(points: np.ndarray) -> np.ndarray | None:
    """The centres of the clustering that has the best silhouette, or None if none is good enough."""
    if len(points) < FEWEST_GROUPED:
        return None
    fewest = max(FEWEST_IN_GROUP, SMALLEST_SHARE * len(points))
    best, best_silhouette = None, WEAKEST_SILHOUETTE
    for count in range(2, MOST_GROUPS + 1):
        centres = _k_means(points, count)
        groups = (points @ centres.T).argmax(axis=1)
        if np.bincount(groups, minlength=count).min() >= fewest:
            score = silhouette(points, groups)
            if score > best_silhouette:
                best, best_silhouette = centres, score
    return best


def _k_means(points: np.ndarray, count: int) -> np.ndarray:
    """Unit centres for `count` groups. scikit-learn's k-means takes longer to import than a whole query may."""
    rng = np.random.default_rng(count)
    tries = []
    for _ in range(RESTARTS):
        groups = rng.integers(count, size=len(points))
        for _ in range(MOST_ROUNDS):
            totals = np.eye(count, dtype=np.float32)[groups].T @ points
            previous, groups = groups, (points @ unit(totals).T).argmax(axis=1)
            if (groups == previous).all():
                break
        tries.append(totals)
    return unit(max(tries, key=lambda totals: np.linalg.norm(totals, axis=1).sum()))


def silhouette(points: np.ndarray, groups: np.ndarray) -> float:
    """Rousseeuw's mean silhouette by cosine distance, for unit `points` in groups of two or more."""
    sizes, rows = np.bincount(groups), np.arange(len(points))
    total_distances = sizes - points @ (np.eye(len(sizes))[groups].T @ points).T
    own = total_distances[rows, groups] / (sizes[groups] - 1)
    total_distances[rows, groups] = np.inf
    other = (total_distances / sizes).min(axis=1)
    return float(np.mean((other - own) / np.maximum(own, other)))


def likeness(company: Company, direction: np.ndarray) -> np.ndarray:
    """How much farther than usual each occurrence's context points in a direction, for the weight of its words."""
    totals = company.contexts @ company.weights
    along = company.contexts @ (company.vectors @ direction)
    along -= totals * along.sum() / (totals.sum() or 1)
    spread = np.sqrt(company.contexts.power(2) @ company.weights**2)
    typical_spread = np.median(spread) or 1  # which keeps a context of one word from winning by luck
    return along / (spread + typical_spread)
