"""Correct a word's spelling from a model's vocabulary."""

from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import OSA

from finvec.vectors.geometry import unit
from finvec.vectors.lookup import MOST_EDITS
from finvec.vectors.model import Vectors

MOST_CANDIDATES = 2000
COSINE, FREQUENCY = 2.0, 0.1
"""A candidate scores  COSINE cos + FREQUENCY log(count) - edits."""
DOTS = 0.25
"""The cost, in edits, of typing a for ä, o for ö or the wrong case."""


@dataclass(frozen=True)
class Correction:
    word: str
    edits: int
    score: float
    count: int | None


def corrections(vectors: Vectors, word: str, top: int = 5) -> list[Correction]:
    """Words within three edits, ranked by edits, by frequency and, in a subword model, by cosine to `word`."""
    typed = "".join(vectors.tokenizer(word)) if vectors.token_options else word
    matches = vectors.lexicon.spelt_like(typed, MOST_EDITS, MOST_CANDIDATES)
    plain_edits, rows = np.array(matches, int).reshape(-1, 2).T
    edits = np.array([OSA.distance(typed, vectors.words[row]) for row in rows], int)
    scores = FREQUENCY * np.log(vectors.frequencies[rows]) - plain_edits - DOTS * (edits - plain_edits)
    vector = vectors.find(typed)[1] if vectors.subwords else None
    if vector is not None:
        scores += COSINE * unit(vectors.matrix[rows]) @ unit(vector)
    order = np.argsort(-scores, kind="stable")[:top]
    return [
        Correction(vectors.words[rows[at]], int(edits[at]), float(scores[at]), vectors.count_of(rows[at]))
        for at in order
    ]
