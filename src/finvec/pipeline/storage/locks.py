"""Keep two runs in one folder apart.

These are locks of the operating system, which end with their process. Snakemake's own would outlive a killed run.
"""

import os
import platform
from dataclasses import dataclass
from functools import cached_property

from filelock import FileLock, Timeout

from finvec.errors import FinvecError
from finvec.pipeline.storage.layout import Layout
from finvec.progress import log


@dataclass
class Locks:
    layout: Layout

    @cached_property
    def run(self) -> FileLock:
        return FileLock(self.layout.scratch / "run.lock", timeout=0, thread_local=False)

    def job(self) -> FileLock:
        """The lock that a job holds while it lives."""
        return FileLock(self.layout.scratch / "running" / f"{os.getpid()}@{platform.node()}")

    def take(self) -> bool:
        """Take the folder unless another run has it, and return whether it is ours."""
        try:
            self.run.acquire()
        except Timeout:
            return False
        self._wait_for_orphans()
        return True

    def require(self) -> None:
        if not self.run.is_locked:
            raise FinvecError(f"another run is using {self.layout.root.resolve()}. Run this again when it has ended.")

    def _wait_for_orphans(self) -> None:
        """A job outlives a Snakemake that alone was killed, and would write the same files as its next try."""
        for path in self.layout.scratch.glob("running/*"):
            lock = FileLock(path)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                log.warning("Waiting for process %s, a step of a killed run. End it if it is not wanted.", path.name)
                lock.acquire()
            lock.release()
            path.unlink(missing_ok=True)
