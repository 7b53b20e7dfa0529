"""One job of the workflow: its order, its log, and its error message."""

import logging
import os
import pickle
import signal
import sys
import time
from pathlib import Path

from finvec.errors import FinvecError, describe
from finvec.io.files import atomic, digest
from finvec.pipeline.steps.base import Step
from finvec.pipeline.storage.layout import Layout
from finvec.pipeline.storage.locks import Locks
from finvec.progress import log

STOPPED = "finvec stopped: "


def _order(layout: Layout, output: Path) -> Path:
    return layout.scratch / "orders" / digest(output.as_posix(), 20)


def write_order(step: Step) -> None:
    """Leave a step for the process that will run it, which may be on another node. Each run writes its own."""
    with atomic(_order(step.layout, step.place.output)) as temporary:
        temporary.write_bytes(pickle.dumps(step))


def read_order(layout: Layout, output: Path) -> Step:
    return pickle.loads(_order(layout, output).read_bytes())


def _bring_back_from_future(step: Step) -> None:
    """Snakemake fails a job whose output is older than an input, as in a study unzipped from another time zone."""
    for needed in step.needs():
        for path in (needed.place.output, needed.place.folder / ".snakemake_timestamp"):
            if path.exists() and path.stat().st_mtime > time.time():
                os.utime(path)


def run_job(output: Path, threads: int, log_file: Path) -> None:
    """Run the step that makes `output`. The log gets everything, and the terminal warnings and errors."""
    # Python cannot interrupt a library's training loop. Dying at once is safe, since outputs appear whole.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    logging.raiseExceptions = False  # a full disk is reported once, by the step
    log.setLevel(logging.INFO)
    log.addHandler(terminal)
    layout = Layout()
    try:
        log.addHandler(logging.FileHandler(log_file, "w", encoding="utf-8"))
        with Locks(layout).job():
            step = read_order(layout, output)
            log.info("%s", step.title)
            _bring_back_from_future(step)
            step.run(threads)
    except (FinvecError, OSError, MemoryError) as error:
        log.error("%s%s", STOPPED, describe(error))
        sys.exit(1)
