import bz2
import json
import re
import time
from collections import Counter

import mwparserfromhell
import pytest
from conftest import SHARED, needs_shared
from gensim.test.utils import datapath
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from mwparserfromhell import nodes

from finvec import languages
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.corpus.wikitext import Cleaner, Site, cleaner_for
from finvec.errors import FinvecError

clean = cleaner_for(Site("fi")).clean

CASES = [
    ("[[Turku|Turu]]ssa on [[joki]]a ja [[Oulu (kunta)|]].", "Turussa on jokia ja Oulu (kunta)."),
    ("[[kuva:A.png|thumb|Iso [[a|b]] ja [http://x.fi c]]]Teksti.", "Teksti."),
    ("Yksi [[ Image : A b.JPG|kaksi\nriviä\n]] kaksi.", "Yksi kaksi."),
    ("Sana[[Bild:A.jpg|kuva]]toinen [[luokka:X]] [[zh-min-nan:Y]].", "Sana toinen."),
    ("Teksti.\n[[Kategori:Städer]]", "Teksti."),
    (
        "Katso [[:Luokka:Kalat|kaloja]] ja [[Star Trek: Voyager]] ja [[:en:Fish|fish]].",
        "Katso kaloja ja Star Trek: Voyager ja fish.",
    ),
    ('Yksi<REF name="a/b">x<br>y</ref >kaksi<ref name=a />.', "Yksi kaksi."),
    ("a<BR clear=all>b</br>c<div>d</div>e", "a b c\nd\ne"),
    ("Pu<b>na</b>inen x<sup>2</sup> ja 1 < 2 > 0.", "Punainen x2 ja 1 < 2 > 0."),
    ("{{A|b={{C|{{{1}}}}}|d={x} }}Teksti {{Selvennä|Mikä?}} jatkuu.", "Teksti jatkuu."),
    ("{{Levy|nimi=''Yö\n}}\n'''''Yö''''' on ''Eppu'''n levy.", "Yö on Eppu'n levy."),
    (
        "{{K-en|[[Big Ben|Ben]]}} {{lang|sv|Vasa}} {{formatnum:1200}} {{Nowrap|1=a {{k-ru|Б|B}}}}",
        "engl. Ben Vasa 1200 a ven. Б B",
    ),
    ("Kylä ({{Lausunta|a.ogg}}) on {{convert|3|to|5|km|mi}}.", "Kylä on 3–5 km."),
    ("Ennen.\n:{|\n|\n{|\n|sisä\n|}\nsolu jatkuu\n|}\nJälkeen.", "Ennen.\nJälkeen."),
    ("Ennen.\n{{Alku}}\n! a\n|-\n| b\nsolu jatkuu\n|}\nJälkeen.", "Ennen.\nJälkeen."),
    ("{|\n| a\n{{Loppu}}\n\nProosaa.\n\n{|\n| b\n|}\nLisää.", "Proosaa.\nLisää."),
    ("<table><tr><td>a<table><tr><td>b</td></tr></table>c</td></tr></table>Teksti.", "Teksti."),
    ("Ki<!-- a\n\n<ref> -->ssa.", "Kissa."),
    ("A&#228;&#xE4;&amp;B R&D &notit lin\u200bja.", "Aää&B R&D &notit linja."),
    ("[//x.fi ''Sivu''] [http://x.fi] www.x.fi/a ja ftp://y.fi loppu.", "Sivu ja loppu."),
    ("A <chem>H2O</chem> b <syntaxhighlight lang=c>{{ x </syntaxhighlight> c.", "A b c."),
    ("__EISISLUETT__ __NO_TOC__Teksti __init__.", "Teksti __init__."),
    (
        "A.\n==Lähteet ja viitteet==\nb\n===Muu===\nc\n== Elämä ==\nD.\n=== ''Katso myös'' ===\ne\n=== Työ ===\nF.",
        "A.\nD.\nF.",
    ),
    ("<nowiki>[[a]] ''b''</nowiki> [[c]]<nowiki/>d", "[[a]] ''b'' cd"),
    ("<nowiki>&amp;lt; http://x.fi\n* __NOTOC__</nowiki>", "&lt; http://x.fi * __NOTOC__"),
    ("[[*NSYNC]] &amp; [[C|<i>C</i>-kieli]], rock&apos;n", "*NSYNC & C-kieli, rock'n"),
    ("<blockquote>Yksi\n\nkaksi</blockquote>kolme <small>neljä", "Yksi\nkaksi\nkolme neljä"),
    ('<span title="a > b">Sana</span> ja <oma>tagi</oma>.', "Sana ja <oma>tagi</oma>."),
    ("[[Kuva:A.png|[[b|[Fe<sup>3</sup>]<sup>+</sup>]] c]]\nTeksti.", "Teksti."),
    ("Katso [http://x.fi http://x.fi] tai [http://www.x.fi/?a=1&b=2 sivu].", "Katso tai sivu."),
    ("{{Kieli|nimi|suomi}}{{Monta palstaa|2}}\n* a\n{{palsta alku}}\n* b\n{{palsta loppu}}\n{{div col|2}}", "a\nb"),
    ("{|\n| a\n|} Yksi\nkaksi.", "Yksi kaksi."),
    ("Rivi\njatkuu.\n* a\n#: b\n: sisennys\n----\nLoppu.", "Rivi jatkuu.\na\nb\nsisennys\nLoppu."),
]


