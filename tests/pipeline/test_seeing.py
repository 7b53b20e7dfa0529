"""What Snakemake's own options show of a study."""

import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from conftest import ROOT, call, steps, workflow
from pipeline.small_study import MODEL, STUDY, stored_trainings

SCRIPTS = {path.stem for path in ROOT.glob("scripts/*.py")}


def snakemake(folder, *arguments, **options):
    """On the thesis's own config, in an empty folder. None of these options runs a job or needs a network."""
    return call(sys.executable, "-m", "snakemake", "--directory", folder, *arguments, cwd=ROOT, **options)


def test_a_dry_run_of_the_thesis_lists_every_job_before_any_download(tmp_path):
    done = snakemake(tmp_path, "--dry-run")
    jobs = re.findall(r"(?s)rule (\w+):\n(.*?)resources:", done.stdout)
    for rule in ("train_model", "finish_model", "rank_targets"):
        named = {re.search("wildcards: (.*)", job)[1] for name, job in jobs if name == rule}
        assert named >= {f"corpus=fiwiki, model={model}" for model in ("w2v-d75", "w2v-d300", "ft-d75", "ft-d300")}
    assert {name for name, _ in jobs} == SCRIPTS - {"generate_demo", "compare_uses"} | {"all"}
    assert re.search(r"fiwiki/ft-d300 +to be trained", done.stdout) and "hours" in done.stderr
    assert not (tmp_path / "results").exists()


def test_the_graph_needs_no_other_flag_and_is_the_one_in_the_docs(tmp_path):
    def edges(dot):
        names = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
        return {(names[first], names[second]) for first, second in re.findall(r"(\d+) -> (\d+)", dot)}

    drawn = re.findall(r"<title>(\w+)&#45;&gt;(\w+)</title>", (ROOT / "docs/figures/rules.svg").read_text("utf-8"))
    assert edges(snakemake(tmp_path, "--rulegraph").stdout) == set(drawn) >= {("train_model", "finish_model")}
    assert "model: w2v-d75" in snakemake(tmp_path, "--dag").stdout
    assert "results/models/fiwiki/ft-d75/model.json" in snakemake(tmp_path, "--summary").stdout


def test_lint_finds_only_what_the_docs_explain(tmp_path):
    done = snakemake(tmp_path, "--lint", ok=False)
    findings = set(re.findall(r"(?m)^ +\* (.*):$", done.stdout + done.stderr))
    assert findings == {"Specify a conda environment or container for each rule."}


def test_a_dry_run_says_which_trainings_are_stored_and_why_a_job_would_run(study_copy):
    workflow(study_copy, STUDY | {"corpora": [{"name": "c", "path": "a.txt", "max_words": 50}]}, "corpora")
    listed = workflow(study_copy, STUDY | {"models": [MODEL | {"dim": [4, 8]}]}, "--dry-run").stdout
    assert re.search(r"c/m-d4 +to be trained\nc/m-d8 +stored\n", listed)
    assert "Params have changed" in listed


def test_the_printed_commands_make_the_same_model_by_hand(finished_study, tmp_path):
    for name in ("a.txt", "pairs.txt"):
        shutil.copy(finished_study / name, tmp_path)
    done = workflow(tmp_path, STUDY, "models", "--dry-run", "--printshellcmds")
    commands = re.findall(r"(?m)^(?:Shell command: )?(.*/scripts/.*)$", done.stdout)
    assert len(commands) == 4
    for command in commands:
        subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    assert stored_trainings(tmp_path).keys() == stored_trainings(finished_study).keys()
    assert steps(workflow(tmp_path, STUDY, "models")) == []
    assert "The token options" in call(sys.executable, ROOT / "scripts/tokenize_corpus.py", "--help").stdout


def test_snakemakes_report_has_the_figures_and_table_1(finished_study, tmp_path):
    folder = shutil.copytree(finished_study, tmp_path / "copy")
    workflow(folder, STUDY, "--report", "all.zip")
    names = {name.rpartition("/")[2] for name in zipfile.ZipFile(folder / "all.zip").namelist()}
    assert names >= {"table1.csv", "table1.png", *(path.name for path in folder.glob("results/figures/*.png"))}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mdoels"], "Did you mean 'models'?"),
        (["--forcerun", "train_models"], "Did you mean 'train_model'?"),
        (["results/models/c/n"], "Did you mean 'results/models/c/m'?"),
        (["results/figures/tabel1.png"], "table1.png"),
    ],
)
def test_a_misspelt_target_or_rule_is_named(study_copy, arguments, message):
    assert message in workflow(study_copy, STUDY, *arguments, ok=False).stderr


def test_a_models_folder_or_file_and_a_figure_are_targets(study_copy):
    shutil.rmtree(study_copy / "results/models")
    assert steps(workflow(study_copy, STUDY, "results/models/c/m/")) == ["write results/models/c/m"]
    targets = ["results/models/c/m/vectors.npy", "results/figures/table1.pdf"]
    for target in targets:
        (study_copy / target).unlink()
    workflow(study_copy, STUDY, *targets)
    assert all((study_copy / target).exists() for target in targets)


def test_old_scores_are_not_printed_as_new(study_copy):
    (study_copy / "pairs.txt").write_text("koira juna\n")
    done = workflow(study_copy, STUDY, "--until", "rank_targets")
    assert steps(done) == ["read the test t", "score c/m"]
    assert "95% interval" not in done.stdout and "report" not in done.stderr
