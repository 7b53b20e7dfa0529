"""The kinds of chart. Each is called inside `style.styled`.

Each takes a table whose rows have a `label` that names their line, a `number` that picks its look, and, where there
are several panels, the title of their `panel`. Scores come with the title of their axis as `unit`.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, FuncFormatter, LogLocator, MaxNLocator, NullLocator

from finvec.evaluation.outcomes import CAUSES
from finvec.report.figures.layout import em, widest_word, wrap
from finvec.report.figures.style import label_points, legend, look, panels
from finvec.report.tables.breakdowns import BANDS
from finvec.report.texts import Texts

MOST_NAMED = 12
LINE_HEIGHT, BAR_GAP, DOT_HEIGHT, PANEL_HEIGHT, MAP_HEIGHT = 0.14, 0.06, 0.095, 1.5, 2.6
"""Inches, at a font size of 8 points."""
NAME_SHARE, MOST_NAME_SHARE = 0.42, 0.55
"""The share of a figure's width that a name may take beside its bar, and the same if a word must else be broken."""
Y_AXIS_WIDTH = 7.5
"""In ems: the most that a y axis of numbers and the margins take from the width of a panel."""
UPRIGHT_NAME_LENGTH = 14
"""In ems: the length of a name that is turned on its side under an axis."""
CURVE_TICKS = [1, 2, 5, 10, 20, 50, 100]
CAUSE_COLOURS = ("#111111", "#555555", "#882255", "#999933", "#DDCC77", "#BBBBBB")
BASELINE_BAR = "#BBBBBB"
"""Elsewhere a baseline is black, but a black bar would hide its interval."""
LOG_RATIO = 7
"""An axis whose last value is more than so many times its first is logarithmic."""

Scale = Literal["names", "linear", "log"]


def _errors(rows: pd.DataFrame) -> np.ndarray:
    below, above = rows["score"] - rows["ci_low"], rows["ci_high"] - rows["score"]
    return np.nan_to_num(np.array([below, above], float)).clip(0)


def _groups(table: pd.DataFrame, column: str) -> list[tuple[str, pd.DataFrame]]:
    return [(str(name), rows) for name, rows in table.groupby(column, sort=False)]


def _figure_width() -> float:
    return rcParams["figure.figsize"][0]


def bar_labels(labels: Sequence[str]) -> tuple[list[str], float]:
    """The labels on as many lines as they need, and the height of a panel with a bar for each."""
    width = np.clip(widest_word(labels), NAME_SHARE * _figure_width(), MOST_NAME_SHARE * _figure_width())
    broken = [wrap(label, width) for label in labels]
    lines = max(label.count("\n") + 1 for label in broken)
    return broken, (LINE_HEIGHT * lines + BAR_GAP) * (len(labels) + 0.2)


def name_bars(axes: Axes, labels: list[str]) -> None:
    """Write the labels at the left, the first at the top. The bars are at 0, 1, 2 and so on."""
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")


def _say_no_score(axes: Axes, y: float, texts: Texts, colour: str = "#555555") -> None:
    at_left = axes.get_yaxis_transform()
    axes.text(0.01, y, texts("axes.no_score"), transform=at_left, va="center", size="small", color=colour)


def _hide_empty_scale(axes: Axes, rows: pd.DataFrame) -> None:
    if rows["score"].isna().all():
        axes.set_xticks([])


def log_x(axes: Axes, texts: Texts) -> None:
    """Make the x axis logarithmic, with plain numbers."""
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: texts.localised(f"{value:,.10g}")))
    axes.xaxis.set_minor_locator(NullLocator())


def summary(table: pd.DataFrame, texts: Texts) -> Figure:
    """A strip for each section of each test, with a dot for each model. Strips with one unit share a scale."""
    units = _groups(table, "unit")
    strips = [rows for _, of_unit in units for _, rows in _groups(of_unit, "panel")]
    heights = [(len(rows) + 0.6) * (LINE_HEIGHT if rows["score"].isna().any() else DOT_HEIGHT) for rows in strips]
    figure, axes = panels(len(strips), heights, texts)
    for panel, rows in zip(axes, strips):
        for place, (label, row) in enumerate(_groups(rows, "label")):
            style = look(row["number"].iloc[0])
            panel.errorbar(row["score"], [place], None, _errors(row), ls="none", label=label, **style)
            if row["score"].isna().all():
                _say_no_score(panel, place, texts, style["color"])
        panel.set(title=rows["panel"].iloc[0], ylim=(len(rows) - 0.2, -0.8), yticks=[])
        panel.spines[["left", "bottom"]].set_visible(False)
        panel.tick_params(bottom=False, labelbottom=False)
        panel.grid(axis="x")
    for unit, rows in units:
        *upper, last = [panel for panel, strip in zip(axes, strips) if strip["unit"].iloc[0] == unit]
        for panel in upper:
            panel.sharex(last)
        last.update_datalim([(0, 0)])
        last.autoscale(axis="x")
        last.set_xlabel(unit)
        last.spines["bottom"].set_visible(True)
        last.tick_params(bottom=True, labelbottom=True)
        _hide_empty_scale(last, rows)
    legend(figure, axes, above=True)
    return figure


