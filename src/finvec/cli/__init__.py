"""The command line. Commands import what they need when they run, so that `--help` is instant."""

import io
import os
import sys

import typer

from finvec import __version__
from finvec.cli import evaluate, space, stages, study, train, use
from finvec.errors import FinvecError, describe
from finvec.pipeline.collector import collect_seldom

app = typer.Typer(
    help=f"finvec {__version__}: Finnish word vectors, from corpus to report.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(train.train)
app.command()(study.init)
app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(study.run)
for _command in (space.status, space.prune, stages.clean, evaluate.evaluate, *use.COMMANDS):
    app.command()(_command)


def main() -> None:
    collect_seldom()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app()
    except BrokenPipeError:  # as with `finvec clean dump | head`
        os._exit(0)
    except (FinvecError, OSError, MemoryError) as error:
        sys.exit(f"error: {describe(error)}")
