"""The stems of Finnish lemmas, worked out from rapidfuzz.distance import Prefix
from simplemma's dictionary once and then kept in the user's cache.

The dictionary gives each form one lemma, so it has niitä under niittää alone, and it lacks most participles and
possessives. Its forms do show how each lemma inflects, and the stems that follow from that give every reading.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from marisa_trie import BytesTrie
from rapidfuzz.distance import Prefix
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from finvec.corpus.lemmas.cache import cached_trie
from finvec.corpus.lemmas.finnish import fitting, grammar
from finvec.corpus.lemmas.finnish.fitting import Inflected
from finvec.corpus.lemmas.finnish.grammar import WHOLE, Paradigm

UNINFLECTED, VERB, NAME, CLOSED = 0.002, 2.0, 10.0, 100.0
"""The weights of a lemma with no known forms, a verb, a name and a listed word. Those of other lemmas start from 1."""
SHORTEST_PART = 3
"""Letters in a part of a compound."""
NEW_WORD, NEW_NAME = "*", "^"
"""In the trie, these go before the last letters of a stem, to give the lemmas that such stems tend to have."""
MODIFIER = "+"
"""In the trie, this goes before a form that can start a compound."""
RAREST_TAIL = 0.0002
"""A way to end that a smaller share of the dictionary's lemmas have is not proposed for new words."""


class Entry(NamedTuple):
    """What a stem belongs to. For an analogy, both are only the last letters of a word."""

    lemma: str
    """In lower case."""
    kinds: tuple[str, ...]
    """Which of the lemma's stems it is."""
    weight: float
    is_verb: bool
    is_name: bool
    replaces: int
    """The length of the stem."""


@lru_cache(maxsize=50_000)
def entries(stem: str) -> list[Entry]:
    """The lemmas that have `stem`, which is in lower case."""
    return _decoded("", stem)


@lru_cache(maxsize=50_000)
def analogies(end: str, is_name: bool) -> list[Entry]:
    """How the lemmas end whose stems end in `end`, or in a part of it. The weights are shares of all words or names."""
    if not end:
        return []
    return _decoded(NEW_NAME if is_name else NEW_WORD, end) + analogies(end[1:], is_name)


def _decoded(mark: str, stem: str) -> list[Entry]:
    found = []
    for record in trie().get(mark + stem, ()):
        names, weight, cut, tail = record.decode().split("\t")
        lemma, kinds = stem[: len(stem) - int(cut)] + tail, tuple(names.split())
        is_verb = kinds[0] in _verb_kinds()
        found.append(Entry(lemma.lower(), kinds, float(weight), is_verb, lemma[0].isupper(), len(stem)))
    return found


def modifier_lengths(text: str) -> list[int]:
    """The lengths of the words at the start of `text` that can be a compound's first part."""
    return [len(key) - len(MODIFIER) for key in trie().prefixes(MODIFIER + text)]


@cache
def _verb_kinds() -> frozenset[str]:
    return frozenset(grammar.rules().verb.stems.split())


@cache
def trie() -> BytesTrie:
    sources = [grammar.RULES, grammar.WORDS, Path(grammar.__file__), Path(fitting.__file__), Path(__file__)]
    return cached_trie("fi-stems", sources, _records)


def _records() -> Iterator[tuple[str, bytes]]:
    """The keys and values of the trie: stems, listed words, analogies and the first parts of compounds."""
    inflected, uninflected = fitting.inflect(DefaultDictionaryFactory().get_dictionary("fi"))
    plurals = grammar.plural_words()
    compounds = _compound_counts(uninflected | {word.lemma for word in inflected})
    for word in inflected:
        yield from _stem_records(word, _weight(word, compounds), word.plural if word.plural in plurals else None)
    for lemma in uninflected:
        yield _record(lemma.lower(), lemma, WHOLE, UNINFLECTED)
    for form, lemma in grammar.closed_words().items():
        yield _record(form, lemma, WHOLE, CLOSED)
    yield from _tail_records(inflected)
    for modifier in {*_modifiers(inflected), *uninflected, *grammar.closed_words()}:
        if len(modifier) >= SHORTEST_PART:
            yield MODIFIER + modifier.lower(), b""


def _weight(word: Inflected, compounds: Counter[str]) -> float:
    """The dictionary has no frequencies, but it has only well-known names, and a common noun is in many compounds."""
    if word.lemma[0].isupper():
        return NAME
    if word.paradigm.is_verb:
        return VERB
    return round(math.sqrt(1 + compounds[word.lemma]))


def _modifiers(inflected: list[Inflected]) -> Iterator[str]:
    """A compound starts with a nominative, a genitive or, as naisääni does, a word in -nen with -s instead."""
    for word in inflected:
        for kind, tail in word.paradigm.stems:
            if kind == "lemma":
                yield word.root + tail
            elif kind in ("weak", "genitive-plural"):
                yield word.root + tail + "n"
        if word.paradigm.tail == "nen":
            yield word.root + "s"


def _record(stem: str, lemma: str, kinds: str, weight: float) -> tuple[str, bytes]:
    """The lemma is stored as a change to the stem's end, which many stems share, so the trie stays small."""
    shared = Prefix.similarity(stem, lemma)
    return stem, f"{kinds}\t{weight:.3g}\t{len(stem) - shared}\t{lemma[shared:]}".encode()


@cache
def _kinds_by_tail(paradigm: Paradigm) -> dict[str, str]:
    kinds = defaultdict(list)
    for stem in paradigm.stems:
        kinds[stem.tail].append(stem.kind)
    return {tail: " ".join(names) for tail, names in kinds.items()}


def _stem_records(word: Inflected, weight: float, lemma: str | None = None) -> Iterator[tuple[str, bytes]]:
    for tail, kinds in _kinds_by_tail(word.paradigm).items():
        yield _record(word.root.lower() + tail, lemma or word.lemma, kinds, weight)


def _tail_records(inflected: list[Inflected]) -> Iterator[tuple[str, bytes]]:
    """How common each paradigm is after each last letter of a root, among words and among names."""
    for which, mark in enumerate([NEW_WORD, NEW_NAME]):
        words = [word for word in inflected if word.lemma[0].isupper() == (mark == NEW_NAME)]
        counts = Counter((root[-1:].lower(), paradigm) for root, paradigm in words if root and not paradigm.new)
        for (letter, paradigm), count in counts.items():
            if count > max(1, RAREST_TAIL * len(words)) and not paradigm.is_plural:
                yield from _stem_records(Inflected(mark + letter, paradigm), count / len(words))
        for paradigm in grammar.paradigms():
            if paradigm.new and not paradigm.is_plural:
                yield from _stem_records(Inflected(mark, paradigm), paradigm.new[which])


def _compound_counts(lemmas: set[str]) -> Counter[str]:
    """How many of the lemmas have each lemma as their first or last part."""
    counts = Counter[str]()
    for lemma in lemmas:
        for at in range(SHORTEST_PART, len(lemma) - SHORTEST_PART + 1):
            if lemma[at:] in lemmas and lemma[:at] in lemmas:
                counts.update([lemma[:at], lemma[at:]])
    return counts
