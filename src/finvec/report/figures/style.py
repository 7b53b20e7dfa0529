"""The one style of all figures, and saving a figure in every format with its data.

    with styled(study.figures):
        figure, (panel,) = panels(1, height=2)
        panel.plot(...)
        panel.set(title="Of any length", xlabel="So is this")
        save(figure, folder / "name", table)

Sizes are given as they are at a font size of 8 points, and grow with the font.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.ticker import ScalarFormatter

from finvec.config.schema.figures import DEFAULT_FONT, Figures
from finvec.io.csv_files import write_csv
from finvec.io.drafts import atomic
from finvec.report.figures.fonts import find_font
from finvec.report.figures.labels import any_overlap, place_labels
from finvec.report.figures.layout import DPI, Chart, em, text_width, wrap
from finvec.report.texts import Texts, texts_in

BASE_FONT_SIZE = 8
CM_PER_INCH = 2.54
MOST_PIXELS = 30_000
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#332288", "#777777")
"""Okabe and Ito's, with indigo and grey for their yellow and black."""
MARKERS = "osD^vP*X"
LEGEND_KEY, LEGEND_GAP, MOST_LEGEND_COLUMNS = 2.0, 1.4, 4
"""The first two are in ems: the room for an entry's marker, and that between columns."""
LABEL_WIDTH, LABEL_DENSITY, LABEL_GROWTH = 0.6, 0.35, 1.3
"""The share of a panel's width that a point's label may take, the share of its area that all of them may, and how much
taller it gets each time that they find no room."""
_NO_LABEL = re.compile(r"|_nolegend_|_child\d+|_container\d+")
"""matplotlib's own search for labels would also drop a user's name that starts with an underscore."""
STYLE = {
    "axes.titlesize": "medium",
    "axes.titley": 1.0,  # or else every drawing measures all tick labels to place the title
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "legend.handlelength": 1.6,
    "legend.handletextpad": 0.4,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "text.parse_math": False,  # a $ in a word is a dollar sign
    "svg.fonttype": "none",
    "svg.hashsalt": "finvec",
}
SAVING: dict[str, dict[str, Any]] = {
    ".png": {"pil_kwargs": {"compress_level": 2}},
    ".svg": {"metadata": {"Date": None}},
    ".pdf": {"metadata": {"CreationDate": None}},
}


@contextmanager
def styled(settings: Figures | None = None) -> Iterator[None]:
    """Draw and save figures in the config's width and font, whatever the user's own matplotlib settings are."""
    settings = settings or Figures()
    font, growth = find_font(settings.font), settings.font_size / BASE_FONT_SIZE
    sized = {
        "figure.figsize": (settings.width_cm / CM_PER_INCH, 1),
        "font.size": settings.font_size,
        # The default font has the letters that another lacks. The generic name is for a browser that has neither.
        "font.family": list(dict.fromkeys([font, DEFAULT_FONT, "sans-serif"])),
        "font.sans-serif": [DEFAULT_FONT, "Verdana", "Arial"],
        "axes.titlepad": 6 * growth,
        # A PDF can embed only TrueType as it is. matplotlib would put other outlines in a form that readers refuse.
        "pdf.fonttype": 3 if str(findfont(FontProperties(family=[font]))).lower().endswith(".otf") else 42,
        "lines.linewidth": 1.3 * growth,
        "lines.markersize": 4 * growth,
    }
    defaults = {key: value for key, value in mpl.rcParamsDefault.items() if key != "backend"}
    with mpl.rc_context(defaults | STYLE | sized):  # type: ignore[arg-type]
        yield


class _Numbers(ScalarFormatter):
    """Tick labels with the decimal mark of a language."""

    def __init__(self, texts: Texts) -> None:
        super().__init__(useOffset=False)
        self.set_scientific(False)
        self.texts = texts

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.texts.localised(super().__call__(x, pos))


def look(number: int) -> dict[str, Any]:
    """The colour and marker of the study's n-th configuration. No two of the first 64 have both the same.

    Baselines have negative numbers, and are black.
    """
    if number < 0:
        return {"color": "black", "marker": MARKERS[number]}
    lap, place = divmod(number, len(COLOURS))
    return {"color": COLOURS[place], "marker": MARKERS[(place + lap) % len(MARKERS)]}


