"""Test `uses` on pairs of unrelated words written as one: python benchmarks/senses.py MODEL COLLECTION...

Pairs are drawn at random among the collection's lemmas. Both words get one lemma in the index, and their uses are
grouped. Purity is the share of uses that fall in a group where their own word is the majority. Seeds 0 and 1 were
used to choose the method's constants. Lastly the command is timed on the cached collection.
"""

import argparse
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from sklearn.cluster import KMeans
from sklearn.metrics.cluster import contingency_matrix

import finvec
from finvec.usage.concordance import Concordance
from finvec.usage.lemmatized import Lemmatized
from finvec.usage.uses import find_uses, open_concordance
from finvec.vectors.embed import HALF_WEIGHT_SHARE
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors

FEWEST, MOST = 150, 900
SHORTEST = 4
MOST_UNEQUAL = 2
MOST_ALIKE = 0.15
"""The highest cosine of two words that count as unrelated."""
TIMED_RANKS = (0, 30, 300, 3000)


def draw_pairs(model: Vectors, collection: Lemmatized, seed: int) -> Iterator[tuple[int, int]]:
    counts, lemmas = collection.text.counts, collection.lemmas
    in_range = np.flatnonzero((counts >= FEWEST) & (counts <= MOST)).tolist()
    eligible = [word for word in in_range if len(lemmas[word]) >= SHORTEST and lemmas[word] in model.index]
    rng = np.random.default_rng(seed)
    while True:
        first, second = rng.choice(eligible, 2, replace=False)
        is_balanced = 1 / MOST_UNEQUAL < counts[first] / counts[second] < MOST_UNEQUAL
        if is_balanced and model.similarity(lemmas[first], lemmas[second]) < MOST_ALIKE:
            yield first, second


def purity(groups: np.ndarray, is_second: np.ndarray) -> float:
    return contingency_matrix(groups, is_second).max(axis=1).sum() / len(groups)


def plain_groups(model: Vectors, text: Concordance, positions: np.ndarray) -> np.ndarray:
    """The baseline: two groups by k-means, of the frequency-weighted vectors of five words on each side."""
    contexts = text.contexts(positions, np.ones(5))
    words = [word for word in np.unique(contexts.indices).tolist() if text.words[word] in model.index]
    weights = HALF_WEIGHT_SHARE / (HALF_WEIGHT_SHARE + text.counts[words] / len(text.tokens))
    vectors = unit(model[[text.words[word] for word in words]]) * weights[:, None]
    return KMeans(2, n_init=3, random_state=0).fit_predict(unit(contexts[:, words] @ vectors))


def score(model: Vectors, collection: Lemmatized, first: int, second: int) -> tuple[float, float, int]:
    """The purity of the groups, that of the baseline, and the number of groups."""
    as_one = replace(collection, form_lemmas=np.where(collection.form_lemmas == second, first, collection.form_lemmas))
    found = find_uses(model, as_one, collection.lemmas[first])
    is_second = collection.text.tokens[found.positions] == second
    plain = plain_groups(model, as_one.text, found.positions)
    return purity(found.groups, is_second), purity(plain, is_second), len(found.senses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("collection", nargs="+")
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2)
    arguments = parser.parse_args()
    model = finvec.load(arguments.model)
    collection = open_concordance(model, arguments.collection)

    pairs = zip(range(arguments.pairs), draw_pairs(model, collection, arguments.seed))
    purities, baselines, groups = zip(*(score(model, collection, *pair) for _, pair in pairs))
    margin = 1.96 * np.std(purities) / np.sqrt(len(purities))
    print(f"{len(collection.text.tokens):,} words, {len(purities)} pairs")
    print(f"purity {np.mean(purities):.1%} ± {margin:.1%}; baseline {np.mean(baselines):.1%}")
    print(f"pairs by the number of groups: {dict(sorted(Counter(groups).items()))}")

    counts = collection.text.counts
    for word in np.argsort(-counts)[list(TIMED_RANKS)]:
        command = ["uses", arguments.model, *arguments.collection, collection.lemmas[word]]
        started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run([sys.executable, "-m", "finvec", *command], check=True, capture_output=True)
        seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before
        print(f"{collection.lemmas[word]}, {counts[word]:,} uses: {seconds:.2f} s, {cpu:.2f} CPU s")


if __name__ == "__main__":
    main()
