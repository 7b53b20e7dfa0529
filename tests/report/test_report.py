"""The report of made-up models whose hits are known: its sentences, its tables, and its page in a browser."""

import csv
import io
import re
import shutil
from datetime import date
from itertools import combinations
from string import Formatter
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from conftest import HOSTILE, call, random_vectors
from matplotlib.image import imread
from playwright.sync_api import expect

from finvec.config.load import validate
from finvec.config.schema.models import Model
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.tokenized import CorpusStats, Origin, Tally
from finvec.evaluation.tasks.outcomes import rank_model
from finvec.evaluation.tests import items
from finvec.evaluation.tests.read import THESIS_NOTE, read_test
from finvec.report import texts
from finvec.report.examples import ask_examples
from finvec.report.figures import charts
from finvec.report.figures.style import styled
from finvec.report.material import Material
from finvec.report.methods.citing import WORKS
from finvec.report.page.write import render_page, write_report
from finvec.report.results import ReferenceStatus, Results
from finvec.report.tables.compute import compute_tables, write_tables
from finvec.vectors.card import Card, ScoredOver
from finvec.vectors.model import Vectors

WORDS = list(random_vectors(400, 1))
PAIRS = [("yhtye", "bändi"), ("oulu", "kaupunki"), ("bändit", "yhtyeet"), *zip(WORDS[:197], WORDS[200:])]
SYNONYMS = 71
FIWIKI = Origin(wikipedia="fiwiki", date="20261201")
THESIS_MODEL = {"name": "w2v", "method": "word2vec", "dim": 75, "window": 6, "negative": 6, "min_count": 2}


def vectors_with(hits, known=200, seed=0, card=None, capitalised=()):
    """A model that has the first `known` pairs. The first `hits` targets are nearest, and the others farthest."""
    rng = np.random.default_rng(seed)
    words, rows = ["muu", "toinen"], list(rng.standard_normal((2, 50)))
    for place, pair in enumerate(PAIRS[:known]):
        query = rng.standard_normal(50)
        words += [word.title() if word in capitalised else word for word in pair]
        rows += [query, (query if place < hits else -query) + 0.01 * rng.standard_normal(50)]
    card = (card or Card()).model_copy(update={"words": len(words), "seeded": True, "train_seconds": 1.0 + hits})
    return Vectors(words=words, matrix=np.array(rows, np.float32), about=card)


def pair_test(name="thesis", known="thesis", sections=("synonym", "semantic")):
    found = [items.Item(sections[at >= SYNONYMS], [query], [target]) for at, (query, target) in enumerate(PAIRS)]
    return items.Test(name, "pairs", found, [THESIS_NOTE] if known == "thesis" else [], known=known)


def rated_test(scores=range(200)):
    return items.Test("rated", "similarity", [items.Item("all", list(p), [], s) for p, s in zip(PAIRS, scores)])


def results_of(trained=None, references=None, tests=None, source=None, stats=None, **config):
    """`trained` and `references` give the vectors by model. A reference that is None could not be had."""
    trained, references, tests = trained or {}, references or {}, tests or [pair_test()]
    defaults = {
        "corpora": [{"name": "text", "path": "text.txt"}] if trained else [],
        "models": [{"name": name, "method": "word2vec"} for name in trained],
        "references": [{"name": name, "path": f"{name}.vec"} for name in references],
        "tests": [{"name": test.name, "path": "test.txt"} for test in tests],
    }
    study = validate(defaults | config, "the test's config")
    sizes = {"pages": Tally(kept=12, dropped={}), "words": Tally(kept=1_234_567, dropped={}), "lines": 9, "types": 402}
    sources = [source or Origin(files="text.txt")]
    corpus = CorpusStats(language="fi", options=TokenOptions(), sha256="", sources=sources, **sizes, **stats or {})
    models = {run.id: (trained | references)[run.model] for run in study.runs()}
    runs = [run for run in study.runs() if models[run.id] is not None]
    return Results(
        study=study,
        tests=tests,
        corpora={entry.name: corpus for entry in study.corpora},
        references={
            name: ReferenceStatus(source=f"{name}.vec", error="no such file" if vectors is None else None)
            for name, vectors in references.items()
        },
        cards={run.id: models[run.id].about for run in runs},
        ranks={run.id: rank_model(models[run.id], tests, {}, 300) for run in runs},
        examples=ask_examples(study.examples, runs, lambda run: models[run.id]),
    )


