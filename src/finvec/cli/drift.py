"""The command `drift`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from finvec import load
from finvec.cli.models import Encoding, Model, Top
from finvec.cli.output import print_table
from finvec.errors import FinvecError
from finvec.io.staging import files_in_the_way, staged

ENDINGS = (".csv", ".png", ".svg", ".pdf")
NEIGHBOURS = 4
NO_TEST = """\
These distances do not show that any word has changed: models of two random halves of one text lie far apart too.
To test that, compare the texts, with `drift:` in a config or finvec.drift("old.txt", "new.txt"). See docs/drift.md."""


def drift(
    first: Model,
    second: Model,
    top: Top = 20,
    min_count: Annotated[int, Option(min=1, help="Compare words that occur this often in both corpora.")] = 50,
    plot: Annotated[Path, Option(help="Write the figure and all distances as PLOT.png, .svg, .pdf and .csv.")] = Path(
        "drift"
    ),
    force: Annotated[bool, Option("--force", help="Replace the files that exist.")] = False,
    encoding: Encoding = None,
) -> None:
    """List the words that lie farthest apart in two models. To test for change, use `drift:` in a config."""
    from statistics import median

    from finvec.apps.align import aligned_distances
    from finvec.report.figures.drift_charts import save_alignment
    from finvec.report.figures.style import styled

    stem = plot.with_suffix("") if plot.suffix in ENDINGS else plot
    if not stem.name:
        raise FinvecError(f"--plot {plot}: give the start of a file's name, such as {plot / 'drift'}")
    replaced = files_in_the_way([stem.with_name(stem.name + ending) for ending in ENDINGS], force)

    models = load(first, encoding=encoding), load(second, encoding=encoding)
    distances = aligned_distances(*models, min_count)
    print(f"{len(distances)} shared words; median distance {median(distances.values()):.3f}.")
    rows = [
        [
            word,
            distance,
            *(" ".join(found.word for found in model.similar(word, NEIGHBOURS, warn=False)) for model in models),
        ]
        for word, distance in list(distances.items())[:top]
    ]
    print_table([["word", "distance", "neighbours in the first", "in the second"], *rows])
    with staged(stem.parent, replaced) as folder, styled():
        save_alignment(*models, distances, top, folder / stem.name)
    print(f"The figure: {stem}.png")
    print(NO_TEST)
