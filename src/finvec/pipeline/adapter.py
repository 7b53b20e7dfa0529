"""The one module that touches Snakemake's internals. Its version is pinned, and tests fail if one of them goes.

Snakemake builds the graph, and sees missing outputs and changed `params` by itself. This adds what it cannot see:

- A job whose output is damaged, or was copied without `.snakemake/`, is forced.
- finvec's jobs go by content, so the times of their files are ignored.
- Any file in the folder of a job, and the folder itself, can be a target or the input of a user's rule.
- A lock of the operating system replaces Snakemake's, which outlives a kill.

It works by wrapping methods, since a workflow that is used as a module gets no profile and no `onstart`.
"""

import contextlib
import logging
import math
import os
import sys
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import cached_property, partial
from pathlib import Path, PurePath
from typing import Any

from snakemake.exceptions import MissingRuleException
from snakemake.jobs import Job
from snakemake.logging import logger

from finvec.config.load import LoadedConfig, YamlConfig, config_over, load_config
from finvec.errors import FinvecError, describe
from finvec.pipeline import CONFIG_FILES, ROOT, SNAKEFILE, run
from finvec.pipeline.forecast import Forecaster
from finvec.pipeline.plan import Plan
from finvec.pipeline.script import STUDY_VARIABLE, forcing_run, set_forced
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.download import Download
from finvec.pipeline.steps.files import ReadsFiles
from finvec.pipeline.store.layout import REPORT, Layout
from finvec.pipeline.store.locks import run_lock
from finvec.pipeline.terminal import Terminal
from finvec.training.needs import machine_mb

Snakemake = Any
"""One of Snakemake's objects, which have no types."""
DEFAULT_RATE_LIMIT = (100, 1)
"""Snakemake's own: so many jobs in so many seconds."""
THESIS = ROOT / "config.yaml"


@contextlib.contextmanager
def _plain_errors() -> Iterator[None]:
    """Snakemake would show a fault of the user's as a traceback."""
    try:
        yield
    except (FinvecError, OSError) as error:
        print(f"error: {describe(error)}", file=sys.stderr)
        sys.exit(1)


def _wrap(owner: Snakemake, method: str, wrapper: Callable[..., Any]) -> None:
    """Have `wrapper` called in place of a method, with that method as its first argument."""
    setattr(owner, method, partial(wrapper, getattr(owner, method)))


def _is_main_snakefile(workflow: Snakemake) -> bool:
    return os.path.realpath(workflow.main_snakefile) == os.path.realpath(SNAKEFILE)


def _read_config(workflow: Snakemake, config: YamlConfig) -> LoadedConfig:
    overrides = dict(workflow.config_settings.config)
    files = list(map(Path, [*workflow.configfiles, *overrides.pop(CONFIG_FILES, [])]))
    if _is_main_snakefile(workflow):
        # The files are read again: Snakemake's YAML turns `no` into false, and hides repeated keys.
        return load_config(THESIS, list(dict.fromkeys(files)), overrides)
    if not config:
        raise FinvecError(f"{workflow.main_snakefile}: the module finvec has no study. Give it one with `config:`.")
    if workflow.modifier.path_modifier.modify("results/report.html") != "results/report.html":
        raise FinvecError(f"{workflow.main_snakefile}: the module finvec takes no prefix: it writes to results/.")
    return config_over(THESIS, dict(config), files or [Path(workflow.main_snakefile)], overrides)


def adapt(workflow: Snakemake, config: YamlConfig) -> "Adapter":
    """The adapter of a workflow. Each `use rule` of a module reads the Snakefile again, and gets the same one."""
    with _plain_errors():
        loaded = _read_config(workflow, config)
        if not hasattr(workflow, "finvec"):
            workflow.finvec = Adapter(workflow, Plan(loaded, Layout()))
        elif workflow.finvec.plan.config != loaded:
            raise FinvecError(f"{workflow.main_snakefile}: a workflow can have only one finvec study.")
        return workflow.finvec


_snakemakes_output_time = Job.output_mintime.fget


async def _output_time(job: Snakemake) -> float | None:
    """No input is newer than the output of a finvec job: its fingerprint decides, whatever the clocks said."""
    adapter = getattr(job.dag.workflow, "finvec", None)
    return math.inf if adapter and adapter.step_of(job) else await _snakemakes_output_time(job)


