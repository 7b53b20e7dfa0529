"""The tables of a study, from results that are made in the test."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from conftest import random_vectors

from finvec.config.model_id import ModelId
from finvec.config.schema import corpora, models
from finvec.config.schema.study import Study
from finvec.corpus.tokenized import CorpusStats, Origin, Tally
from finvec.errors import FinvecError
from finvec.evaluation.direct import evaluate_models
from finvec.evaluation.examiner import rank_model
from finvec.evaluation.outcomes import PROTOCOLS, Outcome, Ranks
from finvec.evaluation.tests import items
from finvec.evaluation.tests.items import Item
from finvec.report.examples import Answers
from finvec.report.results import ReferenceStatus, Results
from finvec.report.tables.compute import compute_tables, write_tables
from finvec.report.tables.selection import check_selection
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors

FIWIKI = Origin(wikipedia="fiwiki", date="20261201")


def pairs(name="t", size=100, sections=("all",), **options):
    found = [Item(section, [f"q{at}"], [f"t{at}"]) for section in sections for at in range(size)]
    return items.Test(name, "pairs", found, **options)


def hits(count, size=100):
    return [Outcome(True, {"thesis": 1 if at < count else 50}) for at in range(size)]


def unknown(size=100):
    return [Outcome(False, unranked="unknown query") for _ in range(size)]


def results_of(tests, outcomes, texts=None, trained=(), origin=FIWIKI, protocols=("thesis",), **settings):
    """`outcomes(run, test)` is what a run made of a test. None stands for a reference that could not be had."""
    texts = [{"name": "c", "path": "c.txt"}] if texts is None else texts
    study = Study(
        corpora=[corpus for entry in texts for corpus in corpora.expand(entry)],
        models=[point for entry in trained for point in models.expand({"method": "word2vec"} | entry)],
        tests=[{"name": test.name, "path": "t.txt"} for test in tests],
        **settings,
    )
    stats = {}
    for corpus in study.corpora:
        size = Tally(kept=corpus.max_words or 9000, dropped={})
        facts = {"pages": size, "words": size, "lines": 1, "types": 1, "sha256": ""}
        stats[corpus.name] = CorpusStats(language="fi", options=corpus.token_options(), sources=[origin], **facts)
    runs = [run for run in study.runs() if outcomes(run, tests[0]) is not None]
    had = {run.model for run in runs}
    return Results(
        study=study,
        tests=tests,
        corpora=stats,
        references={
            r.name: ReferenceStatus(source="r", error=None if r.name in had else "404") for r in study.references
        },
        cards={run.id: Card(seeded=True) for run in runs},
        ranks={
            run.id: [Ranks(protocols=list(protocols), changed={}, outcomes=outcomes(run, test)) for test in tests]
            for run in runs
        },
        examples=Answers(),
    )


def rated(name, human):
    return items.Test(name, "similarity", [Item("all", ["a", "b"], [], score) for score in human])


def cosines(values):
    return [Outcome(False) if np.isnan(value) else Outcome(True, cosine=value) for value in values]


def test_the_best_is_the_winner_of_the_paired_comparison():
    """`narrow` knows only the 100 easy pairs, so its own score is higher. `wide` beats it on those very pairs."""
    rng = np.random.default_rng(0)
    human, easy = rng.normal(size=400), np.arange(400) < 100
    found = {
        "narrow": np.where(easy, human + rng.normal(0, 0.8, 400), np.nan),
        "wide": human + rng.normal(0, np.where(easy, 0.2, 3)),
    }
    trained = [{"name": name} for name in found]
    tables = compute_tables(results_of([rated("t", human)], lambda run, _: cosines(found[run.model]), trained=trained))
    narrow, wide = tables.files["table1"].itertuples()
    assert narrow.score > wide.score
    assert (pd.isna(narrow.mark), wide.mark) == (True, "best")
    verdict = tables.headlines[0].verdict
    assert (verdict.beaten, verdict.highest) == ([ModelId("c", "narrow")], False)
    row = tables.files["comparisons"].iloc[0]
    assert (row["model"], row["baseline"], row["n"], row["difference"] < 0) == ("narrow", "c/wide", 100, True)


@pytest.mark.parametrize(
    ("first", "second", "scope"), [(1, 1, "runs"), ([1, 2, 3], 1, "runs"), ([1, 2, 3], [1, 2], "recipes")]
)
def test_only_several_seeds_on_every_side_speak_of_recipes(first, second, scope):
    trained = [{"name": "a", "seed": first}, {"name": "b", "seed": second}]
    results = results_of(
        [pairs()],
        lambda run, _: hits(70 if run.configuration == "a" else 20),
        trained=trained,
        references=[{"name": "turku"}],
    )
    tables = compute_tables(results)
    assert tables.headlines[0].verdict.scope == scope
    assert set(tables.files["table1"]["scope"]) == {scope}
    assert tables.files["comparisons"].query("model == 'b'")["scope"].iloc[0] == scope


THESIS_MODEL = {"name": "w2v", "engine": "gensim", "dim": 75, "window": 6, "negative": 6, "min_count": 2}


def published(test=None, corpus=None, model=None, **options):
    """The published figures in the study's own rows of table1.csv, and the number of rows that stand apart."""
    test = pairs(sections=("synonym", "semantic"), **({"known": "thesis"} if test is None else test))
    texts = [{"name": "c", "wikipedia": "latest"} | (corpus or {})]
    results = results_of([test], lambda *_: hits(9, 200), texts, [THESIS_MODEL | (model or {})], **options)
    table = compute_tables(results).files["table1"]
    return table.query("corpus == 'c'")["published"].dropna().tolist(), (table["corpus"] == "thesis").sum()


