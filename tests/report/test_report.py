"""The sentences and tables of the report, for made-up models whose hits are known."""

import re
from datetime import date
from string import Formatter
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from report.made_up import FIWIKI, PAIRS, THESIS_MODEL, labelled_test, pair_test, rated_test, results_of, vectors_with

from finvec.config.schema.models import Model
from finvec.config.schema.tokens import TokenOptions
from finvec.config.trainers import OWN_SETTINGS
from finvec.corpus.tokenized import Origin
from finvec.evaluation.tests import items
from finvec.evaluation.tests.read import read_test
from finvec.io.files import read_record, write_record
from finvec.report import texts
from finvec.report.content import ReportContent
from finvec.report.methods.citing import WORKS
from finvec.report.page.write import render_page, write_report
from finvec.report.results import Results
from finvec.report.tables.compute import Tables, compute_tables, write_tables
from finvec.report.tables.statistics import Statistics
from finvec.report.tables.terminal import score_rows
from finvec.vectors.card import Card, ScoredOver


def read(results):
    """The page without its figures, which is quick."""
    page = BeautifulSoup(render_page(ReportContent(results, compute_tables(results), {})), "lxml")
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
    assert text_of(page, ".lead") == (
        "Tapaninaho's word pairs, synonyms: With the model good, 26.8% of 71 synonym pairs were among the five nearest "
        "words (95% interval 17.9 to 38.1). In these runs it was clearly ahead of poor."
    )
    assert "Each model of the study was trained only once" in text_of(page, "#finding")
    assert "holds for these runs, not for their settings" in text_of(page, "#finding")
    assert "57.33" not in text_of(page, "header")


def test_a_model_that_won_every_test_is_said_to_once_after_all_have_been_introduced():
    tests = [pair_test(), pair_test("mine", None, ("dev", "test"))]
    models = [{"name": "good", "method": "word2vec", "architecture": "cbow"}, {"name": "poor", "method": "glove"}]
    corpora = [{"name": "text", "path": "text.txt"}, {"name": "unused", "path": "other.txt"}]
    trained = {"good": vectors_with(190), "poor": vectors_with(2)}
    config = {"models": [model | {"corpus": "text"} for model in models], "corpora": corpora}
    page = read(results_of(trained, {"turku": vectors_with(9)}, tests, **config))
    header = text_of(page, "header")
    assert header.count("clearly ahead") == 1 and "unused" not in header
    assert text_of(page, ".finding") == (
        "The model good came first in every test. In these runs it was clearly ahead of every other model."
    )
    before = header.partition("The model good")[0]
    for words in ("bachelor's thesis", "good: Word2vec CBOW with 100 dimensions", "poor: GloVe", "turku: TurkuNLP's"):
        assert words in before
    assert all(name in text_of(page, ".references") for name in ("Efficient estimation", "Luotolahti"))


def test_one_text_prepared_in_several_ways_is_not_called_several_corpora():
    corpora = [{"name": "text", "path": "text.txt", "hyphens": ["keep", "split"], "digits": ["keep", "drop"]}]
    page = read(results_of({"only": vectors_with(1)}, corpora=corpora))
    assert text_of(page, ".about").endswith("One text, from text.txt, was prepared in 4 ways (1,234,567 words).")


def test_only_several_seeds_on_every_side_speak_of_more_than_the_runs():
    hits = {"good": 40, "close": 39, "poor": 2}
    trained = {f"{name}-seed{seed}": vectors_with(n + seed) for name, n in hits.items() for seed in (1, 2, 3)}
    page = read(results_of(trained, models=[{"name": name, "method": "word2vec", "seed": [1, 2, 3]} for name in hits]))
    verdict = "between trainings, it was clearly ahead of poor, but could not be told from close."
    assert verdict in text_of(page, ".lead")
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
    assert "The model alien knows none of the items" in text_of(page, "#finding")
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
    rows = rows_of(page, "scores-thesis")
    header, synonyms, related = rows[0], rows[2], rows[11]
    apart = {first[0]: [first[1], second[1]] for first, second in zip(rows[4:10], rows[13:], strict=True)}
    assert "synonyms: 75 pairs, top 5. Trained on the Finnish Wikipedia of 2023" in rows[3][0]
    assert synonyms[:5] == ["w2v", "26.8", "[17.9, 38.1]", "19", "71"]
    assert apart["W2v Turku NLP"] == ["57.33", "56.00"]
    if beside:
        assert (header[-1], synonyms[-1], related[-1]) == ("published (%)", "21.33", "48.00")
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
    listed = text_of(read(results_of({"only": vectors_with(1)}, stats={"skipped": skipped})), "#corpus dd")
    assert "23 files were passed over: osa0.bak, osa1.bak" in listed and "lists the 3 that are not named" in listed
    assert listed.count("a backup or temporary file") == 1


