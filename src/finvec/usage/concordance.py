"""Running text as arrays, in which each occurrence of a word has a position, a context and a sentence.

A *chunk* is what stands between two spaces, such as `(linja-auto),`. A chunk holds any number of *tokens*, which are
what the tokenizer makes of it. A *position* counts tokens from the start of the text. Each distinct chunk is tokenized
once, and a sentence is quoted by joining its chunks.
"""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_array

from finvec.usage.strings import Strings

ELLIPSIS = "…"
_LETTERS = regex.compile(r"[\p{L}\p{M}]*")
_WITHOUT_OUTER_PUNCTUATION = regex.compile(r"\w(?:.*\w)?|$")


class Quote(NamedTuple):
    """An occurrence in its sentence, as it was written."""

    before: str
    form: str
    after: str

    def __str__(self) -> str:
        return "".join(self)


@dataclass(frozen=True)
class Concordance:
    """A text. Each array of `starts` ends with the length of the text."""

    words: Strings
    tokens: np.ndarray
    """The number of the word at each position."""
    sentence_starts: np.ndarray
    paragraph_starts: np.ndarray
    document_starts: np.ndarray
    attributes: Strings
    """Each document's attributes, as JSON."""
    chunks: Strings
    written: np.ndarray
    """The text as numbers of chunks."""
    places: np.ndarray
    """For each position, the place in `written` of its chunk."""
    sentence_places: np.ndarray
    """The place in `written` at which each sentence starts."""

    @cached_property
    def counts(self) -> np.ndarray:
        """How often each word occurs."""
        return np.bincount(self.tokens, minlength=len(self.words))

    def sentences_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.sentence_starts, positions, side="right") - 1

    def documents_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.document_starts, positions, side="right") - 1

    def document(self, number: int) -> dict[str, Any]:
        """The attributes of a document."""
        return json.loads(self.attributes[number])

    def contexts(self, positions: np.ndarray, nearness: np.ndarray) -> csr_array:
        """A row for each position, with a weight for each word around it in its paragraph, except the word itself.

        `nearness` has the weights of the words that are one, two, three and so on away.
        """
        distances = np.arange(1, len(nearness) + 1)
        around = positions[:, None] + np.concatenate([-distances, distances])
        paragraphs = np.searchsorted(self.paragraph_starts, positions, side="right")[:, None] - 1
        words = self.tokens.take(around, mode="clip")
        counted = (around >= self.paragraph_starts[paragraphs]) & (around < self.paragraph_starts[paragraphs + 1])
        counted &= words != self.tokens[positions, None]
        weights = np.broadcast_to(np.tile(nearness, 2), around.shape)
        row_starts = np.concatenate([[0], counted.sum(axis=1).cumsum()])
        return csr_array((weights[counted], words[counted], row_starts), (len(positions), len(self.words)))

    def quotes(self, positions: np.ndarray, most_beside: int) -> list[Quote]:
        """The sentence at each position, cut at `most_beside` chunks before and after it."""
        numbers = self.sentences_of(positions)
        starts, ends = self.sentence_places[numbers].tolist(), self.sentence_places[numbers + 1].tolist()
        words = self.words.take(self.tokens[positions])
        quotes = []
        for word, start, place, end in zip(words, starts, self.places[positions].tolist(), ends):
            first, last = max(start, place - most_beside), min(end, place + most_beside + 1)
            chunks = self.chunks.take(self.written[first:last])
            prefix, form, suffix = _cut_out(word, chunks[place - first])
            before = [ELLIPSIS] * (first > start) + chunks[: place - first] + [prefix]
            after = [suffix] + chunks[place - first + 1 :] + [ELLIPSIS] * (last < end)
            quotes.append(Quote(" ".join(before), form, " ".join(after)))
        return quotes


def _cut_out(word: str, chunk: str) -> Quote:
    """The form of `word` in a chunk: the letters that start as it does, or else all but the outer punctuation."""
    start = chunk.lower().find(word.lower())
    if start >= 0:
        end = _LETTERS.match(chunk, start + len(word)).end()
    else:
        start, end = _WITHOUT_OUTER_PUNCTUATION.search(chunk).span()
    return Quote(chunk[:start], chunk[start:end], chunk[end:])


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The numbers of several ranges, end to end: starts [5, 20] and lengths [2, 3] give [5, 6, 20, 21, 22]."""
    numbers = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers
