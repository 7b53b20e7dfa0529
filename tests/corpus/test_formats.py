"""Each corpus format, as it is really saved, gives the right documents or a message that names the cause."""

import bz2
import csv
import gzip
import io
import json
import lzma
import random
import sys
import unicodedata

import pytest
from conftest import SHARED, call, dump_xml, finvec, make_corpus, needs_shared

from finvec import FinvecError
from finvec.config.schema.reading import Reading
from finvec.corpus.extract import extract
from finvec.corpus.readers import records

TEXT = "Äiti näki koiran.\nSe juoksi.\n"
WORDS = "äiti näki koiran\nse juoksi\n"
FIRST, SECOND = TEXT.splitlines()


def conllu(*rows):
    return "".join("\t".join([*row.split(), *"_______"]) + "\n" for row in rows) + "\n"


CONLLU = (
    "# newdoc id = a\n# year = 2016\n"
    + conllu("1 Äiti äiti", "2 näki nähdä", "3 koiran koira", "3.1 on olla")
    + "# newdoc id = b\n# year = 2017\n"
    + conllu("1-2 Ettei _", "1 Ett että", "2 ei ei", "3 koulutietä koulu#tie")
)
CONLL = conllu("1 Äiti äiti", "2 näki nähdä", "3 koiran koira") + conllu("1 Se se", "2 juoksi juosta")
VRT_HEADER = "<!-- #vrt positional-attributes: ref word lemma -->\n"
VRT_BODY = """<text year="2016" title="A &amp; B">\n<paragraph>\n<sentence>\n1\tÄiti\täiti\n2\t&amp;\t&amp;\n</sentence>
<sentence>\n1\tnäki\tnähdä\n2\tkoiran\tkoira\n</sentence>\n</paragraph>\n</text>
  \n<text year="2017">\n<sentence>\n1\tSe\tse\n2\tjuoksi\tjuosta\n</sentence>\n</text>\n"""
VRT = VRT_HEADER + VRT_BODY
EXTRACTED = (
    '<doc id="1" url="?curid=1" title="Äiti "A"">\nÄiti "A"\n\nÄiti &amp; näki koiran.\n\n</doc>\n'
    '<doc id="2" url="?curid=2" title="Se">\nSe\n\nSe &lt;a href="juoksu"&gt;juoksi&lt;/a&gt;.\n\n</doc>\n'
)
EXTRACTED_JSON = "".join(
    json.dumps({"id": "1", "revid": "2", "url": "?curid=1", "title": "Otsikko", "text": text + " &amp;"}) + "\n"
    for text in (FIRST, SECOND)
)


