"""The inflection classes of `languages/lemmas/fi.toml`, with their variables written out."""

import itertools
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from pydantic import BaseModel

from finvec import languages

RULES = languages.FOLDER / "lemmas" / "fi.toml"
BACK, FRONT = str.maketrans("AOU", "aou"), str.maketrans("AOU", "äöy")
NONE, EMPTY = "-", "0"
"""How the file writes a form that does not exist, and one of no letters."""
SUPERLATIVE_CLASS = "sisin"
WHOLE = "whole"
"""The kind of stem that is a whole word, which only a clitic may follow."""
MODIFIER = "modifier"
"""The kind of stem that starts a compound."""
_LAST_VOWEL_IS_BACK = re.compile("[aou][^äöy]*$", re.IGNORECASE)


# These four classes mirror the file, whose comments explain each key.
class _Class(BaseModel):
    stems: str
    letters: str = "-"
    new: tuple[float, float] | None = None
    only_new: bool = False


class _PartOfSpeech(BaseModel):
    stems: str
    classes: dict[str, _Class]
    endings: dict[str, str]


class Derived(BaseModel):
    like: str | None = None
    S: str
    W: str | None = None
    share: float
    letters: str = "-"
    absorbs: str | None = None
    lemma_in_compounds: bool = False


class _Rules(BaseModel):
    grades: list[list[str]]
    possessives: dict[str, float]
    lengthened_possessive: float
    clitics: dict[str, float]
    after_colon: str
    suffixes: dict[str, str]
    nominal: _PartOfSpeech
    verb: _PartOfSpeech
    derived_forms: dict[str, Derived]
    derived_words: dict[str, Derived]


class Stem(NamedTuple):
    kind: str
    tail: str
    """What follows the root. The root of katu is ka, and the tail of its weak stem is du."""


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
    """The class's share of new words and of new names, where the dictionary cannot tell."""
    only_new: bool = False


@cache
def rules() -> _Rules:
    return _Rules.model_validate(tomllib.loads(RULES.read_text(encoding="utf-8")))


def harmonies(letters: str) -> list[str]:
    """`letters` with back vowels and, if that differs, with front vowels."""
    return list(dict.fromkeys([letters.translate(BACK), letters.translate(FRONT)]))


def takes_back_vowels(word: str) -> bool:
    """Whether the word's last vowel other than e and i is a, o or u."""
    return _LAST_VOWEL_IS_BACK.search(word) is not None


def class_stems(part: _PartOfSpeech, name: str) -> list[Stem]:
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
            for stems in dict.fromkeys(_written_out(class_stems(part, name), inflection.letters)):
                found.append(
                    Paradigm(name, stems[0].tail, stems, is_verb, new=inflection.new, only_new=inflection.only_new)
                )
                if not is_verb and not inflection.only_new:
                    found.append(_plural_only(name, stems))
    return found


def _plural_only(name: str, stems: tuple[Stem, ...]) -> Paradigm:
    tail = next(stem.tail for stem in stems if stem.kind == "weak") + "t"
    plurals = [stem for stem in stems if stem.kind.endswith("-plural")]
    return Paradigm(name, tail, (Stem("lemma", tail), *plurals), is_verb=False, is_plural=True)
