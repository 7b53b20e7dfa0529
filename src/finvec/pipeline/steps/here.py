"""Run steps in this process, with no Snakemake."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from finvec.config.load import LoadedConfig
from finvec.parallel import available_cores, safe_workers
from finvec.pipeline.steps.base import Step, with_needs
from finvec.pipeline.steps.corpus import Extract
from finvec.pipeline.steps.models import Train
from finvec.pipeline.steps.plan import Plan
from finvec.pipeline.storage.layout import Layout


def run_here(step: Step, workers: int, announce: Callable[[Step], None] | None = None) -> None:
    """Run a step after whatever it needs. Training takes every core, and other steps `workers` processes."""
    for each in with_needs([step]):
        if each.is_done():
            continue
        if announce:
            announce(each)
        if isinstance(each, Extract):
            each.log_skipped()
        each.run(available_cores() if isinstance(each, Train) else workers)


def layout_in(folder: Path) -> Layout:
    return Layout(folder / "finvec-results", folder / "scratch")


def plan_here(
    config: LoadedConfig, layout: Layout, workers: int, announce: Callable[[Step], None] | None = None
) -> Plan:
    """A plan that runs what it waits for."""
    return Plan(config, layout, lambda step: run_here(step, workers, announce))


@contextmanager
def temporary_plan(config: LoadedConfig) -> Iterator[Plan]:
    with tempfile.TemporaryDirectory(prefix="finvec-", ignore_cleanup_errors=True) as folder:
        yield plan_here(config, layout_in(Path(folder)), safe_workers())
