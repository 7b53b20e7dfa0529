"""Turn files of any corpus format into one: JSON Lines of documents, with case and punctuation intact."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from finvec.config.schema.reading import Format, Reading
from finvec.corpus.articles import Article, Articles, ExtractionSummary
from finvec.corpus.mending import mend
from finvec.corpus.readers.conll import read_conll
from finvec.corpus.readers.document import NAMED_FILES, Document, ReadingLog
from finvec.corpus.readers.dump import BATCH_BYTES, Batch, read_dump
from finvec.corpus.readers.formats import format_of
from finvec.corpus.readers.parquet import read_parquet
from finvec.corpus.readers.records import read_json
from finvec.corpus.readers.tables import read_table
from finvec.corpus.readers.text import read_text
from finvec.corpus.readers.vrt import read_vrt
from finvec.corpus.readers.where import WhereFilter
from finvec.corpus.readers.wikiextractor import read_wikiextractor
from finvec.errors import EmptyCorpusError, FinvecError
from finvec.io.archives import Archive, open_archive
from finvec.io.drafts import atomic
from finvec.io.notes import Note
from finvec.io.sources import Skipped
from finvec.io.streams import Source
from finvec.progress import log, progress

READERS: dict[Format, Callable[[Source, Reading, ReadingLog], Iterator[Document]]] = {
    "text": read_text,
    "wikiextractor": read_wikiextractor,
    "jsonl": read_json,
    "csv": read_table,
    "parquet": read_parquet,
    "conllu": read_conll,
    "vrt": read_vrt,
}
DEEPEST_ARCHIVE = 3
"""How many archives may lie one inside another."""


def _article(document: Document, attributes: dict[str, object], number: int) -> Article:
    """The document under its own id and title, or else under its number in its file."""
    own_id, title = attributes.get("id"), attributes.get("title")
    identifier = own_id if isinstance(own_id, int | str) else number
    return Article(identifier, "" if title is None else str(title), document.text, document.lemmas, document.attributes)


class _Extraction:
    """One pass over the files of a corpus, and a record of what it did."""

    def __init__(self, files: Sequence[Path], reading: Reading, language: str | None, workers: int) -> None:
        self.files, self.reading, self.language, self.workers = files, reading, language, workers
        self.where = WhereFilter(reading.where)
        self.pages = Counter[str]()
        self.skipped: list[Skipped] = []
        self.log = ReadingLog()

    def batches(self) -> Iterator[Batch]:
        for file in self.files:
            if file.exists() and not file.is_file():
                raise FinvecError(f"{file}: not an ordinary file. A corpus is read more than once, so save it first.")
        with progress("extract", None, "B") as bar:
            for batch in self._read_all([Source(file) for file in self.files], depth=0):
                self.pages.update(batch.counts)
                bar.update(batch.size)
                yield batch
        if not self.pages["kept"]:
            cause = "no text matches `where`" if self.pages["not selected"] else "it holds no text"
            raise EmptyCorpusError(f"{name_files(self.files)}: the corpus is empty: {cause}")

    def summary(self) -> ExtractionSummary:
        skipped = list(dict.fromkeys(self.skipped))
        return ExtractionSummary(pages=self.pages, skipped=skipped, notes=self.log.notes(), mended=+self.log.mended)

    def _read_all(self, sources: Sequence[Source], depth: int) -> Iterator[Batch]:
        """Every file's format is checked before any is read, so that a stray PDF does not stop an hour's work."""
        formats = [format_of(source, self.reading) for source in sources]
        for source, kind in zip(sources, formats):
            if kind == "zip" or kind == "tar":
                yield from self._read_archive(source, kind, depth + 1)
            else:
                yield from self._read_file(source, kind)

    def _read_archive(self, source: Source, kind: Archive, depth: int) -> Iterator[Batch]:
        if depth > DEEPEST_ARCHIVE:
            raise FinvecError(f"{source}: archives lie more than {DEEPEST_ARCHIVE} deep. Unpack the outer ones.")
        with open_archive(source, kind) as members:
            for name, reason in members.skipped:
                log.warning("%s: skipped %s (%s)", source, name, reason)
            self.skipped += members.skipped
            yield from self._read_all(members.sources, depth)

    def _read_file(self, source: Source, kind: Format) -> Iterator[Batch]:
        if kind != "mediawiki":
            batches = self._select(source, READERS[kind](source, self.reading, self.log))
        elif self.reading.where:
            raise FinvecError(f"{source}: `where` does not apply to a MediaWiki dump")
        elif self.reading.tokenized:
            raise FinvecError(f"{source}: a MediaWiki dump holds wikitext, so `tokenized: true` does not apply to it")
        else:
            batches = read_dump(source, self.workers, self.language, self.reading.encoding)
        is_empty = True
        for batch in batches:
            is_empty = False
            yield batch
        if is_empty:
            self.log.note(source, Note.of("no_text", "the file holds no text"))

    def _select(self, source: Source, documents: Iterable[Document]) -> Iterator[Batch]:
        """The documents that match `where` and have text once mended, with counts of those that do not."""
        keys: set[str] = set()
        lines, counts, size, number = [], Counter[str](), 0, 0
        for number, document in enumerate(documents, 1):
            attributes = {key.strip().lower(): value for key, value in document.attributes.items()}
            keys.update(attributes)
            size += len(document.text) + 1
            if not self.where.keeps(attributes):
                counts["not selected"] += 1
            elif (mended := self._mended(document)).text.strip():
                counts["kept"] += 1
                lines.append(_article(mended, attributes, number).to_line())
            else:
                counts["no prose"] += 1
            if size > BATCH_BYTES:
                yield Batch("".join(lines).encode(errors="replace"), counts, size)
                lines, counts, size = [], Counter(), 0
        unknown = sorted(self.where.patterns.keys() - keys)
        if unknown and number:
            known = ", ".join(sorted(keys)) or "none"
            raise FinvecError(f"{source}: `where` asks for '{unknown[0]}', but the texts' attributes are: {known}")
        if counts:
            yield Batch("".join(lines).encode(errors="replace"), counts, size)

    def _mended(self, document: Document) -> Document:
        if not self.reading.mends:
            return document
        lemmas = document.lemmas and mend(document.lemmas, Counter())
        return Document(mend(document.text, self.log.mended), document.attributes, lemmas)


def name_files(files: Sequence[Path | str]) -> str:
    """The first few files, for a message."""
    names = ", ".join(map(str, files[:NAMED_FILES]))
    return f"{names} and {len(files) - NAMED_FILES} more" if len(files) > NAMED_FILES else names


def read_batches(
    files: Sequence[Path], reading: Reading, language: str | None = None, workers: int = 1
) -> Iterator[Batch]:
    """The documents of all files as JSON Lines, about a megabyte at a time."""
    return _Extraction(files, reading, language, workers).batches()


def read_documents(
    files: Sequence[Path], reading: Reading, language: str | None = None, workers: int = 1
) -> Iterator[Article]:
    """The documents of all files, one at a time."""
    batches = read_batches(files, reading, language, workers)
    return map(Article.from_line, itertools.chain.from_iterable(batch.lines.splitlines() for batch in batches))


def extract(
    files: Sequence[Path], folder: Path, reading: Reading, language: str | None = None, workers: int = 1
) -> Articles:
    """Read `files` into `folder`. Nothing that is written there names a file."""
    articles, extraction = Articles(folder), _Extraction(files, reading, language, workers)
    with atomic(articles.documents_file) as temporary, temporary.open("wb") as out:
        out.writelines(batch.lines for batch in extraction.batches())
    articles.write_summary(extraction.summary())
    return articles
