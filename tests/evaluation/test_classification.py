"""Labelled texts: how they are read, and that the scores are honest."""

import csv
import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from conftest import SHARED, finvec, needs_shared, random_vectors, write_vectors
from scipy.stats import binomtest

from finvec import evaluate
from finvec.config.schema.tests import TestEntry as Settings
from finvec.errors import FinvecError
from finvec.evaluation.examiner import with_baselines
from finvec.evaluation.tests.read import read_test

WORDS = list(random_vectors(400, 1))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    """The words of even and of odd number lie on opposite sides."""
    vectors = random_vectors(400, 8)
    for number, word in enumerate(WORDS):
        vectors[word][0] = 9 * (-1) ** number
    return write_vectors(tmp_path_factory.mktemp("model") / "sides.vec", vectors)


def write(path, rows):
    pd.DataFrame(rows, columns=["text", "label"]).to_csv(path, index=False)
    return path


def by_side(words):
    return [(f"{word} {word}.", ["even", "odd"][number % 2]) for number, word in enumerate(words)]


def test_vectors_label_words_that_tf_idf_has_never_seen(model, tmp_path):
    write(tmp_path / "train.csv", by_side(WORDS[:100]))
    write(tmp_path / "test.csv", by_side(WORDS[100:160]))
    done = finvec("evaluate", model, tmp_path, "--task", "classification", "--csv")
    vectors, baseline = csv.DictReader(io.StringIO(done.stdout))
    assert [vectors[key] for key in ("model", "section", "n", "hits", "difference")] == [
        "sides.vec",
        "test",
        "60",
        "60",
        "",
    ]
    assert (baseline["model"], baseline["hits"], float(baseline["difference"])) == ("TF-IDF", "30", -50)
    assert float(baseline["ci_low"]) == pytest.approx(100 * binomtest(30, 60).proportion_ci(method="wilson").low, 1e-5)
    assert float(baseline["p_adjusted"]) == pytest.approx(binomtest(0, 30).pvalue, 1e-5)


def test_folds_give_chance_for_random_labels_even_if_each_text_is_there_thrice(model, tmp_path):
    rng = np.random.default_rng(0)
    rows = [(word, rng.choice(["a", "b"])) for word in WORDS[:120]] * 3
    scores = evaluate(model, write(tmp_path / "texts.csv", rows))
    assert list(scores["n"]) == [360, 360] and scores["score"].between(35, 65).all()
    assert (scores["ci_high"] - scores["ci_low"] > 15).all()  # as for 120 texts


def test_the_seed_fixes_the_folds_and_the_curve_rises_to_the_score(tmp_path):
    rng = np.random.default_rng(0)
    rows = [(" ".join(rng.choice(WORDS[n % 2 : 200 : 2], 3)), n % 2) for n in range(200)]

    def outcomes(seed):
        test = read_test([write(tmp_path / "a.csv", rows)], "t", "classification", settings={"seed": seed, "folds": 2})
        return with_baselines(test).baselines["TF-IDF"].outcomes

    first = outcomes(1)
    assert first == outcomes(1) != outcomes(2)
    curve = pd.DataFrame(outcome.learning for outcome in first).mean()
    assert list(curve.index) == [30, 100] and curve[30] < curve[100] == np.mean([o.rank == 1 for o in first])


