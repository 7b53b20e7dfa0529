"""The words that go into a corpus are the words that were written, whatever the text has been through."""

import html
import json
import random
import textwrap
import time
from collections import Counter

import pytest
from conftest import dump_xml, make_corpus

from finvec.config.schema.reading import Reading
from finvec.corpus.extract import read_documents
from finvec.corpus.mending import mend

SENTENCE = "Hyvää päivää, Åke! Šakki – ”yöllä” 5 € & tee."


def texts(folder, content, name="a.txt", **reading):
    (folder / name).write_text(content, encoding="utf-8")
    return [document.text for document in read_documents([folder / name], Reading(**reading))]


@pytest.mark.parametrize(
    "damaged",
    [
        SENTENCE.encode().decode("latin-1"),
        SENTENCE.encode().decode("latin-1").encode().decode("latin-1"),
        SENTENCE.encode().decode("mac-roman"),
        html.escape(SENTENCE).encode("ascii", "xmlcharrefreplace").decode(),
        html.escape(SENTENCE.replace("ä", "&auml;")),
        f"<P class=a>{SENTENCE.replace('Åke', '<b>Åk</b>e')}</P><!-- <b> --><style>p > a {{}}</style><o:p></o:p>",
        html.escape(f'<p><a href="https://example.org/?a=1&b=2">{SENTENCE}</a></p>'),
        f"<quote>{SENTENCE}</quote><img src='a.png' alt>",
    ],
)
def test_damage_is_undone(damaged):
    assert mend(damaged, Counter()) == SENTENCE


@pytest.mark.parametrize(
    "clean",
    [
        SENTENCE,
        "x<b ja b>c, 1 < 2 > 0, <3 ja <unk>",
        "R&D; AT&T &copy ja &copyright; H&M",
        "”HYVÄ” ja »Åbo» sekä Ã, São Paulo, château ja ½ m²",
        "Verkkokauppa.com myy, @matti ostaa ja/tai n. 5 km/h. Esim.se on hyvä",
    ],
)
def test_clean_text_stays_as_it_is(clean):
    counts = Counter()
    assert mend(clean, counts) == clean
    assert not +counts


@pytest.mark.parametrize(
    "address", ["https://a.example/b_(c)?d=ä#e", "WWW.EXAMPLE.FI", "yle.fi/a/3-1", "etu.suku+x@posti.example.fi"]
)
def test_an_address_goes_and_its_sentence_keeps_its_stop(address):
    assert mend(f"Katso ({address}). Hyvä.", Counter()) == "Katso (). Hyvä."


@pytest.mark.parametrize(
    "piece", ["<", "<a ", "<a b", "<!--", "<style>", "&amp;", "amp;", "a.", "a@", "a-", '<a b="', " "]
)
def test_time_is_in_proportion_to_the_text(piece):
    def seconds(times):
        start = time.process_time()
        mend("<a & @ a.fi/ <a" + piece * times, Counter())
        return time.process_time() - start

    assert seconds(40_000) < 100 * seconds(2000) + 0.1  # the square would make it 400


def test_stats_count_what_was_mended_and_a_dump_is_left_to_its_cleaner(tmp_path):
    text = "ﬁloso&shy;ﬁa ja <i>pÃ¤ivÃ¤</i> a@b.fi kokouk-\nsessa"
    (tmp_path / "a.json").write_text(json.dumps([text]))
    corpus = make_corpus(tmp_path, [tmp_path / "a.json"])
    assert (corpus / "tokens.txt").read_text(encoding="utf-8") == "filosofia ja päivä kokouksessa\n"
    assert json.loads((corpus / "stats.json").read_bytes())["mended"] == {
        "HTML entities": 1,
        "HTML tags": 2,
        "lines with ligatures": 1,
        "wrongly decoded lines": 1,
        "web and e-mail addresses": 1,
        "words broken at a line's end": 1,
    }
    assert texts(tmp_path, dump_xml("ﬁlosoﬁa a@b.fi"), "a.xml") == ["ﬁlosoﬁa a@b.fi"]
    assert texts(tmp_path, json.dumps([text]), "a.json", mend=False) == [text]


@pytest.mark.parametrize(
    ("lines", "paragraph"),
    [
        ("kokouk-\nsessa", "kokouksessa"),
        ("kokouk\xad \r\n  sessa", "kokouksessa"),
        ("KOKOUK-\nSESSA", "KOKOUKSESSA"),
        ("linja-\nauto", "linja-auto"),
        ("Itä-\nSuomi", "Itä-Suomi"),
        ("EU-\nmaat", "EU-maat"),
        ("1990-\nluku", "1990-luku"),
        ("sosiaali-\nja terveysala", "sosiaali- ja terveysala"),
        ("opetta-\nja on", "opettaja on"),
        ("tuli -\nja meni--\npois", "tuli - ja meni-- pois"),
    ],
)
def test_a_hyphen_at_a_lines_end_stays_only_if_the_word_has_it(tmp_path, lines, paragraph):
    assert texts(tmp_path, lines, wrapped=True) == [paragraph]
    assert texts(tmp_path, f'text\n"{lines}\n\nToinen"\n', "a.csv", wrapped=True) == [f"{paragraph}\nToinen"]


def test_unless_wrapped_is_set_only_broken_words_join_lines(tmp_path):
    assert texts(tmp_path, "kokouk-\nsessa\nolin") == ["kokouksessa", "olin"]
    assert texts(tmp_path, "kokouk-\nsessa\nolin", wrapped=False) == ["kokouk-", "sessa", "olin"]


def test_wrapping_is_undone_at_any_width(tmp_path):
    rng = random.Random(0)
    for _ in range(30):
        written = [" ".join(rng.choices(["yö", "Päivä,", "linja-auto", "-", "ja"], k=30)) for _ in range(3)]
        lines = "\n\n".join(textwrap.fill(paragraph, rng.randint(12, 70)) for paragraph in written)
        assert texts(tmp_path, lines, wrapped=True) == written
        assert texts(tmp_path, lines, wrapped=True, documents="files") == ["\n".join(written)]


@pytest.mark.parametrize(("which", "last"), [("THE", ""), ("THIS", "End of Project Gutenberg's Kirja, by\nN.N.\n\n")])
def test_a_book_of_project_gutenberg_is_its_paragraphs_alone(tmp_path, which, last):
    book = (
        f"The Project Gutenberg eBook of Kirja\n\n*** START OF {which} PROJECT GUTENBERG EBOOK PITKÄ\nNIMI ***\n\n"
        "Produced by two\nvolunteers\n\nOli kerran\nkoira.\n\nLoppu.\n\n"
        f"{last}*** END OF {which} PROJECT GUTENBERG EBOOK KIRJA ***\n\nThe licence.\n"
    )
    assert texts(tmp_path, book * 2) == ["Oli kerran koira.", "Loppu."] * 2
    assert texts(tmp_path, json.dumps({"text": book}), "a.jsonl") == ["Oli kerran koira.\nLoppu."]
