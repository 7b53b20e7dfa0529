"""Counts, groups of words, axes, and tables for R and spreadsheets."""

import io
import pickle

import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, random_vectors, write_vectors
from scipy import stats
from typer.testing import CliRunner

from finvec import FinvecError, UnknownWordError, load
from finvec.apps.word_lists import parse_poles, read_word_file
from finvec.cli import app
from finvec.vectors.model import Vectors

LEMMA_MODEL = ROOT / "tests/models/format-1"
ROWS = random_vectors(60, 8)
WORDS = list(ROWS)
UNITS = {word: row / np.linalg.norm(row) for word, row in ROWS.items()}
POLES = list(zip(WORDS[:5], WORDS[5:10]))


@pytest.fixture
def model():
    """The counts run from 600 down to 10."""
    return Vectors(WORDS, np.array(list(ROWS.values())), counts=np.arange(600, 0, -10))


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def table_of(*arguments):
    return pd.read_csv(io.StringIO(run(*arguments, "--csv").stdout))


def test_a_neighbour_is_a_pair_that_knows_its_count(model):
    near = model.similar(WORDS[0])
    assert [found.count for found in near] == [600 - 10 * WORDS.index(word) for word, _ in near]
    assert pickle.loads(pickle.dumps(near))[0].count == near[0].count


@pytest.mark.filterwarnings("error")
def test_only_a_rare_query_is_warned_of(model, tmp_path):
    model.similar(WORDS[-5])
    with pytest.warns(UserWarning, match="only 40 times, which is too rare"):
        model.similar(WORDS[-4])
    model.save(tmp_path / "m")
    assert "only 40 times" in run("analogy", tmp_path / "m", f"{WORDS[0]} - {WORDS[-4]}").stderr


def test_a_group_has_gensims_neighbours(model, tmp_path):
    expected = dict(model.to_gensim().most_similar(WORDS[:3], topn=20))
    assert dict(model.similar([*WORDS[:3], WORDS[0].upper()], top=20)) == pytest.approx(expected, abs=1e-6)
    model.save(tmp_path / "m")
    assert list(table_of("similar", tmp_path / "m", *WORDS[:3], "--together", "--top", 20)["word"]) == list(expected)
    with pytest.raises(UnknownWordError, match="'absent'"):
        model.similar([WORDS[0], "absent"])
    with pytest.raises(FinvecError, match="at least one"):
        model.similar([])


def test_an_axis_gives_the_cosine_to_the_mean_direction_and_students_interval(model):
    table = model.axis([*POLES, POLES[0]], WORDS[20:23])
    directions = np.array([UNITS[second] - UNITS[first] for first, second in POLES])
    length = np.linalg.norm(directions.mean(axis=0))
    assert list(table) == ["word", "score", "low", "high", "count"] and list(table["count"]) == [400, 390, 380]
    for row in table.itertuples():
        assert row.score == pytest.approx(UNITS[row.word] @ directions.mean(axis=0) / length, abs=1e-6)
        interval = stats.ttest_1samp(directions @ UNITS[row.word] / length, 0).confidence_interval()
        assert (row.low, row.high) == pytest.approx(np.clip(interval, -1, 1), abs=1e-5)


def test_an_axis_keeps_a_row_for_an_unknown_word_and_one_pair_gives_no_interval(model):
    with pytest.warns(UserWarning, match="Not in the vocabulary: absent"):
        table = model.axis(POLES[:1], ["absent", POLES[0][1]])
    assert np.isnan(table["score"][0]) and table["score"][1] > 0 and table["low"].isna().all()


@pytest.mark.parametrize(
    ("poles", "cause"),
    [
        ([], "at least one pair"),
        (POLES[0], "pairs of words"),
        ([(WORDS[0], WORDS[0].upper())], "one word"),
        ([POLES[0], POLES[0][::-1]], "cancel out"),
        ([(WORDS[0], "absent")], "does not know 'absent'"),
    ],
)
def test_bad_poles_are_refused(model, poles, cause):
    with pytest.raises(FinvecError, match=cause):
        model.axis(poles, WORDS[20:22])


def test_poles_are_read_as_people_type_them():
    assert parse_poles("mies:nainen, poika : tyttö;") == [("mies", "nainen"), ("poika", "tyttö")]
    for text in ("mies,nainen", "mies:", "EU:n:YK", "mies:nainen poika:tyttö"):
        with pytest.raises(FinvecError, match="expected two poles"):
            parse_poles(text)


