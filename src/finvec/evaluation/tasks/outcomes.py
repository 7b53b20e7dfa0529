"""Put each item of a test to a model, once. Every score is a view of what is recorded here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Literal, get_args

import numpy as np
from pydantic import BaseModel, ConfigDict

from finvec.evaluation.casings import Casings
from finvec.evaluation.inflections import Inflections
from finvec.evaluation.tasks.lookalikes import look_alike
from finvec.evaluation.tests.items import USUAL_TOP, Item, Test
from finvec.io.files import read_record, write_text
from finvec.vectors.batches import score_rows
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors
from finvec.vectors.ranking import best, exclude, rank_of

Protocol = Literal[
    "thesis", "shared", "attested", "frequent", "lemma", "lemma-frequent", "unlike", "3cosmul", "no-offset"
]
PROTOCOLS: tuple[Protocol, ...] = get_args(Protocol)
Cause = Literal[
    "unknown query", "unknown target", "target not offered", "same word", "crowded out by inflections", "too far"
]
CAUSES: tuple[Cause, ...] = get_args(Cause)

ANALOGY_ANSWERS = 3
MOST_NEIGHBOURS = 100
"""A pair records enough neighbours to show a hit, up to this many."""
COSMUL_EPSILON = 1e-6
"""Keeps 3CosMul from dividing by zero. The value is gensim's."""


@dataclass
class Outcome:
    """What a model made of one item. A field that the item's task has no use for keeps its default."""

    covered: bool
    """Whether the model has the item's words."""
    ranks: dict[Protocol, int | None] = field(default_factory=dict)
    """The best target's place, from 1. A sure miss is None or absent."""
    cosine: float | None = None
    neighbours: list[str] = field(default_factory=list)
    query_count: int | None = None
    """Occurrences in the model's corpus, if the model has counts."""
    target_count: int | None = None
    """Those of the commonest target."""
    unlike_covered: bool = False
    """Whether the model has the query and a target that does not look like it."""
    lookalikes: float | None = None
    """The share of the neighbours that look like the query."""
    inflections: float | None = None
    """The share of the neighbours that are forms of the query."""
    rank_without_inflections: int | None = None
    unranked: Cause | None = None
    """Why a pair has no rank."""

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
    """What one model made of one test. It names neither, so it can be stored under a key."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    protocols: list[Protocol]
    """Those that were ranked."""
    changed: dict[str, str]
    """The test's words that the model spells otherwise."""
    outcomes: list[Outcome]
    """One for each item, in the test's order."""


def unlike_targets(item: Item) -> list[str]:
    """The targets of a pair that count under the protocol `unlike`, whatever the model."""
    return [target for target in item.targets if not look_alike(item.words[0], target)]


def _share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def _why_unranked(targets: Sequence[int], others: Sequence[int]) -> Cause:
    """`others` are the rows of `targets` without the query's own."""
    if not targets:
        return "unknown target"
    return "target not offered" if others else "same word"


