"""A word's sentences in a collection, in all its forms and grouped by sense. docs/uses.md describes them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Article
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError, UnknownWordError
from finvec.usage import senses
from finvec.usage.collection import Paths, open_collection
from finvec.usage.concordance import Concordance
from finvec.usage.lemmatized import Lemmatized, lemmatize
from finvec.vectors.geometry import unit

if TYPE_CHECKING:
    import pandas as pd

    from finvec.vectors.model import Vectors

CAVEAT = "The groups are found by the word's company alone. A group may be a topic or a set phrase, and not a sense."
NAMING_WORDS = 5
SHORTEST_NAME = 3
EXAMPLES = 3
WORDS_IN_EXAMPLE, WORDS_IN_TABLE = 14, 100
"""A sentence is cut at this many words before and after the word."""
CANDIDATES_PER_EXAMPLE = 50
"""How far down a ranking to look for sentences that are not repeats."""


class Example(NamedTuple):
    """An occurrence in its sentence, with the attributes of its document."""

    before: str
    form: str
    after: str
    document: dict[str, Any]


@dataclass(frozen=True)
class Sense:
    """A group of occurrences, and the words that mark its contexts."""

    number: int
    """From 1, the commonest first."""
    words: list[str]
    count: int
    share: float


@dataclass(frozen=True)
class Uses:
    """The occurrences of one word."""

    word: str
    text: Concordance
    positions: np.ndarray
    groups: np.ndarray
    """Each occurrence's place in `senses`."""
    typicality: np.ndarray
    senses: list[Sense]
    likeness: np.ndarray | None
    """How like the word `near` each occurrence is, if one was asked for."""

    @property
    def count(self) -> int:
        return len(self.positions)

    def typical(self, sense: int, top: int = EXAMPLES) -> list[Example]:
        """The most typical sentences of the sense that has this number."""
        members = self.groups == sense - 1
        return _best_examples(self.text, self.positions[members], self.typicality[members], top)

    def nearest(self, top: int) -> list[Example]:
        """The sentences in which the word is most like the word `near`."""
        assert self.likeness is not None
        return _best_examples(self.text, self.positions, self.likeness, top)

    def frame(self) -> pd.DataFrame:
        """A row for each occurrence: in the order of the text or, with `near`, by falling likeness."""
        import pandas as pd

        quotes = self.text.quotes(self.positions, WORDS_IN_TABLE)
        names = [", ".join(sense.words) for sense in self.senses]
        table = pd.DataFrame(
            {
                "sentence": list(map(str, quotes)),
                "form": [quote.form for quote in quotes],
                "sense": self.groups + 1,
                "sense_words": [names[group] for group in self.groups],
                "start": [len(quote.before) for quote in quotes],
            }
        )
        if self.likeness is not None:
            table["likeness"] = self.likeness
        documents, rows = np.unique(self.text.documents_of(self.positions), return_inverse=True)
        attributes = pd.DataFrame(map(self.text.document, documents)).iloc[rows].reset_index(drop=True)
        table = table.join(attributes.rename(columns={name: f"{name}_of_document" for name in table}))
        if self.likeness is not None:
            return table.sort_values("likeness", ascending=False, kind="stable", ignore_index=True)
        return table


def _token_options(model: Vectors) -> TokenOptions:
    """The model's options that say where a word ends."""
    own = model.token_options or TokenOptions(hyphens="keep")
    return TokenOptions(hyphens=own.hyphens, colons=own.colons, digits=own.digits)


def open_concordance(model: Vectors, paths: Paths, cache: bool = True, workers: int = 1, **reading: Any) -> Lemmatized:
    """A collection, split into words as the model's corpus was. `reading` has a corpus's keys, such as `field`."""
    collection, options = open_collection(paths, **reading), _token_options(model)

    def build() -> Lemmatized:
        articles = (article._replace(attributes=_attributes(article)) for article in collection.documents())
        return lemmatize(articles, Tokenizer(options), model.language, workers)

    return collection.cached(Lemmatized, [options.model_dump(), model.language], build) if cache else build()


