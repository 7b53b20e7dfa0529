"""Put tests to a model. What is asked of each item is up to the test's task."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from finvec.config.model_id import ModelId
from finvec.evaluation.casings import Casings
from finvec.evaluation.inflections import Inflections
from finvec.evaluation.outcomes import BASELINES, Ranks
from finvec.evaluation.tests.items import Test
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors


class Examiner:
    """One model, with the look-ups that tasks share. The casings of a word count as one word.

    `inflections` adds the lemma protocols, and `frequent_words` the frequent ones. Without `details`, a task leaves out
    what only the report shows, such as a pair's nearest words and a classifier's learning curve.
    """

    def __init__(
        self,
        vectors: Vectors,
        inflections: Inflections | None = None,
        frequent_words: int | None = None,
        details: bool = True,
    ) -> None:
        self.vectors = vectors
        self.inflections = inflections
        self.frequent_words = frequent_words if vectors.is_in_frequency_order else None
        self.details = details
        self.casings = Casings(vectors)
        self.find = cache(self.casings.find)
        """A word's row and vector. Either is None where the model lacks it."""

    def examine(self, test: Test) -> Ranks:
        task = test.kind
        words = [] if task.has_texts else (word for item in test.items for word in item.words + item.targets)
        spellings = {word: self.spelling(word) for word in words}
        return Ranks(
            protocols=["thesis", *task.protocols(self)],
            changed={word: spelling for word, spelling in spellings.items() if spelling != word},
            outcomes=list(task.examine(self, test)),
        )

    def spelling(self, word: str) -> str:
        """The word as the model writes it."""
        row, _ = self.find(word)
        return self.vectors.spelling(word) if row is None else self.vectors.words[row]

    def rows(self, words: Iterable[str]) -> list[int]:
        """The rows of those of `words` that are in the vocabulary."""
        rows = (self.find(word)[0] for word in words)
        return [row for row in rows if row is not None]

    def units(self, words: Iterable[str]) -> np.ndarray | None:
        """A unit vector for each of the words, if the model has them all."""
        found = [self.find(word)[1] for word in words]
        return None if any(vector is None for vector in found) else unit(np.array(found))


def rank_model(vectors: Vectors, tests: Sequence[Test], lemmas: Mapping[str, str], frequent_words: int) -> list[Ranks]:
    """The ranks for each test, in their order. `lemmas` gives the lemma of each inflected word of the vocabulary."""
    examiner = Examiner(vectors, Inflections(vectors.index, lemmas, vectors.language), frequent_words)
    return [examiner.examine(test) for test in tests]


def with_baselines(test: Test, details: bool = True) -> Test:
    """The test with the outcomes of its task's baselines, which are the same whatever the models."""
    baselines = {
        name: Ranks(protocols=["thesis"], changed={}, outcomes=list(examine(test, details)))
        for name, examine in test.kind.baselines.items()
    }
    return replace(test, baselines=baselines)


def baseline_ranks(test: Test) -> dict[ModelId, Ranks]:
    """The test's baselines, named as models are."""
    return {ModelId(BASELINES, name): ranks for name, ranks in test.baselines.items()}
