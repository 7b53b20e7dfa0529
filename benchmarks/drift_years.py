"""Check drift on the dated statutes: python benchmarks/drift_years.py STATUTES.csv [--shuffle SEED] [--every N]

The file has the columns `date` and `text`. The script prints the time and memory of `finvec drift`, and the places of
four words whose changes are known. `--shuffle` first deals the dates out at random, so that nothing should be found.
`--every 2` takes half of the documents, to show how the time grows.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd

KNOWN = {"euro": "rose", "aluehallintovirasto": "rose", "markka": "fell", "lääninhallitus": "fell"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("statutes", type=Path)
    parser.add_argument("--shuffle", type=int)
    parser.add_argument("--every", type=int, default=1)
    arguments = parser.parse_args()
    statutes = pd.read_csv(arguments.statutes)[:: arguments.every]
    if arguments.shuffle is not None:
        statutes["date"] = statutes["date"].sample(frac=1, random_state=arguments.shuffle).to_numpy()

    with tempfile.TemporaryDirectory() as folder:
        statutes.to_csv(Path(folder, "statutes.csv"), index=False)
        options = "--by date --period year --lemmas --no-cache --out results".split()
        command = [sys.executable, "-m", "finvec", "drift", "statutes.csv", *options, "--words", ",".join(KNOWN)]
        started = time.perf_counter()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        seconds, used = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
        table = pd.concat(pd.read_csv(Path(folder, "results/tables", name)) for name in ("drift.csv", "drift-span.csv"))

    print(f"{seconds:.0f} s, {used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss / 2**20:.2f} GB at most")
    print(f"changed: {table['changed'].sum()} of {table['tested'].sum():,} tested")
    print(f"rose or fell: {table['trend'].notna().sum()} of {len(table):,} rows")
    for word, trend in KNOWN.items():
        for (first, second), rows in table[table["trend"] == trend].groupby(["first", "second"], sort=False):
            if word in (words := list(rows["word"])):
                print(f"{word} {trend} from {first} to {second}: number {words.index(word) + 1} of {len(words)}")


if __name__ == "__main__":
    main()