class Examiner:
    """Puts tests to one model.

    `inflections` adds the lemma protocols, and `frequent_words` the frequent ones. Without `neighbours` a pair's
    nearest words are not listed, which saves a pass over the candidates.
    """

    def __init__(
        self,
        vectors: Vectors,
        inflections: Inflections | None = None,
        frequent_words: int | None = None,
        neighbours: bool = True,
    ) -> None:
        self.vectors = vectors
        self.inflections = inflections
        self.frequent_words = frequent_words
        self.neighbours = neighbours
        self._casings = Casings(vectors)
        self._find = cache(self._casings.find)

    def examine(self, test: Test) -> Ranks:
        protocols: list[Protocol] = ["thesis"]
        if test.task == "pairs":
            protocols += self._pair_protocols()
            outcomes = self._pairs(test)
        elif test.task == "analogy":
            protocols += ["3cosmul", "no-offset"]
            outcomes = self._analogies(test.items)
        elif test.task == "similarity":
            outcomes = map(self._similarity, test.items)
        else:
            outcomes = map(self._intrusion, test.items)
        spellings = {word: self._spelling(word) for item in test.items for word in item.words + item.targets}
        changed = {word: spelling for word, spelling in spellings.items() if spelling != word}
        return Ranks(protocols=protocols, changed=changed, outcomes=list(outcomes))

    def _spelling(self, word: str) -> str:
        row, _ = self._find(word)
        return self.vectors.spelling(word) if row is None else self.vectors.words[row]

    def _rows(self, words: Iterable[str]) -> list[int]:
        """The rows of those of `words` that are in the vocabulary."""
        rows = (self._find(word)[0] for word in words)
        return [row for row in rows if row is not None]

    def _count(self, rows: Sequence[int]) -> int | None:
        """The occurrences of the commonest of these words."""
        counts = self._casings.counts
        return None if counts is None else int(counts[rows].max(initial=0))

    def _units(self, item: Item) -> np.ndarray | None:
        """A unit vector for each of the item's words, if the model has them all."""
        found = [self._find(word)[1] for word in item.words]
        return None if any(vector is None for vector in found) else unit(np.array(found))

    def _pair_protocols(self) -> list[Protocol]:
        protocols: list[Protocol] = ["unlike"]
        if self.frequent_words:
            protocols.append("frequent")
        if self.inflections:
            protocols.append("lemma")
        if self.inflections and self.frequent_words:
            protocols.append("lemma-frequent")
        return protocols

    def _pairs(self, test: Test) -> Iterator[Outcome]:
        queries = [self._find(item.words[0])[1] for item in test.items]
        score_row = score_rows(self.vectors, [query for query in queries if query is not None])
        for item, query in zip(test.items, queries):
            yield self._pair(item, test.top_of(item.section), None if query is None else next(score_row))

    def _pair(self, item: Item, top: int, scores: np.ndarray | None) -> Outcome:
        """`scores` are the query's for every candidate, or None if it has no vector."""
        own, targets = self._rows(item.words), self._rows(item.targets)
        others = [target for target in targets if target not in own]
        outcome = Outcome(covered=False, query_count=self._count(own), target_count=self._count(others))
        if scores is None:
            outcome.unranked = "unknown query"
            return outcome

        self._casings.merge(scores)
        exclude(scores, own)
        unlike = self._rows(unlike_targets(item))
        outcome.covered, outcome.unlike_covered = bool(targets), bool(unlike)
        outcome.ranks["thesis"] = rank_of(scores, others)
        # With a million candidates a rank is costly, and most pairs have the same targets under both protocols.
        outcome.ranks["unlike"] = outcome.rank if unlike == others else rank_of(scores, unlike)
        if self.frequent_words:
            outcome.ranks["frequent"] = rank_of(scores[: self.frequent_words], others)
        if outcome.rank is None:
            outcome.unranked = _why_unranked(targets, others)
        if self.neighbours:
            self._list_neighbours(item, top, scores, outcome)
        if self.inflections:
            self._rank_by_lemma(item, others, scores, outcome)
        return outcome

    def _list_neighbours(self, item: Item, top: int, scores: np.ndarray, outcome: Outcome) -> None:
        listed = best(scores, min(max(top, USUAL_TOP), MOST_NEIGHBOURS)).tolist()
        outcome.neighbours = [self.vectors.words[row] for row in listed]
        outcome.lookalikes = _share([look_alike(item.words[0], word) for word in outcome.neighbours[:USUAL_TOP]])
        if self.inflections:
            own_forms = self._forms(item.words)
            outcome.inflections = _share([row in own_forms for row in listed[:USUAL_TOP]])

    def _rank_by_lemma(self, item: Item, targets: list[int], scores: np.ndarray, outcome: Outcome) -> None:
        """This takes the query's own forms out of `scores`, so it comes last."""
        exclude(scores, self._forms(item.words))
        target_forms = self._forms(item.targets)
        outcome.rank_without_inflections = rank_of(scores, targets)
        outcome.ranks["lemma"] = rank_of(scores, target_forms)
        if self.frequent_words:
            outcome.ranks["lemma-frequent"] = rank_of(scores[: self.frequent_words], target_forms)

    def _forms(self, words: Iterable[str]) -> list[int]:
        """The rows of `words` and of the other forms of their lemmas."""
        assert self.inflections
        return self._casings.commonest(row for word in words for row in self.inflections.rows(self._spelling(word)))

    def _similarity(self, item: Item) -> Outcome:
        units = self._units(item)
        return Outcome(covered=False) if units is None else Outcome(covered=True, cosine=float(units[0] @ units[1]))

    def _analogies(self, items: Sequence[Item]) -> Iterator[Outcome]:
        """a is to b as c is to d. 3CosAdd and 3CosMul are those of Levy and Goldberg (2014), as gensim has them."""
        asked = [self._units(item) if self._rows(item.targets) else None for item in items]
        queries = []
        for a, b, c in (units for units in asked if units is not None):
            queries += [a, b, c, b - a + c]
        score_row = score_rows(self.vectors, queries)
        for item, units in zip(items, asked):
            if units is None:
                yield Outcome(covered=False)
                continue
            to_a, to_b, to_c, to_sum = (next(score_row).copy() for _ in range(4))
            # 3CosMul is b c / (a + epsilon), with each cosine moved to (1 + cosine) / 2.
            product = (1 + to_b) * (1 + to_c) / (2 * np.maximum(1 + to_a, 0) + 4 * COSMUL_EPSILON)
            by_protocol: dict[Protocol, np.ndarray] = {"thesis": to_sum, "3cosmul": product, "no-offset": to_c}
            outcome = Outcome(covered=True)
            for protocol, scores in by_protocol.items():
                self._casings.merge(scores)
                exclude(scores, self._rows(item.words))
                outcome.ranks[protocol] = rank_of(scores, self._rows(item.targets))
            outcome.neighbours = [self.vectors.words[row] for row in best(to_sum, ANALOGY_ANSWERS)]
            yield outcome

    def _intrusion(self, item: Item) -> Outcome:
        """The odd word is the one farthest from the mean of all, as in gensim's `doesnt_match`. It is the last."""
        units = self._units(item)
        if units is None:
            return Outcome(covered=False)
        fit = units @ units.mean(0)
        return Outcome(covered=True, ranks={"thesis": int(np.count_nonzero(fit <= fit[-1]))})


def rank_model(vectors: Vectors, tests: Sequence[Test], lemmas: Mapping[str, str], frequent_words: int) -> list[Ranks]:
    """The ranks for each test, in their order. `lemmas` gives the lemma of each inflected word of the vocabulary."""
    examiner = Examiner(vectors, Inflections(vectors.index, lemmas, vectors.language), frequent_words)
    return [examiner.examine(test) for test in tests]


def write_ranks(path: Path, ranks: Ranks) -> None:
    write_text(path, ranks.model_dump_json(exclude_defaults=True))


def read_ranks(path: Path) -> Ranks:
    return read_record(path, Ranks)
