"""The entries of the training methods, and what the config and the report make of them."""

import json
import re
import sys

import pytest
import yaml
from conftest import ROOT, call, copy_project, workflow

import finvec
from finvec.config.schema.models import Model
from finvec.config.schema.training import Training
from finvec.config.trainers import TRAINERS
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.training.needs import memory_mb


@pytest.mark.parametrize("trainer", TRAINERS, ids=lambda trainer: f"{trainer.method}-{trainer.engine}")
def test_an_entrys_defaults_are_valid_and_survive_json(trainer):
    settings = Model(name="m", method=trainer.method, engine=trainer.engine, **trainer.defaults).training()
    assert Training.model_validate_json(settings.model_dump_json()).model_dump() == settings.model_dump()


def test_a_methods_own_settings_are_written_as_in_the_keys_of_stored_trainings():
    written = json.dumps(Model(name="m", method="ppmi", shift=2).training().model_dump())
    assert written == (
        '{"method": "ppmi", "engine": null, "dim": 100, "min_count": 5, "seed": 1, "window": 5, '
        '"smoothing": 0.75, "shift": 2.0, "reduction": "svd"}'
    )


def test_checking_a_model_imports_no_trainer():
    program = (
        "import sys; from finvec.config.schema.models import Model; Model(name='m', recipe='best'); "
        "print({'numba', 'gensim', 'fasttext', 'finvec.training'} & set(sys.modules))"
    )
    assert call(sys.executable, "-c", program).stdout == "set()\n"


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"recipe": "best", "dim": 50}, {"dim": 50, "negative": 14, "positional": True, "add_context": True}),
        ({"recipe": "Best", "architecture": "skipgram"}, {"positional": None, "weight_decay": 0.01}),
        ({"recipe": "best", "engine": "gensim"}, {"positional": None, "negative": 14, "add_context": True}),
        ({"recipe": "best", "method": "FastText"}, {"add_context": False, "spelling": 0, "center": True}),
        ({"recipe": "best", "method": "glove"}, {"negative": None, "add_context": False, "spelling": 2}),
        ({"recipe": "thesis"}, {"engine": "gensim", "dim": 75}),
        ({"recipe": "thesis", "method": "lsa"}, {"engine": None, "window": None, "min_count": 2}),
    ],
)
def test_a_recipe_gives_what_the_entry_leaves_out_and_its_trainer_takes(entry, expected):
    assert Model(name="m", **entry).model_dump().items() >= expected.items()


def test_memory_for_a_word_count_alone_is_no_less_than_for_the_text(corpus):
    corpus, settings = TokenizedCorpus(corpus), Model(name="m", method="fasttext", dim=300).training()
    assert memory_mb(corpus, settings) <= memory_mb(corpus.stats.words.kept, settings) < memory_mb(10**8, settings)


def test_a_method_that_is_added_as_the_docs_say_reaches_the_report(demo_wiki, tmp_path):
    guide = (ROOT / "docs/trainers.md").read_text(encoding="utf-8").partition("## Adding a method")[2]
    module, entry, config = re.findall(r"```\w+\n(.*?)```", guide, re.DOTALL)
    module_path, entries_path = re.findall(r"`(src/.*?)`", guide)
    copy, study = tmp_path / "copy", tmp_path / "study"
    environment = copy_project(copy)
    (copy / module_path).write_text(module, encoding="utf-8")
    entries = (copy / entries_path).read_text(encoding="utf-8")
    (copy / entries_path).write_text(entries.replace("TRAINERS = [\n", entry.removesuffix("]\n")), encoding="utf-8")

    study.mkdir()
    config = yaml.safe_load(config) | {"corpora": [{"name": "c", "path": str(demo_wiki)}], "tests": ["demo"]}
    workflow(study, config, env=environment)
    report = (study / "results/report.html").read_text(encoding="utf-8")
    for words in ("a random indexing model (Sahlgren, 2005)", "Sahlgren, M. (2005)", "density of index vectors"):
        assert words in report
    # The model also opens where its method is not installed.
    assert finvec.load(study / "results/models/c/ri-nonzero0.3").card["settings"]["method"] == "ri"
