"""All that can follow a stem: a derivational suffix, an ending, a possessive suffix and a clitic."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from finvec.corpus.lemmas.finnish.grammar import BACK, EMPTY, FRONT, NONE, WHOLE, Derived, class_stems, harmonies, rules


class Ending(NamedTuple):
    """A row of the tables of endings."""

    kind: str
    """The kind of stem that the ending follows."""
    letters: str
    share: float
    """The share of a lemma's occurrences that have this ending."""
    before_possessive: str
    """The letters when a possessive suffix follows: -ksi is -kse in talokseni."""
    suffix: str = ""
    """If the ending makes a word of its own, the letters that follow the stem in that word's lemma."""
    only_in_compounds: bool = False


class EndingUse(NamedTuple):
    """One way to read the letters that follow a stem. The fields are those of `Ending`."""

    kind: str
    suffix: str
    only_in_compounds: bool


class EndingUses(NamedTuple):
    """All the ways to read the letters that follow a stem."""

    shares: dict[str, float]
    """The letters' share as an ending of the stem's own lemma, by kind of stem."""
    derivations: dict[EndingUse, float]
    """The letters' share as an ending of each word that can be derived from a stem."""


def _rows(*tables: str) -> list[Ending]:
    rows = [line.split() for table in tables for line in table.splitlines()]
    return [
        Ending(kind, letters.replace(EMPTY, ""), float(share), possessed.replace(EMPTY, ""))
        for kind, letters, share, possessed in rows
    ]


@cache
def own_endings() -> list[Ending]:
    """The endings of nominals and verbs, without the cases of derived forms and words."""
    return _rows(*rules().nominal.endings.values(), *rules().verb.endings.values())


@cache
def cases() -> list[Ending]:
    return _rows(rules().nominal.endings["singular"], rules().nominal.endings["plural"])


def _declined(derived: Derived) -> Iterator[Ending]:
    """The cases of a participle, degree or derivative, as endings of the word that it comes from: sano-vassa."""
    strong_kind, strong_marker = derived.S.replace(EMPTY, "").split(" ")
    if derived.like is None:
        yield Ending(strong_kind, strong_marker, derived.share, NONE, strong_marker)
        return
    stems = class_stems(rules().nominal, derived.like)
    for stem, case, vowel in itertools.product(stems, cases(), derived.letters):
        if stem.kind == case.kind:
            grade = derived.W if derived.W and stem.tail.startswith("W") else derived.S
            kind, marker = grade.replace(EMPTY, "").split(" ")
            start = marker + stem.tail.lstrip("SW").replace("V", vowel)
            letters, possessed = (
                NONE if end == NONE else start + end for end in (case.letters, case.before_possessive)
            )
            nominative = strong_marker + stems[0].tail.lstrip("SW").replace("V", vowel)
            suffix = nominative if kind == strong_kind else ""  # the stem of tehdyn cannot spell tehty
            yield Ending(kind, letters, case.share * derived.share, possessed, suffix)


def _all_endings() -> Iterator[Ending]:
    yield Ending(WHOLE, "", 1, NONE)
    yield from own_endings()
    for derived in rules().derived_words.values():
        yield from _declined(derived)
    for derived in rules().derived_forms.values():
        for ending in _declined(derived):
            yield ending._replace(suffix="")
            if derived.lemma_in_compounds and ending.suffix:
                yield ending._replace(share=ending.share / derived.share, only_in_compounds=True)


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
def _without_clitics() -> dict[str, dict[EndingUse, float]]:
    """Each string that can follow a stem, up to a clitic, with the share of each of its uses."""
    shares = defaultdict[str, dict[EndingUse, float]](dict)
    for ending in _all_endings():
        for letters, share in _with_possessives(ending):
            spellings = {(letters.translate(vowels), ending.suffix.translate(vowels)) for vowels in (BACK, FRONT)}
            for written, suffix in sorted(spellings):
                use = EndingUse(ending.kind, suffix, ending.only_in_compounds)
                shares[written][use] = shares[written].get(use, 0) + share
    return dict(shares)


@cache
def clitics() -> dict[str, float]:
    return {written: share for clitic, share in rules().clitics.items() for written in harmonies(clitic)}


@cache
def with_clitics() -> set[str]:
    """Every string that can follow a stem."""
    return {ending + clitic for clitic in ["", *clitics()] for ending in _without_clitics()}


@cache
def uses(letters: str) -> EndingUses:
    """The ways to read one of `with_clitics`."""
    shares = defaultdict[EndingUse, float](float)
    for clitic, clitic_share in [("", 1.0), *clitics().items()]:
        if letters.endswith(clitic):
            for use, share in _without_clitics().get(letters.removesuffix(clitic), {}).items():
                shares[use] += share * clitic_share
    return EndingUses(
        {use.kind: share for use, share in shares.items() if not use.suffix},
        {use: share for use, share in shares.items() if use.suffix},
    )


@cache
def after_colon() -> re.Pattern[str]:
    """A pattern for all that follows the colon of an inflected abbreviation."""
    possessives = [written for suffix in rules().possessives for written in harmonies(suffix)]
    return re.compile(f"{rules().after_colon}(?:{'|'.join(possessives)}|[aäe]n)?(?:{'|'.join(clitics())})?")
