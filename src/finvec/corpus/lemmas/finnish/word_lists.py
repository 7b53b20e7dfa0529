"""The lists of `languages/lemmas/fi-words.toml`: words that rules and counts would get wrong."""

import tomllib
from functools import cache

from pydantic import BaseModel

from finvec import languages
from finvec.corpus.lemmas.finnish import grammar

FILE = languages.FOLDER / "lemmas" / "fi-words.toml"


# These two classes mirror the file, whose comments explain each key.
class _Numerals(BaseModel):
    units: str
    multiples: str


class _Lists(BaseModel):
    uninflected: str
    postpositions: str
    lexical: str
    plurals: str
    agreeing: str
    classes: dict[str, str]
    numerals: _Numerals
    forms: dict[str, str]


@cache
def lists() -> _Lists:
    return _Lists.model_validate(tomllib.loads(FILE.read_text(encoding="utf-8")))


@cache
def listed_forms() -> dict[str, str]:
    """The lemma of each form that the lists give."""
    lemmas = _compound_numerals()
    for word in lists().postpositions.split():
        lemmas[word] = word
        stem = word.removesuffix("n")
        for suffix in [*grammar.rules().possessives, stem[-1] + "n"]:
            lemmas.update(dict.fromkeys(grammar.harmonies(stem + suffix), word))
    lemmas.update({word: word for word in lists().uninflected.split()})
    for lemma, forms in lists().forms.items():
        lemmas.update(dict.fromkeys(forms.split(), lemma))
    return lemmas


def _compound_numerals() -> dict[str, str]:
    """The lemmas of numerals such as kahdentoista and kahdellakymmenellä, whose first part inflects."""
    numerals = lists().numerals
    lemmas = {}
    for unit in map(str.split, numerals.units.splitlines()):
        for multiple in map(str.split, numerals.multiples.splitlines()):
            for first, last in zip(unit, multiple, strict=True):
                lemmas[first + last] = unit[0] + multiple[0]
    return lemmas
