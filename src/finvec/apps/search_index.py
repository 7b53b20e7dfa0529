"""The inverted index of a collection, as plain arrays that can be stored and opened at once."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Article
from finvec.corpus.lemmas.lemmatize import lemmatize_types
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import EmptyCorpusError
from finvec.parallel import ordered_map, text_batches
from finvec.progress import progress
from finvec.usage.numbering import Numbered, Numbering
from finvec.usage.strings import Strings

EXCERPT = 160
"""How many characters of a document the index keeps, to show with a hit."""
K1, B = 1.5, 0.75
"""BM25's constants: how soon repeats stop counting, and how much a long document is held back."""
split_words = Tokenizer(TokenOptions(digits="keep"))
_ROUGH_SPLIT = bytes(byte if byte > 127 or chr(byte).isalnum() else ord(" ") for byte in range(256)).lower()
"""For `bytes.translate`: ASCII in lower case, with a space for each of its characters that is in no word."""


@dataclass(frozen=True)
class Postings:
    """For each word, the documents that have it and how often: a matrix in compressed columns."""

    counts: np.ndarray
    documents: np.ndarray
    starts: np.ndarray


@dataclass(frozen=True)
class Index:
    """A term is what a word is searched as: its lemma or, in an index without lemmas, the word itself."""

    names: Strings
    excerpts: Strings
    lengths: np.ndarray
    """Each document's number of words."""
    words: Strings
    """Sorted, as `terms` are."""
    postings: Postings
    terms: Strings
    word_terms: np.ndarray
    """The number of each word's term."""
    term_totals: np.ndarray
    """How often each term occurs in the whole collection."""

    def total(self, term: str) -> int:
        number = self.terms.find(term)
        return 0 if number is None else int(self.term_totals[number])

    def scores(self, term: str) -> np.ndarray:
        """Lucene's BM25 score of `term` in each document, which is 0 where it is absent.

        score = log(1 + (N - n + 0.5) / (n + 0.5)) * count / (count + K1 (1 - B + B length / mean length)),
        where n of the N documents have the term.
        """
        counts = np.zeros(len(self.names))
        number = self.terms.find(term)
        if number is None:
            return counts
        for word in np.flatnonzero(self.word_terms == number):
            span = slice(*self.postings.starts[word : word + 2])
            counts[self.postings.documents[span]] += self.postings.counts[span]
        having = np.count_nonzero(counts)
        rarity = np.log(1 + (len(counts) - having + 0.5) / (having + 0.5))
        return rarity * counts / (counts + K1 * (1 - B + B * self.lengths / self.lengths.mean()))


def _excerpt(text: str) -> str:
    return " ".join(text.split(maxsplit=EXCERPT // 2))[:EXCERPT]


class _Split(NamedTuple):
    """Some documents, roughly split."""

    text: Numbered[bytes]
    lengths: list[int]
    """Each document's number of pieces."""
    names: list[str]
    excerpts: list[str]
    capitals: Capitals


def _split_batch(documents: list[Article], counts_capitals: bool) -> _Split:
    """The text is split as bytes, so that the far slower tokenizer need see each distinct piece only once."""
    text, lengths, capitals = Numbering[bytes](), [], Capitals()
    for document in documents:
        pieces = document.text.encode(errors="replace").translate(_ROUGH_SPLIT).split()
        text.add(pieces)
        lengths.append(len(pieces))
    if counts_capitals:
        capitals.count("\n".join(document.text for document in documents))
    names, excerpts = [document.title for document in documents], [_excerpt(document.text) for document in documents]
    return _Split(text.numbered(), lengths, names, excerpts, capitals)


def _split(documents: Iterable[Article], counts_capitals: bool, workers: int) -> _Split:
    text, lengths, names, excerpts, capitals = Numbering[bytes](), [], [], [], Capitals()
    batches = text_batches(progress("index", None, " documents", iterable=documents), lambda each: len(each.text))
    for batch in ordered_map(partial(_split_batch, counts_capitals=counts_capitals), batches, workers):
        text.add_numbered(batch.text)
        lengths += batch.lengths
        names += batch.names
        excerpts += batch.excerpts
        capitals.add(batch.capitals)
    return _Split(text.numbered(), lengths, names, excerpts, capitals)


def _count_words(text: Numbered[bytes], lengths: Iterable[int]) -> tuple[Strings, Postings]:
    """The sorted words and their postings, from the rough split and the length of each document in it."""
    from scipy.sparse import csr_array

    def incidence(columns: np.ndarray, row_lengths: Iterable[int], width: int) -> csr_array:
        starts = np.cumsum([0, *row_lengths])
        return csr_array((np.ones(len(columns), np.int32), columns, starts), (len(starts) - 1, width))

    tokenized = [[piece.decode()] if piece.isascii() else split_words(piece.decode()) for piece in text.pieces]
    words, numbers = Strings.numbered(list(itertools.chain.from_iterable(tokenized)))
    if not len(words):
        raise EmptyCorpusError("the collection has no words")
    words_in_pieces = incidence(numbers, map(len, tokenized), len(words))
    counts = (incidence(text.running, lengths, len(tokenized)) @ words_in_pieces).tocsc()
    return words, Postings(counts.data, counts.indices.astype(np.int32), counts.indptr)


def _lemmas(
    totals: Mapping[str, int], known: Mapping[str, str], language: str, capitals: Capitals, workers: int
) -> list[str]:
    """Each word's lemma. The lemmatizer gets the words that are not `known`, and the others' lemmas as evidence."""
    counts = Counter({word: total for word, total in totals.items() if word not in known})
    for word in filter(known.__contains__, totals):
        counts[known[word].lower()] += totals[word]
    found = lemmatize_types(counts, language, workers, capitals.name_chances(totals))
    return [known[word].lower() if word in known else found[word] for word in totals]


def build_index(
    documents: Iterable[Article], language: str | None, workers: int = 1, known: Mapping[str, str] | None = None
) -> Index:
    """Index documents by their lemmas in `language`, or else by their words. `known` gives some words' lemmas."""
    text, lengths, names, excerpts, capitals = _split(documents, bool(language), workers)
    words, postings = _count_words(text, lengths)
    del text

    word_totals = np.add.reduceat(postings.counts, postings.starts[:-1])
    terms, word_terms = words, np.arange(len(words), dtype=np.int32)
    if language:
        totals = dict(zip(words, word_totals.tolist()))
        terms, word_terms = Strings.numbered(_lemmas(totals, known or {}, language, capitals, workers))
    return Index(
        names=Strings.of(names),
        excerpts=Strings.of(excerpts),
        lengths=np.bincount(postings.documents, postings.counts, len(names)),
        words=words,
        postings=postings,
        terms=terms,
        word_terms=word_terms,
        term_totals=np.bincount(word_terms, word_totals),
    )