def save(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def tokens(folder, name, content, **reading):
    make_corpus(folder, [save(folder, name, content)], reading)
    return (folder / "corpus/tokens.txt").read_text(encoding="utf-8")


def read(folder, name, content, **reading):
    return extract([save(folder, name, content)], folder / "articles", Reading(**reading))


def texts(folder, name, content, **reading):
    return [document.text for document in read(folder, name, content, **reading).documents()]


def lemmas(folder, name, content, **reading):
    return [document.lemmas for document in read(folder, name, content, **reading).documents()]


def short_id(value):
    return value if isinstance(value, str) and len(value) < 20 and value.isprintable() else ""


FORMS = [
    ("a.txt", TEXT),
    ("export", "<?xml version='1.0'?>" + dump_xml("'''Äiti''' näki [[koira]]n.", SECOND)),
    ("a.jsonl", '{"text": "Äiti näki koiran."}\n\n{"text": null}\n{"Text": "Se juoksi."}'),
    ("array.json", json.dumps([{"text": FIRST}, {"text": SECOND}], indent=2, ensure_ascii=False)),
    ("strings.txt", json.dumps([FIRST, SECOND])),
    ("wiki_00", EXTRACTED_JSON),
    ("wiki_01", EXTRACTED),
    ("a.CSV", 'Aineisto;\n\nid;Text\n1;"Äiti; näki koiran."\n;\n2;Se juoksi.\n'),
    ("a.tsv", 'text\tid\n"Äiti näki koiran.\t1\nSe juoksi.\t2\n'),
    ("excel.txt", f"lehti\ttext\nHS\t{FIRST}\nIS\t{SECOND}\n"),
    ("leipzig.txt", f"1\t{FIRST}\n2\t{SECOND}\n3\t...\n"),
    ("a.conll", CONLL),
    ("conllu.txt", "# text = Äiti\n" + CONLL),
    ("a.vrt", VRT),
    ("old-header", "<!-- Positional attributes: ref word lemma -->\n" + VRT_BODY),
    ("no-header.xml", VRT_BODY.replace("text", "doc")),
    ("bare-docs", '<doc id="1">\nÄiti\nnäki\nkoiran\n</doc>\n<doc id="2">\nSe\njuoksi\n</doc>\n'),
    ("one-column", "<text>\n<s>\nÄiti\nnäki\n<\nkoiran\n</s>\n<s>\nSe\njuoksi\n</s>\n</text>\n"),
]


@pytest.mark.parametrize(("name", "content"), FORMS, ids=short_id)
def test_every_format_gives_the_same_words_however_it_is_saved(tmp_path, name, content):
    assert tokens(tmp_path, name, content) == WORDS
    assert tokens(tmp_path, name, "\ufeff" + unicodedata.normalize("NFD", content).replace("\n", "\r\n")) == WORDS
    assert tokens(tmp_path, name, content.encode("cp1252"), encoding="Windows-1252") == WORDS
    assert tokens(tmp_path, name + ".gz", gzip.compress(content.encode("utf-16")), encoding="utf-16") == WORDS


@pytest.mark.parametrize("compress", [lzma.compress, bz2.compress])
def test_compression_is_known_by_content(tmp_path, compress):
    assert tokens(tmp_path, "a", compress(dump_xml(FIRST, SECOND).encode())) == WORDS


@pytest.mark.parametrize(
    "prose",
    ["<unk> on sana.\n", "[1] Viite.\n", '["Hei", hän sanoi.]\n', "{sic} näin\n", "Hei, text, moi\nja, niin, on\n"],
)
def test_prose_that_starts_like_markup_is_prose(tmp_path, prose):
    assert texts(tmp_path, "a.txt", prose) == prose.splitlines()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", dump_xml("Yksi")[:-13], "truncated"),
        ("a.xml.bz2", bz2.compress(dump_xml("Yksi").encode())[:-9], "truncated"),
        ("a.xml", dump_xml("Yksi").replace("</title>", ""), "damaged"),
        ("a.xml.bz2", "<!DOCTYPE html><html>503</html>", "HTML page"),
        ("a.xml", "<?xml version='1.0'?><rss/>", "root is <rss>"),
        ("a.xml", dump_xml("a " * 20_000, "Hyvä").encode("latin-1"), "not UTF-8.*`encoding`"),
        ("a.txt", "hyvää".encode("latin-1"), "not UTF-8.*`encoding`"),
        ("a.txt", "hyvää".encode("utf-16"), "not UTF-8.*`encoding`"),
        ("a.txt", "hyva".encode("utf-16-le"), "not UTF-8.*`encoding`"),
        ("a.gz", gzip.compress(b"sana", mtime=0)[:10] + b"\xff" * 30, "damaged"),
        ("a.zst", b"\x28\xb5\x2f\xfd" + b"\xff" * 30, "damaged"),
        ("a.txt", "", "empty"),
        ("a.txt", "<TEI>\n<p>Yksi kaksi</p>\n</TEI>", "XML or HTML"),
        ("a.txt", "lehti\tsisus\nHS\tYksi\nIS\tKaksi\n", "a table.*`field`"),
        ("a.txt", "2 2\nkoira 0.1 -0.2\nkissa 0.3 0.4\n", "word vectors"),
        ("a.txt", 'lehti;sisus\nHS;"Yksi; kaksi"\nIS;Kolme\n', "a table.*`field`"),
        ("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nHei\n", "subtitles"),
        ("a.txt", "{\\rtf1\\ansi Hei}", "an RTF document"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0", "old Excel"),
        ("a.docx", b"PK\x03\x04\0\0", "a Word document"),
        ("a.zip", b"PK\x03\x04\0\0", "damaged"),
        ("wiki_00", EXTRACTED[:-8], "truncated"),
        ("a.jsonl", '{"body": "a"}', "no 'text'; found the keys body"),
        ("a.jsonl", '{"text": "a"}\n{"text": a}\n{"text": "a"}\n', ":2: .*damaged"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}', ":2: .*truncated"),
        ("a.csv", 'id,text\n1,"a\n2,b\n', "line 2.*quotation"),
        ("a.csv", "id,text\n1,yksi\nkaksi\n", "line 3.*ends before"),
        ("a.csv", "id,text\n1,yksi, kaksi\n", "line 2.*3 cells"),
        ("a.csv", "text,text\na,b\n", "2 columns are named"),
        ("a.csv", "1,yksi\n2,kaksi\n", "no column 'text'.*`columns`"),
        ("a.conll", "Äiti NOUN O\n", "ten tab-separated.*`columns`"),
        ("a.vrt", "<text>\nyksi\tN\nkaksi sanaa\n</text>", ":3: expected the columns"),
        ("a.vrt", VRT.replace("2\tkoiran\tkoira", "koiran"), ":10: expected the columns ref word lemma"),
    ],
    ids=short_id,
)
def test_bad_input_names_the_file_and_leaves_nothing(tmp_path, name, content, cause):
    with pytest.raises(FinvecError, match=f"{name}.*{cause}"):
        read(tmp_path, name, content)
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == [name]