class Adapter:
    """Runs a plan through Snakemake."""

    def __init__(self, workflow: Snakemake, plan: Plan) -> None:
        self._workflow, self.plan = workflow, plan
        self.forecaster = Forecaster(plan)
        self.is_planning = workflow.is_main_process
        """True until jobs start. A cluster's node reads the Snakefile again, and only runs its job."""
        self.cores: int | None = workflow.global_resources["_cores"].value
        self.memory_limit_mb = math.inf
        self._fingerprints: dict[Path, str] = {}
        self._forced_files: set[str] = set()
        """The files that the user has named to be made again."""
        self._is_executing = False
        os.environ[STUDY_VARIABLE] = plan.study.name
        _wrap(workflow, "_prepare_dag", self._prepare_dag)
        if not workflow.is_main_process:
            return
        if "mem_mb" not in workflow.global_resources:
            workflow.register_resource("mem_mb", machine_mb())  # without a cap, a job's needs would limit nothing
        self.memory_limit_mb = workflow.global_resources["mem_mb"].value
        self._terminal = Terminal(plan, is_quiet=_is_main_snakefile(workflow) and not workflow.output_settings.verbose)
        self._terminal.listen(logger, self._shown_handlers(), workflow.logger_manager.get_logfile)
        Job.output_mintime = property(_output_time)
        _wrap(workflow, "_build_dag", self._build_dag)
        _wrap(workflow, "execute", self._execute)

    # What the rules ask

    def fingerprint(self, step: Step) -> str:
        """Nothing changes while Snakemake plans, so each is then worked out once."""
        if not self.is_planning:
            return step.fingerprint()
        if step.out not in self._fingerprints:
            self._fingerprints[step.out] = step.fingerprint()
        return self._fingerprints[step.out]

    def _rules_of_user(self) -> list[Snakemake]:
        return [
            rule for rule in self._workflow.rules if not Path(str(rule.snakefile)).is_relative_to(ROOT / "workflow")
        ]

    def has_rule_for(self, path: PurePath) -> bool:
        return path in self.plan.steps or any(rule.is_producer(path.as_posix()) for rule in self._rules_of_user())

    def fixed_outputs_of_user(self) -> list[PurePath]:
        """The outputs of the user's own rules that have no wildcards, outside the results folder."""
        outputs = [file for rule in self._rules_of_user() for file in rule.output if not file.contains_wildcard()]
        return [path for path in map(PurePath, outputs) if not path.is_relative_to(self.plan.layout.root)]

    def step_of(self, job: Snakemake) -> Step | None:
        return self.plan.steps.get(Path(job.output[0])) if job.output else None

    def _steps(self, jobs: Snakemake) -> dict[Snakemake, Step]:
        """finvec's own among some jobs."""
        return {job: step for job in jobs if (step := self.step_of(job))}

    def _shown_handlers(self) -> list[logging.Handler]:
        return [handler for handler in logger.handlers if handler.name == "DefaultStreamHandler"]

    # The graph

    def _prepare_dag(self, prepare: Snakemake, **options: object) -> None:
        self._workflow.dag_settings.force_incomplete = True  # what a killed job left is looked at by its next try
        prepare(**options | {"nolock": True})
        dag, persistence = self._workflow.dag, self._workflow.persistence
        if _is_main_snakefile(self._workflow):  # none of whose params is a DataFrame, so pandas need not be imported
            persistence._serialize_param_pandas = persistence._serialize_param_builtin
        _wrap(dag, "file2jobs", self._jobs_for_file)
        _wrap(dag, "check_output_mtime", self._check_output_time)
        if self._workflow.is_main_process:
            self._forced_files = set(dag.forcefiles)
            _wrap(dag, "update_needrun", self._find_jobs_to_run)
            _wrap(dag, "clean", self._delete_output)

    @cached_property
    def _main_files(self) -> dict[Path, Path]:
        """The main file of the step that writes each folder."""
        folders = {out.parent / "figures" if out.name == REPORT else out.parent: out for out in self.plan.steps}
        report = self.plan.layout.report(self.plan.study.name)
        return folders | {report.parent: report}

    def _main_file_of(self, file: str) -> Path | None:
        path = Path(os.path.relpath(file)) if os.path.splitdrive(file)[0] in ("", Path.cwd().drive) else Path(file)
        return path if path in self.plan.steps else self._main_files.get(path) or self._main_files.get(path.parent)

    async def _jobs_for_file(self, find: Snakemake, file: str, wildcards_dict: Snakemake = None) -> Snakemake:
        try:
            return await find(file, wildcards_dict)
        except MissingRuleException:
            if main_file := self._main_file_of(file):
                return await find(main_file.as_posix())
            if file not in self._workflow.dag.targetfiles:
                raise
        names = [rule.name for rule in self._workflow.rules] + [path.as_posix() for path in self._main_files]
        names += [path.as_posix() for path in self.plan.steps]
        nearest = "".join(f" Did you mean '{name}'?" for name in get_close_matches(file, names, n=1))
        with _plain_errors():
            raise FinvecError(
                f"'{file}' is no rule, and no file that the study '{self.plan.study.name}' makes.{nearest}"
            )

    async def _check_output_time(self, check: Snakemake, job: Snakemake, outputs: Snakemake) -> None:
        """Snakemake fails a job whose input is from the future, as in a study unzipped from another time zone."""
        if not self.step_of(job):
            await check(job, outputs)

    def _forced_by_user(self) -> list[str]:
        """The kinds of step, and the outputs, that --forceall, --forcerun or --force name."""
        dag, forced = self._workflow.dag, set()
        files = {self._main_file_of(file) for file in self._forced_files}
        for job, step in self._steps(dag.jobs).items():
            if job.rule in dag.forcerules:
                forced.add(type(step).__name__)
            elif step.out in files:
                forced.add(step.out.as_posix())
        return sorted(forced)

    def _must_fetch_again(self, job: Snakemake, download: Download) -> bool:
        """Files that the user has deleted are fetched again only for a job that will read them, or for `fetch`."""
        readers = [self.step_of(reader) for reader in self._workflow.dag.depending[job]]
        can_do_without = [
            isinstance(step, ReadsFiles) and not forcing_run(step) and not step.must_read_files() for step in readers
        ]
        return not (readers and all(can_do_without)) and download.has_lost_its_files()

    async def _find_jobs_to_run(self, find: Snakemake, **options: object) -> None:
        """Let Snakemake decide first, so that `-n` gives its reasons. Then force what it has not seen."""
        dag = self._workflow.dag
        await find(**options)
        again, unseen = self._forced_by_user(), []
        set_forced(again)
        for job, step in self._steps(dag.jobs).items():
            if dag.finished(job):
                continue
            is_lost = isinstance(step, Download) and self._must_fetch_again(job, step)
            if is_lost or step.out.as_posix() in again:
                again.append(step.out.as_posix())
                unseen += job.output
            elif not dag.needrun(job) and (not step.is_done(self.fingerprint(step)) or step.failure()):
                unseen += job.output
        set_forced(again)
        if unseen:
            dag.forcefiles.update(unseen)
            await find()

    # The run

    def _build_dag(self, build: Snakemake) -> None:
        workflow, dag = self._workflow, self._workflow.dag
        with _plain_errors():
            build()
            if not self._is_executing:
                return
            dag.cleanup()  # of the jobs that --until leaves out
            steps = self._steps(dag.jobs)
            for job, step in steps.items():
                made_by_rules = {Path(file) for files in dag.dependencies[job].values() for file in files}
                if made_by_rules <= set(step.inputs()):
                    step.require_user_files()
            to_run = self._steps(dag.needrun_jobs())
            cores = self.cores if workflow.local_exec else None
            self._terminal.plan_ahead(self.forecaster, list(steps.values()), list(to_run.values()), cores)
            if not workflow.dryrun:
                run.start_run(self.plan, steps.values(), [steps[job] for job in steps if job not in to_run])
                self._terminal.start(is_local=workflow.local_exec)
                self.is_planning = not len(dag)

    def _execute(self, execute: Snakemake, **options: Snakemake) -> object:
        workflow, executor = self._workflow, options["executor_plugin"]
        self._is_executing = True
        self._terminal.is_real_run = not executor.common_settings.dryrun_exec
        limit = workflow.scheduling_settings.max_jobs_per_timespan
        if executor.common_settings.local_exec and limit and (limit.max_jobs, limit.timespan) == DEFAULT_RATE_LIMIT:
            workflow.scheduling_settings.max_jobs_per_timespan = None  # here its timers would only delay the exit
        if executor.common_settings.dryrun_exec:
            outcome = execute(**options)
            self._terminal.end_dry_run()
            return outcome
        with _plain_errors():
            if executor.common_settings.touch_exec:
                raise FinvecError("--touch cannot mark work as done, since finvec goes by content. Run without it.")
            with run_lock(self.plan.layout.root):
                outcome = execute(**options)
                if not workflow.remote_execution_settings.immediate_submit:
                    self._conclude()
                return outcome

    def _conclude(self) -> None:
        """Check that what the run was asked for is there, and up to date."""
        dag = self._workflow.dag
        steps = list(self._steps(dag.jobs).values())
        if not self.is_planning:  # jobs were run
            run.require_up_to_date(steps)
        run.end_run(self.plan, steps)
        for file in map(Path, dag.targetfiles):
            if self._main_file_of(str(file)) and not file.exists():
                others = ", ".join(sorted(path.name for path in file.parent.glob("[!.]*")))
                raise FinvecError(f"the study makes no {file}. That folder has: {others}.")
        self._terminal.conclude(steps, has_run_jobs=not self.is_planning)

    async def _delete_output(self, delete: Snakemake, only_temp: bool = False, dryrun: bool = False) -> None:
        """--delete-all-output takes all the files of each job, and sets aside those that the user has changed."""
        with _plain_errors(), contextlib.ExitStack() as locked:
            if not only_temp and not dryrun:
                locked.enter_context(run_lock(self.plan.layout.root))
                for step in self._steps(self._workflow.dag.jobs).values():
                    logger.info(f"Deleting {step.out} and the files that were written with it")
                    step.output.clear()
            await delete(only_temp=only_temp, dryrun=dryrun)
