"""The kinds of chart.

Each takes a table whose rows have a `label` that names their line, a `number` that picks its look, and, where there
are several panels, the title of their `panel`.
"""

import textwrap
from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, FuncFormatter, LogLocator, MaxNLocator, NullLocator

from finvec.evaluation.tasks.outcomes import CAUSES
from finvec.report.figures.style import label_points, legend, look, panels
from finvec.report.tables.breakdowns import BANDS
from finvec.report.texts import Texts

MOST_NAMED = 12
BAR_HEIGHT, DOT_HEIGHT, TITLE_HEIGHT, PANEL_HEIGHT = 0.2, 0.095, 0.2, 1.9
"""Inches."""
LINE_CHARACTERS, LABEL_CHARACTERS = 58, 28
"""How many fit across a figure, and how many of them a model's name may take beside its bar."""
CURVE_TICKS = [1, 2, 5, 10, 20, 50, 100]
CAUSE_COLOURS = ("#111111", "#555555", "#882255", "#999933", "#DDCC77", "#BBBBBB")
LOG_RATIO = 7
"""An axis whose last value is more than so many times its first is logarithmic."""

Scale = Literal["names", "linear", "log"]


def _errors(rows: pd.DataFrame) -> np.ndarray:
    below, above = rows["score"] - rows["ci_low"], rows["ci_high"] - rows["score"]
    return np.nan_to_num(np.array([below, above], float)).clip(0)


def _unit(rows: pd.DataFrame, texts: Texts) -> str:
    is_correlation = "metric" in rows and rows["metric"].iloc[0] == "spearman"
    return texts("axes.correlation" if is_correlation else "axes.hits")


def _groups(table: pd.DataFrame, column: str) -> list[tuple[str, pd.DataFrame]]:
    return [(str(name), rows) for name, rows in table.groupby(column, sort=False)]


def _set_title(axes: Axes, title: str, indent: int = 6) -> None:
    """`indent` is the room in characters that the labels at the left take."""
    axes.set_title(textwrap.fill(title, LINE_CHARACTERS - indent, break_on_hyphens=False))


def _bar_labels(labels: Sequence[str]) -> tuple[list[str], float]:
    """The labels on as many lines as they need, and the height of a panel with a bar for each."""
    broken = [textwrap.fill(label, LABEL_CHARACTERS) for label in labels]
    lines = max(label.count("\n") + 1 for label in broken)
    return broken, 2.5 * TITLE_HEIGHT + BAR_HEIGHT * len(labels) * (1 + 0.6 * (lines - 1))


def _name_bars(axes: Axes, labels: list[str]) -> None:
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _say_no_score(axes: Axes, y: float, text: str) -> None:
    axes.text(0.01, y, text, transform=axes.get_yaxis_transform(), va="center", fontsize=6.5, color="#555555")


def _hide_empty_scale(axes: Axes, rows: pd.DataFrame) -> None:
    if rows["score"].isna().all():
        axes.set_xticks([])


def log_x(axes: Axes, texts: Texts) -> None:
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: texts.localised(f"{value:g}")))
    axes.xaxis.set_minor_locator(NullLocator())


def summary(table: pd.DataFrame, texts: Texts) -> Figure:
    """Every section of every test, with a dot for each model. Hits and correlations have a panel each."""
    metrics, labels = _groups(table, "metric"), list(table["label"].unique())
    section_height = TITLE_HEIGHT + DOT_HEIGHT * len(labels)
    heights = [section_height * rows["panel"].nunique() for _, rows in metrics]
    figure, axes = panels(len(metrics), np.mean(heights) + 0.45, 0.25, texts, height_ratios=heights)
    for panel, (_, rows) in zip(axes, metrics):
        tops = {title: at * section_height for at, title in enumerate(rows["panel"].unique())}
        for title, top in tops.items():
            title = textwrap.shorten(title, LINE_CHARACTERS + 12, placeholder="…")
            box = {"color": "white", "pad": 1}
            panel.text(0, top + 0.6 * TITLE_HEIGHT, title, transform=panel.get_yaxis_transform(), va="center", bbox=box)
        for label, line in _groups(rows, "label"):
            heights_of_dots = line["panel"].map(tops) + TITLE_HEIGHT + DOT_HEIGHT * (labels.index(label) + 0.5)
            style = look(line["number"].iloc[0])
            panel.errorbar(line["score"], heights_of_dots, None, _errors(line), ls="none", label=label, **style)
            for y in heights_of_dots[line["score"].isna()]:
                _say_no_score(panel, y, f"{label}: {texts('axes.no_score')}")
        panel.set(xlabel=_unit(rows, texts), ylim=(len(tops) * section_height + DOT_HEIGHT, 0), yticks=[])
        panel.update_datalim([(0, 0)])
        panel.autoscale(axis="x")
        panel.spines["left"].set_visible(False)
        _hide_empty_scale(panel, rows)
        panel.grid(axis="x")
    legend(figure, axes)
    return figure