@pytest.mark.parametrize("model", [{}, {"engine": "fast"}, {"seed": [1, 2]}, {"epochs": 5}])
def test_published_figures_stand_beside_the_thesis_own_experiment(model):
    assert published(model=model) == ([21.33, 48.00], 10)


def test_a_saved_copy_of_the_whole_dump_is_the_wikipedia_too():
    assert published(origin=Origin(files="fiwiki-20231001-pages-articles.xml.bz2")) == ([21.33, 48.00], 10)


@pytest.mark.parametrize(
    "change",
    [
        {"origin": Origin(files="forum.txt")},
        {"origin": Origin(files="fiwiki-20231001-pages-articles1.xml-p1p9.bz2")},
        {"origin": Origin(wikipedia="svwiki", date="20261201")},
        {"corpus": {"max_words": 1000}},
        {"corpus": {"hyphens": "keep"}},
        {"corpus": {"lemmas": True}},
        {"model": {"epochs": 10}},
        {"model": {"center": True}},
        {"test": {}},
        {"test": {"known": "thesis", "top": 20}},
    ],
)
def test_published_figures_stand_apart_from_any_other(change):
    assert published(**change) == ([], 12)


def test_a_model_that_knows_nothing_has_no_score_in_any_table(tmp_path):
    trained = [{"name": "w", "dim": [1, 2, 3]}]
    results = results_of([pairs()], lambda run, _: unknown() if run.model == "w-d1" else hits(0), trained=trained)
    write_tables(results, tmp_path)
    for name in ("scores", "summary", "table1", "curves", "protocols", "study-dim"):
        table = pd.read_csv(tmp_path / f"{name}.csv")
        scores, ignorant = table["thesis" if name == "protocols" else "score"], table["model"] == "w-d1"
        assert scores[ignorant].isna().all(), name
        assert set(table["note"][ignorant]) == {"the model knows none of the items"}, name
        assert scores[~ignorant].iloc[0] == 0, name
    assert "w-d1" not in (tmp_path / "comparisons.csv").read_text()
    shared = pd.read_csv(tmp_path / "scores.csv").query("protocol == 'shared' and model == 'w-d2'")
    assert set(shared["n"]) == {100}


def test_each_axis_has_a_column_and_a_study():
    texts = [{"name": "c", "path": "c.txt", "max_words": [1000, 4000], "seed": [1, 2]}]
    trained = [{"name": "w", "method": ["word2vec", "glove"], "dim": [8, 16], "seed": [1, 2]}, {"name": "plain"}]
    results = results_of([pairs(size=10)], lambda run, _: hits(4 if "4000" in run.corpus else 1, 10), texts, trained)
    files = compute_tables(results).files
    scores = files["scores"].set_index(["corpus", "model"])[["max_words", "corpus_seed", "dim", "method", "seed"]]
    rows = dict(zip(scores.index, scores.to_numpy().tolist()))
    assert rows["c-max_words4000-seed1", "w-d8-methodglove-seed2"] == [4000, 1, 8, "glove", 2]
    assert rows["c-max_words1000-seed2", "plain"] == [1000, 2, 100, "word2vec", 1]
    assert "seed" not in files["summary"]
    assert set(files["comparisons"]["model_method"]) == {"word2vec", "glove"}
    assert set(files["comparisons"]["method"]) <= {"paired t", "exact McNemar"}
    assert {name for name in files if name.startswith("study-")} >= {"study-max_words", "study-dim", "study-method"}
    line = files["study-max_words"].query("series == 'c-seed1/plain'")
    assert line[["value", "score"]].to_numpy().tolist() == [[1000, 10], [4000, 40]]


