"""The figure of `finvec axis`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from finvec.errors import FinvecError
from finvec.report.figures import charts, style
from finvec.vectors.lookup import TOO_RARE

MOST_DRAWN = 200
"""Words. More would make a figure of several metres."""


def save_axis(table: pd.DataFrame, poles: Sequence[tuple[str, str]], model: str, stem: Path) -> None:
    """Draw the table of `Vectors.axis`, the highest score at the top, as STEM.png, .svg and .pdf, with STEM.csv."""
    placed = table.dropna(subset="score").sort_values("score", ascending=False, kind="stable")
    if len(placed) > MOST_DRAWN:
        raise FinvecError(f"a figure takes at most {MOST_DRAWN} words, and there are {len(placed):,}. Use --csv.")
    has_counts = placed["count"].notna().any()
    is_rare = (placed["count"].fillna(0) < TOO_RARE).to_numpy(bool) & has_counts
    names = [word if pd.isna(count) else f"{word} ({count})" for word, count in zip(placed["word"], placed["count"])]
    firsts, seconds = (", ".join(dict.fromkeys(pole)) for pole in zip(*poles))
    colour = style.COLOURS[0]
    with style.styled():
        labels, height = charts.bar_labels(names)
        figure, (panel,) = style.panels(1, height)
        places = np.arange(len(placed))
        panel.axvline(0, color="#555555", linewidth=0.7)
        panel.hlines(places, placed["low"], placed["high"], color=colour)
        panel.scatter(placed["score"], places, color=np.where(is_rare, "white", colour), edgecolors=colour, zorder=3)
        charts.name_bars(panel, labels)
        legend = ["Cosine to the axis" + (", with its 95% interval over the pairs." if len(poles) > 1 else ".")]
        if has_counts:
            legend.append("Occurrences are in brackets.")
        if is_rare.any():
            legend.append(f"A hollow point has under {TOO_RARE}.")
        panel.set(title=f"{model}: from {firsts} (left) to {seconds} (right)", xlabel=" ".join(legend))
        style.save(figure, stem, table)
