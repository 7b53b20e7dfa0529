"""Check the test of drift where the truth is known: python benchmarks/drift.py CORPUS... [--seeds 1 2 3]

Each corpus is plain text with an empty line between documents, and needs 4M words. Its documents are dealt at random
into two sides of 2M words, and compared as they are (`halves`), with a tenth of one side (`unequal`), and with changes
planted. There 20 words of 150 to 300 occurrences a side take over the uses of 20 others on the second side, and either
lose their own (`replaced`) or keep them (`added`).
"""

import argparse
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from xopen import xopen

import finvec

WORDS_A_SIDE = 2_000_000
PLANTED = 20
FEWEST, MOST = 150, 300
WORD = re.compile(r"[^\W\d_]+")

Documents = list[str]


def deal(documents: Documents, rng: np.random.Generator) -> tuple[Documents, Documents]:
    """Two random sides, each in the corpus's own order."""
    sides: tuple[list[int], list[int]] = [], []
    order = iter(rng.permutation(len(documents)))
    for side in sides:
        words = 0
        while words < WORDS_A_SIDE:
            side.append(next(order))
            words += len(WORD.findall(documents[side[-1]]))
    first, second = ([documents[at] for at in sorted(side)] for side in sides)
    return first, second


def draw_pairs(first: Documents, second: Documents, rng: np.random.Generator) -> dict[str, str]:
    """The words that give their uses away, and the word that takes each one's."""
    counts = [Counter(WORD.findall(" ".join(side).lower())) for side in (first, second)]
    eligible = sorted(word for word in counts[0] if all(FEWEST <= side[word] <= MOST for side in counts))
    return dict(rng.choice(eligible, (PLANTED, 2), replace=False).tolist())


def rewrite(documents: Documents, changes: dict[str, str]) -> Documents:
    return [WORD.sub(lambda word: changes.get(word[0].lower(), word[0]), document) for document in documents]


def compare(first: Documents, second: Documents) -> tuple[pd.DataFrame, float]:
    """The table, and the CPU seconds that it took in this process."""
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "first.txt"), Path(folder, "second.txt")
        for path, documents in zip(paths, (first, second)):
            path.write_text("\n\n".join(documents), encoding="utf-8")
        started = time.process_time()
        return finvec.drift(*paths, documents="blocks", cache=False), time.process_time() - started


def check(name: str, documents: Documents, seed: int, cases: list[str]) -> None:
    rng = np.random.default_rng(seed)
    first, second = deal(documents, rng)
    takers = draw_pairs(first, second, rng)
    for case in cases:
        planted = set(takers.values()) if case in ("replaced", "added") else set()
        if case == "unequal":
            other = [second[at] for at in sorted(rng.choice(len(second), -(-len(second) // 10), replace=False))]
        elif case == "replaced":
            other = rewrite(second, takers | {taker: taker + "xx" for taker in planted})
        else:
            other = rewrite(second, takers) if planted else second
        table, seconds = compare(first, other)
        changed = set(table["word"][table["changed"]])
        print(
            f"{name} seed {seed} {case:8}: found {len(changed & planted)} of {len(planted)} planted, and "
            f"{len(changed - planted)} others of {table['tested'].sum()}; {(table['trend'] != '').sum()} rose or fell; "
            f"{seconds:.0f} CPU s",
            flush=True,
        )


def main() -> None:
    cases = ["halves", "unequal", "replaced", "added"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
    parser.add_argument("--cases", nargs="+", choices=cases, default=cases)
    arguments = parser.parse_args()
    for path in arguments.corpora:
        with xopen(path, encoding="utf-8") as file:
            documents = file.read().split("\n\n")
        for seed in arguments.seeds:
            check(path.name, documents, seed, arguments.cases)


if __name__ == "__main__":
    main()
