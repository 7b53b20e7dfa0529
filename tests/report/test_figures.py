"""The figures of a study at any width and font size, and what the config's `figures` and maps refuse."""

from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from report.boxes import drawn_texts, faults
from report.made_up import PAIRS, WORDS, labelled_test, pair_test, rated_test, results_of, vectors_with

from finvec.config.schema.figures import Figures
from finvec.errors import FinvecError
from finvec.report.figures import charts
from finvec.report.figures.draw import plan_figures
from finvec.report.figures.style import save, styled
from finvec.report.tables.compute import compute_tables
from finvec.report.texts import texts_in
from finvec.vectors.card import Card

LONG = "Perusmuodoilla koulutettu sanavektorimalli, jolla on harvinaisen pitkä nimi"
GROUPS = {
    "yhtyeitä ja muita musiikkiin liittyviä sanoja": ["yhtye", "bändi", "bändit"],
    "_paikat": ["oulu", "kaupunki"],
}


def crowded_study():
    """Long names in Finnish, a model with no score, two grids and a map, so that every kind of chart is drawn."""
    corpora = [{"name": name, "path": f"{name}.txt"} for name in ("sanomalehdet", "keskustelupalstat", "kirjat")]
    dims = [25, 50, 75, 100, 1000]
    trained = {f"w2v-d{dim}": vectors_with(dim // 10, card=Card(loss=[3.25, 2.5]), counted=True) for dim in dims}
    models = [{"name": "w2v", "method": "word2vec", "dim": dims, "corpus": "kirjat"}, {"name": "m", "method": "lsa"}]
    return results_of(
        trained | {"m": vectors_with(150, counted=True)},
        {"alien": vectors_with(0, known=0)},
        [pair_test(), rated_test(), labelled_test()],
        corpora=corpora,
        models=models,
        report_language="fi",
        figures={"labels": {"kirjat/m": LONG, "thesis": "Sanaparitestiyhdyssanahirviönimikokeilu " + LONG}},
        examples={"maps": [{"name": "sanat", "groups": GROUPS, "words": WORDS[:30]}]},
    )


@pytest.fixture(scope="module")
def drawings():
    results = crowded_study()
    one_of_each_kind = {}
    for drawing in plan_figures(results, compute_tables(results)):
        one_of_each_kind.setdefault(
            drawing.name.removesuffix("-rated").removesuffix("-topics").removesuffix("-thesis"), drawing
        )
    return list(one_of_each_kind.values())


@pytest.mark.parametrize(("width", "size"), [(8, 12), (17, 8)])
def test_no_text_overlaps_or_is_cut_and_all_of_it_scales(drawings, width, size):
    assert len(drawings) == 12
    with styled(Figures(width_cm=width, font_size=size)):
        for drawing in drawings:
            figure = drawing.chart(drawing.table, texts_in("fi"))
            assert faults(figure, texts_in("fi")("figures.synthetic")) == [], drawing.name
            assert figure.get_figwidth() * 2.54 == pytest.approx(width)
        assert {round(text.get_fontsize() / size, 2) for text in drawn_texts(figure)} == {0.83, 1}


@pytest.mark.parametrize("seed", range(2))
def test_labels_of_crowded_points_never_overlap(seed):
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(4, 2)).repeat(8, 0) + rng.normal(0, 0.01, (32, 2))
    table = pd.DataFrame({"word": [f"jääkiekko{n}" for n in range(32)], "x": points[:, 0], "y": points[:, 1]})
    with styled(Figures(width_cm=8, font_size=8 + 4 * seed)):
        assert faults(charts.word_map(table.assign(group=""), texts_in("en"), [0.5, 0.2], "m")) == []


def test_the_measuring_finds_an_overlap_and_a_cut():
    table = pd.DataFrame({"word": ["a", "b", "c"], "x": [0, 1, 2], "y": [0, 2, 1], "group": ""})
    with styled():
        figure = charts.word_map(table, texts_in("en"), [0.5, 0.2], "")
        figure.axes[0].texts[1].set_position(figure.axes[0].texts[0].get_position())
        figure.text(0.99, 0.5, "outside")
        assert faults(figure) == ["cut: outside", "a over b"]


@pytest.mark.parametrize(("told", "drawn"), [({}, "good"), ({"model": "poor"}, "poor")])
def test_a_map_is_of_the_best_model_unless_told_and_colours_its_groups(told, drawn, tmp_path):
    examples = {"maps": [{"name": "figure10", "groups": GROUPS, "words": [PAIRS[5][0]]}], **told}
    results = results_of({"poor": vectors_with(2), "good": vectors_with(90)}, examples=examples)
    drawing = plan_figures(results, compute_tables(results))[-1]
    with styled(Figures(font="dejavu serif", width_cm=14)):
        figure = drawing.chart(drawing.table, texts_in("en"))
        save(figure, tmp_path / "map", drawing.table)
    assert figure.axes[0].get_title() == f"Word vectors of {drawn}" and "figure10" not in drawing.caption
    assert [text.get_text() for text in figure.legends[0].texts] == list(GROUPS)
    dots = [line for line in figure.axes[0].lines if line.get_linestyle() == "None"]
    assert [len(line.get_xdata()) for line in dots] == [3, 2, 1] and len({line.get_color() for line in dots}) == 3
    assert float(ElementTree.parse(tmp_path / "map.svg").getroot().get("width")[:-2]) == pytest.approx(14 / 2.54 * 72)
    assert b"DejaVuSerif" in (tmp_path / "map.pdf").read_bytes()


def test_a_missing_font_is_an_error_that_lists_some():
    with pytest.raises(FinvecError, match=r"'DejaVu Serf' is not installed.*are: DejaVu Serif, "):
        styled(Figures(font="DejaVu Serf")).__enter__()


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"figures": {"labels": {"text/god": "A"}}}, "Did you mean 'text/good'"),
        ({"figures": {"labels": {"good": "A", "text/poor": "A"}}}, "2 models would be called 'A'"),
        ({"figures": {"labels": {"good": "poor"}}}, "2 models would be called 'poor'"),
        ({"figures": {"width_cm": 3}}, "width_cm"),
        ({"examples": {"maps": [{"name": "m", "groups": {"a": ["kuusi"], "b": ["kuusi"]}}]}}, "'a' and 'b'"),
    ],
)
def test_bad_settings_are_refused(config, message):
    with pytest.raises(FinvecError, match=message):
        results_of({"good": None, "poor": None}, **config)


def test_a_study_whose_model_knows_nothing_still_gets_its_figures():
    examples = {"maps": [{"name": "m", "groups": GROUPS}]}
    results = results_of({"alien": vectors_with(0, known=0)}, tests=[pair_test(), labelled_test()], examples=examples)
    wanted = ("summary", "scores-topics", "learning-topics", "map-m")
    drawings = [drawing for drawing in plan_figures(results, compute_tables(results)) if drawing.name in wanted]
    with styled(Figures(width_cm=8, font_size=12)):
        assert [faults(drawing.chart(drawing.table, texts_in("en"))) for drawing in drawings] == [[]] * len(wanted)
