"""The stems of Finnish lemmas, worked out from simplemma's dictionary once and then kept in the user's cache.

The dictionary gives each form one lemma, so it has niitä under niittää alone, and it lacks most participles and
possessives. Its forms do show how each lemma inflects, and the stems that follow from that give every analysis.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from finvec.corpus.lemmas.cache import PrefixTable, cached_table
from finvec.corpus.lemmas.finnish import endings, fitting, grammar, word_lists
from finvec.corpus.lemmas.finnish.fitting import Inflected
from finvec.corpus.lemmas.finnish.grammar import MODIFIER, WHOLE, Paradigm

UNINFLECTED, VERB, NAME, LISTED = 0.002, 2.0, 10.0, 100.0
"""The weights of a lemma with no known forms, a verb, a name and a listed word. Those of other lemmas start from 1."""
SHORTEST_STEM, SHORTEST_PART = 2, 3
"""Letters in a stem, and in a part of a compound."""
AGREEING = "agreeing"
"""The kind of stem that is an inflected first part of a compound, as uudessa is in Uudessakaupungissa."""
NEW_WORD, NEW_NAME = "*", "^"
"""In the table, one of these and a stem's last letters, backwards, give the lemmas that such stems tend to have."""
RAREST_TAIL = 0.0002
"""A way to end that a smaller share of the dictionary's lemmas have is not proposed for new words."""
CACHED = 5000
"""How many answers a function keeps. Words that end alike ask the same things, and are analysed one after another."""


class Entry(NamedTuple):
    """The lemma of a stem, as a change to the stem's end. Many stems share an entry, which keeps the table small."""

    kinds: list[str]
    """Which of the lemma's stems this one is."""
    cut: int
    """How many of the stem's letters give way to `tail`."""
    tail: str
    weight: float
    is_name: bool
    is_verb: bool


def _encoded(kinds: str, cut: int, tail: str, weight: float, is_name: bool = False) -> str:
    return f"{kinds},{cut},{tail},{weight:.3g},{is_name:d};"


@cache
def entries(line: str) -> list[Entry]:
    """Decode a stem's value in the table."""
    verb_kinds = grammar.rules().verb.stems.split()
    rows = [entry.split(",") for entry in line.split(";")[:-1]]
    decoded = [
        Entry(kinds.split(), int(cut), tail, float(weight), is_name == "1", kinds.split()[0] in verb_kinds)
        for kinds, cut, tail, weight, is_name in rows
    ]
    return sorted(decoded, key=lambda entry: entry.cut)  # so that the lemma most like its stem wins a tie


@lru_cache(maxsize=CACHED)
def analogies(end: str, is_name: bool) -> str:
    """The encoded entries for a new stem that ends in `end`. Their weights are shares of all words, or of all names."""
    mark = NEW_NAME if is_name else NEW_WORD
    return "".join([line for _, line in table().prefixes(mark + end[::-1])])


@cache
def table() -> PrefixTable:
    """Each stem, in lower case, with its encoded entries."""
    sources = [grammar.RULES, word_lists.FILE, Path(__file__)]
    sources += [Path(str(module.__file__)) for module in (endings, fitting, grammar, word_lists)]
    return cached_table("fi-stems", sources, _build)


def _build() -> dict[str, str]:
    inflected, uninflected = fitting.fit_dictionary()
    plurals = set(word_lists.lists().plurals.split())
    compounds = _compound_counts(uninflected | {word.lemma for word in inflected})
    lines = defaultdict[str, str](str)
    for word in inflected:
        root, lemma = word.root.lower(), word.lemma
        lemma_tail = word.plural[len(root) :] if word.plural and word.plural in plurals else word.paradigm.tail
        weight = _weight(lemma, word.paradigm, compounds)
        for tail, entry in _stem_entries(word.paradigm, root[-1:], lemma_tail, weight, lemma[0].isupper()):
            lines[root + tail] += entry
    for lemma in sorted(uninflected):
        lines[lemma.lower()] += _encoded(f"{WHOLE} {MODIFIER}", 0, "", UNINFLECTED, lemma[0].isupper())
    for form, lemma in word_lists.listed_forms().items():
        lines[form] += _encoded(f"{WHOLE} {MODIFIER}", len(form), lemma, LISTED)
    for key, entry in [*_agreeing_entries(inflected), *_analogy_entries(inflected)]:
        lines[key] += entry
    for stem in [stem for stem in lines if len(stem) < SHORTEST_STEM]:
        del lines[stem]
    return lines


