"""Sums of words, such as `helsinki + japani - suomi`."""

import re
from typing import NamedTuple

from finvec.errors import FinvecError

_SIGN = re.compile(
    r"""
    \s* (
        [+−]                      # plus, or the minus sign itself
        | (?<!\w)[-–] | [-–](?!\w)  # a hyphen or dash, unless it is between letters
    ) \s*
    """,
    re.VERBOSE,
)
_NOT_IN_A_WORD = re.compile(r"[\s()\[\]{}*×·⋅/÷^=,;—]")


class Term(NamedTuple):
    """A word of a sum, with 1 if it is added and -1 if it is subtracted."""

    sign: int
    word: str


def parse_sum(expression: str) -> list[Term]:
    """The signs and words of a sum. A hyphen between letters is part of a word."""
    parts = _SIGN.split(expression.strip())
    parts = ["+", *parts] if parts[0] else parts[1:]
    signs, words = parts[::2], parts[1::2]
    if not words or not all(words) or any(_NOT_IN_A_WORD.search(word) for word in words):
        raise FinvecError(
            f"'{expression}': expected words joined by + and -, with no brackets or factors, "
            "as in 'helsinki + japani - suomi'"
        )
    return [Term(1 if sign == "+" else -1, word) for sign, word in zip(signs, words)]
