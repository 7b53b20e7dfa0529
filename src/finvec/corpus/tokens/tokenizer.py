"""What a word is. The corpus, test words and queries all pass through here."""

import re

import regex

from finvec.config.schema.tokens import TokenOptions
from finvec.io.decoding import normalize

_SENTENCE_END = regex.compile(
    r"""
    (?<= [.!?…] ["”»')]{0,2} )               # a stop, perhaps inside quotes or brackets,
    (?<! \b (?: \p{Lu} | \d{1,2} ) \. )      # but not that of an initial or a short number (J. Sibelius, 3. Olympiadi)
    \s++
    (?= ["”“»(–—\ -]{0,3} \p{Lu} )           # and then a capital, perhaps after a quote or a dash
    """,
    regex.VERBOSE,
)
_APOSTROPHE = re.compile("[’‘´`ʼ]")
_BARE_ENDING = r"""
    : (?: (?<= [^\sLETTER\p{M}] : ) \p{Ll}{1,7}+        # an ending after what is no word: §:ssä, 3:nnen
        | (?: (?<! [LETTER\p{M}] : ) | [ ] )            # a case ending in capitals, or beside a stray space: EU: n
          (?i: n | ss[aä] | st[aä] | ll[aäe] | lt[aä] | ksi | n[aä] | aa | ää | aan | ään | een | iin )
    ) (?! [\p{L}\p{M}] )
"""


def sentences(paragraph: str) -> list[str]:
    """The paragraph, split after each stop that a capital follows."""
    return _SENTENCE_END.split(paragraph)


class Tokenizer:
    """Splits text by a corpus's token options. With none, as the thesis did: lower case, letters only."""

    def __init__(self, options: TokenOptions | None = None) -> None:
        options = options or TokenOptions()
        self.lower = options.case == "lower"
        self.keeps_hyphens = options.hyphens == "keep"
        self.keeps_colons = options.colons == "keep"
        self.tokenized = options.tokenized
        letter = r"\p{L}\p{Nd}" if options.digits == "keep" else r"\p{L}"
        part = rf"[{letter}][{letter}\p{{M}}]*+"
        joiners = (":'" if self.keeps_colons else "") + ("-" if self.keeps_hyphens else "")
        self._word = regex.compile(rf"{part}(?:[{joiners}]{part})*+" if joiners else part)
        self._bare_ending = regex.compile(_BARE_ENDING.replace("LETTER", letter), regex.VERBOSE)

    def __call__(self, text: str) -> list[str]:
        if self.tokenized:
            return text.split()
        if self.keeps_colons:
            text = _APOSTROPHE.sub("'", text)
            if ":" in text:
                text = self._bare_ending.sub(" ", text)
        text = normalize(text.lower() if self.lower else text)
        if self.keeps_hyphens:
            text = text.replace("\u2010", "-").replace("\u2011", "-")
        return self._word.findall(text)
