"""Run the step that makes one output: run_step.py OUTPUT THREADS LOG."""

import sys
from pathlib import Path

from finvec.pipeline.collector import collect_seldom
from finvec.pipeline.workflow.job import run_job

if __name__ == "__main__":
    collect_seldom()
    output, threads, log = sys.argv[1:]
    run_job(Path(output), int(threads), Path(log))
