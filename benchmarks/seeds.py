"""How often seeds of one recipe are told apart on a similarity test, and whether the test or the seeds are the cause.

    python benchmarks/seeds.py TESTFILE TEXT...

Two controls answer that. Runs whose cosines are shuffled among them, pair by pair, are truly equal, so a sound test
tells 5% of them apart. And if seeds really differ, a seed that does well on half of the pairs does so on the rest.
"""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import typer

import finvec
from finvec.config.model_id import ModelId
from finvec.evaluation.direct import evaluate_models
from finvec.evaluation.scores.columns import Measure
from finvec.evaluation.scores.compare import compare
from finvec.evaluation.tests.read import read_test

FIRST, SECOND = ModelId("", "first"), ModelId("", "second")
DRAWS, SHUFFLES, HALVINGS = 500, 40, 30


def differ(measure: Measure, first: list[ModelId], second: list[ModelId]) -> bool:
    return compare(measure, {FIRST: first, SECOND: second}).comparisons[0].significant


def share_told_apart(measure: Measure) -> float:
    return float(np.mean([differ(measure, [first], [second]) for first, second in combinations(measure.values, 2)]))


def shuffled(measure: Measure, rng: np.random.Generator) -> Measure:
    cosines = rng.permuted(np.array(list(measure.values.values())), axis=0)
    return replace(measure, values=dict(zip(measure.values, cosines)))


def agreement_of_halves(measure: Measure, rng: np.random.Generator) -> float:
    """The correlation, over the runs, of their scores on two random halves of the pairs."""
    half = rng.random(len(measure.groups)) < 0.5
    halves = measure.only(half), measure.only(~half)
    return np.corrcoef([[part.score(run).value for run in measure.values] for part in halves])[0, 1]


def main(testfile: Path, texts: list[Path], seeds: int = 16) -> None:
    models = [finvec.train(texts, recipe="thesis", seed=seed) for seed in range(seeds)]
    evaluation = evaluate_models(models, read_test([testfile], "test"))
    measure, runs, rng = evaluation.measures[0], evaluation.models, np.random.default_rng(0)
    print(f"{models[0].about.corpus_words:,} words, {measure.score(runs[0]).covered} pairs known, {seeds} seeds")
    print(f"one seed a side: {share_told_apart(measure):.1%} differ")
    print(f"shuffled runs: {np.mean([share_told_apart(shuffled(measure, rng)) for _ in range(SHUFFLES)]):.1%} differ")
    orders = ([runs[at] for at in rng.permutation(seeds)] for _ in range(DRAWS))
    print(f"three seeds a side: {np.mean([differ(measure, order[:3], order[3:6]) for order in orders]):.1%} differ")
    print(f"correlation of halves: {np.mean([agreement_of_halves(measure, rng) for _ in range(HALVINGS)]):.2f}")


if __name__ == "__main__":
    typer.run(main)