def panels(
    count: int, height: float | Sequence[float], texts: Texts | None = None, **options: Any
) -> tuple[Chart, list[Axes]]:
    """A figure of `count` panels, one above another. `height` is that of their plotting areas, in inches.

    `options` go to `subplots`.
    """
    figure = Chart(np.broadcast_to(height, count) * mpl.rcParams["font.size"] / BASE_FONT_SIZE)
    FigureCanvasAgg(figure)
    axes = list(figure.subplots(count, squeeze=False, **options)[:, 0])
    for panel in axes:
        panel.xaxis.set_major_formatter(_Numbers(texts or texts_in("en")))
        panel.yaxis.set_major_formatter(_Numbers(texts or texts_in("en")))
    return figure, axes


def legend(figure: Figure, axes: Sequence[Axes], above: bool = False) -> None:
    """One legend for all the panels, under them or `above`, in as many columns as fit."""
    assert isinstance(figure, Chart)
    drawn: list[Any] = []
    for panel in axes:
        drawn += [*panel.lines, *panel.patches, *panel.collections, *panel.containers]
    entries = {str(each.get_label()): each for each in drawn if not _NO_LABEL.fullmatch(str(each.get_label() or ""))}
    if not entries:
        return
    labels = [wrap(label, figure.text_width - LEGEND_KEY * em()) for label in entries]
    column = max(map(text_width, labels)) + (LEGEND_KEY + LEGEND_GAP) * em()
    columns = int(np.clip((figure.text_width + LEGEND_GAP * em()) // column, 1, MOST_LEGEND_COLUMNS))
    figure.legend(entries.values(), labels, loc="lower center", ncols=columns, columnspacing=LEGEND_GAP)
    figure.has_legend_above = above


def label_points(figure: Figure, axes: Axes, points: np.ndarray, labels: Sequence[str]) -> None:
    """Name each point, and make the panel as tall as the names need. Call it last: it lays the figure out."""
    assert isinstance(figure, Chart)
    gap, padding = 0.36 * em() * DPI, np.array([0.36, 0.18]) * em() * DPI  # in pixels
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    figure.lay_out()
    widest = LABEL_WIDTH * axes.bbox.width / DPI
    names = [axes.text(x, y, wrap(label, widest), ha="center", va="center") for (x, y), label in zip(points, labels)]
    sizes = np.array([name.get_window_extent().size for name in names]) + padding

    panel = figure.axes.index(axes)
    height = max(figure.heights[panel], sizes.prod(axis=1).sum() / LABEL_DENSITY / axes.bbox.width / DPI)
    while True:
        if height > figure.heights[panel]:
            figure.heights[panel] = height
            figure.lay_out()
        pixels = axes.transData.transform(points) - axes.bbox.p0
        centres = place_labels(pixels, sizes, np.array(axes.bbox.size), gap)
        if not any_overlap(centres, sizes) or height * DPI > MOST_PIXELS:
            break
        height *= LABEL_GROWTH

    to_data = axes.transData.inverted().transform
    for name, point, pixel, centre, size in zip(names, points, pixels, centres, sizes):
        name.set_position(tuple(to_data(centre + axes.bbox.p0)))
        edge = pixel.clip(centre - size / 2, centre + size / 2)
        if np.linalg.norm(edge - pixel) > 1.25 * gap:
            axes.plot(*zip(point, to_data(edge + axes.bbox.p0)), color="#999999", linewidth=0.5, zorder=1)


def finish(figure: Figure, stamp: str = "") -> None:
    """Make the figure ready to be saved or shown. `stamp` is small print for its top corner."""
    assert isinstance(figure, Chart)
    if not figure.is_laid_out:
        figure.lay_out()
    if stamp:
        figure.add_stamp(stamp)


def save(figure: Figure, stem: Path, table: pd.DataFrame, stamp: str = "") -> None:
    """Write STEM.png, .svg and .pdf, and the table that the figure was drawn from as STEM.csv."""
    finish(figure, stamp)
    for suffix, options in SAVING.items():
        with atomic(stem.with_name(stem.name + suffix)) as temporary:
            figure.savefig(temporary, dpi=min(DPI, MOST_PIXELS / figure.get_figheight()), **options)
    write_csv(stem.with_name(stem.name + ".csv"), table)
