import json

import numpy as np
import pytest
from conftest import ROOT, write_vectors
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from finvec import FinvecError, UnknownWordError, load
from finvec.cli import app
from finvec.config.schema.tokens import TokenOptions
from finvec.config.sums import parse_sum
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors

LEMMA_MODEL = ROOT / "tests/models/format-1"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


@pytest.mark.parametrize(
    ("asked", "word", "how"),
    [
        ("koira", "koira", "exact"),
        ("Koira", "koira", "case"),
        ("Koirien", "koira", "lemma"),
        ("pikajuna", "pikajuna", "ngrams"),
        ("koira haukkuu", "koira haukkuu", "unknown"),
        ("koira,kissa", "koira,kissa", "unknown"),
        ("koira 2", "koira 2", "unknown"),
        ("", "", "unknown"),
    ],
)
def test_lookup_says_which_word_was_found_and_how(asked, word, how):
    model = load(LEMMA_MODEL)
    found = model.lookup(asked)
    assert (found.word, found.how) == (word, how)
    if how == "unknown":
        with pytest.raises(UnknownWordError):
            model[asked]


def test_several_words_are_a_phrase_where_the_model_has_it():
    own = Vectors(["new", "new_york"], np.eye(2), Card(tokens=TokenOptions(phrases=True)))
    foreign = Vectors(["New_York", "Los Angeles"], np.eye(2))
    assert own.lookup("New York").word == "new_york"
    assert [foreign.lookup(city).word for city in ("new york", "los angeles")] == ["New_York", "Los Angeles"]
    with pytest.raises(UnknownWordError, match="several words"):
        own.similar("New Delhi")


def test_a_cased_file_answers_with_the_commonest_casing(tmp_path):
    rows = {"Helsinki": (1, 0, 0), "salo": (0, 1, 0), "Oulu": (1, 0, 1), "Salo": (1, 1, 3), "helsinki": (0, 2, 1)}
    model = load(write_vectors(tmp_path / "a.vec", rows))
    assert [model.lookup(word).word for word in ("helsinki", "HELSINKI", "Salo")] == ["Helsinki", "Helsinki", "Salo"]
    assert model.similar("helsinki")[0].word == "Oulu"
    assert model.spelling("Salo") == "salo"  # the capitals of a test's words say nothing
    np.testing.assert_array_equal(model[list(rows)], list(rows.values()))
    assert model[[]].shape == (0, 3)


def test_commands_say_what_was_looked_up(subword_model):
    assert run("similar", LEMMA_MODEL, "Koirien").stderr == "'Koirien' as koira.\nOccurrences: koira 100.\n"
    assert run("similar", LEMMA_MODEL, "koira").stderr == "Occurrences: koira 100.\n"
    assert "'kissat' as kissa" in run("analogy", LEMMA_MODEL, "kissat + juna - auto").stderr
    typo = run("similar", subword_model, "koiira").stderr
    assert "not in the vocabulary: built from n-grams. Close spellings: koira" in typo


def test_a_corrected_score_is_labelled_and_has_the_cosine_beside_it():
    model = load(LEMMA_MODEL)
    header, (word, corrected, cosine, _) = map(str.split, run("similar", LEMMA_MODEL, "koira").stdout.splitlines()[:2])
    assert header == ["word", "corrected", "cosine", "count"]
    assert (corrected, cosine) == (f"{model.similar('koira')[0].score:.3f}", f"{model.similarity('koira', word):.3f}")
    assert corrected != cosine


def test_similar_answers_for_each_word_in_each_model(word_model, subword_model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "koira").mkdir()  # a folder that is no model does not take a word's place
    answers = json.loads(run("similar", word_model, subword_model, "koira", "kissa", "--json").stdout)
    for word in ("koira", "kissa"):
        for folder in (word_model, subword_model):
            near = load(folder).similar(word)
            assert answers[word][folder.name] == [found._asdict() | {"count": found.count} for found in near]
    partly = run("similar", word_model, "xqzwv", "kissa")
    assert partly.stdout.startswith("kissa:\n") and "does not know 'xqzwv'" in str(partly.exception)
    assert "no such model" in str(run("similar", word_model, "models/mistyped", "kissa").exception)


@pytest.mark.parametrize(
    "expression",
    [
        "koira - (kissa - juna)",
        "2*koira",
        "2koira + juna",
        "koira/2",
        "koira+kissa-juna",
        "koira - koira",
        "Koirat + juna - koira - juna",
        "koira - - kissa",
        "koira +",
        "koira kissa",
        "",
    ],
)
def test_a_sum_that_is_badly_formed_or_zero_is_refused(expression):
    with pytest.raises(FinvecError):
        load(LEMMA_MODEL).analogy(expression)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([1, -1]), st.from_regex(r"[aä]{1,3}([-:]b)?", fullmatch=True)), min_size=1))
def test_a_written_sum_is_read_back(terms):
    assert parse_sum(" ".join(f"{'+' if sign > 0 else '-'} {word}" for sign, word in terms)) == terms


def test_a_word_map_keeps_the_distances_of_points_on_a_plane():
    model = Vectors(list("abcd"), np.array([[2, 0, 5], [-2, 0, 5], [0, 1, 5], [0, -1, 5]], np.float32))
    words, places, variance = model.word_map("a b c d unknown".split())
    assert words == list("abcd")
    np.testing.assert_allclose(np.abs(places), [[2, 0], [2, 0], [0, 1], [0, 1]], atol=1e-9)
    np.testing.assert_allclose(variance, [0.8, 0.2])


def test_close_spellings_mend_missing_dots_and_keep_most_of_the_word():
    words = ["ja", "ei", "se", "pouta", "porta", "posta", "polta", "poika", "poyka", "pöytä", "päämäärä"]
    model = Vectors(words, np.eye(len(words)))
    assert [model.lookup(word).close[:1] for word in ("poyta", "paamaara", "123")] == [("pöytä",), ("päämäärä",), ()]


def test_a_row_of_zeros_is_an_unknown_word(tmp_path, caplog):
    rows = {"koira": (1, 0), "auto": (0, 0), "kissa": (-1, 1)}
    from_file = load(write_vectors(tmp_path / "a.vec", rows))
    assert from_file.words == ["koira", "kissa"] and "all zeros: 1, such as 'auto'" in caplog.text
    for model in (from_file, Vectors(list(rows), np.array(list(rows.values()), np.float32))):
        assert "auto" not in model and model.find("auto") == (None, None) and model.lookup("auto").how == "unknown"
