"""Notes keep their keys through JSON, and every key has its Finnish."""

import ast
import json
from pathlib import Path
from string import Formatter

from conftest import make_corpus

import finvec
from finvec.config.schema.reading import Reading
from finvec.corpus.articles import ExtractionSummary
from finvec.corpus.extract import extract
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.report.texts import texts_in


def test_a_stored_note_reads_as_english_and_translates(tmp_path):
    files = [tmp_path / "a.csv", tmp_path / "b.csv"]
    for file in files:
        file.write_text("Otsikko\n\nid,text\n1,yksi\n")
    articles = extract(files, tmp_path / "articles", Reading())
    english = "the header is on line 3, and what stands above it is not read (2 files)"
    assert json.loads(articles.summary_file.read_bytes())["notes"][0]["text"] == english
    (note,) = articles.summary.notes
    assert texts_in("en").message(note) == english
    assert texts_in("fi").message(note) == "otsikkorivi on rivillä 3, eikä sen yläpuolella olevaa lueta (2 tiedostoa)"


def test_files_with_plain_notes_still_open(tmp_path):
    (tmp_path / "a.txt").write_text("yksi kaksi")
    corpus = TokenizedCorpus(make_corpus(tmp_path, [tmp_path / "a.txt"]))
    stats = json.loads(corpus.stats_file.read_bytes()) | {"notes": ["an old note"]}
    del stats["mended"], stats["options"]["tokenized"]
    corpus.stats_file.write_text(json.dumps(stats))
    assert list(map(texts_in("fi").message, corpus.stats.notes)) == ["an old note"]
    assert not corpus.stats.options.tokenized
    assert ExtractionSummary.model_validate({"pages": {}, "notes": ["an old note"]}).notes == ["an old note"]


def test_every_note_has_a_translation_that_uses_only_its_values():
    finnish, checked = texts_in("fi").entry("messages"), 0
    for path in Path(finvec.__file__).parent.rglob("*.py"):
        source = path.read_text(encoding="utf-8")
        for call in ast.walk(ast.parse(source)) if "Note.of(" in source else []:
            is_note = isinstance(call, ast.Call) and ast.unparse(call.func) == "Note.of"
            if is_note and isinstance(call.args[0], ast.Constant):
                blanks = {name for _, name, _, _ in Formatter().parse(finnish[call.args[0].value]) if name}
                assert blanks == {value.arg for value in call.keywords}, call.args[0].value
                checked += 1
    assert checked > 20