def bars(table: pd.DataFrame, texts: Texts) -> Figure:
    """A panel for each section, with a bar for each model and any published figure on it."""
    sections = _groups(table, "panel")
    labels, height = _bar_labels(list(table["label"].unique()))
    figure, axes = panels(len(sections), height, texts=texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        places = np.arange(len(rows))
        colours = [look(number)["color"] for number in rows["number"]]
        panel.barh(places, rows["score"].fillna(0), 0.7, color=colours, xerr=_errors(rows), error_kw={"lw": 0.8})
        for place in places[rows["score"].isna()]:
            _say_no_score(panel, place, texts("axes.no_score"))
        if rows["published"].notna().any():
            panel.plot(rows["published"], places, "D", mfc="white", mec="black", label=texts("axes.published"))
        _set_title(panel, title, indent=min(rows["label"].str.len().max(), LABEL_CHARACTERS) + 3)
        _name_bars(panel, labels)
    axes[-1].set_xlabel(_unit(table, texts))
    _hide_empty_scale(axes[-1], table)
    if table["published"].notna().any():
        legend(figure, axes)
    return figure


def curves(table: pd.DataFrame, texts: Texts) -> Figure:
    """Hits against N."""
    sections = _groups(table, "panel")
    figure, axes = panels(len(sections), PANEL_HEIGHT, texts=texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        for label, line in _groups(rows, "label"):
            style = look(line["number"].iloc[0])
            panel.plot(line["top"], line["score"], label=label, markevery=list(line["top"].isin(CURVE_TICKS)), **style)
            panel.fill_between(line["top"], line["ci_low"], line["ci_high"], color=style["color"], alpha=0.1, lw=0)
        _set_title(panel, title)
        panel.set(ylabel=texts("axes.hits"), ylim=(0, None))
        panel.grid()
    log_x(axes[-1], texts)
    axes[-1].set(xlabel=texts("axes.top"), xticks=CURVE_TICKS)
    legend(figure, axes)
    return figure


def _axis_values(column: pd.Series) -> tuple[list, Scale]:
    """The values of an axis in their order, and how they are spaced."""
    values = list(column.unique())
    if column.name == "frequency":
        return [band for band in BANDS if band in values], "names"
    if column.dtype.kind not in "if":
        return values, "names"
    values.sort()
    if len(values) < 3:
        return values, "names"
    return values, "log" if 0 < LOG_RATIO * values[0] < values[-1] else "linear"


def _tick_label(value: object, texts: Texts) -> str:
    if isinstance(value, bool | np.bool_):
        return texts("format.true" if value else "format.false")
    if isinstance(value, int | float | np.number):
        return texts.localised(EngFormatter(places=1, sep="")(float(value)) if value > 9999 else f"{value:g}")
    return str(value)


def _mark_values(axes: Axes, values: list, scale: Scale, texts: Texts) -> None:
    labels = [_tick_label(value, texts) for value in values]
    if scale == "log":
        log_x(axes, texts)
    if scale != "names":
        axes.set_xticks(values, labels)
        return
    is_crowded = sum(len(label) + 2 for label in labels) > LINE_CHARACTERS - 12
    axes.set_xticks(
        range(len(values)), labels, rotation=35 if is_crowded else 0, ha="right" if is_crowded else "center"
    )
    axes.set_xlim(-0.5, len(values) - 0.5)


def _nudged(places: np.ndarray, nudge: float, values: list, scale: Scale) -> np.ndarray:
    """Places moved sideways by a share of a step, so that the intervals of several lines do not coincide."""
    if scale == "log":
        return places * (1 + nudge)
    return places + nudge * (np.ptp(values) / 4 if scale == "linear" else 1)


def against(table: pd.DataFrame, texts: Texts, column: str, axis_label: str) -> Figure:
    """Scores against a column of numbers or of names. Points are joined where the values have an order."""
    values, scale = _axis_values(table[column])
    is_ordered = column == "frequency" or table[column].dtype.kind in "if"
    sections = _groups(table, "panel")
    figure, axes = panels(len(sections), PANEL_HEIGHT, texts=texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        lines = _groups(rows, "label")
        for at, (label, line) in enumerate(lines):
            line = line.sort_values(column, key=lambda found: found.map(values.index))
            places = np.array(line[column].map(values.index) if scale == "names" else line[column], float)
            nudge = (at - (len(lines) - 1) / 2) * min(0.05, 0.16 / len(lines))
            style = look(line["number"].iloc[0])
            style.update(linestyle="-" if is_ordered else "none", elinewidth=0.7)
            panel.errorbar(_nudged(places, nudge, values, scale), line["score"], _errors(line), label=label, **style)
        _set_title(panel, title)
        panel.set_ylabel(_unit(rows, texts))
        panel.grid(axis="y")
    _mark_values(axes[-1], values, scale, texts)
    axes[-1].set_xlabel(axis_label)
    legend(figure, axes)
    return figure


def causes(table: pd.DataFrame, texts: Texts) -> Figure:
    """Each model's misses as one bar, in parts by their cause."""
    models = list(table["label"].unique())
    labels, height = _bar_labels(models)
    figure, (panel,) = panels(1, height, texts=texts)
    left = np.zeros(len(models))
    for cause, colour in zip(CAUSES, CAUSE_COLOURS):
        shares = table[table["cause"] == cause].set_index("label")["share"].reindex(models, fill_value=0).to_numpy()
        if shares.any():
            panel.barh(range(len(models)), shares, 0.7, left, color=colour, label=texts.word("causes", cause))
            left = left + shares
    _name_bars(panel, labels)
    panel.set(xlabel=texts("axes.misses"), xlim=(0, 100))
    legend(figure, [panel])
    return figure


def losses(table: pd.DataFrame, texts: Texts) -> Figure:
    """The training loss by epoch."""
    figure, (panel,) = panels(1, 2.1, texts=texts)
    for label, line in _groups(table, "label"):
        panel.plot(line["epoch"], line["loss"], label=label, **look(line["number"].iloc[0]))
    panel.set(xlabel=texts("axes.epoch"), ylabel=texts("axes.loss"))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.grid()
    legend(figure, [panel])
    return figure


def quality_and_time(table: pd.DataFrame, texts: Texts) -> Figure:
    """Scores against training time. Of many models, only those that beat every quicker one are named."""
    figure, (panel,) = panels(1, 2.8, texts=texts)
    for _, row in _groups(table, "label"):
        panel.errorbar(row["seconds"], row["score"], _errors(row), elinewidth=0.5, **look(row["number"].iloc[0]))
    log_x(panel, texts)
    spans_decades = table["seconds"].max() >= 100 * table["seconds"].min()
    panel.xaxis.set_major_locator(LogLocator(subs=(1,) if spans_decades else (1, 2, 5)))
    panel.margins(0.2, 0.1)
    panel.set(xlabel=texts("axes.seconds"), ylabel=_unit(table, texts))
    _set_title(panel, table["panel"].iloc[0])
    named = table.sort_values("seconds")
    if len(table) > MOST_NAMED:
        named = named[named["score"] > named["score"].cummax().shift(fill_value=-np.inf)].tail(MOST_NAMED)
    labels = [textwrap.fill(label, LABEL_CHARACTERS) for label in named["label"]]
    label_points(figure, panel, named[["seconds", "score"]].to_numpy(float), labels)
    return figure


def word_map(table: pd.DataFrame, texts: Texts, variance: Sequence[float], title: str, number: int = 0) -> Figure:
    """Words at their places `x` and `y`. `variance` is the share of it that each axis explains."""
    figure, (panel,) = panels(1, max(3.0, 0.08 * len(table)), texts=texts)
    panel.scatter(table["x"], table["y"], s=14, color=look(number)["color"], zorder=2)
    panel.margins(0.14)
    _set_title(panel, title)
    panel.set_xlabel(texts("axes.component", number=1, share=100.0 * variance[0]))
    panel.set_ylabel(texts("axes.component", number=2, share=100.0 * variance[1]))
    if len(table):
        label_points(figure, panel, table[["x", "y"]].to_numpy(float), list(table["word"]))
    else:
        panel.text(0.5, 0.5, texts("axes.too_few_words"), ha="center", transform=panel.transAxes)
    return figure
