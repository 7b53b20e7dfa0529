"""The answers to the page's questions. Each is sent as JSON, under the names of its fields."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from finvec.apps.word_lists import parse_poles
from finvec.config.sums import Term, parse_sum
from finvec.errors import FinvecError
from finvec.report.figures.labels import place_labels
from finvec.usage.lemmatized import Lemmatized
from finvec.usage.senses import FEWEST_GROUPED
from finvec.usage.uses import CAVEAT, Example, find_uses
from finvec.vectors.lookup import Lookup, notes_on_list
from finvec.vectors.model import FEWEST_MAPPED, Vectors
from finvec.vectors.ranking import Neighbour

MOST_WORDS = 100
"""In a sum, a map or an axis."""

# The map's measures, in pixels.
MARGIN = 30
LETTER_WIDTH, LINE_HEIGHT = 8.2, 18
POINT_GAP = 6


@dataclass(frozen=True)
class Remark:
    """A sentence on what a model made of the words. The page offers each of `close` in the place of `asked`."""

    sentence: str
    asked: str = ""
    close: tuple[str, ...] = ()


@dataclass(frozen=True)
class NeighbourRow:
    word: str
    cosine: float
    corrected: float | None
    """The score that orders the list, if the model is corrected for hubness."""
    count: int | None


@dataclass(frozen=True)
class ListAnswer:
    terms: list[Term]
    notes: list[Remark]
    looked_up: list[Term] = field(default_factory=list)
    """`terms` as the model writes them."""
    counts: list[int | None] = field(default_factory=list)
    """How often each term occurred."""
    rows: list[NeighbourRow] = field(default_factory=list)


@dataclass(frozen=True)
class AxisRow:
    word: str
    score: float
    interval: tuple[float, float] | None
    count: int | None
    is_hollow: bool
    """Whether the word is too rare to trust, or built from n-grams."""


@dataclass(frozen=True)
class AxisAnswer:
    notes: list[Remark]
    poles: list[tuple[str, str]]
    rows: list[AxisRow] = field(default_factory=list)


@dataclass(frozen=True)
class MapPoint:
    word: str
    """As it was typed."""
    label: str
    from_ngrams: bool
    place: list[float]
    label_place: list[float]


@dataclass(frozen=True)
class PlacedMap:
    notes: list[Remark]
    points: list[MapPoint] = field(default_factory=list)
    variance: list[float] = field(default_factory=list)
    error: str | None = None


@dataclass(frozen=True)
class SenseGroup:
    words: list[str]
    count: int
    sentences: list[Example]


@dataclass(frozen=True)
class UsesAnswer:
    word: str
    count: int
    senses: list[SenseGroup]
    caveat: str


def similar(vectors: Vectors, text: str) -> ListAnswer:
    """The neighbours of a word."""
    return _list_answer(vectors, [Term(1, text)], lambda: vectors.similar(text, warn=False))


def analogy(vectors: Vectors, text: str) -> ListAnswer:
    """The words nearest to a sum."""
    terms = parse_sum(text)
    lookups = _look_up(vectors, [term.word for term in terms])
    unspaced = [found for found in lookups.values() if found.may_be_difference]
    if unspaced:
        return ListAnswer(terms, [_advice_on_minus(vectors, found) for found in unspaced])
    return _list_answer(vectors, terms, lambda: vectors.analogy(text, warn=False))


def axis(vectors: Vectors, poles: str, words: Sequence[str]) -> AxisAnswer:
    """The known `words` between the poles, the highest score first."""
    pairs = parse_poles(poles)
    if not pairs or not words:
        raise FinvecError("Give both pairs of poles and words to place.")
    pole_lookups = _look_up(vectors, [word for pair in pairs for word in pair]).values()
    lookups = _look_up(vectors, words)
    if any(found.how == "unknown" for found in pole_lookups):
        return AxisAnswer([_remark(found) for found in pole_lookups if found.how == "unknown"], pairs)
    table = vectors.axis(pairs, list(lookups), warn=False).dropna(subset="score").sort_values("score", ascending=False)
    rows = []
    for word, score, low, high, _ in table.itertuples(index=False):
        found, interval = lookups[word], None if math.isnan(low) else (low, high)
        rows.append(AxisRow(word, score, interval, found.count, found.is_rare or found.row is None))
    return AxisAnswer(_remarks_on_list([*pole_lookups, *lookups.values()], "the axis"), pairs, rows)


def word_map(vectors: Vectors, words: Sequence[str], width: int, height: int) -> PlacedMap:
    """The known `words` and their labels, laid out on an area of this size."""
    lookups = _look_up(vectors, words)
    notes = _remarks_on_list(lookups.values(), "the map")
    if len({found.word for found in lookups.values() if found.how != "unknown"}) < FEWEST_MAPPED:
        return PlacedMap(notes, error=f"A map needs at least {FEWEST_MAPPED} different words that the model knows.")
    known, components, variance = vectors.word_map(words)
    if not known:
        return PlacedMap(notes, error="A map needs a model of at least two dimensions.")
    area = np.array([width, height])
    places = _fit(components, area)
    labels = [_label(lookups[word]) for word in known]
    sizes = np.array([[LETTER_WIDTH * (len(label) + 1), LINE_HEIGHT] for label in labels])
    label_places = place_labels(places, sizes, area, POINT_GAP)
    points = [
        MapPoint(word, label, lookups[word].how == "ngrams", place.tolist(), label_place.tolist())
        for word, label, place, label_place in zip(known, labels, places, label_places)
    ]
    return PlacedMap(notes, points, variance.tolist())


def uses(vectors: Vectors, collection: Lemmatized, word: str) -> UsesAnswer:
    """The word's senses in the collection, each with its most typical sentences."""
    found = find_uses(vectors, collection, word)
    senses = [SenseGroup(sense.words, sense.count, found.typical(sense.number)) for sense in found.senses]
    caveat = CAVEAT if found.count >= FEWEST_GROUPED else "These are too few to group."
    return UsesAnswer(found.word, found.count, senses, caveat)


