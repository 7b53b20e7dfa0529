"""What a run prints: a line for each step, the cause of a failure, and the scores. The rest is in Snakemake's log."""

import logging
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from snakemake_interface_logger_plugins.common import LogEvent

from finvec.io.addresses import public
from finvec.io.printing import print_table
from finvec.pipeline.forecast import Forecaster, download_line
from finvec.pipeline.plan import Plan
from finvec.pipeline.script import STOPPED, forcing_run
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.download import Download
from finvec.pipeline.steps.show import ShowReport, ShowTables
from finvec.pipeline.steps.train import TrainModel
from finvec.report.tables.terminal import score_rows

MOST_SCORES = 24
NOTHING_TO_DO = "Nothing to be done"
INTERRUPTED = ("Terminating processes on user request", "died with <Signals.SIGINT")
NOT_SHOWN = (
    "RuleException",
    "CalledProcessError",
    "Exiting because",
    "At least one job did not",
    "Cannot restore",
    "Restored previous",
    "were not present when the DAG was created",
)
"""Snakemake's own account of a failure whose cause has been shown, and its surprise at an adopted folder."""


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


class Terminal:
    """Under a user's own Snakefile, or with --verbose, it is not quiet: Snakemake's messages are shown too."""

    def __init__(self, plan: Plan, is_quiet: bool) -> None:
        self._plan, self._is_quiet = plan, is_quiet
        self.is_real_run = False
        self._is_running = self._is_interrupted = False
        self._is_local = True
        self._trainings: list[list[str]] = []
        self._ahead: list[str] = []
        self._snakemakes_logs: Callable[[], list[str]] = list

    def listen(
        self, logger: logging.Logger, handlers: Iterable[logging.Handler], logs: Callable[[], list[str]]
    ) -> None:
        """`handlers` are those of Snakemake's `logger` that write to the terminal, and `logs` gives its files."""
        self._snakemakes_logs = logs
        logging.raiseExceptions = False  # on a full disk, each line of Snakemake's log would be a traceback
        logger.addFilter(_hide_secrets)
        for handler in handlers:
            handler.addFilter(lambda record: self._shows(record) or not self._is_quiet)

    def _shows(self, record: logging.LogRecord) -> bool:
        """Whether to show a message of Snakemake's as it is. Dry runs and listings are shown whole."""
        event, message = getattr(record, "event", None), record.getMessage()
        if not self.is_real_run or event == LogEvent.SHELLCMD:
            return True
        if event == LogEvent.JOB_INFO:
            self._name_step(record.__dict__["output"])
        elif self._is_interrupted:  # the jobs that end now have not failed
            pass
        elif any(text in message for text in INTERRUPTED):
            self._is_interrupted = True
            _say("\nInterrupted. The same command goes on from the last finished step.")
        elif event == LogEvent.JOB_ERROR:
            self._explain_failure(record.__dict__["log"])
        elif event == LogEvent.GROUP_ERROR:
            self._explain_failure([log for job in record.__dict__["job_error_info"] for log in job["log"]])
        elif message.startswith(NOTHING_TO_DO) and self._is_quiet:
            _say(f"{NOTHING_TO_DO}.")
        else:
            is_known = self._is_running and any(text in message for text in NOT_SHOWN)
            return record.levelno >= logging.WARNING and not is_known
        return False

    def _name_step(self, outputs: list[str]) -> None:
        """A job that will find its output up to date does nothing, and gets no line."""
        step = self._plan.steps.get(Path(outputs[0].removesuffix(" (update)"))) if outputs else None
        if isinstance(step, TrainModel) and forcing_run(step):
            _say(f"- train {step.label}")
        elif step and (forcing_run(step) or not step.is_done() or step.failure()):
            _say(f"- {step.title}")

    def _explain_failure(self, logs: list[str]) -> None:
        if not self._is_quiet:
            return
        paths = [Path(log) for log in logs if Path(log).is_file()]
        causes = [path.read_text(encoding="utf-8", errors="replace").partition(STOPPED)[2].strip() for path in paths]
        if not any(causes):
            _say(f"{STOPPED}a step failed. If no cause is shown above, it was killed: it may have run out of memory.")
        elif not self._is_local:  # a job on this machine has said it itself
            _say(STOPPED + "\n".join(filter(None, causes)))
        _say(f"Logs: {', '.join([*logs, *map(os.path.relpath, self._snakemakes_logs())])}")

    def plan_ahead(self, forecaster: Forecaster, steps: list[Step], to_run: list[Step], cores: int | None) -> None:
        """Work out what to say before the run, or after a dry run. `steps` are all that its targets need."""
        if not self.is_real_run:
            self._trainings = [[step.label, forecaster.state(step)] for step in steps if isinstance(step, TrainModel)]
        downloads = [step for step in to_run if isinstance(step, Download)]
        self._ahead = [download_line(step) for step in downloads if forcing_run(step) or not step.is_done()]
        forecast = forecaster.forecast(to_run, cores)
        if forecast.trainings:
            self._ahead.append(str(forecast))

    def start(self, is_local: bool) -> None:
        self._is_running, self._is_local = True, is_local
        for line in self._ahead:
            _say(line)

    def end_dry_run(self) -> None:
        if self._trainings:
            print_table([["model", "training"], *sorted(self._trainings)])
            sys.stdout.flush()
        for line in self._ahead:
            _say(line)

    def conclude(self, steps: list[Step], has_run_jobs: bool) -> None:
        """`steps` are those that the run has brought up to date."""
        for step in steps:
            if isinstance(step, ShowTables) and has_run_jobs:
                _print_scores(step.out)
        for step in steps:
            if isinstance(step, ShowReport):
                _say(f"The report: {step.out.resolve()}")


def _hide_secrets(record: logging.LogRecord) -> bool:
    """Snakemake logs its command line, where `--config` may give an address with a password."""
    if "cmd" in record.__dict__:
        record.cmd = public(str(record.__dict__["cmd"]))
    return True


def _print_scores(table: Path) -> None:
    rows = score_rows(table)
    if rows:
        print()
        print_table(rows[: 1 + MOST_SCORES])
    if len(rows) > 1 + MOST_SCORES:
        print(f"The other {len(rows) - 1 - MOST_SCORES} are in {table}.")
    sys.stdout.flush()
