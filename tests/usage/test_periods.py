import io

import numpy as np
import pandas as pd
import pytest
from conftest import finvec as run_finvec
from report.boxes import faults
from scipy.sparse import csr_array
from scipy.stats import binomtest
from usage.synthetic import TAKERS, TOPICS, documents, load_study, run_study

import finvec
from finvec.apps.drift import run_drift, table_of
from finvec.config.schema.figures import Figures
from finvec.report.figures.drift_charts import drawings_of, noise_band
from finvec.report.figures.style import finish, styled
from finvec.usage.drift import compare
from finvec.usage.drift.dates import months_come_first, read_date
from finvec.usage.drift.trends import compare_rates

YEARS = [2018, 2019, 2020, 2021]
GIVER, TAKER = next(iter(TAKERS.items()))
FADING = {2018: 22, 2019: 15, 2020: 5, 2021: 0}


def write_news(path):
    """Synthetic news, in which each kind of change and each trap is planted once."""
    rng, rows = np.random.default_rng(0), []

    def sentence(word):
        before, after = (" ".join(words) for words in rng.choice(TOPICS[rng.integers(10, 16)], (2, 3)))
        return f"\n{before} {word} {after}."

    for year in YEARS:
        for number, text in enumerate(documents(120, year)):
            if year >= 2020:
                text = text.replace(GIVER, TAKER)
            if year == 2020 and number < 40:
                text += sentence("virus") + sentence("virus") + sentence("Marin") + sentence("o") + sentence("EU:ssa")
            if year == 2020:
                text += f"\nTilaa uutiskirjeemme heti.\nTähän artikkeliin on koottu {rng.choice(TOPICS.ravel())}."
            if year == 2020 and number == 50:
                text += "".join(sentence("pitkä") for _ in range(200))
            if number < FADING[year]:
                text += sentence("lääni")
            rows.append({"Date": f"{number % 28 + 1}.3.{year}", "party": "ABC"[number % 3], "text": text})
    rows += [{"Date": date, "party": "", "text": "Yksi juttu."} for date in ("", "eilen", "1.1.1999")]
    pd.DataFrame(rows).sample(frac=1, random_state=0).to_csv(path, index=False)
    return path


@pytest.fixture(scope="module")
def news(tmp_path_factory):
    folder = tmp_path_factory.mktemp("news")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("finvec.usage.collection.cache_folder", lambda: folder / "cache" / "finvec" / "search")
        yield write_news(folder / "news.csv")


def by_year(news, **settings):
    return finvec.drift(news, by="date", period="year", **settings)


def test_new_and_vanished_words_rise_and_fall_in_their_years_and_the_traps_do_not(news, caplog):
    table = by_year(news)
    assert list(table.groupby(["first", "second"]).groups) == [("2018", "2019"), ("2019", "2020"), ("2020", "2021")]
    step = table[table["second"] == "2020"].set_index("word")
    rose = step[step["trend"] == "rose"]
    assert set(rose.index[~rose["name"]]) - {TAKER} == {"virus"} and set(rose.index[rose["name"]]) == {"marin", "eu"}
    assert rose.index.get_loc("virus") < rose.index.get_loc("marin")
    assert step.loc["virus", ["count_first", "count_second", "per_million_first"]].tolist() == [0, 80, 0]
    assert step.loc["pitkä", "count_second"] > 190 and step.loc["pitkä", "trend"] == ""
    assert not {"o", "ssa", "uutiskirjeemme"} & set(table["word"]) and step.loc["koottu", "trend"] == ""
    assert step.loc[GIVER, "trend"] == "fell" and step.index[step["changed"]][0] == TAKER
    assert table[(table["word"] == "virus") & (table["second"] == "2021")]["trend"].tolist() == ["fell"]
    assert not table[table["second"] == "2019"][["changed", "trend"]].any(axis=None)
    assert "2 documents were left out" in caplog.text and "eilen" in caplog.text and "1999 (one doc" in caplog.text