@pytest.mark.parametrize(("wikitext", "seen"), CASES)
def test_gives_what_a_reader_sees(wikitext, seen):
    assert clean(wikitext) == seen


@pytest.mark.parametrize(
    "broken", ["{{a|b", "[[a|b", "[[Kuva:a.jpg|b", "<ref>a", "<ref name=a", "<!-- a", "\n{|\n|a", "<math>a", "a}} b]]"]
)
def test_broken_markup_costs_only_its_paragraph(broken):
    lines = clean(f"Alku.\n\nRikki {broken}\n\nEhjä{{{{a}}}} [[b|kappale]].<ref>c</ref><!-- d -->\n\nLoppu.").split(
        "\n"
    )
    assert (lines[0], *lines[-2:]) == ("Alku.", "Ehjä kappale.", "Loppu.")
    assert not set("{}[]<|") & set("".join(lines))


@pytest.mark.parametrize(
    ("language", "wikitext", "seen"),
    [
        ("fi", "{{convert|7|mi|km}} ja {{muunna|5|m|ft|0}}", "7 mi ja 5 m"),
        ("fi", "{{convert|6|feet|2|in|m}}, {{cvt|2|by|3|sqmi}}", "6 ft 2 in, 2 × 3 mi²"),
        ("fi", "{{as of|2020}} {{circa|1900}} {{lit|iso}}", "2020 1900 iso"),
        ("fi", "Tukholma ({{k-sv|Stockholm}}, {{k-xx|Holm}})", "Tukholma (ruots. Stockholm, Holm)"),
        ("sv", "Ån är {{convert|2|to|3|km|mi}} lång.", "Ån är 2–3 km lång."),
        ("sv", "Åbo ({{k-en|Turku}})", "Åbo (Turku)"),
        ("en", "{{As of|2020}}, {{convert|2|to|3|km|mi}}{{k-sv|x}}", "as of 2020, 2 to 3 kilometres"),
        ("simple", "{{convert|2|km}}", "2 kilometres"),
        ("en-GB", "{{convert|2|km}}", "2 kilometres"),
    ],
)
def test_templates_show_only_the_words_of_the_wikis_own_language(language, wikitext, seen):
    assert cleaner_for(Site(language)).clean(wikitext) == seen


def test_the_common_templates_add_no_word_of_their_own():
    cleaner = cleaner_for(Site("xx"))
    common = languages.wiki_wording("xx")
    calls = [f"{{{{{name}|1|2|3}}}}" for name in common.templates]
    calls += [f"{{{{convert|1|{word}|2|°}}}}" for word in common.ranges]
    assert not re.findall(r"[^\W\d]+", cleaner.clean(" ".join(calls)))


