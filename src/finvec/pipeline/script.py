"""Run one step as a command. The step's fields are the command's options, and `--help` lists them."""

import argparse
import inspect
import json
import logging
import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError

from finvec.config.field_docs import field_docs
from finvec.errors import FinvecError, describe
from finvec.pipeline.steps.base import Step
from finvec.pipeline.store.locks import job_lock
from finvec.progress import log

STOPPED = "finvec stopped: "
STUDY_VARIABLE = "FINVEC_STUDY"
"""The environment variable in which the workflow names its study to the jobs."""
AGAIN_VARIABLE = "FINVEC_AGAIN"
"""The one in which it gives its run's id, and then the kinds of step and the outputs that are forced. A line each."""
_PROCESS_ID = os.urandom(8).hex()


def as_arguments(value: object) -> str | list[str]:
    """The value of a step's field, as its command takes it."""
    if isinstance(value, list):
        return [str(as_arguments(each)) for each in value]
    if isinstance(value, BaseModel):
        return value.model_dump_json()
    if isinstance(value, dict | bool):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, Path):
        return value.as_posix()
    return [] if value is None else str(value)


def _takes_json(annotation: Any) -> bool:
    if get_origin(annotation) is dict or (inspect.isclass(annotation) and issubclass(annotation, BaseModel)):
        return True
    return any(map(_takes_json, get_args(annotation)))


def _parser(kind: type[Step]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=kind.__doc__, allow_abbrev=False)
    helps = field_docs(kind) if {"-h", "--help"} & set(sys.argv) else {}  # reading the source takes a while
    for name, field in kind.model_fields.items():
        parser.add_argument(
            f"--{name.replace('_', '-')}",
            type=json.loads if _takes_json(field.annotation) else str,
            nargs="*" if get_origin(field.annotation) is list else "?",
            required=field.is_required(),
            help=helps.get(name),
        )
    parser.add_argument("--threads", type=int, default=1, help="How many cores to use.")
    parser.add_argument("--log", type=Path, help="A file for all messages. The terminal gets warnings and errors.")
    parser.add_argument("--again", action="store_true", help="Do the work even if it is done or stored.")
    return parser


def set_forced(names: Iterable[str]) -> None:
    """Tell the jobs that this process starts which kinds of step, and which outputs, are to be made again."""
    os.environ[AGAIN_VARIABLE] = "\n".join([_PROCESS_ID, *names])


def forcing_run(step: Step) -> str | None:
    """The id of the run that has forced a step, if one has."""
    run_id, *forced = os.environ.get(AGAIN_VARIABLE, "").split("\n")
    return run_id if type(step).__name__ in forced or step.out.as_posix() in forced else None


def _start_logging(log_file: Path | None) -> None:
    logging.raiseExceptions = False  # a full disk is reported once, by the step
    terminal = logging.StreamHandler()
    terminal.setLevel(logging.WARNING)
    log.setLevel(logging.INFO)
    log.addHandler(terminal)
    if log_file:
        log_file.parent.mkdir(parents=True, exist_ok=True)
        log.addHandler(logging.FileHandler(log_file, "w", encoding="utf-8"))


def run_script(kind: type[Step]) -> None:
    """Read a step of this kind from the command line, and run it."""
    # Python cannot interrupt a library's training loop. Dying at once is safe, since outputs appear whole.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    parser = _parser(kind)
    options = parser.parse_args()
    fields = {name: value for name, value in vars(options).items() if name in kind.model_fields and value is not None}
    try:
        step = kind.model_validate(fields)
    except ValidationError as error:
        parser.error("; ".join(f"--{problem['loc'][0]}: {problem['msg']}" for problem in error.errors()))
    try:
        _start_logging(options.log)
        with job_lock(step.results):
            log.info("%s", step.title)
            again = _PROCESS_ID if options.again else forcing_run(step)
            step.run(options.threads, os.environ.get(STUDY_VARIABLE), again)
    except (FinvecError, OSError, MemoryError) as error:
        log.error("%s%s", STOPPED, describe(error))
        sys.exit(1)
