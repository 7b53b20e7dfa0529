"""The one style of all figures, and saving a figure in every format with its data."""

import textwrap
from collections.abc import Sequence
from functools import cache
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from fontTools import subset
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import ScalarFormatter

from finvec.io.csv_files import write_csv
from finvec.io.files import atomic
from finvec.report.figures.labels import place_labels
from finvec.report.texts import Texts, texts_in

WIDTH = 4.0
"""Inches: at a journal column's 3.3, the smallest text is still 6.5 points."""
STAMP_HEIGHT = 0.08
LEGEND_LINE_HEIGHT = 0.17
LEGEND_CHARACTERS, LEGEND_KEY_CHARACTERS = 58, 6
DPI, MOST_PIXELS = 300, 30_000
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#332288", "#777777")
"""Okabe and Ito's, with indigo and grey for their yellow and black."""
MARKERS = "osD^vP*X"
FONT, LATIN_FONT = "DejaVu Sans", "DejaVu Sans Latin"
LATIN = [*range(0x20, 0x180), *map(ord, "–‘’“”†…→−")]
STYLE = {
    "font.size": 8,
    "font.family": [LATIN_FONT, FONT, "sans-serif"],
    "font.sans-serif": [FONT, "Verdana", "Arial"],  # for a browser that lacks it
    "axes.titlesize": 8.5,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,  # or else every drawing measures all tick labels to place the title
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e6e6e6",
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 4,
    "text.parse_math": False,  # a $ in a word is a dollar sign
    "pdf.fonttype": 42,
    "svg.fonttype": "none",
    "svg.hashsalt": "finvec",
}
SAVING: dict[str, dict[str, Any]] = {
    ".png": {"pil_kwargs": {"compress_level": 2}},
    ".svg": {"metadata": {"Date": None}},
    ".pdf": {"metadata": {"CreationDate": None}},
}


@cache
def _add_latin_font() -> TemporaryDirectory[str]:
    """Give matplotlib a copy of its font that has only Latin letters, in a folder that lasts as long as the process.

    Each PDF embeds the glyphs that it uses, and cutting them from the whole font takes longer than drawing the figure.
    Other letters still come from the whole font.
    """
    options = subset.Options(layout_features=[], notdef_outline=True, glyph_names=True)
    options.drop_tables += ["FFTM", "GPOS", "GSUB", "GDEF", "MATH"]
    options.legacy_kern = True
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=LATIN)
    folder = TemporaryDirectory(prefix="finvec-font-", ignore_cleanup_errors=True)
    path = str(Path(folder.name, "latin.ttf"))
    with subset.load_font(str(font_manager.findfont(FONT)), options) as font:
        subsetter.subset(font)
        font.save(path)
    font_manager.fontManager.ttflist.append(font_manager.FontEntry(path, name=LATIN_FONT, size="scalable"))
    return folder


class _Numbers(ScalarFormatter):
    """Tick labels with the decimal mark of a language."""

    def __init__(self, texts: Texts) -> None:
        super().__init__(useOffset=False)
        self.texts = texts

    def __call__(self, x: float, pos: int | None = None) -> str:
        return self.texts.localised(super().__call__(x, pos))


def look(number: int) -> dict[str, Any]:
    """The colour and marker of the study's n-th configuration. No two of the first 64 have both the same."""
    lap, place = divmod(number, len(COLOURS))
    return {"color": COLOURS[place], "marker": MARKERS[(place + lap) % len(MARKERS)]}


def panels(
    count: int, height: float, extra: float = 0.3, texts: Texts | None = None, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A figure of `count` panels, one above another, each `height` inches high. `options` go to `subplots`."""
    _add_latin_font()
    mpl.rcParams.update(STYLE)  # type: ignore[arg-type]
    layout = ConstrainedLayoutEngine(rect=(0, 0, 1, 1 - STAMP_HEIGHT / (count * height)))
    figure = Figure((WIDTH, count * height + extra), layout=layout)
    FigureCanvasAgg(figure)
    axes = list(figure.subplots(count, squeeze=False, **options)[:, 0])
    for panel in axes:
        panel.xaxis.set_major_formatter(_Numbers(texts or texts_in("en")))
        panel.yaxis.set_major_formatter(_Numbers(texts or texts_in("en")))
    return figure, axes


def legend(figure: Figure, axes: Sequence[Axes]) -> None:
    """One legend under the panels, with the room for it added to the figure."""
    entries = {label: handle for panel in axes for handle, label in zip(*panel.get_legend_handles_labels())}
    labels = [textwrap.fill(label, LEGEND_CHARACTERS - LEGEND_KEY_CHARACTERS) for label in entries]
    longest = max(map(len, labels), default=0) + LEGEND_KEY_CHARACTERS
    lines = sum(label.count("\n") + 1 for label in labels)
    columns = max(1, min(3, LEGEND_CHARACTERS // longest))
    figure.legend(entries.values(), labels, loc="outside lower center", ncols=columns, columnspacing=1.2)
    figure.set_figheight(figure.get_figheight() + LEGEND_LINE_HEIGHT * ceil(lines / columns))


def _fix_layout(figure: Figure) -> None:
    """Lay the figure out once. While it has a layout engine, each format is drawn twice."""
    engine = figure.get_layout_engine()
    if engine:
        engine.execute(figure)
        figure.set_layout_engine(None)


def label_points(figure: Figure, axes: Axes, points: np.ndarray, labels: Sequence[str]) -> None:
    """Name each point. Call it last: it fixes the layout."""
    padding, gap = np.array([4, 2]), 4  # in pixels
    _fix_layout(figure)
    axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim())
    names = [axes.text(x, y, label, ha="center", va="center") for (x, y), label in zip(points, labels)]
    sizes = np.array([name.get_window_extent().size for name in names]) + padding
    pixels = axes.transData.transform(points) - axes.bbox.p0
    centres = place_labels(pixels, sizes, np.array(axes.bbox.size), gap)
    to_data = axes.transData.inverted().transform
    for name, point, pixel, centre, size in zip(names, points, pixels, centres, sizes):
        name.set_position(tuple(to_data(centre + axes.bbox.p0)))
        edge = pixel.clip(centre - size / 2, centre + size / 2)
        if np.linalg.norm(edge - pixel) > gap + 1:
            axes.plot(*zip(point, to_data(edge + axes.bbox.p0)), color="#999999", linewidth=0.5, zorder=1)


def save(figure: Figure, stem: Path, table: pd.DataFrame, stamp: str = "") -> None:
    """Write STEM.png, .svg and .pdf, and the table that the figure was drawn from as STEM.csv."""
    _fix_layout(figure)
    height = figure.get_figheight()
    figure.text(0.995, 1 - 0.01 / height, stamp, ha="right", va="top", fontsize=6.5, color="#666666")
    for suffix, options in SAVING.items():
        with atomic(stem.with_name(stem.name + suffix)) as temporary:
            figure.savefig(temporary, dpi=min(DPI, MOST_PIXELS / height), **options)
    write_csv(stem.with_name(stem.name + ".csv"), table)
