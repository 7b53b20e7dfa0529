"""Commands that put trained models to use."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from finvec import load
from finvec.cli.axis import axis
from finvec.cli.drift import drift
from finvec.cli.explore import explore
from finvec.cli.models import Encoding, Force, Model, Top, WordFile
from finvec.cli.neighbours import analogy, similar
from finvec.cli.output import Csv, print_lookups, print_note, print_table, print_words
from finvec.cli.search import search
from finvec.cli.uses import uses
from finvec.errors import FinvecError

HELD_OUT_EVERY = 5
"""With no test list, `translate` is tested on one pair in so many."""


def spell(model: Model, word: str, top: Top = 5, as_csv: Csv = False, encoding: Encoding = None) -> None:
    """Suggest spellings for a word."""
    from finvec.apps.spell import corrections

    vectors = load(model, encoding=encoding)
    found = corrections(vectors, word, top)
    if not found:
        raise FinvecError(f"{model} has no word spelt like '{word}'")
    print_words(vectors, ["word", "edits"], [[each.word, each.edits, each.count] for each in found], as_csv)


def export(
    model: Model,
    output: Annotated[Path, Argument(help="A file, perhaps .gz, .bz2 or .xz, or a folder to write into.")],
    format: Annotated[
        Literal["text", "binary", "csv", "gensim", "fasttext", "projector", "spacy"] | None,
        Option(help="By default .bin is fasttext for a subword model, else binary; .csv; .kv gensim; .tsv projector."),
    ] = None,
    word_file: WordFile = None,
    forms: Annotated[bool, Option("--forms", help="Give a lemma model's inflected forms vectors too.")] = False,
    force: Force = False,
    encoding: Encoding = None,
) -> None:
    """Write a model, or some of its words, for other tools, with a model card."""
    from finvec.apps import export
    from finvec.apps.word_lists import read_word_file

    words = read_word_file(word_file) if word_file else []
    if word_file and output.exists() and output.samefile(word_file):
        raise FinvecError(f"{output}: is the list of words. Name another file to write.")
    vectors = load(model, encoding=encoding)
    if words:
        for note in vectors.list_notes(words):
            print_note(note)
        vectors = export.chosen_words(vectors, words)
    print(*export.export(vectors, output, format, force, forms), sep="\n")


def translate(
    source: Model,
    target: Model,
    wordlist: Annotated[Path, Argument(help="Pairs of a source word and its translation, to learn the map from.")],
    words: Annotated[list[str] | None, Argument(help="Words to translate.")] = None,
    test: Annotated[
        Path | None, Option(help="A held-out list. With neither this nor words, a fifth is held out.")
    ] = None,
    top: Top = 5,
    as_csv: Csv = False,
    encoding: Encoding = None,
) -> None:
    """Translate words through an orthogonal map between two models."""
    from finvec.apps.align import Translator, read_word_list

    if as_csv and words and test:
        raise FinvecError("--csv prints one table: give either words or --test")
    pairs = read_word_list(wordlist)
    held_out = read_word_list(test) if test else []
    if not words and not test:
        held_out = pairs[::HELD_OUT_EVERY]
        del pairs[::HELD_OUT_EVERY]
    translator = Translator(load(source, encoding=encoding), load(target, encoding=encoding), pairs)
    print_note(f"Learned from the {len(translator.pairs)} of {len(pairs)} pairs that both models know.")
    if words:
        rows = [[word, *found, found.count] for word in words for found in translator.translate(word, top)]
        print_lookups(translator.source, words)
        print_words(translator.target, ["word", "translation", "score"], rows, as_csv)
    if held_out:
        precisions, asked, unknown, seen = translator.precision(held_out)
        if as_csv:
            shares = [[top, share.value, share.low, share.high] for top, share in precisions.items()]
            print_table([["top", "precision", "low", "high"], *shares], as_csv)
        else:
            print_table(
                (f"P@{top}", f"{share.value:.1%}", f"(95% interval {share.low:.1%} to {share.high:.1%})")
                for top, share in precisions.items()
            )
        print_note(
            f"On {asked} held-out words. Left out: {unknown} unknown to a model, {seen} also in the training list."
        )


COMMANDS = (similar, analogy, axis, uses, search, spell, export, explore, translate, drift)
