"""The study of one model that `finvec train` and `finvec.train` run."""

import glob
from collections.abc import Mapping
from pathlib import Path

from finvec.config.load import LoadedConfig, YamlConfig, as_name, validate
from finvec.config.schema.models import Model
from finvec.config.schema.reading import Reading
from finvec.config.schema.recipes import RECIPES
from finvec.config.schema.study import REFERENCES
from finvec.config.schema.tokens import TokenOptions
from finvec.errors import FinvecError, suggest

CORPUS_KEYS = {*Reading.model_fields, *TokenOptions.model_fields, "lemma_overrides"}
MODEL_KEYS = Model.model_fields.keys() - {"name", "corpus", "recipe"}


def corpus_name(paths: list[str]) -> str:
    """`news` for news.txt.gz, and `texts` for a glob."""
    stem = Path(paths[0]).resolve().name.partition(".")[0]
    return as_name(stem) if stem.casefold() not in ("", REFERENCES) and not glob.has_magic(stem) else "texts"


def single_model(paths: list[str], recipe: str, language: str, settings: Mapping[str, object]) -> LoadedConfig:
    """Each of `settings` goes to the corpus or to the model, whichever takes it."""
    if recipe not in RECIPES:
        raise FinvecError(f"unknown recipe '{recipe}'. {suggest(recipe, RECIPES)}")
    corpus: YamlConfig = {"name": corpus_name(paths), "path": paths, "recipe": recipe}
    model: YamlConfig = {"name": recipe, "recipe": recipe}
    for key, given in settings.items():
        value = str(given) if isinstance(given, Path) else given
        if key not in MODEL_KEYS | CORPUS_KEYS:
            raise FinvecError(f"unknown setting '{key}'. {suggest(key, MODEL_KEYS | CORPUS_KEYS | {'language'})}")
        if key in MODEL_KEYS:
            model[key] = value
        if key in CORPUS_KEYS:
            corpus[key] = value
    config = {"language": language, "corpora": [corpus], "models": [model]}
    study = validate(config, "settings")
    if len(study.runs()) != 1:
        raise FinvecError("a list of values trains several models, which takes a config: see `finvec init`.")
    return LoadedConfig(study, config, [])
