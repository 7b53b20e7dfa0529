"""A model as its users see it. Look-up is in `lexicon`, search in `ranking`, and files in `store`."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.config.sums import parse_sum
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError, UnknownWordError
from finvec.vectors.card import Card
from finvec.vectors.embed import Weighting, embed
from finvec.vectors.formats import convert
from finvec.vectors.geometry import lengths, principal_plane, unit
from finvec.vectors.lookup import Lexicon, Lookup, is_several_words
from finvec.vectors.ngrams import Subwords
from finvec.vectors.ranking import Candidates

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

ROUNDING = 1e-5
"""A sum of unit vectors that is shorter than this is zero."""
FEWEST_MAPPED = 3


class Neighbour(NamedTuple):
    word: str
    score: float
    """The cosine, less the model's hubness correction if it has one."""


class WordMap(NamedTuple):
    words: list[str]
    places: np.ndarray
    """Each word's first two principal components."""
    variance: np.ndarray
    """The share of variance that each component explains."""


@dataclass(eq=False, repr=False)
class Vectors:
    """A model: `words`, most frequent first, and a row of `matrix` for each."""

    words: list[str]
    matrix: np.ndarray
    about: Card = field(default_factory=Card)
    """What `model.json` says of it."""
    counts: np.ndarray | None = None
    context: np.ndarray | None = None
    """The output vectors, where the method has them."""
    subwords: Subwords | None = None
    mean: np.ndarray | None = None
    """What centring subtracted from each unit vector."""
    penalty: np.ndarray | None = None
    """The correction for hubness and rarity: what is taken off each candidate's cosine."""
    read_forms: Callable[[], dict[str, str]] = dict
    """Gives the lemma of each inflected form in a lemma model's corpus."""
    owner: object = None
    """A library's object, kept alive because the arrays are views of its memory."""
    _lexicon: Lexicon | None = field(default=None, init=False)

    def __repr__(self) -> str:
        return f"<Vectors {self.name}: {len(self.words):,} words, {self.matrix.shape[1]} dimensions>"

    @property
    def name(self) -> str:
        return self.about.name

    @property
    def language(self) -> str:
        return self.about.language

    @property
    def card(self) -> dict[str, Any]:
        """`about` as plain data, as `model.json` has it."""
        return self.about.model_dump()

    @property
    def token_options(self) -> TokenOptions | None:
        """None for a file from elsewhere."""
        return self.about.tokens

    @property
    def offered(self) -> int:
        """How many of the words are candidates for a neighbour list."""
        return min(self.about.candidates or len(self.words), len(self.words))

    @property
    def frequencies(self) -> np.ndarray:
        """`counts` or, where a file gives only the order of its words, what Zipf's law makes of that."""
        if self.counts is not None:
            return self.counts
        return len(self.words) / np.arange(1, len(self.words) + 1)

    @cached_property
    def norms(self) -> np.ndarray:
        return lengths(self.matrix)

    @property
    def candidates(self) -> Candidates:
        return Candidates(self.matrix[: self.offered], self.norms[: self.offered], self.penalty)

    @property
    def lexicon(self) -> Lexicon:
        """The look-up of words. It is made anew after a step has given the model other words or another card."""
        kept = self._lexicon
        if kept and kept.words is self.words and kept.about is self.about and kept.read_forms is self.read_forms:
            return kept
        self._lexicon = Lexicon(self.words, self.about, self.read_forms)
        return self._lexicon

    @property
    def index(self) -> dict[str, int]:
        """The row of each word."""
        return self.lexicon.index

    @property
    def tokenizer(self) -> Tokenizer:
        return self.lexicon.tokenizer

    def row(self, word: str) -> int | None:
        """The row of exactly this word."""
        return self.lexicon.row(word)

    def spelling(self, word: str) -> str:
        """A word of a test or a text as this model writes it. In a file from elsewhere, all casings are one word."""
        return self.lexicon.resolve(word, keep_capitals=False).word

    def find(self, word: str) -> tuple[int | None, np.ndarray | None]:
        """The row and the vector of `spelling(word)`. A subword model has vectors for words that have no row."""
        found = self.lexicon.resolve(word, keep_capitals=False)
        return found.row, self._vector(found)

    def lookup(self, word: str) -> Lookup:
        """What a query for `word` is answered with, and how that was found."""
        found = self.lexicon.resolve(word)
        if found.row is not None:
            return found
        how = found.how if self._vector(found) is None else "ngrams"
        return replace(found, how=how, close=self.lexicon.close_spellings(found.word))

    def _vector(self, found: Lookup) -> np.ndarray | None:
        if found.row is not None:
            return self.matrix[found.row]
        if not found.word or is_several_words(found.word):
            return None
        return self._from_ngrams(found.word)

    def _from_ngrams(self, word: str) -> np.ndarray | None:
        """The vector of a word that is not in the vocabulary, if the model has any of its n-grams."""
        if self.subwords is None:
            return None
        sums, counts = self.subwords.sums([word])
        if not sums.any():
            return None
        vector = sums[0] / counts[0] if self.mean is None else unit(sums[0]) - self.mean
        joined_width = self.matrix.shape[1] - len(vector)  # a joined part knows nothing of the word
        return np.pad(vector, (joined_width, 0))

    def _require(self, word: str) -> tuple[int | None, np.ndarray]:
        """The row and the vector that `lookup(word)` describes."""
        found = self.lexicon.resolve(word)
        vector = self._vector(found)
        if vector is None:
            raise UnknownWordError(f"{self.name or 'The model'} does not know '{word}'.{self.lookup(word).hint}")
        return found.row, vector

    def __contains__(self, word: str) -> bool:
        return self.lexicon.resolve(word).row is not None

    def __getitem__(self, words: str | Sequence[str]) -> np.ndarray:
        """A word's vector, or an array with a row for each of a list. A word of `self.words` gets its own row."""
        if not isinstance(words, str):
            rows = [self[word] for word in words]
            return np.array(rows, self.matrix.dtype).reshape(len(rows), self.matrix.shape[1])
        row = self.row(words)
        return self._require(words)[1] if row is None else self.matrix[row]

    def nearest(self, vector: np.ndarray, top: int = 10, without: Collection[int | None] = ()) -> list[Neighbour]:
        """The words nearest to any vector, but for those in the rows `without`."""
        if top < 1:
            raise FinvecError(f"top is {top}. Allowed: 1 or more.")
        found = self.candidates.nearest(unit(vector.astype(np.float32)), top, without)
        return [Neighbour(self.words[row], score) for row, score in found]

    def cosine(self, neighbour: Neighbour) -> float:
        """A neighbour's score without the hubness correction."""
        if self.penalty is None:
            return neighbour.score
        return neighbour.score + float(self.penalty[self.row(neighbour.word)])

    def similar(self, word: str, top: int = 10) -> list[Neighbour]:
        """The nearest words, without `word` itself."""
        row, vector = self._require(word)
        return self.nearest(vector, top, [row])

    def similarity(self, first: str, second: str) -> float:
        """The cosine of two words."""
        return float(unit(self._require(first)[1]) @ unit(self._require(second)[1]))

    def analogy(self, expression: str, top: int = 10) -> list[Neighbour]:
        """The words nearest to a sum such as `helsinki + japani - suomi`, without those in it."""
        total, rows = np.zeros(self.matrix.shape[1], np.float32), []
        for sign, word in parse_sum(expression):
            self._check_term(word)
            row, vector = self._require(word)
            total += sign * unit(vector)
            rows.append(row)
        if np.linalg.norm(total) < ROUNDING:
            raise FinvecError(f"'{expression}': the words cancel out, and no word is near to zero")
        return self.nearest(total, top, rows)

    def _check_term(self, word: str) -> None:
        """Refuse what looks like one word of a sum, but may well be arithmetic."""
        found = self.lexicon.resolve(word)
        if found.row is None and ("-" in word or "–" in word):
            raise UnknownWordError(
                f"{self.name or 'The model'} does not know '{word}'. To subtract, put spaces around the minus."
            )
        if word[0].isdigit() and not found.word[:1].isdigit():
            raise FinvecError(f"'{word}': the words of a sum take no factors, and this model's words have no digits")

    def word_map(self, words: Sequence[str]) -> WordMap:
        """The known `words` on a plane. The map is empty if the model knows fewer than three of them."""
        vectors = {word: self._vector(self.lexicon.resolve(word)) for word in words}
        known = {word: vector for word, vector in vectors.items() if vector is not None}
        if len(known) < FEWEST_MAPPED or self.matrix.shape[1] < 2:
            return WordMap([], np.zeros((0, 2)), np.zeros(2))
        return WordMap(list(known), *principal_plane(np.array(list(known.values()))))

    def embed(self, texts: str | Iterable[str], weighting: Weighting = "frequency") -> np.ndarray:
        """An array with a unit vector for each text, or one vector for one string.

        A text's vector is the mean of its words'. `frequency` gives common words less weight, `plain` all the same.
        """
        if isinstance(texts, str):
            return embed(self, [texts], weighting)[0]
        return embed(self, texts, weighting)

    def to_gensim(self, forms: bool = True) -> "KeyedVectors":
        """A copy of the vectors for gensim. With `forms`, a lemma model's copy answers for inflected forms too."""
        return convert.to_gensim(self, convert.form_rows(self) if forms else {})

    def save(self, folder: str | Path, replace: bool = False) -> None:
        """Write a folder that `finvec.load` opens. It must be new or empty or, with `replace`, hold a model."""
        from finvec.vectors import model_folder  # here, because it imports this module

        model_folder.save_whole(self, Path(folder).expanduser(), replace)