def _attributes(article: Article) -> dict[str, object]:
    """A document's own attributes. One that has no title among them is named by its file and its place there."""
    return {**article.attributes} if article.attribute("title") else {**article.attributes, "document": article.title}


def find_uses(model: Vectors, collection: Lemmatized, word: str, near: str | None = None) -> Uses:
    """The occurrences of a word, which the model need not know, grouped by sense."""
    parts = _parts(model, word)
    positions = collection.occurrences(parts, model.language)
    if not len(positions):
        close = ", ".join(collection.close_spellings(" ".join(parts)))
        hint = f" Close spellings: {close}." if close else ""
        raise UnknownWordError(f"'{word}' does not occur in the collection.{hint}")
    text, word_vectors = collection.text, _word_vectors(model, collection)
    company = senses.company_of(text, positions, word_vectors)
    grouping = senses.group_occurrences(text, positions, company)

    described = []
    for group, scores in enumerate(grouping.word_scores):
        members = grouping.groups == group
        is_best_here = (scores > 0) & (scores == grouping.word_scores.max(axis=0))
        ranked = company.words[is_best_here][np.argsort(-scores[is_best_here], kind="stable")]
        names = [name for name in text.words.take(ranked[: 4 * NAMING_WORDS]) if len(name) >= SHORTEST_NAME]
        described.append(Sense(group + 1, names[:NAMING_WORDS], int(members.sum()), float(members.mean())))

    likeness = None
    if near is not None:
        likeness = senses.likeness(company, _direction(model, collection, near, word_vectors))
    lemma = collection.lemma(parts[0], model.language) if len(parts) == 1 else word
    return Uses(lemma, collection.forms, positions, grouping.groups, grouping.typicality, described, likeness)


def _parts(model: Vectors, word: str) -> list[str]:
    """The tokens of a query: several for a phrase, or for linja-auto where the model's corpus split at hyphens."""
    parts = Tokenizer(_token_options(model))(word)
    if not parts:
        raise FinvecError(f"'{word}' has no letters, so it is no word of the model's kind")
    return parts


def _word_vectors(model: Vectors, collection: Lemmatized) -> senses.WordVectors:
    """A lemma has the model's vector for it or, as a model of word forms may lack that, for its commonest form."""
    rows_by_word = {word.lower(): row for row, word in reversed(list(enumerate(model.words)))}

    def word_vectors(numbers: np.ndarray) -> np.ndarray:
        lemmas = collection.lemmas.take(numbers)
        forms = collection.forms.words.take(collection.commonest_forms[numbers])
        rows = np.array(
            [rows_by_word.get(lemma, rows_by_word.get(form, -1)) for lemma, form in zip(lemmas, forms)], int
        )
        return unit(model.matrix[rows]) * (rows >= 0)[:, None]

    return word_vectors


def _direction(model: Vectors, collection: Lemmatized, near: str, word_vectors: senses.WordVectors) -> np.ndarray:
    """A word's vector and, where the collection has the word, its average context."""
    positions = collection.occurrences(_parts(model, near), model.language)
    if not len(positions):
        return unit(model[near])
    company = senses.company_of(collection.text, positions[senses.even_sample(len(positions))], word_vectors)
    context = unit(company.contexts.sum(axis=0) @ company.vectors)
    return unit(context + unit(model[near])) if near in model else context


def _best_examples(text: Concordance, positions: np.ndarray, scores: np.ndarray, top: int) -> list[Example]:
    """The different sentences that have the highest scores."""
    ranked = positions[np.argsort(-scores, kind="stable")[: top * CANDIDATES_PER_EXAMPLE]]
    sentences = text.quotes(ranked, WORDS_IN_TABLE)
    best: dict[str, int] = {}
    for position, sentence in zip(ranked.tolist(), sentences):
        best.setdefault(str(sentence), position)
    chosen = np.array(list(best.values())[:top], int)
    quotes, documents = text.quotes(chosen, WORDS_IN_EXAMPLE), text.documents_of(chosen)
    return [Example(*quote, text.document(document)) for quote, document in zip(quotes, documents)]