def read(results):
    """The page without its figures, which is quick."""
    page = BeautifulSoup(render_page(Material(results, compute_tables(results), {})), "lxml")
    for code in page(["script", "style"]):
        code.decompose()
    return page


def text_of(page, selector):
    return " ".join(" ".join(found.get_text() for found in page.select(selector)).split())


def rows_of(page, name):
    return [[text_of_cell(cell) for cell in row(["th", "td"])] for row in page.select(f"#table-{name} tr")]


def text_of_cell(cell):
    return " ".join(cell.get_text().split())


# The finding


def test_the_page_opens_with_the_date_the_corpus_and_the_finding():
    page = read(results_of({"good": vectors_with(19), "poor": vectors_with(2)}, name="uutiset"))
    assert text_of(page, "h1") == "Word vector study: uutiset"
    assert text_of(page, ".about").endswith(f"{date.today():%B %Y}. Corpus text: 1,234,567 words from text.txt.")
    # 19 of 71 is 26.8%, and statsmodels gives its Wilson interval as 17.85 to 38.05.
    assert text_of(page, ".finding") == (
        "Tapaninaho's word pairs, synonyms: With the model good, 26.8% of 71 synonym pairs were among the five nearest "
        "words (95% interval 17.9 to 38.1). In these runs it was clearly ahead of poor."
    )
    assert "holds for these runs, not for their settings" in text_of(page, "#finding")
    assert "57.33" not in text_of(page, "header")


def test_only_several_seeds_on_every_side_speak_of_more_than_the_runs():
    hits = {"good": 40, "close": 39, "poor": 2}
    trained = {f"{name}-seed{seed}": vectors_with(n + seed) for name, n in hits.items() for seed in (1, 2, 3)}
    page = read(results_of(trained, models=[{"name": name, "method": "word2vec", "seed": [1, 2, 3]} for name in hits]))
    assert text_of(page, ".finding").endswith(
        "between trainings, it was clearly ahead of poor, but could not be told from close."
    )
    assert "these runs" not in text_of(page, "body").lower()
    assert [row[1] for row in rows_of(page, "scores-thesis")[2:5]] == ["59.2 ± 1.4", "57.7 ± 1.4 †", "5.6 ± 1.4"]
    assert "t interval" in text_of(page, ".methods") and "Wilson" not in text_of(page, "#methods")


def test_a_higher_score_on_fewer_pairs_is_not_called_the_best():
    ratings = [1] * 25 + [0] * 25 + [0] * 75 + [1] * 75  # the broad model is right about the first 50 only
    models = {"narrow": vectors_with(10, known=50), "broad": vectors_with(25)}
    rng = np.random.default_rng(0)
    narrow = models["narrow"].matrix
    narrow[23:53:2] = rng.standard_normal((15, 50)) - 3 * narrow[22:52:2]
    page = read(results_of(references=models, tests=[rated_test(ratings)]))
    finding = text_of(page, ".finding")
    assert finding.startswith("rated: The model broad agreed") and "narrow has a higher score" in finding
    narrow_row, broad_row = page.select("#table-scores-rated tbody tr:not(.group)")
    assert broad_row.b and not narrow_row.b and float(narrow_row.td.text.split()[0]) > float(broad_row.b.text)
    assert "bold score need not be the highest" in text_of(page, "#table-scores-rated")


def test_the_chosen_model_is_reported_on_the_items_that_did_not_choose_it():
    test = pair_test("mine", None, ("dev", "test"))
    trained = {"good": vectors_with(100), "poor": vectors_with(2), "worse": vectors_with(1)}
    page = read(results_of(trained, {"no_candidate": vectors_with(200)}, [test], select="mine/dev"))
    assert text_of(page, ".finding").endswith("it was clearly ahead of poor and worse.")
    assert text_of(page, ".finding").startswith("The model good was chosen by its score of 100.0% on mine, tuning part")
    assert "held-out part (test): With the model good, in 22.5% of 129 word pairs" in text_of(page, "#finding li")


