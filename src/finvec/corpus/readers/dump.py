"""Stream the articles of a MediaWiki XML export.

The reader only cuts the bytes between pages. Parsing and cleaning happen in the workers, a batch at a time.
"""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import IO, NamedTuple

from lxml import etree

from finvec.corpus.articles import Article
from finvec.corpus.wikitext import Site, cleaner_for
from finvec.errors import FinvecError
from finvec.io.streams import Source
from finvec.parallel import ordered_map

BATCH_BYTES = 1 << 20
LARGEST_PAGE = 64 << 20


class Batch(NamedTuple):
    """Documents that were read together."""

    lines: bytes
    """A line of JSON for each `Article`."""
    counts: Counter[str]
    """Pages kept, and dropped by reason."""
    size: int = 0
    """Bytes read."""


def _parse(xml: bytes, name: str) -> etree._Element:
    try:
        return etree.fromstring(xml, etree.XMLParser(huge_tree=True, remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError as error:
        xml.decode()  # so that text in another encoding is reported as that
        raise FinvecError(f"{name}: the XML is damaged ({error.msg.partition(', line')[0]})") from None


def _read_site(header: bytes, name: str, language: str | None) -> Site:
    """The wiki's language and namespaces, from what stands before the first page."""
    start = header.find(b"<mediawiki")
    if start < 0:
        raise FinvecError(f"{name}: not a MediaWiki XML export (it has no <mediawiki> element)")
    root = _parse(header[start:] + b"</mediawiki>", name)
    declared = root.get("{http://www.w3.org/XML/1998/namespace}lang")
    database = root.findtext("{*}siteinfo/{*}dbname", "").removesuffix("wiki")
    namespaces = root.findall("{*}siteinfo/{*}namespaces/{*}namespace")
    named = tuple((node.text, node.get("key", "")) for node in namespaces if node.text)
    return Site(language or declared or database, named)


def _page_runs(file: IO[bytes], buffer: bytes, name: str) -> Iterator[bytes]:
    """The rest of the file in pieces that end between pages. `buffer` is what has been read of the first."""
    while True:
        pages, end, buffer = buffer.rpartition(b"</page>")
        if end:
            yield pages + end
        if len(buffer) >= LARGEST_PAGE:
            raise FinvecError(f"{name}: a page is larger than the limit of {LARGEST_PAGE >> 20} MB")
        chunk = file.read(min(max(BATCH_BYTES, len(buffer)), LARGEST_PAGE - len(buffer)))
        if not chunk:
            break
        buffer += chunk
    # A bzip2 file that was cut between two streams unpacks without complaint: only this tag shows that it is whole.
    if not re.fullmatch(rb"\s*</mediawiki>\s*", buffer):
        cause = "has other content after its pages" if b"</mediawiki>" in buffer else "ends without </mediawiki>"
        raise FinvecError(f"{name}: the dump is truncated or damaged: it {cause}. Download it again.")


def _is_article(page: etree._Element, namespaces: dict[str, str]) -> bool:
    """Whether the page is in the main namespace."""
    namespace = page.findtext("ns")
    if namespace is None:  # schemas before 0.6 show it only in the title
        prefix, colon, _ = page.findtext("title", "").partition(":")
        namespace = namespaces.get(prefix, "0") if colon else "0"
    return namespace.strip() == "0"


def _latest_wikitext(page: etree._Element) -> str:
    revisions = reversed(page.findall("revision"))
    latest = max(revisions, key=lambda revision: revision.findtext("timestamp", ""), default=page)
    return latest.findtext("text", "")


def _clean_pages(pages: bytes, site: Site, name: str) -> Batch:
    cleaner, namespaces = cleaner_for(site), dict(site.namespaces)
    lines, counts = [], Counter[str]()
    for page in _parse(b"<pages>" + pages + b"</pages>", name):
        wikitext = _latest_wikitext(page)
        if not _is_article(page, namespaces):
            counts["other namespace"] += 1
        elif page.find("redirect") is not None or cleaner.is_redirect(wikitext):
            counts["redirect"] += 1
        elif text := cleaner.clean(wikitext):
            counts["kept"] += 1
            number = page.findtext("id", "").strip()
            article = Article(int(number) if number.isdecimal() else number, page.findtext("title", ""), text)
            lines.append(article.to_line())
        else:
            counts["no prose"] += 1
    return Batch("".join(lines).encode(), counts, len(pages))


def read_dump(source: Source, workers: int, language: str | None, encoding: str) -> Iterator[Batch]:
    """The cleaned articles in the dump's order, whatever the number of workers."""
    name = str(source)
    with source.open(workers) as unpacked, source.decoding(encoding):
        file = unpacked if encoding == "utf-8" else codecs.EncodedFile(unpacked, "utf-8", encoding)
        start = file.read(BATCH_BYTES)
        body = re.search(rb"<page>|</mediawiki>", start)
        if not body:
            raise FinvecError(f"{name}: the dump is truncated or damaged: it holds no page. Download it again.")
        site = _read_site(start[: body.start()], name, language)
        runs = _page_runs(file, start[body.start() :], name)
        yield from ordered_map(partial(_clean_pages, site=site, name=name), runs, workers)
