"""A kind of test and a metric are added to a copy of the package just as docs/scores.md says."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
import yaml
from bs4 import BeautifulSoup
from conftest import ROOT, call, copy_project, write_vectors

RUN_TO_REPORT = """
import pathlib, yaml
from finvec.config.load import LoadedConfig, validate
from finvec.pipeline.here import plan_here, run_here
merged = yaml.safe_load(pathlib.Path("study.yaml").read_text())
plan = plan_here(LoadedConfig(validate(merged, "study.yaml"), merged, files=[]), pathlib.Path.cwd())
run_here(plan, plan.steps[plan.layout.report()], 1)
"""


def follow(heading, package):
    """Do the two steps under a heading of the docs."""
    section = (ROOT / "docs/scores.md").read_text("utf-8").split(f"## {heading}\n")[1].split("\n## ")[0]
    module, registry = (package / path for path in re.findall(r"`src/finvec/(\S+)`:", section))
    code, line = re.findall(r"```(?:python|text)\n(.*?)```", section, re.DOTALL)
    name = re.search(r"to `([A-Z]+)` in", section)[1]
    module.write_text(code, "utf-8")
    before = registry.read_text("utf-8")
    registry.write_text(
        re.sub(rf"(?ms)^({name}\b.*?)^(?=[\]}}])", lambda found: found[1] + line, before, count=1), "utf-8"
    )


def test_a_toy_task_and_metric_in_english_reach_a_finnish_report(tmp_path):
    environment, package = copy_project(tmp_path / "copy"), tmp_path / "copy/src/finvec"
    follow("Adding a kind of test", package)
    follow("Adding a metric", package)

    angles = {"koira": 0, "hauva": 10, "kissa": 50, "talo": 120}
    write_vectors(tmp_path / "a.vec", {w: (np.cos(np.radians(a)), np.sin(np.radians(a))) for w, a in angles.items()})
    (tmp_path / "pairs.txt").write_text("koira hauva\nkoira kissa\nkoira talo\nkoira puuttuu\n")
    toy = {"name": "toy", "task": "closeness", "path": "pairs.txt", "settings": {"threshold": 0.7}}
    study = {"corpora": [], "models": [], "references": [{"name": "a", "path": "a.vec"}], "report_language": "fi"}
    (tmp_path / "study.yaml").write_text(yaml.safe_dump(study | {"tests": [toy, {"name": "t", "path": "pairs.txt"}]}))
    call(sys.executable, "-c", RUN_TO_REPORT, cwd=tmp_path, env=environment)

    scores = pd.read_csv(tmp_path / "results/tables/scores.csv").query("protocol == 'thesis'")
    scores = scores.set_index(["test", "metric"])["score"]
    assert scores["toy", "accuracy"] == 25  # cos 50° is 0.64, which the default threshold would have let through
    assert scores["t", "discounted"] == pytest.approx((1 + 1 / np.log2(3) + 1 / 2 + 0) / 4, 1e-5)
    page = BeautifulSoup((tmp_path / "results/report.html").read_text("utf-8"), "lxml")
    assert "4 close pairs" in page.select_one("#table-scores-toy").text
    assert all(words in page.select_one("#table-metrics-pairs").text for words in ("discounted gain", "0,533"))
    methods = page.select_one("#methods").text
    cited = ("(Salton, 1971) was at least 0,7", "discounted gain (Järvelin", "Salton, G. (ed.)", "Järvelin, K. & Kek")
    for words in cited:
        assert words in methods
