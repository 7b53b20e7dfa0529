"""Find the models that the explorer is to offer."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from finvec.errors import FinvecError
from finvec.io.filenames import CARD
from finvec.pipeline.store.layout import Layout


def find_models(paths: Sequence[Path]) -> list[Path]:
    """Each path that is a file or a model, and the named models under each other folder."""
    found = []
    for path in paths:
        models = list(_models_under(path)) if path.is_dir() else [path]
        if not models or not path.exists():
            cause = "holds no model" if path.exists() else "no such file or folder"
            raise FinvecError(f"{path}: {cause}. Train a model first, or name a model's folder or file.")
        found += models
    return found


def _models_under(top: Path) -> Iterator[Path]:
    """The model folders in alphabetical order, each once, however many links lead to it."""
    seen = set()
    for name, subfolders, files in os.walk(top, followlinks=True):
        folder = Path(name)
        if folder.resolve() in seen:
            subfolders.clear()
            continue
        seen.add(folder.resolve())
        if CARD in files:
            yield folder
        skipped = _work_folders(folder)
        subfolders[:] = sorted(each for each in subfolders if not each.startswith(".") and folder / each not in skipped)


def _work_folders(folder: Path) -> list[Path]:
    """The parts of a results folder whose models are unfinished, set aside, or copies of the named ones."""
    layout = Layout(folder)
    if not layout.models.is_dir() and folder.resolve().name != Layout().root.name:
        return []
    return [layout.store, layout.kept, layout.studies, folder / "training"]  # the last is the store of format 1
