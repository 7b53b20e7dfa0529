import gzip
import struct
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors
from gensim.test.utils import datapath
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from finvec import FinvecError, load
from finvec.cli import app
from finvec.vectors.formats.foreign import open_vectors

TOY = {"koira": [1, 0.5], "yö": [-0.25, 2], "tälli": [0, 1], "tölli": [3, 0.125]}


def as_text(vectors, newline="\n", header=True):
    lines = [f"{word} {' '.join(map(str, row))}" for word, row in vectors.items()]
    return newline.join(([f"{len(lines)} 2"] if header else []) + lines) + newline


def as_binary(vectors, end=b"", dtype="<f4", count=None, encoding="utf-8"):
    rows = [
        word.encode(encoding, "surrogateescape") + b" " + np.array(row, dtype).tobytes() + end
        for word, row in vectors.items()
    ]
    return b"%d %d\n" % (count or len(rows), len(next(iter(vectors.values())))) + b"".join(rows)


def read(folder, content, encoding=None):
    (folder / "v").write_bytes(content)
    vectors = open_vectors(folder / "v", encoding=encoding)
    return dict(zip(vectors.words, vectors.matrix.tolist(), strict=True))


def zipped(folder, members):
    with zipfile.ZipFile(folder / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return folder / "a.zip"


@pytest.mark.parametrize(
    "name", ["euclidean_vectors.bin", "EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt", "lee_fasttext_new.bin"]
)
def test_real_files_read_as_gensim_reads_them_also_compressed(tmp_path, name):
    path = datapath(name)
    theirs = (
        load_facebook_vectors(path)
        if "fasttext" in name
        else KeyedVectors.load_word2vec_format(path, binary=".bin" in name)
    )
    with open(path, "rb") as file:
        (tmp_path / "vectors.gz").write_bytes(gzip.compress(file.read(), 1))
    ours = load(tmp_path / "vectors.gz")
    assert ours.words == [word for word in theirs.index_to_key if word != "</s>"]
    np.testing.assert_allclose(ours.matrix, theirs[ours.words], atol=1e-5)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"900000000000 300\na " + bytes(1200), "header promises"),
        (gzip.compress(b"900000000000 300\na " + bytes(1200), mtime=0), "header promises"),
        (b"3 2\nyksi 1.0 2.0\nkaksi 1.0 2.0\n", "promises 3 words"),
        (b"2 2\na 1 2\nb 1\n", r"vector 2 \('b'\)"),
        (b"1 2\na 1 nan\n", "not finite"),
        (b"2 2\na 1 2 3\nb 1 2 3\n", r"vector 1 \('a'\)"),
        (b"2 2\na 0.1 0.2\nb 0.1 0.2 0.3\n", r"vector 2 \('b'\)"),
        (b"1 2\na 0,1 0,2\n", "decimal point"),
        (b"1 2\na 1 2\nb 1 2\n", "promises 1 words"),
        (as_binary(TOY, count=3), "left over"),
        (as_binary(TOY, dtype="<f8"), "float64"),
        (as_binary(TOY, b"\n", dtype="<f8"), "float64"),
        (as_text(TOY).encode("utf-16"), "UTF-16.*`encoding`"),
        (gzip.compress(as_text(TOY).encode(), mtime=0)[:-12], "truncated"),
        (b"<!DOCTYPE html>", "HTML"),
        (b"", "not word2vec"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused(tmp_path, content, cause):
    (tmp_path / "v.bin").write_bytes(content)
    with pytest.raises(FinvecError, match=f"v.bin: .*{cause}"):
        load(tmp_path / "v.bin")


def test_words_cut_inside_a_character_do_not_stop_a_file(tmp_path):
    row = np.array([1, 2], "<f4").tobytes()
    (tmp_path / "v.bin").write_bytes(b"2 2\nhyv\xc3 " + row + b"\n" + "hyvä ".encode() + row)
    assert load(tmp_path / "v.bin").similar("hyvä")[0] == ("hyv\ufffd", pytest.approx(1))


def test_words_cut_in_different_characters_stay_apart_and_are_reported(tmp_path, caplog):
    cut = dict(zip(["a\udcc3", "a\udce2\udc80", "a\ufffd"], [[1, 2], [3, 4], [5, 6]]))
    assert read(tmp_path, as_binary(cut, b"\n")) == {"a\\xc3": [1, 2], "a\\xe2\\x80": [3, 4], "a\ufffd": [5, 6]}
    assert "not whole UTF-8, kept with a mark: 2" in caplog.text


def test_a_repeated_word_is_reported(tmp_path, caplog):
    assert read(tmp_path, b"a 1 2\nb 3 4\na 5 6\n") == {"a": [1, 2], "b": [3, 4]}
    assert "already has one: 1, such as 'a'" in caplog.text


@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_text_as_editors_save_it(tmp_path, header, newline, encoding):
    vectors = {"iso koira": [1, 2], **TOY, "\xa0": [1, 1], "a\u2028b": [2, 2], "Windows 7": [0.5, 1.5], " ": [4, 4]}
    assert read(tmp_path, as_text(vectors, newline, header).encode(encoding)) == vectors


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (as_text(TOY).encode("cp1252"), "latin-1"),
        (as_binary(TOY, encoding="cp1252"), "windows-1252"),
        (as_text(TOY, "\r\n").encode("utf-16"), "UTF-16"),
    ],
    ids=["text", "binary", "utf-16"],
)
def test_another_encoding_is_asked_for_and_then_read(tmp_path, content, encoding):
    with pytest.raises(FinvecError, match="--encoding"):
        read(tmp_path, content)
    assert read(tmp_path, content, encoding) == TOY
    with pytest.raises(FinvecError, match="'latin-one', which is not known"):
        read(tmp_path, content, "latin-one")


