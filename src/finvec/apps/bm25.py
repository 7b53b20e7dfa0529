"""A collection as arrays of word numbers, and BM25 over it."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import csr_array

K1, B = 1.5, 0.75


class WordCounts:
    """`matrix` has a row for each document and a column for each of `words`, with an entry of 1 for each occurrence."""

    def __init__(self, documents: Iterable[Iterable[str]]) -> None:
        numbers = defaultdict[str, int](itertools.count().__next__)
        columns, starts = array("i"), [0]
        for words in documents:
            columns.extend(map(numbers.__getitem__, words))
            starts.append(len(columns))
        self.words = list(numbers)
        self.matrix = csr_array((np.ones(len(columns), np.float32), columns, starts), (len(starts) - 1, len(numbers)))

    def words_of(self, document: int) -> list[str]:
        start, end = self.matrix.indptr[document : document + 2]
        return [self.words[column] for column in np.unique(self.matrix.indices[start:end])]

    def totals(self) -> dict[str, int]:
        return dict(zip(self.words, np.bincount(self.matrix.indices).tolist()))


class Bm25:
    """Lucene's formula. Only the terms that are asked for are ever weighted."""

    def __init__(self, counts: WordCounts, terms: Mapping[str, str]) -> None:
        """`terms` gives the term that each word counts as."""
        self._forms = defaultdict(list)
        for column, word in enumerate(counts.words):
            self._forms[terms[word]].append(column)
        self._counts, lengths = counts.matrix.tocsc(), np.diff(counts.matrix.indptr)
        self._damping = K1 * (1 - B + B * lengths / lengths.mean())

    def __contains__(self, term: str) -> bool:
        return term in self._forms

    def scores(self, term: str) -> np.ndarray:
        """Of each document; zero where the term is absent."""
        counts = self._counts[:, self._forms.get(term, [])].sum(1)
        having = np.count_nonzero(counts)
        return np.log1p((len(counts) - having + 0.5) / (having + 0.5)) * counts / (counts + self._damping)