ROWS = [('"Hyvä", hän sanoi; ja lähti.', "a"), ('#metoo on 5" aihe', "b"), ("Kolmas lause", "a"), ("Neljäs", "B")]
TABLE = pd.DataFrame(ROWS, columns=["Teksti", "luokka"])
SAVERS = {
    "excel.csv": lambda path: TABLE.to_csv(path, sep=";", encoding="cp1252", lineterminator="\r\n"),
    "bare.tsv": lambda path: path.write_text("".join(f"{label}\t{text}\n" for text, label in ROWS), "utf-8"),
    "other names.csv.gz": lambda path: TABLE.set_axis(["viesti", "puolue"], axis=1).to_csv(path, index=False),
    "titled.csv": lambda path: path.write_text("Aineisto 1\n\n" + TABLE.to_csv(index=False), "utf-8"),
    "lines.jsonl": lambda path: TABLE.to_json(path, orient="records", lines=True),
    "book.xlsx": lambda path: TABLE.to_excel(path, index=False),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_way_to_save_the_texts_gives_the_same_items(name, tmp_path):
    SAVERS[name](tmp_path / name)
    test = read_test([tmp_path / name], "t", "classification", settings={"folds": 2})
    found = [(item.words[0].replace('"', ""), *item.targets) for item in test.items]
    assert found == [(text.replace('"', ""), label.lower()) for text, label in ROWS]


GOOD = "text,label\n" + "".join(f"teksti {n},{n % 2}\n" for n in range(10))


@pytest.mark.parametrize(
    ("files", "columns", "message"),
    [
        ({"a.csv": GOOD + "yksi,\n"}, None, "a.csv:12: the row has no label"),
        ({"a.csv": GOOD + "yksi, kaksi,1\n"}, None, "a.csv:12: .*expected 2 cells, found 3"),
        ({"a.csv": GOOD}, ["label", "text"], "have 10 labels"),
        ({"a.csv": GOOD}, ["text", "lable"], "Did you mean 'label'"),
        ({"a.csv": "a,b,c\n1,2,3\n4,5,6\n"}, None, "which columns"),
        ({"a.csv": GOOD.replace(",1", ",0")}, None, "have 1 labels"),
        ({"a.jsonl": json.dumps({"text": "a", "label": 1}) + "\n{"}, None, "a.jsonl:2"),
        ({"train.csv": GOOD, "other.csv": GOOD}, None, "expected files named train and test"),
        ({"train.csv": GOOD, "test.csv": GOOD.replace(",1", ",y").replace(",0", ",n")}, None, "no text to score"),
    ],
)
def test_bad_files_are_refused(files, columns, message, tmp_path):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(FinvecError, match=message):
        read_test([tmp_path / name for name in files], "t", "classification", columns=columns)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"task": "clasification"}, "Did you mean 'classification'"),
        ({"task": "classification", "settings": {"fold": 3}}, "Did you mean 'folds'"),
        ({"task": "classification", "settings": {"folds": "many"}}, "Expected a value like 5"),
        ({"task": "pairs", "settings": {"folds": 3}}, "has none"),
    ],
)
def test_bad_settings_are_refused(entry, message):
    with pytest.raises(ValueError, match=message):
        Settings(name="t", path="t.csv", **entry)


@needs_shared
@pytest.mark.parametrize(("name", "sizes"), [("sib-200", (701, 204, 99)), ("ministers", (49_106, 3000, 3000))])
def test_the_known_tests_need_no_settings(name, sizes):
    test = read_test(sorted((SHARED / "data/labelled" / name).iterdir()), "any")
    assert (test.known, len(test.training), *(test.in_section(part).sum() for part in ("test", "dev"))) == (
        name,
        *sizes,
    )


@pytest.mark.parametrize("above", ["", "Palaute 2024,\n,\n", "# Exported: 2019-02-26\n# Source: x\n", "sep=,\n"])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_a_usual_header_shows_the_task_also_under_a_title(tmp_path, above, suffix):
    path = tmp_path / f"texts{suffix}"
    if suffix == ".csv":
        path.write_text(above + GOOD)
    else:
        book = openpyxl.Workbook()
        for cells in csv.reader((above + GOOD).splitlines()):
            book.active.append(cells)
        book.save(path)
    test = read_test([path], "texts")
    assert test.task == "classification"
    assert sorted((item.words[0], item.targets[0]) for item in test.items) == [
        (f"teksti {n}", str(n % 2)) for n in range(10)
    ]


def test_a_pair_of_words_that_could_be_a_header_stays_a_pair(tmp_path):
    (tmp_path / "pairs.csv").write_text("koira,hauva\nteksti,aihe\nkissa,kisu\ntalo,rakennus\n")
    test = read_test([tmp_path / "pairs.csv"], "pairs")
    assert test.task == "pairs" and len(test.items) == 4
