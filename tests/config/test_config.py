import pytest
from conftest import ROOT

from finvec import FinvecError
from finvec.config.load import load_config
from finvec.config.reference import reference
from finvec.config.sharing import shareable, shared_text


def study(tmp_path, text):
    (tmp_path / "my.yaml").write_text(text, encoding="utf-8")
    return load_config(ROOT / "config.yaml", [tmp_path / "my.yaml"]).study


def test_the_default_is_the_thesis(tmp_path):
    runs = load_config(ROOT / "config.yaml").study.runs()
    assert [run.model for run in runs] == ["w2v-d75", "w2v-d300", "ft-d75", "ft-d300", "turku", "facebook"]
    wanted = {"architecture": "skipgram", "window": 6, "negative": 6, "min_count": 2, "epochs": 5}
    assert (
        runs[0].point.model.training().model_dump().items()
        >= (wanted | {"learning_rate": 0.025, "sample": 1e-3}).items()
    )
    assert (
        runs[2].point.model.training().model_dump().items()
        >= (wanted | {"learning_rate": 0.05, "sample": 1e-4}).items()
    )


def test_ids_name_the_axes_and_seeds_share_a_configuration(tmp_path):
    (run,) = study(
        tmp_path,
        "references: []\nmodels: [{name: w2v, method: word2vec, window: [6], seed: [2], dim: [75], sample: 1e-4}]",
    ).runs()
    assert (run.model, run.configuration) == ("w2v-d75-seed2-window6", "w2v-d75-window6")
    assert (run.point.model.training().engine, run.point.model.sample) == ("fast", 0.0001)


def test_empty_keys_and_capitals_change_nothing(tmp_path):
    clean = study(tmp_path, "models: [{name: a, method: word2vec}]")
    assert study(tmp_path, "language:\nmodels: [{name: a, method: Word2Vec}]") == clean
    assert study(tmp_path, "language: FI\nmodels: [{name: a, method: word2vec, dim: }]") == clean


def test_own_corpora_or_language_drop_what_is_the_thesiss(tmp_path):
    assert study(tmp_path, "corpora: [{name: a, wikipedia: 2026-12-01}]").references == []
    norwegian = study(tmp_path, "\ufefflanguage: no\r\nexamples: {neighbours: [no, on, null]}")
    assert (norwegian.corpora[0].name, norwegian.tests, norwegian.examples.maps) == ("nowiki", [], [])
    assert norwegian.examples.neighbours == ["no", "on", "null"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("modles: []", "unknown key 'modles'.*Did you mean 'models'"),
        ("models: [{name: a, method: word2vec, windw: 5}]", r"models\[0\]: unknown key 'windw'.*'window'"),
        (
            "models: [{name: a, method: word2vec, dim: [75, -1]}]",
            r"models\[0\].dim: found -1.*greater than or equal to 1",
        ),
        ("models: [{name: a, method: word2vec, dim: []}]", "empty list"),
        ("models: [{name: a, method: bert}]", "method: found 'bert'.*'word2vec'"),
        ("models: [{name: a, method: word2vec, loss: hs}]", "engine 'fast' does not support loss 'hs'"),
        ("models: [{name: a, method: word2vec, max_n: 5}]", "does not support 'max_n'"),
        ("models: [{name: a, method: glove, engine: fast}]", "Leave `engine` out"),
        ("models: [{name: a, method: glove, join: {method: lsa, dim: 0}}]", "dim: found 0"),
        ("models: [{name: a, method: glove, corpus: fiwik}]", "Did you mean 'fiwiki'"),
        ("models: [{name: a, method: glove}, {name: A, method: lsa}]", "occurs 2 times"),
        ("models: [{name: ../a, method: glove}]", "name: found '../a'"),
        ("corpora: [{name: a, path: b, wikipedia: latest}]", "exactly one"),
        ("corpora: [{name: a, wikipedia: newest}]", "found 'newest'. Allowed: latest"),
        ("tests: [finsim]", "Did you mean 'finnsim'"),
        ("baseline: w2v", "names 0 models"),
        ("examples: {analogies: [{expression: a b}]}", "expected words joined"),
        ("language: fi\nlanguage: sv", "set twice"),
    ],
)
def test_an_error_names_the_key_the_value_and_what_is_allowed(tmp_path, text, message):
    with pytest.raises(FinvecError, match=f"(?s)my.yaml: .*{message}"):
        study(tmp_path, text)


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.stem)
def test_shipped_configs_are_valid(path):
    assert load_config(ROOT / "config.yaml", [path]).study.runs()