def test_a_misspelt_key_in_language_data_is_named(tmp_path, monkeypatch):
    (tmp_path / "sv.toml").write_text("closing_section = []")
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    with pytest.raises(FinvecError, match=r"sv\.toml.*closing_section"):
        languages.wiki_wording("sv")


TABLES = [
    "{|\n| solu\n|}",
    "{|\n| solu\n{{Loppu}}",
    "{{Alku}}\n! solu\n|-\n| solu\n|}",
    "{{Alku}}\n| solu\n{{Loppu}}",
    "{{Alku}}\n{{Rivi|solu}}\n|}",
    "{|\n{{Rivi|solu}}\n{{Loppu}}",
    "<table><tr><td>solu</td></tr></table>",
    "{|\n|\n{{Lippu}}\nsolu\n|-\n| solu\n\nsolu\n|}",
    "{|\n|\n{{palsta alku}}\n* solu\n{{palsta loppu}}\n|}",
    "{|\n|\n{|\n| solu\n|}\nsolu\n|}",
]
BETWEEN = ["\nProosaa.\n", "\n\nProosaa.\n\n", "\n=== Ala ===\nProosaa.\n", "\n\n* Proosaa.\n", "\nProosaa.\n{{Pää}}\n"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(TABLES), st.sampled_from(BETWEEN)), min_size=1, max_size=4))
def test_prose_between_tables_stays_however_they_are_opened_and_closed(parts):
    assert clean("".join(table + prose for table, prose in parts)).split() == ["Proosaa."] * len(parts)


def test_a_tables_template_may_share_its_line_with_prose():
    assert clean("{|\n| solu\n{{Loppu}} Eka.\n\nToka. {{Alku}}\n| solu\n|}") == "Eka.\nToka."


FLOOD_CHARACTERS = 200_000
FLOOD_CPU_SECONDS = 4
"""The slowest flood takes about a fifth of this. Scanning on from each bracket would take minutes."""


@pytest.mark.parametrize(
    "unit",
    [
        *("{{", "{{a|\n", "{{nowrap|", "<ref>", "<!--", "= ", "\n{|", "\n|a\n{{b}}\nc{{d}}"),
        *("[[", "[[Kuva:a.jpg|[[", "[http://a ", "<b>", "<", "&a", "'''a", "(,<ref/>", "__a", "www."),
    ],
)
def test_floods_of_markup_take_little_time(unit):
    start = time.process_time()
    assert clean(unit * (FLOOD_CHARACTERS // len(unit)) + "\n\nLoppu.").endswith("Loppu.")
    assert time.process_time() - start < FLOOD_CPU_SECONDS


def test_a_wiki_without_data_uses_its_header_and_guesses_inline_templates():
    cleaner = cleaner_for(Site("xx", (("Luokitus", "14"),)))
    assert (
        cleaner.clean("{{Laatikko|a}}Se syntyi {{pvm|1.|toukokuuta}} täällä [[Luokitus:A]].")
        == "Se syntyi 1. toukokuuta täällä."
    )


PIECES = [
    *"{}[]|<>=*:;'&# \nä!-/",
    "{{",
    "}}",
    "[[",
    "]]",
    "{|",
    "|}",
    "<ref>",
    "</ref>",
    "<!--",
    "-->",
    "nowrap",
    "convert",
    "<nowiki>",
    "&#0;",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join))
def test_no_input_crashes_it(text):
    assert all(line == line.strip() and line for line in clean(text).split("\n") if clean(text))


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.lists(st.from_regex(r"[a-vA-Zäö0-9]{1,9}[,.:;?!)]?", fullmatch=True), min_size=1).map(" ".join), min_size=1
    )
)
def test_plain_prose_comes_through_unchanged(paragraphs):
    assert clean("\n\n".join(paragraphs)) == "\n".join(paragraphs)


