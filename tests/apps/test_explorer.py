"""The explorer: its page in a browser, its server, and the models that it finds."""

import http.client
import json
import threading
from functools import partial
from urllib.parse import urlencode
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import HOSTILE
from playwright.sync_api import expect

from finvec.apps.explore.folders import find_models
from finvec.apps.explore.server import Explorer
from finvec.cli.explore import explore
from finvec.config.schema.tokens import TokenOptions
from finvec.errors import FinvecError
from finvec.usage.uses import open_concordance
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import Subwords

COMPOUND = "lentokonesuihkuturbiinimoottoriapumekaanikkoaliupseerioppilas"
WORDS = f"koira kissa hevonen auto juna helsinki tokio suomi japani jääkiekko {COMPOUND}".split()
MAPPED = "koira kissa hevonen auto juna"
PENALTY = np.linspace(0.1, 0.6, len(WORDS), dtype=np.float32)
COUNTS = np.array([1200, 900, 800, 700, 600, 500, 400, 300, 200, 7, 3])
PHONE, DESKTOP = {"width": 380, "height": 800}, {"width": 1200, "height": 800}

expect.set_options(timeout=30_000)


def random_matrix(rows, seed):
    return np.random.default_rng(seed).standard_normal((rows, 6)).astype(np.float32)


PLAIN, RICH = random_matrix(len(WORDS), 1), random_matrix(len(WORDS), 2)


def cosines(matrix, word):
    units = matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    return units @ units[WORDS.index(word)]


def ranked(scores, without):
    return [WORDS[row] for row in np.argsort(-scores) if WORDS[row] != without]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`plain` has words alone. `rich` has lemmas, counts, n-grams and a hubness correction."""
    rich = Vectors(
        WORDS,
        RICH,
        Card(tokens=TokenOptions(lemmas=True)),
        counts=COUNTS,
        subwords=Subwords(3, 4, 50, random_matrix(50, 3)),
        penalty=PENALTY,
        read_forms=lambda: {"koirien": "koira", "kisssa": "kisssa"},
    )
    news = tmp_path_factory.mktemp("news") / "news.csv"
    news.write_text("date,text\n2024-05-01,Näin koiran. Kissa nukkui.\n<b>eilen,Koirat & kissat\n", encoding="utf-8")
    with Explorer(port=0) as server:
        server.offer({"plain": Vectors(WORDS, PLAIN), "rich": rich}, partial(open_concordance, paths=news, cache=False))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def visit(server, page):
    return lambda **query: page.goto(f"{server.url}?{urlencode(query, doseq=True)}")


def ask(page, form, text):
    page.fill(f"#{form} input", text)
    page.press(f"#{form} input", "Enter")


def column(page, model, question="similar"):
    return page.locator(f"#{question}-lists section[aria-label={model}]")


def label(page, word):
    return page.locator("#drawing .word").filter(has_text=word)


def offset(page, word):
    """From the word's point to its label."""
    expect(label(page, word)).to_be_visible()
    at = page.locator("#drawing .word").all_text_contents().index(word)
    dot = page.locator("#drawing circle").nth(at)
    return [float(label(page, word).get_attribute(axis)) - float(dot.get_attribute(f"c{axis}")) for axis in "xy"]


def drag(page, word, x, y):
    label(page, word).hover()
    page.mouse.down()
    page.mouse.move(x, y)
    page.mouse.up()


def saved_map(page):
    with page.expect_download() as download:
        page.click("#save")
    return download.value.suggested_filename, list(ElementTree.parse(download.value.path()).getroot().itertext())


