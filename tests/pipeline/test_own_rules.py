"""finvec as a module of a user's Snakefile: the example in examples/own-rules, and its variations."""

import shutil
import sys

import pytest
from conftest import ROOT, call, steps, trained

from finvec import load


@pytest.fixture
def example(tmp_path):
    ignored = shutil.ignore_patterns("results", ".snakemake", "prose.txt", "neighbours.txt")
    return shutil.copytree(ROOT / "examples/own-rules", tmp_path / "my työ", ignore=ignored)


def snakemake(folder, *arguments, **options):
    return call(sys.executable, "-m", "snakemake", *arguments, "--cores", "2", cwd=folder, **options)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_rules_before_and_after_ours_rerun_when_they_should(example):
    def nearest(word):
        return [near.word for near in load(example / "results/models/notes/w2v").similar(word, 3, warn=False)]

    assert trained(snakemake(example)) == ["notes/w2v"]
    assert "synthetic" not in (example / "results/corpora/notes/tokens.txt").read_text(encoding="utf-8")
    assert (example / "neighbours.txt").read_text(encoding="utf-8").split() == nearest("koira")
    assert (example / "results/studies/notes/report.html").exists()
    assert "Nothing to be done" in snakemake(example).stderr

    edit(example / "config.yaml", "word: koira", "word: juna")
    assert steps(snakemake(example)) == []
    assert (example / "neighbours.txt").read_text(encoding="utf-8").split() == nearest("juna")

    edit(example / "notes.txt", "kulkee", "ajaa")
    assert trained(snakemake(example, "neighbours.txt")) == ["notes/w2v"]
    assert (example / "neighbours.txt").read_text(encoding="utf-8").split() == nearest("juna")
    assert "ajaa" in load(example / "results/models/notes/w2v")
    assert "Nothing to be done" in snakemake(example, "neighbours.txt").stderr


@pytest.mark.parametrize("path", ["texts/", "texts/*.txt"])
def test_a_rule_may_write_into_a_corpus_s_folder_and_rules_may_be_renamed_and_changed(example, path):
    edit(example / "config.yaml", "path: prose.txt", f"path: '{path}'")
    edit(example / "Snakefile", '"prose.txt"', '"texts/prose.txt"')
    changed = "use rule * from vectors as my_*\n\nuse rule tokenize_corpus from vectors as my_tokenize_corpus with:\n"
    edit(example / "Snakefile", "use rule * from vectors", changed + "    threads: 1")
    snakemake(example, "my_corpora")
    assert (example / "results/corpora/notes/tokens.txt").read_text(encoding="utf-8").startswith("koira nukkuu")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('    config:\n        config["finvec"]\n', "", "Give it one with `config:`"),
        ('config["finvec"]', 'config["finvec"]\n    prefix:\n        "other"', "takes no prefix"),
        ('"prose.txt"', '"other.txt"', "prose.txt: matches no file"),
    ],
)
def test_a_module_that_cannot_work_says_why_and_plans_no_download(example, old, new, message):
    edit(example / "Snakefile", old, new)
    assert message in snakemake(example, "--dry-run", ok=False).stderr
