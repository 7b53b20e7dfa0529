"""Test the words of every two periods, and gather what a reader needs to judge each."""

import itertools
from collections.abc import Iterable
from functools import cached_property, partial

import numpy as np
from scipy.sparse import vstack
from scipy.stats import false_discovery_control

from finvec.parallel import ordered_map
from finvec.progress import progress
from finvec.usage.drift.contexts import Usage, resemblance, side_by_side, subject_distances
from finvec.usage.drift.divided import DividedText, default_min_count
from finvec.usage.drift.findings import (
    FALSE_DISCOVERY_RATE,
    FEWEST_USES,
    LEAST_EXCESS,
    LEAST_RATIO,
    MIN_PASSAGES,
    Direction,
    Extent,
    Finding,
    Findings,
    SideComparison,
    Trend,
    UseTest,
)
from finvec.usage.drift.repeats import positions_in, unrepeated_positions
from finvec.usage.drift.shuffles import FIRST_ROUND, Contexts, Distance, ShuffleTally, net_distance, p_values
from finvec.usage.drift.sides import Side
from finvec.usage.drift.trends import compare_rates, document_counts

PEERS = 100
"""A word's distance is set against those of about this many words of its frequency."""
DEVIATIONS_PER_MAD = 1.4826
"""In a normal distribution, the standard deviation over the median absolute deviation."""


class Pair:
    """Two sides of a text. Counts are those of `sides`, and the tests use `unrepeated`, which lacks set phrases."""

    def __init__(self, divided: DividedText, first: list[int], second: list[int]) -> None:
        self.divided, self.periods = divided, (first, second)
        text = divided.text
        self.sides = divided.side(first), divided.side(second)
        sentences = [np.concatenate([divided.sentences[at] for at in side]) for side in self.periods]
        kept = unrepeated_positions(text, np.concatenate(sentences))
        in_first = np.isin(text.sentences_of(kept), sentences[0])
        self.unrepeated = Side(text, kept[in_first]), Side(text, kept[~in_first])

    def counts(self, word: int) -> list[int]:
        return [len(side.occurrences(word)) for side in self.sides]

    def usages(self, word: int) -> tuple[Usage, Usage]:
        first, second = (self.divided.space.usage(word, side) for side in self.unrepeated)
        return first, second

    def contexts(self, word: int) -> Contexts:
        return side_by_side(*self.usages(word))

    def distance(self, word: int) -> Distance | None:
        """How far apart a word's uses are, if there are enough of them."""
        usages = self.usages(word)
        return net_distance(side_by_side(*usages)) if _can_be_tested(usages) else None

    @cached_property
    def trends(self) -> dict[int, Trend]:
        """The test of rate, for the words that are in enough documents, corrected by Benjamini and Hochberg."""
        if min(len(side.document_lengths) for side in self.unrepeated) < MIN_PASSAGES:
            return {}
        first, second = self.unrepeated
        counts = vstack([document_counts(self.divided.text, side) for side in self.unrepeated], "csr")
        common = np.flatnonzero(np.bincount(counts.indices) >= FEWEST_USES).tolist()
        words = [word for word in common if not self.divided.spellings.is_fragment(word)]
        lengths = np.concatenate([first.document_lengths, second.document_lengths])
        tests = compare_rates(counts[:, words], lengths, np.arange(len(lengths)) >= len(first.document_lengths))
        adjusted = false_discovery_control(tests.p)

        trends = {}
        for word, p_adjusted, keyness, is_higher in zip(words, adjusted, tests.keyness, tests.is_higher):
            before, after = (count / len(side.positions) for count, side in zip(self.counts(word), self.sides))
            is_large = after >= LEAST_RATIO * before if is_higher else before >= LEAST_RATIO * after
            direction: Direction = ""
            if is_large and p_adjusted <= FALSE_DISCOVERY_RATE:
                direction = "rose" if is_higher else "fell"
            trends[word] = Trend(direction=direction, keyness=keyness, p_adjusted=p_adjusted)
        return trends

    def compare(self, min_count: int | None) -> SideComparison:
        """Test the pair's words. Those that are frequent on either side, or that rose or fell, get a finding."""
        min_count = min_count or default_min_count(min(len(side.positions) for side in self.sides))
        first, second = (set(side.words[side.counts >= min_count].tolist()) for side in self.sides)
        trending = {word for word, trend in self.trends.items() if trend.direction}
        words = [word for word in sorted(first | second | trending) if not self.divided.spellings.is_fragment(word)]
        findings = self.findings(words, testable=first & second, others=[])
        outcomes = [finding.outcome for finding in findings if finding.outcome]
        most_differ = 2 * sum(outcome.p_adjusted <= FALSE_DISCOVERY_RATE for outcome in outcomes) > len(outcomes)
        return SideComparison(
            sides=self.periods,
            passages=[len(side.passage_starts) for side in self.unrepeated],
            min_count=min_count,
            most_differ=most_differ,
            words=[with_verdict(finding, most_differ) for finding in findings],
        )

    def findings(self, words: list[int], testable: set[int], others: list[Finding]) -> list[Finding]:
        """What is known of some words, with no verdict yet. `others` are the words whose use was tested before."""
        divided = self.divided
        neighbours = [divided.neighbours(words, side) for side in self.sides]
        uses, distances, tallies = {}, {}, {}
        for word in progress("compare contexts", len(words), " words", iterable=words):
            first, second = usages = self.usages(word)
            telling = first.telling_positions(second), second.telling_positions(first)
            uses[word] = [divided.use(word, *of_side) for of_side in zip(self.sides, telling, neighbours)]
            if word in testable and _can_be_tested(usages):
                contexts = side_by_side(first, second)
                distances[word], tallies[word] = net_distance(contexts), ShuffleTally()
                tallies[word].shuffle(contexts, FIRST_ROUND)
        outcomes = self._outcomes(distances, p_values(tallies, self.contexts, len(others)), others)
        return [
            Finding(
                word=divided.text.words[word],
                is_name=divided.spellings.is_name(word),
                uses=uses[word],
                outcome=outcomes.get(word),
                trend=self.trends.get(word),
            )
            for word in words
        ]

    def _outcomes(self, distances: dict[int, Distance], p: np.ndarray, others: list[Finding]) -> dict[int, UseTest]:
        if not distances:
            return {}
        earlier = [(min(use.count for use in other.uses), other.outcome) for other in others if other.outcome]
        adjusted = false_discovery_control([*p, *(outcome.p for _, outcome in earlier)])
        own = np.array([(min(self.counts(word)), distance.net) for word, distance in distances.items()])
        peers = np.array([(count, outcome.distance) for count, outcome in earlier]) if earlier else own
        return {
            word: UseTest(distance=net, chance=chance, noise=noise, p=own_p, p_adjusted=p_adjusted, excess=excess)
            for (word, (net, chance, noise)), own_p, p_adjusted, excess in zip(
                distances.items(), p, adjusted, excesses(own, peers)
            )
        }


