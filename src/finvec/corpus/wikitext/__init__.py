"""Wikitext to the prose that a reader of the page sees, a paragraph a line.

Four passes, each on what the last one left:

1. `tags` drops comments, references and other tags whose content is not prose.
2. `templates` replaces each template by the words that it shows, if any.
3. `blocks` drops tables, headings and closing sections, and joins the lines of each paragraph.
4. `inline` reads links, formatting tags and entities, with mwparserfromhell's tokenizer.

Time must stay in proportion to a page's size however broken the page is. That is why the patterns repeat with `*+`
and `++`, which never give back what they took, and why unclosed markup is consumed rather than scanned again.
"""

from functools import cache
from typing import NamedTuple

from finvec.corpus.wikitext.blocks import Blocks
from finvec.corpus.wikitext.inline import Inline
from finvec.corpus.wikitext.tags import drop_hidden
from finvec.corpus.wikitext.templates import Templates
from finvec.languages import wiki_names, wiki_wording

_FILE_NAMESPACE, _CATEGORY_NAMESPACE = "6", "14"
_REDIRECT_WITHIN = 50
"""Characters from the start of a page."""


class Site(NamedTuple):
    """The wiki that a dump comes from."""

    language: str = "fi"
    namespaces: tuple[tuple[str, str], ...] = ()
    """Names and numbers, from the dump's header."""


class Cleaner:
    """The four passes, set up for one wiki."""

    def __init__(self, site: Site) -> None:
        names = wiki_names(site.language)
        own_namespaces = [name for name, number in site.namespaces if number in (_FILE_NAMESPACE, _CATEGORY_NAMESPACE)]
        self._redirects = tuple(names.redirects)
        self._templates = Templates(wiki_wording(site.language))
        self._inline = Inline(names.hidden_namespaces + own_namespaces)
        self._blocks = Blocks(names, self._inline.read)

    def is_redirect(self, wikitext: str) -> bool:
        """Whether the page only points to another."""
        return wikitext[:_REDIRECT_WITHIN].lstrip().lower().startswith(self._redirects)

    def clean(self, wikitext: str) -> str:
        """The prose of a page, a paragraph a line."""
        text = drop_hidden(wikitext)
        text = self._templates.expand(text)
        text = self._blocks.paragraphs(text)
        return self._inline.read(text)


@cache
def cleaner_for(site: Site) -> Cleaner:
    """The cleaner of a wiki, made once in each process."""
    return Cleaner(site)
