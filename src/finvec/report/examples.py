"""The config's example words, put to each model. As in the tests, the casings of a word count as one word."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from finvec.config.model_id import ModelId
from finvec.config.schema.examples import Analogy, Examples, WordMap
from finvec.config.schema.study import Run
from finvec.config.sums import parse_sum
from finvec.errors import FinvecError
from finvec.evaluation.tasks.outcomes import ANALOGY_ANSWERS
from finvec.evaluation.tests.items import USUAL_TOP
from finvec.vectors.model import Neighbour, Vectors

CASINGS_PER_WORD = 10
"""A list is asked for this many times too long, so that it is still full without the repeated words."""


class Answer(BaseModel):
    model: ModelId
    missing: list[str]
    """The example's words that the model lacks."""
    refusal: str = ""
    """Why there is no answer although it has them, as when the words of a sum cancel out."""

    @property
    def note(self) -> str:
        return f"not in the model: {', '.join(self.missing)}" if self.missing else self.refusal


class NeighbourList(Answer):
    query: str
    neighbours: list[Neighbour]


class SumAnswer(Answer):
    expression: str
    thesis: str | None
    """The answer that the thesis published."""
    answers: list[str]
    """The nearest words, best first."""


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


def _once_each(vectors: Vectors, neighbours: Sequence[Neighbour], asked: Sequence[str]) -> list[Neighbour]:
    """The nearest casing of each word, without any casing of the words that were asked."""
    seen, kept = {vectors.spelling(word).lower() for word in asked}, []
    for neighbour in neighbours:
        if neighbour.word.lower() not in seen:
            seen.add(neighbour.word.lower())
            kept.append(neighbour)
    return kept


def _ask_neighbours(model: ModelId, vectors: Vectors, query: str) -> NeighbourList:
    missing = _missing(vectors, [query])
    found = [] if missing else vectors.similar(query, USUAL_TOP * CASINGS_PER_WORD)
    neighbours = _once_each(vectors, found, [query])[:USUAL_TOP]
    return NeighbourList(model=model, missing=missing, query=query, neighbours=neighbours)


def _ask_sum(model: ModelId, vectors: Vectors, analogy: Analogy) -> SumAnswer:
    words = [term.word for term in parse_sum(analogy.expression)]
    missing, found, refusal = _missing(vectors, words), [], ""
    if not missing:
        try:
            found = vectors.analogy(analogy.expression, ANALOGY_ANSWERS * CASINGS_PER_WORD)
        except FinvecError as error:
            refusal = str(error)
    return SumAnswer(
        model=model,
        missing=missing,
        refusal=refusal,
        expression=analogy.expression,
        thesis=analogy.thesis,
        answers=[neighbour.word for neighbour in _once_each(vectors, found, words)[:ANALOGY_ANSWERS]],
    )


def _ask_map(model: ModelId, vectors: Vectors, word_map: WordMap) -> MapAnswer:
    words, places, variance = vectors.word_map(word_map.words)
    return MapAnswer(
        model=model,
        missing=_missing(vectors, word_map.words),
        name=word_map.name,
        words=words,
        places=places.tolist(),
        variance=variance.tolist(),
    )


def ask_examples(examples: Examples, runs: Sequence[Run], open_model: Callable[[Run], Vectors]) -> Answers:
    """Every run gives neighbours and analogies. The maps are of `examples.model`, or else of the first run."""
    answers = Answers()
    mapped = next((run for run in runs if examples.model is None or run.is_called(examples.model)), None)
    for run in runs:
        model, vectors = run.id, open_model(run)
        answers.neighbours += [_ask_neighbours(model, vectors, query) for query in examples.neighbours]
        answers.analogies += [_ask_sum(model, vectors, analogy) for analogy in examples.analogies]
        if run is mapped:
            answers.maps = [_ask_map(model, vectors, word_map) for word_map in examples.maps]
    return answers
