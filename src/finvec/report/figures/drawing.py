"""A figure that is planned, but not yet drawn."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
from matplotlib.figure import Figure

from finvec.report.texts import Texts


class Drawing(NamedTuple):
    """All that a worker process needs to draw and save one figure."""

    name: str
    topic: str
    """Says which gallery of the page it is in."""
    caption: str
    table: pd.DataFrame
    """The rows that it is drawn from, which are saved beside it."""
    chart: Callable[[pd.DataFrame, Texts], Figure]
