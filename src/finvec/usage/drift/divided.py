"""A text divided into periods, and what each period shows of a word: its count, neighbours and sentences."""

from collections.abc import Iterable, Sequence

import numpy as np

from finvec.corpus.tokenized import TokenizedCorpus
from finvec.usage.drift.contexts import ContextSpace
from finvec.usage.drift.findings import WordOnSide
from finvec.usage.drift.periods import Periods
from finvec.usage.drift.repeats import distinct_sentences, positions_in
from finvec.usage.drift.sides import Side
from finvec.usage.drift.spellings import Spellings
from finvec.usage.drift.text import CorpusText, read_text, sentences_by_period
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors
from finvec.vectors.ranking import best

LOWEST_MIN_COUNT, HIGHEST_MIN_COUNT = 20, 50
WORDS_PER_COUNT = 40_000
NEIGHBOURS, EXAMPLES, WORDS_BESIDE = 6, 2, 14
MOST_CANDIDATES = 20_000
"""Neighbours are sought among this many of a side's most frequent words."""
FEWEST_FOR_NEIGHBOURS = 5
QUERIES_AT_A_TIME = 500


def default_min_count(words: int) -> int:
    """The least count of a tested word, where the smaller side has `words`.

    Each rare word makes the correction stricter for all, and can seldom pass it. But a small corpus has few others.
    """
    return min(max(words // WORDS_PER_COUNT, LOWEST_MIN_COUNT), HIGHEST_MIN_COUNT)


class DividedText:
    """A text in periods, in the space of one model. `corpus` is all of `sources`, and `model` was trained on it."""

    def __init__(
        self, sources: Sequence[CorpusText], periods: Periods, corpus: TokenizedCorpus, model: Vectors
    ) -> None:
        self.periods, self.corpus = periods, corpus
        self.text = read_text(sources, corpus)
        self.space = ContextSpace(self.text, model)
        self.spellings = Spellings(self.text)
        self.sentences = sentences_by_period(self.text, sources, periods)
        self._distinct = [distinct_sentences(self.text, sentences) for sentences in self.sentences]
        self.sides = [Side(self.text, positions_in(self.text, sentences)) for sentences in self._distinct]
        """Each period, with a repeated sentence once."""
        self._candidates: dict[Side, tuple[np.ndarray, np.ndarray]] = {}

    def side(self, periods: list[int]) -> Side:
        """Several periods as one side."""
        if len(periods) == 1:
            return self.sides[periods[0]]
        return Side(self.text, positions_in(self.text, np.sort(np.concatenate([self._distinct[at] for at in periods]))))

    def neighbours(self, words: Iterable[int], side: Side) -> dict[int, list[str]]:
        """The words whose contexts on a side are most like each word's own. One that is rare there has none."""
        if side not in self._candidates:
            by_count = np.argsort(-side.counts, kind="stable")[:MOST_CANDIDATES]
            least = default_min_count(len(side.positions)) // 2
            frequent = side.words[by_count[side.counts[by_count] >= least]].tolist()
            whole = [word for word in frequent if not self.spellings.is_fragment(word)]
            self._candidates[side] = np.array(whole, int), self.space.directions(whole, side)
        candidates, matrix = self._candidates[side]
        if not len(candidates):
            return {}
        # What all words of a side have in common, such as its style, would make them all alike.
        centre = matrix.mean(axis=0)
        matrix, names = unit(matrix - centre), self.text.words.take(candidates)
        queries = [word for word in words if len(side.occurrences(word)) >= FEWEST_FOR_NEIGHBOURS]
        found = {}
        for start in range(0, len(queries), QUERIES_AT_A_TIME):
            batch = queries[start : start + QUERIES_AT_A_TIME]
            directions = self.space.directions(batch, side)
            for word, direction, scores in zip(batch, directions, (directions - centre) @ matrix.T):
                if direction.any():
                    found[word] = [names[at] for at in best(scores, NEIGHBOURS + 1) if candidates[at] != word]
        return found

    def use(self, word: int, side: Side, telling: np.ndarray, neighbours: dict[int, list[str]]) -> WordOnSide:
        """A word on a side. If it has no `telling` occurrence, it is shown where it first occurs."""
        positions = side.occurrences(word)
        return WordOnSide(
            count=len(positions),
            passages=len(set(side.passages_of(positions).tolist())),
            neighbours=neighbours.get(word, [])[:NEIGHBOURS],
            examples=[*self.text.quotes(telling[:EXAMPLES] if len(telling) else positions[:1], WORDS_BESIDE)],
        )
