"""What a word is. The corpus, test words and queries all pass through here."""

import re
import unicodedata

import regex

from finvec.config.schema.tokens import TokenOptions

# Soft hyphens, zero-width characters and direction marks, which a reader does not see.
_INVISIBLE = re.compile("[\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_SENTENCE_END = regex.compile(
    r"""
    (?<= [.!?…] ["”»')]{0,2} )               # a stop, perhaps inside quotes or brackets,
    (?<! \b (?: \p{Lu} | \d{1,2} ) \. )      # but not that of an initial or a short number (J. Sibelius, 3. Olympiadi)
    \s++
    (?= ["”“»(–—\ -]{0,3} \p{Lu} )           # and then a capital, perhaps after a quote or a dash
    """,
    regex.VERBOSE,
)


def normalize(text: str) -> str:
    """The text without invisible characters, and with each accented letter as one character."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def sentences(paragraph: str) -> list[str]:
    return _SENTENCE_END.split(paragraph)


class Tokenizer:
    """Splits text by a corpus's token options. With none, as the thesis did: lower case, letters only."""

    def __init__(self, options: TokenOptions | None = None) -> None:
        options = options or TokenOptions()
        self.lower = options.case == "lower"
        self.keeps_hyphens = options.hyphens == "keep"
        letter = r"\p{L}\p{Nd}" if options.digits == "keep" else r"\p{L}"
        part = rf"[{letter}][{letter}\p{{M}}]*+"
        joiners = (":" if options.colons == "keep" else "") + ("-" if self.keeps_hyphens else "")
        self._word = regex.compile(rf"{part}(?:[{joiners}]{part})*+" if joiners else part)

    def __call__(self, text: str) -> list[str]:
        text = normalize(text.lower() if self.lower else text)
        if self.keeps_hyphens:
            text = text.replace("\u2010", "-").replace("\u2011", "-")
        return self._word.findall(text)
