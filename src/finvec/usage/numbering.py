"""A text as numbers, made a batch at a time so that worker processes can split it."""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable
from typing import AnyStr, Generic, NamedTuple

import numpy as np


class Numbered(NamedTuple, Generic[AnyStr]):
    """A run of pieces of text, such as words."""

    pieces: list[AnyStr]
    """The distinct ones, in the order of first sight."""
    running: np.ndarray
    """The run, as places in `pieces`."""


class Numbering(Generic[AnyStr]):
    """Builds a `Numbered` from its start to its end."""

    def __init__(self) -> None:
        self._numbers: dict[AnyStr, int] = defaultdict(itertools.count().__next__)
        self._running = array("i")

    def __len__(self) -> int:
        return len(self._running)

    def add(self, pieces: Iterable[AnyStr]) -> None:
        self._running.extend(map(self._numbers.__getitem__, pieces))

    def add_numbered(self, other: Numbered[AnyStr]) -> None:
        own_numbers = np.fromiter(map(self._numbers.__getitem__, other.pieces), np.intc)
        self._running.frombytes(own_numbers[other.running].tobytes())

    def numbered(self) -> Numbered[AnyStr]:
        return Numbered(list(self._numbers), np.asarray(self._running))
