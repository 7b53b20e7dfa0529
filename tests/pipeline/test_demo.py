"""The demo, run as the README says, and its pages in a browser."""

import json
import shutil
import sys

import pandas as pd
import pytest
from conftest import HOSTILE, ROOT, call, random_vectors, workflow, write_vectors
from gensim.models import KeyedVectors
from playwright.sync_api import expect

import finvec
from finvec.demo import DEMO_PAIRS


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    done = call(
        sys.executable,
        "-m",
        "snakemake",
        "--cores",
        "all",
        "--configfile",
        "configs/demo.yaml",
        "--directory",
        folder,
        cwd=ROOT,
    )
    (folder / "printed.txt").write_text(done.stderr + done.stdout, encoding="utf-8")
    return folder / "results"


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """A study of references and no corpus, whose words are markup and formulas."""
    folder = tmp_path_factory.mktemp("hostile")
    write_vectors(folder / "a.vec", dict(zip([HOSTILE, "=1+1", "nan", "$x_{"], random_vectors(4, 3).values())))
    (folder / "pairs.txt").write_text(
        f"100% _ & #\nquery target\n: $\\input{{x}}_&ж\n{HOSTILE} =1+1\nnan $x_{{\n", encoding="utf-8"
    )
    config = {
        "language": "xx",
        "corpora": [],
        "models": [],
        "tests": [{"name": "my_pairs", "path": "pairs.txt"}],
        "references": [{"name": "a_b", "path": "a.vec"}, {"name": "gone", "path": "gone.vec"}],
        "examples": {
            "neighbours": ["nan", "puuttuu"],
            "maps": [{"name": "m", "words": [HOSTILE, "=1+1", "$x_{", "puuttuu"]}],
        },
    }
    workflow(folder, config)
    return folder / "results"


def test_the_demo_prints_under_80_lines(results):
    assert len((results.parent / "printed.txt").read_text(encoding="utf-8").splitlines()) < 80


def test_every_hit_equals_gensims(results):
    scores = pd.read_csv(results / "tables/scores.csv").query("protocol == 'thesis' and metric == 'accuracy'")
    sections = DEMO_PAIRS.read_text(encoding="utf-8").split("\n: ")[1:]
    pairs = {section.split()[0]: [line.split() for line in section.strip().splitlines()[1:]] for section in sections}
    assert len(scores) == 10
    for row in scores.itertuples():
        model = finvec.load(results / "models/demo" / row.model)
        keyed = KeyedVectors(model.matrix.shape[1])
        keyed.add_vectors(model.words, model.matrix)
        top = {"synonym": 5, "semantic": 10}[row.section]
        assert row.hits == sum(
            target in dict(keyed.most_similar(query, topn=top)) for query, target in pairs[row.section]
        )
        assert row.ci_low < row.score < row.ci_high and row.hits > 3


def test_outputs_say_that_they_are_synthetic_and_figures_have_every_format(results):
    for name in ("report.html", "tables/table1.md", "tables/table1.tex", "tables/table1.csv", "figures/table1.svg"):
        assert "synthetic" in (results / name).read_text(encoding="utf-8")
    names = {figure["name"] for figure in json.loads((results / "figures/captions.json").read_bytes())}
    assert names >= {"summary", "table1", "map-figure10", "map-figure11", "loss", "study-dim-demo"}
    assert all(
        (results / f"figures/{name}.{kind}").stat().st_size for name in names for kind in ("png", "svg", "pdf", "csv")
    )
    assert "not in the model: neliö, kolmio" in set(pd.read_csv(results / "tables/analogies.csv")["note"])
    assert pd.read_csv(results / "tables/summary.csv").query("model == 'quick'")["seeds"].eq(2).all()


def test_words_stay_text_in_tables(hostile):
    ranks = pd.read_csv(hostile / "tables/ranks.csv", keep_default_na=False)
    assert (list(ranks["query"]), list(ranks["target"])) == ([HOSTILE, "nan"], ["'=1+1", "$x_{"])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_latex_tables_compile_and_fit_the_page(results, hostile, tmp_path):
    tables = "".join((folder / "tables/table1.tex").read_text(encoding="utf-8") for folder in (results, hostile))
    (tmp_path / "a.tex").write_text(
        rf"\documentclass{{article}}\begin{{document}}{tables}\end{{document}}", encoding="utf-8"
    )
    assert (
        "Overfull" not in call("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex", cwd=tmp_path).stdout
    )


def test_report_grid_searches_sorts_and_shows_neighbours(results, page):
    page.goto((results / "report.html").as_uri())
    rows = page.locator("#grid tbody tr")
    expect(rows).to_have_count(52)
    page.get_by_role("button", name="w2v-d25", exact=True).click()
    ranks = [int(text) for text in page.locator("#grid tbody td:nth-child(3)").all_inner_texts()]
    assert ranks == sorted(ranks)
    page.fill("#search", "HAUVA")
    expect(rows).to_have_count(1)
    rows.click()
    neighbours = finvec.load(results / "models/demo/w2v-d25").similar("koira")
    nearest = ", ".join(f"{found.word} ({found.count})" for found in neighbours)
    expect(page.locator("#pair-rows tr").first).to_contain_text(nearest)


def test_report_shows_markup_as_text(hostile, page):
    page.goto((hostile / "report.html").as_uri())
    page.locator("#grid tbody tr").first.click()
    expect(page.locator("#pair-title")).to_have_text(f"{HOSTILE} → =1+1")
