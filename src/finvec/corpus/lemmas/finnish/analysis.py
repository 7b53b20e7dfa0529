"""One way to read a word: its lemma, and how likely that is."""

import math
from dataclasses import dataclass

from finvec.corpus.lemmas.finnish.grammar import WHOLE
from finvec.corpus.lemmas.finnish.lexicon import Entry

KNOWN, BUILT, GUESSED = math.inf, 3.0, 0.5
"""The trust in a lemma of the dictionary, in one that is built of the dictionary's words, and in any other."""
NAME_STEMS = {"lemma": 2.0, "weak": 1.0, "strong": 0.3, "illative": 0.6, "partitive": 0.4, WHOLE: 1.0}
RARE_IN_NAMES = 0.03
"""Factors of the shares of a name's endings, by kind of stem. A name is mostly a nominative, and seldom a verb
form or a degree. A new name is seldom a plural either, but known ones often are: Leijonat, Ikaalisissa."""


@dataclass(slots=True)  # which is made twice as quickly as a named tuple
class Analysis:
    """A word as a form of one lemma."""

    lemma: str
    """In lower case."""
    is_name: bool
    prior: float
    """How likely the lemma is before any text is seen, in occurrences. A rare noun of the dictionary has 1."""
    share: float
    """The share of the lemma's occurrences that would have this form."""
    trust: float
    """How sure it is that the lemma is a word, as a number of times that it has been seen written."""
    head: str = ""
    """The lemma of a compound's last part, or of the word that a derivative comes from."""

    def after(self, start: str, factor: float, trust: float) -> "Analysis":
        """The analysis of a compound of `start` and this word, whose prior is `factor` times this one's."""
        return Analysis(
            start + self.lemma, self.is_name, self.prior * factor, self.share, trust, self.head or self.lemma
        )


def form_share(entry: Entry, ending_shares: dict[str, float], is_name: bool, plural_factor: float = 1) -> float:
    """The share of a lemma's occurrences that have this stem, and an ending with these shares by kind of stem."""
    total = 0.0
    for kind in entry.kinds:
        if kind in ending_shares:
            other_factor = plural_factor if kind.endswith("plural") else RARE_IN_NAMES
            total += ending_shares[kind] * (NAME_STEMS.get(kind, other_factor) if is_name else 1)
    return total


def merged(analyses: list[Analysis]) -> list[Analysis]:
    """The likeliest analysis for each lemma, as a name and as another word."""
    if len(analyses) <= 1:
        return analyses
    best: dict[tuple[str, bool], Analysis] = {}
    for analysis in analyses:
        key = analysis.lemma, analysis.is_name
        rival = best.setdefault(key, analysis)
        if rival is not analysis and analysis.prior * analysis.share > rival.prior * rival.share:
            best[key] = analysis
    return list(best.values())
