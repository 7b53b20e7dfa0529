"""No option, other study or other project takes finished work away."""

import os
import shutil

import pandas as pd
import pytest
import yaml
from conftest import ROOT, finvec, steps, trained, workflow
from pipeline.small_study import MODEL, STUDY, stored_trainings

from finvec import load

OTHER_MODELS = [MODEL | {"dim": 4}]


def prune(folder):
    return finvec("prune", "--yes", cwd=folder).stdout


def test_delete_all_output_spares_the_store_and_the_users_files(study_copy):
    model, before = study_copy / "results/models/c/m", stored_trainings(study_copy)
    (model / "notes.md").write_text("mine")
    workflow(study_copy, STUDY, "--delete-all-output")
    assert [path.name for path in model.iterdir()] == ["notes.md"]
    assert not (study_copy / "results/report.html").exists()
    assert trained(workflow(study_copy, STUDY, "models")) == []
    assert stored_trainings(study_copy) == before


def test_prune_spares_a_users_copy_of_a_model_and_a_run_with_nothing_to_do_registers_its_study(study_copy):
    copy = shutil.copytree(study_copy / "results/models/c/m", study_copy / "results/models/c/m-backup")
    before = stored_trainings(study_copy)
    assert "Nothing to be done" in workflow(study_copy, STUDY | {"name": "second"}, "models").stderr
    shutil.rmtree(study_copy / "results/studies/study")
    assert "work/examples/study" in prune(study_copy)
    assert stored_trainings(study_copy) == before
    shutil.rmtree(study_copy / "results/studies/second")
    prune(study_copy)
    assert not stored_trainings(study_copy) and not (study_copy / "results/models/c/m").exists()
    assert "koira" in load(copy)


def test_prune_spares_what_a_study_reads_from_another(study_copy):
    reader = STUDY | {"name": "reader", "corpora": [], "models": []}
    workflow(study_copy, reader | {"references": [{"name": "r", "path": "results/models/c/m"}]}, "models")
    shutil.rmtree(study_copy / "results/studies/study")
    prune(study_copy)
    assert "koira" in load(study_copy / "results/models/c/m") and not (study_copy / "results/corpora/c").exists()


def test_projects_that_share_a_store_spare_each_others_trainings(study_copy, tmp_path):
    other = tmp_path / "other"
    (other / "results").mkdir(parents=True)
    (other / "results/store").symlink_to(study_copy / "results/store")
    for name in ("a.txt", "pairs.txt"):
        shutil.copy(study_copy / name, other)
    workflow(other, STUDY | {"models": OTHER_MODELS}, "models")
    both = stored_trainings(other)
    prune(other), prune(study_copy)
    assert len(both) == 2 and stored_trainings(other) == both
    shutil.rmtree(other / "results/studies/study")
    prune(other)
    assert [key.split("-")[1] for key in stored_trainings(other)] == ["d8"]


@pytest.mark.parametrize("way", ["an edited copy of its config", "--config", "another file, and no record"])
def test_other_settings_under_a_studys_name_do_not_replace_it(study_copy, way):
    studies, before = study_copy / "results/studies", stored_trainings(study_copy)
    scores = (studies / "study/tables/scores.csv").read_bytes()
    if way == "--config":
        arguments = ["--configfile", "study.yaml", "--config", f"models={OTHER_MODELS}"]
    else:
        config = yaml.safe_load((studies / "study/config.yaml").read_bytes())
        (study_copy / "copy.yaml").write_text(yaml.safe_dump(config | {"models": OTHER_MODELS}))
        arguments = ["--configfile", "copy.yaml"]
        if way.endswith("no record"):
            (studies / "study/.study.json").unlink()
    assert "kept as results/studies/study-2" in finvec("run", "scores", *arguments, cwd=study_copy).stderr
    prune(study_copy)
    assert (studies / "study-2/tables/scores.csv").read_bytes() == scores
    assert stored_trainings(study_copy).items() > before.items()

    if way == "--config":  # the kept study runs under its own name
        newer = (studies / "study/config.yaml").read_bytes()
        done = finvec("run", "scores", "--configfile", studies / "study-2/config.yaml", cwd=study_copy)
        assert trained(done) == [] and "kept" not in done.stderr
        assert (studies / "study/config.yaml").read_bytes() == newer
        assert sorted(path.name for path in studies.iterdir()) == ["study", "study-2"]


def test_a_read_only_home_does_not_stop_a_run(study_copy, tmp_path):
    (tmp_path / "home").touch()  # no folder can be made in a file, even by root
    homeless = {name: value for name, value in os.environ.items() if not name.startswith("XDG")}
    assert "Nothing to be done" in workflow(study_copy, STUDY, env=homeless | {"HOME": str(tmp_path / "home")}).stderr


@pytest.mark.parametrize(
    ("format", "models"), [(1, ["c/w2v", "c/lsa", "lemmas/w2v"]), (2, ["c/started", "lemmas/w2v"])]
)
def test_an_earlier_results_folder_is_adopted_and_nothing_is_trained(tmp_path, format, models):
    folder = shutil.copytree(ROOT / f"tests/results/format-{format}", tmp_path / "old")
    results = folder / "results"
    if format == 1:
        os.utime(results / "corpora/c/documents.npy", (0, 0))
        (training,) = results.glob("training/c/lsa*/vectors.npy")
        (results / "models/c/lsa/vectors.npy").unlink()
        os.link(training, results / "models/c/lsa/vectors.npy")

    def answers():
        hits = pd.read_csv(results / "tables/scores.csv").query("protocol == 'thesis' and metric == 'accuracy'")["hits"]
        cards = [load(results / "models" / name).card["train_seconds"] for name in models]
        return list(hits), cards, [load(results / "models" / name).similar("dog", warn=False) for name in models]

    before = answers()
    assert trained(finvec("run", "--configfile", "study.yaml", "scores", cwd=folder)) == []
    assert answers() == before
    assert all(path.stat().st_nlink == 1 for path in results.glob("store/trainings/*/*.npy"))
    assert not (results / "kept/models").exists() and not (results / "studies/study-2").exists()
    assert (results / "kept/tables/tables/scores.csv").exists() == (format == 1)
    prune(folder)
    assert steps(finvec("run", "--configfile", "study.yaml", "scores", cwd=folder)) == []
