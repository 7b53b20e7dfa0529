"""The processor time of building the Finnish lexicon and of lemmatising a vocabulary, beside another install's."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from finvec.config.schema.reading import Reading
from finvec.corpus.extract import read_documents
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.tokenizer import Tokenizer

MODULE = "finvec.corpus.lemmas.lemmatize"
PROGRAM = """
import importlib, json, sys, time
lemmas = importlib.import_module(sys.argv[1])
counts, chances = json.load(open(sys.argv[2]))
start = time.process_time()
if sys.argv[3] == "lexicon":
    lemmas.lemma_of("talossa", "fi")
else:
    lemmas.lemmatize_types(counts, "fi", 1, chances if sys.argv[3] == "with capitals" else None)
print(time.process_time() - start)
"""


def main(
    texts: list[Path],
    peer: Annotated[Path | None, typer.Option(help="The Python of another install of finvec.")] = None,
    peer_module: Annotated[str, typer.Option(help="Where that install has `lemmatize_types`.")] = MODULE,
) -> None:
    """Each step is a process of its own, with one worker. The first starts with an empty cache."""
    counts, capitals, tokenizer = Counter[str](), Capitals(), Tokenizer()
    for document in read_documents(texts, Reading()):
        counts.update(tokenizer(document.text))
        capitals.count(document.text)
    installs = {"finvec": (Path(sys.executable), MODULE)} | ({"peer": (peer, peer_module)} if peer else {})
    print(f"{counts.total():,} words of {len(counts):,} types, in CPU seconds")
    with tempfile.TemporaryDirectory() as scratch:
        vocabulary = Path(scratch, "vocabulary.json")
        vocabulary.write_text(json.dumps([counts, capitals.name_chances(counts)]))
        for step in ("lexicon", "with capitals", "without capitals"):
            for name, (python, module) in installs.items():
                command = [str(python), "-c", PROGRAM, module, str(vocabulary), step]
                environment = os.environ | {"XDG_CACHE_HOME": str(Path(scratch, name))}
                print(f"{step:17} {name:7} {float(subprocess.check_output(command, env=environment)):5.1f}")


if __name__ == "__main__":
    typer.run(main)
