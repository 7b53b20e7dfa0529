"""What a comparison of two corpora found, and the numbers that a report states. No corpus is named here."""

import math

from pydantic import BaseModel, ConfigDict

FALSE_DISCOVERY_RATE = 0.05
WINDOW = 5
"""The words on each side of an occurrence that are its context."""
MOST_OCCURRENCES = 1000
"""A word that is more frequent on a side is represented by a random sample of its occurrences."""
MOST_PASSAGES = 100
"""A side with more documents has neighbouring ones joined. Short documents in a row are seldom independent."""
MIN_PASSAGES = 5
"""No word is tested unless it is in this many passages on each side."""
DEPENDENT = 0.2
"""Neighbouring passages that correlate more than this are not independent samples."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)


class Use(Record):
    """A word on one side."""

    count: int = 0
    passages: int = 0
    neighbours: list[str] = []
    examples: list[str] = []


class Outcome(Record):
    """The test of one word. `shuffles.Distance` says what the distances are."""

    distance: float
    chance: float
    noise: float
    p: float
    p_adjusted: float


class Finding(Record):
    word: str
    followed: bool
    uses: tuple[Use, Use]
    outcome: Outcome | None
    """None for a followed word that is too rare to be tested."""

    @property
    def changed(self) -> bool:
        return self.outcome is not None and self.outcome.p_adjusted <= FALSE_DISCOVERY_RATE


class Extent(Record):
    """How much text a side has."""

    words: int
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


class Findings(Record):
    sides: tuple[Extent, Extent]
    min_count: int
    """A word is tested if it occurs this often on each side, or is followed."""
    words: list[Finding]
    """The changed words and then the rest, each by falling distance; lastly those that could not be tested."""

    @property
    def tested(self) -> list[Finding]:
        return [finding for finding in self.words if finding.outcome]

    @property
    def changed(self) -> list[Finding]:
        return [finding for finding in self.words if finding.changed]

    @property
    def followed(self) -> list[Finding]:
        return [finding for finding in self.words if finding.followed]

    @property
    def is_coarse(self) -> bool:
        """Whether the passages allow so few splits that a lone changed word could not survive the correction."""
        first, second = (side.passages for side in self.sides)
        mirror_images = 2 if first == second else 1
        smallest_p = mirror_images / math.comb(first + second, first)
        return smallest_p * len(self.tested) > FALSE_DISCOVERY_RATE
