"""Keep two runs in one results folder apart, also when they reach it through links.

These are locks of the operating system, which end with their process. Snakemake's own would outlive a killed run.
"""

import os
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from finvec.errors import FinvecError
from finvec.progress import log


def job_lock(results: Path) -> FileLock:
    """The lock that a job holds while it lives."""
    return FileLock(results / ".locks" / "jobs" / f"{os.getpid()}@{platform.node()}")


@contextmanager
def run_lock(results: Path) -> Iterator[None]:
    """Have the results folder to ourselves, or refuse to start."""
    lock = FileLock(results / ".locks" / "run", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise FinvecError(
            f"another run is using {results.resolve()}. Run this again when it has ended. If it was killed on another "
            f"machine, and the file system has no locks of its own, delete {results / '.locks'}."
        ) from None
    try:
        _wait_for_orphans(results)
        yield
    finally:
        lock.release()


def _wait_for_orphans(results: Path) -> None:
    """A job outlives a Snakemake that alone was killed, and would write the same files as its next try."""
    for path in results.glob(".locks/jobs/*"):
        lock = FileLock(path)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.warning("Waiting for process %s, a step of a killed run. End it if it is not wanted.", path.name)
            lock.acquire()
        lock.release()
        path.unlink(missing_ok=True)
