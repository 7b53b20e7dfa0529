"""Which paradigm each lemma of simplemma's dictionary follows, going by the forms that the dictionary has for it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

from simplemma.strategies.dictionaries.dictionary_factory import _load_dictionary_from_disk

from finvec.corpus.lemmas.finnish import endings, grammar, word_lists
from finvec.corpus.lemmas.finnish.grammar import Paradigm
from finvec.progress import progress

FEWEST_FORMS = 2
"""A lemma follows a paradigm if the dictionary has this many forms of it that no better paradigm explains."""
LONGEST_TAIL = 6
"""The most letters that follow the root in a lemma."""
OWN, ANOTHER, MISSING = "o", "a", "m"
"""The dictionary has a form under the lemma in question, under another lemma, or not at all."""


class Inflected(NamedTuple):
    """A lemma with one of its paradigms."""

    root: str
    paradigm: Paradigm

    @property
    def lemma(self) -> str:
        return self.root + self.paradigm.tail

    @property
    def plural(self) -> str | None:
        """The nominative plural, if the lemma is a singular."""
        for kind, tail in self.paradigm.stems:
            if kind == "weak":
                return self.root + tail + "t"
        return None


def fit_dictionary() -> tuple[list[Inflected], set[str]]:
    """The dictionary's lemmas with their paradigms, and the lemmas that have none."""
    # simplemma's public view of this would take seconds more, since it decodes each of 3.5 million forms.
    dictionary = _load_dictionary_from_disk("fi")
    # Half of the forms of mies are under "mies.", as if that were an abbreviation.
    lemmas = sorted({lemma.decode().removesuffix(".") for lemma in set(dictionary.values())})
    classes = word_lists.lists().classes
    inflected = [_in_class(lemma, name) for name in classes for lemma in classes[name].split()]
    uninflected = set()
    for lemma in progress("Finnish stems (first use only)", len(lemmas), " lemmas", iterable=lemmas):
        if all(map(str.isalpha, lemma.split("-"))):
            words = _fitted(lemma, dictionary) or _by_suffix(lemma)
            inflected += words
            if not words:
                uninflected.add(lemma)
    return _without_forms_of_others(inflected), uninflected


@dataclass(frozen=True, eq=False)
class _Candidates:
    """The paradigms that a lemma could follow. A form is given as the letters that replace the lemma's tail."""

    forms: dict[Paradigm, list[bytes]]
    """The forms that would show each paradigm."""

    @cached_property
    def first_forms(self) -> list[bytes]:
        return sorted({forms[0] for forms in self.forms.values()})

    @cached_property
    def all_forms(self) -> list[bytes]:
        return sorted(set().union(*self.forms.values()))


def _fitted(lemma: str, dictionary: dict[bytes, bytes]) -> list[Inflected]:
    """Look up the forms that the lemma could have. Many lemmas give the same evidence, which is weighed once."""
    tail = _longest_tail(lemma[-LONGEST_TAIL:])
    start, spelling = lemma.removesuffix(tail).encode(), lemma.encode()
    candidates = _candidates(tail, grammar.takes_back_vowels(lemma))
    candidates = _shortlist(candidates, tuple(end for end in candidates.first_forms if start + end in dictionary))
    verdicts = {spelling: OWN, spelling + b".": OWN, None: MISSING}
    evidence = [verdicts.get(dictionary.get(start + end), ANOTHER) for end in candidates.all_forms]
    paradigms = _best_paradigms(candidates, "".join(evidence))
    return [Inflected(lemma.removesuffix(paradigm.tail), paradigm) for paradigm in paradigms]


@cache
def _longest_tail(letters: str) -> str:
    """The longest end of `letters` that is the tail of some paradigm's lemma."""
    return letters if not letters or letters in _paradigms_by_tail() else _longest_tail(letters[1:])


@cache
def _candidates(tail: str, is_back: bool) -> _Candidates:
    forms = {}
    for at in range(len(tail)):
        for paradigm in _paradigms_by_tail().get(tail[at:], ()):
            forms[paradigm] = [(tail[:at] + end).encode() for end in _telling_forms(paradigm, is_back)]
    return _Candidates(forms)


@cache
def _shortlist(candidates: _Candidates, found: tuple[bytes, ...]) -> _Candidates:
    """The candidates whose first form was found, if any was. That spares looking up the forms of the rest."""
    likely = {paradigm: forms for paradigm, forms in candidates.forms.items() if forms[0] in found}
    return _Candidates(likely) if likely else candidates


