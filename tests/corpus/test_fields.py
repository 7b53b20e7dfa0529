"""Which parts of a record are its text, which are its attributes, and what a document is."""

import bz2
import datetime
import json
import sys
import zipfile

import pyarrow
import pyarrow.parquet
import pytest
from conftest import dump_xml

from finvec import FinvecError
from finvec.config.schema.reading import Reading
from finvec.corpus.extract import read_documents
from finvec.corpus.readers import dump, records

ROWS = [
    {"Date": "2016-01-05", "title": "Yksi", "text": "kaksi"},
    {"Date": "2017-01-05", "title": None, "text": "kolme"},
]
ARCHIVE = {
    "source": "HS",
    "data": [
        {"id": "a", "head": {"full": "Yksi", "n": 1}, "content": [{"text": "kaksi"}, {"image": 1}, {"text": "kolme"}]},
        {"id": "b", "content": [{"image": 2}]},
        {"id": "c", "content": [{"text": "neljä"}]},
    ],
}


def read(folder, name, content=None, **reading):
    if content is not None:
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_documents([folder / name], Reading(**reading)))


def texts(*arguments, **reading):
    return [article.text for article in read(*arguments, **reading)]


def parquet(rows):
    buffer = pyarrow.BufferOutputStream()
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), buffer)
    return buffer.getvalue().to_pybytes()


@pytest.mark.parametrize("field", [["title", "TEXT"], "title,text"])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "text;Date;title\nkaksi;2016-01-05;Yksi\nkolme;2017-01-05\n"),
        ("a.json", json.dumps(ROWS)),
        ("shard", parquet([row | {"Date": datetime.date.fromisoformat(row["Date"])} for row in ROWS])),
    ],
    ids=["csv", "json", "parquet"],
)
def test_fields_are_paragraphs_and_the_rest_are_attributes(tmp_path, name, content, field):
    first, second = read(tmp_path, name, content, field=field)
    assert (first.title, first.text, second.text) == ("Yksi", "Yksi\nkaksi", "kolme")
    assert first.attributes == {"Date": "2016-01-05", "title": "Yksi"}
    assert (second.attribute("date"), second.attribute("party")) == ("2017-01-05", None)
    assert texts(tmp_path, name, field=field, where={"date": "2017-*"}) == ["kolme"]
    with pytest.raises(FinvecError, match=r"no (column )?'titel'"):
        read(tmp_path, name, field=["text", "titel"])


def test_a_name_may_have_a_comma_or_a_dot(tmp_path):
    assert texts(tmp_path, "a.csv", "id;Vastaus, vapaa\n1;yksi\n", field="Vastaus, vapaa") == ["yksi"]
    assert texts(tmp_path, "a.json", '{"a.b": "yksi", "a": {"b": "kaksi"}}', field="a.b") == ["yksi"]


def test_a_file_that_is_one_object_holds_a_list_of_documents(tmp_path):
    first, second = read(tmp_path, "a.json", json.dumps(ARCHIVE), field=["data.head.full", "data[].content[].text"])
    assert (first.text, second.text) == ("Yksi\nkaksi\nkolme", "neljä")
    assert first.attributes == {"source": "HS", "id": "a", "head.n": 1}
    with pytest.raises(FinvecError, match=r"no 'text'.*`field: data\.content\.text`"):
        read(tmp_path, "a.json")
    with pytest.raises(FinvecError, match=r"no 'data\.contents\.text'"):
        read(tmp_path, "a.json", field="data.contents.text")


def test_each_of_several_objects_is_one_document(tmp_path):
    lines = "\n".join(map(json.dumps, ARCHIVE["data"]))
    for name, content in ("a.jsonl", lines), ("a.json", json.dumps(ARCHIVE["data"])):
        assert texts(tmp_path, name, content, field="content.text") == ["kaksi\nkolme", "neljä"]
    assert texts(tmp_path, "a.jsonl", '{"text": ["yksi", "kaksi"]}') == ["yksi\nkaksi"]


