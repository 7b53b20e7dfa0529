"""How often a word must occur before its neighbours can be trusted, by the agreement of models of separate texts."""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import typer

import finvec
from finvec.config.schema.reading import Reading
from finvec.corpus.extract import read_documents
from finvec.report.figures import charts, style
from finvec.report.texts import texts_in
from finvec.vectors.batches import score_rows
from finvec.vectors.lookup import TOO_RARE
from finvec.vectors.model import Vectors
from finvec.vectors.ranking import best, exclude

app = typer.Typer()
RUNS = {"first": (0, 1), "second": (1, 1), "first-again": (0, 2)}
"""Each model's half of the documents, and its seed."""
COUNTS = (5, 10, 20, 50, 100, 200, 500, 1000, 2000)
BAND = 1.4
"""A word stands for one of COUNTS if it occurs within this factor of that, in both halves."""
MOST_WORDS, TOP = 400, 10


@app.command()
def train(folder: Path, texts: list[Path], recipe: str = "best") -> None:
    """Deal the documents into two halves of one size, and train a model on each, and the first with another seed."""
    documents = [article.text for article in read_documents(texts, Reading())]
    random.Random(1).shuffle(documents)
    documents.sort(key=len)
    for name, (half, seed) in RUNS.items():
        if not (folder / name).exists():
            finvec.train(texts=documents[half::2], recipe=recipe, engine="fast", seed=seed).save(folder / name)


def neighbours(model: Vectors, words: list[str]) -> list[set[str]]:
    found = []
    for word, scores in zip(words, score_rows(model, list(model[words]))):
        exclude(scores, [model.index[word]])
        found.append({model.words[row] for row in best(scores, TOP)})
    return found


def near_count(model: Vectors, count: int) -> set[str]:
    counts = model.frequencies
    return {model.words[row] for row in np.flatnonzero((counts >= count / BAND) & (counts <= count * BAND))}


def agreement(folder: Path) -> list[dict[str, object]]:
    """At each count, how many of a word's ten neighbours the other half gives, and how many another seed does."""
    first, second, again = (finvec.load(folder / name) for name in RUNS)
    rows: list[dict[str, object]] = []
    for count in COUNTS:
        words = sorted(near_count(first, count) & near_count(second, count))
        words = random.Random(1).sample(words, min(MOST_WORDS, len(words)))
        own = neighbours(first, words)
        for kind, other in {"other half": second, "other seed": again}.items():
            shared = np.array([len(ours & theirs) for ours, theirs in zip(own, neighbours(other, words))])
            margin = 1.96 * shared.std(ddof=1) / np.sqrt(len(words))
            measured = {"words": len(words), "shared": shared.mean(), "margin": margin, "none": np.mean(shared == 0)}
            rows.append({"models": folder.name, "against": kind, "count": count} | measured)
    return rows


@app.command()
def curve(figure: Path, folders: list[Path]) -> None:
    """Print and draw the agreement in the FOLDERS that `train` wrote."""
    table = pd.DataFrame([row for folder in folders for row in agreement(folder)])
    print(table.round(2).to_string(index=False))
    with style.styled():
        chart, (panel,) = style.panels(1, 2.2)
        for (name, kind), rows in table.groupby(["models", "against"]):
            look = style.look([folder.name for folder in folders].index(str(name)))
            line = "-" if kind == "other half" else ":"
            panel.errorbar(rows["count"], rows["shared"], rows["margin"], ls=line, label=f"{name}, {kind}", **look)
        panel.axvline(TOO_RARE, color="#555555", linewidth=0.7)
        charts.log_x(panel, texts_in("en"))
        panel.set_xticks(COUNTS, map(str, COUNTS))
        panel.set(xlabel="occurrences in each half", ylabel=f"neighbours shared, of {TOP}", ylim=(0, TOP))
        style.legend(chart, [panel])
        style.save(chart, figure, table)


if __name__ == "__main__":
    app()
