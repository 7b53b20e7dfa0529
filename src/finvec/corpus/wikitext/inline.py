"""The last pass: the markup inside paragraphs.

Plain links and the quotes of bold and italics are most of it, and a shortcut removes those. Every paragraph that has
markup left goes to mwparserfromhell's tokenizer, in `markup`.
"""

import re
from collections.abc import Iterable

from finvec.corpus.wikitext.gaps import GAP, close_gaps
from finvec.corpus.wikitext.markup import MarkupReader
from finvec.io.decoding import normalize

_PLAIN_LINK = re.compile(
    r"""
    \[\[ (?: [^\[\]|:<\n]++ \| )?+      # a target in no namespace, if the link shows other words,
    ( [^\[\]|:<\n]++ ) \]\]             # and the words that it shows
    """,
    re.VERBOSE,
)
_ITALICS_OR_BOLD = re.compile("''(?:'''|')?")
_QUOTES = re.compile("''++")
_BOLD_AFTER_A_LETTER = re.compile(r"(?<=[^\s'])'''(?!')")

# Two things that are no markup to mwparserfromhell, and no prose to us.
_WEB_ADDRESS = re.compile(rf"www\.(?<!/www\.)(?=[\w-]{{1,63}}\.\w)[^\s<>\[\]{GAP}]*+")
_SWITCH = re.compile(r"__(?:[^\W_]{1,40}+_?){1,4}?(?<=_)_")
"""In capitals, as in __NOTOC__ or __NO_TOC__, this is an instruction to MediaWiki."""

_WORD = re.compile(r"\w")


def keep_apostrophe(line: str) -> str:
    """Where a line leaves both italics and bold open, MediaWiki reads one ''' as ' and '', as in l'''eau''."""
    if "'''" not in line:
        return line
    lengths = [len(quotes) for quotes in _QUOTES.findall(line)]
    italics = sum(length == 2 or length >= 5 for length in lengths)
    bold = sum(length >= 3 for length in lengths)
    if italics % 2 == 1 and bold % 2 == 1:
        return _BOLD_AFTER_A_LETTER.sub("&#39;", line, count=1)
    return line


def _drop_switch(match: re.Match[str]) -> str:
    return "" if match[0].isupper() else match[0]


def _has_markup(paragraph: str) -> bool:
    return "[" in paragraph or "]" in paragraph or "<" in paragraph or "&" in paragraph or "://" in paragraph


def _tidy_lines(text: str) -> str:
    """The lines that hold a word, with single spaces."""
    lines = []
    for line in normalize(text).replace("\xa0", " ").replace("\t", " ").split("\n"):
        if _WORD.search(line):
            lines.append(" ".join(line.split()) if "  " in line else line.strip())
    return "\n".join(lines)


class Inline:
    """Reads paragraphs. Links into `hidden_namespaces`, such as pictures and categories, show nothing."""

    def __init__(self, hidden_namespaces: Iterable[str]) -> None:
        self._markup = MarkupReader(hidden_namespaces)

    def read(self, text: str) -> str:
        """The plain text of paragraphs that stand one on a line."""
        text = "".join(_PLAIN_LINK.split(text))
        text = _ITALICS_OR_BOLD.sub("", text)
        # Looking for one character is many times quicker than a pattern that finds nothing.
        if "}" in text:
            text = text.replace("}}", "")  # the end of a broken template
        if "_" in text:
            text = _SWITCH.sub(_drop_switch, text)
        text = _WEB_ADDRESS.sub(GAP, text)
        paragraphs = [self._markup.read(line) if _has_markup(line) else line for line in text.split("\n") if line]
        return _tidy_lines(close_gaps("\n".join(paragraphs)))
