"""Which study uses which work. Each study lists it in `.uses.txt`, as paths from `results/`.

Projects can share a store through a link. Such a project also lists its uses in the store, for the others to see.
"""

from collections.abc import Iterable
from pathlib import Path

from filelock import FileLock

from finvec.io.files import digest, write_text
from finvec.pipeline.store.layout import Layout

USES = ".uses.txt"
OTHER_PROJECTS = ".projects"
"""The folder, on each shelf of a shared store, that has a list for each project."""


def _read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines() if path.exists() else []


def study_names(layout: Layout) -> list[str]:
    return sorted(folder.name for folder in layout.studies.glob("[!.]*/"))


def read_uses(layout: Layout, study: str) -> set[str]:
    return set(_read_lines(layout.studies / study / USES))


def _all_uses(layout: Layout) -> set[str]:
    return {name for study in study_names(layout) for name in read_uses(layout, study)}


def write_uses(layout: Layout, study: str, names: Iterable[str]) -> None:
    write_text(layout.studies / study / USES, "".join(f"{name}\n" for name in sorted(names)))
    tell_other_projects(layout)


def add_uses(layout: Layout, study: str, names: Iterable[str]) -> None:
    with FileLock(layout.root / ".locks" / "uses"):  # jobs run side by side
        write_uses(layout, study, read_uses(layout, study) | set(names))


def _own_list(layout: Layout, shelf: Path) -> Path:
    return shelf / OTHER_PROJECTS / f"{digest(str(layout.root.resolve()))}.txt"


def tell_other_projects(layout: Layout) -> None:
    """On each shelf that lies outside this results folder, list what its studies use. The first line names it."""
    root = layout.root.resolve()
    for shelf in layout.store.glob("[!.]*/"):
        if not shelf.resolve().is_relative_to(root):
            write_text(_own_list(layout, shelf), "".join(f"{line}\n" for line in [root, *sorted(_all_uses(layout))]))


def uses_of_other_projects(layout: Layout) -> dict[str, set[str]]:
    """What each project that shares this store uses, by its results folder."""
    uses = {}
    for shelf in layout.store.glob("[!.]*/"):
        for path in set(shelf.glob(f"{OTHER_PROJECTS}/*.txt")) - {_own_list(layout, shelf)}:
            project, *names = _read_lines(path)
            uses[project] = set(names)
        owner = shelf.resolve().parent.parent  # the results folder that the shelf really lies in, if any
        if owner != layout.root.resolve():
            uses[str(owner)] = _all_uses(Layout(owner))
    return uses
