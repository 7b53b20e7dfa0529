import json
import shutil
import sys

import numpy as np
import pytest
from conftest import ROOT, call, finvec
from gensim.models import KeyedVectors
from gensim.models.fasttext import ft_ngram_hashes
from hypothesis import given, settings
from hypothesis import strategies as st

from finvec import FinvecError, load
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import ngram_buckets


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("aäöš€𝄞-", min_size=1, max_size=9), min_size=1, max_size=4), st.integers(1, 4))
def test_ngram_hashes_equal_gensims(words, min_n):
    starts, buckets = ngram_buckets(words, min_n, 5, 2_000_000)
    for word, low, high in zip(words, starts, starts[1:]):
        assert sorted(buckets[low:high]) == sorted(ft_ngram_hashes(word, min_n, 5, 2_000_000))


def test_a_text_is_the_weighted_mean_of_its_words():
    model = Vectors(["ja", "koira"], np.array([[3, 0], [0, 2]], np.float32), counts=np.array([999, 1]))
    np.testing.assert_allclose(model.embed("Koira ja koira, xyz.", "plain"), np.array([1, 2]) / 5**0.5)
    weights = np.array([0.001 / (0.001 + 0.999), 0.001 / (0.001 + 0.001)])
    expected = [weights / np.linalg.norm(weights), [1, 0]]
    np.testing.assert_allclose(model.embed(iter(["koira ja", "ja"])), expected, rtol=1e-6)
    assert model.embed([]).shape == (0, 2)


def test_embedding_passes_over_no_text_in_silence():
    model = Vectors(["ja", "koira"], np.eye(2, dtype=np.float32))
    with pytest.warns(UserWarning, match=r"no word of 2 of the texts, first texts\[1\]"):
        assert model.embed(["koira", "xyz", ""]).tolist() == [[0, 1], [0, 0], [0, 0]]
    with pytest.raises(FinvecError, match=r"texts\[1\] is nan"):
        model.embed(["koira", float("nan")])
    with pytest.raises(FinvecError, match="Did you mean 'plain'"):
        model.embed(["koira"], "plane")


def test_texts_are_the_means_of_their_words_known_or_built_from_ngrams(subword_model, monkeypatch):
    monkeypatch.setattr("finvec.vectors.embed.TEXTS_AT_A_TIME", 2)
    model = load(subword_model)
    known, built = model.words[5], [word + "kinkohan" for word in model.words[20:23]]
    texts = [[known, built[0], known], built, [known], [built[1]], [built[2], known]]
    sums = np.array([sum(model[word] / np.linalg.norm(model[word]) for word in text) for text in texts])
    expected = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    np.testing.assert_allclose(model.embed(map(" ".join, texts), "plain"), expected, atol=1e-5)


def test_a_model_folder_never_unpickles(word_model, tmp_path):
    shutil.copytree(word_model, tmp_path / "m")
    np.save(tmp_path / "m/vectors.npy", np.array([{}]), allow_pickle=True)
    with pytest.raises(FinvecError, match=r"vectors\.npy"):
        load(tmp_path / "m")


@pytest.mark.parametrize("folder", sorted(ROOT.glob("tests/models/format-*")), ids=lambda path: path.name)
def test_stored_models_of_every_format_still_open(folder):
    model = load(folder)
    for word, expected in json.loads((folder / "expected.json").read_bytes()).items():
        assert dict(model.similar(word, 3, warn=False)) == pytest.approx(expected, abs=1e-5)


def test_similar_and_analogy_side_by_side(word_model, subword_model):
    lines = finvec("similar", word_model, subword_model, "Koira", "--top", 3).stdout.splitlines()
    assert lines[0].split() == ["words", "cosine", "count", "subwords", "cosine", "count"]
    assert lines[1].split()[::3] == [load(model).similar("koira")[0].word for model in (word_model, subword_model)]
    assert "Close spellings: koira" in finvec("similar", word_model, "kiora", ok=False).stderr
    keyed = KeyedVectors(24)
    keyed.add_vectors(load(word_model).words, load(word_model).matrix)
    answers = finvec("analogy", word_model, "helsinki+japani - suomi").stdout.split()[3::3]
    assert answers == [word for word, _ in keyed.most_similar(["helsinki", "japani"], ["suomi"])]


def test_help_imports_nothing_heavy():
    assert (
        call(sys.executable, "-c", "import sys, finvec.cli; print({'numpy', 'pydantic'} & set(sys.modules))").stdout
        == "set()\n"
    )
