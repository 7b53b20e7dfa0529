"""Run one step: with its settings, a log, plain error messages, and a receipt for what it wrote."""

import logging
import os
import platform
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from finvec.errors import FinvecError, describe
from finvec.files import read_json, write_json, written
from finvec.progress import log

ERROR = "error: "
RUNNING = Path("results/.running")
"""Each job holds a lock here while it lives."""


def receipt_of(settings: Path) -> Path:
    return settings.with_suffix(".receipt")


@contextmanager
def job(log_file: Path | None, settings: Path | None = None) -> Iterator[dict[str, Any]]:
    # Python cannot interrupt a library's training loop. Dying at once is safe, since outputs appear whole.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    log.setLevel(logging.INFO)
    log.addHandler(logging.StreamHandler())
    if log_file:
        log.addHandler(logging.FileHandler(log_file, "w", encoding="utf-8"))
    try:
        with FileLock(RUNNING / f"{os.getpid()}@{platform.node()}"):
            yield read_json(settings) if settings else {}
            if settings:
                files = sorted(path for path in written | _received(settings).keys() if path.exists())
                write_json(receipt_of(settings), {str(path): path.stat().st_size for path in files})
    except (FinvecError, OSError, MemoryError) as error:
        log.error("%s%s", ERROR, describe(error))
        sys.exit(1)


def wait_for_orphans() -> None:
    """A job outlives a Snakemake that alone was killed, and would write the same files as its next try."""
    for path in RUNNING.glob("*"):
        lock = FileLock(path)
        try:
            lock.acquire(timeout=0)
        except TimeoutError:
            log.warning("Waiting for process %s, a step of a killed run. End it if its work is not wanted.", path.name)
            lock.acquire()
        lock.release()
        path.unlink(missing_ok=True)


def _received(settings: Path) -> dict[Path, int]:
    """The files that a job wrote, and their sizes."""
    try:
        return {Path(name): size for name, size in read_json(receipt_of(settings)).items()}
    except FinvecError:
        return {}


def discard(settings: Path) -> None:
    """Remove what a job wrote, so that it is run again."""
    for path in [*_received(settings), receipt_of(settings)]:
        path.unlink(missing_ok=True)


def discard_if_damaged(settings: Path) -> None:
    sizes = _received(settings)
    for path, size in sizes.items():
        if path.exists() and path.stat().st_size < size:
            log.warning("%s is shorter than it was written. It is kept as .damaged, and made again.", path)
            path.replace(path.with_name(path.name + ".damaged"))
    if not all(path.exists() for path in sizes):
        discard(settings)