def test_the_thesiss_examples_come_only_with_its_corpus_or_the_demo(tmp_path):
    assert study(tmp_path, "corpora: [{name: a, path: a.txt}]").examples.maps == []
    assert len(study(tmp_path, "corpora: [{name: a, wikipedia: 20261201}]").examples.maps) == 2
    assert len(study(tmp_path, "corpora: [{name: a, demo: true}]").examples.analogies) == 15


def test_a_study_may_have_references_and_no_corpus(tmp_path):
    for text in ("corpora: []", "models: []"):
        assert [run.model for run in study(tmp_path, f"{text}\nreferences: [turku]").runs()] == ["turku"]
        assert study(tmp_path, f"{text}\nreferences: [turku]").corpora == []


@pytest.mark.parametrize("entry", ["url: 'ftp://me:hunter2@x/a'", "urll: 'http://x/a?hunter2'", "url: 'me:hunter2@x'"])
def test_an_error_does_not_repeat_a_password(tmp_path, entry):
    with pytest.raises(FinvecError, match="url") as refused:
        study(tmp_path, f"corpora: [{{name: a, {entry}}}]")
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.yaml")), ids=lambda path: path.stem)
def test_the_config_that_a_study_keeps_is_the_same_study(tmp_path, path):
    config = load_config(ROOT / "config.yaml", [path])
    assert study(tmp_path, shared_text(shareable(config.merged))) == config.study


@pytest.mark.parametrize("text", ["", "\n# corpora: []\n", "{}"])
def test_an_empty_config_does_not_start_the_thesis(tmp_path, text):
    with pytest.raises(FinvecError, match=r"my\.yaml: the config is empty"):
        study(tmp_path, text)


def test_a_shared_config_names_no_user_and_its_paths_lead_to_the_same_files(tmp_path, monkeypatch):
    home = tmp_path / "maija"
    (home / "study").mkdir(parents=True)
    monkeypatch.chdir(home / "study")
    monkeypatch.setenv("HOME", str(home))
    config = {
        "downloads": str(home / "downloads"),
        "corpora": [{"path": [str(home / "study/a.txt"), str(home / "b/*.txt")], "lemma_overrides": "own.csv"}],
        "models": [{"init": str(tmp_path / "common/model")}],
        "tests": [{"path": str(tmp_path / "scratch/maija/pairs.txt")}],
    }
    assert shareable(config) == {
        "corpora": [{"path": ["a.txt", "~/b/*.txt"], "lemma_overrides": "own.csv"}],
        "models": [{"init": "../../common/model"}],
        "tests": [{"path": "../../scratch/USER/pairs.txt"}],
    }


def test_what_an_entry_sets_lies_over_its_recipe(tmp_path):
    corpora = "[{name: a, path: a, recipe: Best, lines: paragraph}, {name: b, path: b, recipe: best, tokenized: yes}]"
    found = study(tmp_path, f"corpora: {corpora}\nmodels: [{{name: m, recipe: best, dim: 50, seed: [1, 2]}}]")
    assert [(each.lemmas, each.lines) for each in found.corpora] == [
        (True, "paragraph"),
        (False, "paragraph"),
    ]
    settings = found.runs()[1].point.model.training()
    assert (settings.architecture, settings.negative, settings.dim, settings.seed) == ("cbow", 14, 50, 2)


def test_a_grid_is_limited_over_corpora_and_models_together(tmp_path):
    seeds = list(range(100))
    with pytest.raises(FinvecError, match="make 10,000 models"):
        study(
            tmp_path,
            f"corpora: [{{name: a, path: a, seed: {seeds}}}]\nmodels: [{{name: m, method: lsa, seed: {seeds}}}]",
        )


def test_the_config_reference_is_current():
    assert (ROOT / "docs/config.md").read_text(encoding="utf-8") == reference()
