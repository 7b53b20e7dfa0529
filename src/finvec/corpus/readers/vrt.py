"""VRT: a token a line, between tags. A tag around paragraphs or sentences, such as `<text>`, is a document."""

import html
import re
from collections.abc import Iterator

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.annotated import TokenBuffer, TokenColumns
from finvec.corpus.readers.document import Document, ReadingLog
from finvec.io.notes import Note
from finvec.io.streams import Source

DOCUMENT_TAGS = ("text", "doc", "file", "article")
PARAGRAPH_TAGS = ("paragraph", "p")
SENTENCE_TAGS = ("sentence", "s")
INLINE_TAGS = ("name", "ne", "ner", "g", "hi", "phr", "mwe", "a", "link", "ref", "foreign", "w", "lb", "pb", "gap")
"""Tags inside running text, which divide nothing even in a file that marks no sentences."""

TAG = re.compile(
    r"""
    (?! .* > \t )  # a token in angle brackets has more columns after it
    (?: < (?P<end> / )? (?P<name> [^\W\d] [\w:.-]* ) (?: \s .* | / )? >
      | < [!?] .* >  # a comment or declaration
    )
    """,
    re.VERBOSE,
)
HEADER = re.compile(r"<!--\s*(?:#vrt\s+)?positional[-\s]attributes:(.*?)-->", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(["'])(.*?)\2""")
_DIGIT = re.compile(r"\d")
_NO_END_TAG = Note.of("no_end_tag", "the last text has no end tag, so the file may be truncated")
_SEVERAL_LEMMAS = Note.of("several_lemmas", "of a token's several lemmas, the first is used")


def _unnamed_columns(source: Source, reading: Reading, log: ReadingLog) -> TokenColumns:
    """The columns of a file with no header. VRT puts the word first, after any columns that number every token."""
    word = None
    with source.text(reading.encoding) as file:
        for line in map(str.strip, file):
            if "\t" in line and not TAG.fullmatch(line):
                cells = line.split("\t")
                first_unnumbered = next(
                    (at for at, cell in enumerate(cells) if not _DIGIT.search(cell)), len(cells) - 1
                )
                word = first_unnumbered if word is None else min(word, first_unnumbered)
                if word == 0:
                    break
    if word is None:
        return TokenColumns(["word"], 0, None)
    english = "no header names the columns, so column {number} is read as the word; for lemmas, set `columns`"
    log.note(source, Note.of("unnamed_columns", english, number=word + 1))
    names = [*["number"] * word, "word"] if word else ["word", "annotation"]
    return TokenColumns(names, word, None)


class _VrtReader:
    """The state of reading one file."""

    def __init__(self, source: Source, reading: Reading, log: ReadingLog) -> None:
        self.source, self.reading, self.log = source, reading, log
        self.columns = TokenColumns.named(reading.columns, source) if reading.columns else None
        self.tokens = TokenBuffer()
        self.open_documents: dict[str, dict[str, str]] = {}
        """The attributes of each document tag that is open, as a `<text>` may stand in a `<file>`."""
        self.in_paragraph = self.in_sentence = False
        self.has_tags = False

    def documents(self) -> Iterator[Document]:
        with self.source.text(self.reading.encoding) as file:
            for number, line in enumerate(file, 1):
                content = line.strip()
                if content.startswith("<") and (tag := TAG.fullmatch(content)):
                    yield from self._tag(tag)
                elif content:
                    self._token(line, number)
                elif not self.has_tags:
                    yield from self._end_paragraph()
        if self.open_documents:
            self.log.note(self.source, _NO_END_TAG)
        yield from self._end_document()

    def _tag(self, tag: re.Match[str]) -> Iterator[Document]:
        if not tag["name"]:
            header = HEADER.match(tag[0])
            if header and not self.reading.columns:
                self.columns = TokenColumns.named(header[1].split(), self.source)
            return
        self.has_tags = True
        name, is_start = tag["name"].lower(), not tag["end"]
        if name in PARAGRAPH_TAGS:
            self.in_paragraph, self.in_sentence = is_start, False
            yield from self._end_paragraph()
        elif name in SENTENCE_TAGS:
            self.in_sentence = is_start
            if not self.in_paragraph:
                yield from self._end_paragraph()
        elif not tag[0].endswith("/>"):
            attributes = {key: html.unescape(text) for key, _, text in _ATTRIBUTE.findall(tag[0])}
            opens_document = is_start and self._is_document(name, attributes)
            if opens_document or name in self.open_documents or name in DOCUMENT_TAGS:
                yield from self._end_document()
                self.in_paragraph = self.in_sentence = False
                while name in self.open_documents:  # with the tags inside it that were left open
                    self.open_documents.popitem()
            if opens_document:
                self.open_documents[name] = attributes

    def _is_document(self, name: str, attributes: dict[str, str]) -> bool:
        """Whether a tag starts a document. Inside another, it needs an attribute, as in `<speech who=...>`."""
        if name in DOCUMENT_TAGS:
            return True
        if self.in_paragraph or self.in_sentence or name in INLINE_TAGS:
            return False
        outer = {tag for tag, own in self.open_documents.items() if own or tag in DOCUMENT_TAGS} - {"corpus"}
        if outer or name == "corpus":
            return bool(attributes.keys() - {"id", "n", "xml:id"})
        return True

    def _token(self, line: str, number: int) -> None:
        self.columns = self.columns or _unnamed_columns(self.source, self.reading, self.log)
        cells = line.split("\t")
        if len(cells) < len(self.columns.names):
            raise self.columns.misfit(line, self.source, number)
        word = html.unescape(cells[self.columns.word].strip())
        lemma = html.unescape(self.columns.lemma_in(cells))
        if lemma.startswith("|") and lemma.endswith("|"):  # a set such as |se|såga|, or the empty one, |
            first, _, others = lemma.strip("|").partition("|")
            if others:
                self.log.note(self.source, _SEVERAL_LEMMAS)
            lemma = first or word
        self.tokens.add_word(word)
        self.tokens.add_lemma(lemma, word)

    def _end_paragraph(self) -> Iterator[Document]:
        self.tokens.end_paragraph()
        if not self.open_documents or self.tokens.is_full():
            yield from self._end_document()

    def _end_document(self) -> Iterator[Document]:
        attributes = {key: text for own in self.open_documents.values() for key, text in own.items()}
        return self.tokens.end_document(attributes)


def read_vrt(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """The documents of a VRT file, with the attributes of their tags."""
    return _VrtReader(source, reading, log).documents()
