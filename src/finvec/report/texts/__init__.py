"""The words of the report, and how its language writes numbers. Each language is a TOML file in this folder."""

import tomllib
from collections.abc import Sequence
from datetime import date
from functools import cache
from math import isnan
from pathlib import Path
from string import Formatter
from typing import Any

from finvec.io.notes import translate

NO_NUMBER = "–"


def read_entries(language: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8"))


class Texts(Formatter):
    """One language. `texts("grid.shown", shown=200, total=5000)` fills in the entry `shown` under `[grid]`.

    An entry is a format string, whose numbers and lists are written as the language writes them. Where the words depend
    on a number, the entry is a table: the value `count` picks `1`, `5` and so on, or else `other`.
    """

    def __init__(self, language: str) -> None:
        self.language = language
        self._entries = read_entries(language)
        self._marks = str.maketrans({".": self.entry("format.decimal"), ",": self.entry("format.thousands")})

    def __call__(self, key: str, /, **values: object) -> str:
        entry = self.entry(key)
        if isinstance(entry, dict):
            entry = entry.get(str(values["count"]), entry["other"])
        return self.format(entry, **values)

    def entry(self, key: str) -> Any:
        """An entry as the file has it."""
        found = self._entries
        for name in key.split("."):
            found = found[name]
        return found

    def word(self, table: str, name: str) -> str:
        """The word for `name` in a table of the file. A name that is not there, such as a user's own, stays."""
        return self.entry(table).get(name, name)

    def message(self, note: str) -> str:
        """A note that an earlier stage wrote in English. One that `[messages]` does not list stays in English."""
        return translate(note, self.entry("messages"))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list):
            return self.listed([self.format_field(part, format_spec) for part in value])
        if isinstance(value, date):
            month = self.entry("format.months")[value.month - 1]
            return self("format.date", day=value.day, month=month, year=str(value.year))
        if isinstance(value, int):
            return self.localised(format(value, format_spec or ","))
        if isinstance(value, float):
            return NO_NUMBER if isnan(value) else self.localised(format(value, format_spec or "g"))
        return format(value, format_spec)

    def number(self, value: float, places: int = 0) -> str:
        """A number with a fixed number of decimals, or a dash for NaN."""
        return self.format_field(float(value), f"z,.{places}f")

    def localised(self, number: str) -> str:
        """A number that Python has written, with this language's decimal mark and thousands separator."""
        return number.translate(self._marks)

    def listed(self, names: Sequence[str], conjunction: str = "and") -> str:
        """As in "a, b and c"."""
        if len(names) < 2:
            return "".join(names)
        return f"{', '.join(names[:-1])} {self.word('format', conjunction)} {names[-1]}"


@cache
def texts_in(language: str) -> Texts:
    """The texts of one of the languages that `report_language` allows."""
    return Texts(language)
