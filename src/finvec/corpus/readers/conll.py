"""CoNLL-U and its kin. Each sentence is a paragraph, and without `# newdoc` comments also a document."""

import re
from collections.abc import Iterator

from finvec.config.schema.reading import Reading
from finvec.corpus.readers.annotated import TokenBuffer, TokenColumns
from finvec.corpus.readers.document import Document, ReadingLog
from finvec.errors import FinvecError
from finvec.io.streams import Source

CONLLU_COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
_TOKEN_ID = re.compile(r"\d+([-.]\d+)?")
_HASHTAG_TOKEN = re.compile(r"#\S*\t")


class _ConllReader:
    """The state of reading one file."""

    def __init__(self, source: Source, reading: Reading) -> None:
        self.source, self.reading = source, reading
        self.columns = TokenColumns.named(reading.columns or CONLLU_COLUMNS, source)
        self.tokens = TokenBuffer()
        self.attributes: dict[str, str] = {}
        self.marks_documents = False
        self.fused_until = 0
        """The id of the last part of a word such as ettei, whose parts (että, ei) have lines of their own."""

    def documents(self) -> Iterator[Document]:
        with self.source.text(self.reading.encoding) as file:
            for number, line in enumerate(file, 1):
                if line.isspace():
                    yield from self._end_sentence()
                elif line.startswith(("#", "-DOCSTART-")) and not self._is_hashtag(line):
                    yield from self._comment(line)
                else:
                    self._token(self._cells(line, number))
        yield from self.tokens.end_document(self.attributes)

    def _is_hashtag(self, line: str) -> bool:
        """Whether a line that looks like a comment is a token, in a file whose lines start with the word."""
        return self.columns.word == 0 and bool(_HASHTAG_TOKEN.match(line))

    def _end_sentence(self) -> Iterator[Document]:
        self.tokens.end_paragraph()
        self.fused_until = 0
        if not self.marks_documents or self.tokens.is_full():
            yield from self.tokens.end_document(self.attributes)

    def _comment(self, line: str) -> Iterator[Document]:
        key, _, value = (part.strip() for part in line.removeprefix("#").partition("="))
        if key.startswith(("newdoc", "-DOCSTART-")):
            yield from self.tokens.end_document(self.attributes)
            self.marks_documents, self.attributes = True, {}
        is_already_set = self.marks_documents and key in self.attributes
        if key == "global.columns":
            self.columns = TokenColumns.named(self.reading.columns or value.split(), self.source)
        elif key not in ("text", "newpar") and not is_already_set:
            self.attributes[key.removeprefix("newdoc ").removeprefix("meta::")] = value

    def _cells(self, line: str, number: int) -> list[str]:
        """The cells of a token's line. Older CoNLL files have spaces between them."""
        cells = line.rstrip("\n").split("\t") if "\t" in line else line.split()
        width = len(self.columns.names)
        if self.columns.names == CONLLU_COLUMNS:
            if len(cells) < width or "".join(cells[width:]).strip() or not _TOKEN_ID.fullmatch(cells[0]):
                raise FinvecError(
                    f"{self.source}:{number}: expected CoNLL-U's ten tab-separated columns: {line[:60]!r}. "
                    "If the file has other columns, name them with `columns`, as in [id, word, lemma]."
                )
        elif len(cells) < width:
            raise self.columns.misfit(line, self.source, number)
        return cells

    def _token(self, cells: list[str]) -> None:
        word = cells[self.columns.word]
        has_ids = self.columns.names[0] == "id" or len(cells) == len(CONLLU_COLUMNS)
        token_id = cells[0] if has_ids and _TOKEN_ID.fullmatch(cells[0]) else ""
        if "." in token_id:  # a word that the sentence leaves out
            return
        if "-" in token_id:
            self.fused_until = int(token_id.partition("-")[2])
            self.tokens.add_word(word)
            return
        self.tokens.add_lemma(self.columns.lemma_in(cells), word)
        is_part_of_fused_word = token_id and 0 < int(token_id) <= self.fused_until
        if not is_part_of_fused_word:
            self.tokens.add_word(word)


def read_conll(source: Source, reading: Reading, log: ReadingLog) -> Iterator[Document]:
    """The documents of a CoNLL file, whose comments are their attributes."""
    return _ConllReader(source, reading).documents()
