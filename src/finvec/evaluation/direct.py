"""Score and compare vectors on a test outside the workflow. The numbers come from the workflow's own functions."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from finvec.config.model_id import ModelId
from finvec.config.schema.study import Study
from finvec.errors import FinvecError, suggest
from finvec.evaluation.examiner import Examiner, baseline_ranks, with_baselines
from finvec.evaluation.inflections import Inflections, find_lemmas
from finvec.evaluation.outcomes import PROTOCOLS
from finvec.evaluation.scores.columns import Measure, Score, measures
from finvec.evaluation.scores.compare import Comparison, compare
from finvec.evaluation.scores.frames import comparison_frame, score_frame
from finvec.evaluation.tests.items import Test
from finvec.vectors.model import Vectors

if TYPE_CHECKING:
    import pandas as pd

FREQUENT_WORDS: int = Study.model_fields["frequent_words"].default
ALWAYS = ("thesis", "3cosmul", "no-offset")
"""The protocols that need no asking for."""


@dataclass(frozen=True)
class Evaluation:
    """Some models on one test."""

    models: list[ModelId]
    """In the order in which they were given. The task's baselines are only in the measures."""
    measures: list[Measure]

    def scores(self) -> list[Score]:
        """The rows of scores.csv."""
        by_section = [measure for measure in self.measures if not measure.column.pooled]
        return [measure.score(model) for measure in by_section for model in measure.values]

    def comparisons(self, baseline: ModelId | None = None) -> list[Comparison]:
        """The rows of comparisons.csv: each model against `baseline`, or else against the best of each column."""
        single_runs = {model: [model] for measure in self.measures for model in measure.values}
        return [found for measure in self.measures for found in compare(measure, single_runs, baseline).comparisons]

    def score_frame(self) -> "pd.DataFrame":
        return score_frame(self.scores())

    def comparison_frame(self, baseline: ModelId | None = None) -> "pd.DataFrame":
        return comparison_frame(self.comparisons(baseline))


def distinct_ids(models: Sequence[Vectors]) -> list[ModelId]:
    """An id for each model. One with no name, or with another's, gets its place in the list: `w2v#2`."""
    ids = [ModelId(vectors.about.corpus, vectors.name) for vectors in models]
    uses = Counter(found.model for found in ids)
    for place, found in enumerate(ids, 1):
        if not found.model or uses[found.model] > 1:
            ids[place - 1] = found._replace(model=f"{found.model or 'model'}#{place}")
    return ids


def _has_same_words(one: Vectors, other: Vectors) -> bool:
    if (one.language, one.token_options, one.words) != (other.language, other.token_options, other.words):
        return False
    return np.array_equal(np.asarray(one.counts), np.asarray(other.counts))


def _inflections(models: Sequence[Vectors], workers: int) -> Iterator[Inflections]:
    """Those of each model in turn. Models of one corpus have the same words, which are lemmatised only once."""
    for place, vectors in enumerate(models):
        if place == 0 or not _has_same_words(vectors, models[place - 1]):
            lemmas = find_lemmas(vectors.words, vectors.counts, vectors.language, vectors.token_options, workers)
            inflections = Inflections(vectors.index, lemmas, vectors.language)
        yield inflections


def evaluate_models(
    models: Sequence[Vectors],
    test: Test,
    protocols: Sequence[str] = (),
    frequent_words: int = FREQUENT_WORDS,
    workers: int = 1,
) -> Evaluation:
    """Score under `thesis`, an analogy test's own protocols and `protocols`. `unlike` brings the look-alikes too."""
    unknown = [protocol for protocol in protocols if protocol not in PROTOCOLS]
    if unknown:
        raise FinvecError(f"unknown protocol '{unknown[0]}'. {suggest(unknown[0], PROTOCOLS)}")
    if not models:
        raise FinvecError("there is no model to score. Give at least one.")
    ids = distinct_ids(models)
    by_lemma = test.task == "pairs" and any("lemma" in protocol for protocol in protocols)
    needs_neighbours = by_lemma or "unlike" in protocols
    all_inflections = _inflections(models, workers) if by_lemma else itertools.repeat(None)
    examined = {
        model: Examiner(vectors, inflections, frequent_words, details=needs_neighbours).examine(test)
        for model, vectors, inflections in zip(ids, models, all_inflections)
    }
    examined |= baseline_ranks(with_baselines(test, details=False))
    wanted = [
        measure
        for measure in measures(test, examined)
        if measure.column.protocol in (*ALWAYS, *protocols)
        and (measure.column.kind.of_neighbours != "unlike" or "unlike" in protocols)
    ]
    return Evaluation(ids, wanted)
