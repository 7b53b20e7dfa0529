"""Test `uses` on pairs of unrelated words written as one: python benchmarks/senses.py MODEL COLLECTION...

Pairs are drawn at random among the collection's lemmas. Both words get one lemma in the index, and their uses are
grouped. Purity is the share of uses that fall in a group where their own word is the majority. Seed 0 was used to
choose the method's constants. Lastly the command is timed on the cached collection.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import finvec
from finvec.usage.lemmatized import Lemmatized
from finvec.usage.uses import find_uses, open_concordance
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


def purity(model: Vectors, collection: Lemmatized, first: int, second: int) -> tuple[float, float, int]:
    """The purity of the groups, that of a single group, and the number of groups."""
    as_one = replace(collection, form_lemmas=np.where(collection.form_lemmas == second, first, collection.form_lemmas))
    found = find_uses(model, as_one, collection.lemmas[first])
    is_second = collection.text.tokens[found.positions] == second
    table = np.zeros((len(found.senses), 2))
    np.add.at(table, (found.groups, is_second.astype(int)), 1)
    return table.max(axis=1).sum() / found.count, table.sum(axis=0).max() / found.count, len(found.senses)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("collection", nargs="+")
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    model = finvec.load(arguments.model)
    collection = open_concordance(model, arguments.collection)

    pairs = zip(range(arguments.pairs), draw_pairs(model, collection, arguments.seed))
    purities, majorities, groups = zip(*(purity(model, collection, *pair) for _, pair in pairs))
    margin = 1.96 * np.std(purities) / np.sqrt(len(purities))
    print(f"{len(collection.text.tokens):,} words, {len(purities)} pairs")
    print(f"purity {np.mean(purities):.1%} ± {margin:.1%}; with one group {np.mean(majorities):.1%}")
    print(f"pairs by the number of groups: {dict(sorted(Counter(groups).items()))}")

    counts = collection.text.counts
    for word in np.argsort(-counts)[list(TIMED_RANKS)]:
        command = ["uses", arguments.model, *arguments.collection, collection.lemmas[word]]
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "finvec", *command], check=True, capture_output=True)
        print(f"{collection.lemmas[word]}, {counts[word]:,} uses: {time.perf_counter() - started:.2f} s")


if __name__ == "__main__":
    main()
