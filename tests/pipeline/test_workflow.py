"""Studies as users run and change them, through Snakemake."""

import json
import os
import shutil
import time

import numpy as np
import pandas as pd
import pytest
from conftest import (
    dump_xml,
    finvec,
    publish,
    random_vectors,
    steps,
    times,
    trained,
    workflow,
    write_vectors,
)
from pipeline.small_study import MODEL, STUDY, TEXT, snapshot, stored_trainings

from finvec import load


@pytest.fixture
def folder(study_copy):
    return study_copy


def test_a_copied_study_has_nothing_to_do_and_its_glob_takes_in_no_result(folder):
    assert "Nothing to be done" in workflow(folder, STUDY).stderr
    assert (folder / "results/corpora/c/tokens.txt").read_text() == TEXT


def test_looking_changes_no_result(folder):
    own = folder / "results/models/references/mine"
    own.mkdir(parents=True)
    (own / "notes.md").write_text("mine")
    other = STUDY | {"models": [MODEL | {"dim": 4}], "references": [{"name": "mine", "path": "gone.vec"}]}
    before = snapshot(folder / "results")
    for option in ("--list-rules", "--dag", "--summary"):
        assert "train" in workflow(folder, other, option).stdout
    assert "train_model" in workflow(folder, other, "--dry-run").stdout
    assert snapshot(folder / "results") == before


def test_documented_files_are_targets_and_a_config_of_the_same_name_replaces_no_study(folder):
    def run(config, *arguments, **options):
        return finvec("run", "-j1", "--configfile", config, *arguments, cwd=folder, **options)

    (folder / "results/corpora/c/counts.npy").unlink()
    targets = ["results/corpora/c/counts.npy", "./results/models/c/m/model.json", "results/tables/summary.csv"]
    assert steps(run("study.yaml", *targets)) == ["tokenize c"]

    (folder / "other").mkdir()
    (folder / "other/study.yaml").write_text(json.dumps(STUDY | {"corpora": [{"name": "d", "path": "a.txt"}]}))
    assert "goes by content" in run("other/study.yaml", "--touch", ok=False).stderr
    assert "kept as results/studies/study-2" in run("other/study.yaml", "corpora").stderr
    assert (folder / "results/studies/study-2/report.html").exists()


def test_a_training_is_done_once_under_any_names_and_prune_frees_what_no_study_uses(folder):
    first = load(folder / "results/models/c/m").matrix.copy()
    report = (folder / "results/report.html").read_bytes()
    second = STUDY | {"name": "second", "corpora": [{"name": "c", "path": "a.txt", "max_words": 50}]}
    assert trained(workflow(folder, second, "scores")) == ["c/m"]
    assert (folder / "results/studies/study/report.html").read_bytes() == report
    assert not (folder / "results/report.html").exists()  # it is not of the tables beside it

    # The first text again, from a file of another name and under options that do not change it.
    (folder / "a.txt").rename(folder / "b.txt")
    renamed = STUDY | {"corpora": [{"name": "d", "path": "b.txt", "case": "keep"}], "models": [MODEL | {"name": "n"}]}
    assert trained(workflow(folder, renamed, "models")) == []
    model = load(folder / "results/models/d/n")
    np.testing.assert_array_equal(model.matrix, first)
    assert (model.card["sources"][0]["files"], model.card["tokens"]["case"]) == ("b.txt", "keep")

    assert "Nothing to delete" in finvec("prune", cwd=folder).stdout
    shutil.rmtree(folder / "results/studies/second")
    listed = [line for line in finvec("status", cwd=folder).stdout.splitlines() if "store/trainings" in line]
    assert sorted(line.split("B")[-1].strip() for line in listed) == ["no study", "study"]
    finvec("prune", cwd=folder, input="n\n")
    assert len(list(folder.glob("results/store/trainings/[!.]*"))) == 2
    finvec("prune", cwd=folder, input="y\n")
    assert len(list(folder.glob("results/store/trainings/[!.]*"))) == 1
    assert steps(workflow(folder, renamed, "models")) == []


