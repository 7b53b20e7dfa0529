"""Commands that show and free the space that results take."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from finvec.cli.output import print_table
from finvec.errors import FinvecError

if TYPE_CHECKING:
    from finvec.pipeline.storage.layout import Layout
    from finvec.pipeline.storage.usage import Work

KILOBYTE, MEGABYTE, GIGABYTE = 10**3, 10**6, 10**9


def _size(size: int) -> str:
    if size >= GIGABYTE:
        return f"{size / GIGABYTE:.1f} GB"
    return f"{size / MEGABYTE:.1f} MB" if size >= MEGABYTE else f"{size / KILOBYTE:.0f} kB"


def _total(work: list[Work]) -> str:
    return _size(sum(each.size for each in work))


def _layout() -> Layout:
    from finvec.pipeline.storage.layout import Layout

    layout = Layout()
    if not layout.root.is_dir():
        raise FinvecError(f"{Path.cwd()} has no folder {layout.root}. Run this where you ran the study.")
    return layout


def status() -> None:
    """List the studies and the stored work in this folder, with sizes and who uses what."""
    from finvec.pipeline.steps.migrate import is_format_1
    from finvec.pipeline.storage.layout import REPORT
    from finvec.pipeline.storage.usage import list_work, size_of, study_names

    layout = _layout()
    work = list_work(layout)
    rows = []
    for study in study_names(layout):
        report = layout.of_study(study, "report").folder / REPORT
        used = [each for each in work if study in each.studies]
        alone = [each for each in used if each.studies == [study]]
        rows.append([study, _total(used), _total(alone), report if report.exists() else "none yet"])
    if rows:
        print_table([["study", "uses", "of which alone", "report"], *rows, []])
    if work:
        rows = [[each.folder, _size(each.size), ", ".join(each.studies) or "no study"] for each in work]
        print_table([["work", "size", "used by"], *rows, []])
    unused = [each for each in work if not each.studies]
    print(f"In all {_size(size_of(layout.root))}. `finvec prune` would free {_total(unused)}.")
    print(f"To give up a study, delete its folder in {layout.studies}, and then prune.")
    if layout.kept.exists():
        print(f"{layout.kept} has {_size(size_of(layout.kept))} of files that runs set aside. Only you delete those.")
    if is_format_1(layout):
        print("An earlier finvec made this folder. Its work is listed once a run has adopted it.")


def prune(yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Delete stored work that no study uses, after showing it and asking."""
    from finvec.pipeline.storage.locks import Locks
    from finvec.pipeline.storage.usage import delete, list_work

    layout = _layout()
    locks = Locks(layout)
    locks.take()
    locks.require()
    unused = [each for each in list_work(layout) if not each.studies]
    if not unused:
        print("Nothing to delete: all stored work is used by a study.")
        return
    print_table([each.folder, _size(each.size)] for each in unused)
    if not yes and not typer.confirm(f"No study uses these. Delete them, and free {_total(unused)}?"):
        print("Nothing was deleted.")
        return
    for each in unused:
        delete(layout, each)
    print(f"Freed {_total(unused)}.")
