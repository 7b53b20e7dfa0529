"""The functions of `import finvec`. They import what they need when they are called, so that the import is instant."""

from __future__ import annotations

import glob
import json
import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Literal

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
    first: Paths,
    second: Paths | None = None,
    *more: Paths,
    by: str | None = None,
    period: Literal["month", "year", "decade"] | None = None,
    words: str | Iterable[str] = (),
    names: bool = False,
    table: Literal["steps", "span", "periods"] = "steps",
    out: FilePath | None = None,
    replace: bool = False,
    cache: bool = True,
    language: str = "fi",
    **settings: object,
) -> pd.DataFrame:
    """Find the words that rose, fell or changed in use: in text divided `by` an attribute, or between two corpora.

    With `period`, `by` is a date. `words` are followed whether or not they changed, and with `names` the names of
    people and places may lead the lists. `settings` are `min_count` and the config's keys of a corpus, such as
    `lemmas=True` or `field=["title", "text"]`.

    The `table` is that of `drift-NAME.csv`, `drift-NAME-span.csv` or `drift-NAME-periods.csv`: see docs/drift.md. All
    tables and figures are written into the folder `out`, if one is given. With `cache`, the work on the last text
    stays in the user's cache folder, so that another table or word does not redo the test.
    """
    from finvec.apps.drift import earlier_files, require_table, run_drift, table_of, write_files
    from finvec.parallel import safe_workers

    require_table(table)
    folder = None if out is None else Path(out).expanduser()
    if folder:
        earlier_files(folder, replace)
    corpora = [_patterns(paths) for paths in (first, second, *more) if paths is not None]
    settings |= {"by": by, "period": period, "words": [words] if isinstance(words, str) else [*words], "names": names}
    account = run_drift(corpora, language, settings, cache=cache, workers=safe_workers())
    if folder:
        write_files(account, folder, replace)
    return table_of(account, table)
