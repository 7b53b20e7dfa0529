"""The inflection classes, endings and word lists of `languages/lemmas/`, with their variables written out."""

import itertools
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel

from finvec import languages

RULES = languages.FOLDER / "lemmas" / "fi.toml"
WORDS = languages.FOLDER / "lemmas" / "fi-words.toml"
BACK, FRONT = str.maketrans("AOU", "aou"), str.maketrans("AOU", "äöy")
NONE, EMPTY = "-", "0"
"""How the files write a form that does not exist, and one of no letters."""
SUPERLATIVE_CLASS = "sisin"
WHOLE = "whole"
"""The kind of stem that is a whole word, which only a clitic may follow."""


# These five mirror the two files, whose comments explain each key.
class _Class(BaseModel):
    stems: str
    letters: str = "-"
    new: tuple[float, float] | None = None


class _PartOfSpeech(BaseModel):
    stems: str
    classes: dict[str, _Class]
    endings: dict[str, str]


class _Derived(BaseModel):
    like: str
    S: str
    W: str
    share: float
    letters: str = "-"
    absorbs: str | None = None


class _Rules(BaseModel):
    grades: list[list[str]]
    possessives: dict[str, float]
    lengthened_possessive: float
    clitics: dict[str, float]
    adverbs: dict[str, str]
    after_colon: str
    nominal: _PartOfSpeech
    verb: _PartOfSpeech
    derived: dict[str, _Derived]


class _Words(BaseModel):
    uninflected: str
    postpositions: str
    lexical: str
    plurals: str
    forms: dict[str, str]


class Stem(NamedTuple):
    kind: str
    tail: str
    """What follows the root. The root of katu is ka, and the tail of its weak stem is du."""


class Ending(NamedTuple):
    kind: str
    """The kind of stem that it follows."""
    letters: str
    share: float
    """Of a lemma's occurrences."""
    before_possessive: str
    """Its letters when a possessive suffix follows: -ksi is -kse in talokseni."""


@dataclass(frozen=True, eq=False)
class Paradigm:
    """An inflection class in one grade, with one vowel."""

    name: str
    tail: str
    """What follows the root in the lemma."""
    stems: tuple[Stem, ...]
    is_verb: bool
    is_plural: bool = False
    """Whether the lemma is a plural, as häät is."""
    new: tuple[float, float] | None = None
    """Its share of new words and of new names, where the dictionary cannot tell."""


@cache
def rules() -> _Rules:
    return _Rules.model_validate(tomllib.loads(RULES.read_text(encoding="utf-8")))


@cache
def _words() -> _Words:
    return _Words.model_validate(tomllib.loads(WORDS.read_text(encoding="utf-8")))


@cache
def closed_words() -> dict[str, str]:
    """The lemma of each listed form."""
    lemmas = {}
    for word in _words().postpositions.split():
        lemmas[word] = word
        stem = word.removesuffix("n")
        for suffix in [*rules().possessives, stem[-1] + "n"]:
            lemmas.update(dict.fromkeys(harmonies(stem + suffix), word))
    lemmas.update({word: word for word in _words().uninflected.split()})
    for lemma, forms in _words().forms.items():
        lemmas.update(dict.fromkeys(forms.split(), lemma))
    return lemmas


def lexical_words() -> set[str]:
    """The participles and comparatives that are lemmas."""
    return set(_words().lexical.split())


def plural_words() -> set[str]:
    """The plurals that are lemmas although the dictionary has their singulars too."""
    return set(_words().plurals.split())


def harmonies(letters: str) -> list[str]:
    """`letters` with back vowels and, if that differs, with front vowels."""
    return list(dict.fromkeys([letters.translate(BACK), letters.translate(FRONT)]))


def takes_back_vowels(word: str) -> bool:
    """Whether the last of its vowels that is not e or i is a, o or u."""
    return max(map(word.lower().rfind, "aou")) > max(map(word.lower().rfind, "äöy"))


def _stems(part: _PartOfSpeech, name: str) -> list[Stem]:
    """The stems of a class, with their variables."""
    columns = zip(part.stems.split(), part.classes[name].stems.replace(EMPTY, "").split(" "), strict=True)
    return [Stem(kind, tail) for kind, tails in columns for tail in tails.split(",") if tail != NONE]


def _written_out(stems: list[Stem], vowels: str) -> Iterator[tuple[Stem, ...]]:
    """The stems of a class in each grade, vowel and harmony."""
    for grade, vowel, harmony in itertools.product(rules().grades, vowels, [BACK, FRONT]):
        values = {ord(variable): letters for variable, letters in zip("SWZ", grade)} | {ord("V"): vowel} | harmony
        written = tuple(Stem(kind, tail.translate(values)) for kind, tail in stems)
        if not any("Z" in stem.tail for stem in written):  # which only some grades have
            yield written