def test_a_study_from_the_future_takes_a_new_corpus_and_its_config_runs_again(folder):
    (folder / "a.txt").write_text(TEXT + "lehmä ammuu\n" * 9, encoding="utf-8")
    tomorrow = time.time() + 86_400
    for path in (folder / "results").rglob("*"):
        os.utime(path, (tomorrow, tomorrow))
    assert trained(workflow(folder, STUDY, "scores")) == ["c/m"]
    assert "lehmä" in load(folder / "results/models/c/m")
    assert not (folder / "results/kept").exists()
    again = finvec("run", "--configfile", "results/studies/study/config.yaml", "models", cwd=folder)
    assert steps(again) == []


def test_the_report_as_a_target_brings_its_own_tables(folder):
    workflow(folder, STUDY | {"models": [MODEL | {"name": "other"}]}, "results/report.html")
    assert set(pd.read_csv(folder / "results/tables/scores.csv")["model"]) == {"other"}


def test_a_forced_training_is_done_again_and_reaches_the_tables(folder):
    sharing = STUDY | {"models": [MODEL, MODEL | {"name": "n", "center": True}]}
    before = stored_trainings(folder)
    done = workflow(folder, sharing, "scores", "--forcerun", "train_model")
    assert "c/m" in trained(done) and stored_trainings(folder) != before
    assert sum("trained c/" in log.read_text() for log in folder.glob("results/logs/train/c/*")) == 1
    (training,) = folder.glob("results/store/trainings/[!.]*")
    assert load(folder / "results/models/c/m").card["train_seconds"] == load(training).card["train_seconds"]
    assert "work out the scores and tables" in steps(done)


def test_what_a_user_saves_in_a_model_folder_is_kept_and_reaches_no_training(folder):
    model = folder / "results/models/c/m"
    original = np.load(model / "vectors.npy")
    np.save(model / "mine.npy", original)
    np.save(model / "vectors.npy", -original)
    assert trained(workflow(folder, STUDY, "results/models/c/m/model.json")) == []
    np.testing.assert_array_equal(load(model).matrix, original)
    np.testing.assert_array_equal(load(folder / "results/kept/models/c/m").matrix, -original)
    assert (model / "mine.npy").exists()


def test_downloads_leave_no_secret_and_a_failed_reference_costs_only_its_row(mirror, tmp_path):
    def with_login(path):
        return mirror.url.replace("//", "//me:hunter2@") + path

    for folder, text in (("/one", TEXT), ("/two", "toinen peili")):
        publish(mirror, "20261201", dump_xml(text).encode(), wiki="xxwiki")
        mirror.files = {path if path.startswith("/one") else folder + path: body for path, body in mirror.files.items()}
    mirror.files["/pairs.txt?token=hunter2"] = b"koira kissa\nauto juna\n"
    config = STUDY | {
        "downloads": "../shared downloads",
        "corpora": [{"name": name, "wikipedia": "latest", "mirror": with_login(f"/{name}")} for name in ("one", "two")],
        "models": [MODEL | {"corpus": "one"}],
        "tests": [{"name": "t", "url": with_login("/pairs.txt?token=hunter2")}],
        "references": [{"name": "gone", "path": str(tmp_path / "private/gone.vec")}],
    }
    late = f"references=[{config['references'][0]}, {{name: late, url: '{with_login('/late.vec?key=hunter2')}'}}]"
    folder = tmp_path / "study"
    folder.mkdir()
    done = workflow(folder, config, "--config", late, env=os.environ | {"LC_ALL": "C"})
    results = folder / "results"
    assert (results / "corpora/two/tokens.txt").read_text() == "toinen peili\n"
    assert (results / "corpora/one/tokens.txt").read_text().startswith("koira")
    assert all("Authorization" in headers for _, headers in mirror.requests)
    assert "late.vec: the server answered 404" in (results / "tables/table1.md").read_text(encoding="utf-8")
    assert "wikipedia: '20261201'" in (results / "studies/study/config.yaml").read_text()
    written = [path for path in tmp_path.rglob("*") if path.is_file() and path.name != "study.yaml"]
    assert [path for path in written if b"hunter2" in path.read_bytes()] == [] and "hunter2" not in done.stderr
    for name in ("report.html", "tables/table1.md", "tables/table1.csv"):
        assert "private" not in (results / name).read_text(encoding="utf-8")

    # The reference is tried again. The dumps are not needed again, although they have been deleted.
    mirror.files["/late.vec?key=hunter2"] = write_vectors(tmp_path / "v", random_vectors(9, 3)).read_bytes()
    shutil.rmtree(tmp_path / "shared downloads/wikipedia")
    mirror.requests.clear()
    assert trained(workflow(folder, config, "scores", "--config", late)) == []
    assert set(pd.read_csv(results / "tables/scores.csv")["model"]) == {"m", "late"}
    assert [path for path, _ in mirror.requests] == ["/late.vec?key=hunter2"]
    workflow(folder, config, "fetch")
    assert len(list(tmp_path.glob("shared downloads/wikipedia/*/*/*.bz2"))) == 2


