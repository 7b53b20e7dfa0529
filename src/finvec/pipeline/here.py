"""Run steps in this process, with no Snakemake."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from finvec.config.load import LoadedConfig
from finvec.io.drafts import draft_folder
from finvec.parallel import available_cores
from finvec.pipeline.plan import Plan
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.finish import FinishModel
from finvec.pipeline.steps.train import TrainModel
from finvec.pipeline.store.layout import Layout
from finvec.vectors.model import Vectors


def run_here(plan: Plan, step: Step, workers: int, announce: Callable[[Step], None] | None = None) -> None:
    """Run a step after whatever it needs. Training takes every core, and other steps `workers` processes."""
    for path in step.inputs():
        run_here(plan, plan.steps[path], workers, announce)
    if not step.is_done():
        if announce:
            announce(step)
        step.run(available_cores() if isinstance(step, TrainModel) else workers)


def train_here(plan: Plan, workers: int, in_memory: bool, announce: Callable[[Step], None] | None = None) -> Vectors:
    """The one model of a plan. With `in_memory`, it needs none of the plan's files."""
    (run,) = plan.study.runs()
    finish = plan.step(FinishModel, plan.layout.model(*run.id))
    run_here(plan, plan.steps[finish.training], workers, announce)
    return finish.vectors(in_memory)


def plan_here(config: LoadedConfig, folder: Path) -> Plan:
    """A plan with its results in `folder`. A path that leads nowhere is refused before any work."""
    plan = Plan(config, Layout(folder / "results"))
    for step in plan.steps.values():
        step.require_user_files()
    return plan


@contextmanager
def temporary_plan(config: LoadedConfig) -> Iterator[Plan]:
    """A plan whose results are deleted after the block."""
    with draft_folder(Path(tempfile.gettempdir())) as folder:
        yield plan_here(config, folder)