def _list_answer(vectors: Vectors, terms: list[Term], search: Callable[[], list[Neighbour]]) -> ListAnswer:
    lookups = _look_up(vectors, [term.word for term in terms])
    notes = _remarks(lookups.values())
    if any(found.how == "unknown" for found in lookups.values()):
        return ListAnswer(terms, notes)
    is_corrected = vectors.penalty is not None
    rows = [
        NeighbourRow(near.word, vectors.cosine(near), near.score if is_corrected else None, near.count)
        for near in search()
    ]
    looked_up = [Term(sign, lookups[word].word) for sign, word in terms]
    return ListAnswer(terms, notes, looked_up, [lookups[word].count for _, word in terms], rows)


def _look_up(vectors: Vectors, words: Sequence[str]) -> dict[str, Lookup]:
    if len(words) > MOST_WORDS:
        raise FinvecError(f"That is {len(words)} words. The limit is {MOST_WORDS}.")
    return {word: vectors.lookup(word) for word in dict.fromkeys(words)}


def _remark(found: Lookup, ending: str = "") -> Remark:
    """The sentence that the commands print. Close spellings are kept apart, since the page makes buttons of them."""
    return Remark(str(replace(found, close=())) + ending, found.asked, found.close)


def _remarks(lookups: Iterable[Lookup]) -> list[Remark]:
    """All that there is to say of the few words of a query."""
    remarks = []
    for found in lookups:
        if found.how != "exact":
            remarks.append(_remark(found))
        remarks += map(Remark, found.cautions)
    return remarks


def _remarks_on_list(lookups: Collection[Lookup], drawing: str) -> list[Remark]:
    """The words that are left off `drawing` come first, and nothing is said of case."""
    left_off = [_remark(found, f" It is left off {drawing}.") for found in lookups if found.how == "unknown"]
    built = [_remark(found) for found in lookups if found.how == "ngrams"]
    others = notes_on_list([found for found in lookups if found.row is not None])
    return [*left_off, *built, *map(Remark, others)]


def _advice_on_minus(vectors: Vectors, found: Lookup) -> Remark:
    """Close spellings of the whole term are offered only if it is not made of the model's words."""
    parts = found.asked.replace("–", "-").split("-")
    close = () if all(part in vectors for part in parts) else found.close
    sentence = f"'{found.asked}' is not in the vocabulary. To subtract, put spaces around the minus."
    return Remark(sentence, found.asked, (" - ".join(parts), *close))


def _label(found: Lookup) -> str:
    """A saved map has no notes, so a label names the word that is drawn if more than its case differs."""
    return found.asked if found.word.lower() == found.asked.lower() else f"{found.asked} ({found.word})"


def _fit(components: np.ndarray, area: np.ndarray) -> np.ndarray:
    """Pixels from the top left corner. Both axes have one scale, so that a distance is the same in any direction."""
    low, high = components.min(0), components.max(0)
    units_per_pixel = ((high - low) / (area - 2 * MARGIN)).max() or 1.0
    return area / 2 + (components - (low + high) / 2) / units_per_pixel * [1, -1]