def _telling_forms(paradigm: Paradigm, is_back: bool) -> list[str]:
    """The commonest form of each stem, less the root. The lemma itself tells nothing, nor do the rare comparatives."""
    by_share = sorted(endings.own_endings(), key=lambda ending: ending.share)
    commonest = {ending.kind: ending.letters for ending in by_share if ending.letters != grammar.NONE}
    harmony = grammar.BACK if is_back else grammar.FRONT
    return [
        tail + commonest[kind].translate(harmony)
        for kind, tail in paradigm.stems[1:]
        if kind not in ("comparative", "superlative")
    ]


@cache
def _paradigms_by_tail() -> dict[str, list[Paradigm]]:
    by_tail = defaultdict(list)
    for paradigm in grammar.paradigms():
        if not paradigm.only_new:
            by_tail[paradigm.tail].append(paradigm)
    return dict(by_tail)


class _Fit(NamedTuple):
    paradigm: Paradigm
    explained: set[bytes]
    """The paradigm's forms that the dictionary has under this lemma."""
    missing: int
    """How many of the paradigm's forms the dictionary lacks."""


def _fits(candidates: _Candidates, evidence: str) -> Iterator[_Fit]:
    """How well each candidate agrees with `evidence`, which has a verdict for each of their forms."""
    verdicts = dict(zip(candidates.all_forms, evidence, strict=True))
    for paradigm, ends in candidates.forms.items():
        explained = {end for end in ends if verdicts[end] == OWN}
        if len(explained) >= FEWEST_FORMS:
            yield _Fit(paradigm, explained, sum(verdicts[end] == MISSING for end in ends))


@cache
def _best_paradigms(candidates: _Candidates, evidence: str) -> list[Paradigm]:
    """A lemma's best paradigm, and any other that the dictionary bears out: kuusi has both kuusen and kuuden."""
    ranked = sorted(_fits(candidates, evidence), key=lambda fit: fit.missing - len(fit.explained))
    if not ranked:
        return []
    best, *others = ranked
    chosen, explained = [best.paradigm], set(best.explained)
    for fit in others:
        adds_forms = fit.missing <= 1 and len(fit.explained - explained) >= FEWEST_FORMS
        # The dictionary has avun under avu, and makes up apun for apu.
        is_other_grade = fit.paradigm.name == best.paradigm.name and fit.paradigm.tail != best.paradigm.tail
        if adds_forms or (is_other_grade and fit.missing == 0):
            chosen.append(fit.paradigm)
            explained |= fit.explained
    return chosen


def _in_class(lemma: str, name: str) -> Inflected:
    """The lemma with the first paradigm of the class `name` that ends as it does and has its vowel harmony."""
    is_back = grammar.takes_back_vowels(lemma)
    for paradigm in _candidates(_longest_tail(lemma), is_back).forms:
        letters = "".join(stem.tail for stem in paradigm.stems)
        if paradigm.name == name and grammar.takes_back_vowels(letters) == is_back:
            return Inflected(lemma.removesuffix(paradigm.tail), paradigm)
    raise ValueError(f"{lemma} cannot be of the class {name}")


def _by_suffix(lemma: str) -> list[Inflected]:
    """The paradigm of a lemma that the dictionary has too few forms of, if its suffix tells that."""
    return [_in_class(lemma, name) for suffix, name in grammar.rules().suffixes.items() if lemma.endswith(suffix)]


def _without_forms_of_others(inflected: list[Inflected]) -> list[Inflected]:
    """Leave out the participles, comparatives and plurals of other words, which the dictionary has as lemmas."""
    nominals = {word.lemma for word in inflected if not word.paradigm.is_verb}
    superlatives = {word.lemma for word in inflected if word.paradigm.name == grammar.SUPERLATIVE_CLASS}
    absorbed = set()
    for root, paradigm in inflected:
        for end, is_superlative in _absorbed_ends(paradigm):
            # Many nouns end as superlatives do, so avain must also decline like one to be that of ava.
            if root + end in (superlatives if is_superlative else nominals):
                absorbed.add(root + end)
    absorbed |= {lemma for lemma in superlatives if lemma.lower() in absorbed}  # Korkein is listed as a name
    absorbed -= set(word_lists.lists().lexical.split())
    plurals = {word.plural for word in inflected}
    return [word for word in inflected if word.lemma not in (plurals if word.paradigm.is_plural else absorbed)]


@cache
def _absorbed_ends(paradigm: Paradigm) -> list[tuple[str, bool]]:
    """What follows the root in each participle or degree that is no lemma, and whether it is a superlative."""
    return [
        (tail + letters, derived.absorbs.endswith("n"))
        for derived in grammar.rules().derived_forms.values()
        if derived.absorbs
        for kind, tail in paradigm.stems
        if kind == derived.S.split()[0]
        for letters in grammar.harmonies(derived.absorbs)
    ]
