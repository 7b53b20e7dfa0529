"""The scores of pair tests taken apart: by N, by the query's frequency, and pair by pair."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from finvec.config.model_id import ModelId
from finvec.evaluation.scores.columns import Measure, Metric, hits_within, measures, numbers, places
from finvec.evaluation.scores.frames import WHERE, Row, frame, score_row
from finvec.evaluation.tasks.outcomes import Outcome, Ranks
from finvec.evaluation.tests.items import Item, Test
from finvec.report.results import Results

LONGEST_CURVE = 100
BANDS = {"0–4": (0, 5), "5–19": (5, 20), "20–99": (20, 100), "100–999": (100, 1000), "1000+": (1000, np.inf)}
"""The occurrences of a query: from the first number up to, but not with, the second."""
ESTIMATE = ["n", "hits", "score", "ci_low", "ci_high", "note"]
PAIR = ["test", "section", "query", "target"]


def _pair_tests(results: Results) -> list[Test]:
    return [test for test in results.tests if test.task == "pairs"]


def _sections(results: Results, metric: Metric) -> Iterator[tuple[Measure, ModelId, Ranks]]:
    """For each run and section of a pair test: its measure under `thesis`, and the outcomes of the section's items."""
    for test in _pair_tests(results):
        for model, ranks in results.examined(test).items():
            for measure in measures(test, {model: ranks}):
                if (measure.column.protocol, measure.column.metric) == ("thesis", metric):
                    in_section = test.in_section(measure.column.section)
                    outcomes = [outcome for outcome, inside in zip(ranks.outcomes, in_section) if inside]
                    yield measure, model, ranks.model_copy(update={"outcomes": outcomes})


def curves(results: Results) -> pd.DataFrame:
    """The accuracy at every N."""
    rows = []
    for measure, model, ranks in _sections(results, "accuracy"):
        found = places(ranks, "thesis")
        for top in range(1, LONGEST_CURVE + 1):
            at_top = replace(measure, column=measure.column._replace(top=top), values={model: hits_within(found, top)})
            rows.append(score_row(at_top.score(model)))
    return frame(rows, [*WHERE, "protocol", "top", *ESTIMATE])


def by_frequency(results: Results, metric: Metric) -> pd.DataFrame:
    """A metric by how often the query occurs in the model's corpus. Vectors without counts have no rows."""
    rows = []
    for measure, model, ranks in _sections(results, metric):
        counts = numbers(outcome.query_count for outcome in ranks.outcomes)
        for band, (lowest, limit) in BANDS.items():
            score = measure.only((counts >= lowest) & (counts < limit)).score(model)
            if score.n:
                rows.append(score_row(score) | {"frequency": band})
    table = frame(rows, [*WHERE, "frequency", *ESTIMATE])
    return table if metric == "accuracy" else table.drop(columns="hits")


class _Pair(NamedTuple):
    """One item of a pair test, and what each run made of it."""

    test: Test
    item: Item
    outcomes: dict[ModelId, Outcome]

    def cells(self) -> Row:
        return dict(zip(PAIR, (self.test.name, self.item.section, self.item.words[0], ", ".join(self.item.targets))))

    def misses(self) -> list[Row]:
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
    miss_causes: pd.DataFrame


def _pairs(results: Results) -> Iterator[_Pair]:
    for test in _pair_tests(results):
        examined = results.examined(test)
        for item, *outcomes in zip(test.items, *(ranks.outcomes for ranks in examined.values())):
            if outcomes:
                yield _Pair(test, item, dict(zip(examined, outcomes)))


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
    miss_table = frame(misses, [*WHERE, "query", "target", "rank", "cause"], integers=["rank"])
    return PairTables(
        ranks=frame(ranks, PAIR + models, integers=models),
        solved_by_none=frame(unsolved, PAIR),
        solved_by_all=frame(solved, PAIR),
        misses=miss_table,
        miss_causes=miss_table.groupby([*WHERE, "cause"], sort=False).size().reset_index(name="misses"),
    )
