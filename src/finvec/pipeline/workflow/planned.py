"""Show Snakemake the steps of a study as jobs, and tell it which of them have to be run."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from snakemake.io import ancient

from finvec.config.load import LoadedConfig, load_config
from finvec.errors import FinvecError
from finvec.pipeline.steps import migrate
from finvec.pipeline.steps.base import Step, with_needs
from finvec.pipeline.steps.corpus import Tokenize
from finvec.pipeline.steps.inputs import Download, GenerateDemo
from finvec.pipeline.steps.models import Train
from finvec.pipeline.steps.plan import Plan
from finvec.pipeline.steps.references import ImportReference
from finvec.pipeline.steps.report import ShowLastRun
from finvec.pipeline.storage.layout import Layout
from finvec.pipeline.storage.locks import Locks
from finvec.pipeline.storage.usage import claim_name, read_uses, write_uses
from finvec.pipeline.workflow import CONFIG_FILES
from finvec.pipeline.workflow.job import write_order
from finvec.pipeline.workflow.jobs import InputFunction, Jobs, Snakemake, plain_errors

Planner = Callable[[], Step | None]

DEFAULT_RATE_LIMIT = (100, 1)
"""Snakemake's own: so many jobs in so many seconds."""
CHECKPOINTS: dict[type, str] = {
    Download: "download",
    GenerateDemo: "generate_demo",
    Tokenize: "tokenize_corpus",
    Train: "train_model",
    ImportReference: "import_reference",
}
"""The steps whose output goes into later keys, and their rules."""


def _named_outputs(plan: Plan) -> dict[Path, Planner]:
    """What plans the step behind each named output. A stored output is known only once a later step needs it."""
    layout, name = plan.layout, plan.study.name
    named: dict[Path, Planner] = {
        layout.of_study(name, "examples").output: plan.examples,
        layout.of_study(name, "tables").output: plan.tables,
        layout.of_study(name, "report").output: plan.report,
        layout.of_last_run("tables").output: lambda: ShowLastRun(layout=layout, source=plan.tables()),
        layout.of_last_run("report").output: lambda: ShowLastRun(layout=layout, source=plan.report()),
    }
    for corpus in plan.study.corpora:
        named[layout.corpus(corpus.name).output] = partial(plan.corpus, corpus.name)
    for run in plan.runs.values():
        output = layout.model(run.corpus, run.model).output
        named[output] = partial(plan.model, run) if run.point else partial(plan.reference, run.model)
    return named


def _is_lost(step: Step) -> bool:
    return isinstance(step, Download) and step.has_lost_its_files()


def _folders(steps: Iterable[Step]) -> set[Path]:
    return {step.place.folder for step in with_needs(steps)}


