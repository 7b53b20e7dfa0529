"""The config's example words, put to each model. As in the tests, the casings of a word count as one word."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from finvec.config.model_id import ModelId
from finvec.config.schema.examples import Analogy, Examples, MapEntry
from finvec.config.schema.study import Run
from finvec.config.sums import parse_sum
from finvec.errors import FinvecError
from finvec.evaluation.outcomes import USUAL_TOP
from finvec.evaluation.tasks.analogy import ANALOGY_ANSWERS
from finvec.vectors.lookup import TOO_RARE
from finvec.vectors.model import Neighbour, Vectors

CASINGS_PER_WORD = 10
"""A list is asked for this many times too long, so that it is still full without the repeated words."""


class NearWord(NamedTuple):
    word: str
    score: float
    occurrences: int | None
    """In the model's corpus, if the model has counts."""


class Answer(BaseModel):
    """What one model said to one example."""

    model: ModelId
    missing: list[str]
    """The example's words that the model lacks."""
    counts: dict[str, int] = {}
    """How often the example's other words occurred, if the model has counts. One built from n-grams has 0."""
    refusal: str = ""
    """Why there is no answer although it has them, as when the words of a sum cancel out."""

    @property
    def rare(self) -> list[str]:
        """The example's words that occurred too seldom for the answer to be trusted."""
        return [word for word, count in self.counts.items() if count < TOO_RARE]

    @property
    def note(self) -> str:
        if self.missing:
            return f"not in the model: {', '.join(self.missing)}"
        return self.refusal or (f"too rare to trust: {', '.join(self.rare)}" if self.rare else "")


class NeighbourList(Answer):
    query: str
    nearest: list[NearWord]


class SumAnswer(Answer):
    expression: str
    thesis: str | None
    """The answer that the thesis published."""
    nearest: list[NearWord]


class MapAnswer(Answer):
    name: str
    words: list[str]
    places: list[tuple[float, float]]
    variance: list[float]
    """The share of the variance that each axis explains."""


class Answers(BaseModel):
    """What the models said to the examples."""

    neighbours: list[NeighbourList] = []
    analogies: list[SumAnswer] = []
    maps: list[MapAnswer] = []


def _missing(vectors: Vectors, words: Sequence[str]) -> list[str]:
    return [word for word in words if vectors.find(word)[1] is None]


def _counts(vectors: Vectors, words: Sequence[str]) -> dict[str, int]:
    if vectors.counts is None:
        return {}
    return {word: vectors.lookup(word).count or 0 for word in words if not _missing(vectors, [word])}


def _once_each(vectors: Vectors, neighbours: Sequence[Neighbour], asked: Sequence[str]) -> list[NearWord]:
    """The nearest casing of each word, without any casing of the words that were asked."""
    seen, kept = {vectors.spelling(word).lower() for word in asked}, []
    for neighbour in neighbours:
        if neighbour.word.lower() not in seen:
            seen.add(neighbour.word.lower())
            kept.append(NearWord(neighbour.word, neighbour.score, neighbour.count))
    return kept


def _ask_neighbours(model: ModelId, vectors: Vectors, query: str) -> NeighbourList:
    missing = _missing(vectors, [query])
    found = [] if missing else vectors.similar(query, USUAL_TOP * CASINGS_PER_WORD, warn=False)
    nearest = _once_each(vectors, found, [query])[:USUAL_TOP]
    return NeighbourList(model=model, missing=missing, counts=_counts(vectors, [query]), query=query, nearest=nearest)


def _ask_sum(model: ModelId, vectors: Vectors, analogy: Analogy) -> SumAnswer:
    words = [term.word for term in parse_sum(analogy.expression)]
    missing, found, refusal = _missing(vectors, words), [], ""
    if not missing:
        try:
            found = vectors.analogy(analogy.expression, ANALOGY_ANSWERS * CASINGS_PER_WORD, warn=False)
        except FinvecError as error:
            refusal = str(error)
    return SumAnswer(
        model=model,
        missing=missing,
        counts=_counts(vectors, words),
        refusal=refusal,
        expression=analogy.expression,
        thesis=analogy.thesis,
        nearest=_once_each(vectors, found, words)[:ANALOGY_ANSWERS],
    )


def _ask_map(model: ModelId, vectors: Vectors, word_map: MapEntry) -> MapAnswer:
    asked = list(word_map.group_of_words())
    words, places, variance = vectors.word_map(asked)
    return MapAnswer(
        model=model,
        missing=_missing(vectors, asked),
        name=word_map.name,
        words=words,
        places=places.tolist(),
        variance=variance.tolist(),
    )


def ask_examples(examples: Examples, runs: Sequence[Run], open_model: Callable[[Run], Vectors]) -> Answers:
    """Every run answers every example. Which run's maps are drawn is known only once the models have been scored."""
    answers = Answers()
    for run in runs:
        model, vectors = run.id, open_model(run)
        answers.neighbours += [_ask_neighbours(model, vectors, query) for query in examples.neighbours]
        answers.analogies += [_ask_sum(model, vectors, analogy) for analogy in examples.analogies]
        answers.maps += [_ask_map(model, vectors, word_map) for word_map in examples.maps]
    return answers
