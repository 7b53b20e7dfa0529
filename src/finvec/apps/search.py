"""Chapter 7 of the thesis: search widened by near words, and alternative queries."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from finvec.apps.search_index import Index, split_words
from finvec.corpus.lemmas.lemmatize import has_lemmas, lemma_of
from finvec.errors import FinvecError, UnknownWordError
from finvec.io.decoding import normalize
from finvec.vectors.geometry import unit
from finvec.vectors.lookup import WRITTEN_WORD
from finvec.vectors.model import Vectors
from finvec.vectors.ranking import Neighbour, best

Ranking = Literal["widened", "lemmas", "forms", "dual"]
NEIGHBOURS, NEAR_WORDS, NEAR_WEIGHT = 10, 3, 0.3
"""Of a word's NEIGHBOURS, up to NEAR_WORDS that the collection has are searched too, at this share of their score."""
DUAL_WEIGHT = 0.5
"""A standard deviation of the vectors' fit adds this much to a BM25 score."""


class Hit(NamedTuple):
    name: str
    excerpt: str
    score: float
    matched: list[str]
    """The searched terms that the document has."""


class SearchResult(NamedTuple):
    hits: list[Hit]
    near_words: dict[str, list[Neighbour]]
    """For each word of the query, the other terms that were searched for."""
    asked: list[str]
    """The words that the model was asked about, as it writes them."""
    read_otherwise: dict[str, str]
    """The term of each word of the query that is itself another term, as tulla for tuli."""


def index_language(vectors: Vectors, ranking: Ranking) -> str | None:
    """The language by whose lemmas a ranking needs the collection indexed, if any."""
    if ranking == "dual" and vectors.context is None:
        raise FinvecError(f"{vectors.name} has no output vectors, which the ranking 'dual' needs")
    return vectors.language if ranking != "forms" and has_lemmas(vectors.language) else None


def corpus_lemmas(vectors: Vectors) -> dict[str, str]:
    """The lemmas that a lemma model's corpus gave its words, so that a collection is read in the same way."""
    if not vectors.about.has_lemmas:
        return {}
    return {word: word for word in vectors.words} | vectors.lexicon.forms


def _query_words(words: list[str], query: str) -> list[str]:
    if not words:
        raise FinvecError(f"the query '{query}' has no words")
    return words


