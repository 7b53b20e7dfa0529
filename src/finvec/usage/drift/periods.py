"""Divide a corpus's documents into periods. A group such as a party, or one of two corpora, is a period too."""

import itertools
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from finvec.config.schema.drift import Period
from finvec.corpus.articles import Articles
from finvec.errors import FinvecError, suggest
from finvec.io.decoding import normalize
from finvec.usage.drift.dates import months_come_first, read_date
from finvec.usage.drift.findings import MIN_PASSAGES, MOST_GROUPS, Division

NO_VALUE = {"", "-", "_", "na", "n/a", "nan", "null"}
"""How files say that a value is missing."""
SMALL_SHARE, ENOUGH_WORDS = 0.05, 20_000
"""A period is too small if it has less than this share of the average period's words, unless it has this many."""
MOST_NAMED = 3


class Periods(NamedTuple):
    division: Division
    names: list[str]
    of_documents: Sequence[str | None]
    """The period of each document. It may be one that was left out, and so is not among `names`."""


def two_corpora(first: Sequence[Articles], second: Sequence[Articles]) -> Periods:
    """Each corpus as a period, under a name that the report replaces."""
    sizes = [sum(part.summary.pages["kept"] for part in side) for side in (first, second)]
    return Periods(Division(), ["first", "second"], ["first"] * sizes[0] + ["second"] * sizes[1])


def divide(articles: Sequence[Articles], by: str, unit: Period | None) -> Periods:
    """The periods of the attribute `by`. With no `unit` each value is a group, except that many dates go by year."""
    values, lengths, attributes = [], [], set[str]()
    for article in itertools.chain.from_iterable(part.documents() for part in articles):
        values.append(_as_text(article.attribute(by)))
        lengths.append(len(article.text.split()))
        attributes.update(article.attributes)
    distinct = set(filter(None, values))
    if not distinct:
        known = suggest(by, attributes) if attributes else "They have no attributes: use CSV, JSON or VRT."
        raise FinvecError(f"by: no document has a value for '{by}'. {known}")
    if unit is None and len(distinct) > MOST_GROUPS and _are_dates(distinct):
        unit = "year"
    period_of = _period_names(distinct, unit) if unit else dict(zip(distinct, distinct))
    of_documents = [period_of.get(value) for value in values]

    is_ordered = bool(unit) or all(value.isdecimal() for value in distinct) or all(map(read_date, distinct))
    documents = Counter(filter(None, of_documents))
    names = _large_enough(of_documents, lengths)
    if not is_ordered:
        names = names[:MOST_GROUPS]
    division = Division(
        by=by,
        unit=unit,
        is_ordered=is_ordered,
        undated=of_documents.count(None),
        unread_dates=sorted(distinct - period_of.keys())[:MOST_NAMED],
        too_small={name: documents[name] for name in sorted(documents.keys() - names, key=_in_order)},
    )
    if len(names) < 2:
        raise FinvecError(_why_too_few(division, names))
    return Periods(division, sorted(names, key=_in_order if is_ordered else str.casefold), of_documents)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():  # a column with gaps has its years as 2016.0
        value = int(value)
    if isinstance(value, list):
        value = ", ".join(map(str, value))
    text = " ".join(normalize(str(value)).split())
    text = text.removesuffix(".0") if text.removesuffix(".0").isdecimal() else text
    return "" if value is None or text.lower() in NO_VALUE else text


def _are_dates(values: set[str]) -> bool:
    """Whether most values name a day. Seven characters are at most a month, as in 2019-03."""
    return 2 * sum(len(value) > len("2019-03") and bool(read_date(value)) for value in values) > len(values)


def _period_names(values: set[str], unit: Period) -> dict[str, str]:
    """The period of each value that has one, as in 1990s, 1996 or 1996-03."""
    month_first = unit == "month" and months_come_first(sorted(values))
    dates = {value: date for value in values if (date := read_date(value, month_first))}
    if unit == "month":
        return {value: f"{date.year}-{date.month:02}" for value, date in dates.items() if date.month}
    if unit == "decade":
        return {value: f"{date.year // 10 * 10}s" for value, date in dates.items()}
    return {value: str(date.year) for value, date in dates.items()}


def _in_order(name: str) -> tuple[int, int, str]:
    """Numbers by size, and dates by time."""
    if name.isdecimal():
        return int(name), 0, name
    year, month = read_date(name) or (0, 0)
    return year, month or 0, name


def _large_enough(of_documents: list[str | None], lengths: list[int]) -> list[str]:
    """The periods that can be tested, the largest first."""
    documents, words = Counter(of_documents), Counter[str]()
    for name, length in zip(of_documents, lengths):
        if name and documents[name] >= MIN_PASSAGES:
            words[name] += length
    least = min(SMALL_SHARE * words.total() / max(len(words), 1), ENOUGH_WORDS)
    return [name for name, count in words.most_common() if count >= least]


def _why_too_few(division: Division, names: list[str]) -> str:
    message = f"by: '{division.by}' gives {'only one' if names else 'no'} {division.unit or 'group'} of enough text."
    if division.unread_dates:
        message += f" No {division.unit} could be read in values such as {division.unread_dates[0]!r:.60}."
    if division.too_small:
        message += f" {len(division.too_small):,} have fewer than {MIN_PASSAGES} documents or very few words."
    return f"{message} `period` may be month, year or decade, or unset for groups."