def test_format_text_reads_markup_as_prose(tmp_path):
    assert texts(tmp_path, "a.txt", "<s> yksi </s>\n", format="text") == ["yksi"]
    assert texts(tmp_path, "a.txt", "<s> yksi </s>\n", format="text", mend=False) == ["<s> yksi </s>"]


def test_utf8_is_not_garbled_by_the_encoding_of_other_files(tmp_path):
    with pytest.raises(FinvecError, match=r"a\.txt: the text is UTF-8, but `encoding` is cp1252"):
        read(tmp_path, "a.txt", TEXT, encoding="cp1252")


def test_columns_leave_prose_as_prose(tmp_path):
    assert texts(tmp_path, "a.txt", TEXT, columns=["ref", "word"]) == [FIRST, SECOND]


def test_an_unknown_encoding_is_refused_with_the_config():
    with pytest.raises(ValueError, match="unknown encoding 'ansi-x'"):
        Reading(encoding="ansi-x")


def test_columns_name_those_of_a_file_with_no_header(tmp_path):
    assert texts(tmp_path, "a.csv", "1;yksi, kaksi\n2;kolme\n", columns=["id", "text"]) == ["yksi, kaksi", "kolme"]
    assert texts(tmp_path, "a.csv", "id,title,text\n1,A,yksi\n", columns=["text"]) == ["yksi"]
    assert lemmas(tmp_path, "a.vrt", VRT_BODY, columns="ref,word,lemma") == ["äiti & nähdä koira", "se juosta"]
    named_entities = "-DOCSTART- O\n\nÄiti B-PER\nnäki O\n\nSe O\n\n-DOCSTART- O\n\nHei O\n"
    assert texts(tmp_path, "a.conll", named_entities, columns=["word", "tag"]) == ["Äiti näki\nSe", "Hei"]


def test_vrt_with_no_header_says_which_column_was_read(tmp_path):
    assert "column 2 is read as the word" in read(tmp_path, "a.vrt", VRT_BODY).summary.notes[0]
    assert texts(tmp_path, "a.vrt", "<file>\n1918\tNum\noli\tV\n</file>\n") == ["1918 oli"]


def test_vrt_sentences_outside_any_text_are_documents(tmp_path):
    assert texts(tmp_path, "a.vrt", "<sentence>\nyksi\n</sentence>\n<sentence>\nkaksi\n</sentence>") == [
        "yksi",
        "kaksi",
    ]


def test_a_set_of_lemmas_gives_its_first_or_the_word(tmp_path):
    vrt = "<!-- #vrt positional-attributes: word lemma/ -->\n<text>\nRex\t|\n</text>\n<text>\nvar\t|vara|var|\n</text>"
    assert lemmas(tmp_path, "a.vrt", vrt) == ["Rex", "vara"]


@pytest.mark.parametrize(
    ("word", "marked", "lemma"),
    [
        ("koulutietä", "koulu#tie", "koulutie"),
        ("EU-maan", "EU#maa", "EU-maa"),
        ("MM-lopputurnaukseen", "MM#loppu#turnaus", "MM-lopputurnaus"),
        ("elinsiirto-osastolla", "elin#siirto#osasto", "elinsiirto-osasto"),
        ("Uuden-Seelannin", "Uusi#Seelanti", "Uusi-Seelanti"),
        ("1980-luvun", "1980-#luku", "1980-luku"),
        ("työnantaja-", "työn#antaja", "työnantaja"),
        ("C#:n", "C#", "C#"),
    ],
)
def test_a_seam_is_a_hyphen_where_the_word_has_one(tmp_path, word, marked, lemma):
    assert lemmas(tmp_path, "a.conllu", conllu(f"1 {word} {marked}")) == [lemma]


