import bz2
import gzip
import lzma
import sys

import fasttext
import numpy as np
import pytest
from conftest import ROOT, write_vectors
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from typer.testing import CliRunner

from finvec import FinvecError, load
from finvec.apps.export import export
from finvec.cli import app
from finvec.config.schema.tokens import TokenOptions
from finvec.vectors.card import Card
from finvec.vectors.geometry import unit
from finvec.vectors.model import Vectors

LEMMA_MODEL = ROOT / "tests/models/format-1"
FORMS = dict(line.split("\t") for line in (LEMMA_MODEL / "forms.tsv").read_text(encoding="utf-8").splitlines())


def open_in_gensim(path, kind):
    if kind == "gensim":
        return KeyedVectors.load(str(path))
    return KeyedVectors.load_word2vec_format(path, binary=kind == "binary")


@pytest.mark.parametrize("kind", ["text", "binary", "gensim", "projector"])
def test_exports_load_in_their_own_library(word_model, tmp_path, kind):
    model = load(word_model)
    path, card, *metadata = export(model, tmp_path, kind)
    if kind == "projector":
        words = metadata[0].read_text(encoding="utf-8").splitlines()
        matrix = np.loadtxt(path, np.float32, delimiter="\t")
    else:
        keyed = open_in_gensim(path, kind)
        words, matrix = keyed.index_to_key, keyed.vectors
        assert [word for word, _ in keyed.most_similar("koira")] == [found.word for found in model.similar("koira")]
    assert words == model.words
    np.testing.assert_array_equal(matrix, model.matrix)
    assert '"method": "word2vec"' in card.read_text(encoding="utf-8")


def test_a_subword_model_exports_to_a_bin_with_the_same_vectors(subword_model, tmp_path, monkeypatch):
    monkeypatch.setattr("finvec.parallel.BLOCK_ROWS", 64)  # so that it takes several threads
    model, path = load(subword_model), tmp_path / "m.bin"
    model.read_forms = lambda: {"hauvelit": "koira"}
    export(model, path, forms=True)
    expected = {word: model[word] for word in [*model.words, "jääkiekkoilija"]} | {"hauvelit": model["koira"]}
    for other in (fasttext.load_model(str(path)), load_facebook_vectors(path), load(path)):
        for word, vector in expected.items():
            # fasttext-community returns unit vectors.
            np.testing.assert_allclose(
                other[word], unit(vector) if hasattr(other, "get_subwords") else vector, atol=1e-5
            )


@pytest.mark.parametrize(
    ("name", "unpack", "kind"),
    [
        ("m.bin.gz", gzip, "binary"),
        ("m.vec.bz2", bz2, "text"),
        ("m.kv.xz", lzma, "gensim"),
        ("M.BIN.GZ", gzip, "binary"),
    ],
)
def test_a_file_is_what_its_name_says(tmp_path, name, unpack, kind):
    model = load(LEMMA_MODEL)
    export(model, tmp_path / name)
    (tmp_path / "unpacked").write_bytes(unpack.decompress((tmp_path / name).read_bytes()))
    np.testing.assert_array_equal(open_in_gensim(tmp_path / "unpacked", kind).vectors, model.matrix)


@pytest.mark.parametrize("name", ["m.zip", "m.vec.tar.gz", "m.npy", "m.json.gz"])
def test_a_name_that_promises_another_format_is_refused(tmp_path, name):
    with pytest.raises(FinvecError, match="writes no"):
        export(load(LEMMA_MODEL), tmp_path / name)


@pytest.mark.parametrize("kind", ["text", "binary", "gensim"])
def test_forms_get_their_lemmas_vectors(tmp_path, kind):
    done = CliRunner().invoke(app, ["export", str(LEMMA_MODEL), str(tmp_path), "--format", kind, "--forms"])
    keyed, model = open_in_gensim(done.stdout.splitlines()[0], kind), load(LEMMA_MODEL)
    for form, lemma in FORMS.items():
        np.testing.assert_array_equal(keyed[form], model.matrix[model.words.index(lemma)])


def test_every_export_of_a_lemma_model_brings_its_forms(tmp_path):
    export(load(LEMMA_MODEL), tmp_path / "m.vec")
    assert (tmp_path / "m.vec.forms.tsv").read_bytes() == (LEMMA_MODEL / "forms.tsv").read_bytes()
    assert open_in_gensim(tmp_path / "m.vec", "text").index_to_key == load(LEMMA_MODEL).words


