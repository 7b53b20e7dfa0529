"""The command `drift`, for texts and for two models."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from finvec import load
from finvec.cli.models import Fields, Force
from finvec.cli.output import Csv, figure_files, print_frame, print_note, print_table
from finvec.cli.train import parse_settings
from finvec.errors import FinvecError
from finvec.io.drafts import staged
from finvec.io.filenames import CARD
from finvec.parallel import usual_workers

if TYPE_CHECKING:
    from finvec.report.drift import DriftAccount
    from finvec.usage.drift.findings import Timeline
    from finvec.vectors.model import Vectors

VECTORS_ENDINGS = {".vec", ".bin", ".w2v"}
MODELS_MIN_COUNT, NEIGHBOURS = 50, 4
TOP_OF_TEXTS, TOP_OF_MODELS = 10, 20
NO_TEST = """\
These distances do not show that any word has changed: models of two random halves of one text lie far apart too.
To test that, compare the texts: `finvec drift old.txt new.txt`, or finvec.drift("old.txt", "new.txt") in Python."""


def drift(
    paths: Annotated[
        list[str], Argument(metavar="TEXT...", help="Two texts, or any number with --by; or else two models.")
    ],
    by: Annotated[str | None, Option(help="The documents' attribute that divides the text, such as date.")] = None,
    period: Annotated[Literal["month", "year", "decade"] | None, Option(help="Read --by as a date.")] = None,
    words: Annotated[list[str] | None, Option(help="Words to follow, as in euro,markka. May be repeated.")] = None,
    names: Annotated[bool, Option("--names", help="Let names lead the lists too.")] = False,
    lemmas: Annotated[bool, Option("--lemmas", help="Compare lemmas, and not word forms.")] = False,
    field: Fields = None,
    entries: Annotated[
        list[str] | None,
        Option("--set", metavar="KEY=VALUE", help="A setting of the corpus, or `language`. May be repeated."),
    ] = None,
    min_count: Annotated[int | None, Option(min=1, help="Compare words that occur this often on both sides.")] = None,
    top: Annotated[int | None, Option(min=1, help="How many to list. Unless set, 10 of each kind, or 20.")] = None,
    as_csv: Csv = False,
    table: Annotated[Literal["steps", "span", "periods"] | None, Option(help="Which table --csv prints.")] = None,
    out: Annotated[Path | None, Option(help="For texts: write all tables and figures into this folder.")] = None,
    plot: Annotated[Path | None, Option(help="For models: write PLOT.png, .svg, .pdf and .csv, not drift.*.")] = None,
    force: Force = False,
    encoding: Annotated[str | None, Option(help="The encoding of the files, if it is not UTF-8.")] = None,
    cache: Annotated[bool, Option(help="Keep the work on the last text in your cache folder.")] = True,
) -> None:
    """Find the words that rose, fell or changed in use. Of two models, list the words that lie farthest apart."""
    followed = [word.strip() for listed in words or [] for word in listed.split(",") if word.strip()]
    settings = {"by": by, "period": period, "words": followed, "names": names, "lemmas": lemmas, "field": field}
    given = {key: value for key, value in settings.items() if value} | parse_settings(entries or [])
    models = _open_models(paths, encoding)
    if models:
        if for_texts := [*given, *(["table"] if table else []), *(["out"] if out else [])]:
            raise FinvecError(f"`{for_texts[0]}` is a setting for texts, and these are models")
        _compare_models(models, min_count or MODELS_MIN_COUNT, top or TOP_OF_MODELS, as_csv, plot, force)
        return
    if plot:
        raise FinvecError("texts give several figures and tables, so name a folder for them: --out FOLDER")

    from finvec.apps.drift import earlier_files, run_drift, table_of, write_files

    if out:
        earlier_files(out, force)
    given |= {key: value for key, value in {"min_count": min_count, "encoding": encoding}.items() if value}
    account = run_drift(
        [[path] for path in paths],
        str(given.pop("language", "fi")),
        given,
        cache=cache,
        workers=usual_workers(),
        announce=lambda step: print_note(f"- {step.title}"),
    )
    if out:
        write_files(account, out, force)
    if as_csv or table:
        print_frame(table_of(account, table or "steps"), as_csv)
    else:
        _print_findings(account, top or TOP_OF_TEXTS)
    print_note(f"The tables and figures: {out}" if out else "--out FOLDER writes every table, and the figures.")


def _print_findings(account: DriftAccount, top: int) -> None:
    from finvec.report.drift_tables import kind_title, listed_words
    from finvec.usage.drift.findings import KINDS

    findings = account.findings
    print(f"{account.summary()}\n{account.extent()}")
    for comparison in findings.comparisons:
        rows = []
        for kind in KINDS:
            title, (words, names) = kind_title(account, kind, comparison), listed_words(account, comparison, kind)
            for label, listed in ((title, words), (account.say("names_group", kind=title), names)):
                if listed:
                    rows.append([f"  {label} ({len(listed):,})", ", ".join(finding.word for finding in listed[:top])])
        print(f"\n{account.say('pair', comparison)}{'' if rows else ': nothing found'}")
        print_table(rows)
    verdicts = defaultdict(list)
    for comparison, kind in itertools.product(findings.comparisons, KINDS):
        verdict = f"{kind_title(account, kind, comparison)} ({account.say('pair', comparison)})."
        for finding in comparison.ranked(kind):
            verdicts[finding.word].append(verdict)
    for timeline in findings.timelines:
        if timeline.followed:
            print()
            print_table([[timeline.word, "count", "per million", "distance", "neighbours"], *_rows(account, timeline)])
            print(" ".join(verdicts[timeline.word]) or "No change could be shown.")


def _rows(account: DriftAccount, timeline: Timeline) -> Iterator[list[object]]:
    for period, point in zip(account.findings.periods, timeline.points):
        rate = round(period.per_million(point.use.count))
        yield [period.name, point.use.count, rate, point.distance, " ".join(point.use.neighbours[:NEIGHBOURS])]


def _open_model(path: Path, encoding: str | None) -> Vectors | None:
    """The model at a path, or None for text. A .txt or a .zip may be either, and is a model if it opens as one."""
    if (path / CARD).is_file() or path.name == CARD or VECTORS_ENDINGS & set(path.suffixes):
        return load(path, encoding=encoding)
    with suppress(FinvecError):
        return load(path, encoding=encoding) if path.is_file() else None
    return None


def _open_models(paths: list[str], encoding: str | None) -> list[Vectors]:
    """The two models, or none if the paths are of text."""
    models = [_open_model(Path(path), encoding) for path in paths[:2]]
    if not any(model is not None for model in models):
        return []
    if len(paths) != 2:
        raise FinvecError(f"give two models, or texts. Found {len(paths)} paths, with a model among them.")
    # Opening the other again gives the reason why it is no model.
    return [load(path, encoding=encoding) if model is None else model for path, model in zip(paths, models)]


def _compare_models(
    models: list[Vectors], min_count: int, top: int, as_csv: bool, plot: Path | None, force: bool
) -> None:
    from statistics import median

    from finvec.apps.align import aligned_distances
    from finvec.report.figures.drift_charts import save_alignment
    from finvec.report.figures.style import styled

    first, second = models
    stem, replaced = figure_files(plot or Path("drift"), force)
    distances = aligned_distances(first, second, min_count)
    say = print_note if as_csv else print
    say(f"{len(distances)} shared words; median distance {median(distances.values()):.3f}.")

    def neighbours(word: str, model: Vectors) -> str:
        return " ".join(found.word for found in model.similar(word, NEIGHBOURS, warn=False))

    farthest = list(distances.items())[:top]
    rows = [[word, distance, neighbours(word, first), neighbours(word, second)] for word, distance in farthest]
    sides = ["neighbours_first", "neighbours_second"] if as_csv else ["neighbours in the first", "in the second"]
    print_table([["word", "distance", *sides], *rows], as_csv)
    with staged(stem.parent, replaced) as folder, styled():
        save_alignment(first, second, distances, top, folder / stem.name)
    say(f"The figure: {stem}.png")
    say(NO_TEST)
