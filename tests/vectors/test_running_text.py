"""Running text is read as the model's corpus was, while a typed query means the dictionary form."""

import numpy as np
import pandas as pd
import pytest
from conftest import make_corpus, write_vectors

from finvec import FinvecError, load
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors

TEXT = """\
Voi olla, että Matti tuli kotiin. Tulen äärellä voita sulaa, ja voin hinta nousee. Hän voi ja voit sinäkin.
Linja-auto tuli New Yorkiin. EU:n ja Itä-Suomen ﬁlosoﬁa on hyv&auml;. Sen tiesi Matti, ja se tuli selväksi.
"""
FILLER = " ".join(f"sana{first}{second}" for first in "abcdefghijklmnopqrstuvwxyz" for second in "abcdefghijklmnopqrst")


def one_hot(words, **card):
    return Vectors(list(words), np.eye(len(words), dtype=np.float32), Card(**card))


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"case": "keep", "hyphens": "keep", "colons": "keep"},
        {"case": "sentence"},
        {"lemmas": True, "hyphens": "keep", "colons": "keep"},
        {"lemmas": True, "case": "sentence"},
        {"phrases": True},
    ],
    ids=str,
)
def test_a_corpus_is_read_into_its_own_training_text(tmp_path, options):
    text = TEXT + FILLER + "\n" + "new york\n" * 9
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    corpus = TokenizedCorpus(make_corpus(tmp_path, [tmp_path / "a.txt"], **options))
    model = one_hot(corpus.vocabulary()[0], tokens=corpus.stats.options)
    model.read_forms = corpus.forms
    assert ("new_york" in model.words) == ("phrases" in options)
    assert model.read(text) == corpus.tokens.read_text(encoding="utf-8").split()


@pytest.fixture
def lemmas(tmp_path):
    model = one_hot(["voida", "voi", "koira"], tokens=TokenOptions(lemmas=True))
    model.read_forms = lambda: {"voi": "voida", "voita": "voi"}
    model.save(tmp_path / "m")
    return load(tmp_path / "m")


def test_a_form_that_is_spelt_like_another_lemma_is_what_the_corpus_made_of_it(lemmas):
    assert lemmas.embed(["Voi!", "voita"]).tolist() == [[1, 0, 0], [0, 1, 0]]
    assert lemmas.to_gensim()["voi"].tolist() == [1, 0, 0]
    assert lemmas["voi"].tolist() == lemmas.to_gensim(forms=False)["voi"].tolist() == [0, 1, 0]


def test_a_typed_query_says_when_the_corpus_read_it_otherwise(lemmas):
    for _ in range(20):  # the first look-ups search the table of forms, and later ones parse it
        assert [lemmas.lookup(word).read_as for word in ("Voi", "voita", "voida")] == ["voida", None, None]
    with pytest.warns(UserWarning, match="The corpus read that spelling as voida"):
        lemmas.similar("voi")


def test_a_file_keeps_the_compounds_and_phrases_that_it_has():
    words = ["salo", "auto", "linja-auto", "EU:n", "New_York", "New York City", "Salo", "Oulu", "2020", "vaa'an"]
    text = "Salo ja Salo. Linja‑auto, kuorma-auto, eu:n new york city ja New York oulu 2020 vaa’an"
    assert one_hot(words).read(text) == [
        *("salo", "ja", "Salo", "linja-auto", "kuorma", "auto", "EU:n"),
        *("New York City", "ja", "New_York", "Oulu", "2020", "vaa'an"),
    ]


def test_ready_made_tokens_are_looked_up_as_they_are():
    model = one_hot(["C++", "koira_N", "."], tokens=TokenOptions(tokenized=True))
    assert [model.lookup(word).how for word in model.words] == ["exact"] * 3 and "c++" not in model
    np.testing.assert_allclose(model.embed("C++ .", "plain"), [0.5**0.5, 0, 0.5**0.5])


def test_a_table_is_not_embedded_by_its_column_names():
    model, table = one_hot(["text", "koira"]), pd.DataFrame({"text": ["koira"]})
    for texts in (table, {"text": "koira"}):
        with pytest.raises(FinvecError, match="the strings themselves"):
            model.embed(texts)
    assert model.embed(table["text"]).tolist() == [[0, 1]]


@pytest.mark.parametrize("key", [None, str.lower])
def test_the_order_of_an_alphabetical_file_is_not_taken_for_frequency(tmp_path, key):
    words = sorted([*FILLER.split(), "Aalto", "Koira", "koira", "Öljy", "Turku", "äiti"], key=key)
    rows = dict(zip(words, np.random.default_rng(0).standard_normal((len(words), 4))))
    model = load(write_vectors(tmp_path / "a.vec", rows))
    with pytest.warns(UserWarning, match="alphabetical order"):
        np.testing.assert_array_equal(model.embed("Aalto äiti"), model.embed("Aalto äiti", "plain"))
    assert [model.lookup(word).word for word in ("koira", "Koira", "turku")] == ["koira", "Koira", "Turku"]


def test_ties_in_alphabetical_order_leave_a_file_in_order_of_frequency():
    words = FILLER.split()
    counts = dict(zip(words, np.random.default_rng(0).zipf(2, len(words))))
    assert one_hot(sorted(words, key=lambda word: (-counts[word], word))).is_in_frequency_order


def test_an_unseen_form_follows_a_lemma_that_the_user_moved():
    model = one_hot(["hauva", "kissa"], tokens=TokenOptions(lemmas=True))
    model.read_forms = lambda: {"koira": "hauva"}
    assert model.read("koirien") == [model.lookup("koirien").word] == ["hauva"]
