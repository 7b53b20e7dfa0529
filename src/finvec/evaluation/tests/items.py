"""What a test consists of."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from pydantic import TypeAdapter

from finvec.evaluation.outcomes import Ranks
from finvec.evaluation.tasks import Task, task_named
from finvec.io.notes import StoredNotes

POOLED = "all"
"""The section that stands for all of a test's categories together."""


def section_of(file: Path) -> str:
    """The name of the section that one of a test's several files is."""
    return re.sub(r"^(ANA|INTR)_", "", file.name.partition(".")[0])


class Item(NamedTuple):
    """One question of a test."""

    section: str
    words: list[str]
    """The query; two words to compare; a, b and c of an analogy; a set with an intruder; or a text to label."""
    targets: list[str]
    """The answers that count as a hit."""
    score: float | None = None
    """The human score of a pair."""
    group: str | None = None
    """Items of one group are not independent, and intervals allow for that."""


@dataclass
class Test:
    """The items of a test, as they were read from its files."""

    name: str
    task: str
    items: list[Item]
    notes: StoredNotes = field(default_factory=list)
    """What was skipped or mended in reading it, and what a reader of its scores should know."""
    top: int | None = None
    known: str | None = None
    """The known test that the files are, byte for byte."""
    settings: dict[str, Any] = field(default_factory=dict)
    """The task's own settings, defaults included."""
    training: list[Item] = field(default_factory=list)
    """Examples to learn from, which are not scored."""
    baselines: dict[str, Ranks] = field(default_factory=dict)
    """What the task's baselines made of the items, once `with_baselines` has scored them."""

    @property
    def kind(self) -> Task:
        """The entry of the test's task."""
        return task_named(self.task)

    def top_of(self, section: str) -> int:
        """N: how many of the first answers count in a section."""
        usual_top = self.kind.usual_top
        return (self.top or usual_top(section)) if usual_top else 1

    @property
    def is_pooled(self) -> bool:
        """Whether the sections are categories, which also get one score together."""
        sections = self.sections()
        return self.kind.pools_sections and len(sections) > 1 and POOLED not in sections

    def sections(self) -> list[str]:
        return list(dict.fromkeys(item.section for item in self.items))

    def in_section(self, section: str) -> np.ndarray:
        """For each item, whether it belongs to the section."""
        return np.array([item.section == section for item in self.items], bool)

    def groups(self) -> np.ndarray:
        """A number for each item, which the items of one group share."""
        numbering: dict[str | int, int] = {}
        groups = (item.group or place for place, item in enumerate(self.items))
        return np.array([numbering.setdefault(group, len(numbering)) for group in groups], int)

    def to_json(self) -> dict[str, Any]:
        return TypeAdapter(Test).dump_python(self, mode="json", exclude_defaults=True)

    @classmethod
    def from_json(cls, content: dict[str, Any]) -> "Test":
        return TypeAdapter(Test).validate_python(content)
