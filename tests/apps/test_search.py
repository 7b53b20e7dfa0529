import math
import os
import random
from collections import Counter

import numpy as np
import pytest
from conftest import write_vectors
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from finvec import load
from finvec.apps import search_index
from finvec.apps.search import Searcher, alternatives, corpus_lemmas, index_language
from finvec.apps.search_index import build_index, split_words
from finvec.cli import app
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Article
from finvec.usage import collection as user_files
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(user_files, "cache_folder", lambda: tmp_path / "cache/search")
    return tmp_path / "cache/search"


@pytest.fixture
def collection(tmp_path):
    texts = {"a": "Myydään ruskea lompakko.\n\nHyvä kunto.", "b": "Ruskea karhu.", "c": "Juna kulkee.", "d": " \n"}
    (tmp_path / "texts").mkdir()
    for name, text in texts.items():
        (tmp_path / f"texts/{name}.txt").write_text(text, encoding="utf-8")
    return tmp_path / "texts"


def search(*arguments):
    return CliRunner().invoke(app, ["search", *map(str, arguments)], catch_exceptions=False).stdout


def hits(model, texts, ranking, query):
    vectors = model if isinstance(model, Vectors) else load(model)
    documents = [Article(0, text, text) for text in texts]
    index = build_index(documents, index_language(vectors, ranking), known=corpus_lemmas(vectors))
    return Searcher(vectors, index, ranking).search(query, 30).hits


def test_search_finds_a_near_word_and_says_so(word_model, collection):
    printed = search(word_model, collection, "ruskea rahapussi")
    assert "rahapussi → lompakko" in printed and "Myydään ruskea lompakko. Hyvä kunto." in printed
    assert printed.index("a.txt") < printed.index("b.txt") and "c.txt" not in printed


@pytest.mark.parametrize("ranking", ["widened", "forms", "dual"])
def test_a_second_search_reads_the_kept_index(word_model, collection, monkeypatch, ranking):
    files = set(collection.iterdir())
    first = search(word_model, collection, "ruskea rahapussi", "--ranking", ranking)
    monkeypatch.setattr(search_index, "build_index", None)
    assert search(word_model, collection, "ruskea rahapussi", "--ranking", ranking) == first
    assert set(collection.iterdir()) == files


def test_a_kept_index_is_never_stale(word_model, collection):
    path = collection / "c.txt"
    assert "c.txt" in search(word_model, collection, "juna")
    before = path.stat()
    path.write_text("Talossa asu.")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "Juna kulkee" not in search(word_model, collection, "juna")
    path.rename(collection / "e.txt")
    assert "e.txt" in search(word_model, collection, "talo")
    assert "e.txt" not in search(word_model, collection, "talo", "--ranking", "forms")


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:900], lambda old: old.replace(b"Juna kulkee", b"Juna lentaa")]
)
def test_a_damaged_index_is_built_again(word_model, collection, cache, damage):
    first = search(word_model, collection, "juna")
    (path,) = cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert search(word_model, collection, "juna") == first


def test_the_cache_is_optional_and_bounded(word_model, collection, cache):
    assert "c.txt" in search(word_model, collection, "juna", "--no-cache") and not cache.exists()
    cache.parent.write_text("a file, so that no folder can be made")
    assert "c.txt" in search(word_model, collection, "juna")
    cache.parent.unlink()
    for number in range(user_files.KEPT_INDEXES + 2):
        (collection / "d.txt").write_text(str(number))
        search(word_model, collection, "juna")
    assert len(list(cache.iterdir())) == user_files.KEPT_INDEXES


def test_a_collection_may_have_another_encoding(word_model, tmp_path):
    (tmp_path / "a.txt").write_text("Hyvä pöytä\nJuna\n", encoding="cp1252")
    assert "Hyvä pöytä" in search(word_model, tmp_path / "a.txt", "pöytä", "--encoding", "cp1252")


def test_rankings(word_model):
    texts = ["Myöhästynyt juna kulkee", "Haukkuvien koirien kanssa"]
    assert [hit.name for hit in hits(word_model, texts, "lemmas", "koira")] == texts[1:]
    assert hits(word_model, texts, "forms", "koira") == hits(word_model, texts, "lemmas", "bussi") == []


