import sys

import numpy as np
import pytest
from conftest import make_corpus

from finvec import FinvecError, load
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.vectors.formats.pretrained import from_spacy, from_transformer, word_list

VECTORS = {"koira": (1, 0, 0), "kissa": (1, 1, 0), "juna": (0, 0, 1), "hauva": (9, 1, 0), "mirri": (1, 2, 0)}


@pytest.fixture
def words(tmp_path):
    (tmp_path / "text.txt").write_text("koira koira koira kissa kissa juna juna xyz xyz hauva", encoding="utf-8")
    corpus = TokenizedCorpus(make_corpus(tmp_path, [tmp_path / "text.txt"]))
    return word_list(corpus, "pets", 4, ["Koira", "hauva", "Mirri"])


def check(model, folder):
    """hauva is nearest to koira, but is no candidate."""
    model.save(folder)
    saved = load(folder)
    assert [found.word for found in saved.similar("Koira")] == ["kissa", "juna"]
    assert saved.similar("Mirri")[0] == ("kissa", pytest.approx(3 / 10**0.5))
    assert saved.card["scored_over"] == {"corpus": "pets", "candidates": 3}
    assert saved.card["file"] == "source"


def test_the_word_list_is_the_commonest_words_and_the_others_asked(words):
    assert (words.candidates, words.others) == (["koira", "kissa", "juna", "xyz"], ["hauva", "mirri"])


def test_a_spacy_pipeline_is_scored_over_the_candidates(words, tmp_path):
    nlp = pytest.importorskip("spacy").blank("fi")
    nlp.to_disk(tmp_path / "empty")
    for word, vector in VECTORS.items():
        nlp.vocab.set_vector(word, np.array(vector, np.float32))
    nlp.to_disk(tmp_path / "source")
    check(from_spacy(str(tmp_path / "source"), words), tmp_path / "model")
    for name, cause in {"empty": "has no word vectors", "missing": "cannot open"}.items():
        with pytest.raises(FinvecError, match=cause):
            from_spacy(str(tmp_path / name), words)


def test_a_transformer_is_scored_over_the_candidates(words, tmp_path):
    library = pytest.importorskip("sentence_transformers")
    tokenizers = pytest.importorskip("tokenizers")
    vectors = {"[UNK]": (0, 0, 0)} | VECTORS
    numbers = {word: number for number, word in enumerate(vectors)}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(numbers, "[UNK]"))
    table = library.sentence_transformer.modules.StaticEmbedding(
        tokenizer, np.array(list(vectors.values()), np.float32)
    )
    library.SentenceTransformer(modules=[table]).save(str(tmp_path / "source"), create_model_card=False)
    check(from_transformer(str(tmp_path / "source"), words), tmp_path / "model")


@pytest.mark.parametrize(
    ("fetch", "module", "extra"),
    [(from_spacy, "spacy", "spacy"), (from_transformer, "sentence_transformers", "transformers")],
)
def test_a_missing_library_names_its_extra(words, monkeypatch, fetch, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(FinvecError, match=f"--extra {extra}"):
        fetch("any", words)