def _can_be_tested(usages: Iterable[Usage]) -> bool:
    return all(len(usage.positions) >= FEWEST_USES and len(usage.weights) >= MIN_PASSAGES for usage in usages)


def with_verdict(finding: Finding, most_differ: bool) -> Finding:
    """A word is changed if it passed the test and, where most words did, stands out among those of its frequency."""
    outcome = finding.outcome
    if outcome and outcome.p_adjusted <= FALSE_DISCOVERY_RATE and (outcome.excess >= LEAST_EXCESS or not most_differ):
        return finding.model_copy(update={"changed": True})
    return finding


def excesses(words: np.ndarray, peers: np.ndarray) -> np.ndarray:
    """How far each word's distance lies above its peers' median, in their spread. A row is a count and a distance."""
    bins = np.array_split(peers[np.argsort(peers[:, 0], kind="stable")], max(len(peers) // PEERS, 1))
    counts, medians = np.array([np.median(rows, axis=0) for rows in bins]).T
    deviations = np.array([np.median(np.abs(rows[:, 1] - median)) for rows, median in zip(bins, medians)])
    usual, spread = (np.interp(np.log(words[:, 0]), np.log(counts), values) for values in (medians, deviations))
    return np.divide(words[:, 1] - usual, DEVIATIONS_PER_MAD * spread, out=np.zeros(len(words)), where=spread > 0)


def _compare_sides(divided: DividedText, min_count: int | None, sides: tuple[list[int], list[int]]) -> SideComparison:
    return Pair(divided, *sides).compare(min_count)


def compare_periods(divided: DividedText, min_count: int | None = None, workers: int = 1) -> Findings:
    """Compare each period with the next and the earlier half with the later, or else every two groups."""
    division, numbers = divided.periods.division, list(range(len(divided.sides)))
    pairs = itertools.pairwise(numbers) if division.is_ordered else itertools.combinations(numbers, 2)
    sides = [([first], [second]) for first, second in pairs]
    has_span, half = division.is_ordered and len(sides) > 1, len(numbers) // 2
    if has_span:
        sides.insert(0, (numbers[:half], numbers[-half:]))  # first, since it takes the longest
    compared = ordered_map(partial(_compare_sides, divided, min_count), iter(sides), workers)
    steps = list(progress("compare periods", len(sides), " pairs", iterable=compared))
    span = steps.pop(0) if has_span else None

    subjects = [divided.space.subjects(side) for side in divided.sides]
    extents = [
        Extent(
            name=name,
            words=len(side.positions),
            repeated_words=len(positions_in(divided.text, sentences)) - len(side.positions),
            documents=len(np.unique(divided.text.documents_of(divided.text.sentence_starts[sentences]))),
            passages=len(side.passage_starts),
            resemblance=resemblance(passages),
        )
        for name, side, sentences, passages in zip(divided.periods.names, divided.sides, divided.sentences, subjects)
    ]
    distances = subject_distances(subjects).tolist()
    return Findings(division=division, periods=extents, steps=steps, span=span, distances=distances)
