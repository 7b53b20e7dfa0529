"""Readers of the corpus formats other than MediaWiki XML. Each yields documents."""

import csv
import html
import itertools
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from finvec.corpus.sources import Source
from finvec.errors import FinvecError

LONGEST_DOCUMENT = 2_000_000
"""Characters after which running text goes on as a new document, which bounds memory."""
LONGEST_RECORD = 200_000_000


@dataclass
class Document:
    text: str
    """A paragraph a line."""
    attributes: dict[str, Any] = field(default_factory=dict)
    lemmas: str | None = None
    """The same text in the corpus's own lemmas."""


def _pieces(file: IO[str]) -> Iterator[str]:
    """Lines, of which a very long one comes in pieces that end between words."""
    rest = ""
    while line := file.readline(LONGEST_DOCUMENT):
        line, rest = rest + line, ""
        if len(line) >= LONGEST_DOCUMENT and (end := re.search(r"[\s,.;!?][^\s,.;!?]*+$", line[-1000:])):
            cut = len(line) - len(end[0]) + 1
            line, rest = line[:cut], line[cut:]
        yield line
    if rest:
        yield rest


def read_text(source: Source, _field: str) -> Iterator[Document]:
    """An empty line ends a document; in a file with none between its text, each line is one."""
    with source.text() as file:
        runs = (blank for blank, _ in itertools.groupby(_pieces(file), str.isspace) if not blank)
        separated = len(list(itertools.islice(runs, 2))) == 2
    with source.text() as file:
        lines: list[str] = []
        size = 0
        for line in itertools.chain(_pieces(file), ["\n"]):
            if not line.isspace():
                lines.append(line.strip())
                size += len(line)
            if lines and (line.isspace() or not separated or size >= LONGEST_DOCUMENT):
                yield Document("\n".join(lines))
                lines, size = [], 0


def _column(names: list[str], wanted: str) -> str | None:
    return wanted if wanted in names else next((n for n in names if n.strip().lower() == wanted.lower()), None)


def read_jsonl(source: Source, text_field: str) -> Iterator[Document]:
    with source.text() as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            try:
                record = json.loads(line)
            except ValueError as error:
                raise FinvecError(f"{source}:{number}: expected one JSON object a line ({error})") from None
            if not isinstance(record, dict) or (key := _column(list(record), text_field)) is None:
                found = f"the keys {', '.join(record)}" if isinstance(record, dict) else "no object"
                raise FinvecError(f"{source}:{number}: no '{text_field}'; found {found}. Name the text with `field:`.")
            text = record.pop(key)
            if not isinstance(text, str | None):
                raise FinvecError(f"{source}:{number}: '{key}' holds {str(text)[:40]}, which is not a string")
            yield Document(text or "", record)


def read_csv(source: Source, text_field: str) -> Iterator[Document]:
    """The header is the first row that names the text's column, and it shows the separator."""
    csv.field_size_limit(LONGEST_RECORD)
    with source.text() as file:
        head = list(itertools.islice(file, 30))
        headers = [
            (skipped, separator, names)
            for skipped, line in enumerate(head)
            for separator in ",;\t|"
            if _column(names := next(csv.reader([line], delimiter=separator), []), text_field)
        ]
        if not headers:
            first = "".join(head).strip().partition("\n")[0][:200]
            raise FinvecError(f"{source}: no column '{text_field}'; it starts {first!r}. Name the text with `field:`.")
        skipped, separator, names = headers[0]
        key = _column(names, text_field) or ""
        # Tab-separated files seldom quote, and a text in one may well open with a quotation mark.
        quoted = separator != "\t" or all(line.count('"') % 2 == 0 for line in head) or any('""' in x for x in head)
        quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
        lines = itertools.chain(head[skipped + 1 :], file)
        rows = csv.reader(lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True)
        try:
            for row in rows:
                if len(names) == 1:
                    row = [separator.join(row)]
                if any(row[len(names) :]):
                    raise csv.Error(f"{len(row)} cells under {len(names)} column names")
                if any(row) and row != names:
                    record = dict(zip(names, row))
                    yield Document(record.pop(key, ""), record)
        except csv.Error as error:
            line_number = skipped + 1 + rows.line_num
            raise FinvecError(f"{source}:{line_number}: {error}. Check the quotation marks.") from None


