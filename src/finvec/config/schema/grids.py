"""Grids: a list in place of a value makes one entry for each combination."""

import itertools
import math
from collections.abc import Container, Mapping
from typing import Any

LARGEST_GRID = 1000


def axes_of(entry: Mapping[str, Any], allowed: Container[str]) -> list[str]:
    """The keys of `entry` that hold lists, in the order in which ids name them."""
    axes = [key for key, value in entry.items() if isinstance(value, list) and key in allowed]
    return sorted(axes, key=lambda axis: (axis != "dim", axis))


def combinations(entry: dict[str, Any], axes: list[str]) -> list[dict[str, Any]]:
    for axis in axes:
        if not entry[axis]:
            raise ValueError(f"'{axis}' is an empty list. Give at least one value.")
    if math.prod(len(entry[axis]) for axis in axes) > LARGEST_GRID:
        raise ValueError(f"the grid has more than {LARGEST_GRID} points, which is the limit.")
    return [entry | dict(zip(axes, values)) for values in itertools.product(*(entry[axis] for axis in axes))]


def suffix(values: Mapping[str, object]) -> str:
    """What a point's values on the axes add to its entry's name, as in `-d75-seed2`."""
    return "".join(f"-{'d' if axis == 'dim' else axis}{str(value).lower()}" for axis, value in values.items())