def _weight(lemma: str, paradigm: Paradigm, compounds: Counter[str]) -> float:
    """The dictionary has no frequencies, but it has only well-known names, and a common noun is in many compounds."""
    if lemma[0].isupper():
        return NAME
    if paradigm.is_verb:
        return VERB
    return round(math.sqrt(1 + compounds.get(lemma, 0)))


def _compound_counts(lemmas: set[str]) -> Counter[str]:
    """How many of the lemmas have each lemma as their first or last part."""
    parts = []
    for lemma in lemmas:
        for at in range(SHORTEST_PART, len(lemma) - SHORTEST_PART + 1):
            if lemma[at:] in lemmas and lemma[:at] in lemmas:
                parts += [lemma[:at], lemma[at:]]
    return Counter(parts)


@cache
def _kinds_by_tail(paradigm: Paradigm) -> dict[str, list[str]]:
    """A compound starts with a nominative, a genitive or, as naisääni does, a word in -nen with -s instead."""
    kinds = defaultdict(list)
    for kind, tail in paradigm.stems:
        kinds[tail].append(kind)
        if kind == "lemma":
            kinds[tail].append(MODIFIER)
        elif kind in ("weak", "genitive-plural"):
            kinds[tail + "n"].append(MODIFIER)
    if paradigm.tail == "nen":
        kinds["s"].append(MODIFIER)
    return kinds


@cache
def _stem_entries(
    paradigm: Paradigm, root_end: str, lemma_tail: str, weight: float, is_name: bool
) -> list[tuple[str, str]]:
    """What follows the root in each stem of a lemma, with the stem's encoded entry."""
    found = []
    for tail, kinds in _kinds_by_tail(paradigm).items():
        # Where a k is lost between like vowels, an apostrophe may stand for it: vaaka, vaa'an.
        has_apostrophe = paradigm.tail.startswith("k") and root_end and tail.startswith(root_end) and root_end != "k"
        for written in [tail, "'" + tail] if has_apostrophe else [tail]:
            shared = Prefix.similarity(written, lemma_tail)
            entry = _encoded(" ".join(kinds), len(written) - shared, lemma_tail[shared:], weight, is_name)
            found.append((written, entry))
    return found


def _agreeing_entries(inflected: list[Inflected]) -> Iterator[tuple[str, str]]:
    """The singular cases of the adjectives that inflect as a compound's first part."""
    adjectives = set(word_lists.lists().agreeing.split())
    for word in (word for word in inflected if word.lemma in adjectives):
        harmony = grammar.BACK if grammar.takes_back_vowels(word.lemma) else grammar.FRONT
        forms = {
            word.root + tail + case.letters.translate(harmony)
            for kind, tail in word.paradigm.stems
            for case in endings.cases()
            if case.kind == kind and case.letters != grammar.NONE
        }
        for form in sorted(forms - {word.lemma}):
            yield form, _encoded(AGREEING, len(form), word.lemma, 1)


def _analogy_entries(inflected: list[Inflected]) -> Iterator[tuple[str, str]]:
    """How common each paradigm is after each last letter of a root, among words and among names."""
    for is_name, mark in [(False, NEW_WORD), (True, NEW_NAME)]:
        words = [word for word in inflected if word.root and word.root[0].isupper() == is_name]
        counts = Counter((root[-1].lower(), paradigm) for root, paradigm in words if not paradigm.new)
        fewest = max(1, RAREST_TAIL * len(words))
        shares = {key: count / len(words) for key, count in counts.items() if count > fewest}
        shares |= {("", paradigm): paradigm.new[is_name] for paradigm in grammar.paradigms() if paradigm.new}
        for (letter, paradigm), share in shares.items():
            for tail, kinds in _kinds_by_tail(paradigm).items():
                if share and not paradigm.is_plural and kinds != [MODIFIER]:
                    end = letter + tail
                    yield mark + end[::-1], _encoded(" ".join(kinds), len(end), letter + paradigm.tail, share, is_name)
