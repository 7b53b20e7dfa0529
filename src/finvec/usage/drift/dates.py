"""The year and month of a date, in the spellings that corpora use."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import NamedTuple

from finvec.errors import FinvecError

MONTH_NAMES = [
    "tammi|jan",
    "helmi|feb",
    "maalis|mar(?!ras)",
    "huhti|apr",
    "touko|ma[yj]",
    "kesä|jun",
    "heinä|jul",
    "elo|aug",
    "syys|sep",
    "loka|o[ck]t",
    "marras|nov",
    "joulu|dec",
]
"""How each month starts in Finnish, English and Swedish."""
_YEAR = r"(?P<year>1\d{3}|20\d{2})"
_SPELLINGS = [
    re.compile(rf"(?<!\d){spelling}(?!\d)")
    for spelling in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)",  # 2019-03-05T12:00, 2019/3/5, 2019-03
        rf"{_YEAR}(?P<month>\d\d)(?:\d\d|\d{{8}})?",  # 201903, 20190305, 20190305120000
        rf"(?P<day>\d\d?)(?P<mark>[-/.]) ?(?P<month>\d\d?)(?P=mark) ?{_YEAR}",  # 5.3.2019, 05/03/2019
        rf"(?P<month>\d\d?)[/.]{_YEAR}",  # 3/2019
        _YEAR,  # 2019, 5. maaliskuuta 2019, Tue, 05 Mar 2019
    )
]
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")
"""Seconds or milliseconds since 1970."""


class Date(NamedTuple):
    year: int
    month: int | None
    """None if only the year is known."""


def _match(text: str) -> re.Match[str] | None:
    return next(filter(None, (spelling.search(text) for spelling in _SPELLINGS)), None)


def _may_be_american(match: re.Match[str]) -> bool:
    """5.3.2019 is in March everywhere, but 5/3/2019 is in May in the United States."""
    return match.groupdict().get("mark") in ("/", "-")


def months_come_first(texts: Iterable[str]) -> bool:
    """Whether a corpus writes 5 March as 3/5/2019. Some date must show it, by a day after the twelfth."""
    unclear = [match for match in map(_match, texts) if match and _may_be_american(match)]
    day_is_first = any(int(match["day"]) > len(MONTH_NAMES) for match in unclear)
    day_is_second = any(int(match["month"]) > len(MONTH_NAMES) for match in unclear)
    if unclear and day_is_first == day_is_second:
        raise FinvecError(
            f"in dates such as {unclear[0][0]}, nothing settles whether the day or the month comes first. "
            "Write them as 2019-03-05 or 5.3.2019."
        )
    return day_is_second


def read_date(text: str, month_first: bool = False) -> Date | None:
    """The date in a text, or None if it has no year of four digits."""
    if seconds := _UNIX_TIME.fullmatch(text):
        moment = datetime.fromtimestamp(int(seconds[1]), UTC)
        return Date(moment.year, moment.month)
    match = _match(text)
    if not match:
        return None
    if "month" in match.groupdict():
        month = int(match["day" if month_first and _may_be_american(match) else "month"])
    else:
        named = (number for number, name in enumerate(MONTH_NAMES, 1) if re.search(rf"\b(?:{name})", text.lower()))
        month = next(named, 0)
    return Date(int(match["year"]), month if 1 <= month <= len(MONTH_NAMES) else None)
