"""Precision and recall of each cleaner's words against the prose of MediaWiki's own HTML."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import lxml.html
import mwparserfromhell
import typer
from gensim.corpora.wikicorpus import filter_wiki
from wikiextractor.extract import Extractor

from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.corpus.wikitext import Site, cleaner_for

# The reference has a list of its own, so that it does not follow the cleaner's.
CLOSING = re.compile(
    r"(?i)references|notes|see also|external links|further reading|bibliography|sources|related pages|other websites"
    r"|notes et références|références|voir aussi|annexes?|liens externes|bibliographie|articles connexes"
)
NOT_PROSE = (
    "//table | //figure | //cite | //style"
    " | //sup[contains(@class, 'reference') or contains(@class, 'noprint')] | //math"
    " | //*[@role = 'note' or @role = 'navigation']"
    " | //*[contains(@style, 'display:none') or contains(@style, 'display: none')]"
    " | //*[contains(@class, 'infobox') or contains(@class, 'gallery') or contains(@class, 'thumb')"
    " or contains(@class, 'references') or contains(@class, 'bandeau') or contains(@class, 'side-box')]"
)
NAMESPACES = {"fr": (("Fichier", "6"), ("Catégorie", "14"))}  # as a dump's header would give them


def prose(page: str) -> str:
    """The text of paragraphs, list items and indented lines outside boxes and closing sections."""
    root = lxml.html.fromstring(page.encode(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    closing = [
        s for s in root.iter("section") if any(CLOSING.fullmatch(h.text_content().strip()) for h in s.findall("h2"))
    ]
    for node in closing + root.xpath(NOT_PROSE):
        node.drop_tree()
    for node in root.iter("br", "li", "dd", "dt", "p"):
        node.tail = " " + (node.tail or "")
    blocks = "self::p or self::li or self::dd or self::dt"
    return "\n".join(node.text_content() for node in root.xpath(f"//*[{blocks}][not(ancestor::*[{blocks}])]"))


CLEANERS: dict[str, Callable[[str, str], str]] = {
    "finvec": lambda text, language: cleaner_for(Site(language, NAMESPACES.get(language, ()))).clean(text),
    "wikiextractor": lambda text, _: "\n".join(Extractor("1", "1", "", "", []).clean_text(text, html_safe=False)),
    "filter_wiki": lambda text, _: filter_wiki(text),
    "strip_code": lambda text, _: mwparserfromhell.parse(text).strip_code(),
}


def main(rendered: Path, errors: bool = False) -> None:
    """RENDERED holds Wikimedia Enterprise article records as .json.xz. --errors lists finvec's."""
    words = Tokenizer()
    totals = {(group, name): Counter[str]() for group in ("English", "all") for name in CLEANERS}
    for path in sorted(rendered.glob("*.json.xz")):
        record = json.loads(lzma.decompress(path.read_bytes()))
        body, language = record["article_body"], "en" if path.name.startswith(("en", "simple")) else path.name[:2]
        seen = Counter(words(prose(body["html"])))
        for name, clean in CLEANERS.items():
            got = Counter(words(clean(body["wikitext"], language)))
            for group in ("English", "all") if language == "en" else ("all",):
                totals[group, name].update(right=(got & seen).total(), got=got.total(), seen=seen.total())
            if errors and name == "finvec":
                print(path.name, seen.total(), "extra", (got - seen).total(), (got - seen).most_common(25))
                print("  missing", (seen - got).total(), (seen - got).most_common(25))
    for (group, name), n in totals.items():
        scores = n["right"] / n["got"], n["right"] / n["seen"], 2 * n["right"] / (n["got"] + n["seen"])
        print("{:8} {:14} precision {:.2%}  recall {:.2%}  F1 {:.2%}".format(group, name, *scores))


if __name__ == "__main__":
    typer.run(main)