@cache
def paradigms() -> list[Paradigm]:
    found = []
    for part in (rules().nominal, rules().verb):
        is_verb = part is rules().verb
        for name, inflection in part.classes.items():
            for stems in dict.fromkeys(_written_out(_stems(part, name), inflection.letters)):
                found.append(Paradigm(name, stems[0].tail, stems, is_verb, new=inflection.new))
                if not is_verb:
                    found.append(_plural_only(name, stems))
    return found


def _plural_only(name: str, stems: tuple[Stem, ...]) -> Paradigm:
    tail = next(stem.tail for stem in stems if stem.kind == "weak") + "t"
    plurals = [stem for stem in stems if stem.kind.endswith("-plural")]
    return Paradigm(name, tail, (Stem("lemma", tail), *plurals), is_verb=False, is_plural=True)


def _table(*tables: str) -> list[Ending]:
    rows = [line.split() for table in tables for line in table.splitlines()]
    return [
        Ending(kind, letters.replace(EMPTY, ""), float(share), possessed.replace(EMPTY, ""))
        for kind, letters, share, possessed in rows
    ]


def own_endings() -> list[Ending]:
    """The endings of nominals and verbs, but for the cases of comparatives and participles."""
    return _table(*rules().nominal.endings.values(), *rules().verb.endings.values())


def _derived_endings(derived: _Derived) -> Iterator[Ending]:
    """The cases of a participle or comparative, as endings of the word that it comes from: sano-vassa."""
    nominal = rules().nominal
    cases = _table(nominal.endings["singular"], nominal.endings["plural"])
    for stem, case, vowel in itertools.product(_stems(nominal, derived.like), cases, derived.letters):
        if stem.kind == case.kind:
            kind, marker = (derived.W if stem.tail.startswith("W") else derived.S).split()
            start = marker.replace(EMPTY, "") + stem.tail.lstrip("SW").replace("V", vowel)
            letters, possessed = (
                NONE if end == NONE else start + end for end in (case.letters, case.before_possessive)
            )
            yield Ending(kind, letters, case.share * derived.share, possessed)


def absorbed_endings() -> dict[str, list[str]]:
    """For each kind of stem, the endings of the participles and comparatives that should not be lemmas."""
    found = defaultdict[str, list[str]](list)
    for derived in rules().derived.values():
        if derived.absorbs:
            found[derived.S.split()[0]] += harmonies(derived.absorbs)
    return found


@cache
def adverb_endings() -> dict[str, str]:
    """The kind of stem that each follows."""
    return {written: kind for letters, kind in rules().adverbs.items() for written in harmonies(letters)}


def _with_possessives(ending: Ending) -> Iterator[tuple[str, float]]:
    """The letters and the share of an ending, alone and with each possessive suffix."""
    if ending.letters != NONE:
        yield ending.letters, ending.share
    possessed = ending.before_possessive
    if possessed == NONE:
        return
    for possessive, share in rules().possessives.items():
        yield possessed + possessive, ending.share * share
    lengthened_share = ending.share * rules().lengthened_possessive
    if possessed.endswith(("A", "e")) and not possessed.endswith(("AA", "ee")):
        yield possessed + possessed[-1] + "n", lengthened_share
    elif ending.kind.startswith("partitive"):  # whose vowel is the last of the stem
        yield "An", lengthened_share


@cache
def endings() -> dict[str, dict[str, float]]:
    """All that can follow a stem, up to a clitic. Each has the kinds of stem that it follows, with its share there.

    The last letters of each are there too, following no stem, so that a search from a word's end knows when to stop.
    """
    plain = [Ending(WHOLE, "", 1, NONE), *own_endings()]
    for derived in rules().derived.values():
        plain += _derived_endings(derived)
    shares = defaultdict[str, defaultdict[str, float]](lambda: defaultdict(float))
    for ending in plain:
        for letters, share in _with_possessives(ending):
            for written in harmonies(letters):
                shares[written][ending.kind] += share
    table: dict[str, dict[str, float]] = {letters[at:]: {} for letters in shares for at in range(len(letters))}
    return table | {letters: dict(kinds) for letters, kinds in shares.items()}


@cache
def clitics() -> dict[str, float]:
    return {written: share for clitic, share in rules().clitics.items() for written in harmonies(clitic)}


@cache
def colon_ending() -> re.Pattern[str]:
    """Matches all that follows the colon of an inflected abbreviation."""
    possessives = [written for suffix in rules().possessives for written in harmonies(suffix)]
    return re.compile(f"{rules().after_colon}(?:{'|'.join(possessives)}|[aäe]n)?(?:{'|'.join(clitics())})?")
