"""Chapter 7 of the thesis: search widened by near words, and alternative queries."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from finvec.apps.collection import Index, split_words
from finvec.corpus.lemmas.lemmatize import has_lemmas, lemma_of
from finvec.errors import FinvecError, UnknownWordError
from finvec.vectors.geometry import unit
from finvec.vectors.model import Neighbour, Vectors
from finvec.vectors.ranking import best

Ranking = Literal["widened", "lemmas", "forms", "dual"]
NEIGHBOURS, NEAR_WORDS, NEAR_WEIGHT = 10, 3, 0.3
"""Of a word's NEIGHBOURS, up to NEAR_WORDS that the collection has are searched too, at this share of their score."""
DUAL_WEIGHT = 0.5
"""What a standard deviation of the vectors' fit adds to a BM25 score."""


class Hit(NamedTuple):
    name: str
    excerpt: str
    score: float
    matched: list[str]
    """The searched terms that the document has."""


class Found(NamedTuple):
    hits: list[Hit]
    near_words: dict[str, list[str]]
    """For each word of the query, the others that were searched for."""
    asked: list[str]
    """The words that the model was asked about."""


def index_language(vectors: Vectors, ranking: Ranking) -> str | None:
    """The language by whose lemmas a ranking needs the collection indexed, if any."""
    if ranking == "dual" and vectors.context is None:
        raise FinvecError(f"{vectors.name} has no output vectors, which the ranking 'dual' needs")
    return vectors.language if ranking != "forms" and has_lemmas(vectors.language) else None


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

    def search(self, query: str, top: int = 10) -> Found:
        words = _query_words(split_words(query), query)
        total = np.zeros(len(self.index.names))
        near_words, asked = {}, []
        for word in words:
            scores = self.index.scores(self.index.term(word))
            known = self._known_form(word) if self.ranking == "widened" else None
            near = self._near_terms(known, self.index.term(word)) if known else []
            if known and near:
                asked.append(known)
                near_words[word] = [term for term, _ in near]
                # A near word stands in for the query's word, and adds nothing where that is there itself.
                stand_ins = [NEAR_WEIGHT * closeness * self.index.scores(term) for term, closeness in near]
                scores = np.where(scores > 0, scores, np.max(stand_ins, axis=0))
            total += scores
        if self.ranking == "dual":
            asked = words
            total += DUAL_WEIGHT * self._fit(words)
        searched = [*map(self.index.term, words), *(term for terms in near_words.values() for term in terms)]
        return Found(self._hits(total, searched, top), near_words, asked)

    def _hits(self, total: np.ndarray, searched: list[str], top: int) -> list[Hit]:
        having = {term: self.index.scores(term) > 0 for term in searched}
        hits = []
        for document in best(total, top):
            if total[document] > 0:
                matched = [term for term in having if having[term][document]]
                name, excerpt = self.index.names[document], self.index.excerpts[document]
                hits.append(Hit(name, excerpt, float(total[document]), matched))
        return hits

    def _known_form(self, word: str) -> str | None:
        """The word's term or else the word, whichever the model has a vector for. Numbers are not widened."""
        forms = (self.index.term(word), word) if word.isalpha() else ()
        return next((form for form in forms if self.vectors.find(form)[1] is not None), None)

    def _near_terms(self, word: str, own_term: str) -> list[Neighbour]:
        """The terms of the word's nearest neighbours that the collection has."""
        near: dict[str, float] = {}
        for neighbour, closeness in self.vectors.similar(word, NEIGHBOURS, warn=False):
            term = self.index.term(neighbour.lower())
            if closeness > 0 and term != own_term and self.index.total(term):
                near.setdefault(term, closeness)
            if len(near) == NEAR_WORDS:
                break
        return [Neighbour(*pair) for pair in near.items()]

    @cached_property
    def _centroids(self) -> np.ndarray:
        """The direction of each document's output vectors, or zeros if the model knows none of its words."""
        from scipy.sparse import csc_array

        assert self.vectors.context is not None
        words, counts = self.index.words, self.index.counts
        rows = (self.vectors.row(self.vectors.spelling(words[number])) for number in range(len(words)))
        known = {number: row for number, row in enumerate(rows) if row is not None}
        matrix = csc_array((counts.values, counts.documents, counts.starts), (len(self.index.names), len(words)))
        return unit(matrix[:, list(known)] @ unit(self.vectors.context[list(known.values())]))

    def _fit(self, words: list[str]) -> np.ndarray:
        """The query's input vectors against each document's output vectors (Nalisnick et al. 2016).

        The result is in standard deviations above the worst fit. The cosines themselves are mostly negative, so the
        0 of a document with no known word would be among the best.
        """
        fit = np.zeros(len(self.index.names))
        inputs = [vector for _, vector in map(self.vectors.find, words) if vector is not None]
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