def test_a_model_that_knows_nothing_gets_words_and_no_zero():
    page = read(results_of(references={"good": vectors_with(19), "alien": vectors_with(0, known=0), "gone": None}))
    assert "The model alien knows none of the items" in text_of(page, ".finding")
    alien, gone = rows_of(page, "scores-thesis")[3:5]
    assert alien[:5] == ["alien (trained elsewhere, the model knows none of the items)", "–", "–", "–", "0"]
    assert "not scored" in gone[0] and "gone (gone.vec) was not scored: no such file" in text_of(page, ".notes")
    assert "Nothing was trained" in text_of(page, ".about") and not page.select("#corpus, #training, #examples")


def test_a_study_without_tests_says_so():
    results = results_of({"only": vectors_with(1)})
    page = read(Results(**vars(results) | {"tests": [], "ranks": {"text/only": []}}))
    assert text_of(page, ".finding").startswith("The study has no scores")
    assert [section["id"] for section in page.select("section")] == ["corpus", "training", "methods"]


# Table 1


@pytest.mark.parametrize(("source", "beside"), [(FIWIKI, True), (Origin(files="forum.txt"), False)])
def test_published_scores_stand_beside_only_the_thesis_corpus(source, beside, tmp_path):
    results = results_of({"w2v": vectors_with(19)}, source=source, models=[THESIS_MODEL])
    page = read(results)
    header, _, synonyms, _, related = rows_of(page, "scores-thesis")
    apart = {row[0]: row[1:] for row in rows_of(page, "published")}
    assert synonyms[:5] == ["w2v", "26.8", "[17.9, 38.1]", "19", "71"]
    assert apart["W2v Turku NLP"] == ["57.33", "56.00"]
    if beside:
        assert (header[-1], synonyms[-1], related[-1]) == ("published (%)", "21.33", "48.00") and "W2v D75" not in apart
    else:
        assert "published (%)" not in header and apart["W2v D75"] == ["21.33", "48.00"]
    write_tables(results, tmp_path)
    row = next(line for line in (tmp_path / "table1.md").read_text("utf-8").splitlines() if line.startswith("| w2v"))
    assert row == f"| {' | '.join(synonyms)} |"


def test_unlike_pairs_and_lookalikes_stand_beside_the_score():
    test = items.Test(
        "few", "pairs", [items.Item("all", ["yhtye"], [target]) for target in ("yhtyeet", "bändi")], top=1
    )
    page = read(results_of({"only": vectors_with(3, known=3)}, tests=[test]))
    header, group, row = rows_of(page, "scores-few")
    assert group == ["2 pairs, top 1 (1 unlike)"]
    # Of the seven other words, only yhtyeet looks like yhtye.
    assert [dict(zip(header, row))[key] for key in ("hits (%)", "unlike pairs (%)", "look-alikes (%)")] == [
        "50.0",
        "100.0",
        "14.3",
    ]


def test_notes_explain_what_is_there_once_and_nothing_else():
    plain = text_of(read(results_of({"only": vectors_with(19)})), "#scores")
    assert not any(term in plain for term in ("†", "Bold", "Lemmas", "Candidates", "Seeds", "Dev is", "Published:"))
    card = Card(tokens=TokenOptions(lemmas=True), scored_over=ScoredOver(corpus="text", candidates=300))
    tests = [pair_test(), pair_test("mine", None, ("dev", "test"))]
    full = text_of(read(results_of({"a": vectors_with(19)}, {"b": vectors_with(18, card=card)}, tests)), "#scores")
    scored_over = "scored over 300 of the commonest words of the corpus text"
    for term in ("It is a hit if", "† marks", "Bold", "Lemmas:", "Candidates:", "Dev is", scored_over):
        assert full.count(term) == 1, term


def test_skipped_files_of_a_corpus_are_listed():
    skipped = {f"osa{n}.bak": "a backup or temporary file" for n in range(23)}
    listed = text_of(read(results_of({"only": vectors_with(1)}, stats={"skipped": skipped})), "#corpus li")
    assert "skipped osa0.bak (a backup or temporary file)" in listed and "skipped 3 more" in listed


# The methods and the texts