def bars(table: pd.DataFrame, texts: Texts) -> Figure:
    """A panel for each section, with a bar for each model and any published figure on it."""
    sections = _groups(table, "panel")
    labels, height = bar_labels(list(table["label"].unique()))
    figure, axes = panels(len(sections), height, texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        places = np.arange(len(rows))
        colours = [BASELINE_BAR if number < 0 else look(number)["color"] for number in rows["number"]]
        panel.barh(places, rows["score"].fillna(0), 0.7, color=colours, xerr=_errors(rows), error_kw={"lw": 0.8})
        for place in places[rows["score"].isna()]:
            _say_no_score(panel, place, texts)
        if rows["published"].notna().any():
            panel.plot(rows["published"], places, "D", mfc="white", mec="black", label=texts("axes.published"))
        panel.set_title(title)
        name_bars(panel, labels)
    axes[-1].set_xlabel(table["unit"].iloc[0])
    _hide_empty_scale(axes[-1], table)
    legend(figure, axes)
    return figure


def curves(table: pd.DataFrame, texts: Texts, column: str, axis_label: str) -> Figure:
    """Scores against a count on a logarithmic axis, with their intervals as bands."""
    sections = _groups(table, "panel")
    ticks = CURVE_TICKS if column == "top" else sorted(table[column].unique())
    figure, axes = panels(len(sections), PANEL_HEIGHT, texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        for label, line in _groups(rows, "label"):
            style = look(line["number"].iloc[0])
            panel.plot(line[column], line["score"], label=label, markevery=list(line[column].isin(ticks)), **style)
            panel.fill_between(line[column], line["ci_low"], line["ci_high"], color=style["color"], alpha=0.1, lw=0)
        panel.set(title=title, ylabel=rows["unit"].iloc[0], ylim=(0, None))
        panel.grid()
    log_x(axes[-1], texts)
    axes[-1].set(xlabel=axis_label, xticks=ticks)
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


def _slot_width(count: int) -> float:
    """The room for each of so many names under a panel."""
    return (_figure_width() - Y_AXIS_WIDTH * em()) / count - em() / 2


def name_ticks(axes: Axes, labels: Sequence[str]) -> None:
    """Write names under the places 0, 1, 2 and so on. They are turned on their side if their words do not fit."""
    slot = _slot_width(len(labels))
    if widest_word(labels) <= slot:
        axes.set_xticks(range(len(labels)), [wrap(label, slot) for label in labels])
    else:
        broken = [wrap(label, UPRIGHT_NAME_LENGTH * em()) for label in labels]
        has_room = all((label.count("\n") + 1) * 1.3 * em() <= slot for label in broken)
        axes.set_xticks(range(len(labels)), broken if has_room else labels, rotation=90)
    axes.set_xlim(-0.5, len(labels) - 0.5)


def _mark_values(axes: Axes, values: list, scale: Scale, texts: Texts) -> None:
    labels = [_tick_label(value, texts) for value in values]
    if scale == "names":
        name_ticks(axes, labels)
        return
    if scale == "log":
        log_x(axes, texts)
    axes.set_xticks(values, labels)


def _nudged(places: np.ndarray, nudge: float, values: list, scale: Scale) -> np.ndarray:
    """Places moved sideways by a share of a step, so that the intervals of several lines do not coincide."""
    if scale == "log":
        return places * (1 + nudge)
    return places + nudge * (np.ptp(values) / 4 if scale == "linear" else 1)


def _against_names(table: pd.DataFrame, texts: Texts, column: str, values: list) -> Figure:
    """Scores beside names that would not fit under an axis."""
    sections, series = _groups(table, "panel"), list(table["label"].unique())
    labels, height = bar_labels([_tick_label(value, texts) for value in values])
    figure, axes = panels(len(sections), max(height, DOT_HEIGHT * len(values) * (len(series) + 1)), texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        for label, line in _groups(rows, "label"):
            places = line[column].map(values.index) + (series.index(label) + 1) / (len(series) + 1) - 0.5
            panel.errorbar(
                line["score"], places, None, _errors(line), ls="none", label=label, **look(line["number"].iloc[0])
            )
        panel.set_title(title)
        name_bars(panel, labels)
    axes[-1].set_xlabel(table["unit"].iloc[0])
    legend(figure, axes)
    return figure


def against(table: pd.DataFrame, texts: Texts, column: str, axis_label: str) -> Figure:
    """Scores against a column of numbers or of names. Points are joined where the values have an order."""
    values, scale = _axis_values(table[column])
    is_ordered = column == "frequency" or table[column].dtype.kind in "if"
    if not is_ordered and widest_word(_tick_label(value, texts) for value in values) > _slot_width(len(values)):
        return _against_names(table, texts, column, values)
    sections = _groups(table, "panel")
    figure, axes = panels(len(sections), PANEL_HEIGHT, texts, sharex=True)
    for panel, (title, rows) in zip(axes, sections):
        lines = _groups(rows, "label")
        for at, (label, line) in enumerate(lines):
            line = line.sort_values(column, key=lambda found: found.map(values.index))
            places = np.array(line[column].map(values.index) if scale == "names" else line[column], float)
            nudge = (at - (len(lines) - 1) / 2) * min(0.05, 0.16 / len(lines))
            style = look(line["number"].iloc[0])
            style.update(linestyle="-" if is_ordered else "none", elinewidth=0.7)
            panel.errorbar(_nudged(places, nudge, values, scale), line["score"], _errors(line), label=label, **style)
        panel.set(title=title, ylabel=rows["unit"].iloc[0])
        panel.grid(axis="y")
    _mark_values(axes[-1], values, scale, texts)
    axes[-1].set_xlabel(axis_label)
    legend(figure, axes)
    return figure


def causes(table: pd.DataFrame, texts: Texts) -> Figure:
    """Each model's misses as one bar, in parts by their cause."""
    models = list(table["label"].unique())
    labels, height = bar_labels(models)
    figure, (panel,) = panels(1, height, texts)
    left = np.zeros(len(models))
    for cause, colour in zip(CAUSES, CAUSE_COLOURS):
        shares = table[table["cause"] == cause].set_index("label")["share"].reindex(models, fill_value=0).to_numpy()
        if shares.any():
            panel.barh(range(len(models)), shares, 0.7, left, color=colour, label=texts.word("causes", cause))
            left = left + shares
    name_bars(panel, labels)
    panel.set(xlabel=texts("axes.misses"), xlim=(0, 100))
    legend(figure, [panel])
    return figure


def losses(table: pd.DataFrame, texts: Texts) -> Figure:
    """The training loss by epoch."""
    figure, (panel,) = panels(1, PANEL_HEIGHT, texts)
    for label, line in _groups(table, "label"):
        panel.plot(line["epoch"], line["loss"], label=label, **look(line["number"].iloc[0]))
    panel.set(xlabel=texts("axes.epoch"), ylabel=texts("axes.loss"))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.grid()
    legend(figure, [panel])
    return figure


def quality_and_time(table: pd.DataFrame, texts: Texts) -> Figure:
    """Scores against training time. Of many models, only those that beat every quicker one are named."""
    figure, (panel,) = panels(1, MAP_HEIGHT, texts)
    for _, row in _groups(table, "label"):
        panel.errorbar(row["seconds"], row["score"], _errors(row), elinewidth=0.5, **look(row["number"].iloc[0]))
    log_x(panel, texts)
    spans_decades = table["seconds"].max() >= 100 * table["seconds"].min()
    panel.xaxis.set_major_locator(LogLocator(subs=(1,) if spans_decades else (1, 2, 5)))
    panel.margins(0.2, 0.1)
    panel.set(title=table["panel"].iloc[0], xlabel=texts("axes.seconds"), ylabel=table["unit"].iloc[0])
    named = table.sort_values("seconds")
    if len(table) > MOST_NAMED:
        named = named[named["score"] > named["score"].cummax().shift(fill_value=-np.inf)].tail(MOST_NAMED)
    label_points(figure, panel, named[["seconds", "score"]].to_numpy(float), list(named["label"]))
    return figure


def word_map(table: pd.DataFrame, texts: Texts, variance: Sequence[float], title: str) -> Figure:
    """Words at their places `x` and `y`, with a look for each `group`. `variance` is what each axis explains."""
    figure, (panel,) = panels(1, MAP_HEIGHT, texts)
    groups = _groups(table, "group")
    for number, (group, rows) in enumerate(groups):
        style = look(number) if group or len(groups) == 1 else {"color": "#999999", "marker": "."}
        panel.plot(rows["x"], rows["y"], ls="none", label=group, zorder=2, **style)
    panel.margins(0.14)
    panel.set_title(title)
    panel.set_xlabel(texts("axes.component", number=1, share=100.0 * variance[0]))
    panel.set_ylabel(texts("axes.component", number=2, share=100.0 * variance[1]))
    legend(figure, [panel])
    if len(table):
        label_points(figure, panel, table[["x", "y"]].to_numpy(float), list(table["word"]))
    else:
        excuse = wrap(texts("axes.too_few_words"), _figure_width() / 2)
        panel.text(0.5, 0.5, excuse, ha="center", va="center", transform=panel.transAxes)
    return figure
