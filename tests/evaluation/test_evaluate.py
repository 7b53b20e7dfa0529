import json

import numpy as np
import pytest
from conftest import finvec, random_vectors, write_vectors
from gensim.models import KeyedVectors

from finvec import evaluate, load
from finvec.config.schema.examples import Examples
from finvec.config.schema.study import Run
from finvec.config.schema.tokens import TokenOptions
from finvec.evaluation.direct import evaluate_models
from finvec.evaluation.examiner import Examiner, rank_model
from finvec.evaluation.inflections import Inflections
from finvec.evaluation.outcomes import read_ranks, write_ranks
from finvec.evaluation.scores.frames import score_row
from finvec.evaluation.tests import items
from finvec.evaluation.tests.read import read_test
from finvec.report.examples import Answers, ask_examples
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return write_vectors(tmp_path_factory.mktemp("vectors") / "a.vec", random_vectors(600, 6))


@pytest.fixture(scope="module")
def keyed(file):
    return KeyedVectors.load_word2vec_format(file)


def score(vectors, test, protocols=()):
    return [score_row(found) for found in evaluate_models([vectors], test, protocols).scores()]


def write(folder, rows, start=""):
    (folder / "test.txt").write_text(start + "".join(" ".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return folder / "test.txt"


def test_hits_and_reciprocal_ranks_equal_gensims(file, keyed, tmp_path):
    places = np.arange(100) % 25
    pairs = [(query, keyed.most_similar(query, topn=25)[place][0]) for query, place in zip(keyed.index_to_key, places)]
    path = write(tmp_path, [*pairs, ("tuntematon", "aaab"), ("aaab", "tuntematon"), ("aaab", "AAAB")])
    accuracy, reciprocal = json.loads(finvec("evaluate", file, path, "--top", 7, "--json").stdout)
    assert [accuracy[key] for key in ("section", "protocol", "n", "covered", "hits")] == ["all", "thesis", 103, 101, 28]
    assert (reciprocal["score"], reciprocal["hits"]) == (pytest.approx((1 / (places + 1)).sum() / 103), None)


def test_correlation_equals_gensims(file, keyed, tmp_path):
    rng = np.random.default_rng(0)
    pairs = [(*rng.choice(keyed.index_to_key, 2), rng.integers(6)) for _ in range(80)] + [("aaab", "tuntematon", 3)]
    (row,) = score(load(file), read_test([write(tmp_path, pairs)], "t"))
    assert (row["n"], row["covered"]) == (81, 80)
    assert row["score"] == pytest.approx(keyed.evaluate_word_pairs(tmp_path / "test.txt", " ")[1].statistic)


def test_analogies_equal_gensims(file, keyed, tmp_path):
    rng, questions = np.random.default_rng(0), []
    for at in range(90):
        a, b, c = rng.choice(keyed.index_to_key, 3, replace=False)
        questions.append((a, b, c, keyed.most_similar([b, c], [a])[at % 3 // 2][0]))
    path = write(tmp_path, [*questions, ("aaab", "aaac", "aaad", "tuntematon")], ": all\n")
    rows = {row["protocol"]: row for row in score(load(file), read_test([path], "t"))}
    assert rows["thesis"]["score"] == pytest.approx(100 * keyed.evaluate_word_analogies(path, dummy4unknown=True)[0])
    assert rows["3cosmul"]["hits"] == sum(keyed.most_similar_cosmul([b, c], [a])[0][0] == d for a, b, c, d in questions)
    plain = [next(word for word, _ in keyed.most_similar(c) if word not in (a, b)) == d for a, b, c, d in questions]
    assert rows["no-offset"]["hits"] == sum(plain)


def test_intrusion_equals_gensims(file, keyed, tmp_path):
    for name, first in (("one", "aaab"), ("two", "aaac")):
        (tmp_path / f"INTR_{name}.txt").write_text("\n".join(word for word, _ in keyed.most_similar(first, topn=150)))
    test = read_test(sorted(tmp_path.glob("INTR_*")), "t")
    hits = sum(row["hits"] for row in score(load(file), test))
    assert hits == sum(keyed.doesnt_match(item.words) == item.targets[0] for item in test.items) < len(test.items)


def test_protocols_and_causes_on_a_worked_example(tmp_path):
    angles = {"juosta": 0, "talo": 90, "kävellä": 30, "juoksi": 5, "juosten": 10, "käveli": 20, "Oulu": 95, "oulu": 200}
    vectors = load(
        write_vectors(
            tmp_path / "a.vec", {w: (np.cos(np.radians(a)), np.sin(np.radians(a))) for w, a in angles.items()}
        )
    )
    pairs = [("juosta", "kävellä"), ("juosta", "talo"), ("uida", "talo"), ("talo", "koti"), ("TALO", "OULU")]
    test = read_test([write(tmp_path, pairs)], "t", top=2)
    lemmas = {"juoksi": "juosta", "juosten": "juosta", "käveli": "kävellä"}
    result = Examiner(vectors, Inflections(vectors.index, lemmas, "fi"), 4).examine(test)
    outcomes = result.outcomes
    assert outcomes[0].ranks == {"thesis": 4, "unlike": 4, "frequent": 2, "lemma": 1, "lemma-frequent": 1}
    assert outcomes[0].inflections == 2 / 6
    causes = ["crowded out by inflections", "too far", "unknown query", "unknown target", None]
    assert [outcome.cause_of_miss(2) for outcome in outcomes] == causes
    assert result.changed == {"TALO": "talo", "OULU": "Oulu"}


def test_ties_rank_as_the_list_that_a_user_sees(tmp_path):
    vectors = load(write_vectors(tmp_path / "a.vec", dict.fromkeys("wxyz", (1, 0))))
    assert [found.word for found in vectors.similar("x", 2)] == ["w", "y"]
    assert score(vectors, read_test([write(tmp_path, [("x", "y"), ("x", "z")])], "t", top=2))[0]["hits"] == 1


def on_a_circle(angles, counts=None, **card):
    """A model whose words, the commonest first, lie at these angles in degrees."""
    radians = np.radians(list(angles.values()))
    matrix = np.stack([np.cos(radians), np.sin(radians)], axis=1).astype(np.float32)
    return Vectors(list(angles), matrix, Card(**card), None if counts is None else np.array(counts))


def pair_test(*pairs, top=1):
    return items.Test("t", "pairs", [items.Item("all", [query], targets) for query, *targets in pairs], top=top)


def row_of(rows, protocol, metric="accuracy"):
    return next(row for row in rows if (row["protocol"], row["metric"]) == (protocol, metric))


def test_attested_needs_five_of_the_query_and_of_a_target():
    vectors = on_a_circle({"talo": 0, "koti": 10, "auto": 90, "kärry": 100}, counts=[9, 5, 5, 4])
    counted = [("talo", "koti"), ("koti", "auto"), ("auto", "kärry", "talo")]
    left_out = [("auto", "kärry"), ("kärry", "auto"), ("talo", "uusi"), ("talo", "talo")]
    row = row_of(score(vectors, pair_test(*counted, *left_out), ["attested"]), "attested")
    assert (row["n"], row["hits"]) == (3, 2)


def test_unlike_and_lookalikes_on_a_worked_example():
    vectors = on_a_circle({"koira": 0, "Koiras": 5, "hauva": 20, "sekakoira": 40, "koi": 170})
    test = pair_test(("koira", "koiras"), ("koira", "koiras", "hauva"), ("KOIRA", "koi"), ("koira", "koiras", "rakki"))
    rows = score(vectors, test, ["unlike"])
    assert row_of(rows, "thesis")["hits"] == 3
    assert [row_of(rows, "unlike")[key] for key in ("n", "covered", "hits")] == [3, 2, 0]
    assert row_of(rows, "unlike", "mrr")["score"] == pytest.approx((1 / 2 + 1 / 4 + 0) / 3)
    assert row_of(rows, "thesis", "lookalikes")["score"] == 50


CASED = {"Helsinki": 0, "koira": 100, "Turku": 10, "oulu": 50, "Koira": 101, "kissa": 110}
CASED |= {"TURKU": 4, "HELSINKI": 1, "Oulu": 15, "helsinki": 180}


@pytest.mark.parametrize("tokens", [None, TokenOptions(case="keep")], ids=["from elsewhere", "case: keep"])
def test_the_casings_of_a_word_are_one_word(tokens):
    vectors = on_a_circle(CASED, counts=[50, 40, 30, 4, 4, 3, 3, 2, 2, 1], tokens=tokens)
    test = pair_test(("helsinki", "oulu"), ("koira", "kissa"), ("Koira", "koira"), ("oulu", "turku"))
    first, second, same, last = Examiner(vectors).examine(test).outcomes
    assert (first.rank, first.neighbours) == (2, ["Turku", "oulu", "koira", "kissa"])
    assert (second.rank, same.cause_of_miss(10)) == (1, "same word")
    assert (last.query_count, last.target_count) == (6, 33)
    analogy = items.Test("a", "analogy", [items.Item("all", ["koira", "kissa", "helsinki"], ["turku"])])
    (outcome,) = Examiner(vectors).examine(analogy).outcomes
    assert (outcome.rank, outcome.neighbours) == (1, ["Turku", "oulu"])


def test_examples_list_each_word_once_and_say_what_is_missing():
    sums = [{"expression": "koira - koira"}, {"expression": "koira + susi"}]
    examples = Examples(neighbours=["helsinki", "susi"], analogies=sums)
    answers = ask_examples(examples, [Run("references", "r", "r")], lambda _: on_a_circle(CASED))
    answers = Answers.model_validate_json(answers.model_dump_json())
    assert [found.word for found in answers.neighbours[0].nearest] == ["TURKU", "Oulu", "koira", "kissa"]
    assert answers.neighbours[1].missing == answers.analogies[1].missing == ["susi"]
    assert "cancel out" in answers.analogies[0].note


def test_a_model_that_knows_nothing_of_a_test_has_no_score():
    rows = score(on_a_circle({"dog": 0, "cat": 10}), pair_test(("koira", "kissa"), ("dog", "kissa")))
    assert {(row["score"], row["ci_high"], row["note"]) for row in rows} == {
        (None, None, "the model knows none of the items")
    }


def test_models_with_equal_or_empty_names_are_told_apart():
    near, far = {"a": 0, "b": 10, "c": 90}, {"a": 0, "b": 90, "c": 10}
    models = [on_a_circle(near, name="m"), on_a_circle(far, name="m"), on_a_circle(far), on_a_circle(far, name="own")]
    evaluation = evaluate_models(models, pair_test(("a", "b")))
    accuracies = evaluation.score_frame().query("metric == 'accuracy'").set_index("model")["score"]
    assert accuracies.to_dict() == {"m#1": 100, "m#2": 0, "model#3": 0, "own": 0}
    assert set(evaluation.comparison_frame()["baseline"]) == {"m#1"}


def test_stored_ranks_come_back_whole_and_hold_no_names(tmp_path):
    test = pair_test(("helsinki", "oulu"), ("susi", "koira"), ("koira", "susi"))
    test.name = "chosen-name"
    (ranks,) = rank_model(on_a_circle(CASED, name="chosen-name"), [test], {}, 3)
    write_ranks(tmp_path / "ranks.json", ranks)
    assert read_ranks(tmp_path / "ranks.json") == ranks
    assert "chosen-name" not in (tmp_path / "ranks.json").read_text()


def test_each_of_several_models_is_scored_by_the_lemmas_of_its_own_words(tmp_path):
    (tmp_path / "pairs.txt").write_text("koira kissa\n")
    matrix = np.array([[1, 0], [0.9, 0.1], [0.8, 0.2], [0, 1]], np.float32)
    hit, miss = ["koira", "koiran", "kissoille", "kissa"], ["koira", "talon", "kissoille", "kissa"]
    models = [Vectors(words, matrix) for words in (hit, hit, miss, hit)]
    scores = evaluate(models, tmp_path / "pairs.txt", top=1, protocols=["lemma"])
    assert scores.query("protocol == 'lemma' and metric == 'accuracy'")["hits"].tolist() == [1, 1, 0, 1]
