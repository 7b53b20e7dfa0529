"""Which words of a vocabulary are forms of one lemma."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.lemmas.lemmatize import has_lemmas, lemma_of, lemmatize_types
from finvec.corpus.vocabulary import rough_count, write_forms


def find_lemmas(
    words: Sequence[str], counts: np.ndarray | None, language: str, options: TokenOptions | None, workers: int
) -> dict[str, str]:
    """The lower-case lemma of each word. Nothing, if the words are lemmas already or the language has none."""
    if (options and options.lemmas) or not has_lemmas(language):
        return {}
    if counts is None:  # as in a vector file, which lists its words by frequency
        counts = np.array([rough_count(row, len(words)) for row in range(len(words))])
    lemmas = lemmatize_types(dict(zip(words, counts.tolist())), language, workers)
    return {word: lemma.lower() for word, lemma in lemmas.items()}


def group_inflections(
    words: Sequence[str],
    counts: np.ndarray | None,
    language: str,
    options: TokenOptions | None,
    path: Path,
    workers: int,
) -> None:
    """Write what `find_lemmas` finds to `path`. A word with a tab, as a vector file may have, is left out."""
    lemmas = find_lemmas(words, counts, language, options, workers)
    write_forms(path, {word: lemma for word, lemma in lemmas.items() if "\t" not in word})


class Inflections:
    """The rows of each lemma's forms in one model."""

    def __init__(self, index: Mapping[str, int], lemmas: Mapping[str, str], language: str) -> None:
        self._index, self._lemmas, self._language = index, lemmas, language
        self._forms = defaultdict(list)
        for word, lemma in lemmas.items():
            if word != lemma and word in index:
                self._forms[lemma].append(index[word])

    def rows(self, word: str) -> list[int]:
        """`word` and the other forms of its lemma, as far as the model has them."""
        lemma = self._lemmas.get(word, word)
        if self._lemmas and word not in self._index and word not in self._lemmas and word not in self._forms:
            lemma = lemma_of(word, self._language, lambda lemma: len(self._forms.get(lemma, ()))).lower()
        own = [self._index[lemma]] if lemma in self._index and self._lemmas.get(lemma, lemma) == lemma else []
        return own + self._forms.get(lemma, [])
