"""Keep Python's search for reference cycles from slowing short processes."""

import atexit
import gc

OBJECTS_BETWEEN_SEARCHES = 100_000


def collect_seldom() -> None:
    """Importing pandas or Numba makes a million objects that all stay, and Python would search them again and again,
    and once more at exit. This is for finvec's own processes, and never for a program that imports it."""
    gc.set_threshold(OBJECTS_BETWEEN_SEARCHES)
    atexit.register(gc.freeze)
