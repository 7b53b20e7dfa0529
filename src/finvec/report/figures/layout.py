"""Fit a figure's text to its width, by measuring it.

A figure is a column of panels. Its width and the heights of the panels are given. Titles, axis labels and legends are
broken into lines that fit, and the figure is made as tall as they need. Lengths are in inches.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import matplotlib as mpl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.transforms import Bbox

DPI = 300
POINTS_PER_INCH = 72
MARGIN, PANEL_GAP = 0.3, 0.9
"""In ems: the room around the figure, and that between two panels' text."""
TICK_GAP = 0.4
"""In ems: the least room between two tick labels."""
_PIECES = re.compile(r"[^ /_-]*(?:[/_-]+| +|$)")
"""The parts between which a line may be broken."""
_RULER = RendererAgg(1, 1, DPI)


def em() -> float:
    """The size of the font, in inches. All lengths that go with the text are multiples of it."""
    return mpl.rcParams["font.size"] / POINTS_PER_INCH


@lru_cache(maxsize=10_000)
def _line_width(line: str, font: FontProperties) -> float:
    return _RULER.get_text_width_height_descent(line, font, ismath=False)[0] / DPI


def text_width(text: str, font: FontProperties | None = None) -> float:
    """The width of the longest line of a text."""
    return max(_line_width(line, (font or FontProperties()).copy()) for line in text.split("\n"))


def widest_word(texts: Iterable[str]) -> float:
    """The least width at which `wrap` need not break a word of the texts."""
    return max(text_width(piece.rstrip()) for text in texts for piece in _PIECES.findall(text))


def wrap(text: str, width: float, font: FontProperties | None = None) -> str:
    """The text on lines no wider than `width`. A word is broken only if it is wider than a line by itself."""
    lines = [""]
    for piece in _PIECES.findall(re.sub(r"\s+", " ", text, flags=re.ASCII)):
        for part in [piece] if text_width(piece.rstrip(), font) <= width else piece:
            if lines[-1] and text_width((lines[-1] + part).rstrip(), font) > width:
                lines.append("")
            lines[-1] += part
    return "\n".join(line.strip() for line in lines)


def _wrap_in_place(text: Text, width: float) -> None:
    """The text's label keeps the unbroken words, so that it can be broken anew for another width."""
    text.set_label(text.get_label() or text.get_text())
    text.set_text(wrap(str(text.get_label()), width, text.get_fontproperties()))


def _inches(box: Bbox | None, otherwise: Bbox) -> Bbox:
    return Bbox((box or otherwise).get_points() / DPI)


def _extent(artist: Artist) -> Bbox:
    return Bbox(artist.get_window_extent().get_points() / DPI)


def _shown_ticks(axis: mpl.axis.Axis) -> list[tuple[float, Text]]:
    """The major ticks that are within the axis and have a label, each with its place."""
    low, high = sorted(axis.get_view_interval())
    slack = 1e-9 * (high - low)
    labels = axis.get_majorticklabels()
    ticks = zip(axis.get_majorticklocs(), labels)
    return [(place, label) for place, label in ticks if low - slack <= place <= high + slack and label.get_text()]


def _thin_ticks(axis: mpl.axis.Axis) -> None:
    """Label only every second, third and so on of the ticks, if their numbers would touch."""
    ticks = _shown_ticks(axis)
    across = TICK_GAP * em() / 2 if axis.axis_name == "x" else 0  # type: ignore[attr-defined]
    boxes = [_extent(label).padded(across, 0) for _, label in ticks]
    step = 1
    while any(first.overlaps(second) for first, second in pairwise(boxes[::step])):
        step += 1
    if step > 1:
        labels = [label.get_text() if at % step == 0 else "" for at, (_, label) in enumerate(ticks)]
        axis.set_ticks([place for place, _ in ticks], labels)


