"""wikiextractor's output: text between `<doc>` lines. Its JSON is read as any other, but for the escapes."""

import html
import re
from collections.abc import Iterator, Mapping

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.document import Document, ReadingLog
from finvec.errors import FinvecError
from finvec.io.streams import Source

_JSON_KEYS = ({"id", "url", "title", "text"}, {"id", "revid", "url", "title", "text"})
_LEFT_MARKUP = re.compile(
    r"""
      </? (a|b|i|p|br|h[1-6]|ul|ol|li|dl|dt|dd) (\ [^<>]*)? /?>  # what --links and --html leave
    | <templatestyles\ [^<>]*>                                   # what expanded templates leave
    | ^ (Section|BULLET) ::::                                    # the marks of --sections and --lists
    """,
    re.VERBOSE | re.MULTILINE,
)
_DOC_ATTRIBUTE = re.compile(r'([\w-]+)="(.*?)"(?=\s+[\w-]+="|\s*>$)')  # wikiextractor escapes no quotes in a title


def is_from_wikiextractor(record: Mapping[str, object]) -> bool:
    """Whether a JSON object has exactly wikiextractor's keys and its kind of address."""
    return record.keys() in _JSON_KEYS and "curid=" in str(record["url"])


def without_html(text: str) -> str:
    """wikiextractor's text without its escapes, such as `&amp;`, and the tags that they hide."""
    return _LEFT_MARKUP.sub("", html.unescape(text))


def read_wikiextractor(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """The text between `<doc id=... title=...>` and `</doc>`, without the first line if it repeats the title."""
    attributes: dict[str, str] | None = None
    paragraphs: list[str] = []
    with source.text(reading.encoding) as file:
        for number, line in enumerate(map(str.strip, file), 1):
            if not line:
                continue
            if line.startswith("<doc ") != (attributes is None):
                expected = "<doc id=...>" if attributes is None else "</doc>"
                raise FinvecError(f"{source}:{number}: expected wikiextractor's {expected}, found {line[:60]!r}")
            if attributes is None:
                attributes = {key: html.unescape(value) for key, value in _DOC_ATTRIBUTE.findall(line)}
            elif line == "</doc>":
                if paragraphs and paragraphs[0] == attributes.get("title"):
                    del paragraphs[0]
                yield Document("\n".join(filter(None, paragraphs)), attributes)
                attributes, paragraphs = None, []
            else:
                paragraphs.append(without_html(line))
    if attributes is not None:
        raise FinvecError(f"{source}: the file is truncated: its last <doc> has no </doc>")
