"""What CoNLL and VRT share: a token a line, with its lemma and other annotations in columns."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from finvec.corpus.readers.document import LONGEST_DOCUMENT, Document
from finvec.errors import FinvecError
from finvec.io.streams import Source

MOST_TOKENS = LONGEST_DOCUMENT // 8
"""Tokens after which a document goes on as a new one, at the next paragraph."""
_SEAM = re.compile(r"(?<=[^\s#|])[#|](?=[^\s#|])")


class TokenColumns(NamedTuple):
    """Where a token's line has its word and its lemma."""

    names: Sequence[str]
    word: int
    lemma: int | None

    @classmethod
    def named(cls, names: Sequence[str], source: Source) -> "TokenColumns":
        """The columns that a header or `columns` names. In VRT a slash after a name marks a set."""
        names = [name.lower().rstrip("/") for name in names]
        words = [names.index(name) for name in ("word", "form") if name in names]
        if not words:
            raise FinvecError(f"{source}: none of the columns {' '.join(names)} is `word`. Name them with `columns`.")
        return cls(names, words[0], names.index("lemma") if "lemma" in names else None)

    def lemma_in(self, cells: Sequence[str]) -> str:
        return "" if self.lemma is None else cells[self.lemma].strip()

    def misfit(self, line: str, source: Source, number: int) -> FinvecError:
        """The error for a line with too few cells."""
        return FinvecError(f"{source}:{number}: expected the columns {' '.join(self.names)}: {line.strip()[:60]!r}")


def _close_seams(lemma: str, word: str) -> str:
    """Join a compound's marked parts, with a hyphen where the word has one: MM#kisa is MM-kisa in MM-kisoissa."""
    joined, *parts = _SEAM.split(lemma)
    rest, previous = word.lower(), joined.lower()
    for part in parts:
        if rest.startswith(previous):
            rest = rest.removeprefix(previous)
            has_hyphen = rest.startswith("-")
            rest = rest.removeprefix("-")
        else:  # the previous part is inflected, as in Uuden-Seelannin, so this one is known by how it starts
            _, hyphen, after = rest.partition("-" + part[:2].lower())
            has_hyphen = bool(hyphen)
            rest = part[:2].lower() + after if hyphen else rest
        needs_hyphen = has_hyphen and not joined.endswith("-") and not part.startswith("-")
        joined += "-" + part if needs_hyphen else part
        previous = part.lower()
    return joined


@dataclass
class TokenBuffer:
    """The words and lemmas of the document that is being read."""

    words: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    file_has_lemmas: bool = False

    def add_word(self, word: str) -> None:
        self.words.append(word)

    def add_lemma(self, lemma: str, word: str) -> None:
        """Add a lemma, or the word itself if its lemma is not known."""
        if lemma in ("", "_"):
            self.lemmas.append(word)
        else:
            self.file_has_lemmas = True
            self.lemmas.append(_close_seams(lemma, word) if "#" in lemma or "|" in lemma else lemma)

    def end_paragraph(self) -> None:
        self.words.append("\n")
        self.lemmas.append("\n")

    def is_full(self) -> bool:
        return len(self.words) > MOST_TOKENS

    def end_document(self, attributes: dict[str, str]) -> Iterator[Document]:
        """The document, if it has any words."""
        text, lemmas = (re.sub(r" ?\n[\n ]*", "\n", " ".join(tokens)).strip() for tokens in (self.words, self.lemmas))
        if text:
            yield Document(text, dict(attributes), lemmas if self.file_has_lemmas else None)
        self.words, self.lemmas = [], []
