"""What a test of drift found, and the numbers that a report states."""

import math
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from finvec.config.schema.drift import Period

FALSE_DISCOVERY_RATE = 0.05
WINDOW = 5
"""The words on each side of an occurrence that are its context."""
SET_PHRASE = 4
"""A run of this many words that is repeated counts once in the tests."""
MOST_OCCURRENCES = 1000
"""A word that is more frequent on a side is represented by a random sample of its occurrences."""
MOST_PASSAGES = 100
"""A side with more documents has neighbouring ones joined. Short documents in a row are seldom independent."""
MIN_PASSAGES, FEWEST_USES = 5, 10
"""No word's use is tested unless each side has it in this many passages, and this many times outside repeats."""
LEAST_RATIO = 1.5
"""A word has not risen or fallen unless its rate changed by this factor."""
LEAST_EXCESS = 3
"""Where most words differ, a changed word lies this many standard deviations beyond others of its frequency."""
MOST_GROUPS = 12
"""Groups have no order, so every two are compared. Of more groups, the largest are taken."""
DEPENDENT = 0.2
"""Neighbouring passages that correlate more than this are not independent samples."""

Direction = Literal["rose", "fell", ""]
Kind = Literal["rose", "fell", "changed"]
KINDS: tuple[Kind, ...] = ("rose", "fell", "changed")


class FrozenRecord(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class WordOnSide(FrozenRecord):
    """A word on one side."""

    count: int = 0
    passages: int = 0
    neighbours: list[str] = []
    examples: list[tuple[str, str, str]] = []
    """Sentences, each as the text before the word, the word and the text after it."""


class UseTest(FrozenRecord):
    """The test of whether a word's use changed. `shuffles.Distance` says what the distances are."""

    distance: float
    chance: float
    noise: float
    p: float
    p_adjusted: float
    excess: float
    """How far `distance` lies beyond that of words of the same frequency, in robust standard deviations."""


class Trend(FrozenRecord):
    """The test of whether a word's rate changed."""

    direction: Direction
    keyness: float
    """The log-likelihood ratio G² of the effective counts, which ranks the words."""
    p_adjusted: float


class Finding(FrozenRecord):
    """One word in one comparison. A test that the word was too rare for is None."""

    word: str
    is_name: bool = False
    followed: bool = False
    uses: list[WordOnSide] = Field(default_factory=lambda: [WordOnSide(), WordOnSide()])
    """On the first side and on the second."""
    outcome: UseTest | None = None
    changed: bool = False
    trend: Trend | None = None

    def is_of(self, kind: Kind) -> bool:
        return self.changed if kind == "changed" else self.trend is not None and self.trend.direction == kind


class SideComparison(FrozenRecord):
    """Two sides, each of which is one period or, over the whole span, several."""

    sides: tuple[list[int], list[int]]
    """The places of each side's periods in `Findings.periods`."""
    passages: list[int]
    min_count: int
    """A word's use is tested if it occurs this often on each side, or is followed."""
    most_differ: bool
    """Whether most words passed the test of use, so that only those with an excess are called changed."""
    words: list[Finding]

    @property
    def tested(self) -> list[Finding]:
        """The words whose use was tested."""
        return [finding for finding in self.words if finding.outcome]

    @property
    def is_coarse(self) -> bool:
        """Whether the passages allow so few splits that a lone changed word could not survive the correction."""
        first, second = self.passages
        mirror_images = 2 if first == second else 1
        smallest_p = mirror_images / math.comb(first + second, first)
        return smallest_p * len(self.tested) > FALSE_DISCOVERY_RATE

    def strength(self, finding: Finding, kind: Kind) -> float:
        """What the words of a kind are ranked by."""
        if kind != "changed":
            return finding.trend.keyness if finding.trend else -math.inf
        if finding.outcome is None:
            return -math.inf
        return finding.outcome.excess if self.most_differ else finding.outcome.distance

    def ranked(self, kind: Kind) -> list[Finding]:
        """The words that rose, fell or changed, the strongest first."""
        of_kind = [finding for finding in self.words if finding.is_of(kind)]
        return sorted(of_kind, key=lambda finding: -self.strength(finding, kind))


class Extent(FrozenRecord):
    """How much text a period has."""

    name: str
    words: int
    """With each sentence counted once."""
    repeated_words: int
    documents: int
    passages: int
    resemblance: float
    """The correlation between the subjects of neighbouring passages."""

    @property
    def is_testable(self) -> bool:
        return self.passages >= MIN_PASSAGES

    @property
    def is_dependent(self) -> bool:
        """Whether the resemblance is strong, and more than so few passages may have by chance."""
        return self.is_testable and self.resemblance > max(DEPENDENT, 2 / math.sqrt(self.passages))

    def per_million(self, count: float) -> float:
        return 1e6 * count / max(self.words, 1)


class Division(FrozenRecord):
    """How the documents were divided, and which were left out. The defaults are those of two corpora."""

    by: str | None = None
    unit: Period | None = None
    is_ordered: bool = False
    undated: int = 0
    """The documents that have no value, or no date that could be read."""
    unread_dates: list[str] = []
    """A few of those values."""
    too_small: dict[str, int] = {}
    """The periods that were left out, and how many documents each has."""


class Point(FrozenRecord):
    """A word in one period."""

    use: WordOnSide
    low: float
    high: float
    """The 95% confidence interval of its count."""
    distance: float | None = None
    noise: float | None = None
    """From the period before, as in `UseTest`, if both have the word often enough."""


class Timeline(FrozenRecord):
    """A followed or leading word, period by period."""

    word: str
    followed: bool
    points: list[Point]


class Findings(FrozenRecord):
    division: Division
    periods: list[Extent]
    steps: list[SideComparison]
    """From each period to the next, or between every two groups."""
    span: SideComparison | None
    """The earlier half of the periods against the later half, if there are three or more in order."""
    distances: list[list[float]]
    """Between every two periods."""
    with_names: bool = False
    """Whether names may lead the lists."""
    timelines: list[Timeline] = []

    @property
    def comparisons(self) -> list[SideComparison]:
        return [*self.steps, self.span] if self.span else self.steps

    @property
    def has_tests(self) -> bool:
        """Whether any word could be tested in either way."""
        return any(finding.outcome or finding.trend for each in self.comparisons for finding in each.words)

    def side_names(self, comparison: SideComparison) -> list[str]:
        """A period's name, or those of the first and the last of several, joined by a dash."""
        ends = [dict.fromkeys(self.periods[at].name for at in (side[0], side[-1])) for side in comparison.sides]
        return ["–".join(names) for names in ends]

    def side_sizes(self, comparison: SideComparison) -> list[int]:
        """The words on each side."""
        return [sum(self.periods[at].words for at in side) for side in comparison.sides]

    def renamed(self, names: list[str]) -> "Findings":
        """The same findings, with other names for the periods."""
        periods = [period.model_copy(update={"name": name}) for period, name in zip(self.periods, names, strict=True)]
        return self.model_copy(update={"periods": periods})

    def leading(self, comparisons: list[SideComparison], kind: Kind) -> list[tuple[Finding, SideComparison]]:
        """The words of a kind that may be in a headline, the strongest first, each where it is strongest."""
        found = [(finding, comparison) for comparison in comparisons for finding in comparison.ranked(kind)]
        found.sort(key=lambda pair: -pair[1].strength(pair[0], kind))
        strongest: dict[str, tuple[Finding, SideComparison]] = {}
        for finding, comparison in found:
            if self.with_names or not finding.is_name:
                strongest.setdefault(finding.word, (finding, comparison))
        return list(strongest.values())
