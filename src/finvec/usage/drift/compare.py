"""Test every word that two corpora share, and gather what a reader needs to judge each."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import false_discovery_control

from finvec.corpus.lemmas.lemmatize import RULES
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.progress import progress
from finvec.usage.contexts import Usage, context_vectors, contexts, resemblance, usage
from finvec.usage.drift.findings import MIN_PASSAGES, Extent, Finding, Findings, Outcome, Use
from finvec.usage.drift.shuffles import net_distance, p_values
from finvec.usage.examples import find_examples, telling_positions
from finvec.usage.text import Side, Source, Text, read_text
from finvec.vectors.card import Card
from finvec.vectors.geometry import unit
from finvec.vectors.lookup import Lexicon

LOWEST_MIN_COUNT, HIGHEST_MIN_COUNT = 20, 50
WORDS_PER_COUNT = 40_000
NEIGHBOURS = 6
MOST_CANDIDATES = 20_000
"""Neighbours are sought among this many of a side's most frequent words."""
QUERIES_AT_A_TIME = 500


def default_min_count(words: int) -> int:
    """The least count of a tested word, where the smaller side has `words`.

    Each rare word makes the correction stricter for all, and can seldom pass it. But a small corpus has few others.
    """
    return min(max(words // WORDS_PER_COUNT, LOWEST_MIN_COUNT), HIGHEST_MIN_COUNT)


class Comparison:
    """Two sides of one text, in the space of one model."""

    def __init__(self, text: Text, sources: Sequence[Source], matrix: np.ndarray, min_count: int | None) -> None:
        self.text, self.sources = text, sources
        self.sides = [Side(text, number, source.options) for number, source in enumerate(sources)]
        self.vectors = context_vectors(matrix, text)
        self.min_count = min_count or default_min_count(min(len(side.positions) for side in self.sides))

    def usages(self, word: int) -> tuple[Usage, Usage]:
        """How the first and the second side use a word."""
        first, second = (usage(word, side, self.text, self.vectors) for side in self.sides)
        return first, second

    def extent(self, side: Side) -> Extent:
        """How much text a side has."""
        return Extent(
            words=len(side.positions),
            documents=side.documents,
            passages=len(side.passage_starts),
            resemblance=resemblance(side, self.text, self.vectors),
        )

    def outcomes(self, words: Sequence[int]) -> dict[int, Outcome]:
        """Test those of `words` that are in enough passages, and correct for their number by Benjamini and Hochberg."""
        distances = {}
        for word in progress("measure distances", len(words), " words", iterable=words):
            both = contexts(*self.usages(word))
            if min(both.in_first.sum(), (~both.in_first).sum()) >= MIN_PASSAGES:
                distances[word] = net_distance(both)
        p = p_values(list(distances), lambda word: contexts(*self.usages(word)))
        return {
            word: Outcome(
                distance=distance.net, chance=distance.chance, noise=distance.noise, p=own, p_adjusted=adjusted
            )
            for (word, distance), own, adjusted in zip(distances.items(), p, false_discovery_control(p))
        }

    def neighbours(self, words: Sequence[int], side: Side) -> dict[int, list[str]]:
        """The words whose contexts on a side are most like each word's own. One that the side lacks has none."""
        by_count = np.argsort(-side.counts, kind="stable")[:MOST_CANDIDATES]
        candidates = by_count[side.counts[by_count] >= self.min_count].tolist()
        if not candidates:
            return {}
        needed = {*candidates, *words}
        directions = {
            word: usage(word, side, self.text, self.vectors).direction()
            for word in progress("find neighbours", len(needed), " words", iterable=needed)
        }
        queries = [word for word in words if directions[word].any()]
        # What all words of a side have in common, such as its style, would make them all alike.
        matrix = np.array([directions[word] for word in candidates])
        centre = matrix.mean(axis=0)
        matrix = unit(matrix - centre)
        found = {}
        for start in range(0, len(queries), QUERIES_AT_A_TIME):
            batch = queries[start : start + QUERIES_AT_A_TIME]
            for word, scores in zip(batch, np.array([directions[word] - centre for word in batch]) @ matrix.T):
                nearest = [candidates[at] for at in _highest(scores, NEIGHBOURS + 1)]
                found[word] = [self.text.words[other] for other in nearest if other != word][:NEIGHBOURS]
        return found

    def uses(self, words: Sequence[int]) -> dict[int, tuple[Use, Use]]:
        """Each word's counts, neighbours and examples on both sides."""
        neighbours = [self.neighbours(words, side) for side in self.sides]
        chosen = {}
        for word in progress("choose examples", len(words), " words", iterable=words):
            first, second = self.usages(word)
            telling = telling_positions(first, second), telling_positions(second, first)
            # A word that has no known word around it is shown where it first occurs.
            chosen[word] = [best or side.occurrences(word)[:1].tolist() for best, side in zip(telling, self.sides)]
        positions = [position for first, second in chosen.values() for position in first + second]
        examples = find_examples(positions, self.text, self.sources)

        def use(word: int, number: int) -> Use:
            side = self.sides[number]
            return Use(
                count=side.counts[word],
                passages=len(np.unique(side.passages_of(side.occurrences(word)))),
                neighbours=neighbours[number].get(word, []),
                examples=[examples[position] for position in chosen[word][number]],
            )

        return {word: (use(word, 0), use(word, 1)) for word in words}


def _highest(scores: np.ndarray, count: int) -> np.ndarray:
    """The places of the `count` highest scores, the highest first."""
    places = np.argpartition(-scores, min(count, len(scores)) - 1)[:count]
    return places[np.argsort(-scores[places], kind="stable")]


def _most_changed_first(finding: Finding) -> tuple[bool, float]:
    return not finding.changed, -finding.outcome.distance if finding.outcome else np.inf


def compare(
    corpus: TokenizedCorpus,
    matrix: np.ndarray,
    sources: Sequence[Source],
    followed: Sequence[str],
    min_count: int | None,
) -> Findings:
    """`corpus` is the two `sources` joined, and `matrix` has a vector for each of its most frequent words.

    A followed word is looked up as in a model, so that `Koirien` follows the lemma `koira`.
    """
    text = read_text(corpus, sources)
    comparison = Comparison(text, sources, matrix, min_count)
    card = Card(language=corpus.stats.language, tokens=corpus.stats.options, versions=RULES)
    lexicon = Lexicon(text.words, card, corpus.forms)
    followed_rows = {lookup.word: lookup.row for lookup in map(lexicon.resolve, followed)}
    present = {row for row in followed_rows.values() if row is not None}

    first, second = comparison.sides
    frequent = np.flatnonzero(np.minimum(first.counts, second.counts) >= comparison.min_count).tolist()
    outcomes = comparison.outcomes(sorted({*frequent, *present}))
    findings = [
        Finding(word=text.words[word], followed=word in present, uses=uses, outcome=outcomes.get(word))
        for word, uses in comparison.uses(sorted({*outcomes, *present})).items()
    ]
    for word, row in followed_rows.items():
        if row is None:
            findings.append(Finding(word=word, followed=True, uses=(Use(), Use()), outcome=None))
    sides = comparison.extent(first), comparison.extent(second)
    return Findings(sides=sides, min_count=comparison.min_count, words=sorted(findings, key=_most_changed_first))
