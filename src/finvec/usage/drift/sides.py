"""One side of a comparison: where its words occur, and in which documents."""

import numpy as np

from finvec.usage.concordance import Concordance
from finvec.usage.drift.findings import MOST_OCCURRENCES, MOST_PASSAGES


def _are_lines(text: Concordance, documents: np.ndarray) -> bool:
    """Whether documents have no attributes and one paragraph each, so that many may be parts of one work."""
    first, last = (
        np.searchsorted(text.paragraph_starts, position, side="right")
        for position in (text.document_starts[documents], text.document_starts[documents + 1] - 1)
    )
    return not text.document(documents[0]) and bool((first == last).all())


class Side:
    """Some of a text's positions, in passages: runs of whole documents, which the test of use never divides."""

    def __init__(self, text: Concordance, positions: np.ndarray) -> None:
        self.positions = positions
        documents = text.documents_of(positions)
        document_starts = passage_starts = np.flatnonzero(np.diff(documents, prepend=-1))
        if len(document_starts) > MOST_PASSAGES:
            _, firsts = np.unique(document_starts * MOST_PASSAGES // len(positions), return_index=True)
            passage_starts = document_starts[firsts]
            if _are_lines(text, documents[document_starts]):
                document_starts = passage_starts
        self.passage_starts = positions[passage_starts]
        self.document_starts = positions[document_starts]
        """Of the units of the test of rate. Where the documents are only lines of a file, passages stand in."""
        self.document_lengths = np.diff(document_starts, append=len(positions))

        tokens = text.tokens[positions]
        order = np.argsort(tokens, kind="stable")
        self._by_word = positions[order]
        self._word_starts = np.flatnonzero(np.diff(tokens[order], prepend=-1))
        self.words = tokens[order[self._word_starts]].astype(np.int64)
        """The numbers of the words that the side has, in order."""
        self.counts = np.diff(self._word_starts, append=len(positions))
        """Of each of `words`."""

    def occurrences(self, word: int) -> np.ndarray:
        """The positions of a word, in order."""
        place = self.words.searchsorted(word)
        if place == len(self.words) or self.words[place] != word:
            return self._by_word[:0]
        start = self._word_starts[place]
        return self._by_word[start : start + self.counts[place]]

    def sample(self, word: int) -> np.ndarray:
        """A word's occurrences, or MOST_OCCURRENCES of them at random."""
        positions = self.occurrences(word)
        if len(positions) <= MOST_OCCURRENCES:
            return positions
        return np.sort(np.random.default_rng(word).choice(positions, MOST_OCCURRENCES, replace=False))

    def passages_of(self, positions: np.ndarray) -> np.ndarray:
        return self.passage_starts.searchsorted(positions, side="right") - 1

    def documents_of(self, positions: np.ndarray) -> np.ndarray:
        """The place of each position's document among the side's."""
        return self.document_starts.searchsorted(positions, side="right") - 1
