"""The inverted index of a collection, as plain arrays that can be stored and opened at once."""

import itertools
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Article
from finvec.corpus.lemmas.lemmatize import lemmatize_types
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import EmptyCorpusError
from finvec.progress import progress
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
    first_words = itertools.islice(re.finditer(r"\S+", text), EXCERPT // 2)
    return " ".join(word[0] for word in first_words)[:EXCERPT]


def _count_words(pieces: Iterable[bytes], running_text: np.ndarray, starts: Sequence[int]) -> tuple[Strings, Postings]:
    """The sorted words and their postings, from the rough split's distinct pieces and the text as their numbers."""
    from scipy.sparse import csr_array

    def incidence(columns: np.ndarray, row_starts: Sequence[int], width: int) -> csr_array:
        ones = np.ones(len(columns), np.int32)
        return csr_array((ones, columns, np.array(row_starts)), (len(row_starts) - 1, width))

    split = [[piece.decode()] if piece.isascii() else split_words(piece.decode()) for piece in pieces]
    words, numbers = Strings.numbered(list(itertools.chain.from_iterable(split)))
    if not len(words):
        raise EmptyCorpusError("the collection has no words")
    words_in_pieces = incidence(numbers, [0, *itertools.accumulate(map(len, split))], len(words))
    counts = (incidence(running_text, starts, len(split)) @ words_in_pieces).tocsc()
    return words, Postings(counts.data, counts.indices.astype(np.int32), counts.indptr)


def _lemmas(
    totals: Mapping[str, int], known: Mapping[str, str], language: str, capitals: Capitals, workers: int
) -> list[str]:
    """Each word's lemma. The lemmatizer gets the words that are not `known`, and the others' lemmas as evidence."""
    counts = Counter[str]()
    for word, total in totals.items():
        counts[known.get(word, word).lower()] += total
    found = lemmatize_types(counts, language, workers, capitals.name_chances(totals))
    return [known[word].lower() if word in known else found[word] for word in totals]


def build_index(
    documents: Iterable[Article], language: str | None, workers: int = 1, known: Mapping[str, str] | None = None
) -> Index:
    """Index documents by their lemmas in `language` or, with none, by their words. `known` gives some words' lemmas.

    The text is first split roughly, as bytes, so that the far slower tokenizer sees each distinct piece only once.
    """
    pieces = defaultdict[bytes, int](itertools.count().__next__)  # each one's number, in the order of first sight
    running_text, starts = array("i"), [0]
    names, excerpts, capitals = [], [], Capitals()
    for document in progress("index", None, " documents", iterable=documents):
        roughly_split = document.text.encode(errors="replace").translate(_ROUGH_SPLIT).split()
        running_text.extend(map(pieces.__getitem__, roughly_split))
        starts.append(len(running_text))
        names.append(document.title)
        excerpts.append(_excerpt(document.text))
        if language:
            capitals.count(document.text)
    words, postings = _count_words(pieces, np.asarray(running_text), starts)
    del pieces, running_text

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
