"""What a test consists of."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

USUAL_TOP = 10
SYNONYM_TOP = 5
"""The thesis holds synonyms to a shorter list."""
POOLED = "all"
"""The section that stands for all of a test's categories together."""


class Item(NamedTuple):
    section: str
    words: list[str]
    """The query; two words to compare; a, b and c of an analogy; or a set with an intruder."""
    targets: list[str]
    """The answers that count as a hit."""
    score: float | None = None
    """The human score of a pair."""
    group: str | None = None
    """Items of one group are not independent, and intervals allow for that."""


@dataclass
class Test:
    name: str
    task: str
    items: list[Item]
    notes: list[str] = field(default_factory=list)
    """What was skipped or mended in reading it, and what a reader of its scores should know."""
    top: int | None = None
    known: str | None = None
    """The known test that the files are, byte for byte."""

    def top_of(self, section: str) -> int:
        """N: how many of the nearest words count in a section."""
        if self.task == "pairs":
            return self.top or (SYNONYM_TOP if section.startswith("synonym") else USUAL_TOP)
        if self.task == "analogy":
            return self.top or 1
        return 1

    def sections(self) -> list[str]:
        return list(dict.fromkeys(item.section for item in self.items))

    def in_section(self, section: str) -> np.ndarray:
        """For each item, whether it belongs to the section."""
        return np.array([item.section == section for item in self.items], bool)

    def groups(self) -> np.ndarray:
        """A number for each item, which the items of one group share."""
        names = [item.group or f"#{at}" for at, item in enumerate(self.items)]
        return np.unique(names, return_inverse=True)[1]

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Test":
        return replace(cls(**content), items=[Item(*item) for item in content["items"]])