def test_the_findings_do_not_depend_on_the_number_of_workers(news):
    alone = run_drift([[str(news)]], "fi", {"by": "date", "period": "year"}, cache=False, workers=1)
    pd.testing.assert_frame_equal(table_of(alone, "steps"), by_year(news), atol=1e-3)  # the SVD's threads round


def test_a_slow_fall_is_found_over_the_span_and_following_it_does_not_redo_the_test(news, monkeypatch):
    before = by_year(news)
    monkeypatch.setattr(compare, "compare_periods", None)
    steps, span, periods = (by_year(news, words="lääni", table=table) for table in ("steps", "span", "periods"))
    assert list(steps[steps["followed"]]["trend"]) == ["", "", ""]
    assert span[span["followed"]][["first", "second", "trend"]].to_numpy().tolist() == [
        ["2018–2019", "2020–2021", "fell"]
    ]
    others = [table[table["word"] != "lääni"].reset_index(drop=True) for table in (before, steps)]
    pd.testing.assert_frame_equal(*others)

    assert list(periods) == ["word", "period", "count", "per_million", "low", "high", "distance", "neighbours"]
    own = periods[periods["word"] == "lääni"]
    assert dict(zip(own["period"].astype(int), own["count"])) == FADING
    assert own["distance"].notna().tolist() == [False, True, False, False]
    # Each use is in a document of its own, so the interval is Poisson's: 22 has 13.79 to 33.31.
    first = own.iloc[0]
    assert np.allclose(first[["low", "high"]].astype(float) / first["per_million"] * 22, [13.79, 33.31], atol=0.01)
    assert {"virus", TAKER} <= set(periods["word"]) and "marin" not in set(periods["word"])
    assert "marin" in set(by_year(news, names=True, table="periods")["word"])


def test_groups_that_are_drawn_at_random_are_each_compared_and_nothing_is_flagged(news):
    table = finvec.drift(news, by="party", cache=False)
    assert list(table.groupby(["first", "second"]).groups) == [("A", "B"), ("A", "C"), ("B", "C")]
    assert table["tested"].sum() > 400 and not table[["changed", "trend"]].any(axis=None)


def test_the_command_gives_the_function_s_table_and_reads_dates_by_year(news, tmp_path, monkeypatch):
    expected = by_year(news)
    monkeypatch.setenv("XDG_CACHE_HOME", str(news.parent / "cache"))
    printed = pd.read_csv(io.StringIO(run_finvec("drift", news, "--by", "date", "--csv").stdout))
    assert list(printed) == list(expected) and list(printed["word"]) == list(expected["word"])
    said = run_finvec("drift", news, "--by", "date", "--words", "virus,lääni").stdout
    headline = said.splitlines()[0]
    assert "virus (2020)" in headline and "marin" not in headline and "Rose: names (2)" in said


def test_figures_fit_the_narrowest_page_and_the_largest_font(news):
    settings = {"by": "date", "period": "year", "words": ["virus"]}
    account = run_drift([[str(news)]], "fi", settings, cache=True, workers=1)
    drawings = list(drawings_of(account))
    assert [drawing.name for drawing in drawings[:3]] == ["drift-distances", "drift", "drift-word-virus"]
    distances = drawings[0].table.set_index(["first", "second"])["distance"]
    assert distances["2019", "2020"] > distances["2018", "2019"]
    with styled(Figures(width_cm=8, font_size=12)):
        for drawing in drawings[:3]:
            figure = drawing.chart(drawing.table, account.texts)
            finish(figure)
            assert faults(figure) == []


