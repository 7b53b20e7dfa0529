"""What the rules ask of a job: its outputs and its inputs."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from snakemake.ioflags import update

from finvec.config.schema.study import Study
from finvec.errors import FinvecError, describe
from finvec.pipeline.steps.base import Step
from finvec.pipeline.storage.layout import Layout
from finvec.pipeline.storage.places import Place
from finvec.pipeline.workflow.job import read_order

Snakemake = Any
"""One of Snakemake's objects, which have no types."""
InputFunction = Callable[[Snakemake], list[str]]


@contextmanager
def plain_errors() -> Iterator[None]:
    """Snakemake would show a fault of the user's as a traceback."""
    try:
        yield
    except (FinvecError, OSError) as error:
        print(f"error: {describe(error)}", file=sys.stderr)  # once jobs are running, it drops the message of an exit
        sys.exit(1)


def named_outputs(place: Place, *names: str) -> list[str]:
    """A place's record and some of its files. Their step replaces them itself, since the user may have changed them."""
    return [update(path.as_posix()) for path in [place.output, *(place.folder / name for name in names)]]


def output_of(pattern: Place, wildcards: Snakemake) -> Path:
    return Path(pattern.output.as_posix().format(**wildcards))


class Jobs:
    """The jobs as a cluster's node sees them when it reads the Snakefile again: by their orders, with no planning."""

    def __init__(self, study: Study, layout: Layout) -> None:
        self.study, self.layout = study, layout

    def step_of(self, output: Path) -> Step | None:
        """The step that makes `output`, unless it still waits for a checkpoint."""
        return read_order(self.layout, output)

    def inputs_of(self, output: Path) -> list[str]:
        return [needed.place.output.as_posix() for needed in read_order(self.layout, output).needs()]

    def inputs(self, pattern: Place) -> InputFunction:
        """The input function of the rule whose outputs have this pattern."""

        def inputs_of_job(wildcards: Snakemake) -> list[str]:
            with plain_errors():
                return self.inputs_of(output_of(pattern, wildcards))

        return inputs_of_job

    # The inputs of targets. A node is never asked for a target.

    def downloads(self) -> list[InputFunction]:
        return []

    def tests(self) -> list[InputFunction]:
        return []

    def ranks(self) -> list[InputFunction]:
        return []
