"""A collection's text with the lemma of each word, in which a word is found in all its forms."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from finvec.corpus.articles import Article
from finvec.corpus.lemmas.lemmatize import has_lemmas, lemma_of, lemmatize_types
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.progress import progress
from finvec.usage.chunking import build_concordance
from finvec.usage.concordance import Concordance
from finvec.usage.strings import Strings

MOST_EDITS = 2
"""How far a close spelling may be from the word."""


@dataclass(frozen=True)
class Lemmatized:
    """A collection's text in lower-case word forms, and the lemma of each form."""

    forms: Concordance
    lemmas: Strings
    """In alphabetical order. In a language that finvec cannot lemmatize, the forms themselves."""
    form_lemmas: np.ndarray
    commonest_forms: np.ndarray
    """Of each lemma."""

    @cached_property
    def text(self) -> Concordance:
        """The collection's text in lemmas."""
        return replace(self.forms, words=self.lemmas, tokens=self.form_lemmas[self.forms.tokens])

    def lemma(self, word: str, language: str) -> str:
        """A word's lemma. One that is a lemma in the collection stands for itself, even if it is also a form."""
        if self.lemmas.find(word) is not None:
            return word
        form = self.forms.words.find(word)
        if form is not None:
            return self.lemmas[self.form_lemmas[form]]
        return lemma_of(word, language, self._count).lower() if has_lemmas(language) else word

    def _count(self, lemma: str) -> int:
        number = self.lemmas.find(lemma)
        return 0 if number is None else self.text.counts[number]

    def occurrences(self, words: list[str], language: str) -> np.ndarray:
        """The positions at which `words` follow each other in a sentence, each as it is or in another form."""
        positions, *others = (self._positions(word, language) for word in words)
        for offset, later in enumerate(others, 1):
            positions = positions[np.isin(positions + offset, later)]
            positions = positions[self.forms.sentences_of(positions) == self.forms.sentences_of(positions + offset)]
        return positions

    def _positions(self, word: str, language: str) -> np.ndarray:
        is_its_form = self.form_lemmas == self.lemmas.find(self.lemma(word, language))
        form = self.forms.words.find(word)
        if form is not None:
            is_its_form[form] = True
        return np.flatnonzero(is_its_form[self.forms.tokens])

    def close_spellings(self, word: str) -> list[str]:
        """Up to five lemmas within a few edits, the nearest and commonest first."""
        from rapidfuzz import distance, process

        common_first = self.lemmas.take(np.argsort(-self.text.counts, kind="stable"))
        matches = process.extract(word, common_first, scorer=distance.OSA.distance, score_cutoff=MOST_EDITS)
        return [match for match, _, _ in matches]


def lemmatize(articles: Iterable[Article], tokenizer: Tokenizer, language: str, workers: int = 1) -> Lemmatized:
    """Index a text, and find its lemmas as those of a corpus are found."""
    articles, capitals = progress("index", None, " documents", iterable=articles), Capitals()
    text = build_concordance(articles, tokenizer, workers=workers, capitals=capitals)
    forms = list(text.words)
    lemma_of = dict(zip(forms, forms))
    if has_lemmas(language):
        counts = dict(zip(forms, text.counts.tolist()))
        lemma_of = lemmatize_types(counts, language, workers, capitals.name_chances(counts))
    lemmas, form_lemmas = Strings.numbered([lemma_of[form].lower() for form in forms])
    by_count = np.argsort(-text.counts, kind="stable")
    _, firsts = np.unique(form_lemmas[by_count], return_index=True)
    return Lemmatized(text, lemmas, form_lemmas, by_count[firsts])
