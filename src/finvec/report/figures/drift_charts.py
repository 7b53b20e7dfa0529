"""The figures of drift: each word's distance, each two periods' distance, and one word period by period."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter
from numpy.typing import ArrayLike

from finvec.report.drift import DriftAccount, drift_accounts
from finvec.report.drift_tables import listed_words
from finvec.report.figures.charts import bar_labels, log_x, name_bars, name_ticks
from finvec.report.figures.drawing import Drawing
from finvec.report.figures.layout import em, text_width
from finvec.report.figures.style import BASE_FONT_SIZE, COLOURS, label_points, legend, panels, save
from finvec.report.results import Results
from finvec.report.texts import Texts
from finvec.usage.drift.findings import SideComparison, Timeline
from finvec.vectors.model import Vectors

HEIGHT, RATE_HEIGHT, DISTANCE_HEIGHT = 2.4, 1.2, 0.8
HEADROOM = 1.25
"""The top of the axis over the highest point, which leaves room for the names."""
BAND_STEPS, FEWEST_IN_STEP = 14, 10
MOST_NAMED, MOST_NAMED_FOLLOWED = 8, 6
LONGEST_IN_FILE_NAME = 40
SHADE_QUANTILES = (0.25, 0.5, 0.75, 0.9)
"""Where the shades of the periods' figure change, so that one odd period does not make all the others look alike."""
EVEN_VALUES = 10
AXIS_WIDTH = 6
"""In ems: what a y axis and its label take of a figure's width."""
GREY, DARK_GREY = "#aaaaaa", "#555555"


def drawings(results: Results) -> Iterator[Drawing]:
    for account in drift_accounts(results):
        yield from drawings_of(account)


def drawings_of(account: DriftAccount) -> Iterator[Drawing]:
    """The figures of one test."""
    findings, main, name = account.findings, account.main, account.name
    names, is_ordered = [period.name for period in findings.periods], findings.division.is_ordered
    if len(names) > 2:
        table = pd.DataFrame(findings.distances, names, names).stack().rename_axis(["first", "second"])
        chart = partial(period_distances, is_ordered=is_ordered)
        caption = account.say("distances_figure")
        yield Drawing(f"{name}-distances", name, caption, table.reset_index(name="distance"), chart)
    if main and main.tested:
        chart = partial(word_distances, title=account.say("title_between", main))
        yield Drawing(name, name, account.say("figure", main), _tested_words(account, main), chart)
    for figure_name, timeline in timeline_names(account).items():
        rows = [
            [
                period.name,
                *map(period.per_million, (point.use.count, point.low, point.high)),
                point.distance,
                point.noise,
            ]
            for period, point in zip(findings.periods, timeline.points)
        ]
        table = pd.DataFrame(rows, columns=["period", "per_million", "low", "high", "distance", "noise"])
        caption = account.say("timeline_figure", word=timeline.word)
        if is_ordered and table["distance"].notna().any():
            caption += " " + account.say("timeline_distances")
        chart = partial(word_over_time, word=timeline.word, is_ordered=is_ordered)
        yield Drawing(figure_name, figure_name, caption, table.astype({"distance": float, "noise": float}), chart)


def timeline_names(account: DriftAccount) -> dict[str, Timeline]:
    """The timelines of the words that occur, under names that any file system tells apart."""
    named: dict[str, Timeline] = {}
    for number, timeline in enumerate(account.stored.timelines, 1):
        if any(point.use.count for point in timeline.points):
            name = f"{account.name}-word-" + re.sub(r"\W", "-", timeline.word.lower())[:LONGEST_IN_FILE_NAME]
            named[f"{name}-{number}" if name in named else name] = timeline
    return named