class PlannedJobs(Jobs):
    """The jobs as the process that the user started sees them.

    Snakemake goes by whether outputs exist. It cannot see that a named folder shows another key, or that a file in a
    folder is damaged, so a step that is not done is added to its forced files.
    """

    def __init__(self, config: LoadedConfig, layout: Layout, workflow: Snakemake, checkpoints: Snakemake) -> None:
        super().__init__(config.study, layout)
        self._workflow, self._checkpoints = workflow, checkpoints
        self.plan = Plan(config, layout, self._wait_for)
        self.steps: dict[Path, Step] = {}
        """All that have been planned so far, by their outputs."""
        self._named = _named_outputs(self.plan)
        self._first_seen: dict[Path, int | None] = {}
        """When each record had been written, as this run first found it."""
        self._wanted: set[Path] = set()
        """The outputs whose files a job has yet to read, or that the target `fetch` asks for."""
        self._uses: set[Path] | None = None
        """The folders that are listed as the study's. None until a real run has started."""
        self._locks = Locks(layout)
        if not workflow.output_settings.dryrun:
            self._locks.take()

    def _is_done(self, step: Step) -> bool:
        """A reference that could not be had is tried again once in each run."""
        record = step.place.record
        written = record.stat().st_ctime_ns if step.is_done() else None
        is_from_earlier_run = self._first_seen.setdefault(record, written) == written
        if written is None or (step.place.output in self._wanted and _is_lost(step)):
            return False
        return not (is_from_earlier_run and step.place.contents().failure)

    def _note(self, step: Step) -> str:
        """Remember a step, see that it is run if it is not done, and return its output."""
        output = step.place.output
        known = self.steps.get(output)
        if known is None or known.key != step.key:  # of steps with one key and other names, the first does the work
            self.steps[output] = step
            if self._locks.run.is_locked:
                write_order(step)
                self._record_uses([step])
        if not self._is_done(step):
            self._workflow.dag.forcefiles.add(output.as_posix())
        elif output.as_posix() not in self._workflow.dag_settings.forcerun:
            self._workflow.dag.forcefiles.discard(output.as_posix())
        return output.as_posix()

    def _wait_for(self, step: Step) -> None:
        """Raises Snakemake's signal to come back later, unless the step's job has ended or was not needed."""
        self._note(step)
        rule = next(rule for kind, rule in CHECKPOINTS.items() if isinstance(step, kind))
        wildcard = {"model": step.name} if isinstance(step, ImportReference) else {"key": step.key}
        getattr(self._checkpoints, rule).get(**wildcard)

    def step_of(self, output: Path) -> Step | None:
        return self.steps.get(output)

    def inputs_of(self, output: Path) -> list[str]:
        step = self._named[output]() if output in self._named else self.steps.get(output)
        if step is None:
            raise FinvecError(f"the study '{self.study.name}' does not make {output.parent}")
        self._note(step)
        if self._is_done(step):
            return self._inputs_of_finished(step)
        self._wanted.update(needed.place.output for needed in step.needs())
        return [self._note(needed) for needed in step.needs()]

    def _inputs_of_finished(self, step: Step) -> list[str]:
        """Finished work is not done again for an input that is newer, or that is made again."""
        if isinstance(step, Train):
            return []
        present = [self._note(needed) for needed in step.needs() if self._is_done(needed) and not _is_lost(needed)]
        # Below a job that is run, Snakemake overlooks even forced jobs if an ancient input stands between them.
        user_forces = self._workflow.dag_settings.forcerun or self._workflow.dag_settings.forceall
        return present if user_forces else list(map(ancient, present))

    def _each(self, planners: Iterable[Planner]) -> list[InputFunction]:
        """The inputs of a target. With a function for each step, one that waits for a checkpoint holds up no other."""

        def outputs(planner: Planner, wildcards: Snakemake) -> list[str]:
            with plain_errors():
                step = planner()
                return [self._note(step)] if step else []

        return [partial(outputs, planner) for planner in planners]

    def downloads(self) -> list[InputFunction]:
        def wanted(step: Download) -> Download:
            self._wanted.add(step.place.output)
            return step

        return self._each(partial(wanted, step) for step in self.plan.downloads.all())

    def tests(self) -> list[InputFunction]:
        return self._each(partial(self.plan.test, test) for test in self.study.tests)

    def ranks(self) -> list[InputFunction]:
        return self._each(partial(self.plan.rank, run) for run in self.study.runs())

    def _record_uses(self, steps: Iterable[Step]) -> None:
        """Work is listed as the study's before it is begun, so that `finvec prune` spares that of a killed run too."""
        if self._uses is not None and not _folders(steps) <= self._uses:
            self._uses |= _folders(steps)
            write_uses(self.layout, self.study.name, self._uses)

    def _lift_default_rate_limit(self) -> None:
        """It is meant for a cluster's queue. Here, its timers only keep waking Snakemake, and delay its exit."""
        limit = self._workflow.scheduling_settings.max_jobs_per_timespan
        if self._workflow.local_exec and limit and (limit.max_jobs, limit.timespan) == DEFAULT_RATE_LIMIT:
            self._workflow.scheduler.job_rate_limiter = None

    def start(self) -> None:
        """Called before the first job of a real run."""
        with plain_errors():
            self._locks.require()
            if self._workflow.touch:
                raise FinvecError("--touch cannot mark work as done, since finvec goes by content. Run without it.")
            self._lift_default_rate_limit()
            if migrate.is_format_1(self.layout):
                migrate.migrate(self.layout)
            if not self.plan.config.is_named:
                claim_name(self.layout, self.study.name, self.plan.config.files)
            self._uses = read_uses(self.layout, self.study.name) | self.plan.borrowed
            write_uses(self.layout, self.study.name, self._uses)
            self._record_uses(self.steps.values())

    def finish(self) -> None:
        """Once a study's models and any tables are of its present settings, it lets go of the work of earlier ones."""
        tables = self.layout.of_study(self.study.name, "tables").output
        models = [self.layout.model(run.corpus, run.model).output for run in self.study.runs()]
        if tables in self.steps or (not tables.exists() and all(model in self.steps for model in models)):
            write_uses(self.layout, self.study.name, _folders(self.steps.values()) | self.plan.borrowed)


def find_jobs(workflow: Snakemake, checkpoints: Snakemake) -> Jobs:
    """The jobs of the study that Snakemake was started with."""
    # The config files are read again here: Snakemake's YAML turns `no` into false, and hides repeated keys.
    overrides = dict(workflow.config_settings.config)
    overlays = list(map(Path, [*workflow.overwrite_configfiles, *overrides.pop(CONFIG_FILES, [])]))
    with plain_errors():
        config = load_config(Path(workflow.basedir, "config.yaml"), overlays, overrides)
        if workflow.is_main_process:
            return PlannedJobs(config, Layout(), workflow, checkpoints)
        return Jobs(config.study, Layout())
