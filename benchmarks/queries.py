"""Ranking, `finvec similar`, `finvec --help` and the explorer on large random vectors, beside gensim."""

import statistics
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import urlopen

import numpy as np
import typer
from gensim.models import KeyedVectors
from timing import FINVEC, measure

import finvec
from finvec.apps.explore.server import Explorer
from finvec.apps.export import export
from finvec.config.schema.tokens import TokenOptions
from finvec.vectors import model_folder
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors


def main(scratch: Path, words: int = 1_000_000, dim: int = 300, queries: int = 5000, looped: int = 250) -> None:
    """gensim's loop is timed on LOOPED queries and extrapolated."""
    rng, model, keyed_file = np.random.default_rng(0), scratch / "model", scratch / "model.kv"
    if not keyed_file.exists():
        names = ["sana" + str(number).translate(str.maketrans("0123456789", "aeiouklmnä")) for number in range(words)]
        vectors = Vectors(names, rng.standard_normal((words, dim), np.float32), Card(tokens=TokenOptions()))
        model_folder.save(vectors, model)
        KeyedVectors.load(str(export(vectors, scratch / "whole.kv")[0])).save(str(keyed_file))  # gensim's own layout
    vectors = finvec.load(model)
    pairs = [[vectors.words[row] for row in rng.integers(words, size=2)] for _ in range(queries)]
    (scratch / "pairs.txt").write_text("\n".join(map(" ".join, pairs)), encoding="utf-8")

    ours, keyed = measure(*FINVEC, "evaluate", model, scratch / "pairs.txt"), KeyedVectors.load(str(keyed_file))
    keyed.fill_norms()
    start = time.perf_counter()
    for query, _ in pairs[:looped]:
        keyed.most_similar(query)
    theirs = (time.perf_counter() - start) * queries / looped
    print(
        f"ranks: finvec {ours}, vectors {vectors.matrix.nbytes >> 20} MB; "
        f"gensim {theirs:.0f} s; {theirs / ours.seconds:.1f}x"
    )

    ask = f"from gensim.models import KeyedVectors as K; K.load({str(keyed_file)!r}).most_similar({pairs[0][0]!r})"
    commands = {
        "--help": (*FINVEC, "--help"),
        "similar": (*FINVEC, "similar", model, pairs[0][0]),
        "gensim": (sys.executable, "-c", ask),
    }
    for name, command in commands.items():
        print(f"{name}: {statistics.median(measure(*command).seconds for _ in range(3)):.2f} s")

    with Explorer(port=0) as server:
        server.offer({"m": vectors})
        threading.Thread(target=server.serve_forever, daemon=True).start()
        texts = {
            "similar": [query for query, _ in pairs[:20]],
            "analogy": [f"{a} + {b} - sanaa" for a, b in pairs[:20]],
        }
        texts |= {"map": [" ".join(query for query, _ in pairs[:30])], "similar to an unknown word": ["sanaxeiouk"]}
        for question, asked in texts.items():
            waits = []
            for text in asked:
                start = time.perf_counter()
                path = f"{question.split()[0]}?{urlencode({'model': 'm', 'text': text, 'width': 714, 'height': 440})}"
                urlopen(server.url + path).read()
                waits.append(time.perf_counter() - start)
            print(f"explorer, {question}: median {statistics.median(waits):.3f} s, worst {max(waits):.3f} s")
        server.shutdown()


if __name__ == "__main__":
    typer.run(main)
