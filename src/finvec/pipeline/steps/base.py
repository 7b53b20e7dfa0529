"""What all steps share: a key, a place, and the way in which one is run."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from finvec.io.files import digest
from finvec.pipeline.storage.layout import Layout
from finvec.pipeline.storage.places import Contents, Place

KEY_DIGITS = 16


def key_of(kind: str, version: int, identity: object) -> str:
    return digest([kind, version, identity], KEY_DIGITS)


class StepFailedError(Exception):
    """A failure that costs the study only this step's results. The message goes into the report."""


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    """Frozen settings, and the function `write` that makes files from them.

    Steps import their logic when they run, so that planning and small jobs start quickly.
    """

    VERSION: ClassVar[int] = 1
    """Raise a step's version whenever a change to the code alters its output."""

    layout: Layout

    @abstractmethod
    def identity(self) -> object:
        """All that decides the output, as plain data. That of a stored step has no name that the user chose."""

    @property
    @abstractmethod
    def place(self) -> Place: ...

    @property
    @abstractmethod
    def title(self) -> str:
        """A line for the terminal."""

    @abstractmethod
    def write(self, folder: Path, threads: int) -> None:
        """Write the step's files into an empty folder."""

    def needs(self) -> list["Step"]:
        """The steps whose files this one reads."""
        return []

    def input_bytes(self) -> int:
        """The size of what it reads, from which its memory and time are estimated."""
        return sum(step.output_bytes() for step in self.needs())

    def output_bytes(self) -> int:
        """The size of the largest file that it wrote, which is what a later step holds in memory."""
        contents = self.place.recorded()
        paths = [self.place.folder / name for name in contents.files] if contents else []
        return max((path.stat().st_size for path in paths if path.exists()), default=0)

    @cached_property
    def key(self) -> str:
        return key_of(type(self).__name__, self.VERSION, self.identity())

    def is_done(self) -> bool:
        return self.place.holds(self.key)

    def run(self, threads: int = 1) -> None:
        """Make the step's files appear, whole or not at all."""
        try:
            with self.place.draft() as draft:
                self.write(draft, threads)
                self.place.fill(draft, self.place.contents_of(draft, self.key))
        except StepFailedError as failure:
            with self.place.draft() as draft:
                self.place.fill(draft, Contents(key=self.key, files={}, failure=str(failure)))


def with_needs(steps: Iterable[Step]) -> list[Step]:
    """`steps` and all that they need, each once and after what it needs."""
    found: dict[Path, Step] = {}

    def add(step: Step) -> None:
        if step.place.output not in found:
            for needed in step.needs():
                add(needed)
            found[step.place.output] = step

    for step in steps:
        add(step)
    return list(found.values())