def is_inside(inner, outer):
    return all(
        outer[start] - 1 <= inner[start] and inner[start] + inner[size] <= outer[start] + outer[size] + 1
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_reload_back_and_a_link_show_the_same_query(page, visit):
    visit()
    ask(page, "similar", "koira")
    near_koira = ranked(cosines(PLAIN, "koira"), "koira")
    expect(column(page, "plain").locator("td button")).to_have_text(near_koira)
    page.uncheck("#models [value=rich]")
    expect(column(page, "rich")).to_be_hidden()
    column(page, "plain").get_by_role("button", name="jääkiekko").click()
    page.reload()
    expect(page.locator("#similar input")).to_have_value("jääkiekko")
    expect(page.locator("#similar-lists td button")).to_have_text(ranked(cosines(PLAIN, "jääkiekko"), "jääkiekko"))
    page.go_back()
    expect(page.locator("#similar-lists td button")).to_have_text(near_koira)
    page.go_back()
    expect(page.locator("#models [value=rich]")).to_be_checked()
    expect(column(page, "rich").locator("caption")).to_have_text("Nearest to koira (1 200×)")

    page.uncheck("#models [value=plain]")
    page.uncheck("#models [value=rich]")
    page.reload()
    expect(page.locator("#model-warning")).to_contain_text("Tick a model")
    expect(page.locator("#models :checked")).to_have_count(0)


def test_a_link_to_an_absent_model_is_not_answered_by_another(page, visit):
    visit(similar=HOSTILE, map=MAPPED, model=["plain", HOSTILE], map_model="gone", zoom="x", label="koira x")
    expect(page.locator("#model-warning")).to_contain_text(f"{HOSTILE}, gone")
    expect(column(page, "plain")).to_contain_text(HOSTILE)
    expect(page.locator("#map-note")).to_contain_text("not started with this model")
    expect(page.locator("#drawing")).to_be_hidden()


def test_a_slow_answer_never_replaces_a_newer_one(page, visit):
    # Answers about `plain` are held back, whole and past cancelling, until the test lets them go.
    page.add_init_script("""
        const realFetch = fetch, gate = new Promise((open) => { window.openGate = open; });
        window.held = [];
        window.fetch = (address) => {
          if (!address.includes("model=plain") || address.includes("text=kissa")) return realFetch(address);
          const answer = realFetch(address).then((response) => response.json()).then((json) => gate.then(() => json));
          held.push(answer);
          return { ok: true, json: () => answer };
        };""")
    visit(similar="koira", map=MAPPED, map_model="rich")
    expect(page.locator("#drawing")).to_contain_text("Model: rich")
    page.select_option("#map select", "plain")
    expect(page.locator("#drawing .word")).to_have_count(0)
    expect(page.locator("#save")).to_be_disabled()
    page.select_option("#map select", "rich")
    ask(page, "similar", "kissa")
    expect(page.locator("#drawing")).to_contain_text("Model: rich")
    expect(column(page, "plain").locator("caption")).to_have_text("Nearest to kissa")
    before = page.locator("body").inner_html()
    assert (
        page.evaluate("openGate(), Promise.all(held).then(() => new Promise(setTimeout)).then(() => held.length)") == 3
    )
    for part in ("#drawing", "#similar-lists [aria-label=plain]"):
        assert page.locator(part).inner_html() in before


def test_a_saved_map_is_of_the_chosen_model_and_names_it(page, visit):
    visit(map="koirien kissa jääkiekko auto kisssa")
    expect(page.locator("#drawing .word")).to_have_text(["kissa", "jääkiekko", "auto"])
    page.select_option("#map select", "rich")
    name, texts = saved_map(page)
    assert name == "word-map-rich.svg"
    assert {"Model: rich", "koirien (koira)", "jääkiekko", "A hollow point is built from n-grams."} <= set(texts)
    page.fill("#map input", MAPPED)
    expect(page.locator("#save")).to_be_disabled()
    expect(page.get_by_text("Press Enter to draw")).to_be_visible()


def test_removing_a_word_keeps_the_other_words_and_the_labels_placed_by_hand(page, visit):
    visit(map="koira, kissa, puuttuu, hevonen auto juna")
    placed_for_us = offset(page, "koira")
    page.locator("#frame").scroll_into_view_if_needed()
    at = page.locator("#drawing circle").first.bounding_box()
    drag(page, "koira", at["x"], at["y"] + 20)
    by_hand = offset(page, "koira")
    assert by_hand != pytest.approx(placed_for_us, abs=5)
    page.fill("#map input", "koira, kissa, puuttuu, hevonen auto juna tokio")
    label(page, "kissa").dblclick()
    expect(page.locator("#drawing .word")).to_have_text(["koira", "hevonen", "auto", "juna", "tokio"])
    expect(page.locator("#map input")).to_have_value("koira, puuttuu, hevonen auto juna tokio")
    assert offset(page, "koira") == pytest.approx(by_hand, abs=1)
    page.reload()
    assert offset(page, "koira") == pytest.approx(by_hand, abs=1)
    page.click("#reset")
    assert offset(page, "koira") != pytest.approx(by_hand, abs=5)


def test_a_label_cannot_leave_the_map(page, visit):
    visit(map=MAPPED, label="kissa -9000 9000")
    for x, y in ((0, 0), (379, 799)):
        drag(page, "hevonen", x, y)
        for word in ("hevonen", "kissa"):
            assert is_inside(label(page, word).bounding_box(), page.locator("#drawing rect").last.bounding_box())


def test_it_says_what_was_looked_up_and_heads_its_numbers(page, visit):
    visit(similar="koirien", analogy="helsinki + japani - suomii", model=["plain", "rich"], map=f"{MAPPED} tokkio")
    rich, cosine = column(page, "rich"), cosines(RICH, "koira")
    expect(rich.locator(".note")).to_have_text("'koirien' as koira.")
    expect(rich.locator("th")).to_have_text(["word", "corrected", "cosine", "count"])
    first = WORDS.index(ranked(cosine - PENALTY, "koira")[0])
    expect(rich.locator("tbody tr").first.locator("td")).to_have_text(
        [WORDS[first], f"{cosine[first] - PENALTY[first]:.3f}", f"{cosine[first]:.3f}", str(COUNTS[first])]
    )
    expect(column(page, "plain")).to_contain_text("'koirien' is not in the vocabulary.")
    expect(column(page, "rich", "analogy")).to_contain_text("built from n-grams")

    column(page, "plain").get_by_role("button", name="koira").click()
    expect(column(page, "plain").locator("th")).to_have_text(["word", "cosine"])
    column(page, "plain", "analogy").get_by_role("button", name="suomi").click()
    expect(page.locator("#analogy-lists caption")).to_have_text(
        ["Nearest to helsinki + japani - suomi", "Nearest to helsinki (500×) + japani (200×) - suomi (300×)"]
    )
    page.locator("#map-note").get_by_role("button", name="tokio").click()
    expect(page.locator("#drawing .word")).to_have_text([*MAPPED.split(), "tokio"])


def test_choosing_a_word_brings_its_list_into_view_and_keeps_the_focus(page, visit):
    visit(analogy="helsinki + japani - suomi")
    column(page, "rich", "analogy").get_by_role("button", name="kissa").click()
    rich = column(page, "rich")
    expect(page.locator("#similar-lists caption")).to_contain_text(["Nearest to kissa"] * 2)
    expect(rich.locator("table")).to_be_in_viewport(ratio=1)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    nearest = ranked(cosines(RICH, "kissa") - PENALTY, "kissa")[0]
    expect(rich.locator("caption")).to_contain_text(f"Nearest to {nearest}")
    page.keyboard.press("Tab")
    expect(rich.locator("td button").first).to_be_focused()


def test_the_map_is_edited_by_keyboard(page, visit):
    visit(map=MAPPED, label="kissa 0 0")
    label(page, "kissa").press("ArrowDown")
    assert offset(page, "kissa") == pytest.approx([0, 5]) and "label=kissa+0+5" in page.url
    page.keyboard.press("Delete")
    expect(label(page, "hevonen")).to_be_focused()
    expect(page.locator("#map input")).to_have_value("koira hevonen auto juna")


def test_a_long_compound_stays_in_its_column(page, visit):
    visit(similar="koira")
    for screen in (DESKTOP, PHONE):
        page.set_viewport_size(screen)
        for model in ("plain", "rich"):
            table = column(page, model).locator("table")
            expect(table).to_contain_text(COMPOUND)
            assert is_inside(table.bounding_box(), column(page, model).bounding_box())


def test_on_a_phone_labels_are_legible_and_the_map_zooms(page, visit):
    def spread():
        expect(page.locator("#drawing circle")).to_have_count(5)
        return np.ptp([dot.bounding_box()["x"] for dot in page.locator("#drawing circle").all()])

    visit(map=MAPPED)
    whole = spread()
    assert label(page, "koira").bounding_box()["height"] >= 14
    assert is_inside(page.locator("#drawing").bounding_box(), page.locator("#frame").bounding_box())
    page.click("#zoom-in")
    assert spread() >= 1.5 * whole
    label(page, "juna").click()
    page.click("#remove")
    expect(page.locator("#map input")).to_have_value("koira kissa hevonen auto")


def test_remove_word_reached_by_keyboard_removes_the_chosen_word(page, visit):
    visit(map=MAPPED)
    label(page, "koira").press("Tab")
    page.keyboard.press("Tab")
    for _ in ("kissa", "koira", "the frame", "the button"):
        page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#map input")).to_have_value("koira kissa auto juna")


def test_a_double_click_on_a_neighbour_goes_one_step(page, visit):
    visit(similar="koira", model="plain")
    nearest = ranked(cosines(PLAIN, "koira"), "koira")[0]
    column(page, "plain").locator("td button").first.hover()
    for clicks in (1, 2):
        page.mouse.down(click_count=clicks)
        page.mouse.up(click_count=clicks)
        expect(column(page, "plain").locator("caption")).to_have_text(f"Nearest to {nearest}")
    expect(page.locator("#similar input")).to_have_value(nearest)


def test_a_word_left_off_the_map_is_the_first_note_and_zooming_heads_for_words(page, visit):
    visit(map="Koira Kissa Hevonen Auto puuttuu", zoom=4)
    expect(page.locator("#map-note .note")).to_have_text(
        ["'puuttuu' is not in the vocabulary. It is left off the map."]
    )
    frame = page.locator("#frame").bounding_box()
    assert any(is_inside(dot.bounding_box(), frame) for dot in page.locator("#drawing circle").all())
    label(page, "Auto").focus()
    page.click("#zoom-in")
    expect(page.locator("#zoom-in")).to_be_disabled()
    expect(label(page, "Auto")).to_have_class("word chosen")
    assert is_inside(page.locator("#drawing circle").last.bounding_box(), page.locator("#frame").bounding_box())


def test_a_bad_sum_is_explained_once(page, visit):
    visit(analogy="helsinki+japani-suomi", model="plain")
    expect(page.locator("#analogy-lists")).to_contain_text("put spaces around the minus")
    page.get_by_role("button", name="japani - suomi").click()
    expect(page.locator("#analogy-lists caption")).to_have_text("Nearest to helsinki + japani - suomi")
    visit(analogy="2*koira")
    expect(page.locator("#analogy-lists .note")).to_have_count(2)
    expect(page.locator("#analogy-lists .note:visible")).to_have_count(1)
    ask(page, "analogy", "koira + auto")
    expect(page.locator("#analogy-lists table:visible")).to_have_count(2)


def test_a_reload_keeps_the_place_on_the_page(page, visit):
    visit(similar="koira", analogy="koira + auto", map=MAPPED)
    page.wait_for_load_state("networkidle")
    label(page, "juna").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    page.reload()
    expect(label(page, "juna")).to_be_in_viewport()
    page.wait_for_load_state("networkidle")
    assert page.evaluate("scrollY") == pytest.approx(place, abs=2)


def test_the_axis_orders_words_between_the_poles_and_marks_a_rare_one(page, visit):
    words = ["helsinki", "tokio", "jääkiekko"]
    visit(poles="koira:kissa, auto:junna", axis=" ".join(words), model=["plain", "rich"])
    column(page, "plain", "axis").get_by_role("button", name="juna").click()
    expect(page.locator("[name=poles]")).to_have_value("koira:kissa, auto:juna")
    toward = sum(sign * cosines(RICH, word) for sign, word in zip([-1, 1, -1, 1], ["koira", "kissa", "auto", "juna"]))
    rich = column(page, "rich", "axis")
    expect(rich.locator("td button")).to_have_text([word for word in ranked(toward, None) if word in words])
    expect(rich.locator(".note")).to_contain_text("Too rare to trust")
    expect(rich.locator("circle[fill=white]")).to_have_count(1)


def test_a_collection_shows_the_sentences_of_the_chosen_word(page, visit):
    visit(similar="koira")
    expect(page.locator("#uses mark")).to_have_count(2)
    expect(page.locator("#uses li", has_text="Näin koiran.")).to_contain_text("2024-05-01")
    expect(page.locator("#uses li", has_text="Koirat & kissat")).to_contain_text("<b>eilen")
    column(page, "plain").get_by_role("button", name="tokio").click()
    expect(page.locator("#uses")).to_contain_text("does not occur in the collection")


def get(server, path, host="localhost", **query):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request("GET", f"{path}?{urlencode(query)}", headers={"Host": host})
    return connection.getresponse()


def test_the_server_answers_this_machine_alone(server):
    assert server.server_address[0] == "127.0.0.1"
    assert get(server, "/", host="other.example").status == 403
    assert get(server, "/../model.json").status == 404
    assert get(server, "/similar", model="..", text="a").status == 404
    assert "default-src 'none'" in get(server, "/").headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    ("path", "query", "message"),
    [
        ("/similar", {"text": "a" * 4001}, "4000 characters"),
        ("/analogy", {"text": " + ".join(["koira"] * 101)}, "limit is 100"),
        ("/analogy", {"text": "koira - koira"}, "cancel out"),
        ("/analogy", {"text": "2*koira"}, "no brackets or factors"),
        ("/axis", {"text": "koira", "poles": "auto juna"}, "expected two poles"),
        ("/axis", {"text": "koira"}, "Give both"),
        ("/map", {"text": " ".join(["koira"] * 101)}, "limit is 100"),
        ("/map", {"text": "koira Koira koirien"}, "3 different words"),
        ("/map", {"text": MAPPED, "width": "99999"}, "5000 pixels"),
        ("/map", {"text": MAPPED, "height": "nan"}, "5000 pixels"),
    ],
)
def test_a_bad_question_gets_its_cause(server, path, query, message):
    answer = json.load(get(server, path, **{"model": "rich", "width": 600, "height": 400} | query))
    assert message in answer["error"]


