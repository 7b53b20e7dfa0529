"""From a text file to vectors in one line: in Python, in a terminal and in a notebook."""

import json
import sys
from pathlib import Path

import nbclient
import nbformat
import numpy as np
import pytest
from conftest import ROOT, call, write_vectors
from conftest import finvec as command
from gensim.models import Word2Vec
from scipy.stats import binomtest

import finvec

ANIMALS, VEHICLES = ["koira", "kissa", "hevonen", "lehmä"], ["auto", "juna", "bussi", "laiva"]
TEXTS = [" ".join(np.random.default_rng(seed).choice([ANIMALS, VEHICLES][seed % 2], 12)) for seed in range(400)]
SMALL = {"recipe": "thesis", "dim": 8, "sample": 0}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_recipe_thesis_is_gensim_at_the_thesiss_settings_and_leaves_no_file(monkeypatch):
    monkeypatch.setattr("finvec.pipeline.here.available_cores", lambda: 1)
    model = finvec.train(texts=(text.upper() for text in TEXTS), recipe="thesis", epochs=2)
    assert list(Path().iterdir()) == []
    Path("a.txt").write_text("\n".join(TEXTS) + "\n", encoding="utf-8")
    theirs = Word2Vec(corpus_file="a.txt", sg=1, vector_size=75, window=6, negative=6, min_count=2, epochs=2, workers=1)
    np.testing.assert_array_equal(model.matrix, theirs.wv[model.words])


def test_settings_reach_the_corpus_and_the_model_in_a_script_under_spawn():
    Path("a.csv").write_bytes("\n".join(["body", *TEXTS]).encode("cp1252"))
    Path("script.py").write_text(
        "import multiprocessing, finvec.parallel\n"
        "multiprocessing.set_start_method('spawn')\n"
        "finvec.parallel.BATCH_CHARACTERS = 1000  # so that the text is enough for workers\n"
        f"finvec.train('a.csv', field='body', encoding='cp1252', **{SMALL}).save('m')\n"
    )
    call(sys.executable, "script.py")
    model = finvec.load("m")
    assert model.matrix.shape == (8, 8)
    assert {found.word for found in model.similar("lehmä", 3)} == {"koira", "kissa", "hevonen"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either the paths"),
        ({"texts": "koira"}, "in a list"),
        ({"texts": [["koira"]]}, "item 1 .* not a string"),
        ({"texts": {"a": "koira"}}, "the strings themselves"),
        ({"texts": TEXTS, "epohcs": 3}, "Did you mean 'epochs'"),
        ({"texts": TEXTS, "recipe": "fastest"}, "unknown recipe"),
        ({"texts": TEXTS, "dim": [4, 8]}, "several models"),
        ({"texts": TEXTS, "epochs": 0}, "epochs: found 0"),
        ({"texts": ["yksi"], "recipe": "thesis"}, "too small"),
    ],
)
def test_what_cannot_be_trained_says_why(arguments, message):
    with pytest.raises(finvec.FinvecError, match=message):
        finvec.train(**arguments)


@pytest.mark.parametrize("sentences", [TEXTS, [text.split() for text in TEXTS]])
def test_sentences_in_place_of_paths_are_pointed_to_texts(sentences):
    with pytest.raises(finvec.FinvecError, match="pass texts="):
        finvec.train(sentences)


@pytest.mark.parametrize(("recipe", "method"), [("thesis", "lsa"), ("best", "ppmi"), ("best", "glove")])
def test_another_method_keeps_what_it_takes_of_a_recipe(recipe, method):
    settings = finvec.train(texts=TEXTS, recipe=recipe, method=method, dim=2, lemmas=False).about.settings
    assert (settings.method, settings.min_count) == (method, {"thesis": 2, "best": 3}[recipe])


def test_the_command_shows_neighbours_and_replaces_no_model_unasked():
    Path("news.txt").write_text("\n".join(TEXTS), encoding="utf-8")
    small = ("--recipe", "thesis", "--set", "dim=8", "--set", "sample=0")
    printed = command("train", "news.txt", *small).stdout
    assert "hevonen" in printed and "Next: finvec similar news-vectors " in printed
    assert sorted(path.name for path in Path().iterdir()) == ["news-vectors", "news.txt"]
    assert "--force" in command("train", "news.txt", ok=False).stderr
    assert "gone.txt" in command("train", "gone.txt", ok=False).stderr
    assert finvec.load("news-vectors").matrix.shape == (8, 8)
    assert len(list(Path().iterdir())) == 2


def test_models_are_scored_and_compared_through_both_doors():
    """Each of twelve queries has a twin in the first model, and only three have one in the second."""
    queries = list("abcdefghijkl")
    axes = dict(zip(queries, np.eye(12)))
    write_vectors(Path("good.vec"), axes | {word + "x": axes[word] for word in queries})
    write_vectors(Path("poor.vec"), axes | {word + "x": axes[word] * (1 if word < "d" else -1) for word in queries})
    Path("pairs.txt").write_text("".join(f"{word} {word}x\n" for word in queries))
    models = [finvec.load("good.vec"), "poor.vec"]

    scores = finvec.evaluate(models, "pairs.txt", top=1).query("metric == 'accuracy'")
    assert list(zip(scores["model"], scores["hits"])) == [("good.vec", 12), ("poor.vec", 3)]
    (row,) = finvec.compare(models, "pairs.txt", top=1).query("metric == 'accuracy'").itertuples()
    assert (row.model, row.difference, row.p) == ("poor.vec", -75, pytest.approx(binomtest(0, 9).pvalue))
    assert finvec.compare(models, "pairs.txt", top=1, baseline=1)["difference"][0] == 75

    write_vectors(Path("bad.vec"), axes | {word + "x": -axes[word] for word in queries})
    assert "<0.001" in command("evaluate", "good.vec", "bad.vec", "pairs.txt", "--top", 1).stdout  # 2 / 2**12
    rows = json.loads(command("evaluate", "good.vec", "poor.vec", "pairs.txt", "--top", 1, "--json").stdout)
    assert [row.get("hits", row.get("difference")) for row in rows if row["metric"] == "accuracy"] == [12, 3, -75]


def test_the_notebook_runs_and_draws_a_figure():
    notebook = nbformat.read(ROOT / "notebooks/text-to-figure.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=str(Path.cwd()))
    assert any("image/png" in output.get("data", {}) for output in notebook.cells[-1].outputs)
    assert Path("word-map.png").read_bytes().startswith(b"\x89PNG")
