"""What is done again when something changes. The steps run in this process, as the Python API runs them."""

import multiprocessing
import os
import signal
from pathlib import Path

import pytest
import yaml
from conftest import ROOT, random_vectors, write_vectors

from finvec import FinvecError, load
from finvec.config.load import load_config
from finvec.corpus.extract import extract
from finvec.io.files import checksum, read_json
from finvec.pipeline.forecast import Forecaster
from finvec.pipeline.here import plan_here, run_here

LINES = ["koira kissa hevonen haukkuu naukuu", "auto juna bussi kulkee ajaa"] * 10
CORPUS = {"name": "c", "path": "a.txt"}
MODEL = {"name": "m", "method": "lsa", "dim": 2}


@pytest.fixture(autouse=True)
def _in_a_folder_with_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.txt").write_text("\n".join(LINES))
    Path("pairs.txt").write_text("koira kissa\n")


def plan_of(**config):
    study = {"language": "xx", "corpora": [CORPUS], "models": [MODEL]} | config
    Path("study.yaml").write_text(yaml.safe_dump(study))
    return plan_here(load_config(ROOT / "config.yaml", [Path("study.yaml")]), Path())


def run(**config):
    """Run a study up to its ranks, and return the first word of what each step that had work said."""
    done, plan = [], plan_of(**config)
    for each in plan.study.runs():
        run_here(plan, plan.steps[plan.layout.ranks(*each.id)], 1, lambda step: done.append(step.title.split()[0]))
    return done


def test_new_document_boundaries_train_lsa_again_but_no_other_method():
    models = [MODEL, {"name": "p", "method": "ppmi", "dim": 2}]
    assert run(models=models).count("train") == 2
    Path("a.txt").write_text("\n\n".join(map("\n".join, zip(LINES[::2], LINES[1::2]))))
    assert run(models=models).count("train") == 1


def test_a_file_is_known_by_its_content_whatever_its_size_and_time():
    Path("a.txt").write_text("\n".join(LINES * 1000))  # large enough for its checksum to be remembered
    run()
    stamp = Path("a.txt").stat()
    os.utime("a.txt", (0, 0))
    assert run() == []
    Path("a.txt").write_text("\n".join(LINES * 1000).replace("koira", "kettu"))
    os.utime("a.txt", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert "train" in run()


def test_a_second_start_reads_no_large_file(monkeypatch):
    Path("a.txt").write_text("\n".join(LINES * 1000))
    run()
    read = []
    monkeypatch.setattr("finvec.pipeline.store.checksums.checksum", lambda path: read.append(path) or checksum(path))
    assert run() == []
    assert max(path.stat().st_size for path in read) < Path("a.txt").stat().st_size / 2


def test_a_file_that_changes_during_the_run_is_not_stored_under_its_old_key(monkeypatch):
    def extract_and_edit(*arguments):
        extract(*arguments)
        Path("a.txt").write_text("muuta")

    monkeypatch.setattr("finvec.corpus.extract.extract", extract_and_edit)
    with pytest.raises(FinvecError, match=r"a\.txt changed during the run"):
        run()
    assert not list(Path().glob("results/store/articles/[!.]*"))


def test_a_models_lemma_scores_do_not_depend_on_the_other_models():
    study = {"language": "en", "tests": [{"name": "t", "path": "pairs.txt"}]}
    run(**study)
    others = {
        "corpora": [CORPUS, CORPUS | {"name": "d", "max_words": 50}],
        "models": [MODEL | {"corpus": "c"}, MODEL | {"name": "n", "min_count": 1}],
    }
    plan = plan_of(**study, **others)
    assert plan.steps[plan.layout.ranks("c", "m")].is_done()


def test_post_processing_and_a_new_test_train_nothing():
    run()
    assert run(models=[MODEL | {"center": True}]) == ["write", "score"]
    assert run(models=[MODEL | {"center": True}], tests=[{"name": "t", "path": "pairs.txt"}]) == [
        "read",
        "group",
        "score",
    ]


@pytest.mark.parametrize("fault", ["killed", "memory", "disk"])
def test_a_reference_that_runs_out_of_memory_or_disk_costs_only_its_row(monkeypatch, fault):
    def fail(_vectors, folder):
        if fault == "killed":
            os.kill(os.getpid(), signal.SIGKILL)
        raise MemoryError if fault == "memory" else OSError(28, "No space left on device", str(folder / "vectors.npy"))

    if multiprocessing.get_start_method() != "fork":
        pytest.skip("the fault is handed to the importing process by fork")
    write_vectors(Path("r.vec"), random_vectors(9, 3))
    monkeypatch.setattr("finvec.vectors.model_folder.save", fail)
    run(models=[], references=[{"name": "r", "path": "r.vec"}])
    assert not Path("results/models/references/r/model.json").exists()
    failure = read_json(Path("results/models/references/r/status.json"))["error"]
    assert (failure == "vectors.npy: No space left on device") if fault == "disk" else "memory" in failure


def test_lemma_overrides_correct_the_corpus_and_may_be_rows_of_lemmas_csv():
    Path("a.txt").write_text("Koirat ja kissat.")
    Path("mine.csv").write_text("word,lemma,count\nkissat,katti,1\n")
    plan = plan_of(language="fi", corpora=[CORPUS | {"lemmas": True, "lemma_overrides": "mine.csv"}], tests=[])
    run_here(plan, plan.corpora["c"], 1)
    assert Path("results/corpora/c/tokens.txt").read_text() == "koira ja katti\n"
    Path("mine.csv").write_text("kissat katti\nkissat kolli\n")
    with pytest.raises(FinvecError, match=r"mine\.csv:2: 'kissat' has two lemmas"):
        run_here(plan, plan.corpora["c"], 1)


def test_a_reference_whose_source_has_gone_is_kept():
    write_vectors(Path("r.vec"), random_vectors(9, 3))
    config = {"models": [], "references": [{"name": "r", "path": "r.vec"}]}
    run(**config)
    Path("r.vec").unlink()
    run(**config)
    assert read_json(Path("results/work/ranks/references/r/ranks.json")) == []
    assert load("results/kept/models/references/r").matrix.shape == (9, 3)


def test_the_forecast_counts_the_trainings_that_are_left():
    Path("b.txt").write_text("\n".join(LINES[1:]))
    config = {
        "corpora": [CORPUS, {"name": "d", "path": "b.txt"}],
        "models": [MODEL | {"corpus": "c"}],
        "drift": [{"name": "x", "between": ["c", "d"]}],
    }
    plan = plan_of(**config)
    assert Forecaster(plan).forecast(plan.steps.values(), 2) == (2, None)
    run(**config)
    assert Forecaster(plan).forecast(plan.steps.values(), 2) == (1, None)
