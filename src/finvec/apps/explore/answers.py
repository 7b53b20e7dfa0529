"""The answers to the page's three questions. Each is sent as JSON, under the names of its fields."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from finvec.config.sums import Term, parse_sum
from finvec.errors import FinvecError
from finvec.report.figures.labels import place_labels
from finvec.vectors.lookup import Lookup
from finvec.vectors.model import FEWEST_MAPPED, Neighbour, Vectors

MOST_WORDS = 100
"""In a sum or a map."""

# The map's measures, in pixels.
MARGIN = 30
LETTER_WIDTH, LINE_HEIGHT = 8.2, 18
POINT_GAP = 6


@dataclass(frozen=True)
class Note:
    """What a model made of a word that it does not have just as it was typed."""

    asked: str
    sentence: str
    close: tuple[str, ...]


@dataclass(frozen=True)
class Row:
    word: str
    cosine: float
    corrected: float | None
    """The score that orders the list, if the model is corrected for hubness."""


@dataclass(frozen=True)
class ListAnswer:
    terms: list[Term]
    notes: list[Note]
    looked_up: list[Term] = field(default_factory=list)
    """`terms` as the model writes them."""
    rows: list[Row] = field(default_factory=list)


@dataclass(frozen=True)
class MapPoint:
    word: str
    """As it was typed."""
    label: str
    from_ngrams: bool
    place: list[float]
    label_place: list[float]


@dataclass(frozen=True)
class MapAnswer:
    notes: list[Note]
    points: list[MapPoint] = field(default_factory=list)
    variance: list[float] = field(default_factory=list)
    error: str | None = None


def similar(vectors: Vectors, text: str) -> ListAnswer:
    """The neighbours of a word."""
    return _list_answer(vectors, [Term(1, text)], lambda: vectors.similar(text, warn=False))


def analogy(vectors: Vectors, text: str) -> ListAnswer:
    """The words nearest to a sum."""
    return _list_answer(vectors, parse_sum(text), lambda: vectors.analogy(text, warn=False))


def word_map(vectors: Vectors, words: Sequence[str], width: int, height: int) -> MapAnswer:
    """The known `words` and their labels, laid out on an area of this size."""
    lookups = _look_up(vectors, words)
    notes = _notes(lookups.values())
    if len({found.word for found in lookups.values() if found.how != "unknown"}) < FEWEST_MAPPED:
        return MapAnswer(notes, error=f"A map needs at least {FEWEST_MAPPED} different words that the model knows.")
    known, components, variance = vectors.word_map(words)
    if not known:
        return MapAnswer(notes, error="A map needs a model of at least two dimensions.")
    area = np.array([width, height])
    places = _fit(components, area)
    labels = [_label(lookups[word]) for word in known]
    sizes = np.array([[LETTER_WIDTH * (len(label) + 1), LINE_HEIGHT] for label in labels])
    label_places = place_labels(places, sizes, area, POINT_GAP)
    points = [
        MapPoint(word, label, lookups[word].how == "ngrams", place.tolist(), label_place.tolist())
        for word, label, place, label_place in zip(known, labels, places, label_places)
    ]
    return MapAnswer(notes, points, variance.tolist())


def _list_answer(vectors: Vectors, terms: list[Term], search: Callable[[], list[Neighbour]]) -> ListAnswer:
    lookups = _look_up(vectors, [term.word for term in terms])
    notes = _notes(lookups.values())
    if any(found.how == "unknown" for found in lookups.values()):
        return ListAnswer(terms, notes)
    corrected = vectors.penalty is not None
    rows = [Row(near.word, vectors.cosine(near), near.score if corrected else None) for near in search()]
    return ListAnswer(terms, notes, [Term(sign, lookups[word].word) for sign, word in terms], rows)


def _look_up(vectors: Vectors, words: Sequence[str]) -> dict[str, Lookup]:
    if len(words) > MOST_WORDS:
        raise FinvecError(f"That is {len(words)} words. The limit is {MOST_WORDS}.")
    return {word: vectors.lookup(word) for word in dict.fromkeys(words)}


def _notes(lookups: Iterable[Lookup]) -> list[Note]:
    """The sentences that the commands print. Close spellings are kept apart, since the page makes buttons of them."""
    return [Note(found.asked, str(replace(found, close=())), found.close) for found in lookups if found.how != "exact"]


def _label(found: Lookup) -> str:
    """A saved map has no notes, so a label names the word that is drawn if more than its case differs."""
    return found.asked if found.word.lower() == found.asked.lower() else f"{found.asked} ({found.word})"


def _fit(components: np.ndarray, area: np.ndarray) -> np.ndarray:
    """Pixels from the top left corner. Both axes have one scale, so that a distance is the same in any direction."""
    low, high = components.min(0), components.max(0)
    units_per_pixel = ((high - low) / (area - 2 * MARGIN)).max() or 1.0
    return area / 2 + (components - (low + high) / 2) / units_per_pixel * [1, -1]
