"""Accuracy on the ministers' answers under the conditions of the published figures.

    python benchmarks/classification.py FOLDER MODEL...

FOLDER holds train.csv.bz2 and test.csv.bz2. Ajanki (2019) trained on the first 10,000 sentences, and left out the four
smallest labels. `finvec evaluate MODEL FOLDER` gives the score on all the sentences and labels.
"""

import tempfile
from pathlib import Path

import pandas as pd
import typer

import finvec

TRAINING_SENTENCES = 10_000
SMALLEST_LABELS = [
    "ulkomaankauppa- ja kehitysministeri",
    "puolustusministeri",
    "pääministeri",
    "eurooppa-, kulttuuri- ja urheiluministeri",
]


def main(folder: Path, models: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as parts:
        for part, most in (("train", TRAINING_SENTENCES), ("test", None)):
            table = pd.read_csv(folder / f"{part}.csv.bz2")
            table[~table["ministry"].isin(SMALLEST_LABELS)][:most].to_csv(Path(parts, f"{part}.csv"), index=False)
        scores = finvec.evaluate(models, parts, task="classification")
    print(scores[["model", "n", "score", "ci_low", "ci_high"]].round(1).to_string(index=False))


if __name__ == "__main__":
    typer.run(main)
