"""Time a whole process, with the peak memory of it and its children."""

import contextlib
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import psutil

FINVEC = (sys.executable, "-m", "finvec")


class Cost(NamedTuple):
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s {self.megabytes:6} MB"


def megabytes(process: psutil.Process) -> int:
    """What it and its children hold, mapped files included."""
    return sum(member.memory_info().rss for member in [process, *process.children(recursive=True)]) >> 20


def measure(
    *command: str | int | Path,
    every: float = 0.1,
    watch: Callable[[psutil.Process], None] | None = None,
    **options: Any,
) -> Cost:
    """Memory is sampled, and `watch` called, at intervals of `every` seconds."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), **{"stdout": subprocess.DEVNULL} | options)
    while True:
        try:
            status = process.wait(every)
            break
        except psutil.TimeoutExpired:
            with contextlib.suppress(psutil.Error):
                peak = max(peak, megabytes(process))
                if watch:
                    watch(process)
    if status:
        raise SystemExit(f"failed: {command}")
    return Cost(time.perf_counter() - start, peak)
