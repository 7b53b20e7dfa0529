"""What a run prints: a line for each step, the cause of a failure, and the scores. The rest is in Snakemake's log."""

import csv
import logging
import os
import sys
from pathlib import Path

from snakemake.logging import logger
from snakemake_interface_logger_plugins.common import LogEvent

from finvec.cli.output import print_table
from finvec.io.addresses import public
from finvec.pipeline.steps.forecast import downloads_ahead, forecast
from finvec.pipeline.steps.inputs import Download
from finvec.pipeline.storage.layout import REPORT, TABLES
from finvec.pipeline.workflow.job import STOPPED
from finvec.pipeline.workflow.jobs import Snakemake
from finvec.pipeline.workflow.planned import PlannedJobs

MOST_SCORES = 24
NOTHING_TO_DO = "Nothing to be done"
DRY_RUN_ENDED = "This was a dry-run"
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
"""Snakemake's own account of a failure whose cause has been shown, and its surprise at an adopted reference."""


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


class Terminal:
    def __init__(self, workflow: Snakemake, jobs: PlannedJobs) -> None:
        self._workflow, self._jobs = workflow, jobs
        self._is_running = self._is_interrupted = False
        logging.raiseExceptions = False  # on a full disk, each line of Snakemake's log would be a traceback
        logger.addFilter(_hide_secrets)
        if not workflow.output_settings.verbose:
            for handler in logger.handlers:
                if handler.name == "DefaultStreamHandler":
                    handler.addFilter(self._shows)

    def _shows(self, record: logging.LogRecord) -> bool:
        """Whether to show a message of Snakemake's as it is. Dry runs and listings are shown whole."""
        event, message = getattr(record, "event", None), record.getMessage()
        if self._workflow.output_settings.dryrun:
            if message.startswith(DRY_RUN_ENDED):
                self.announce()
            return True
        self._is_running |= event == LogEvent.WORKFLOW_STARTED
        if not self._is_running or event == LogEvent.SHELLCMD:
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
        elif message.startswith(NOTHING_TO_DO):
            _say(f"{NOTHING_TO_DO}.")
            self._name_report()
        else:
            return record.levelno >= logging.WARNING and not any(text in message for text in NOT_SHOWN)
        return False

    def _name_step(self, outputs: list[str]) -> None:
        step = self._jobs.steps.get(Path(outputs[0].removesuffix(" (update)"))) if outputs else None
        if step:
            _say(f"- {step.title}")

    def _explain_failure(self, logs: list[str]) -> None:
        paths = [Path(log) for log in logs if Path(log).is_file()]
        causes = [path.read_text(encoding="utf-8", errors="replace").partition(STOPPED)[2].strip() for path in paths]
        if not any(causes):
            _say(f"{STOPPED}a step failed. If no cause is shown above, it was killed: it may have run out of memory.")
        elif not self._workflow.local_exec:  # a job on this machine has said it itself
            _say(STOPPED + "\n".join(filter(None, causes)))
        _say(f"Logs: {', '.join([*logs, *map(os.path.relpath, self._workflow.logger_manager.get_logfile())])}")

    def announce(self) -> None:
        downloads = [step for step in self._jobs.steps.values() if isinstance(step, Download)]
        study, rules = self._jobs.study, {job.rule.name for job in self._workflow.dag.jobs}
        runs = study.runs() if "finish_model" in rules else []
        drifts = study.drift if rules & {"write_tables", "show_tables", "write_report", "show_report"} else []
        cores = self._workflow.cores if self._workflow.local_exec else None
        for line in downloads_ahead(downloads):
            _say(line)
        ahead = forecast(self._jobs.plan, cores, runs, drifts)
        if ahead.trainings:
            _say(str(ahead))

    def conclude(self) -> None:
        tables = self._jobs.layout.of_last_run("tables")
        if tables.output in self._jobs.steps:
            _print_scores(tables.folder / TABLES / "table1.csv")
        self._name_report()

    def _name_report(self) -> None:
        report = self._jobs.layout.of_last_run("report")
        if report.output in self._jobs.steps:
            _say(f"The report: {(report.folder / REPORT).resolve()}")


def _hide_secrets(record: logging.LogRecord) -> bool:
    """Snakemake logs its command line, where `--config` may give an address with a password."""
    if "cmd" in record.__dict__:
        record.cmd = public(str(record.__dict__["cmd"]))
    return True


def _print_scores(table: Path) -> None:
    with table.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["score"]]
    lines = []
    for row in rows[:MOST_SCORES]:
        style, unit = (
            (".3f", "Spearman") if row["metric"] == "spearman" else (".1f", f"% in the top {float(row['top']):g}")
        )
        low, score, high = (format(float(row[key] or "nan"), style) for key in ("ci_low", "score", "ci_high"))
        lines.append(
            [f"{row['test']}/{row['section']}", f"{row['corpus']}/{row['model']}", score, unit, f"{low} to {high}"]
        )
    if lines:
        print()
        print_table([["test", "model", "score", "", "95% interval"], *lines])
    if len(rows) > MOST_SCORES:
        print(f"The other {len(rows) - MOST_SCORES} are in {table}.")
    sys.stdout.flush()