def test_the_methods_say_what_was_done_and_list_what_they_cite():
    models = {"a": vectors_with(19), "b": vectors_with(2)}
    grouped = [item._replace(group=str(at // 2)) for at, item in enumerate(pair_test().items)]
    for tests, said, unsaid in (
        (
            [pair_test()],
            ["71 pairs (N = 5)", "129 pairs (N = 10)", "Wilson", "McNemar", "a miss"],
            ["design", "t test"],
        ),
        ([rated_test()], ["was left out", "Fisher", "paired t test"], ["Wilson", "McNemar", "a miss"]),
        ([items.Test("groups", "pairs", grouped)], ["design effect", "paired t test"], ["McNemar"]),
    ):
        page = read(results_of(models, tests=tests))
        prose = text_of(page, ".methods")
        assert all(words in prose for words in said) and not any(words in prose for words in unsaid), prose
        cited = set(re.findall(r"(\w+)(?: and \w+| et al\.)?, (\d{4})", prose))
        assert cited == {re.match(r"(\w+),.*?\((\d{4})\)", li.text).groups() for li in page.select(".references li")}
    assert "The model a is a Word2vec skip-gram model (Mikolov et al., 2013) with 100 dimensions, a window" in prose
    assert ["loss function (loss)", "negative sampling", "negative sampling"] in rows_of(page, "model-settings")


def flattened(table, start=""):
    for key, entry in table.items():
        if isinstance(entry, dict) and "other" not in entry:
            yield from flattened(entry, f"{start}{key}.")
        elif isinstance(entry, str | dict):
            yield start + key, entry["other"] if isinstance(entry, dict) else entry


def test_the_languages_have_the_same_entries_with_the_same_blanks():
    def blanks(language):
        entries = texts.read_entries(language)
        del entries["messages"]
        names = {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in flattened(entries)}
        return {key: found for key, found in names.items() if key != "section_titles.all"}

    english = blanks("en")
    assert blanks("fi") == english
    assert {name[5:-1] for names in english.values() for name in names if name.startswith("cite[")} == set(WORKS)
    settings = {*Model.model_fields, *TokenOptions.model_fields} - {"name", "join", "init"}
    assert {f"settings.{key}" for key in settings} <= set(english)


def test_what_the_reader_of_a_test_notes_is_translated(tmp_path):
    (tmp_path / "parit.csv").write_text("id,query,target\n1,koira,hauva\n2,kissa,katti\n", encoding="utf-8")
    notes = [texts.texts_in("fi").message(note) for note in read_test([tmp_path / "parit.csv"], "mine").notes]
    assert notes == [
        "parit.csv:1: ohitettiin otsikkorivi 'id query target'.",
        "parit.csv: luettiin pareina: hakusanana 'query', kohdesanoina 'target'. Käyttämättömät sarakkeet: 'id'.",
    ]


def test_finnish_has_decimal_commas_in_the_page_tables_and_figures_but_not_in_csv(tmp_path):
    results = results_of({"a": vectors_with(19)}, tests=[rated_test(), pair_test()], report_language="fi")
    write_report(results, tmp_path)
    write_tables(results, tmp_path)
    page = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "lxml")
    words = text_of(page, "header, p, li, th, td, dl, figcaption, option, h2, h3")
    assert page.html["lang"] == "fi" and "kielimallin kirjoittama" in text_of(page, "header")
    assert (
        "71 synonyymiparista 26,8 % oli mallilla a viiden lähimmän sanan joukossa" in words
        and "1 234 567 sanaa" in words
    )
    for cited in page.select(".references"):
        words = words.replace(text_of(cited, "li"), "")
    assert not re.search(r"\b(the|and|of|words?|pairs?)\b|(?<![\d.])\d+\.\d+(?![\d.])", words.replace("(pair", ""))
    figure = " ".join(ElementTree.parse(tmp_path / "figures/summary.svg").getroot().itertext())
    assert (
        "osumia (%)" in figure
        and re.search(r"0,\d", figure)
        and not re.search(r"0\.\d\b", figure.split("Matplotlib")[-1][30:])
    )
    assert all("26,8" in (tmp_path / name).read_text("utf-8") for name in ("table1.md", "table1.tex"))
    assert pd.read_csv(tmp_path / "figures/summary.csv")["score"][1] == pytest.approx(100 * 19 / 71, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_labels_of_crowded_points_never_overlap(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(4, 2)).repeat(8, 0) + rng.normal(0, 0.01, (32, 2))
    table = pd.DataFrame({"word": [f"jääkiekko{n}" for n in range(32)], "x": points[:, 0], "y": points[:, 1]})
    with styled():
        figure = charts.word_map(table.assign(group=""), texts.texts_in("en"), [0.5, 0.2], "m")
        boxes = [label.get_window_extent() for label in figure.axes[0].texts]
    assert len(boxes) == 32 and not any(a.overlaps(b) for a, b in combinations(boxes, 2))


# The page in a browser

MODELS = [f"word2vec-d300-window{n}" for n in range(8)]
SUMS = [f"{query} + {target} - muu" for query, target in PAIRS[:15]]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Nine models are more than fit across A4, and 400 pairs more than the grid shows at first."""
    trained = {name: vectors_with(30 - n, seed=n) for n, name in enumerate(MODELS)}
    cased = vectors_with(5, capitalised=("oulu", "kaupunki"))
    hostile = pair_test("my_pairs", None, (HOSTILE, "=1+1"))
    hostile.items[0] = items.Item(HOSTILE, ["=1+1"], [HOSTILE + r"\input{x}ж"])
    examples = {"neighbours": ["yhtye", "puuttuu"], "analogies": [{"expression": text} for text in SUMS]}
    folder = tmp_path_factory.mktemp("report")
    write_report(
        results_of(trained, {"lastmodel": cased}, [pair_test(), hostile], examples=examples), folder, workers=2
    )
    return folder / "report.html"


@pytest.fixture
def opened(page, report):
    page.goto(report.as_uri())
    return page


def titles(page):
    return page.locator("#grid tbody button").all_inner_texts()


def test_search_finds_a_pair_in_either_order_with_exact_words_first(opened):
    opened.select_option("#grid-section", "0")
    for search in ("yhtye → bändi", "BÄNDI yhtye", "yhtye->bändi", "bändi"):
        opened.fill("#search", search)
        assert titles(opened) == ["yhtye → bändi", "bändit → yhtyeet"]
    opened.fill("#search", "yhtyeet")
    assert titles(opened) == ["bändit → yhtyeet"]
    opened.fill("#search", "aab")
    partial = titles(opened)
    opened.fill("#search", "aaba")
    assert titles(opened)[0].startswith("aaba →") and len(partial) > len(titles(opened))


def test_sorting_and_searching_return_to_the_top_and_back_keeps_the_filter(opened, tmp_path):
    box = opened.locator("#grid-box")
    for act in (opened.locator("#grid thead button").nth(2).click, lambda: opened.fill("#search", "a")):
        box.evaluate("box => box.scrollTop = 900")
        act()
        assert box.evaluate("box => box.scrollTop") == 0
    ranks = [int(text) for text in opened.locator("#grid tbody td:nth-child(3)").all_inner_texts()]
    assert ranks == sorted(ranks) and ranks[0] < ranks[-1]

    opened.select_option("#solved", "all")
    before = titles(opened)
    (tmp_path / "other.html").write_text("<p>elsewhere</p>")
    opened.goto((tmp_path / "other.html").as_uri())
    opened.go_back()
    expect(opened.locator("#search")).to_have_value("a")
    assert titles(opened) == before and len(before) == 6  # three of the first five pairs have an a, in two tests


def test_a_pairs_view_shows_what_was_looked_up_and_marks_the_hit(opened):
    opened.fill("#search", "oulu")
    opened.locator("#grid tbody button").first.click()
    row = opened.locator("#pair-rows tr").last
    expect(row.locator("mark")).to_have_text("Kaupunki")
    expect(row).to_contain_text("oulu was looked up as Oulu; kaupunki was looked up as Kaupunki")
    opened.keyboard.press("Escape")
    opened.fill("#search", "=1+1")
    opened.locator("#grid tbody button").first.click()
    expect(opened.locator("#pair-title")).to_contain_text(f"=1+1 → {HOSTILE}")


def test_the_grid_is_one_tab_stop_and_its_focus_is_never_under_the_header(opened):
    opened.focus("#solved")
    opened.keyboard.press("Tab")
    gap = """() => document.activeElement.closest("tr").getBoundingClientRect().top
        - document.querySelector("#grid thead").getBoundingClientRect().bottom"""
    for key in ["End", *["ArrowUp"] * 14, "PageUp", "Home", "ArrowDown"]:
        opened.keyboard.press(key)
        assert opened.evaluate(gap) > -1
    expect(opened.locator(":focus")).to_have_text("oulu → kaupunki")
    opened.keyboard.press("Tab")
    expect(opened.locator("#more")).to_be_focused()
    opened.keyboard.press("Enter")
    assert len(titles(opened)) == 400


def test_on_a_phone_the_first_heading_stays_and_no_number_is_cut(opened):
    faults = opened.evaluate("""async () => {
        const faults = [], boxOf = node => node.getBoundingClientRect();
        for (const box of document.querySelectorAll("section > figure > .scroll")) {
            box.scrollBy(140, 0);
            await new Promise(requestAnimationFrame);
            const edges = boxOf(box);
            const [heading, name] = ["thead th", "tbody th.name"].map(which => boxOf(box.querySelector(which)));
            if ([heading, name].some(cell => Math.abs(cell.left - edges.left) > 1)) faults.push(box.parentNode.id);
            for (const cell of box.querySelectorAll("td.number")) {
                const number = document.createRange();
                number.selectNodeContents(cell);
                const cuts = edge => boxOf(number).left < edge - 1 && boxOf(number).right > edge + 1;
                if (cuts(name.right) || cuts(edges.right)) faults.push(cell.innerText);
            }
        }
        return faults;
    }""")
    assert faults == [] and opened.locator("#grid-box").evaluate("box => box.scrollLeft") > 0


def test_figures_save_as_svg_and_png(opened, report):
    expect(opened.locator("[data-save=png]")).to_have_count(len(list(report.parent.glob("figures/*.pdf"))))
    saved = {}
    for kind in ("svg", "png"):
        with opened.expect_download() as download:
            opened.click(f"#figure-summary [data-save={kind}]")
        saved[download.value.suggested_filename] = download.value.path().read_bytes()
    assert saved["summary.svg"] == (report.parent / "figures/summary.svg").read_bytes()
    pixels = imread(io.BytesIO(saved["summary.png"]))
    assert pixels.shape[1] == 1181 and pixels[..., :3].std() > 0.05


def copies(page, kind):
    """What the button of each table puts on the clipboard, a pair's view included."""
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.locator("#grid tbody button").first.click()
    copied = {}
    for table in [page.locator("#table-pair"), *page.locator("section > figure:has(table)").all()]:
        table.locator(f"[data-copy={kind}]").click()
        expect(table.locator(".tools")).to_contain_text("Copied")
        copied[table.get_attribute("id")] = page.evaluate("navigator.clipboard.readText()")
        page.keyboard.press("Escape")
    return copied


def test_tables_copy_as_csv_and_paste_with_their_words_apart(opened):
    tables = {name: list(csv.reader(io.StringIO(text))) for name, text in copies(opened, "csv").items()}
    assert all(len({len(row) for row in rows}) == 1 for rows in tables.values())
    first = dict(zip(*tables["table-scores-thesis"][:2]))
    assert [first[key] for key in ("model", "hits (%)", "hits", "mark")] == [MODELS[0], "42.3", "30", "best"]
    assert len(tables["table-grid"]) == 401 and tables["table-grid"][201][1].startswith("'=1+1")
    assert tables["table-analogies"][0] == ["sum", *MODELS, "lastmodel"]
    assert "lastmodel (trained elsewhere)" in opened.locator("#table-scores-thesis").text_content()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_tables_copy_as_latex_that_compiles_and_fits(opened, tmp_path):
    tables = "\\clearpage\n".join(copies(opened, "latex").values())
    (tmp_path / "a.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{tables}\end{{document}}", "utf-8")
    log = call("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex", cwd=tmp_path, errors="replace").stdout
    assert "Overfull" not in log and "too large" not in log and tables.count("42.3") >= 2


def test_it_prints_whole_on_a4(opened):
    opened.set_viewport_size({"width": 680, "height": 1000})  # A4 less its margins
    opened.emulate_media(media="print")
    opened.evaluate("dispatchEvent(new Event('beforeprint'))")
    rights = opened.locator("th, td, img").evaluate_all("all => all.map(node => node.getBoundingClientRect().right)")
    hidden = opened.locator(".scroll").evaluate_all("all => all.map(box => box.scrollHeight - box.clientHeight)")
    assert max(rights) <= 681 and max(hidden) <= 1
    for table in ("#table-analogies", "#grid-paper"):
        expect(opened.locator(f"{table} thead th", has_text="lastmodel")).to_be_visible()
    expect(opened.locator("#table-analogies tbody th").last).to_have_text(SUMS[-1])
    expect(opened.locator("#grid-paper td.hit").first).to_have_css("print-color-adjust", "exact")
    expect(opened.locator("button:visible")).to_have_count(0)
    opened.emulate_media(media="screen")
    opened.set_viewport_size({"width": 380, "height": 800})
