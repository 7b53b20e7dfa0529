"""Scores taken apart: by N, by the query's frequency, by the number of labelled examples, and pair by pair."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from finvec.config.model_id import ModelId
from finvec.evaluation.metrics import numbers
from finvec.evaluation.outcomes import Outcome
from finvec.evaluation.scores.columns import Measure
from finvec.evaluation.scores.frames import WHERE, CsvRow, frame, score_row
from finvec.evaluation.tests.items import Item, Test
from finvec.report.results import Results

LONGEST_CURVE = 100
BANDS = {"0–4": (0, 5), "5–19": (5, 20), "20–99": (20, 100), "100–999": (100, 1000), "1000+": (1000, np.inf)}
"""The occurrences of a query: from the first number up to, but not with, the second."""
ESTIMATE = ["n", "hits", "score", "ci_low", "ci_high", "note"]
PAIR = ["test", "section", "query", "target"]


def _pair_tests(results: Results) -> list[Test]:
    return [test for test in results.tests if test.task == "pairs"]


@dataclass(frozen=True)
class Breakdowns:
    """Gives the rows of a table for each way to take the scores under the protocol `thesis` apart."""

    results: Results
    measures: Sequence[Measure]

    def _sections(self, tests: Sequence[Test], metric: str) -> Iterator[tuple[Measure, ModelId, list[Outcome]]]:
        """For each run and section of the tests: its measure, and the outcomes of the section's items."""
        for test in tests:
            wanted = (test.name, "thesis", metric)
            found = [m for m in self.measures if (m.column.test, m.column.protocol, m.column.metric) == wanted]
            for model, ranks in self.results.examined(test).items():
                for measure in found:
                    if model in measure.values:
                        yield measure, model, list(compress(ranks.outcomes, test.in_section(measure.column.section)))

    def curves(self) -> Iterator[CsvRow]:
        """The accuracy at every N."""
        for measure, model, outcomes in self._sections(_pair_tests(self.results), "accuracy"):
            ranks = numbers(outcome.rank or np.inf for outcome in outcomes)
            for top in range(1, LONGEST_CURVE + 1):
                at_top = replace(measure, values={model: (ranks <= top).astype(float)})
                yield score_row(at_top.score(model)) | {"top": top}

    def by_frequency(self, metric: str) -> Iterator[CsvRow]:
        """A metric by how often the query occurs in the model's corpus. Vectors without counts have no rows."""
        for measure, model, outcomes in self._sections(_pair_tests(self.results), metric):
            counts = numbers(outcome.query_count for outcome in outcomes)
            for band, (lowest, limit) in BANDS.items():
                score = measure.only((counts >= lowest) & (counts < limit)).score(model)
                if score.n:
                    yield score_row(score) | {"frequency": band}

    def learning(self) -> Iterator[CsvRow]:
        """The accuracy by the number of labelled examples, for the tasks that record it."""
        for measure, model, outcomes in self._sections(self.results.tests, "accuracy"):
            for examples in outcomes[0].learning:
                hits = numbers(outcome.learning[examples] for outcome in outcomes)
                yield score_row(replace(measure, values={model: hits}).score(model)) | {"examples": examples}


class _Pair(NamedTuple):
    """One item of a pair test, and what each run made of it."""

    test: Test
    item: Item
    outcomes: dict[ModelId, Outcome]

    def cells(self) -> CsvRow:
        return dict(zip(PAIR, (self.test.name, self.item.section, self.item.words[0], ", ".join(self.item.targets))))

    def misses(self) -> list[CsvRow]:
        top, rows = self.test.top_of(self.item.section), []
        for model, outcome in self.outcomes.items():
            if cause := outcome.cause_of_miss(top):
                rows.append({**model._asdict(), **self.cells(), "rank": outcome.rank, "cause": cause})
        return rows


class PairTables(NamedTuple):
    ranks: pd.DataFrame
    solved_by_none: pd.DataFrame
    solved_by_all: pd.DataFrame
    misses: pd.DataFrame


def _pairs(results: Results) -> Iterator[_Pair]:
    for test in _pair_tests(results):
        examined = results.examined(test)
        for item, *outcomes in zip(test.items, *(ranks.outcomes for ranks in examined.values())):
            if outcomes:
                yield _Pair(test, item, dict(zip(examined, outcomes)))


def miss_causes(results: Results) -> list[CsvRow]:
    """How many misses each run had in each section, by their cause."""
    keys = [*WHERE, "cause"]
    counts = Counter(tuple(miss[key] for key in keys) for pair in _pairs(results) for miss in pair.misses())
    return [dict(zip(keys, found), misses=count) for found, count in counts.items()]


def pair_tables(results: Results) -> PairTables:
    ranks, unsolved, solved, misses = [], [], [], []
    for pair in _pairs(results):
        ranks.append(pair.cells() | {str(model): outcome.rank for model, outcome in pair.outcomes.items()})
        missed = pair.misses()
        misses += missed
        if len(missed) == len(pair.outcomes):
            unsolved.append(pair.cells())
        elif not missed:
            solved.append(pair.cells())
    models = [str(run.id) for run in results.runs]
    return PairTables(
        ranks=frame(ranks, PAIR + models, integers=models),
        solved_by_none=frame(unsolved, PAIR),
        solved_by_all=frame(solved, PAIR),
        misses=frame(misses, [*WHERE, "query", "target", "rank", "cause"], integers=["rank"]),
    )
