"""The functions of `import finvec`. They import what they need when they are called, so that the import is instant."""

from __future__ import annotations

import glob
import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from finvec.errors import FinvecError

FilePath = str | PathLike[str]
Paths = FilePath | Iterable[FilePath]
"""Files, folders or globs."""
TEXTS_ADVICE = "To train on text that is in memory, pass texts=, with a string for each document."

if TYPE_CHECKING:
    import pandas as pd

    from finvec.evaluation.direct import Evaluation
    from finvec.vectors.model import Vectors

    Models = Vectors | FilePath | Iterable[Vectors | FilePath]


def load(path: FilePath, language: str = "fi", encoding: str | None = None) -> Vectors:
    """Open a model folder, or a word2vec text or binary file or fastText `.bin` in `language`.

    `encoding` is that of a file's words, if it is not UTF-8.
    """
    from finvec.vectors.formats.foreign import open_vectors

    return open_vectors(Path(path), language, encoding)


def _patterns(*paths: Paths) -> list[str]:
    listed = [path for given in paths for path in ([given] if isinstance(given, str | PathLike) else given)]
    for path in listed:
        if not isinstance(path, str | PathLike):
            raise FinvecError(f"expected the path of a file, found {path!r:.40}. {TEXTS_ADVICE}")
    return list(map(str, listed))


def _require_paths(patterns: list[str]) -> None:
    """Other libraries take the sentences themselves where `train` takes paths."""
    for pattern in map(os.path.expanduser, patterns):
        if len(pattern.split()) > 1 and not (os.path.exists(pattern) or any(glob.iglob(pattern, recursive=True))):
            raise FinvecError(f"{pattern!r:.200} matches no file. {TEXTS_ADVICE}")


def _write_texts(texts: Iterable[str], path: Path) -> None:
    if hasattr(texts, "columns") or isinstance(texts, Mapping):  # which would give their keys as the texts
        raise FinvecError("texts= takes the strings themselves, such as table['text'] or texts.values().")
    if isinstance(texts, str | PathLike):
        raise FinvecError("texts= takes an iterable of strings, one for each document. Put a single text in a list.")
    with path.open("w", encoding="utf-8") as file:
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise FinvecError(f"texts=: item {number} is {text!r:.40}, not a string. Give each text unsplit.")
            file.write(json.dumps({"text": text}) + "\n")


def train(
    *paths: Paths, texts: Iterable[str] | None = None, recipe: str = "best", language: str = "fi", **settings: object
) -> Vectors:
    """Train a model on files of any corpus format, or on `texts`, each of which is a document.

    `recipe` is `best` or `thesis`. `settings` are the config's keys of a model or a corpus, such as `epochs=10` or
    `field="body"`. The model is in memory until its `save` is called.
    """
    from finvec.config.training_study import single_model
    from finvec.io.drafts import draft_folder
    from finvec.parallel import safe_workers
    from finvec.pipeline.here import temporary_plan, train_here

    patterns = _patterns(*paths)
    if bool(patterns) == (texts is not None):
        raise FinvecError("give train either the paths of files, or texts=")
    _require_paths(patterns)
    with draft_folder(Path(tempfile.gettempdir())) as folder:
        if texts is not None:
            patterns = [str(Path(folder, "texts.jsonl"))]
            _write_texts(texts, Path(patterns[0]))
        config = single_model(patterns, recipe, language, settings)
        with temporary_plan(config) as plan:
            return train_here(plan, safe_workers(), in_memory=True)


def _evaluation(
    models: Models,
    test: Paths,
    top: int | None,
    task: str | None,
    columns: Sequence[str | int],
    protocols: Sequence[str],
) -> Evaluation:
    from finvec.evaluation.direct import evaluate_models
    from finvec.evaluation.tests.read import open_test
    from finvec.parallel import safe_workers
    from finvec.vectors.model import Vectors

    given = [models] if isinstance(models, Vectors | str | PathLike) else list(models)
    if not given:
        raise FinvecError("give at least one model")
    items = open_test(_patterns(test), task, top, list(map(str, columns)))
    opened = [model if isinstance(model, Vectors) else load(model) for model in given]
    return evaluate_models(
        opened, items, [protocols] if isinstance(protocols, str) else protocols, workers=safe_workers()
    )


def evaluate(
    models: Models,
    test: Paths,
    *,
    top: int | None = None,
    task: str | None = None,
    columns: Sequence[str | int] = (),
    protocols: Sequence[str] = (),
) -> pd.DataFrame:
    """Score one or more models, or their paths, on a test file. The table is shaped like `scores.csv`.

    `top`, `task` and `columns` are those of a test in the config. `protocols` adds others to `thesis`.
    """
    return _evaluation(models, test, top, task, columns, protocols).score_frame()


def compare(
    models: Models,
    test: Paths,
    *,
    baseline: int | None = None,
    top: int | None = None,
    task: str | None = None,
    columns: Sequence[str | int] = (),
    protocols: Sequence[str] = (),
) -> pd.DataFrame:
    """The paired comparison of models on a test file. The table is shaped like `comparisons.csv`.

    Each model is compared with `models[baseline]`, or else with the best. The rest is as in `evaluate`.
    """
    evaluation = _evaluation(models, test, top, task, columns, protocols)
    if len(evaluation.models) < 2:
        raise FinvecError("a comparison takes two or more models")
    if baseline is not None and baseline not in range(len(evaluation.models)):
        raise FinvecError(f"baseline is {baseline!r}. Allowed: a model's place, 0 to {len(evaluation.models) - 1}.")
    return evaluation.comparison_frame(None if baseline is None else evaluation.models[baseline])


def drift(
    first: Paths, second: Paths, *, words: str | Iterable[str] = (), language: str = "fi", **settings: object
) -> pd.DataFrame:
    """Test which words two corpora use differently. The table is that of `drift-NAME.csv`: see docs/drift.md.

    `words` get a row whether or not they can be tested. `settings` are `min_count`, and the config's keys of a
    corpus, such as `lemmas=True` or `documents="files"`, which hold for both.
    """
    from finvec.config.drift_study import two_corpora
    from finvec.io.files import read_record
    from finvec.parallel import safe_workers
    from finvec.pipeline.here import run_here, temporary_plan
    from finvec.progress import log
    from finvec.report.drift import DriftAccount
    from finvec.report.texts import texts_in
    from finvec.usage.drift.findings import Findings

    sides = _patterns(first), _patterns(second)
    if not all(sides):
        raise FinvecError("give drift at least one file for each side")
    config = two_corpora(sides, [words] if isinstance(words, str) else list(words), language, settings)
    (entry,) = config.study.drift
    with temporary_plan(config) as plan:
        step = plan.steps[plan.layout.drift(entry.name)]
        run_here(plan, step, safe_workers())
        account = DriftAccount(entry, read_record(step.out, Findings), texts_in("en"))
    if not account.findings.tested:  # an empty table would read as "nothing changed"
        raise FinvecError(account.summary())
    for caution in account.cautions():
        log.warning("%s", caution)
    return account.frame()
