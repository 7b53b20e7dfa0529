"""Place labels beside points so that none covers another label or a point."""

import numpy as np

_ANGLES = np.radians([0, 180, 90, 270, 45, 135, 315, 225, 20, 160, 340, 200, 70, 110, 290, 250])
_DIRECTIONS = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)
"""The sides of a point that its label tries, the best first."""
POINT_SIZE, STEP = 1.4, 1.5
"""The box around a point, and the step by which a label moves away from it, in gaps."""
BATCHES = 8
"""The places are checked a part at a time, since a near one is usually free."""


def _places_around(point: np.ndarray, size: np.ndarray, area: np.ndarray, gap: float) -> np.ndarray:
    """The centres that a label may have, the nearest first. Those beyond an edge are moved in to it."""
    reaches = gap * np.arange(1, max(2, area.max() / gap), STEP)
    to_edge = size / 2 * _DIRECTIONS / np.abs(_DIRECTIONS).max(1, keepdims=True)
    places = (point + to_edge + reaches[:, None, None] * _DIRECTIONS).reshape(-1, 2)
    return places.clip(size / 2, np.maximum(area - size / 2, size / 2))


def _first_free(places: np.ndarray, size: np.ndarray, centres: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """The first place where a label touches none of the boxes, or else the first of all."""
    for batch in np.array_split(places, BATCHES):
        is_apart = (np.abs(batch[:, None] - centres) >= (size + sizes) / 2).any(axis=2)
        is_free = is_apart.all(axis=1)
        if is_free.any():
            return batch[is_free.argmax()]
    return places[0]


def place_labels(points: np.ndarray, sizes: np.ndarray, area: np.ndarray, gap: float) -> np.ndarray:
    """The centre of each label, given its width and height, in the nearest free place inside (0, 0) to `area`.

    `gap` is the room kept around a point. Labels of the most crowded points choose first.
    """
    centres = np.zeros_like(points)
    box_centres, box_sizes = points, np.full(points.shape, POINT_SIZE * gap)
    crowding = (1 / (np.linalg.norm(points[:, None] - points, axis=2) + gap)).sum(1)
    for at in np.argsort(-crowding, kind="stable"):
        places = _places_around(points[at], sizes[at], area, gap)
        centres[at] = _first_free(places, sizes[at], box_centres, box_sizes)
        box_centres, box_sizes = np.vstack([box_centres, centres[at]]), np.vstack([box_sizes, sizes[at]])
    return centres


def any_overlap(centres: np.ndarray, sizes: np.ndarray) -> bool:
    """Whether two of the labels cover each other."""
    touches = (np.abs(centres[:, None] - centres) < (sizes[:, None] + sizes) / 2).all(axis=2)
    return bool(np.triu(touches, 1).any())