def test_to_gensim_is_a_copy_that_offers_no_form_as_a_neighbour():
    model = load(LEMMA_MODEL)
    keyed, (form, lemma) = model.to_gensim(), next(iter(FORMS.items()))
    assert {word for word, _ in keyed.most_similar(form, topn=100)} == set(model.words) - {lemma}
    keyed.add_vectors(["uusi"], keyed.vectors[:1])
    assert "uusi" not in model.words and "uusi" not in model.index
    assert form not in model.to_gensim(forms=False)


@pytest.mark.parametrize("name", ["m.tsv", "m.tsv.card.md", "m.metadata.tsv", "m.tsv.forms.tsv"])
def test_no_file_is_overwritten_unasked(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(FinvecError, match=f"{name}: already exists"):
        export(load(LEMMA_MODEL), tmp_path / "m.tsv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert set(export(load(LEMMA_MODEL), tmp_path / "m.tsv", replace=True)) == set(tmp_path.iterdir())
    assert (tmp_path / name).read_bytes() != b"mine"


def test_all_files_appear_or_none(tmp_path):
    (tmp_path / "m.vec").write_text("old")
    (tmp_path / "m.vec.card.md").mkdir()
    with pytest.raises(FinvecError, match="in the way"):
        export(load(LEMMA_MODEL), tmp_path / "m.vec", replace=True)
    assert (tmp_path / "m.vec").read_text() == "old" and len(list(tmp_path.iterdir())) == 2


def test_a_word_with_a_space_stays_one_word(tmp_path):
    export(Vectors(["New York", "Oulu"], np.eye(2)), tmp_path / "m.vec")
    assert open_in_gensim(tmp_path / "m.vec", "text").index_to_key == ["New_York", "Oulu"]


def test_a_spacy_pipeline_answers_for_forms_and_capitals(tmp_path):
    spacy = pytest.importorskip("spacy")
    model = load(LEMMA_MODEL)
    for replace in (False, True):
        export(model, tmp_path / "nlp", "spacy", replace)
    nlp = spacy.load(tmp_path / "nlp")
    for form, lemma in FORMS.items():
        np.testing.assert_array_equal(nlp(form.capitalize())[0].vector, model[lemma])
    keys, _, _ = nlp.vocab.vectors.most_similar(model[["koira"]], n=len(model.words))
    assert {nlp.vocab.strings[key] for key in keys[0]} == set(model.words)


@pytest.mark.parametrize("hyphens", ["keep", "split"])
def test_a_spacy_pipeline_reads_text_as_the_corpus_was_read(tmp_path, hyphens):
    spacy = pytest.importorskip("spacy")
    words = ["voida", "voi", "eu", "itä-suomi", "itä", "suomi"]
    model = Vectors(words, np.eye(6), Card(tokens=TokenOptions(lemmas=True, hyphens=hyphens)))
    model.read_forms = lambda: {"voi": "voida", "voita": "voi", "itä-suomen": "itä-suomi", "suomen": "suomi"}
    export(model, tmp_path / "nlp", "spacy")
    tokens = spacy.load(tmp_path / "nlp")("Voi, EU voi VOITA Itä-Suomen")
    compound = ["itä-suomi"] if hyphens == "keep" else ["itä", "suomi"]
    read = [words[token.vector.argmax()] for token in tokens if token.has_vector]
    assert read == ["voida", "eu", "voida", "voi", *compound]


@pytest.mark.parametrize("kind", ["text", "gensim"])
def test_forms_are_read_as_in_the_corpus_even_if_spelt_like_a_lemma(tmp_path, kind):
    model = Vectors(["voida", "voi"], np.eye(2), Card(tokens=TokenOptions(lemmas=True)))
    model.read_forms = lambda: {"voi": "voida", "voita": "voi"}
    keyed = open_in_gensim(export(model, tmp_path, kind, forms=True)[0], kind)
    assert keyed[["voi", "voita"]].tolist() == [[1, 0], [0, 1]]


def test_without_spacy_the_message_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(FinvecError, match="--extra spacy"):
        export(load(write_vectors(tmp_path / "a.vec", {"a": (1, 0)})), tmp_path / "nlp", "spacy")
    assert [path.name for path in tmp_path.iterdir()] == ["a.vec"]
