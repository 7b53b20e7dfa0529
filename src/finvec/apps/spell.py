"""Correct a word's spelling from a model's vocabulary."""

from typing import NamedTuple

import numpy as np
from rapidfuzz import distance, process

from finvec.vectors.geometry import unit
from finvec.vectors.lookup import MOST_EDITS
from finvec.vectors.model import Vectors

MOST_CANDIDATES = 2000
COSINE, FREQUENCY = 2.0, 0.1
"""A candidate scores  COSINE cos + FREQUENCY log(count) - edits."""


class Correction(NamedTuple):
    word: str
    edits: int
    score: float


def corrections(vectors: Vectors, word: str, top: int = 5) -> list[Correction]:
    """Words within three edits, ranked by edits, by frequency and, in a subword model, by cosine to `word`."""
    typed = "".join(vectors.tokenizer(word)) if vectors.token_options else word
    matches = process.extract(
        typed, vectors.words, scorer=distance.OSA.distance, score_cutoff=MOST_EDITS, limit=MOST_CANDIDATES
    )
    edits = np.array([count for _, count, _ in matches], int)
    rows = np.array([row for _, _, row in matches], int)
    scores = FREQUENCY * np.log(vectors.frequencies[rows]) - edits
    vector = vectors.find(typed)[1] if vectors.subwords else None
    if vector is not None:
        scores += COSINE * unit(vectors.matrix[rows]) @ unit(vector)
    order = np.argsort(-scores, kind="stable")[:top]
    return [Correction(vectors.words[rows[at]], int(edits[at]), float(scores[at])) for at in order]
