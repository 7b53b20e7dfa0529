"""Which words of a text are names, going by the capitals inside its sentences."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import regex

from finvec.io.decoding import normalize

_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
_CAPITALIZED = regex.compile(r"\p{Lu}(?<![\p{L}\p{M}].)[\p{L}\p{M}]*+")
_INSIDE = regex.compile(
    r"""
    \p{Lu} (?<= (?: [\p{L}\p{N},] [ ] | \p{L} - ) . )  # a capital after a word, a number or a comma
    \p{Lu}*+ \p{Ll} [\p{L}\p{M}]*+                     # and not all capitals, as a heading is
    """,
    regex.VERBOSE,
)
UNDECIDED = 0.3
"""The chance that a word is a name if it is seen only at the start of sentences."""
DOUBT = 0.05
"""What is seen inside sentences is weighed against this many sightings that are undecided."""


@dataclass
class Capitals:
    """How often each run of letters, put in lower case, had a capital: anywhere, and inside a sentence."""

    anywhere: Counter[str] = field(default_factory=Counter)
    inside: Counter[str] = field(default_factory=Counter)

    def count(self, text: str) -> None:
        text = normalize(text)
        self.anywhere.update(map(str.lower, _CAPITALIZED.findall(text)))
        self.inside.update(map(str.lower, _INSIDE.findall(text)))

    def add(self, other: "Capitals") -> None:
        self.anywhere.update(other.anywhere)
        self.inside.update(other.inside)

    def name_chances(self, counts: Mapping[str, int]) -> dict[str, float]:
        """The chance that each word that has had a capital is mostly a name. `counts` are the same text's tokens."""
        if not self.inside:  # as in text that was put in lower case, which says nothing of names
            return {}
        from scipy.special import betainc  # here, because it is slow to import

        totals = Counter[str]()
        for token, count in counts.items():
            for run in [token] if token.isalpha() else _LETTERS.findall(token):
                if run.lower() in self.anywhere:
                    totals[run.lower()] += count
        inside = np.array([self.inside[word] for word in self.anywhere])
        lower = np.array([max(0, totals[word] - capitalized) for word, capitalized in self.anywhere.items()])
        # The share of capitals has a beta distribution, and this is the chance that it is over a half.
        chances = betainc(lower + DOUBT * (1 - UNDECIDED), inside + DOUBT * UNDECIDED, 0.5)
        return dict(zip(self.anywhere, chances.tolist()))
