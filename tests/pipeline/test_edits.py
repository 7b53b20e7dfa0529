"""An edit to finvec's own code or data takes effect, and redoes nothing else."""

import os
import re
import tomllib

import numpy as np
import pytest
from conftest import copy_project, dump_xml, steps, trained, workflow
from pipeline.small_study import TEXT, stored_trainings

from finvec import load
from finvec.config.trainers import TRAINERS
from finvec.pipeline.code_hashes import TRAINER_VERSIONS, trainer_hash

STUDY = {
    "corpora": [{"name": "c", "path": "a.xml"}],
    "models": [{"name": "m", "recipe": "thesis", "dim": 8, "sample": 0}],
    "tests": [{"name": "t", "path": "pairs.txt"}],
}


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A copy of finvec, in which a study has been run."""
    folder = tmp_path_factory.mktemp("clone")
    copy_project(folder)
    (folder / "study").mkdir()
    (folder / "study/a.xml").write_text(dump_xml(TEXT))
    (folder / "study/pairs.txt").write_text("koira kissa\n")
    run(folder)
    return folder


def run(clone, *arguments):
    return workflow(clone / "study", STUDY, *arguments, env=os.environ | {"PYTHONPATH": str(clone / "src")})


@pytest.fixture
def edit(clone):
    """Append text to a file of the package, for one test."""
    originals = {}

    def append(name, text):
        path = clone / "src/finvec" / name
        originals[path] = path.read_bytes() if path.exists() else None
        path.write_bytes((originals[path] or b"") + text.encode())

    yield append
    for path, content in originals.items():
        path.write_bytes(content) if content else path.unlink()


@pytest.mark.parametrize(
    ("name", "first", "spared"),
    [
        ("report/figures/style.py", "write_report", "rank_targets"),
        ("report/texts/en.toml", "write_tables", "rank_targets"),
        ("report/page/assets/report.css", "write_report", "rank_targets"),
        ("evaluation/tasks/pairs.py", "rank_targets", "finish_model"),
        ("vectors/postprocess.py", "finish_model", "train_model"),
        ("languages/fi.toml", "extract_articles", "download"),
        ("languages/lemmas/fi.toml", "group_inflections", "tokenize_corpus"),
        ("training/glove.py", None, "train_model"),
        ("languages/sv.toml", None, "all"),
    ],
)
def test_an_edit_reruns_the_steps_that_it_can_change(clone, edit, name, first, spared):
    edit(name, "\n/* an edit */\n" if name.endswith(".css") else "\n# an edit\n")
    rules = set(re.findall(r"rule (\w+):", run(clone, "--dry-run").stdout))
    assert spared not in rules and (first is None or first in rules)


def test_an_edited_cleaner_reads_the_dump_again_and_trains_only_for_other_text(clone, edit):
    edit("corpus/wikitext/inline.py", "\n# an edit\n")
    assert steps(run(clone, "models")) == ["read a.xml"]


def test_an_edited_trainer_trains_again_and_the_old_training_comes_back_with_the_old_code(clone, edit):
    source, before = clone / "src/finvec/training/gensim_engine.py", stored_trainings(clone / "study")
    original = source.read_bytes()
    edit(
        source,
        "\n_train = train\ndef train(task):\n    found = _train(task)\n    found.matrix[0] = 7\n    return found\n",
    )
    assert trained(run(clone, "models")) == ["c/m"]
    assert np.all(load(clone / "study/results/models/c/m").matrix[0] == 7)
    source.write_bytes(original)
    assert trained(run(clone, "models")) == []
    assert not np.any(load(clone / "study/results/models/c/m").matrix[0] == 7)
    assert stored_trainings(clone / "study").items() > before.items()


@pytest.mark.parametrize("module", sorted({trainer.module for trainer in TRAINERS}))
def test_each_trainers_source_is_recorded_so_that_an_upgrade_retrains_nothing(module):
    recorded = tomllib.loads(TRAINER_VERSIONS.read_text(encoding="utf-8")).get(module, {})
    advice = f'In {TRAINER_VERSIONS.name}, give "{module}" this source, and a new version if its vectors have changed.'
    assert recorded.get("source") == trainer_hash(module), advice
