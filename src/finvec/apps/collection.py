"""A collection of documents, and its index as plain arrays that can be stored and opened at once."""

import bisect
import itertools
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.lemmas.lemmatize import lemma_of, lemmatize_types
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import EmptyCorpusError
from finvec.progress import progress

EXCERPT = 160
"""How many characters of a document the index keeps, to show with a hit."""
split_words = Tokenizer(TokenOptions(digits="keep"))


class Document(NamedTuple):
    name: str
    text: str


def read_collection(files: Sequence[Path], reading: Reading) -> Iterator[Document]:
    """The documents of the files, each named by its title, or else by its file and its place there."""
    from finvec.corpus.extract import read_documents  # here, because a kept index needs no reader

    for file in files:
        try:
            articles = list(read_documents([file], reading))
        except EmptyCorpusError:  # the reader has logged that, and the other files may have text
            continue
        for article in articles:
            place = str(file) if len(articles) == 1 else f"{file}:{article.id}"
            yield Document(article.title or place, article.text)


@dataclass(frozen=True)
class Strings:
    """Strings end to end, of which only those that are asked for are decoded."""

    content: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        encoded = [string.encode(errors="replace") for string in strings]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> str:
        return self.content[self.starts[number] : self.starts[number + 1]].tobytes().decode()

    def find(self, string: str) -> int | None:
        """The number of a string, if the strings are sorted and it is among them."""
        number = bisect.bisect_left(self, string)
        return number if number < len(self) and self[number] == string else None


@dataclass(frozen=True)
class Postings:
    """For each word or term, the documents that have it, and a value in each: a matrix in compressed columns."""

    values: np.ndarray
    documents: np.ndarray
    starts: np.ndarray


@dataclass(frozen=True)
class Index:
    """A term is what a word is searched as: its lemma in `language` or, with none, itself."""

    language: str | None
    names: Strings
    excerpts: Strings
    words: Strings
    """Sorted, as `terms` are."""
    terms: Strings
    word_terms: np.ndarray
    """The number of each word's term."""
    term_totals: np.ndarray
    """How often each term occurs in the whole collection."""
    counts: Postings
    """How often each word occurs in a document."""
    weights: Postings
    """The BM25 score of each term in a document."""

    def term(self, word: str) -> str:
        """What a word is searched as. One that the collection lacks gets the lemma that suits the collection."""
        number = self.words.find(word)
        if number is not None:
            return self.terms[self.word_terms[number]]
        if self.language is None or self.total(word):
            return word
        return lemma_of(word, self.language, self.total)

    def total(self, term: str) -> int:
        number = self.terms.find(term)
        return 0 if number is None else int(self.term_totals[number])

    def scores(self, term: str) -> np.ndarray:
        """The BM25 score of `term` in each document, which is 0 where it is absent."""
        scores = np.zeros(len(self.names))
        number = self.terms.find(term)
        if number is not None:
            span = slice(*self.weights.starts[number : number + 2])
            scores[self.weights.documents[span]] = self.weights.values[span]
        return scores


def _excerpt(text: str) -> str:
    first_words = itertools.islice(re.finditer(r"\S+", text), EXCERPT // 2)
    return " ".join(word[0] for word in first_words)[:EXCERPT]


def _count_words(tokens: np.ndarray, starts: Sequence[int]) -> Postings:
    from scipy.sparse import csr_array

    counts = csr_array((np.ones(len(tokens), np.float32), tokens, np.array(starts, np.int64))).tocsc()
    counts.sum_duplicates()
    return Postings(counts.data, counts.indices.astype(np.int32), counts.indptr)


def _weigh_terms(tokens: np.ndarray, starts: Sequence[int], terms: Sequence[str]) -> Postings:
    """Lucene's BM25, as bm25s computes it for every term in every document."""
    import bm25s

    numbers = {term: number for number, term in enumerate(terms)}
    shared = np.array(list(numbers.values()), object)  # so that the lists hold one int for a term, not one for a token
    documents = [shared[tokens[start:end]].tolist() for start, end in itertools.pairwise(starts)]
    scorer = bm25s.BM25(method="lucene")
    scorer.index((documents, numbers), create_empty_token=False, show_progress=False)
    return Postings(scorer.scores["data"], scorer.scores["indices"], scorer.scores["indptr"])


def build_index(documents: Iterable[Document], language: str | None, workers: int = 1) -> Index:
    """Index documents by their lemmas in `language` or, with none, by their words as they are."""
    numbers = defaultdict[str, int](itertools.count().__next__)  # each word's, in the order of first sight
    running_text, starts = array("i"), [0]
    names, excerpts, capitals = [], [], Capitals()
    for name, text in progress("index", None, " documents", iterable=documents, leave=False):
        running_text.extend(map(numbers.__getitem__, split_words(text)))
        starts.append(len(running_text))
        names.append(name)
        excerpts.append(_excerpt(text))
        if language:
            capitals.count(text)
    if not numbers:
        raise EmptyCorpusError("the collection has no words")

    words = sorted(numbers)
    sorted_numbers = np.argsort([numbers[word] for word in words]).astype(np.int32)
    tokens = sorted_numbers[running_text]
    if language:
        totals = dict(zip(words, np.bincount(tokens).tolist()))
        lemmas = lemmatize_types(totals, language, workers, capitals.name_chances(totals))
    else:
        lemmas = dict(zip(words, words))
    terms = sorted(set(lemmas.values()))
    term_numbers = {term: number for number, term in enumerate(terms)}
    word_terms = np.array([term_numbers[lemmas[word]] for word in words], np.int32)
    return Index(
        language,
        names=Strings.of(names),
        excerpts=Strings.of(excerpts),
        words=Strings.of(words),
        terms=Strings.of(terms),
        word_terms=word_terms,
        term_totals=np.bincount(word_terms[tokens]),
        counts=_count_words(tokens, starts),
        weights=_weigh_terms(word_terms[tokens], starts, terms),
    )
