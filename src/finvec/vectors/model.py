"""A model as its users see it. Look-up is in `lookup`, search in `ranking`, and its files in `model_folder`."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from finvec.config.sums import parse_sum
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError, UnknownWordError
from finvec.vectors import model_folder
from finvec.vectors.embed import Weighting, as_strings, mean_vectors, row_weights
from finvec.vectors.geometry import ROUNDING, principal_plane, unit
from finvec.vectors.lookup import Lexicon, Lookup, is_several_words, notes_on_list
from finvec.vectors.model_folder import StoredVectors
from finvec.vectors.ranking import Candidates, Neighbour
from finvec.vectors.running_text import TextReader

if TYPE_CHECKING:
    import pandas as pd
    from gensim.models import KeyedVectors

FEWEST_MAPPED = 3
Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class WordMap(NamedTuple):
    words: list[str]
    places: np.ndarray
    """Each word's first two principal components."""
    variance: np.ndarray
    """The share of variance that each component explains."""


@dataclass(eq=False, repr=False)
class Vectors(StoredVectors):
    """A model: `words`, most frequent first, and a row of `matrix` for each."""

    _reader: TextReader | None = field(default=None, init=False)

    def __repr__(self) -> str:
        return f"<Vectors {self.name}: {len(self.words):,} words, {self.matrix.shape[1]} dimensions>"

    @classmethod
    def load(cls, folder: Path, in_memory: bool = False) -> Self:
        """Open a model folder. Its arrays are memory-mapped or, with `in_memory`, read so that the folder may go."""
        return model_folder.read(folder, cls, in_memory)

    def save(self, folder: str | Path, replace: bool = False) -> None:
        """Write a folder that `finvec.load` opens. It must be new or empty or, with `replace`, hold a model."""
        model_folder.save_whole(self, Path(folder).expanduser(), replace)

    # The vocabulary

    @property
    def reader(self) -> TextReader:
        """The reader of running text. It is made anew after a step has given the model other words or another card."""
        kept = self._reader.lexicon if self._reader else None
        if not (kept and kept.words is self.words and kept.about is self.about and kept.read_forms is self.read_forms):
            self._reader = TextReader(Lexicon(self.words, self.about, self.read_forms))
        assert self._reader
        return self._reader

    @property
    def lexicon(self) -> Lexicon:
        return self.reader.lexicon

    @property
    def index(self) -> dict[str, int]:
        """The row of each word."""
        return self.lexicon.index

    @property
    def tokenizer(self) -> Tokenizer:
        return self.lexicon.tokenizer

    @property
    def is_in_frequency_order(self) -> bool:
        """False for a file without counts whose words are in alphabetical order."""
        return self.counts is not None or not self.lexicon.is_alphabetical

    @property
    def frequencies(self) -> np.ndarray:
        """`counts`, or what Zipf's law makes of the words' order. Where that says nothing, all words are equal."""
        if self.counts is not None:
            return self.counts
        if not self.is_in_frequency_order:
            return np.ones(len(self.words))
        return len(self.words) / np.arange(1, len(self.words) + 1)

    def row(self, word: str) -> int | None:
        """The row of exactly this word."""
        return self.lexicon.row(word)

    def count_of(self, row: int | None) -> int | None:
        """How often the word in a row occurred, if the model has counts."""
        return None if row is None or self.counts is None else int(self.counts[row])

    # From words to vectors

    def read(self, text: str) -> list[str]:
        """The words of running text as the model's corpus was read: in its case, as its lemmas, with its phrases."""
        return self.reader(text)

    def find_exact(self, word: str) -> tuple[int | None, np.ndarray | None]:
        """The row and the vector of a word that `read` gave. A subword model has vectors for words that have no row."""
        return self._row_and_vector(Lookup(word, word, "exact", self.row(word)))

    def spelling(self, word: str) -> str:
        """A word of a test or a list as this model writes it. In a file from elsewhere, all casings are one word."""
        return self.lexicon.resolve(word, keep_capitals=False).word

    def find(self, word: str) -> tuple[int | None, np.ndarray | None]:
        """The row and the vector of `spelling(word)`."""
        return self._row_and_vector(self.lexicon.resolve(word, keep_capitals=False))

    def lookup(self, word: str, suggest: bool = True) -> Lookup:
        """The model's word for a typed query, and how it was found. With `suggest`, an absent one gets spellings."""
        found = self.lexicon.resolve(word)
        row, vector = self._row_and_vector(found)
        if row is None:
            close = self.lexicon.close_spellings(found.word, self.lexicon.as_token(word)) if suggest else ()
            return replace(found, how="unknown" if vector is None else "ngrams", row=None, close=close)
        read_as = None if found.how == "lemma" else self.lexicon.corpus_lemma(found.word)
        return replace(found, count=self.count_of(row), read_as=read_as)

    def _row_and_vector(self, found: Lookup) -> tuple[int | None, np.ndarray | None]:
        """A row of zeros has no direction, so its word counts as unknown."""
        if found.row is not None and self.matrix[found.row].any():
            return found.row, self.matrix[found.row]
        (vector,) = self._from_ngrams([found.word])
        return None, vector if vector.any() else None

    def _from_ngrams(self, words: Sequence[str]) -> np.ndarray:
        """The vectors of words that are not in the vocabulary. One that has none of the model's n-grams gets zeros."""
        vectors = np.zeros((len(words), self.matrix.shape[1]), np.float32)
        single = np.flatnonzero([bool(word) and not is_several_words(word) for word in words])
        if self.subwords is None or not len(single):
            return vectors
        sums, counts = self.subwords.sums([words[at] for at in single.tolist()])
        has_any = sums.any(axis=1)
        sums, counts = sums[has_any], counts[has_any]
        joined_width = vectors.shape[1] - sums.shape[1]  # a joined part knows nothing of the word
        vectors[single[has_any], joined_width:] = sums / counts if self.mean is None else unit(sums) - self.mean
        return vectors

    def _require(self, word: str) -> tuple[int | None, np.ndarray]:
        """The row and the vector that `lookup(word)` describes."""
        row, vector = self._row_and_vector(self.lexicon.resolve(word))
        if vector is None:
            raise UnknownWordError(f"{self.name or 'The model'} does not know '{word}'.{self.lookup(word).hint}")
        return row, vector

    def _warn_of(self, words: Iterable[str]) -> None:
        """Tell the caller of a public method of words that are absent or rare, or that the corpus read otherwise."""
        for word in dict.fromkeys(words):
            found = self.lookup(word, suggest=False)
            for caution in found.notes if found.row is None else found.cautions:
                warnings.warn(caution, stacklevel=3)

    def __contains__(self, word: str) -> bool:
        row = self.lexicon.resolve(word).row
        return row is not None and bool(self.matrix[row].any())

    def __getitem__(self, words: str | Sequence[str]) -> np.ndarray:
        """A word's vector, or an array with a row for each of a list. A word of `self.words` gets its own row."""
        if not isinstance(words, str):
            rows = [self[word] for word in words]
            return np.array(rows, self.matrix.dtype).reshape(len(rows), self.matrix.shape[1])
        row = self.row(words)
        return self._require(words)[1] if row is None else self.matrix[row]

    # Neighbours

    @property
    def candidates(self) -> Candidates:
        return Candidates(self.matrix[: self.offered], self.norms[: self.offered], self.penalty)

    def nearest(self, vector: np.ndarray, top: int = 10, without: Collection[int | None] = ()) -> list[Neighbour]:
        """The words nearest to any vector, but for those in the rows `without`."""
        if top < 1:
            raise FinvecError(f"top is {top}. Allowed: 1 or more.")
        found = self.candidates.nearest(unit(vector.astype(np.float32)), top, without)
        return [Neighbour(self.words[row], score, self.count_of(row)) for row, score in found]

    def cosine(self, neighbour: Neighbour) -> float:
        """A neighbour's score without the hubness correction."""
        if self.penalty is None:
            return neighbour.score
        return neighbour.score + float(self.penalty[self.row(neighbour.word)])

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words."""
        return float(unit(self._require(first)[1]) @ unit(self._require(second)[1]))

    def similar(self, word: str | Iterable[str], top: int = 10, warn: bool = True) -> list[Neighbour]:
        """The nearest words to a word, or to the mean of a list of words, without those that were asked for.

        With `warn`, a query that is too rare to trust gives a warning.
        """
        words = [word] if isinstance(word, str) else as_strings(word, "words")
        if not words:
            raise FinvecError("give at least one word")
        distinct = {self.lexicon.resolve(word).word: word for word in words}
        near = self._nearest_to_sum([(1, word) for word in distinct.values()], top)
        self._warn_of(words if warn else ())
        return near

    def analogy(self, expression: str, top: int = 10, warn: bool = True) -> list[Neighbour]:
        """The words nearest to a sum such as `helsinki + japani - suomi`, without those in it."""
        terms = parse_sum(expression)
        for term in terms:
            self._check_term(term.word)
        near = self._nearest_to_sum(terms, top)
        self._warn_of([term.word for term in terms] if warn else ())
        return near

    def _nearest_to_sum(self, terms: Sequence[tuple[int, str]], top: int) -> list[Neighbour]:
        total, rows = np.zeros(self.matrix.shape[1], np.float32), []
        for sign, word in terms:
            row, vector = self._require(word)
            total += sign * unit(vector)
            rows.append(row)
        if np.linalg.norm(total) < ROUNDING:
            raise FinvecError("the words cancel out, and no word is near to zero")
        return self.nearest(total, top, rows)

    def _check_term(self, word: str) -> None:
        """Refuse what looks like one word of a sum, but may well be arithmetic."""
        found = self.lexicon.resolve(word)
        if found.may_be_difference:
            raise UnknownWordError(
                f"{self.name or 'The model'} does not know '{word}'. To subtract, put spaces around the minus."
            )
        if word[0].isdigit() and not found.word[:1].isdigit():
            raise FinvecError(f"'{word}': the words of a sum take no factors, and this model's words have no digits")

    # Lists of words, and texts

    def word_map(self, words: Sequence[str]) -> WordMap:
        """The known `words` on a plane. The map is empty if the model knows fewer than three of them."""
        vectors = {word: self._row_and_vector(self.lexicon.resolve(word))[1] for word in words}
        known = {word: vector for word, vector in vectors.items() if vector is not None}
        if len(known) < FEWEST_MAPPED or self.matrix.shape[1] < 2:
            return WordMap([], np.zeros((0, 2)), np.zeros(2))
        return WordMap(list(known), *principal_plane(np.array(list(known.values()))))

    def axis(self, poles: Iterable[Sequence[str]], words: str | Iterable[str], warn: bool = True) -> "pd.DataFrame":
        """Place words between pairs of poles: `word`, `score`, its 95% interval from `low` to `high`, and `count`.

        A high score is toward the pairs' second words. A word that the model does not know has no score.
        """
        import pandas as pd

        from finvec.vectors.axis import axis_scores, distinct_pairs

        pairs = distinct_pairs(poles, lambda word: self.lexicon.resolve(word).word)
        words = [words] if isinstance(words, str) else as_strings(words, "words")
        found = [self._row_and_vector(self.lexicon.resolve(word)) for word in words]
        unknown = np.full(self.matrix.shape[1], np.nan)
        placed = np.reshape([unknown if vector is None else vector for _, vector in found], (-1, len(unknown)))
        firsts, seconds = (np.array([self._require(word)[1] for word in pole]) for pole in zip(*pairs))
        scores = axis_scores(firsts, seconds, placed)
        counts = pd.array([self.count_of(row) for row, _ in found], "Int64")
        table = pd.DataFrame({"word": words, **scores._asdict(), "count": counts})
        if warn:
            self._warn_of(word for pair in pairs for word in pair)
            for note in self.list_notes(words):
                warnings.warn(note, stacklevel=2)
        return table

    def list_notes(self, words: Iterable[str]) -> list[str]:
        """Notes on a list of words, which may be long: a sentence for each kind of doubt."""
        return notes_on_list([self.lookup(word, suggest=False) for word in dict.fromkeys(words)])

    def embed(self, texts: str | Iterable[str], weighting: Weighting = "frequency") -> np.ndarray:
        """An array with a unit vector for each text, or one vector for one string.

        A text's vector is the mean of its words'. `frequency` gives common words less weight, `plain` all the same.
        """
        if weighting == "frequency" and not self.is_in_frequency_order:
            warnings.warn("the file's words are in alphabetical order, so all weigh the same", stacklevel=2)
            weighting = "plain"
        weights = row_weights(self.frequencies, weighting)

        def weighted_vectors(words: list[str]) -> np.ndarray:
            vectors = np.zeros((len(words), self.matrix.shape[1]), np.float32)
            known = {place: row for place, row in enumerate(map(self.row, words)) if row is not None}
            rows = list(known.values())
            vectors[list(known)] = weights[rows, None] * unit(self.matrix[rows])
            absent = np.flatnonzero(~vectors.any(axis=1))
            vectors[absent] = unit(self._from_ngrams([words[place] for place in absent]))
            return vectors

        listed = [texts] if isinstance(texts, str) else as_strings(texts, "texts")
        means = mean_vectors(listed, self.reader, weighted_vectors, self.matrix.shape[1])
        return means[0] if isinstance(texts, str) else means

    def uses(self, collection: Paths, word: str, near: str | None = None, **options: Any) -> "pd.DataFrame":
        """A row for each occurrence of a word in files of text, with its sentence and its sense: see docs/uses.md.

        `options` say how the files are read, as the keys of a corpus do: `field="body"`, for example.
        """
        from finvec.parallel import safe_workers
        from finvec.usage.uses import find_uses, open_concordance  # the one import from a later stage

        text = open_concordance(self, collection, workers=safe_workers(), **options)
        return find_uses(self, text, word, near).frame()

    def to_gensim(self, forms: bool = True) -> "KeyedVectors":
        """A copy of the vectors for gensim.

        With `forms`, a lemma model's copy reads each form as its corpus did. A form is only a key to its lemma's row,
        and so never turns up as a neighbour.
        """
        from gensim.models import KeyedVectors

        keyed = KeyedVectors(self.matrix.shape[1])
        keyed.vectors = np.array(self.matrix, np.float32)
        keyed.index_to_key = list(self.words)
        keyed.key_to_index = self.index | (self.lexicon.form_rows() if forms else {})
        if self.counts is not None:
            keyed.expandos["count"] = np.array(self.counts)
        return keyed