def test_a_map_has_one_scale_on_both_axes(server):
    words = ["koira", "kissa", "auto"]  # three points lie on a plane, so their distances are kept
    answer = json.load(get(server, "/map", model="plain", text=" ".join(words), width=900, height=200))
    places = np.array([point["place"] for point in answer["points"]])
    vectors = PLAIN[[WORDS.index(word) for word in words]]
    drawn, true = (np.linalg.norm(points - np.roll(points, 1, axis=0), axis=1) for points in (places, vectors))
    assert drawn / drawn[0] == pytest.approx(true / true[0], rel=1e-4)


def test_a_port_in_use_names_the_option_before_any_model_is_read(server, tmp_path):
    (tmp_path / "damaged.vec").write_text("not vectors")
    with pytest.raises(FinvecError, match=f"port {server.server_port} is in use.*--port"):
        explore([tmp_path / "damaged.vec"], port=server.server_port)


def test_only_the_named_models_of_a_results_folder_are_found(tmp_path):
    results = tmp_path / "results"
    named = [results / "models" / name for name in ("a/best", "a/training", "store/kept")]
    others = [
        "store/trainings/0f3a",
        "kept/models/a/best",
        "studies/s/m",
        "training/a/0f3a",
        "models/a/b/.finvec.draft",
    ]
    for folder in [*named, *(results / name for name in others)]:
        folder.mkdir(parents=True)
        (folder / "model.json").touch()
    (results / "models" / "z-loop").symlink_to(results / "models")
    for top in (tmp_path, results, results / "models"):
        assert find_models([top]) == named
    assert find_models([results / "kept"]) == [results / "kept/models/a/best"]
    with pytest.raises(FinvecError, match="holds no model"):
        find_models([results / "models/a/b"])
    with pytest.raises(FinvecError, match="no such file or folder"):
        find_models([tmp_path / "absent"])