@dataclass
class Searcher:
    """Ranks the documents of an index that was built for `index_language(vectors, ranking)`."""

    vectors: Vectors
    index: Index
    ranking: Ranking = "widened"

    def search(self, query: str, top: int = 10) -> SearchResult:
        """The query is read as running text, just as the documents were."""
        terms = {word: self._term(word) for word in _query_words(split_words(query), query)}
        total = np.zeros(len(self.index.names))
        near_words, asked = {}, []
        for written, known in self._words_with_vectors(query):
            own_terms = list(map(self._term, split_words(written)))
            own_scores = np.array([self.index.scores(term) for term in own_terms])
            scores = own_scores.sum(axis=0)
            near = self._near_terms(known, own_terms) if known and self.ranking == "widened" else []
            if known and near:
                asked.append(known)
                near_words[written] = near
                # A near word stands in for the query's word, and adds nothing where that is there itself.
                stand_ins = [NEAR_WEIGHT * closeness * self.index.scores(term) for term, closeness in near]
                scores = np.where(own_scores.all(axis=0), scores, np.max([scores, *stand_ins], axis=0))
            total += scores
        if self.ranking == "dual":
            asked = self.vectors.read(query)
            total += DUAL_WEIGHT * self._fit(asked)
        searched = [*terms.values(), *(near.word for found in near_words.values() for near in found)]
        read_otherwise = {word: term for word, term in terms.items() if term != word and self.index.total(word)}
        return SearchResult(self._hits(total, searched, top), near_words, asked, read_otherwise)

    def _term(self, word: str) -> str:
        """A word's term in the index. A word that the collection lacks gets the lemma that suits the collection."""
        index, language = self.index, index_language(self.vectors, self.ranking)
        number = index.words.find(word)
        if number is not None:
            return index.terms[index.word_terms[number]]
        if language is None or index.total(word):
            return word
        return (self.vectors.lexicon.corpus_lemma(word) or lemma_of(word, language, index.total)).lower()

    def _hits(self, total: np.ndarray, searched: list[str], top: int) -> list[Hit]:
        having = {term: self.index.scores(term) > 0 for term in searched}
        hits = []
        for document in best(total, top):
            if total[document] > 0:
                matched = [term for term in having if having[term][document]]
                name, excerpt = self.index.names[document], self.index.excerpts[document]
                hits.append(Hit(name, excerpt, float(total[document]), matched))
        return hits

    def _words_with_vectors(self, query: str) -> Iterator[tuple[str, str | None]]:
        """Each word of the query, and the model's word for it if that has a vector. Numbers get none.

        The index splits linja-auto in two, but it is one word here if the model has it.
        """
        for written in WRITTEN_WORD.findall(normalize(query).lower()):
            parts = split_words(written)
            whole = self.vectors.read(written) if len(parts) > 1 else []
            if len(whole) == 1 and not written[0].isdigit() and self.vectors.find_exact(whole[0])[0] is not None:
                yield written, whole[0]
                continue
            for part in parts:
                spellings = map(self.vectors.spelling, (self._term(part), part) if part.isalpha() else ())
                yield part, next((word for word in spellings if self.vectors.find_exact(word)[1] is not None), None)

    def _near_terms(self, word: str, own_terms: list[str]) -> list[Neighbour]:
        """The terms of the word's nearest neighbours that the collection has."""
        row, vector = self.vectors.find_exact(word)
        assert vector is not None
        near: dict[str, Neighbour] = {}
        for neighbour in self.vectors.nearest(vector, NEIGHBOURS, without=[row]):
            term = self._neighbours_term(neighbour.word)
            if neighbour.score > 0 and term not in own_terms and self.index.total(term):
                near.setdefault(term, Neighbour(term, neighbour.score, neighbour.count))
            if len(near) == NEAR_WORDS:
                break
        return list(near.values())

    def _neighbours_term(self, word: str) -> str:
        """A lemma model's tuli is fire, and must not be searched as the form of tulla that is spelt the same."""
        lowered = word.lower()
        if self.vectors.about.has_lemmas and (self.index.total(lowered) or self.vectors.lexicon.corpus_lemma(word)):
            return lowered
        return self._term(lowered)

    @cached_property
    def _centroids(self) -> np.ndarray:
        """The direction of each document's output vectors, or zeros if the model knows none of its words."""
        from scipy.sparse import csc_array

        assert self.vectors.context is not None
        words, postings = self.index.words, self.index.postings
        rows = (self.vectors.row(self.vectors.reader.word(word)) for word in words)
        known = {number: row for number, row in enumerate(rows) if row is not None}
        counts = postings.counts.astype(np.float32)
        matrix = csc_array((counts, postings.documents, postings.starts), (len(self.index.names), len(words)))
        return unit(matrix[:, list(known)] @ unit(self.vectors.context[list(known.values())]))

    def _fit(self, words: list[str]) -> np.ndarray:
        """The query's input vectors against each document's output vectors (Nalisnick et al. 2016).

        The result is in standard deviations above the worst fit. The cosines themselves are mostly negative, so the
        0 of a document with no known word would be among the best.
        """
        fit = np.zeros(len(self.index.names))
        inputs = [vector for _, vector in map(self.vectors.find_exact, words) if vector is not None]
        known = self._centroids.any(axis=1)
        if inputs and known.any():
            cosines = (self._centroids @ unit(np.array(inputs)).mean(axis=0))[known]
            fit[known] = (cosines - cosines.min()) / (cosines.std() or 1)
        return fit


def alternatives(vectors: Vectors, query: str, top: int = 10) -> list[Neighbour]:
    """The query with one word replaced by a neighbour, ranked by the cosine of the two phrases' mean vectors.

    The query is read as running text. An alternative's count is that of its new word.
    """

    def lemma(word: str) -> str:
        is_lemma = vectors.about.has_lemmas or not has_lemmas(vectors.language)
        return word.lower() if is_lemma else lemma_of(word, vectors.language).lower()

    words = _query_words(vectors.read(query), query)
    tokens = vectors.tokenizer(query)
    typed = tokens if len(tokens) == len(words) else words  # which differ if the model joins a phrase
    found = {place: vectors.find_exact(word) for place, word in enumerate(words)}
    known = {place: unit(vector) for place, (_, vector) in found.items() if vector is not None}
    if not known:
        raise UnknownWordError(" ".join(str(vectors.lookup(word)) for word in words))
    phrase = np.sum(list(known.values()), axis=0)
    own_lemmas = set(map(lemma, words))
    queries = []
    for place, vector in known.items():
        for near in vectors.nearest(vector, max(top, NEIGHBOURS), without=[found[place][0]]):
            if lemma(near.word) not in own_lemmas:
                cosine = float(unit(phrase) @ unit(phrase - vector + unit(vectors[near.word])))
                queries.append(
                    Neighbour(" ".join([*typed[:place], near.word, *typed[place + 1 :]]), cosine, near.count)
                )
    return sorted(queries, key=lambda alternative: -alternative.score)[:top]