class _Annotated:
    """Gathers a document's words and lemmas from a file that has a token a line."""

    def __init__(self) -> None:
        self.attributes: dict[str, str] = {}
        self.words: list[str] = []
        self.lemmas: list[str] = []
        self.has_lemmas = False

    def add(self, word: str, lemma: str | None) -> None:
        self.words.append(word)
        known = lemma not in (None, "_", "")
        self.has_lemmas |= known
        self.lemmas.append(re.sub(r"(?<=\S)[#|](?=\S)", "", lemma) if lemma and known else word)  # compound marks

    def end_paragraph(self) -> None:
        self.words.append("\n")
        self.lemmas.append("\n")

    def flush(self) -> Iterator[Document]:
        text, lemmas = (re.sub(r" ?\n[\n ]*", "\n", " ".join(tokens)).strip() for tokens in (self.words, self.lemmas))
        if text:
            yield Document(text, dict(self.attributes), lemmas if self.has_lemmas else None)
        self.words, self.lemmas = [], []


def read_conllu(source: Source, _field: str) -> Iterator[Document]:
    """Each sentence is a paragraph; without `# newdoc` comments, also a document."""
    document, marked, fused_until = _Annotated(), False, 0
    with source.text() as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                document.end_paragraph()
                fused_until = 0
                if not marked or len(document.words) > LONGEST_DOCUMENT / 8:
                    yield from document.flush()
            elif line.startswith("#"):
                key, _, value = (part.strip() for part in line[1:].partition("="))
                if key.startswith("newdoc"):
                    yield from document.flush()
                    marked, document.attributes = True, {}
                if key not in ("text", "newpar") and not (marked and key in document.attributes):
                    document.attributes[key.removeprefix("newdoc ").removeprefix("meta::")] = value
            elif len(columns := line.split("\t")) != 10 or not re.fullmatch(r"\d+([-.]\d+)?", columns[0]):
                raise FinvecError(f"{source}:{number}: expected CoNLL-U's ten tab-separated columns: {line[:60]!r}")
            elif "-" in columns[0]:  # a word as written (ettei), whose parts follow (että, ei)
                fused_until = int(columns[0].partition("-")[2])
                document.words.append(columns[1])
            elif "." not in columns[0]:  # not an elided word
                document.add(columns[1], columns[2])
                if int(columns[0]) <= fused_until:
                    document.words.pop()
    yield from document.flush()


def read_vrt(source: Source, _field: str) -> Iterator[Document]:
    document, names = _Annotated(), ["word"]
    in_paragraph = False
    with source.text() as file:
        for number, line in enumerate(file, 1):
            if not (line := line.rstrip("\n")).strip():
                continue
            if not line.startswith("<"):
                token = dict(zip(names, html.unescape(line).split("\t")))
                if "word" not in token or len(token) < len(names):
                    raise FinvecError(f"{source}:{number}: expected the columns {' '.join(names)}: {line[:60]!r}")
                document.add(token["word"], token.get("lemma"))
            elif header := re.match(r"<!--\s*#vrt positional-attributes:(.*?)-->", line):
                names = [name.rstrip("/") for name in header[1].split()]
            elif re.match(r"</?text[\s>]", line):
                yield from document.flush()
                found = re.findall(r"""([\w-]+)=(["'])(.*?)\2""", line)
                document.attributes = {key: html.unescape(value) for key, _, value in found}
            elif re.match(r"</?(paragraph|p)[\s>]", line) or (line.startswith("</sentence") and not in_paragraph):
                in_paragraph = not line.startswith("</")
                document.end_paragraph()
                if len(document.words) > LONGEST_DOCUMENT / 8:
                    yield from document.flush()
    yield from document.flush()


READERS: dict[str, Callable[[Source, str], Iterator[Document]]] = {
    "text": read_text,
    "jsonl": read_jsonl,
    "csv": read_csv,
    "conllu": read_conllu,
    "vrt": read_vrt,
}
