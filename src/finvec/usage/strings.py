"""A list of strings as two arrays, which can be stored and opened at once however long it is."""

import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Strings:
    """Strings end to end, of which only those that are asked for are decoded."""

    content: np.ndarray
    starts: np.ndarray

    @classmethod
    def of(cls, strings: Iterable[str]) -> "Strings":
        encoded = [string.encode(errors="replace") for string in strings]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))

    @classmethod
    def numbered(cls, strings: Sequence[str]) -> tuple["Strings", np.ndarray]:
        """The distinct strings in alphabetical order, and the number among them of each string that was given."""
        numbers = {string: number for number, string in enumerate(sorted(dict.fromkeys(strings)))}
        return cls.of(numbers), np.array([numbers[string] for string in strings], np.int32)

    def __iter__(self) -> Iterator[str]:
        return iter(self.take(np.arange(len(self))))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> str:
        return self.content[self.starts[number] : self.starts[number + 1]].tobytes().decode()

    def take(self, numbers: np.ndarray) -> list[str]:
        """Many strings, faster than one by one."""
        content = self.content.data
        spans = zip(self.starts[numbers].tolist(), self.starts[numbers + 1].tolist())
        return [str(content[start:end], "utf-8") for start, end in spans]

    def find(self, string: str) -> int | None:
        """The number of a string, if the strings are sorted and it is among them."""
        number = bisect.bisect_left(self, string)
        return number if number < len(self) and self[number] == string else None
