"""How many of a treebank's words and names get the right lemma from `lemmas: true`, beside two baselines."""

import tempfile
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.extract import extract
from finvec.corpus.lemmas.dictionary import simplemma_answer
from finvec.corpus.tokens.tokenize import tokenize


class Word(NamedTuple):
    form: str
    lemma: str
    is_name: bool


def gold_words(treebank: Path) -> list[Word]:
    """The treebank's words of letters, in lower case and without the marks between a compound's parts."""
    rows = [line.lower().split("\t") for line in treebank.read_text(encoding="utf-8").splitlines()]
    return [
        Word(row[1], row[2].replace("#", ""), row[3] == "propn")
        for row in rows
        if row[0].isdecimal() and row[1].isalpha()
    ]


def main(
    treebank: Path,
    texts: Annotated[list[Path] | None, typer.Argument(help="More text for the corpus.")] = None,
    language: str = "fi",
    workers: int = 1,
) -> None:
    """The corpus is the words of TREEBANK, a CoNLL-U file, and any TEXTS. It never sees the treebank's lemmas."""
    gold = gold_words(treebank)
    with tempfile.TemporaryDirectory() as scratch:
        articles = extract([treebank, *(texts or [])], Path(scratch, "articles"), Reading())
        lemmas = tokenize([articles], Path(scratch, "corpus"), language, TokenOptions(lemmas=True), workers).forms()
    answers = {
        "finvec": [lemmas.get(word.form, word.form) for word in gold],
        "simplemma": [simplemma_answer(word.form, language) for word in gold],
        "unchanged": [word.form for word in gold],
    }
    is_name = np.array([word.is_name for word in gold])
    print(f"{len(gold):,} words, of which {is_name.sum():,} are names")
    for system, found in answers.items():
        right = np.array(found) == np.array([word.lemma for word in gold])
        print(f"{system:10} words {right.mean():.1%}  names {right[is_name].mean():.1%}")


if __name__ == "__main__":
    typer.run(main)