def test_conllu_gives_fused_words_whole_and_their_lemmas_apart(tmp_path):
    assert texts(tmp_path, "a.conllu", CONLLU) == ["Äiti näki koiran", "Ettei koulutietä"]
    assert lemmas(tmp_path, "a.conllu", CONLLU, where={"year": 2017}) == ["että ei koulutie"]


def test_where_counts_what_it_leaves_and_names_the_attributes(tmp_path):
    assert read(tmp_path, "a.vrt", VRT, where={"year": "*6"}).summary.pages == {"kept": 1, "not selected": 1}
    with pytest.raises(FinvecError, match=r"'vuosi'.*title, year"):
        read(tmp_path, "a.vrt", VRT, where={"vuosi": 2016})


@pytest.mark.parametrize(
    ("wanted", "matching", "other"),
    [
        (True, True, False),
        ("false", False, None),
        (False, "FALSE", "TRUE"),
        (2016, 2016.0, 2017),
        ("b", ["a", "b"], []),
    ],
)
def test_where_matches_json_values(tmp_path, wanted, matching, other):
    content = json.dumps([{"text": "ei", "key": other}, {"text": "on", "key": matching}, {"text": "puuttuu"}])
    assert texts(tmp_path, "a.json", content, where={"key": wanted}) == ["on"]


def test_files_with_no_rows_do_not_stop_where(tmp_path):
    contents = {"a.csv": "year,text\n", "b.csv": "year,text\n2016,yksi\n", "c.csv": ""}
    files = [save(tmp_path, name, content) for name, content in contents.items()]
    articles = extract(files, tmp_path / "articles", Reading(where={"year": 2016}))
    assert [document.text for document in articles.documents()] == ["yksi"]
    assert articles.summary.notes == ["the file holds no text (2 files)"]


def test_tsv_quoting_is_decided_by_the_whole_file(tmp_path):
    start = "id\ttext\n" + "1\trivi\n" * 100
    unbalanced = start + '2\t"Alku\n3\tloppu"\n'
    assert texts(tmp_path, "a.tsv", unbalanced + '4\t"Hei", hän sanoi.\n')[100:] == [
        '"Alku',
        'loppu"',
        '"Hei", hän sanoi.',
    ]
    assert texts(tmp_path, "a.tsv", start + '2\t"Alku\nloppu"\n')[100:] == ["Alku\nloppu"]
    with pytest.raises(FinvecError, match=r"101 rows if .*; or 102 rows if .*`quoted: false`"):
        read(tmp_path, "a.tsv", unbalanced)
    assert len(texts(tmp_path, "a.tsv", unbalanced, quoted=False)) == 102


def random_texts(rng, pieces):
    return ["a" + "".join(rng.choices(pieces, k=rng.randint(0, 8))) + "ö" for _ in range(rng.randint(1, 6))]


def test_a_table_is_read_as_it_was_written_or_not_at_all(tmp_path):
    rng, asked = random.Random(0), 0
    for _ in range(200):
        separator = rng.choice(",;\t|")
        expected = random_texts(rng, ["x", " ", '"', ",", ";", "\t", "\n"])
        table = io.StringIO()
        csv.writer(table, delimiter=separator).writerows([("id", "text"), *enumerate(expected)])
        try:
            assert texts(tmp_path, "a.csv", table.getvalue()) == expected
        except FinvecError as error:
            assert "more than one way" in str(error)
            asked += 1
    assert asked < 5


def test_json_is_read_rightly_wherever_a_chunk_ends(tmp_path, monkeypatch):
    rng = random.Random(0)
    for _ in range(200):
        monkeypatch.setattr(records, "CHUNK", rng.randint(1, 30))
        expected = random_texts(rng, ["x", '"', "\\", "\n", "😀", "]", "}", ","])
        objects = [{"n": -1.5e-7, "text": text, "more": [None, False]} for text in expected]
        indent = rng.choice([None, 2])
        one_by_one = "\n".join(json.dumps(record, indent=indent) for record in objects)
        assert texts(tmp_path, "a.json", rng.choice([json.dumps(objects, indent=indent), one_by_one])) == expected


