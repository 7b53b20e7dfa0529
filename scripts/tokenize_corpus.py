"""Make training text from documents."""

from pathlib import Path

import typer

from finvec.corpus.tokenize import tokenize
from finvec.workflow.job import job


def main(settings: Path, tokens: Path, articles: list[Path], threads: int = 1, log: Path | None = None) -> None:
    with job(log, settings) as step:
        tokenize(articles, tokens.parent, step["language"], step["options"], threads)


if __name__ == "__main__":
    typer.run(main)
