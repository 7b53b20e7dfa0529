"""Each word's distance against its frequency: between two corpora with a test, and between two models without."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from finvec.report.drift import drift_accounts
from finvec.report.figures.charts import LINE_CHARACTERS, log_x
from finvec.report.figures.drawing import Drawing
from finvec.report.figures.style import COLOURS, label_points, legend, panels, save
from finvec.report.results import Results
from finvec.report.texts import Texts
from finvec.vectors.model import Vectors

HEIGHT = 3.2
HEADROOM = 1.25
"""The top of the axis over the highest point, which leaves room for the names."""
BAND_STEPS, FEWEST_IN_STEP = 14, 10
MOST_NAMED, MOST_NAMED_FOLLOWED = 8, 6
TITLE_CHARACTERS = LINE_CHARACTERS - 6
GREY = "#aaaaaa"


def drawings(results: Results) -> Iterator[Drawing]:
    for account in drift_accounts(results):
        if account.findings.tested:
            yield Drawing(account.name, account.name, account.say("figure"), points_of(account.frame()), changes)


def _dots(panel: Axes, x: ArrayLike, y: ArrayLike, colour: str, label: str = "") -> None:
    """Thousands of points, as pixels, so that the vector formats stay small."""
    panel.scatter(x, y, s=3, color=colour, alpha=0.6, linewidths=0, label=label, rasterized=True)


def points_of(findings: pd.DataFrame) -> pd.DataFrame:
    """What the figure needs of drift-NAME.csv. `count` is that of the side where the word is rarer."""
    tested = findings[findings["tested"]]
    points = tested[["word", "distance", "noise", "changed", "followed", "first", "second"]]
    return points.assign(count=np.minimum(tested["count_first"], tested["count_second"]))


def _band(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Counts from the least to the greatest, and the median noise of the words about as frequent."""
    log_counts = np.log(table["count"])
    steps = table.groupby(pd.cut(log_counts, BAND_STEPS, labels=False))
    medians = steps[["count", "noise"]].median()[steps.size() >= min(FEWEST_IN_STEP, steps.size().max())]
    counts = np.array([table["count"].min(), *medians["count"], table["count"].max()])
    return counts, np.interp(counts, medians["count"], medians["noise"])


def changes(table: pd.DataFrame, texts: Texts) -> Figure:
    """The tested words over the band of noise. `table` is from `points_of`."""
    figure, (panel,) = panels(1, HEIGHT, texts=texts)
    changed, others = table[table["changed"]], table[~table["changed"]]
    followed = table[table["followed"]]
    lowest = min(table["distance"].min(), 0) - 0.01
    highest = max(table["distance"].max(), table["noise"].median(), 0.05)

    _dots(panel, others["count"], others["distance"], GREY, texts("drift.unchanged_words"))
    _dots(panel, changed["count"], changed["distance"], COLOURS[1], texts("drift.changed_words"))
    counts, noise = _band(table)
    panel.fill_between(counts, lowest, noise, color=COLOURS[0], alpha=0.2, linewidth=0, label=texts("drift.band"))
    panel.plot(counts, noise, color=COLOURS[0], linewidth=0.8)
    farthest = changed.head(MOST_NAMED)
    panel.scatter(farthest["count"], farthest["distance"], s=10, color=COLOURS[1], linewidths=0)
    if len(followed):
        label = texts("drift.followed_words")
        panel.scatter(followed["count"], followed["distance"], s=22, c="none", edgecolors="black", lw=0.7, label=label)

    log_x(panel, texts)
    panel.margins(x=0.12)
    title = texts("drift.title", first=table["first"].iloc[0], second=table["second"].iloc[0])
    panel.set_title(textwrap.fill(title, TITLE_CHARACTERS))
    panel.set(xlabel=texts("drift.count_axis"), ylabel=texts("drift.distance_axis"), ylim=(lowest, HEADROOM * highest))
    legend(figure, [panel])
    named = pd.concat([farthest, followed.head(MOST_NAMED_FOLLOWED)]).drop_duplicates("word")
    if len(named):
        label_points(figure, panel, named[["count", "distance"]].to_numpy(float), list(named["word"]))
    for name in panel.texts:  # which may stand among the dots
        name.set_bbox({"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.5})
    return figure


def save_alignment(first: Vectors, second: Vectors, distances: dict[str, float], top: int, stem: Path) -> None:
    """Write the figure of `finvec drift`, which names the `top` farthest words and marks none as changed."""
    ranks = [max(first.index[word], second.index[word]) + 1 for word in distances]
    table = pd.DataFrame({"word": list(distances), "frequency_rank": ranks, "distance": list(distances.values())})
    points = table[["frequency_rank", "distance"]].to_numpy(float)
    named = min(top, MOST_NAMED)

    figure, (panel,) = panels(1, HEIGHT)
    _dots(panel, points[named:, 0], points[named:, 1], GREY)
    panel.scatter(points[:named, 0], points[:named, 1], s=10, color="#555555", linewidths=0)
    panel.axhline(table["distance"].median(), color="#555555", linewidth=0.7, linestyle="--")
    panel.set_title(textwrap.fill(f"{first.name} and {second.name}: not tested against chance", TITLE_CHARACTERS))
    panel.set(xlabel="frequency rank, in the model where it is rarer", xlim=(0, 1.1 * max(ranks)))
    panel.set(ylabel="cosine distance after alignment (dashed: median)", ylim=(0, HEADROOM * points[0, 1] + 0.01))
    panel.xaxis.set_major_formatter("{x:,.0f}")
    label_points(figure, panel, points[:named], list(table["word"][:named]))
    save(figure, stem, table)
