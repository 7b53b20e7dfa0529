"""Tables that are worked out from simplemma's dictionaries, and kept in the user's cache so that they open at once."""

from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile, ZipFile

import simplemma
from marisa_trie import HUGE_CACHE, Trie
from platformdirs import user_cache_path

from finvec.io.drafts import atomic
from finvec.io.files import checksum, digest
from finvec.progress import log


@dataclass(frozen=True)
class PrefixTable:
    """A compact mapping of strings to lines of text, which finds all the keys that a word starts with in one search."""

    keys: Trie
    lines: list[str]
    """The distinct values, which are far fewer than the keys."""
    line_numbers: "array[int]"
    """The place in `lines` of each key's value, by the number that the trie gives the key."""

    @classmethod
    def of(cls, mapping: Mapping[str, str]) -> "PrefixTable":
        keys = Trie(mapping, num_tries=1, cache_size=HUGE_CACHE)  # larger, but quicker to build and to search
        numbers = {line: number for number, line in enumerate(dict.fromkeys(mapping.values()))}
        line_numbers = array("i", [0]) * len(keys)
        for key, line in mapping.items():
            line_numbers[keys[key]] = numbers[line]
        return cls(keys, list(numbers), line_numbers)

    @classmethod
    def load(cls, path: Path) -> "PrefixTable":
        with ZipFile(path) as file:
            keys = Trie().frombytes(file.read("keys"))
            return cls(keys, file.read("lines").decode().split("\n"), array("i", file.read("line_numbers")))

    def save(self, path: Path) -> None:
        with ZipFile(path, "w") as file:
            file.writestr("keys", self.keys.tobytes())
            file.writestr("lines", "\n".join(self.lines))
            file.writestr("line_numbers", self.line_numbers.tobytes())

    def prefixes(self, word: str) -> list[tuple[str, str]]:
        """The keys that `word` starts with, shortest first, each with its value."""
        return [(key, self.lines[self.line_numbers[number]]) for key, number in self.keys.iter_prefixes_with_ids(word)]


def cached_table(name: str, sources: Sequence[Path], build: Callable[[], Mapping[str, str]]) -> PrefixTable:
    """The table that `build` gives. It is built again only when simplemma or one of the files `sources` has changed."""
    key = digest([simplemma.__version__, *map(checksum, [*sources, Path(__file__)])])
    path = user_cache_path("finvec") / f"{name}-{key}.zip"
    try:
        return PrefixTable.load(path)
    except (OSError, BadZipFile, KeyError):  # absent or damaged
        table = PrefixTable.of(build())
    try:
        with atomic(path) as draft:
            table.save(draft)
    except OSError as error:
        log.warning(
            f"{path.parent}: {error.strerror}. The lemma dictionary will be prepared again next time. "
            "To keep it, set XDG_CACHE_HOME to a folder that you can write to."
        )
    return table