class Chart(Figure):
    """A figure of panels, one above another, that makes room for its text."""

    def __init__(self, heights: Sequence[float]) -> None:
        super().__init__(dpi=DPI)
        self.heights = list(heights)
        """Of each panel's plotting area."""
        self.has_legend_above = False
        self.is_laid_out = False

    @property
    def text_width(self) -> float:
        """The width of a line across the whole figure."""
        return self.get_figwidth() - 2 * MARGIN * em()

    def lay_out(self) -> None:
        """Break the text into lines, place the panels and the legend, and set the height."""
        left, right = MARGIN * em(), self.get_figwidth() - MARGIN * em()
        self._place(left, right, [0.0] * len(self.axes))
        for panel, height in zip(self.axes, self.heights):
            _wrap_in_place(panel.yaxis.label, height + 2 * em())
            _thin_ticks(panel.yaxis)
        left += max(_extent(panel).x0 - _inches(panel.yaxis.get_tightbbox(), panel.bbox).x0 for panel in self.axes)
        left, right = self._with_room_for_x_ticks(left, right)
        self._place(left, right, [0.0] * len(self.axes))
        for panel in self.axes:
            self._fit_title(panel, left, right)
            _wrap_in_place(panel.xaxis.label, right - left)
            _thin_ticks(panel.xaxis)
        self._stack(left, right)
        self.is_laid_out = True

    def _fit_title(self, panel: Axes, left: float, right: float) -> None:
        """A title starts above its panel. A long one starts above the names at the left, if that is all there is."""
        is_long = text_width(str(panel.title.get_label() or panel.get_title())) > right - left
        start = MARGIN * em() if is_long and not panel.get_ylabel() else left
        panel.title.set(x=(start - left) / (right - left), ha="left")
        _wrap_in_place(panel.title, right - start)

    def _with_room_for_x_ticks(self, left: float, right: float) -> tuple[float, float]:
        """The panels' edges, moved in by half of the widest tick label, which may stand at either end."""
        self._place(left, right, [0.0] * len(self.axes))
        widths = [_extent(label).width for panel in self.axes for _, label in _shown_ticks(panel.xaxis)]
        overhang = min(max(widths, default=0) / 2, 3 * em())
        return max(left, MARGIN * em() + overhang), right - overhang

    def _place(self, left: float, right: float, bottoms: Sequence[float]) -> None:
        width, height = self.get_size_inches()
        for panel, bottom, own_height in zip(self.axes, bottoms, self.heights):
            panel.set_position((left / width, bottom / height, (right - left) / width, own_height / height))

    def _stack(self, left: float, right: float) -> None:
        """Pile the legend and the panels up from the bottom."""
        level = MARGIN * em()
        bottoms: list[float] = []
        if not self.has_legend_above:
            level = self._place_legend(level)
        for panel in reversed(self.axes):
            below, above = _overhangs(panel)
            bottoms.insert(0, level + below)
            level += below + _extent(panel).height + above + PANEL_GAP * em()
        if self.has_legend_above:
            level = self._place_legend(level)
        self.set_figheight(level + (MARGIN - PANEL_GAP) * em())
        self._place(left, right, bottoms)

    def _place_legend(self, level: float) -> float:
        """Stand the legend, if there is one, on `level`, and give the level above it."""
        for legend in self.legends:
            legend.set_bbox_to_anchor((self.get_figwidth() / 2, level), self.dpi_scale_trans)
            level += _extent(legend).height + PANEL_GAP * em()
        return level

    def add_stamp(self, words: str) -> None:
        """Write small print above all else. The figure must have been laid out."""
        boxes, top = [_extent(panel) for panel in self.axes], self.get_figheight()
        stamp = self.text(
            self.get_figwidth() - MARGIN * em(), top, words, ha="right", va="bottom", size="small", color="#666666"
        )
        stamp.set_transform(self.dpi_scale_trans)
        _wrap_in_place(stamp, self.text_width)
        self.set_figheight(top + _extent(stamp).height + MARGIN * em())
        self._place(boxes[0].x0, boxes[0].x1, [box.y0 for box in boxes])


def _overhangs(panel: Axes) -> tuple[float, float]:
    """How far the panel's text reaches below its plotting area, and how far above it."""
    area = _extent(panel)
    boxes = [_inches(axis.get_tightbbox(), panel.bbox) for axis in (panel.xaxis, panel.yaxis)]
    if panel.get_title():
        boxes.append(_extent(panel.title))
    whole = Bbox.union([area, *boxes])
    return area.y0 - whole.y0, whole.y1 - area.y1