def test_select_reports_the_winner_of_one_section_on_the_others():
    scores = {"a": (60, 20), "b": (30, 90), "turku": (99, 99)}

    def outcomes(run, test):
        on_dev, elsewhere = scores[run.model]
        return hits(on_dev) + hits(elsewhere) if test.name == "t" else hits(elsewhere + 1)

    tests, trained = [pairs(sections=("dev", "test")), pairs("other")], [{"name": "a"}, {"name": "b"}]
    tables = compute_tables(
        results_of(tests, outcomes, trained=trained, references=[{"name": "turku"}], select="t/dev")
    )
    assert tables.files["selection"][["model", "test", "section", "score", "role"]].to_numpy().tolist() == [
        ["a", "t", "dev", 60, "chosen on"],
        ["a", "t", "test", 20, "held out"],
        ["a", "other", "all", 21, "held out"],
    ]
    assert tables.selection.standing.verdict.beaten == [ModelId("c", "b")]


@pytest.mark.parametrize("select", ["t/dve", "t"])
def test_select_must_name_a_section(select):
    with pytest.raises(FinvecError, match="t/dev"):
        check_selection(select, [pairs(sections=("dev", "test"))])


@pytest.mark.parametrize("had", [{"turku"}, set()])
def test_a_study_of_references_alone(tmp_path, had):
    references = [{"name": "turku"}, {"name": "facebook"}]
    results = results_of(
        [pairs()], lambda run, _: hits(30) if run.model in had else None, texts=[], references=references, select="t"
    )
    write_tables(results, tmp_path)
    table = pd.read_csv(tmp_path / "table1.csv").set_index("model")
    assert table["score"].dropna().to_dict() == dict.fromkeys(had, 30)
    assert table.loc["facebook", "note"] == "not scored: 404"


def test_models_that_beat_each_other_in_a_circle_have_no_best():
    """Each knows two thirds of the pairs. It is good on one third, and the next model is good on the other."""
    rng = np.random.default_rng(0)
    human, third = rng.normal(size=300), np.arange(300) // 100

    def outcomes(run, _):
        own = "abc".index(run.model)
        return cosines(np.select([third == own, third == (own + 1) % 3], [human, -human], np.nan))

    tables = compute_tables(results_of([rated("t", human)], outcomes, trained=[{"name": name} for name in "abc"]))
    assert tables.headlines[0].verdict is None
    assert tables.files["table1"]["mark"].isna().all()


def test_equal_scores_share_the_mark():
    scores, trained = {"a": 50, "b": 50, "c": 48}, [{"name": name} for name in "abc"]
    tables = compute_tables(results_of([pairs()], lambda run, _: hits(scores[run.model]), trained=trained))
    assert tables.files["table1"]["mark"].tolist() == ["best", "best", "tied"]


def test_lookalikes_by_the_frequency_of_the_query():
    found = [
        Outcome(True, {"thesis": 1}, query_count=n, lookalikes=share) for n, share in [(4, 1), (100, 0.1), (999, 0.3)]
    ]
    table = compute_tables(
        results_of([pairs(size=3)], lambda *_: found, trained=[{"name": "m"}], protocols=["thesis", "unlike"])
    ).files["lookalikes"]
    assert table[["frequency", "n", "score"]].round().to_numpy().tolist() == [["0–4", 1, 100], ["100–999", 2, 20]]


def test_a_study_and_a_direct_evaluation_give_the_same_numbers():
    vectors = {}
    for seed, name in enumerate("ab"):
        made = random_vectors(200 - 30 * seed, 4, seed)
        card = Card(name=name, corpus="c", language="xx")
        vectors[name] = Vectors(list(made), np.array(list(made.values())), card, np.arange(len(made), 0, -1))
    words = np.random.default_rng(0).choice(vectors["a"].words, (150, 2)).tolist()
    test = items.Test("t", "pairs", [Item("all", [query], [target]) for query, target in words])
    results = results_of([test], lambda *_: [], trained=[{"name": name} for name in vectors])
    results = replace(results, ranks={run.id: rank_model(vectors[run.model], [test], {}, 50) for run in results.runs})
    files = compute_tables(results).files
    direct = evaluate_models(list(vectors.values()), test, PROTOCOLS, frequent_words=50)
    assert files["scores"]["protocol"].nunique() == 7
    pd.testing.assert_frame_equal(direct.score_frame(), files["scores"])
    pd.testing.assert_frame_equal(direct.comparison_frame(), files["comparisons"])
