"""Runs that are killed, starved of disk or damaged end with the tables of an undisturbed one."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import psutil
import pytest
from conftest import dump_xml, publish, times, trained, workflow, workflow_command

from finvec.demo import DEMO_PAIRS

resource = pytest.importorskip("resource", reason="needs POSIX")

STUDY = {
    "language": "xx",
    "models": [{"name": "m", "method": "word2vec", "dim": 24, "epochs": 30}],
    "tests": [{"name": "t", "path": str(DEMO_PAIRS)}],
}
ONE_CORE = ("--cores", "1")
WATCHED = os.environ | {"FINVEC_CHECKPOINT_SECONDS": "0", "PYTHONPATH": str(Path(__file__).with_name("killer"))}
KILLS = {
    "*.xml.bz2": "download",
    "store/articles/*": "extract_articles",
    "counts.npy": "tokenize_corpus",
    "epoch-00003": "train_model",
    "models/c/m/model.json": "finish_model",
    "store/ranks/*": "rank_targets",
    "comparisons.csv": "write_tables",
    "figures/*.svg": "write_report",
    "results/report.html": "show_report",
}


def tables(folder):
    return {path.name: path.read_bytes() for path in folder.glob("results/tables/*")}


def jobs(folder):
    return Counter((folder / "jobs").read_text().split())


def training_log(folder):
    return (folder / "results/logs/train/c/m.log").read_text()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture(scope="module")
def study(demo_wiki):
    return STUDY | {"corpora": [{"name": "c", "path": str(demo_wiki)}]}


@pytest.fixture(scope="module")
def calm(tmp_path_factory, study):
    folder = tmp_path_factory.mktemp("calm")
    workflow(folder, study, *ONE_CORE, env=WATCHED)
    return folder


def test_a_kill_in_each_stage_repeats_only_that_job(calm, mirror, demo_wiki, tmp_path):
    dump = publish(mirror, "20261201", demo_wiki.read_bytes(), wiki="xxwiki")
    mirror.faults[dump] = ["cut"]
    config = STUDY | {"corpora": [{"name": "c", "wikipedia": "latest", "mirror": mirror.url}]}
    for pattern in KILLS:
        killed = WATCHED | {"KILL_AT": pattern}
        workflow(tmp_path, config, *ONE_CORE, env=killed, ok=False, start_new_session=True)
    workflow(tmp_path, config, *ONE_CORE, env=WATCHED)

    assert "resuming after epoch 2" in training_log(tmp_path)
    assert jobs(tmp_path) == jobs(calm) + Counter(["download", *KILLS.values()])
    assert [headers.get("Range") for path, headers in mirror.requests if path == dump].count(None) == 1
    assert tables(tmp_path).keys() == tables(calm).keys()
    for name in ("scores.csv", "ranks.csv", "neighbours.csv", "table1.csv"):  # some others name the source
        assert tables(tmp_path)[name] == tables(calm)[name]
    assert not list(tmp_path.glob("re*/**/.finvec-draft-*"))


def test_a_second_run_is_refused_and_one_after_a_kill_waits_for_what_still_runs(calm, study, tmp_path):
    command = workflow_command(tmp_path, study, "scores", *ONE_CORE)
    first = subprocess.Popen(command, cwd=tmp_path, start_new_session=True, env=WATCHED, stderr=subprocess.DEVNULL)
    until(lambda: list(tmp_path.glob("results/store/trainings/*.checkpoints/epoch-*")))
    os.killpg(first.pid, signal.SIGSTOP)
    orphans = psutil.Process(first.pid).children(recursive=True)
    assert "another run is using" in workflow(tmp_path, study, ok=False).stderr
    (tmp_path / "other").mkdir()
    (tmp_path / "other/results").symlink_to(tmp_path / "results")
    assert "another run is using" in workflow(tmp_path / "other", study, ok=False).stderr
    first.kill()
    first.wait()
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, encoding="utf-8") as second:
        waited = any(f"Waiting for process {orphans[-1].pid}" in line for line in second.stderr)
        os.killpg(first.pid, signal.SIGCONT)
        assert waited and "- train" not in second.communicate()[1]
    assert tables(tmp_path)["scores.csv"] == tables(calm)["scores.csv"]


def test_ctrl_c_is_not_reported_as_a_failure(tmp_path):
    (tmp_path / "a.txt").write_text("koira kissa hevonen\n" * 5000)
    endless = {"name": "m", "method": "word2vec", "engine": "gensim", "epochs": 10_000}
    config = {"language": "xx", "corpora": [{"name": "c", "path": "a.txt"}], "models": [endless]}
    with subprocess.Popen(
        workflow_command(tmp_path, config, "models"),
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as run:
        until(lambda: list(tmp_path.glob("results/store/trainings/*.checkpoints")))
        os.killpg(run.pid, signal.SIGINT)
        said = run.communicate()[1]
    assert run.returncode and "Interrupted" in said and "failed" not in said


def test_a_forced_training_that_is_stopped_leaves_the_finished_one(calm, study, tmp_path):
    folder = shutil.copytree(calm, tmp_path / "copy")
    before = (folder / "results/models/c/m/vectors.npy").read_bytes()
    # It is killed while it trains, and then in the middle of replacing the stored files.
    for force, pattern in (("--forceall", "epoch-00003"), ("-Rtrain_model", "trainings/*/vectors.npy")):
        killed = WATCHED | {"KILL_AT": pattern}
        done = workflow(folder, study, "models", force, *ONE_CORE, env=killed, ok=False, start_new_session=True)
        assert trained(done) == ["c/m"]
        shutil.rmtree(folder / "results/models")
        workflow(folder, study, "models", *ONE_CORE)
        assert "trained c/m" not in training_log(folder)
        assert (folder / "results/models/c/m/vectors.npy").read_bytes() == before


def test_failed_writes_and_damaged_files_are_mended(calm, study, tmp_path):
    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    stopped = workflow(tmp_path, study, *ONE_CORE, ok=False, preexec_fn=small_files).stderr
    assert "finvec stopped: results/store/articles/" in stopped and not list(
        tmp_path.glob("results/store/articles/[!.]*")
    )
    workflow(tmp_path, study, "scores", *ONE_CORE)
    assert tables(tmp_path)["scores.csv"] == tables(calm)["scores.csv"]

    written = times(tmp_path, "results/store/trainings/*/vectors.npy")
    os.truncate(tmp_path / "results/corpora/c/tokens.txt", 100)
    os.truncate(next(tmp_path.glob("results/store/corpora/*/counts.npy")), 100)
    (tmp_path / "results/models/c/m/words.txt").unlink()
    os.truncate(tmp_path / "results/tables/scores.csv", 10)
    workflow(tmp_path, study, "scores", *ONE_CORE)
    assert tables(tmp_path)["scores.csv"] == tables(calm)["scores.csv"]
    assert times(tmp_path, "results/store/trainings/*/vectors.npy") == written


def test_workers_end_with_a_killed_cleaner(tmp_path):
    (tmp_path / "a.xml").write_text(dump_xml(*["Sana " * 2000] * 1200))
    command = [sys.executable, "-m", "finvec", "clean", tmp_path / "a.xml", "--workers", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as cleaner:
        cleaner.stdout.read(4 << 20)  # and no more, so that it waits with its workers started
        workers = psutil.Process(cleaner.pid).children()
        cleaner.kill()
    assert len(workers) >= 2
    until(lambda: not any(p.pid in [w.pid for w in workers] and p.status() != "zombie" for p in psutil.process_iter()))
