"""Run a shipped config on local text and test files: what docs/results.md was made with.

Each corpus of the config keeps its name and options, but reads the stand-in corpus.
"""

import subprocess
import sys
from pathlib import Path
from typing import Any

import typer
import yaml

from finvec.config.load import read_config
from finvec.pipeline import ROOT

STAND_IN = ["books", "parliament", "party-programmes", "treebanks", "wikipedia-passages"]
TESTS = {
    "thesis": "thesis/evaluation.txt",
    "wiktionary": "eval/wn-wikt-fin.tab",
    "multisimlex": "eval/Vulic-2020-2244.tsv",
    "finnsim": "eval/finsemevl/FinSemEvl/FinnSim/FinnSim_judgment_scores.csv",
    "finsemevl-analogy": "eval/finsemevl/FinSemEvl/analogy",
    "finsemevl-intrusion": "eval/finsemevl/FinSemEvl/intrusion",
}


def renamed(value: Any) -> Any:
    """What is not Wikipedia is not called so."""
    return yaml.safe_load(yaml.safe_dump(value, sort_keys=False).replace("fiwiki", "standin"))


def main(data: Path, config: Path, folder: Path, target: str = "all") -> None:
    study = renamed(read_config(ROOT / "config.yaml") | {"references": []} | read_config(config))
    for corpus in study["corpora"]:
        texts = STAND_IN if corpus.pop("wikipedia", None) else corpus["path"]
        corpus["path"] = [str(data.resolve() / "text" / f"{name}.txt.xz") for name in texts]
    names = (test if isinstance(test, str) else test["name"] for test in study["tests"])
    study["tests"] = [{"name": name, "path": str(data.resolve() / TESTS[name])} for name in names]
    entries = (entry for entry in study["references"] if isinstance(entry, dict))
    study["references"] = [entry for entry in entries if "spacy" in entry or "transformer" in entry]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "study.yaml").write_text(yaml.safe_dump(study, sort_keys=False), encoding="utf-8")
    subprocess.run(
        [sys.executable, "-m", "finvec", "run", target, "--configfile", "study.yaml"], cwd=folder, check=True
    )


if __name__ == "__main__":
    typer.run(main)
