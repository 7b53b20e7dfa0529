"""The state of a training on disk, so that a killed run goes on from a finished epoch."""

import json
import os
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

import numpy as np

from finvec.errors import FinvecError
from finvec.io.drafts import atomic

INTERVAL_VARIABLE = "FINVEC_CHECKPOINT_SECONDS"
INTERVAL_SECONDS = 120
LONGEST_HEADER = 1 << 20


@dataclass
class History:
    """What a training has done so far."""

    loss: list[float] = field(default_factory=list)
    """One value for each finished epoch."""
    seconds: float = 0


def _interval() -> int:
    seconds = os.environ.get(INTERVAL_VARIABLE, str(INTERVAL_SECONDS))
    if not seconds.isdecimal():
        raise FinvecError(f"{INTERVAL_VARIABLE} is '{seconds}'. Allowed: a whole number of seconds, 0 or more.")
    return int(seconds)


class Checkpoints:
    """A checkpoint is a line of JSON, the `History` and the arrays' types, and then the bytes of each array."""

    def __init__(self, folder: Path, arrays: Sequence[np.ndarray]) -> None:
        self._folder, self._arrays = folder, arrays
        self._types = [array.dtype.name for array in arrays]
        self._interval = _interval()
        self._last_saved = time.monotonic()

    def restore(self) -> History:
        """Fill the arrays from the latest whole checkpoint, if there is one."""
        for path in sorted(self._folder.glob("epoch-*"), reverse=True):
            with path.open("rb") as file:
                header = file.readline(LONGEST_HEADER)
                if path.stat().st_size != len(header) + sum(array.nbytes for array in self._arrays):
                    continue
                history = json.loads(header)
                if history.pop("types", None) == self._types:  # another processor may not have 16-bit floats
                    for array in self._arrays:
                        file.readinto(array.data)
                    return History(**history)
        return History()

    def save_if_due(self, history: History) -> None:
        if time.monotonic() - self._last_saved < self._interval:
            return
        # A new name each time: renaming over an old file would make the file system wait for the disk.
        path = self._folder / f"epoch-{len(history.loss):05}"
        with atomic(path) as temporary, temporary.open("wb") as file:
            file.write(json.dumps(asdict(history) | {"types": self._types}).encode() + b"\n")
            for array in self._arrays:
                file.write(array.data)
        for older in set(self._folder.glob("epoch-*")) - {path}:
            older.unlink()
        self._last_saved = time.monotonic()
