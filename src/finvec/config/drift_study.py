"""The small study that `finvec drift` and `finvec.drift` run."""

from collections.abc import Mapping
from pathlib import Path

from finvec.config.load import LoadedConfig, validate
from finvec.config.schema.tokens import TokenOptions
from finvec.config.training_study import CORPUS_KEYS, corpus_name
from finvec.errors import FinvecError, suggest

DRIFT_KEYS = {"by", "period", "words", "names", "min_count"}


def drift_study(corpora: list[list[str]], language: str, settings: Mapping[str, object]) -> LoadedConfig:
    """`corpora` has the paths of one corpus or two. Each of `settings` goes to the test, or to every corpus."""
    allowed = CORPUS_KEYS | DRIFT_KEYS | {"language", "recipe"}
    unknown = sorted(settings.keys() - allowed)
    if unknown:
        raise FinvecError(f"unknown setting '{unknown[0]}'. {suggest(unknown[0], allowed)}")
    options = {key: str(value) if isinstance(value, Path) else value for key, value in settings.items()}
    test = {key: options.pop(key) for key in DRIFT_KEYS & options.keys()}
    if any(isinstance(options.get(key), list) for key in TokenOptions.model_fields):
        raise FinvecError("a list of values makes several corpora, which takes a config: see docs/drift.md.")

    if not all(corpora) or not corpora:
        raise FinvecError("give drift at least one file for each corpus")
    if test.get("by"):
        corpora = [[path for paths in corpora for path in paths]]
    elif len(corpora) != 2 or test.get("period"):
        raise FinvecError("give drift two corpora, or `by`: the attribute that divides one, such as date")
    names = [corpus_name(paths) for paths in corpora]
    if len({name.casefold() for name in names}) < len(names):
        names = ["first", "second"]
    config = {
        "language": language,
        "corpora": [options | {"name": name, "path": paths} for name, paths in zip(names, corpora)],
        "models": [],
        "drift": [test | {"name": "drift"} | ({"corpus": names[0]} if test.get("by") else {"between": names})],
    }
    return LoadedConfig(validate(config, "settings"), config, [])
