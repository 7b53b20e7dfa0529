"""On PYTHONPATH, this lists each job in the file `jobs`, and kills the whole run just before KILL_AT would appear."""

import os
import signal
import sys
from pathlib import Path


def strike(event, arguments):
    if event == "os.rename" and Path(arguments[1]).match(os.environ.get("KILL_AT", "nothing")):
        os.killpg(0, signal.SIGKILL)


if Path(sys.orig_argv[1]).parent.name == "scripts":
    with open("jobs", "a") as jobs:
        print(Path(sys.orig_argv[1]).stem, file=jobs)
    sys.addaudithook(strike)
