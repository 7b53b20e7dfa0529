"""Refuse a corpus from which nothing can be learned, and vectors that have learned nothing."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from finvec.config.trainers import trainer_of
from finvec.errors import FinvecError
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors

MOST_ALONE = 0.75
"""The share of tokens that may lack a context. A word list stays above it, though hyphens split a few of its lines."""


def _contexts(task: TrainingTask, by_document: bool) -> Iterator[str]:
    """The corpus's documents, or else its lines."""
    with task.tokens.open(encoding="utf-8", newline="\n") as lines:
        if by_document:
            yield from ("".join(islice(lines, length)) for length in task.corpus.document_lines())
        else:
            yield from lines


def _tokens_alone(task: TrainingTask, by_document: bool) -> int:
    """How many tokens of the vocabulary have no other in their context."""
    vocabulary = set(task.vocabulary[0])
    return sum(sum(word in vocabulary for word in text.split()) == 1 for text in _contexts(task, by_document))


def require_contexts(task: TrainingTask) -> None:
    min_count, counts = task.settings.min_count, task.corpus.counts()
    counts = counts[counts >= min_count]
    if len(counts) < 2:
        raise FinvecError(
            f"{task.label}: the corpus is too small: not even two words occur `min_count` ({min_count}) times"
        )
    by_document, stats = trainer_of(task.settings).reads_documents, task.corpus.stats
    contexts = len(task.corpus.document_lines()) if by_document else stats.lines
    most_alone = MOST_ALONE * counts.sum()
    if contexts <= most_alone or _tokens_alone(task, by_document) <= most_alone:  # running text need not be read
        return
    unit = "document" if by_document else "line"
    if contexts > MOST_ALONE * stats.words.kept:
        advice = f"The text has one word a {unit}. If it is running text, join its lines by `wrapped: true`, "
        advice += "or set `format: vrt` for a vertical file."
    else:
        advice = f"The other words occur fewer than `min_count` ({min_count}) times. Lower that, or add text."
    raise FinvecError(f"{task.label}: most words are alone in their {unit}, with no context to learn from. {advice}")


def require_learned(task: TrainingTask, vectors: Vectors) -> None:
    if not np.isfinite(vectors.norms).all():
        raise task.diverged()
    # Negative sampling starts its context vectors at zero, and every prediction moves some.
    if task.settings.sample and vectors.context is not None and not any(map(np.any, vectors.context)):
        raise FinvecError(
            f"{task.label}: subsampling left no word a context to learn from. "
            f"Raise `sample`, which is {task.settings.sample}, or turn it off with 0."
        )
