"""A word as a form of a lemma of the dictionary, of a derivative of one, or of a compound of such words."""

import math
from functools import cache, lru_cache
from typing import NamedTuple

from finvec.corpus.lemmas.finnish import endings, lexicon
from finvec.corpus.lemmas.finnish.analysis import BUILT, KNOWN, Analysis, form_share, merged
from finvec.corpus.lemmas.finnish.grammar import MODIFIER, WHOLE
from finvec.corpus.lemmas.finnish.lexicon import CACHED, SHORTEST_PART

COMPOUND, COMPOUND_NAME = 3e-4, 3e-3
"""The prior of a compound, beside that of its last part alone. Finnish names are often compounds, as Pyhäsalmi is."""
VERB_HEAD, NAME_HEAD = 0.05, 0.01
"""A verb, and a name of the dictionary, end a compound this much less often than a noun."""
DERIVATIVE = 0.01
"""The prior of a derivative, beside that of the word that it comes from."""
WORD_AS_NAME = 0.003
"""The prior of a word as a name, such as Koivu, beside its own."""
LEAST_HEAD_PRIORS = {1: math.inf, 2: math.inf, 3: 3, 4: 1, 5: 1}
"""The prior that a compound's last part needs, by its length. Short words end others by chance, as isi does kohtaisi.
A noun that is in some six compounds of the dictionary has 3, and no verb or name has 1."""

Stems = list[tuple[str, str]]
"""The lexicon's stems that a word starts with, each with its encoded entries."""


class _Inflection(NamedTuple):
    """What the analyses of all words with the same entry and ending have in common."""

    cut: int
    tail: str
    is_name: bool
    prior: float
    share: float
    suffix: str = ""
    """The letters that make the stem the lemma of a derivative."""


def _head_factor(entry: lexicon.Entry) -> float:
    if entry.is_name:
        return NAME_HEAD
    return VERB_HEAD if entry.is_verb else 1


@lru_cache(maxsize=CACHED)
def _inflections(line: str, ending: str, may_be_name: bool, is_head: bool) -> tuple[_Inflection, ...]:
    """The ways in which a stem with the entries `line` takes `ending`."""
    found = []
    shares, derivations = endings.uses(ending)
    for entry in lexicon.entries(line):
        if is_head and WHOLE in entry.kinds:
            continue
        if share := form_share(entry, shares, entry.is_name):
            prior = entry.weight * (_head_factor(entry) if is_head else 1)
            found.append(_Inflection(entry.cut, entry.tail, entry.is_name, prior, share))
            if may_be_name and not entry.is_name:
                prior *= 1 if is_head and not entry.is_verb else WORD_AS_NAME
                found.append(_Inflection(entry.cut, entry.tail, True, prior, form_share(entry, shares, is_name=True)))
        for (kind, suffix, only_in_compounds), share in derivations.items():
            if kind in entry.kinds and (is_head or not only_in_compounds):
                prior = entry.weight * (1 if only_in_compounds else DERIVATIVE)
                found.append(_Inflection(entry.cut, entry.tail, False, prior, share, suffix))
    return tuple(found)


def forms(word: str, stems: Stems, may_be_name: bool, is_head: bool = False) -> list[Analysis]:
    """The word as one of `stems` and an ending. With `is_head`, it is the last part of a compound."""
    found = []
    possible_endings = endings.with_clitics()
    for stem, line in reversed(stems):  # so that the longer stem wins a tie
        ending = word[len(stem) :]
        if ending in possible_endings:
            for cut, tail, is_name, prior, share, suffix in _inflections(line, ending, may_be_name, is_head):
                lemma = stem[: len(stem) - cut] + tail
                if suffix:
                    found.append(Analysis(stem + suffix, is_name, prior, share, BUILT, lemma))
                else:
                    found.append(Analysis(lemma, is_name, prior, share, KNOWN))
    return found


@cache
def _starts_compounds(line: str) -> bool:
    return any(MODIFIER in entry.kinds for entry in lexicon.entries(line))


def compounds(word: str, stems: Stems, may_be_name: bool) -> list[Analysis]:
    """The word as one of `stems` and more known parts, of which only the last inflects."""
    found = []
    longest_start = len(word) - SHORTEST_PART
    for stem, line in stems:
        if SHORTEST_PART <= len(stem) <= longest_start and _starts_compounds(line):
            for last in last_parts(word[len(stem) :], may_be_name):
                found.append(last.after(stem, COMPOUND_NAME if last.is_name else COMPOUND, BUILT))
    return found


@lru_cache(maxsize=CACHED)
def last_parts(letters: str, may_be_name: bool) -> tuple[Analysis, ...]:
    """The analyses of what follows a compound's first part."""
    stems = lexicon.table().prefixes(letters)
    found = compounds(letters, stems, may_be_name)
    for analysis in forms(letters, stems, may_be_name, is_head=True):
        if analysis.prior >= LEAST_HEAD_PRIORS.get(len(analysis.lemma), 0):
            found.append(analysis)
    return tuple(merged(found))
