"""The engine `fast` at the thesis's settings, in turn with an earlier finvec and with gensim and fastText.

Each training is a process of its own, which runs this file's command `one` with the Python of the finvec in question.
"""

import json
import os
import resource
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer

import finvec

LIBRARIES = {"word2vec": "gensim", "fasttext": "fasttext"}
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+fma"}
TOPS = (10, 100)
LEAST_QUERY_COUNT = 5
QUERIES_AT_A_TIME, COMMONEST = 512, 4000
WARM_UP_WORDS = 20_000
app = typer.Typer()


class Contender(NamedTuple):
    name: str
    python: Path
    engine: str
    environment: dict[str, str]


def count_hits(model: Path, wordnet: Path) -> str:
    """How many ordered pairs of synonyms have their second word in each top of the first's neighbours."""
    from finvec.evaluation.tests.published import read_wiktionary  # here, since an earlier finvec also runs this file
    from finvec.vectors.geometry import unit

    saved = np.load(model)
    units, counts = unit(saved["matrix"]), saved["counts"]
    rows = {word: row for row, word in enumerate(saved["words"].item().split("\n"))}
    items, _ = read_wiktionary(wordnet, wordnet.read_text(encoding="utf-8").splitlines())
    known = [item for item in items if item.words[0] in rows]
    targets = {rows[item.words[0]]: [rows[word] for word in item.targets if word in rows] for item in known}
    queries = [row for row, others in targets.items() if others and counts[row] >= LEAST_QUERY_COUNT]
    hits = dict.fromkeys(TOPS, 0)
    for start in range(0, len(queries), QUERIES_AT_A_TIME):
        block = queries[start : start + QUERIES_AT_A_TIME]
        for query, cosines in zip(block, units[block] @ units.T):
            cosines[query] = -1
            floor = np.sort(cosines[:COMMONEST])[-max(TOPS)]  # no word below it can be in a top
            nearest = np.sort(cosines[cosines >= floor])
            for top in TOPS:
                hits[top] += int(np.count_nonzero(cosines[targets[query]] >= nearest[-top]))
    pairs = sum(len(targets[query]) for query in queries)
    return "".join(f"  top {top}: {count:5}" for top, count in hits.items()) + f"  of {pairs} pairs"


@app.command()
def one(text: Path, settings: str, out: Path) -> None:
    """Train one model, whose SETTINGS are JSON, save its arrays as OUT, and print its time and memory."""
    model = finvec.train(text, recipe="thesis", **json.loads(settings))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    np.savez(out, words="\n".join(model.words), matrix=model.matrix, counts=np.asarray(model.counts))
    print(f"{model.card['train_seconds']:6.1f} s {megabytes:5} MB")


def sample(files: list[Path], words: int, folder: Path) -> Path:
    """The training text of a sample, so that every contender gets the same tokens."""
    folder.mkdir(parents=True, exist_ok=True)
    corpus = {"name": "text", "path": [str(file.resolve()) for file in files], "max_words": words}
    (folder / "study.yaml").write_text(json.dumps({"corpora": [corpus]}), encoding="utf-8")
    command = [sys.executable, "-m", "finvec", "run", "corpora", "--configfile", "study.yaml"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "results/corpora/text/tokens.txt"


def run(contender: Contender, text: Path, settings: dict[str, Any], out: Path) -> str:
    command = [contender.python, __file__, "one", text, json.dumps(settings | {"engine": contender.engine}), out]
    environment = os.environ | contender.environment
    done = subprocess.run(list(map(str, command)), env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout.strip("\n")


@app.command()
def compare(
    files: list[Path],
    scratch: Annotated[Path, typer.Option()],
    words: int = 2_000_000,
    wordnet: Annotated[Path | None, typer.Option(help="Synonyms to find, such as FinnWordNet's.")] = None,
    earlier: Annotated[Path | None, typer.Option(help="The Python of an environment with another finvec.")] = None,
    avx2: Annotated[bool, typer.Option(help="Also time the kernels compiled for AVX2 alone.")] = False,
    peers: bool = False,
    dims: str = "75,300",
) -> None:
    """Train the four models on a sample of the text FILES."""
    text, small, model = sample(files, words, scratch / "text"), scratch / "small.txt", scratch / "model.npz"
    small.write_text(" ".join(text.read_text(encoding="utf-8").split(" ", WARM_UP_WORDS)[:-1]), encoding="utf-8")
    pythons = {"fast": Path(sys.executable)} | ({"earlier": earlier} if earlier else {})
    kernels = [Contender(name, python, "fast", {}) for name, python in pythons.items()]
    if avx2:
        kernels += [Contender(f"{name}, AVX2", python, "fast", AVX2) for name, python in pythons.items()]
    for method, library in LIBRARIES.items():
        for contender in kernels:
            run(contender, small, {"method": method}, model)  # to compile
        contenders = kernels + ([Contender(library, Path(sys.executable), library, {})] if peers else [])
        for dim in map(int, dims.split(",")):
            for contender in contenders:
                result = run(contender, text, {"method": method, "dim": dim}, model)
                with ProcessPoolExecutor(1) as pool:  # or later trainings would inherit this process's peak of memory
                    hits = pool.submit(count_hits, model, wordnet).result() if wordnet else ""
                print(f"{method:8} D{dim:<3} {contender.name:13} {result}{hits}", flush=True)


if __name__ == "__main__":
    app()