def _tested_words(account: DriftAccount, comparison: SideComparison) -> pd.DataFrame:
    """A row for each tested word. `count` is that of the side where it is rarer."""
    leading, _ = listed_words(account, comparison, "changed")
    followed = [finding for finding in comparison.tested if finding.followed]
    named = {finding.word for finding in leading[:MOST_NAMED] + followed[:MOST_NAMED_FOLLOWED]}
    rows = [
        {
            "word": finding.word,
            "count": min(use.count for use in finding.uses),
            "distance": finding.outcome.distance,
            "noise": finding.outcome.noise,
            "changed": finding.changed,
            "followed": finding.followed,
            "named": finding.word in named,
        }
        for finding in comparison.words
        if finding.outcome
    ]
    return pd.DataFrame(rows)


def _dots(panel: Axes, x: ArrayLike, y: ArrayLike, colour: str, label: str = "") -> None:
    """Thousands of points, as pixels, so that the vector formats stay small."""
    panel.scatter(x, y, s=3, color=colour, alpha=0.6, linewidths=0, label=label, rasterized=True)


def noise_band(table: pd.DataFrame) -> pd.DataFrame:
    """The median count and noise of words that are about as frequent, or NaN where there are too few of them."""
    steps = table.groupby(pd.cut(np.log(table["count"]), BAND_STEPS, labels=False))
    return steps[["count", "noise"]].median()[steps.size() >= FEWEST_IN_STEP].reindex(range(BAND_STEPS))