def test_the_axis_command_prints_and_draws_the_same_table(model, tmp_path):
    model.save(tmp_path / "m")
    (tmp_path / "words.txt").write_text("\n".join(WORDS[-6:]))
    poles = ",".join(map(":".join, POLES))
    command = [
        "axis",
        tmp_path / "m",
        "--poles",
        poles,
        "--words",
        tmp_path / "words.txt",
        "--plot",
        tmp_path / "a.svg",
    ]
    printed = table_of(*command)
    pd.testing.assert_frame_equal(printed, model.axis(POLES, WORDS[-6:], warn=False), check_dtype=False)
    pd.testing.assert_frame_equal(printed, pd.read_csv(tmp_path / "a.csv"))
    assert f"{WORDS[-1]} (10)" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    with pytest.raises(FinvecError, match="already exists"):
        run(*command)


@pytest.mark.parametrize(
    "content",
    [
        "koira\r\nNew York\r\n\r\n# eläimiä\r\nyö\r\nkoira\r\n",
        "word\nkoira\nNew York\nyö\n",
        "koira, New York, yö",
        "Sanalista\nid;Sana;luokka\n1;koira;a\n2;New York;b\n3;yö;c\n",
        "koira\t1,5\nNew York\t2\nyö\t3\n",
    ],
)
def test_a_word_file_is_read_as_people_save_it(tmp_path, content):
    (tmp_path / "a.txt").write_bytes(content.encode("cp1252"))
    assert read_word_file(tmp_path / "a.txt") == ["koira", "New York", "yö"]


def test_a_table_must_say_which_column_has_the_words(tmp_path):
    (tmp_path / "a.csv").write_text("koira,eläin\nauto,kone\n", encoding="utf-8")
    with pytest.raises(FinvecError, match=r"a\.csv:1: expected one word"):
        read_word_file(tmp_path / "a.csv")


def test_chosen_words_are_exported_with_their_counts(tmp_path):
    model = load(LEMMA_MODEL)
    (tmp_path / "words.txt").write_text("Koirien\nkoira haukkuu\npikajuna\n")
    done = run("export", LEMMA_MODEL, tmp_path / "a.csv", "--words", tmp_path / "words.txt")
    table = pd.read_csv(tmp_path / "a.csv", index_col="word")
    assert "Not in the vocabulary: koira haukkuu" in done.stderr
    assert list(table.index) == ["Koirien", "pikajuna"] and table["count"].fillna(0).tolist() == [100, 0]
    np.testing.assert_array_equal(table.drop(columns="count").astype(np.float32), model[["koira", "pikajuna"]])


def test_a_word_stays_text_in_a_spreadsheet(tmp_path):
    path = write_vectors(tmp_path / "a.vec", {"koira": (1, 0), '=1+1,"a"': (-1, 0.5)})
    run("export", path, tmp_path / "a.csv")
    assert list(pd.read_csv(tmp_path / "a.csv")["word"]) == ["koira", '\'=1+1,"a"']
    near = table_of("similar", path, "koira")
    assert near["word"][0] == '\'=1+1,"a"' and near["score"][0] == pytest.approx(-(1.25**-0.5), abs=1e-5)


@pytest.mark.parametrize(
    ("command", "columns"),
    [
        (["analogy", "koira + juna - auto"], ["query", "model", "rank", "word", "score", "cosine", "count"]),
        (["spell", "kiora"], ["word", "edits", "count"]),
        (["search", "koira juna"], ["query", "cosine", "count"]),
    ],
)
def test_csv_is_one_table(command, columns):
    table = table_of(command[0], LEMMA_MODEL, *command[1:])
    assert list(table) == columns and len(table) and table.notna().all(axis=None)


def test_a_model_gives_the_uses_of_a_word(tmp_path):
    (tmp_path / "a.csv").write_text("date,body\n2020,Näin koiran. Juna meni.\n", encoding="utf-8")
    table = load(LEMMA_MODEL).uses(tmp_path / "a.csv", "koira", field="body", cache=False)
    assert table[["sentence", "form", "date"]].to_numpy().tolist() == [["Näin koiran.", "koiran", "2020"]]