def test_a_final_letter_of_latin_1_is_not_taken_for_a_cut(tmp_path):
    with pytest.raises(FinvecError, match="--encoding"):
        read(tmp_path, "hyvä 1 2\n".encode("latin-1"))


@pytest.mark.parametrize("end", [b"", b"\n"])
@pytest.mark.parametrize("phrase", ["iso koira", "new york", "iso yö", "uusi talo tuolla", "san jos"])
def test_a_word_with_a_space_stops_a_binary_file(tmp_path, phrase, end):
    for seed in range(20):
        words = ["yksi", "kaksi", "kolme"]
        words.insert(seed % 4, phrase)
        vectors = dict(zip(words, np.random.default_rng(seed).standard_normal((4, 50))))
        with pytest.raises(FinvecError):
            read(tmp_path, as_binary(vectors, end))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.dictionaries(
        st.text("aö1#€-", min_size=1),
        st.lists(st.floats(-100, 100, width=32), min_size=2, max_size=2).filter(any),
        min_size=1,
    ),
    st.sampled_from([b"", b"\n"]),
)
def test_any_vectors_come_back(tmp_path_factory, vectors, end):
    folder = tmp_path_factory.mktemp("vectors")
    assert read(folder, as_binary(vectors, end)) == vectors
    assert read(folder, as_text(vectors).encode()) == vectors


@pytest.mark.parametrize(
    ("name", "cause"), [("lee_fasttext.bin", "fastText .bin from before"), ("word2vec_3.3", "pickle, such as gensim's")]
)
def test_other_formats_are_named(name, cause):
    with pytest.raises(FinvecError, match=cause):
        load(datapath(name))


def test_the_vectors_of_a_zip_are_found(tmp_path):
    nlpl = {"README": "Version 1 2\n", "meta.json": "{}", "model.txt": as_text(TOY), "model.bin": as_binary(TOY)}
    assert load(zipped(tmp_path, nlpl)).matrix.tolist() == list(TOY.values())
    with open(datapath("lee_fasttext_new.bin"), "rb") as file:
        assert load(zipped(tmp_path, {"wiki.fi.vec": as_text(TOY), "wiki.fi.bin": file.read()})).subwords
    with pytest.raises(FinvecError, match=r"several sets of vectors \(a\.100d\.txt, a\.50d\.txt\)"):
        load(zipped(tmp_path, {"a.50d.txt": as_text(TOY), "a.100d.txt": as_text(TOY)}))
    with pytest.raises(FinvecError, match=r"a\.model: it is a pickle"):
        load(zipped(tmp_path, {"a.model": b"\x80\x04"}))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0.1\t0.2\t0.3\n0.4\t0.5\t0.6\n", "start with a number"),
        ("word\t0\t1\t2\nkoira\t0.1\t0.2\t0.3\n", "numbers the columns"),
        ("0\tkoira\t0.1\t0.2\n1\työ\t0.4\t0.5\n", "rows are numbered"),
        ('"koira" 0.1 0.2\n"yö" 0.4 0.5\n', "quotation marks"),
    ],
)
def test_a_tables_labels_do_not_become_words(tmp_path, content, cause):
    with pytest.raises(FinvecError, match=cause):
        read(tmp_path, content.encode())


def test_florets_files_are_named_with_a_way_on(tmp_path):
    table = b"500 2 3 5 2 2166136261 < >\n0 0.1 0.2\n1 0.3 0.4\n"
    binary = struct.pack(
        "<16id3i2q", 793712314, 12, 8, 5, 1, 5, 5, 1, 2, 1, 500, 3, 5, 2, 2, 100, 1e-4, 9, 9, 0, 99, -1
    )
    for content in (table, binary):
        with pytest.raises(FinvecError, match=r"floret's .*Use the \.vec file"):
            read(tmp_path, content)


def test_the_advice_for_an_init_file_in_latin_1_works(tmp_path):
    with pytest.raises(FinvecError, match=r"For `init`.*finvec export FILE copy\.vec --encoding cp1252"):
        read(tmp_path, as_text(TOY).encode("latin-1"))
    CliRunner().invoke(app, ["export", str(tmp_path / "v"), str(tmp_path / "copy.vec"), "--encoding", "cp1252"])
    assert load(tmp_path / "copy.vec").words == list(TOY)