def word_distances(table: pd.DataFrame, texts: Texts, title: str) -> Figure:
    """The tested words over the band of noise."""
    figure, (panel,) = panels(1, HEIGHT, texts)
    changed, others = table[table["changed"]], table[~table["changed"]]
    followed, named = table[table["followed"]], table[table["named"]]
    lowest = min(table["distance"].min(), 0) - 0.01
    highest = max(table["distance"].max(), table["noise"].median(), 0.05)

    _dots(panel, others["count"], others["distance"], GREY, texts("drift.other_words"))
    if len(changed):
        _dots(panel, changed["count"], changed["distance"], COLOURS[1], texts("drift.changed"))
    band = noise_band(table)
    if band["noise"].notna().any():
        label = texts("drift.band")
        panel.fill_between(band["count"], lowest, band["noise"], color=COLOURS[0], alpha=0.2, lw=0, label=label)
        panel.plot(band["count"], band["noise"], color=COLOURS[0], linewidth=0.8)
    leading = named[named["changed"]]
    panel.scatter(leading["count"], leading["distance"], s=10, color=COLOURS[1], linewidths=0)
    if len(followed):
        label = texts("drift.followed")
        panel.scatter(followed["count"], followed["distance"], s=22, c="none", edgecolors="black", lw=0.7, label=label)

    log_x(panel, texts)
    panel.margins(x=0.12)
    panel.set(title=title, xlabel=texts("drift.count_axis"), ylabel=texts("drift.distance_axis"))
    panel.set_ylim(lowest, HEADROOM * highest)
    legend(figure, [panel])
    if len(named):
        label_points(figure, panel, named[["count", "distance"]].to_numpy(float), list(named["word"]))
    for name in panel.texts:  # which may stand among the dots
        name.set_bbox({"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.5})
    return figure


def _mark_periods(panel: Axes, names: list[str]) -> list[int]:
    """Name as many of the periods along x as there is room for, and give their places."""
    room = rcParams["figure.figsize"][0] - AXIS_WIDTH * em()
    most = max(int(room / (max(map(text_width, names)) + 1.5 * em())), 1)
    places = list(range(0, len(names), -(-len(names) // most)))
    panel.set_xticks(places, [names[place] for place in places])
    panel.set_xlim(-0.5, len(names) - 0.5)
    return places


def period_distances(table: pd.DataFrame, texts: Texts, is_ordered: bool) -> Figure:
    """A square for every two periods, darker the more they differ."""
    names = list(table["first"].unique())
    distances = table["distance"].to_numpy().reshape(len(names), len(names))
    labels, height = bar_labels(names)
    side = (rcParams["figure.figsize"][0] - AXIS_WIDTH * em()) * BASE_FONT_SIZE / rcParams["font.size"]
    figure, (panel,) = panels(1, min(side, HEIGHT * HEADROOM) if is_ordered else height, texts)

    # Evenly spaced values among the real ones keep the shades apart where there are only a few periods.
    between = np.append(distances[np.triu_indices(len(names), 1)], np.linspace(0, distances.max(), EVEN_VALUES))
    levels = np.unique(np.round([0, *np.quantile(between, SHADE_QUANTILES), between.max() + 0.01], 2))
    colours = colormaps["Blues"](np.linspace(0.03, 0.95, len(levels) - 1))
    shades = colours[np.digitize(distances, levels[1:-1])]
    panel.imshow(shades, aspect="auto", interpolation="none")
    for low, high, colour in zip(levels, levels[1:], colours):
        panel.scatter([], [], color=colour, marker="s", label=texts.localised(f"{low:.2f}–{high:.2f}"))
    if is_ordered:
        places = _mark_periods(panel, names)
        panel.set_yticks(places, [names[place] for place in places])
    else:
        name_bars(panel, labels)
        name_ticks(panel, names)
        panel.grid(False)
    panel.set(title=texts("drift.distances_title"), ylim=(len(names) - 0.5, -0.5))
    legend(figure, [panel])
    return figure


def word_over_time(table: pd.DataFrame, texts: Texts, word: str, is_ordered: bool) -> Figure:
    """A word's rate in each period with its interval, and under it the distance from the period before."""
    has_distances = is_ordered and table["distance"].notna().any()
    heights = [RATE_HEIGHT, DISTANCE_HEIGHT] if has_distances else [RATE_HEIGHT]
    figure, axes = panels(len(heights), heights, texts)
    places, rate = np.arange(len(table)), table["per_million"]
    errors = np.maximum([rate - table["low"], table["high"] - rate], 0)
    line = "-" if is_ordered else "none"
    axes[0].errorbar(places, rate, errors, color=COLOURS[0], marker="o", ms=2.5, ls=line, lw=1, elinewidth=0.6)
    axes[0].set(title=texts("drift.rate_title", word=word), ylim=(0, None))
    axes[0].yaxis.set_major_formatter(FuncFormatter(lambda value, _: texts.localised(f"{value:,.10g}")))
    if has_distances:
        axes[1].bar(places, table["noise"], color=COLOURS[0], alpha=0.2, linewidth=0, label=texts("drift.band"))
        axes[1].plot(places, table["distance"], "o", ms=2.5, color=COLOURS[1], label=texts("drift.distance"))
        axes[1].set_title(texts("drift.step_title"))
        legend(figure, axes)
    for panel in axes:
        panel.grid(axis="y")
        (_mark_periods if is_ordered else name_ticks)(panel, list(table["period"]))
    return figure


def save_alignment(first: Vectors, second: Vectors, distances: dict[str, float], top: int, stem: Path) -> None:
    """Write the figure of two models, which names the `top` farthest words and marks none as changed."""
    ranked = [model for model in (first, second) if model.is_in_frequency_order]
    ranks = [max((model.index[word] + 1 for model in ranked), default=at) for at, word in enumerate(distances, 1)]
    axis = "frequency_rank" if ranked else "distance_rank"
    table = pd.DataFrame({"word": list(distances), axis: ranks, "distance": list(distances.values())})
    points = table[[axis, "distance"]].to_numpy(float)
    named = min(top, MOST_NAMED)

    figure, (panel,) = panels(1, HEIGHT)
    _dots(panel, points[named:, 0], points[named:, 1], GREY)
    panel.scatter(points[:named, 0], points[:named, 1], s=10, color=DARK_GREY, linewidths=0)
    panel.axhline(table["distance"].median(), color=DARK_GREY, linewidth=0.7, linestyle="--")
    panel.set_title(f"{first.name} and {second.name}: not tested against chance")
    panel.set_xlabel("frequency rank, in the model where it is rarer" if ranked else "rank by distance")
    panel.set(ylabel="cosine distance after alignment (dashed: median)", ylim=(0, HEADROOM * points[0, 1] + 0.01))
    panel.set_xlim(0, 1.1 * max(ranks))
    panel.xaxis.set_major_formatter("{x:,.0f}")
    label_points(figure, panel, points[:named], list(table["word"][:named]))
    save(figure, stem, table)
