"""Options of a model that change its vectors or its neighbour lists without training it again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from finvec.config.schema.models import Postprocessing
from finvec.vectors.batches import score_rows
from finvec.vectors.card import Card, ModelSettings
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors
from finvec.vectors.ranking import best

NEIGHBOURHOOD = 10
"""The nearest words over which a word's hubness is measured."""
REDUCED_AT_A_TIME = 10_000
"""Rows."""
WELL_ATTESTED = 200
"""The count from which `rarity` takes nothing off."""


def _hub_scores(vectors: Vectors) -> np.ndarray:
    """Each candidate's mean cosine to its nearest others, as in CSLS (Conneau et al. 2018)."""
    means = []
    for row, scores in enumerate(score_rows(vectors, list(vectors.matrix[: vectors.offered]))):
        scores[row] = -1
        means.append(scores[best(scores, NEIGHBOURHOOD)].mean())
    return np.array(means, np.float32)


def _without_zero_rows(trained: Vectors) -> Vectors:
    """A word that never had a context is all zeros in a model of counts. Centring would give it a direction."""
    rows = np.flatnonzero(trained.matrix.any(axis=1))
    if len(rows) in (0, len(trained.words)):
        return trained
    return replace(
        trained,
        words=[trained.words[row] for row in rows],
        matrix=trained.matrix[rows],
        counts=None if trained.counts is None else trained.counts[rows],
        context=None if trained.context is None else trained.context[rows],
    )


def _centred(trained: Vectors, candidates: int | None) -> Vectors:
    matrix = unit(trained.matrix)
    mean = matrix[:candidates].mean(0, dtype=np.float64).astype(np.float32)
    matrix -= mean
    return replace(trained, matrix=matrix, mean=mean)


def _joined(parts: Sequence[Vectors]) -> Vectors:
    """Unit vectors end to end, so that a cosine is the mean of the parts'. The part that has n-grams goes last."""
    plain, last = sorted(parts, key=lambda part: part.subwords is not None)
    rows = np.array([plain.index.get(word, -1) for word in last.words])

    def side_by_side(left: np.ndarray, right: np.ndarray) -> np.ndarray:
        matched = unit(left)[rows]
        matched[rows < 0] = 0  # the words that the plain part lacks
        return np.hstack([matched, unit(right)])

    context = None if plain.context is None or last.context is None else side_by_side(plain.context, last.context)
    return replace(last, matrix=side_by_side(plain.matrix, last.matrix), context=context)


def _with_context(vectors: Vectors) -> Vectors:
    """A word's two vectors are two estimates of its meaning. Their principal components keep what they agree on."""
    assert vectors.context is not None
    own, context, dim = vectors.matrix, vectors.context, vectors.matrix.shape[1]
    context_mean = unit(context[: vectors.offered]).mean(0)

    def side_by_side(rows: slice) -> np.ndarray:
        return np.hstack([unit(own[rows]), unit(unit(context[rows]) - context_mean)])

    candidates = side_by_side(slice(vectors.offered))
    _, rising = np.linalg.eigh(candidates.T @ candidates)
    axes = np.ascontiguousarray(rising[:, ::-1][:, :dim])
    # With the halves exchanged, a word's product with a context vector still says how much the two occur together.
    exchanged = np.roll(axes, dim, axis=0)
    matrix, new_context = np.empty_like(own), np.empty_like(own)
    for start in range(0, len(own), REDUCED_AT_A_TIME):
        rows = slice(start, start + REDUCED_AT_A_TIME)
        both = side_by_side(rows)
        matrix[rows], new_context[rows] = unit(both @ axes), both @ exchanged
    return replace(vectors, matrix=matrix, context=new_context, mean=np.zeros(dim, np.float32))


def _card(parts: Sequence[Card], options: Postprocessing) -> Card:
    """The first part's card, with what the other parts and the post-processing add to it."""
    own, *joined = (part.settings.model_dump() for part in parts if part.settings)
    if joined:
        own["join"] = joined[0]
    changes = {
        "settings": ModelSettings(**own, **options.model_dump()),
        "train_seconds": round(sum(part.train_seconds for part in parts), 2),
        "seeded": all(part.seeded for part in parts),
        "versions": {name: version for part in parts for name, version in part.versions.items()},
    }
    return parts[0].model_copy(update=changes)


def _penalty(vectors: Vectors, options: Postprocessing) -> np.ndarray:
    """The correction for hubness and rarity, which is taken off each candidate's cosine."""
    penalty = np.zeros(vectors.offered, np.float32)
    if options.hubness:
        penalty += options.hubness * _hub_scores(vectors)
    if options.rarity:
        assert vectors.counts is not None
        penalty += options.rarity * np.log(np.maximum(WELL_ATTESTED / vectors.counts[: vectors.offered], 1))
    return penalty


def postprocess(parts: Sequence[Vectors], options: Postprocessing) -> Vectors:
    """The model made of one trained part, or of two that are joined."""
    parts = [_without_zero_rows(part) for part in parts]
    if options.center:
        parts = [_centred(part, options.candidates) for part in parts]
    vectors = _joined(parts) if len(parts) > 1 else parts[0]
    vectors.about = _card([part.about for part in parts], options)
    del parts  # each step below frees the arrays of the one before
    if options.add_context:
        vectors = _with_context(vectors)
    if options.spelling:
        from finvec.vectors.spelling import with_spelling  # here, because SciPy is slow to import

        vectors = with_spelling(vectors, options.spelling)
    if options.hubness or options.rarity:
        vectors.penalty = _penalty(vectors, options)
    return vectors
