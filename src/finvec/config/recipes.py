"""The small studies that `finvec train`, `finvec.train` and `finvec.drift` run."""

import glob
from collections.abc import Mapping
from pathlib import Path

from finvec.config.load import LoadedConfig, YamlConfig, as_name, read_config, validate
from finvec.config.schema.models import DEFAULTS, Model
from finvec.config.schema.reading import Reading
from finvec.config.schema.study import REFERENCES
from finvec.config.schema.tokens import TokenOptions
from finvec.errors import FinvecError, suggest
from finvec.pipeline.workflow import ROOT

RECIPES = {"best": ("configs/best.yaml", "best"), "thesis": ("config.yaml", "w2v")}
"""For each recipe: the shipped config that has it, and its model's name there."""
CORPUS_KEYS = {*Reading.model_fields, *TokenOptions.model_fields, "lemma_overrides"}
MODEL_KEYS = Model.model_fields.keys() - {"name", "corpus"}


def _recipe(name: str) -> tuple[YamlConfig, YamlConfig]:
    """The options of a recipe's corpus, and of its model."""
    if name not in RECIPES:
        raise FinvecError(f"unknown recipe '{name}'. {suggest(name, RECIPES)}")
    file, model_name = RECIPES[name]
    config = read_config(ROOT / file)
    model = next(entry for entry in config["models"] if entry["name"] == model_name)
    corpus = next(entry for entry in config["corpora"] if entry["name"] == model.get("corpus", entry["name"]))
    if isinstance(model["dim"], list):
        model["dim"] = model["dim"][0]
    return (
        {key: value for key, value in corpus.items() if key in CORPUS_KEYS},
        {key: value for key, value in model.items() if key in MODEL_KEYS},
    )


def _for_trainer(model: YamlConfig, settings: Mapping[str, object]) -> YamlConfig:
    """A recipe's model, less the settings that the user's `method` or `engine` does not take."""
    method = settings.get("method", model["method"])
    engine = settings.get("engine", model.get("engine") if method == model["method"] else None)
    # Of a method's engines, the default is listed first.
    taken = next(
        (keys for trainer, keys in DEFAULTS.items() if trainer[0] == method and engine in (None, trainer[1])), {}
    )
    refused = {key for keys in DEFAULTS.values() for key in keys} - taken.keys()
    if method not in ("word2vec", "ppmi"):  # the others have no context vectors, or have n-grams
        refused.add("add_context")
    if "max_n" in taken:
        refused.add("spelling")
    return {key: value for key, value in model.items() if key not in refused} | {"engine": engine}


def apply_recipe(recipe: str, settings: Mapping[str, object]) -> tuple[YamlConfig, YamlConfig]:
    """The options of the corpus and of the model, with each of `settings` given to whichever takes it."""
    corpus, model = _recipe(recipe)
    model = _for_trainer(model, settings)
    for key, given in settings.items():
        value = str(given) if isinstance(given, Path) else given
        if key not in MODEL_KEYS | CORPUS_KEYS:
            raise FinvecError(f"unknown setting '{key}'. {suggest(key, MODEL_KEYS | CORPUS_KEYS | {'language'})}")
        if key in MODEL_KEYS:
            model[key] = value
        if key in CORPUS_KEYS:
            corpus[key] = value
    return corpus, model


def corpus_name(paths: list[str]) -> str:
    """`news` for news.txt.gz, and `texts` for a glob."""
    stem = Path(paths[0]).resolve().name.partition(".")[0]
    return as_name(stem) if stem.casefold() not in ("", REFERENCES) and not glob.has_magic(stem) else "texts"


def single_model(paths: list[str], recipe: str, language: str, settings: Mapping[str, object]) -> LoadedConfig:
    corpus, model = apply_recipe(recipe, settings)
    config = {
        "language": language,
        "corpora": [corpus | {"name": corpus_name(paths), "path": paths}],
        "models": [model | {"name": recipe}],
    }
    study = validate(config, "settings")
    if len(study.runs()) != 1:
        raise FinvecError("a list of values trains several models, which takes a config: see `finvec init`.")
    return LoadedConfig(study, config, [])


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
