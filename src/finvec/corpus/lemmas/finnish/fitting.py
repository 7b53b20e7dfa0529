"""Which paradigm each lemma of simplemma's dictionary follows, going by the forms that the dictionary has for it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from finvec.corpus.lemmas.finnish import grammar
from finvec.corpus.lemmas.finnish.grammar import Paradigm
from finvec.progress import progress

FEWEST_FORMS = 2
"""A lemma follows a paradigm if the dictionary has this many forms of it that no better paradigm explains."""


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
        weak = [tail for kind, tail in self.paradigm.stems if kind == "weak"]
        return self.root + weak[0] + "t" if weak else None


def inflect(dictionary: Mapping[str, str]) -> tuple[list[Inflected], set[str]]:
    """The dictionary's lemmas with their paradigms, and those that have none."""
    # Half of the forms of mies are under "mies.", as if that were an abbreviation.
    lemmas = sorted({lemma.removesuffix(".") for lemma in set(dictionary.values())})
    inflected, uninflected = [], set()
    for lemma in progress("Finnish stems (first use only)", len(lemmas), " lemmas", iterable=lemmas):
        if all(part.isalpha() for part in lemma.split("-")):
            paradigms = _best(_fits(lemma, dictionary))
            inflected += paradigms
            if not paradigms:
                uninflected.add(lemma)
    return _without_forms_of_others(inflected), uninflected


@cache
def _telling_forms(paradigm: Paradigm, is_back: bool) -> list[str]:
    """The commonest form of each stem, less the root. The lemma itself tells nothing, nor do the rare comparatives."""
    endings = sorted(grammar.own_endings(), key=lambda ending: ending.share)
    commonest = {ending.kind: ending.letters for ending in endings if ending.letters != grammar.NONE}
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
        by_tail[paradigm.tail].append(paradigm)
    return dict(by_tail)


class _Fit(NamedTuple):
    word: Inflected
    explained: set[str]
    """The paradigm's forms that the dictionary has under this lemma."""
    missing: int
    """How many it has under no lemma."""


def _fits(lemma: str, dictionary: Mapping[str, str]) -> Iterator[_Fit]:
    """How well each paradigm that could end as `lemma` does agrees with the dictionary."""
    is_back, its_names = grammar.takes_back_vowels(lemma), (lemma, lemma + ".")
    look_up = cache(dictionary.get)  # paradigms have many forms in common
    for at in range(len(lemma)):
        root = lemma[:at]
        for paradigm in _paradigms_by_tail().get(lemma[at:], ()):
            forms = [root + end for end in _telling_forms(paradigm, is_back)]
            owners = list(map(look_up, forms))
            explained = {form for form, owner in zip(forms, owners) if owner in its_names}
            if len(explained) >= FEWEST_FORMS:
                yield _Fit(Inflected(root, paradigm), explained, owners.count(None))


def _best(fits: Iterable[_Fit]) -> list[Inflected]:
    """A lemma's best paradigm, and any other that the dictionary bears out: kuusi has both kuusen and kuuden."""
    ranked = sorted(fits, key=lambda fit: fit.missing - len(fit.explained))
    if not ranked:
        return []
    best, *others = ranked
    chosen, explained = [best.word], set(best.explained)
    for fit in others:
        adds_forms = fit.missing <= 1 and len(fit.explained - explained) >= FEWEST_FORMS
        # The dictionary has avun under avu, and makes up apun for apu.
        is_other_grade = fit.missing == 0 and fit.word.paradigm.name == best.word.paradigm.name
        if adds_forms or (is_other_grade and fit.word.root != best.word.root):
            chosen.append(fit.word)
            explained |= fit.explained
    return chosen


def _without_forms_of_others(inflected: list[Inflected]) -> list[Inflected]:
    """Leave out the participles, comparatives and plurals of other words, which the dictionary has as lemmas."""
    endings, lexical = grammar.absorbed_endings(), grammar.lexical_words()
    nominals = {word.lemma for word in inflected if not word.paradigm.is_verb}
    superlatives = {word.lemma for word in inflected if word.paradigm.name == grammar.SUPERLATIVE_CLASS}
    absorbed = set()
    for root, paradigm in inflected:
        for kind, tail in paradigm.stems:
            for letters in endings.get(kind, ()):
                # Many nouns end as superlatives do, so avain must also decline like one to be that of ava.
                if root + tail + letters in (superlatives if kind == "superlative" else nominals):
                    absorbed.add(root + tail + letters)
    absorbed -= lexical
    plurals = {word.plural for word in inflected}
    return [word for word in inflected if word.lemma not in (plurals if word.paradigm.is_plural else absorbed)]