def test_labels_stand_for_models_corpora_and_tests_wherever_a_reader_looks(tmp_path):
    labels = {"text/good": "Hyvä malli", "poor": "Huono malli", "text": "Uutiset", "thesis": "Sanaparit"}
    trained = {"good": vectors_with(19), "poor-d5": vectors_with(2), "poor-d9": vectors_with(3)}
    models = [{"name": "good", "method": "word2vec"}, {"name": "poor", "method": "word2vec", "dim": [5, 9]}]
    results = results_of(trained, models=models, figures={"labels": labels}, examples={"neighbours": ["oulu"]})
    page = read(results)
    shown = text_of(page, "header, #scores, #details th, #examples, #corpus td, #corpus th, #training")
    assert not re.search(r"\b(good|poor|text/|Tapaninaho's word)", shown.replace("equally good", ""))
    assert all(label in shown for label in ("Hyvä malli", "Huono malli (d9)", "Corpus Uutiset", "Scores on Sanaparit"))
    write_tables(results, tmp_path)
    assert "Huono malli (d5)" in (tmp_path / "table1.tex").read_text("utf-8")
    first = ["Sanaparit/synonym", "Hyvä malli", "26.8", "hits (%) in the top 5", "17.9 to 38.1"]
    assert score_rows(tmp_path / "table1.csv")[1] == first
    assert set(pd.read_csv(tmp_path / "scores.csv")["model"]) == set(trained)


def test_neighbours_show_their_counts_and_a_rare_query_is_said_to_be(tmp_path):
    rare = PAIRS[-1][0]  # the counts fall from 402 to 1, in the order of the words
    results = results_of({"only": vectors_with(200, counted=True)}, examples={"neighbours": ["yhtye", rare]})
    _, _, common_row, _, rare_row = rows_of(read(results), "neighbours")
    assert common_row[1] == "400" and common_row[2].startswith("bändi (399), ") and "rare" not in common_row[2]
    assert rare_row[2].endswith(f"(too rare to trust: {rare} occurs 2 times)")
    write_tables(results, tmp_path)
    nearest = pd.read_csv(tmp_path / "neighbours.csv", keep_default_na=False).query("rank == 1")
    assert nearest[["count", "query_count", "note"]].to_numpy().tolist() == [
        [399, 400, ""],
        [1, 2, f"too rare to trust: {rare}"],
    ]


def test_tf_idf_stands_beside_the_models_and_stored_statistics_give_the_same_page(tmp_path):
    results = results_of({"a": vectors_with(19)}, {"alien": vectors_with(0, known=0)}, [labelled_test(), rated_test()])
    page = read(results)
    header, _, _, alien, baseline = rows_of(page, "scores-topics")
    assert (header[1], alien[1], baseline[:2]) == ("accuracy (%)", "–", ["TF-IDF", "100.0"])
    assert "logistic regression (Pedregosa et al., 2011)" in text_of(page, ".methods")
    write_record(tmp_path / "statistics.json", write_tables(results, tmp_path))
    stored = Tables(results, read_record(tmp_path / "statistics.json", Statistics))
    assert render_page(ReportContent(results, stored, {})) == render_page(
        ReportContent(results, compute_tables(results), {})
    )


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


def test_the_languages_have_the_same_entries_and_citations():
    def blanks(language):
        entries = texts.read_entries(language)
        del entries["messages"]
        names = {key: {name for _, name, _, _ in Formatter().parse(text) if name} for key, text in flattened(entries)}
        return {key: found for key, found in names.items() if key != "section_titles.all"}

    english = blanks("en")
    finnish = blanks("fi")
    assert finnish.keys() == english.keys()
    for key, names in english.items():  # a translation may do without a name that it cannot inflect, but cites the same
        assert {name for name in names if name.startswith("cite")} <= finnish[key] <= names, key
    assert {name[5:-1] for names in english.values() for name in names if name.startswith("cite[")} <= set(WORKS)
    settings = {*Model.model_fields, *TokenOptions.model_fields} - {"name", "join", "init", *OWN_SETTINGS}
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
    write_report(results, write_tables(results, tmp_path), tmp_path)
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
    assert "ajoissa" not in words and "model-written" not in words
    figure = " ".join(ElementTree.parse(tmp_path / "figures/summary.svg").getroot().itertext())
    assert (
        "osumia (%)" in figure
        and re.search(r"0,\d", figure)
        and not re.search(r"0\.\d\b", figure.split("Matplotlib")[-1][30:])
    )
    assert all("26,8" in (tmp_path / name).read_text("utf-8") for name in ("table1.md", "table1.tex"))
    assert pd.read_csv(tmp_path / "figures/summary.csv")["score"][1] == pytest.approx(100 * 19 / 71, abs=1e-3)
