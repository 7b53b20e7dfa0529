"""The command `axis`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from finvec import load
from finvec.cli.models import Encoding, Force, Model, WordFile
from finvec.cli.output import Csv, figure_files, print_frame, print_lookups, print_note
from finvec.errors import FinvecError, UnknownWordError
from finvec.io.drafts import staged

FEWEST_PAIRS = 4
"""With fewer, Student's t makes the intervals over twice as wide as it does with many."""


def axis(
    model: Model,
    poles: Annotated[list[str], Option(help="Pairs of opposites, as in mies:nainen,poika:tyttö.")],
    words: Annotated[list[str] | None, Argument(help="The words to place.")] = None,
    word_file: WordFile = None,
    plot: Annotated[Path | None, Option(help="Write a figure and its data as PLOT.png, .svg, .pdf and .csv.")] = None,
    force: Force = False,
    as_csv: Csv = False,
    encoding: Encoding = None,
) -> None:
    """Place words between two poles. A high score is toward each pair's second word."""
    from finvec.apps.word_lists import parse_poles, read_word_file

    pairs = parse_poles(",".join(poles))
    placed = list(dict.fromkeys([*(words or ()), *(read_word_file(word_file) if word_file else ())]))
    if not placed:
        raise FinvecError("give the words to place after the model, or a file of them with --words")
    stem, replaced = figure_files(plot, force) if plot else (None, [])
    if word_file and any(word_file.samefile(path) for path in replaced):
        raise FinvecError(f"{word_file}: the figure's data would replace this list. Give --plot another name.")

    vectors = load(model, encoding=encoding)
    table = vectors.axis(pairs, placed, warn=False)
    print_lookups(vectors, (word for pair in pairs for word in pair))
    notes = vectors.list_notes(placed)
    if table["score"].isna().all():
        raise UnknownWordError(f"{vectors.name} knows none of the words. {notes[0]}")
    if len(pairs) < FEWEST_PAIRS:
        notes.append("The interval comes from the differences between pairs of poles, so give more of them.")
    for note in notes:
        print_note(note)
    print_frame(table if as_csv else table.sort_values("score", ascending=False, kind="stable"), as_csv)
    if stem:
        from finvec.apps.axis_chart import save_axis

        with staged(stem.parent, replaced) as folder:
            save_axis(table, pairs, vectors.name, folder / stem.name)
        print_note(f"The figure: {stem}.png")
