"""`finvec train`: from text to a model folder, with no config."""

from __future__ import annotations

import contextlib
import shlex
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from finvec.cli.output import print_table
from finvec.errors import FinvecError
from finvec.parallel import available_cores, usual_workers

if TYPE_CHECKING:
    from finvec.config.load import LoadedConfig
    from finvec.pipeline.steps.base import Step
    from finvec.vectors.model import Vectors

SHOWN_WORDS, SHOWN_NEIGHBOURS = 4, 6
COMMONEST_SHARE, MOST_PASSED_OVER = 0.1, 150
"""The commonest words are mostly grammatical, and their neighbours say little of a model."""
SHORTEST_SHOWN = 5


def parse_settings(entries: list[str]) -> dict[str, object]:
    from finvec.config.load import parse_value

    settings = {}
    for entry in entries:
        key, equals, value = entry.partition("=")
        if not equals or not value.strip():
            raise FinvecError(f"--set: found '{entry}'. Expected KEY=VALUE, as in --set epochs=10.")
        settings[key.strip()] = parse_value(value)
    return settings


def _words_to_show(vectors: Vectors) -> list[str]:
    start = min(int(len(vectors.words) * COMMONEST_SHARE), MOST_PASSED_OVER)
    long_words = [word for word in vectors.words[start:] if len(word) >= SHORTEST_SHOWN]
    return (long_words or vectors.words)[:SHOWN_WORDS]


def _show(vectors: Vectors, folder: Path) -> None:
    words = _words_to_show(vectors)
    print()
    rows = []
    for word in words:
        neighbours = vectors.similar(word, SHOWN_NEIGHBOURS, warn=False)
        rows.append([f"{word}:", ", ".join(f"{near.word} ({near.count})" for near in neighbours)])
    print_table(rows)
    print("In brackets: how often each word occurred.")
    print(f"\nThe model: {folder} ({len(vectors.words):,} words from {vectors.about.corpus_words:,} words of text)")
    print(f"Next: finvec similar {shlex.quote(str(folder))} {words[0]}")


def _train_in(work: Path, config: LoadedConfig) -> Vectors:
    from finvec.pipeline.forecast import Forecaster
    from finvec.pipeline.here import plan_here, train_here

    plan = plan_here(config, work)

    def announce(step: Step) -> None:
        """The time of training is told once the text has been read, since a file's size says little of its words."""
        duration = Forecaster(plan).forecast([step], available_cores()).duration
        print(f"- {step.title}" + (f", in {duration}" if duration else ""), file=sys.stderr)

    return train_here(plan, usual_workers(), False, announce)


def _delete_work(work: Path) -> None:
    for name in ("results", ".snakemake"):
        shutil.rmtree(work / name, ignore_errors=True)
    with contextlib.suppress(OSError):  # it holds files of the user's
        work.rmdir()


def train(
    files: Annotated[list[str], Argument(help="Corpus files of any format, folders or globs.")],
    out: Annotated[Path | None, Option(help="The model's folder. Unless set, news-vectors for news.txt.")] = None,
    recipe: Annotated[Literal["best", "thesis"], Option(help="The settings to start from.")] = "best",
    entries: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A setting of the model or corpus, or `language`. May be repeated."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace a model that is in the folder.")] = False,
) -> None:
    """Train a model on your text, with no config and no network."""
    from finvec.config.training_study import single_model
    from finvec.pipeline.store.locks import run_lock
    from finvec.vectors import model_folder
    from finvec.vectors.model import Vectors

    settings = parse_settings(entries or [])
    config = single_model(files, recipe, str(settings.pop("language", "fi")), settings)
    (run,) = config.study.runs()
    folder = out or Path(f"{run.corpus}-vectors")
    model_folder.check_destination(folder, force, "Name another folder with --out, or add --force.")

    # The work stays beside the model until that is whole, so the same command goes on after a kill or a full disk.
    work = folder.resolve().with_name(f"{folder.resolve().name}.unfinished")
    with run_lock(work / "results"):
        try:
            vectors = _train_in(work, config)
            vectors.about = vectors.about.model_copy(update={"name": folder.resolve().name})
            model_folder.save_whole(vectors, folder, force)
        except BaseException as error:
            if isinstance(error, FinvecError) and not any(work.glob("results/store/trainings/[!.]*/*")):
                _delete_work(work)
            else:
                print(f"The same command goes on from the work in {work}. To give up, delete it.", file=sys.stderr)
            raise
        vectors = Vectors.load(folder)
    _delete_work(work)
    _show(vectors, folder)
