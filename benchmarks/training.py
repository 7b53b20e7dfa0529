"""The engine `fast` at the thesis's settings, in turn with an earlier finvec and with gensim and fastText."""

import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import psutil
import typer
import yaml
from overlay import STAND_IN, TESTS
from timing import measure

import finvec

THESIS = {"window": 6, "negative": 6, "min_count": 2}
LIBRARIES = {"word2vec": "gensim", "fasttext": "fasttext"}


class Trainer(NamedTuple):
    name: str
    python: Path
    engine: str


class TrainingMemory:
    """The peak of the job that trains, in MB."""

    peak = 0

    def __call__(self, run: psutil.Process) -> None:
        for job in run.children(recursive=True):
            if "logs/train/" in " ".join(job.cmdline()):
                self.peak = max(self.peak, job.memory_info().rss >> 20)


def quality(model: Path, data: Path) -> Iterator[str]:
    synonyms = finvec.evaluate(model, data / TESTS["wiktionary"], protocols=["attested"])
    for row in synonyms.query("protocol == 'attested' and metric == 'accuracy'").itertuples():
        yield f"{row.section} {row.score:.1f}"
    similarity = finvec.evaluate(model, data / TESTS["multisimlex"])
    yield f"Multi-SimLex {similarity['score'].iloc[0]:.3f}"


def train(python: Path, corpus: dict[str, object], model: dict[str, object], folder: Path, data: Path) -> str:
    """Train through the workflow, score the model, and delete it. The training text is made first, untimed."""
    folder.mkdir(parents=True, exist_ok=True)
    study = {"corpora": [corpus], "models": [model], "tests": [], "references": []}
    (folder / "config.yaml").write_text(yaml.safe_dump(study), encoding="utf-8")
    measure(python, "-m", "finvec", "run", "corpora", cwd=folder, stderr=subprocess.DEVNULL)
    memory = TrainingMemory()
    run = measure(
        python, "-m", "finvec", "run", "models", every=0.3, watch=memory, cwd=folder, stderr=subprocess.DEVNULL
    )
    if not memory.peak:
        raise SystemExit(f"{folder}: no training was seen. Use a new folder, and a text that takes a second or more.")
    trained = folder / "results/models/text/m"
    seconds = json.loads((trained / "model.json").read_bytes())["train_seconds"]
    scores = "  ".join(quality(trained, data))
    for made in ("models", "training", "store/trainings"):  # the second is where commit 677ad6b has them
        shutil.rmtree(folder / "results" / made, ignore_errors=True)
    return f"training {seconds:6.1f} s  whole run {run.seconds:6.1f} s  {memory.peak:5} MB  {scores}"


def main(
    data: Path,
    scratch: Path,
    earlier: Annotated[Path | None, typer.Option(help="The Python of an environment with another finvec.")] = None,
    peers: bool = False,
    seeds: str = "1,2,3",
    dims: str = "75,300",
    statutes: Annotated[int, typer.Option(help="Train on so many words of the statutes, not the stand-in.")] = 0,
) -> None:
    """Compile both kernels first, with any small training."""
    texts = [str(data.resolve() / "text" / f"{name}.txt.xz") for name in (["statutes"] if statutes else STAND_IN)]
    corpus: dict[str, object] = {"name": "text", "path": texts, "max_words": statutes or None}
    for seed in map(int, seeds.split(",")):
        for method, library in LIBRARIES.items():
            trainers = [Trainer("fast", Path(sys.executable), "fast")]
            if earlier:
                trainers.append(Trainer("earlier", earlier, "fast"))
            if peers:
                trainers.append(Trainer(library, Path(sys.executable), library))
            for size in map(int, dims.split(",")):
                for name, python, engine in trainers:
                    model: dict[str, object] = {"name": "m", "method": method, "engine": engine, "dim": size, **THESIS}
                    if engine != "fasttext":  # which takes no seed
                        model["seed"] = seed
                    result = train(python, corpus, model, scratch / name, data)
                    print(f"{method:8} D{size:<3} seed {seed}  {name:8}  {result}", flush=True)


if __name__ == "__main__":
    typer.run(main)
