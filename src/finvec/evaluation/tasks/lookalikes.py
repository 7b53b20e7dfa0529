"""Whether two words merely look alike, as koira and koiras do."""

import unicodedata
from functools import lru_cache

RUN_LENGTH = 4


@lru_cache(maxsize=100_000)
def _letter_runs(word: str) -> frozenset[str]:
    plain = unicodedata.normalize("NFC", word).lower()
    pieces = (plain[start : start + RUN_LENGTH] for start in range(len(plain) - RUN_LENGTH + 1))
    return frozenset(piece for piece in pieces if piece.isalpha())


def look_alike(first: str, second: str) -> bool:
    """Whether the words share a run of four letters, in any case."""
    return not _letter_runs(first).isdisjoint(_letter_runs(second))