@needs_shared
def test_the_shared_cases():
    for case in map(json.loads, (SHARED / "cases/wikitext.jsonl").read_text(encoding="utf-8").splitlines()):
        words = Tokenizer()(clean(case["wikitext"]))
        assert all(f" {phrase} " in f" {' '.join(words)} " for phrase in case["has"]), case["kind"]
        assert not set(case["lacks"]) & set(words), case["kind"]


NO_PROSE = {"ref", "references", "table", "gallery", "math", "timeline", "imagemap", "source", "pre", "syntaxhighlight"}
NO_TEXT_LINK = re.compile(
    r"(?i:file|image|immagine|kuva|tiedosto|fails|attēls|category|categoria|kategoreja|luokka):|[a-z-]{2,12}:\S"
)
SAMPLE_CHARACTERS = 400_000


def text_of_tree(code):
    """The prose in mwparserfromhell's tree of a whole page, found with none of the cleaner's code."""
    for node in code.nodes:
        if isinstance(node, nodes.Text):
            yield node.value.replace("'''", "").replace("''", "")
        elif isinstance(node, nodes.HTMLEntity):
            yield node.normalize()
        elif isinstance(node, nodes.Wikilink) and not NO_TEXT_LINK.match(str(node.title)):
            yield from text_of_tree(node.text or node.title)
        elif isinstance(node, nodes.ExternalLink) and node.title:
            yield from text_of_tree(node.title)
        elif isinstance(node, nodes.Tag) and node.contents and str(node.tag).lower() not in NO_PROSE:
            yield from text_of_tree(node.contents)
        elif not isinstance(node, nodes.Comment):
            yield " "


def sample_of_articles(path):
    """Articles from all over a dump, each up to its first closing section."""
    titles = "|".join(languages.wiki_names("fi").closing_sections)
    with bz2.open(path) as file:
        root = etree.parse(file, etree.XMLParser(recover=True)).getroot()
    pages = [
        page for page in root.iter("{*}page") if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None
    ]
    texts = [re.split(rf"(?im)^=+ *(?:{titles})\b", page.findtext("{*}revision/{*}text"))[0] for page in pages]
    return texts[:: 1 + sum(map(len, texts)) // SAMPLE_CHARACTERS]


@pytest.mark.parametrize(
    "path",
    [
        datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"),
        pytest.param(SHARED / "data/wiki/enwiki-truncated.xml.bz2", marks=needs_shared),
        pytest.param(SHARED / "data/wiki/itwiki-excerpt.xml.bz2", marks=needs_shared),
        pytest.param(SHARED / "data/wiki/ltgwiki.xml.bz2", marks=needs_shared),
        pytest.param(SHARED / "data/wiki/fi-berliini.xml.bz2", marks=needs_shared),
        pytest.param(SHARED / "data/wiki/fi-six-pages.xml.bz2", marks=needs_shared),
    ],
    ids=["gensim", "en", "it", "ltg", "berliini", "six-pages"],
)
def test_real_dumps_give_the_words_of_mwparserfromhells_own_parse(path, monkeypatch):
    # The tree knows nothing of what templates show, so here the cleaner does not either.
    monkeypatch.setattr("finvec.corpus.wikitext.wiki_wording", lambda _: languages.Wording({}, {}, {}, True))
    cleaner, words = Cleaner(Site()), Tokenizer()
    shared = ours = theirs = 0
    for wikitext in sample_of_articles(path):
        parsed = "".join(text_of_tree(mwparserfromhell.parse(wikitext, skip_style_tags=True)))
        if "{|" in parsed:  # a broken table, which the parser leaves as text
            continue
        got, expected = Counter(words(cleaner.clean(wikitext))), Counter(words(parsed))
        shared += (got & expected).total()
        ours += got.total()
        theirs += expected.total()
    assert shared / theirs > 0.998
    assert shared / ours > 0.998
