"""The small study that `finvec drift` and `finvec.drift` run."""

from collections.abc import Mapping
from pathlib import Path

from finvec.config.load import LoadedConfig, validate
from finvec.config.schema.tokens import TokenOptions
from finvec.config.training_study import CORPUS_KEYS, corpus_name
from finvec.errors import FinvecError, suggest


def two_corpora(
    sides: tuple[list[str], list[str]], words: list[str], language: str, settings: Mapping[str, object]
) -> LoadedConfig:
    """The study that `finvec.drift` runs. `settings` are `min_count`, and the options of both corpora."""
    allowed = CORPUS_KEYS | {"language", "words", "min_count"}
    unknown = sorted(settings.keys() - allowed)
    if unknown:
        raise FinvecError(f"unknown setting '{unknown[0]}'. {suggest(unknown[0], allowed)}")
    options = {key: str(value) if isinstance(value, Path) else value for key, value in settings.items()}
    min_count = options.pop("min_count", None)
    if any(isinstance(options.get(key), list) for key in TokenOptions.model_fields):
        raise FinvecError("a list of values makes several corpora, which takes a config: see docs/drift.md.")
    names = [corpus_name(paths) for paths in sides]
    if names[0].casefold() == names[1].casefold():
        names = ["first", "second"]
    config = {
        "language": language,
        "corpora": [options | {"name": name, "path": paths} for name, paths in zip(names, sides)],
        "models": [],
        "drift": [{"name": "drift", "between": names, "words": words, "min_count": min_count}],
    }
    return LoadedConfig(validate(config, "settings"), config, [])
