"""Names and fragments, which crowd a list of findings and tell a reader little."""

import numpy as np
import regex

from finvec.usage.concordance import Concordance

SPELLINGS_SEEN = 30
"""How many of a word's occurrences decide whether it is a name or a fragment."""
_INSIDE_SENTENCE = regex.compile(r"[\p{L}\p{N},] $")
"""The text before a word whose capital is its own, since no stop, colon or quotation mark asks for one."""
_GLUED_ON = regex.compile(r"(?:\S[:'’./@_]|\d|[&#]|§ ?: )$")
"""The text before an ending or a piece of a code: EU:ssa, §:n, yle.fi, 5kg, &nbsp;."""
_GOES_ON = regex.compile(r"[:.]/|\.\p{Ll}|@")
"""The text after a piece of an address or an abbreviation: https://, www.yle, o.y."""


class Spellings:
    """Tells names and fragments from ordinary words, by how the text writes them."""

    def __init__(self, text: Concordance) -> None:
        self._text = text
        self._order = np.argsort(text.tokens, kind="stable").astype(np.int32)
        self._ends = np.cumsum(text.counts)
        self._kinds: dict[int, str] = {}

    def is_name(self, word: int) -> bool:
        """Whether a word mostly has a capital inside sentences."""
        return self._kind(word) == "name"

    def is_fragment(self, word: int) -> bool:
        """Whether a word is one letter, a number, or mostly a piece that the tokenizer cut from something else."""
        return self._kind(word) == "fragment"

    def _kind(self, word: int) -> str:
        if word not in self._kinds:
            self._kinds[word] = self._judge(word)
        return self._kinds[word]

    def _judge(self, word: int) -> str:
        if sum(map(str.isalpha, self._text.words[word])) < 2:
            return "fragment"
        count = self._text.counts[word]
        positions = self._order[self._ends[word] - count : self._ends[word] : 1 + count // SPELLINGS_SEEN]
        quotes = self._text.quotes(positions, most_beside=1)
        pieces = [quote for quote in quotes if _GLUED_ON.search(quote.before) or _GOES_ON.match(quote.after)]
        if 2 * len(pieces) > len(quotes):
            return "fragment"
        capitals = [quote.form[:1].isupper() for quote in quotes if _INSIDE_SENTENCE.search(quote.before)]
        return "name" if 2 * sum(capitals) > len(capitals) else "word"