def test_corpora_of_one_source_share_its_extraction_and_can_be_combined(tmp_path):
    (tmp_path / "a {x}.xml").write_text(dump_xml("Linja-auto"))
    (tmp_path / "b.txt").write_text("Toinen")
    (tmp_path / "b.txt~").write_text("Vanha")
    corpora = [
        {"name": "a", "path": "a {x}.xml", "hyphens": ["split", "keep"]},
        {"name": "b", "path": "b.*"},
        {"name": "both", "combine": ["a", "b"], "case": "keep"},
    ]
    done = workflow(tmp_path, {"corpora": corpora}, "corpora")
    assert {path.parent.name: path.read_text() for path in tmp_path.glob("results/corpora/*/tokens.txt")} == {
        "a-hyphenssplit": "linja auto\n",
        "a-hyphenskeep": "linja-auto\n",
        "b": "toinen\n",
        "both": "Linja auto\nToinen\n",
    }
    assert len(times(tmp_path, "results/store/articles/[!.]*")) == 2
    assert "b.txt~" in json.loads((tmp_path / "results/corpora/b/stats.json").read_bytes())["skipped"]
    assert "skipped b.txt~" in done.stderr


def test_bad_config_or_input_ends_with_its_message(tmp_path):
    assert "Did you mean 'models'" in workflow(tmp_path, {"model": []}, ok=False).stderr
    assert "Expected KEY=VALUE" in workflow(tmp_path, STUDY, "--config", "dim", ok=False).stderr
    assert not (tmp_path / "results").exists()
    (tmp_path / "a.xml").write_text(dump_xml("Yksi")[:-5])
    stopped = workflow(tmp_path, {"corpora": [{"name": "a", "path": "a.xml"}]}, "corpora", ok=False).stderr
    assert "finvec stopped: a.xml: the dump is truncated" in stopped and len(stopped.splitlines()) < 10
    assert not list(tmp_path.glob("results/store/*/[!.]*"))


def test_init_starts_a_study_of_the_users_text_also_after_notepad_has_saved_it(tmp_path):
    (tmp_path / "työt.txt").write_text("Koirat haukkuvat.")
    finvec("init", "työt.txt", cwd=tmp_path)
    assert "already exists" in finvec("init", cwd=tmp_path, ok=False).stderr
    config = tmp_path / "config.yaml"
    config.write_bytes(config.read_text(encoding="utf-8").encode("cp1252"))
    finvec("run", "corpora", cwd=tmp_path)
    assert (tmp_path / "results/corpora/mine/tokens.txt").read_text() == "koira haukkua\n"
