"""`finvec train`: from text to a model folder, with no config."""

from __future__ import annotations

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
    from finvec.vectors.model import Vectors

SHOWN_WORDS, SHOWN_NEIGHBOURS = 4, 6
COMMONEST_SHARE, MOST_PASSED_OVER = 0.1, 150
"""The commonest words are mostly grammatical, and their neighbours say little of a model."""
SHORTEST_SHOWN = 5


def _settings(entries: list[str]) -> dict[str, object]:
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
    print_table(
        [f"{word}:", ", ".join(near.word for near in vectors.similar(word, SHOWN_NEIGHBOURS))] for word in words
    )
    print(f"\nThe model: {folder} ({len(vectors.words):,} words from {vectors.about.corpus_words:,} words of text)")
    print(f"Next: finvec similar {shlex.quote(str(folder))} {words[0]}")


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
    from finvec.config.recipes import single_model
    from finvec.pipeline.steps.forecast import forecast
    from finvec.pipeline.steps.here import layout_in, plan_here
    from finvec.pipeline.storage.locks import Locks
    from finvec.vectors import model_folder

    settings = _settings(entries or [])
    config = single_model(files, recipe, str(settings.pop("language", "fi")), settings)
    (run,) = config.study.runs()
    folder = out or Path(f"{run.corpus}-vectors")
    model_folder.check_destination(folder, force, "Name another folder with --out, or add --force.")

    # The work stays beside the model until that is whole, so the same command goes on after a kill or a full disk.
    work = folder.resolve().with_name(f".{folder.resolve().name}.work")
    layout = layout_in(work)
    locks = Locks(layout)
    locks.take()
    locks.require()
    try:
        plan = plan_here(config, layout, usual_workers(), lambda step: print(f"- {step.title}", file=sys.stderr))
        ahead = forecast(plan, available_cores(), [run])
        if ahead.duration:
            print(ahead, file=sys.stderr)
        vectors = plan.model(run).vectors()
        vectors.about = vectors.about.model_copy(update={"name": folder.resolve().name})
        model_folder.save_whole(vectors, folder, force)
    except BaseException as error:
        if isinstance(error, FinvecError) and not any(layout.store.glob("trainings/*/*")):
            shutil.rmtree(work, ignore_errors=True)
        else:
            print(f"The same command goes on from the work in {work}. To give up, delete it.", file=sys.stderr)
        raise
    vectors = model_folder.load(folder)
    locks.run.release()
    shutil.rmtree(work, ignore_errors=True)
    _show(vectors, folder)
