"""Turn reference vectors into a model folder."""

from pathlib import Path

import typer

from finvec.workflow.job import job
from finvec.workflow.references import import_reference


def main(settings: Path, status: Path, threads: int = 1, log: Path | None = None) -> None:
    with job(log, settings) as step:
        import_reference(Path(step["path"]), step["download"], step["source"], step["language"], status, threads)


if __name__ == "__main__":
    typer.run(main)
