"""What a model made of each item of a test. Every score is a view of what is recorded here."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict

from finvec.io.files import read_record, write_text

Protocol = Literal[
    "thesis", "shared", "attested", "frequent", "lemma", "lemma-frequent", "unlike", "3cosmul", "no-offset"
]
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)
Cause = Literal[
    "unknown query", "unknown target", "target not offered", "same word", "crowded out by inflections", "too far"
]
CAUSES: tuple[Cause, ...] = get_args(Cause)

BASELINES = "(baseline)"
"""What stands for the corpus of a method that uses no word vectors. No corpus can have this name."""
USUAL_TOP = 10
"""How many neighbours count, and are listed, unless a test says otherwise."""


@dataclass
class Outcome:
    """What a model made of one item. A field that the item's task has no use for keeps its default."""

    covered: bool
    """Whether the model has the item's words."""
    ranks: dict[Protocol, int | None] = field(default_factory=dict)
    """The best target's place, from 1. A sure miss is None or absent."""
    cosine: float | None = None
    neighbours: list[str] = field(default_factory=list)
    neighbour_counts: list[int] = field(default_factory=list)
    """How often each neighbour occurs in the model's corpus, if the model has counts."""
    query_count: int | None = None
    """Occurrences in the model's corpus, if the model has counts."""
    target_count: int | None = None
    """The occurrences of the commonest target."""
    unlike_covered: bool = False
    """Whether the model has the query and a target that does not look like it."""
    lookalikes: float | None = None
    """The share of the neighbours that look like the query."""
    inflections: float | None = None
    """The share of the neighbours that are forms of the query."""
    rank_without_inflections: int | None = None
    unranked: Cause | None = None
    """Why a pair has no rank."""
    learning: dict[int, bool] = field(default_factory=dict)
    """Whether a classifier got the item right, by the number of labelled examples that it learned from."""

    @property
    def rank(self) -> int | None:
        """The rank under the protocol `thesis`."""
        return self.ranks.get("thesis")

    def cause_of_miss(self, top: int) -> Cause | None:
        """Why a pair's target is not among the `top` neighbours. None for a hit."""
        if self.rank is None:
            return self.unranked
        if self.rank <= top:
            return None
        if self.rank_without_inflections is not None and self.rank_without_inflections <= top:
            return "crowded out by inflections"
        return "too far"


class Ranks(BaseModel):
    """What one model made of one test. Neither is named, so the record can be stored under a key."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    protocols: list[Protocol]
    """The protocols that were ranked."""
    changed: dict[str, str]
    """The test's words that the model spells otherwise."""
    outcomes: list[Outcome]
    """One for each item, in the test's order."""


def write_ranks(path: Path, ranks: Ranks) -> None:
    write_text(path, ranks.model_dump_json(exclude_defaults=True))


def read_ranks(path: Path) -> Ranks:
    return read_record(path, Ranks)
