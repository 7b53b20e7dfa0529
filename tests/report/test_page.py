"""The report in a browser."""

import csv
import io
import re
import shutil

import pytest
from conftest import HOSTILE, call
from matplotlib.image import imread
from playwright.sync_api import expect
from report.made_up import (
    PAIRS,
    pair_test,
    results_of,
    vectors_with,
)

from finvec.evaluation.tests import items
from finvec.report.page.write import write_report
from finvec.report.tables.statistics import compute_statistics

MODELS = [f"word2vec-d300-window{n}" for n in range(7)]
SEEDED = {"name": "perusmuodot_parhaat", "method": "word2vec", "seed": [1, 2]}
SUMS = [f"{query} + {target} - muu" for query, target in PAIRS[:15]]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """Nine models are more than fit across A4, and 400 pairs more than the grid shows at first.

    The study has a reference, a model with seeds, and the thesis's pairs with their published scores.
    """
    trained = {name: vectors_with(30 - n, seed=n, counted=True) for n, name in enumerate(MODELS)}
    trained |= {f"{SEEDED['name']}-seed{seed}": vectors_with(9 + seed, known=190) for seed in (1, 2)}
    models = [*({"name": name, "method": "word2vec"} for name in MODELS), SEEDED]
    cased = vectors_with(5, capitalised=("oulu", "kaupunki"))
    hostile = pair_test("my_pairs", None, (HOSTILE, "=1+1"))
    hostile.items[0] = items.Item(HOSTILE, ["=1+1"], [HOSTILE + r"\input{x}ж §5 20° ő đ α"])
    examples = {"neighbours": ["yhtye", "puuttuu"], "analogies": [{"expression": text} for text in SUMS]}
    folder = tmp_path_factory.mktemp("report")
    results = results_of(trained, {"lastmodel": cased}, [pair_test(), hostile], examples=examples, models=models)
    write_report(results, compute_statistics(results), folder, workers=2)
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
    expect(opened.locator("#pair-rows tr").first).to_contain_text(re.compile(r"kaupunki\s\(397\).*query: 398"))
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
    assert tables["table-pair"][1][1] == "yhtye → bändi"
    assert all("It is a hit if" in tables[name][1][-1] for name in ("table-scores-thesis", "table-scores-my_pairs"))
    assert tables["table-analogies"][0][: len(MODELS) + 1] == ["sum", *MODELS]
    assert "lastmodel (trained elsewhere)" in opened.locator("#table-scores-thesis").text_content()


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
def test_tables_copy_as_latex_that_compiles_and_fits(opened, tmp_path):
    tables = "\\clearpage\n".join(copies(opened, "latex").values())
    (tmp_path / "a.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{tables}\end{{document}}", "utf-8")
    log = call("pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex", cwd=tmp_path, errors="replace").stdout
    assert "Overfull" not in log and "too large" not in log and tables.count("42.3") >= 2
    assert set(re.findall(r"U\+\w{4}", tables)) == {"U+0436"} and tables.count("It is a hit if") == 2
    assert r"yhtye $\rightarrow$ bändi (Tapaninaho's word pairs" in tables


def test_an_empty_grid_is_not_said_to_be_copied_and_the_methods_are(opened):
    opened.context.grant_permissions(["clipboard-read", "clipboard-write"])
    opened.fill("#search", "no such word")
    opened.click("#table-grid [data-copy=csv]")
    expect(opened.locator("#table-grid .tools")).to_contain_text("nothing to copy")
    opened.click("#methods-text button")
    expect(opened.locator("#methods-text .tools")).to_contain_text("Copied")
    copied = opened.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("The corpus text was made") and "Wilson, E. B. (1927)" in copied
    opened.click("#to-menu")
    expect(opened.locator("#menu")).to_be_in_viewport()


def test_pairs_without_a_rank_come_last_in_either_direction(opened):
    opened.select_option("#grid-section", "1")
    column = len(MODELS) + 2
    for _ in ("upward", "downward"):
        opened.locator("#grid thead button").nth(column).click()
        ranks = opened.locator(f"#grid tbody td:nth-child({column + 1})").all_inner_texts()
        assert ranks[-10:] == ["–"] * 10 and ranks.count("–") == 10


def test_without_scripts_the_page_says_why_it_has_no_grid(browser, report):
    page = browser.new_page(java_script_enabled=False)
    page.goto(report.as_uri())
    expect(page.locator("#pairs .warning")).to_contain_text("scripts turned off")
    expect(page.locator("button:visible")).to_have_count(0)
    expect(page.locator("#table-scores-thesis")).to_contain_text("57.33")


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
    expect(opened.locator("#table-scores-thesis tbody").first).to_have_css("break-inside", "avoid")
    broken = opened.evaluate(r"""() => [...document.querySelectorAll("thead th")].flatMap(heading => {
        const walker = document.createTreeWalker(heading, NodeFilter.SHOW_TEXT), words = [];
        while (walker.nextNode()) for (const word of walker.currentNode.data.matchAll(/\p{L}+/gu)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) words.push(word[0]);
        }
        return words;
    })""")
    assert broken == []
    opened.emulate_media(media="screen")
    opened.set_viewport_size({"width": 380, "height": 800})