def test_parquet_in_a_zip_damaged_or_without_its_library(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.parquet", parquet([{"doc": {"text": "yksi"}, "picture": b"\xff"}]))
    assert texts(tmp_path, "a.zip", field="doc.text") == ["yksi"]
    with pytest.raises(FinvecError, match=r"a\.parquet: .*truncated"):
        read(tmp_path, "a.parquet", parquet(ROWS)[:-20])
    with pytest.raises(FinvecError, match=r"an Arrow stream\. Save it as Parquet"):
        read(tmp_path, "a.arrow", b"\xff\xff\xff\xff\x10\x01\0\0" + bytes(20))
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(FinvecError, match="the extra 'parquet'"):
        read(tmp_path, "a.parquet")


def test_attribute_lines_start_a_document(tmp_path):
    content = "###C: id = a\n###C: year = 2016\nYksi.\n\nKaksi.\n\n###C:NEWDOC\n###C: year = 2017\nKolme.\n"
    assert texts(tmp_path, "a.txt", content) == ["Yksi.\nKaksi.", "Kolme."]
    assert texts(tmp_path, "a.txt", where={"year": 2016}, documents="lines") == ["Yksi.", "Kaksi."]


@pytest.mark.parametrize(("before", "after"), [("", ""), ("<corpus>\n", "</corpus>"), ('<text a="b">\n', "</text>")])
def test_any_tag_around_sentences_is_a_document(tmp_path, before, after):
    speech = '<{0} party="{1}">\n<s>\n<x type="a">\n{1}\n</x>\non\n</s>\n<note a="b"/>\n<s>\nhyvä\n</s>\n</{0}>\n'
    content = before + speech.format("speech", "A") + speech.format("u", "B") + after
    assert texts(tmp_path, "a.vert", content) == ["A on\nhyvä", "B on\nhyvä"]
    assert texts(tmp_path, "a.vert", where={"party": "B"}) == ["B on\nhyvä"]


def test_a_root_tag_does_not_hide_the_documents_inside_it(tmp_path):
    posts = '<post id="1">\nyksi\n<name type="a">\nkaksi\n</name>\n</post>\n<post>\nkolme\n</post>\n'
    assert texts(tmp_path, "a.vrt", f"<root>\n{posts}</root>") == ["yksi kaksi", "kolme"]


@pytest.mark.parametrize(
    "content",
    [
        "1 \n00:00:01,000 --> 00:00:02,000\nHei\n",
        "00:01.000-->00:02.000\nHei\n",
        "0:00:01.000,0:00:02.000\nHei\n",
        "{1}{25}Hei\n",
        "[Script Info]\nTitle: Hei\n",
    ],
)
def test_subtitles_are_refused(tmp_path, content):
    with pytest.raises(FinvecError, match="subtitles"):
        read(tmp_path, "a.txt", content)


def test_the_limits_hold_just_past_them(tmp_path, monkeypatch):
    monkeypatch.setattr(dump, "BATCH_BYTES", 200)
    monkeypatch.setattr(dump, "LARGEST_PAGE", 5000)
    monkeypatch.setattr(records, "CHUNK", 200)
    monkeypatch.setattr(records, "LONGEST_RECORD", 5000)
    for name, write in ("a.xml", dump_xml), ("a.json", lambda *texts: json.dumps([{"text": text} for text in texts])):
        assert len(read(tmp_path, name, write(*["a" * 4800] * 3))) == 3
        with pytest.raises(FinvecError, match="than the limit"):
            read(tmp_path, name, write("a", "a" * 5001))


def test_a_dump_is_unpacked_from_a_path_with_any_letters(tmp_path):
    assert texts(tmp_path, "äö 文.xml.bz2", bz2.compress(dump_xml("Yksi").encode())) == ["Yksi"]
