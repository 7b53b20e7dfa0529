"""Commands that show and free the space that results take."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from finvec.cli.output import Csv
from finvec.errors import FinvecError
from finvec.io.printing import print_table

if TYPE_CHECKING:
    from finvec.pipeline.store.layout import Layout
    from finvec.pipeline.store.space import StoredWork

KILOBYTE, MEGABYTE, GIGABYTE = 10**3, 10**6, 10**9


def _size(size: int) -> str:
    if size >= GIGABYTE:
        return f"{size / GIGABYTE:.1f} GB"
    return f"{size / MEGABYTE:.1f} MB" if size >= MEGABYTE else f"{size / KILOBYTE:.0f} kB"


def _total(work: list[StoredWork]) -> str:
    return _size(sum(each.size for each in work))


def _layout() -> Layout:
    from finvec.pipeline.store.layout import Layout

    layout = Layout()
    if not layout.root.is_dir():
        raise FinvecError(f"{Path.cwd()} has no folder {layout.root}. Run this where you ran the study.")
    return layout


def status(as_csv: Csv = False) -> None:
    """List the studies and the stored work in this folder, with sizes and who uses what."""
    from finvec.pipeline.migrate import is_format_1
    from finvec.pipeline.store.space import list_work, size_of
    from finvec.pipeline.store.uses import study_names

    layout = _layout()
    work = list_work(layout)
    if as_csv:
        listed = [[each.folder.as_posix(), each.size, ", ".join(each.users)] for each in work]
        print_table([["work", "bytes", "used_by"], *listed], as_csv)
        return
    rows = []
    for study in study_names(layout):
        report = layout.report(study)
        used = [each for each in work if study in each.users]
        alone = [each for each in used if each.users == [study]]
        rows.append([study, _total(used), _total(alone), report if report.exists() else "none yet"])
    if rows:
        print_table([["study", "uses", "of which alone", "report"], *rows, []])
    if work:
        rows = [[each.folder, _size(each.size), ", ".join(each.users) or "no study"] for each in work]
        print_table([["work", "size", "used by"], *rows, []])
    unused = [each for each in work if not each.users]
    print(f"In all {_size(size_of(layout.root))}. `finvec prune` would free {_total(unused)}.")
    print(f"To give up a study, delete its folder in {layout.studies}, and then prune.")
    if layout.kept.exists():
        print(f"{layout.kept} has {_size(size_of(layout.kept))} of files that runs set aside. Only you delete those.")
    if is_format_1(layout):
        print("An earlier finvec made this folder. Its work is listed once a run has adopted it.")


def prune(yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Delete stored work that no study uses, after showing it and asking."""
    from finvec.pipeline.store.locks import run_lock
    from finvec.pipeline.store.space import delete, list_work, tidy

    layout = _layout()
    with run_lock(layout.root):
        tidy(layout)
        unused = [each for each in list_work(layout) if not each.users]
        if not unused:
            print("Nothing to delete: all stored work is used by a study.")
            return
        print_table([each.folder, _size(each.size)] for each in unused)
        if not yes and not typer.confirm(f"No study uses these. Delete them, and free {_total(unused)}?"):
            print("Nothing was deleted.")
            return
        # A project that shares the store may have taken some while the question waited.
        unused = [each for each in list_work(layout) if each in unused]
        for each in unused:
            delete(layout, each)
    print(f"Freed {_total(unused)}.")