@pytest.mark.parametrize("seed", range(5))
def test_scores_are_lucenes_bm25_of_the_lemmas(word_model, seed):
    rng = random.Random(seed)
    lemmas = {"koira": "koira", "koiran": "koira", "juna": "juna", "junassa": "juna", "talo": "talo", "auto": "auto"}
    texts = {" ".join(rng.choices(list(lemmas), k=rng.randrange(9))) for _ in range(30)}
    terms = {text: [lemmas[word] for word in text.split()] for text in texts}
    mean_length = sum(map(len, terms.values())) / len(texts)

    def bm25(term, text):
        having, count = sum(term in others for others in terms.values()), terms[text].count(term)
        rarity = math.log(1 + (len(texts) - having + 0.5) / (having + 0.5))
        return rarity * count / (count + 1.5 * (0.25 + 0.75 * len(terms[text]) / mean_length))

    found = hits(word_model, texts, "lemmas", "koirat junassa xyzzy")
    expected = {text: bm25("koira", text) + bm25("juna", text) for text in texts if {"koira", "juna"} & {*terms[text]}}
    assert {hit.name: hit.score for hit in found} == pytest.approx(expected, rel=1e-5)
    assert all(set(hit.matched) == {"koira", "juna"} & set(terms[hit.name]) for hit in found)


def test_dual_ranking_puts_no_document_first_for_lacking_known_words(word_model):
    texts = ["xyzzy plugh", "koira haukkuu", "juna kulkee", ""]
    assert [hit.name for hit in hits(word_model, texts, "dual", "bussi")] == ["juna kulkee"]
    assert not hits(word_model, texts[:1], "dual", "bussi")


def test_alternative_queries_skip_inflections_and_rank_by_phrase(tmp_path):
    rows = {
        "kanadan": (1, 0, 0),
        "presidentti": (0, 1, 0),
        "presidentin": (0, 1, 0.1),
        "pääministeri": (0, 1, 0.3),
        "auto": (0, 0, 1),
    }
    best = alternatives(load(write_vectors(tmp_path / "a.vec", rows)), "Kanadan presidentti")[0]
    assert best == ("kanadan pääministeri", pytest.approx((1 + 1.09**-0.5) / 2))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aZÄä1_-:.» \n\xa0\xad\u0308", max_size=12), max_size=3))
def test_the_index_has_the_words_that_the_tokenizer_finds(texts):
    texts = [*texts, "sana"]
    index = build_index([Article(0, "", text) for text in texts], None)
    assert dict(zip(index.terms, index.term_totals)) == Counter(split_words(" ".join(texts)))
    assert index.lengths.tolist() == [len(split_words(text)) for text in texts]


def test_workers_index_each_document_and_pool_what_capitals_show(monkeypatch):
    monkeypatch.setattr("finvec.parallel.BATCH_CHARACTERS", 1)
    texts = ["Koirat ja koira.", "", "Sitten Nokia myi koiran.", "Myös Nokia", "nokia-aiheinen kissa"]
    index = build_index([Article(0, str(at), text) for at, text in enumerate(texts)], "fi", workers=2)
    assert list(index.names) == list("01234") and list(index.excerpts) == texts
    assert index.lengths.tolist() == [3, 0, 4, 2, 3]
    assert np.flatnonzero(index.scores("koira")).tolist() == [0, 2] and index.total("koira") == 3
    assert np.flatnonzero(index.scores("nokia")).tolist() == [2, 3, 4]


@pytest.fixture
def lemma_model():
    rows = {
        "tulla": (1, 0, 0),
        "tuli": (0, 1, 0),
        "liekki": (0, 1, 0.1),
        "linja-auto": (0, 0, 1),
        "bussi": (0, -0.1, 1),
    }
    matrix = np.array(list(rows.values()), np.float32)
    about = Card(tokens=TokenOptions(lemmas=True, hyphens="keep"))
    return Vectors(list(rows), matrix, about, context=matrix, read_forms=lambda: {"tuli": "tulla", "tulessa": "tuli"})


@pytest.mark.parametrize("ranking", ["widened", "dual"])
def test_a_lemma_is_not_confused_with_the_form_that_is_spelt_like_it(lemma_model, ranking):
    texts = ["tuli", "tulessa"]
    assert [hit.name for hit in hits(lemma_model, texts, ranking, "liekki")] == texts[1:]


def test_a_hyphenated_word_of_the_model_is_widened_as_one(lemma_model):
    assert [hit.name for hit in hits(lemma_model, ["Bussi lähti", "Juna lähti"], "widened", "linja-auto")] == [
        "Bussi lähti"
    ]


def test_hits_as_csv(word_model, collection):
    header, first, *_ = search(word_model, collection, "juna", "--csv").splitlines()
    assert header == "rank,document,score,matched,excerpt" and first.endswith(",juna kulkea,Juna kulkee.")
