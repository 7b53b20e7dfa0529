import random

import bm25s
import numpy as np
import pytest
from conftest import finvec, random_vectors, write_vectors
from scipy.stats import ortho_group

from finvec import load
from finvec.apps.search import Document, SearchIndex, alternatives
from finvec.apps.spell import corrections


def test_search_finds_a_near_word_and_says_so(word_model, tmp_path):
    texts = {
        "a": "Myydään ruskea lompakko.\n\nHyvä kunto.",
        "b": "Ruskea karhu nukkuu.",
        "c": "Juna kulkee.",
        "d": "",
        "e": " \n",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.txt").write_text(text, encoding="utf-8")
    printed = finvec("search", word_model, tmp_path, "ruskea rahapussi").stdout
    assert "rahapussi → lompakko" in printed
    assert printed.index("a.txt") < printed.index("b.txt") and "c.txt" not in printed


def test_rankings(word_model):
    documents = [Document("juna", "Myöhästynyt juna kulkee"), Document("koira", "Haukkuvien koirien kanssa")]

    def found(ranking, query):
        return [hit.document.name for hit in SearchIndex(load(word_model), documents, ranking).search(query).hits]

    assert (found("forms", "koira"), found("lemmas", "koira"), found("lemmas", "bussi")) == ([], ["koira"], [])


@pytest.mark.parametrize("seed", range(5))
def test_scores_are_those_of_bm25s(word_model, seed):
    rng = random.Random(seed)
    lemmas = {"koira": "koira", "koiran": "koira", "juna": "juna", "junassa": "juna", "talo": "talo", "auto": "auto"}
    texts = [rng.choices(list(lemmas), k=rng.randrange(9)) for _ in range(30)]
    peer = bm25s.BM25()
    peer.index([[lemmas[word] for word in text] for text in texts], show_progress=False)
    expected = {str(at): score for at, score in enumerate(peer.get_scores(["koira", "juna"])) if score}
    index = SearchIndex(load(word_model), [Document(str(at), " ".join(t)) for at, t in enumerate(texts)], "lemmas")
    hits = index.search("koirat junassa xyzzy", 30).hits
    assert {hit.document.name: hit.score for hit in hits} == pytest.approx(expected, rel=1e-5)
    assert all(set(hit.matched) == {*map(lemmas.get, hit.document.text.split())} & {"koira", "juna"} for hit in hits)


def test_dual_ranking_puts_no_document_first_for_lacking_known_words(word_model):
    documents = [Document(text, text) for text in ("xyzzy plugh", "koira haukkuu", "juna kulkee", "")]
    hits = SearchIndex(load(word_model), documents, "dual").search("bussi").hits
    assert [hit.document.name for hit in hits] == ["juna kulkee"]
    assert not SearchIndex(load(word_model), documents[:1], "dual").search("bussi").hits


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


def test_spelling(word_model, subword_model):
    assert finvec("spell", subword_model, "jouekkue").stdout.split()[0] == "joukkue"
    assert corrections(load(word_model), "Kiora")[0][:2] == ("koira", 1)


def rotated(vectors):
    return np.array(list(vectors.values())) @ ortho_group.rvs(12, random_state=1)


def test_translation_recovers_a_rotation(tmp_path):
    source = random_vectors(200, 12)
    target = dict(zip((f"x{word}" for word in source), rotated(source)))
    pairs = [f"{word}\tx{word}\n" for word in source]
    (tmp_path / "train.tsv").write_text("".join(pairs[:100]))
    (tmp_path / "test.tsv").write_text("".join(pairs[99:199]) + "aaab-b\txaaab\nabjj\txaaaa\n")
    files = write_vectors(tmp_path / "a.vec", source), write_vectors(tmp_path / "b.vec", target), tmp_path / "train.tsv"
    printed = finvec("translate", *files, "abjj", "--test", tmp_path / "test.tsv").stdout
    assert printed.split()[:3] == ["abjj", "→", "xabjj"]
    assert "P@1   99.0%" in printed and "On 100 held-out words. Left out: 1 unknown to a model, 1 also" in printed


def test_drift_finds_the_words_that_moved(tmp_path):
    before = random_vectors(300, 12)
    after = dict(zip(before, rotated(before)))
    after["aaab"], after["aaac"] = after["aaac"], after["aaab"]
    lines = finvec(
        "drift", write_vectors(tmp_path / "a.vec", before), write_vectors(tmp_path / "b.vec", after), cwd=tmp_path
    ).stdout.splitlines()
    assert {line.split()[0] for line in lines[2:4]} == {"aaab", "aaac"}
    assert float(lines[4].split()[1]) < 0.01
    assert len((tmp_path / "drift.csv").read_text().splitlines()) == 301