def test_own_lemmas_reach_the_training_text(tmp_path):
    make_corpus(tmp_path, [save(tmp_path, "a.vrt", VRT)], lemmas="corpus")
    assert (tmp_path / "corpus/tokens.txt").read_text(encoding="utf-8") == "äiti nähdä koira\nse juosta\n"
    with pytest.raises(FinvecError, match="no lemmas of its own"):
        make_corpus(tmp_path, [save(tmp_path, "a.txt", TEXT)], lemmas="corpus")


def test_clean_prints_the_latest_revision_of_articles_only(tmp_path):
    (tmp_path / "old.xml").write_text(
        '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/"><siteinfo><namespaces>'
        '<namespace key="10">Malline</namespace></namespaces></siteinfo>'
        "<page><title>Malline:A</title><id>1</id><revision><text>malli</text></revision></page>"
        "<page><title>B</title><id>2</id><revision><text>#OHJAUS [[C]]</text></revision></page>"
        '<page><title>D</title><id>3</id><revision><text deleted="deleted"/></revision></page>'
        "<page><title>Halo: Reach</title><id>4</id><revision><timestamp>2020</timestamp><text>Uusi.</text></revision>"
        "<revision><timestamp>2010</timestamp><text>Vanha.</text></revision></page></mediawiki>"
    )
    assert json.loads(finvec("clean", tmp_path / "old.xml").stdout) == {
        "id": 4,
        "title": "Halo: Reach",
        "text": "Uusi.",
    }
    assert finvec("clean", tmp_path / "old.xml", "--tokens").stdout == "uusi\n"


def test_output_is_the_same_for_any_workers_also_under_spawn(tmp_path):
    (tmp_path / "a.xml").write_text(dump_xml(*(f"[[Sivu]] {n} " + "sana " * 200 for n in range(5000))))
    spawning = "import multiprocessing as m, finvec.cli; m.set_start_method('spawn'); finvec.cli.main()"
    one = finvec("clean", tmp_path / "a.xml", "--workers", 1).stdout
    assert one.count("\n") == 5000
    assert call(sys.executable, "-c", spawning, "clean", tmp_path / "a.xml", "--workers", 3).stdout == one


@needs_shared
def test_real_dumps():
    assert "truncated" in finvec("clean", SHARED / "data/wiki/enwiki-truncated.xml.bz2", ok=False).stderr
    words = set(finvec("clean", SHARED / "data/wiki/fi-berliini.xml.bz2", "--tokens").stdout.split())
    assert "berliini" in words
    assert not words & {"tiedosto", "luokka", "jpg", "thumb", "ref", "http", "verkkoviite", "nbsp", "isbn"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\ufeff{\\rtf1\\ansi Koira}", "RTF"),
        ("{'text': 'Koira juoksi', 'id': 1}\n", "Python's printed"),
        ('["Koira", "juoksi"]\n["Kissa", "istui"]\n', "one list of strings follows another"),
        ("-- MySQL dump 10.19\nINSERT INTO `page` VALUES (1,0,'Koira');\n", "SQL dump"),
        ("__label__pos Koira juoksi\n", "labelled lines"),
        ("Turku B-LOC\nkasvoi O\n", "a token a line"),
        ("1\tSe\tse\tse\tPron\tPron\t_\t_\t2\t2\tsubj\n2\ton\tolla\tolla\tV\tV\t_\t_\t0\t0\troot\n", "a token a line"),
        ("id,pvm,teksti\n1,2020,Koira juoksi, ja haukkui\n2,2020,Kissa istui\n", "a table"),
        ("id;julkaisun pvm;teksti\n1;2020;Koira juoksi\n2;2020;Kissa istui\n", "a table"),
        (",author,body\n0,matti,Koira juoksi\n1,liisa,Kissa istui\n", "a table"),
    ],
)
def test_structure_under_a_plain_name_is_not_prose(tmp_path, content, cause):
    with pytest.raises(FinvecError, match=cause):
        read(tmp_path, "a.txt", content)


def test_the_columns_that_the_message_suggests_read_tagged_tokens(tmp_path):
    assert texts(tmp_path, "a.txt", "Turku B-LOC\nkasvoi O\n", columns=["word", "tag"]) == ["Turku kasvoi"]


def test_wikiextractors_own_marks_are_no_words(tmp_path):
    body = 'Section::::Historia.\n&lt;templatestyles src="a/styles.css" /&gt;\nBULLET::::Yksi'
    assert texts(tmp_path, "wiki_00", f'<doc id="1" url="?curid=1" title="A">\n{body}\n</doc>\n') == ["Historia.\nYksi"]