def test_the_report_shows_each_period_s_sentence_with_the_word_marked_on_a_phone(news, tmp_path, page, monkeypatch):
    monkeypatch.setattr("finvec.usage.drift.follow.LEADING_IN_STEPS", 0)  # each leading word's figure takes time
    monkeypatch.setattr("finvec.usage.drift.follow.LEADING_IN_SPAN", 0)
    corpora = [{"name": "news", "path": str(news)}]
    drift = [{"name": "years", "by": "date", "period": "year", "words": ["lääni"]}]
    study = run_study(tmp_path, corpora=corpora, drift=drift, report_language="fi")
    for name in ("drift-years.csv", "drift-years-span.csv", "drift-years-periods.csv"):
        assert pd.read_csv(study / "tables" / name)["word"].notna().all()
    page.goto((study / "report.html").as_uri())
    page.get_by_text("lääni (seurattu)").click()
    assert page.locator("#table-drift-years-word-lääni mark").all_inner_texts() == ["lääni"] * 3
    for name in ("drift-years", "drift-years-rates"):
        second_side = page.locator(f"#table-{name} thead th", has_text="2020–2021").first.bounding_box()
        assert second_side["x"] + second_side["width"] <= page.viewport_size["width"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"by": "dat"}, r"news.csv: by: no document has a value for 'dat'. Did you mean 'Date'"),
        (
            {"by": "party", "period": "year"},
            "gives no year of enough text. No year could be read in values such as 'A'",
        ),
        ({"by": "date", "period": "week"}, "period"),
        ({}, "two corpora, or `by`"),
    ],
)
def test_a_division_that_cannot_be_made_is_explained(news, settings, message):
    with pytest.raises(finvec.FinvecError, match=message):
        finvec.drift(news, cache=False, **settings)


def test_between_does_not_go_with_by(tmp_path):
    with pytest.raises(finvec.FinvecError, match="does not go with"):
        load_study(tmp_path, drift=[{"name": "d", "between": ["a", "b"], "by": "date"}])


@pytest.mark.parametrize(
    "text",
    [
        *"2019-03-05 2019-03-05T23:59:00+02:00 2019/3/5 2019-03 20190305 20190305120000 201903 5.3.2019".split(),
        *"05/03/2019 3/2019 1551787200 1551787200000 5-Mar-2019".split(),
        *["ti 5.3.2019 klo 12.10", "5. maaliskuuta 2019", "March 5, 2019", "Tue, 05 Mar 2019 10:00:00 +0200"],
    ],
)
def test_usual_spellings_of_a_date_are_read(text):
    assert read_date(text) == (2019, 3)


def test_a_date_is_not_guessed():
    assert read_date("2019") == (2019, None) and read_date("1. marraskuuta 2019") == (2019, 11)
    assert read_date("5.3.19") is None and read_date("43529") is None
    assert months_come_first(["3/5/2019", "3/25/2019"]) and not months_come_first(["3/5/2019", "25/3/2019"])
    with pytest.raises(finvec.FinvecError, match="whether the day or the month"):
        months_come_first(["3/5/2019"])


def test_a_word_that_is_at_most_once_in_a_document_gets_the_binomial_test():
    counts = np.zeros((400, 1))
    counts[:4] = counts[-16:] = 1
    tests = compare_rates(csr_array(counts), np.full(400, 100), np.arange(400) >= 200)
    assert tests.p[0] == pytest.approx(binomtest(16, 20).pvalue) and tests.is_higher[0]


def test_bursty_words_in_documents_of_all_lengths_are_rejected_no_oftener_than_stated():
    rng = np.random.default_rng(0)
    lengths = np.ceil(rng.lognormal(5, 1.2, 300))
    counts = rng.poisson(lengths[:, None] * 0.004 * rng.gamma(0.1, 10, (300, 4000)))
    p = compare_rates(csr_array(counts), lengths, np.arange(300) < 60).p
    assert 0.005 < (p < 0.05).mean() < 0.06 and (p < 0.001).mean() < 0.003


def test_the_band_of_noise_is_only_where_words_are_many():
    band = noise_band(pd.DataFrame({"count": [6, *range(50, 100), 5000], "noise": 0.1})).dropna()
    assert len(band) and band["count"].between(50, 100).all()
