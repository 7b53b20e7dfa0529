"""Time the commands and the Python functions, each as a whole process."""

import random
import subprocess
import sys
import time
from pathlib import Path

import typer
from timing import FINVEC, measure

import finvec
from finvec.apps.export import SUFFIXES

PROGRAMS = {
    "load and similar": "words.similar(words.words[100])",
    "embed, 10,000 lines": "lemmas.embed([line for _, line in zip(range(10_000), open(text, encoding='utf-8'))])",
    "evaluate": "finvec.evaluate(words, 'pairs.txt')",
    "compare": "finvec.compare([words, lemmas], 'pairs.txt')",
    "uses": "lemmas.uses(text, 'kieli')",
    "save": "words.save('saved')",
    "to_gensim": "lemmas.to_gensim()",
}
PREAMBLE = "import sys, finvec; words, lemmas = map(finvec.load, sys.argv[1:3]); text = sys.argv[3]; "


def main(words: Path, subwords: Path, lemmas: Path, dump: Path, collection: Path, scratch: Path) -> None:
    """WORDS, SUBWORDS and LEMMAS are a Word2vec, a FastText and a `best` model of one corpus.

    COLLECTION is a text file that has not been searched before. SCRATCH must be new.
    """
    scratch.mkdir(parents=True)
    words, subwords, lemmas, dump, collection = (path.resolve() for path in (words, subwords, lemmas, dump, collection))
    rng, known = random.Random(0), finvec.load(words).words[:50_000]
    a, b, c = rng.sample(known, 3)
    for name, pairs in (("pairs", (rng.sample(known, 2) for _ in range(1000))), ("same", zip(known, known[:5000]))):
        (scratch / f"{name}.txt").write_text("\n".join(map(" ".join, pairs)), encoding="utf-8")
    (scratch / "reference.yaml").write_text("references: [{name: r, path: m.bin}]\ncorpora: []")

    exported = {kind: f"m{suffix}" for kind, suffix in SUFFIXES.items()}
    commands: dict[str, tuple[str | Path, ...]] = {
        "init": ("init",),
        "clean": ("clean", dump),
        "similar": ("similar", words, a),
        "similar, an unknown word": ("similar", subwords, a + b),
        "similar, a new form": ("similar", lemmas, "koirillammekaan"),
        "analogy": ("analogy", words, f"{a} + {b} - {c}"),
        "similar --together": ("similar", words, a, b, c, "--together"),
        "axis": ("axis", words, "--poles", f"{a}:{b},{c}:{b}", *known[:100]),
        "spell": ("spell", subwords, a + "x"),
        "evaluate": ("evaluate", words, "pairs.txt"),
        "evaluate by lemma": ("evaluate", words, "pairs.txt", "--protocol", "lemma"),
        "search": ("search", words, collection, f"{a} {b}"),
        "search again": ("search", words, collection, f"{a} {c}"),
        "search, no collection": ("search", words, f"{a} {b}"),
        "uses": ("uses", lemmas, collection, "lasku"),
        "uses again": ("uses", lemmas, collection, "kuusi"),
        "translate": ("translate", words, subwords, "same.txt"),
        "drift": ("drift", words, subwords, "--force"),
        **{f"export {kind}": ("export", subwords, file, "--format", kind) for kind, file in exported.items()},
        **{f"similar in {kind}": ("similar", exported[kind], a) for kind in ("text", "binary", "fasttext")},
        "export --forms": ("export", lemmas, "forms.kv", "--forms"),
        "rule import_reference": ("run", "models", "--configfile", "reference.yaml"),
        "status": ("status",),
    }
    for name, arguments in commands.items():
        print(f"{measure(*FINVEC, *arguments, cwd=scratch, stderr=subprocess.DEVNULL)}  {name}", flush=True)
    for name, program in PROGRAMS.items():
        python = (sys.executable, "-c", PREAMBLE + program, words, lemmas, collection)
        print(f"{measure(*python, cwd=scratch, stderr=subprocess.DEVNULL)}  Python: {name}", flush=True)

    start = time.perf_counter()
    with subprocess.Popen([*FINVEC, "explore", words, subwords, "--port", "0"], stdout=subprocess.PIPE) as explorer:
        assert explorer.stdout and explorer.stdout.readline()
        print(f"{time.perf_counter() - start:7.2f} s            explore, until it serves")
        explorer.terminate()


if __name__ == "__main__":
    typer.run(main)
