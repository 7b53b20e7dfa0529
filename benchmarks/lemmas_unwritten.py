"""A corpus's common lemmas that are in no dictionary and never occur as written. Wrong lemmas gather on this list."""

import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated

import typer
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.extract import extract
from finvec.corpus.tokens.tokenize import tokenize

FORMS_SHOWN = 3


def main(
    texts: list[Path],
    min_count: Annotated[int, typer.Option(help="The fewest occurrences of a listed lemma.")] = 10,
    workers: int = 1,
) -> None:
    """Print each such lemma of TEXTS with its count and its commonest forms. Hyphens and colons are kept."""
    options = TokenOptions(hyphens="keep", colons="keep")
    with tempfile.TemporaryDirectory() as scratch:
        articles = [extract(texts, Path(scratch, "articles"), Reading())]
        words, counts = tokenize(articles, Path(scratch, "words"), "fi", options, workers).vocabulary()
        options = options.model_copy(update={"lemmas": True})
        lemmas = tokenize(articles, Path(scratch, "lemmas"), "fi", options, workers).forms()
    forms = defaultdict[str, Counter[str]](Counter)
    for word, count in zip(words, counts.tolist(), strict=True):
        forms[lemmas.get(word, word)][word] = count
    dictionary = {lemma.lower().rstrip(".") for lemma in set(DefaultDictionaryFactory().get_dictionary("fi").values())}
    totals = Counter({lemma: forms[lemma].total() for lemma in sorted(forms.keys() - dictionary - set(words))})
    for lemma, total in totals.most_common():
        if total >= min_count:
            print(lemma, total, " ".join(form for form, _ in forms[lemma].most_common(FORMS_SHOWN)), sep="\t")


if __name__ == "__main__":
    typer.run(main)
