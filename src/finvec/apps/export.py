"""Write a model for other tools, with a model card and, for a lemma model, its table of forms."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from xopen import xopen

from finvec.corpus.vocabulary import write_forms, write_words
from finvec.errors import FinvecError, UnknownWordError
from finvec.io.drafts import files_in_the_way, staged
from finvec.io.files import write_text
from finvec.vectors.formats import spacy_pipeline
from finvec.vectors.formats.writers import WRITERS, Entries, fits_fasttext
from finvec.vectors.model import Vectors

Format = Literal["text", "binary", "csv", "gensim", "fasttext", "projector", "spacy"]
SUFFIXES = {
    "text": ".vec",
    "binary": ".w2v.bin",
    "csv": ".csv",
    "gensim": ".kv",
    "fasttext": ".bin",
    "projector": ".vectors.tsv",
}
"""The endings of the files that are named after the model."""
COMPRESSED = (".gz", ".bz2", ".xz")
ARCHIVES = (".zip", ".tar", ".tgz", ".7z", ".rar", ".zst", ".lz4")
OTHER_FORMATS = (".npy", ".npz", ".xlsx", ".json", ".parquet", ".h5", ".pkl", ".pt", ".model", ".ftz")
"""Endings that promise what is not written here."""


class Destination(NamedTuple):
    """The paths of one export. Only a lemma model has `forms`, and only the format `projector` has `metadata`."""

    vectors: Path
    card: Path
    forms: Path
    metadata: Path


def model_card(entries: Entries, forms_file: str | None) -> str:
    """A Markdown page of what a user of the exported vectors should know."""
    vectors, notes = entries.vectors, []
    if entries.forms:
        notes.append(f"The words are lemmas, and {len(entries.forms):,} inflected forms have their lemmas' vectors.")
        notes.append("A form that is spelt like another lemma is read as in the corpus: voi is voida, and not butter.")
    elif vectors.about.has_lemmas:
        notes.append("The words are lemmas: lemmatise a query before looking it up.")
    if forms_file:
        notes.append(f"{forms_file} gives the lemma of each inflected form of the corpus.")
    if vectors.token_options and vectors.token_options.case == "lower":
        notes.append("The words are in lower case.")
    if any(" " in word for word in vectors.words):
        notes.append("The formats text, binary, fasttext and projector have `_` for a space in a word.")
    if vectors.offered < len(vectors.words):
        notes.append(f"finvec offers only the first {vectors.offered:,} words as neighbours.")
    if vectors.penalty is not None:
        notes.append("finvec corrects neighbour lists for hubness or rarity; other tools rank by plain cosine.")
    if any(source.synthetic for source in vectors.about.sources):
        notes.append("The training text is synthetic.")
    notes.append("Vectors repeat the biases of their text, and its licence may bind them (Wikipedia: CC BY-SA).")
    size = f"{len(vectors.words):,} words, {entries.dim} dimensions, language `{vectors.language}`."
    details = json.dumps(vectors.card, ensure_ascii=False, indent=1)
    listed = "\n".join(f"- {note}" for note in notes)
    return f"# {vectors.name}\n\n{size}\n\n{listed}\n\n```json\n{details}\n```\n"


def chosen_words(vectors: Vectors, words: Sequence[str]) -> Vectors:
    """A model of those of `words` that have a vector, spelt as they were given. One built from n-grams counts 0."""
    lookups = [vectors.lookup(word, suggest=False) for word in dict.fromkeys(words)]
    known = [found for found in lookups if found.how != "unknown"]
    if not known:
        raise UnknownWordError(f"{vectors.name} knows none of the words")
    matrix = vectors[[found.asked if found.row is None else found.word for found in known]]
    counts = None if vectors.counts is None else np.array([found.count or 0 for found in known])
    about = vectors.about.model_copy(update={"words": len(known)})
    return Vectors([found.asked for found in known], matrix, about, counts, read_forms=vectors.read_forms)


def _without_compression(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


def _choose_format(vectors: Vectors, path: Path, asked: Format | None) -> Format:
    """The format that was asked for, or else the one that the file's name promises."""
    ending = "" if path.is_dir() else _without_compression(path).suffix.lower()
    if ending in ARCHIVES:
        raise FinvecError(f"{path}: finvec writes no {ending}. To compress, end the name with .gz, .bz2 or .xz.")
    if asked:
        return asked
    if ending in OTHER_FORMATS:
        raise FinvecError(
            f"{path}: finvec writes no {ending}. Use .vec, .bin, .csv, .kv or .tsv, or choose with --format."
        )
    if ending == ".bin":
        return "fasttext" if fits_fasttext(vectors) else "binary"
    by_ending: dict[str, Format] = {".csv": "csv", ".kv": "gensim", ".tsv": "projector"}
    return by_ending.get(ending, "text")


def _destination(vectors: Vectors, path: Path, format: Format) -> Destination:
    if format == "spacy":
        if path.is_file() or path.suffix.lower() in COMPRESSED:
            raise FinvecError(f"{path}: a spaCy pipeline is a folder. Name one.")
        return Destination(path, path / "vectors.card.md", path / "vectors.forms.tsv", path / "metadata.tsv")
    if path.is_dir() or not path.suffix:
        if path.is_file():
            raise FinvecError(f"{path}: is a file, but a name with no ending means a folder to write into")
        path = path / ((Path(vectors.name).name or "vectors") + SUFFIXES[format])
    stem = _without_compression(path).stem.removesuffix(".vectors")
    beside = (f"{path.name}.card.md", f"{path.name}.forms.tsv", f"{stem}.metadata.tsv")
    return Destination(path, *map(path.with_name, beside))


def _write_vectors(entries: Entries, format: Format, path: Path) -> None:
    lower_case = path.with_suffix(path.suffix.lower())  # xopen compresses by the ending, and knows .gz but not .GZ
    with xopen(lower_case, "wb", threads=0) as file:
        WRITERS[format](entries, file)
    lower_case.rename(path)


def export(
    vectors: Vectors, path: Path, format: Format | None = None, replace: bool = False, forms: bool = False
) -> list[Path]:
    """Write the file `path`, or a file named after the model if that is a folder. Returns all that was written.

    With `forms`, and always for spaCy, a lemma model's inflected forms get their lemmas' vectors. All the files
    appear or none, and one that exists is replaced only with `replace`.
    """
    format = _choose_format(vectors, path, format)
    target = _destination(vectors, path, format)
    folder = target.card.parent
    form_rows = vectors.lexicon.form_rows()
    needs_forms = forms or format == "spacy"
    if needs_forms and vectors.about.has_lemmas and not vectors.lexicon.forms:
        raise FinvecError(f"{vectors.name} has no table of forms: its corpus came with the lemmas already in it")
    entries = Entries(vectors, form_rows if needs_forms else {})
    lemmas = {form: vectors.words[row] for form, row in form_rows.items()}
    side_files = [target.card]
    if format == "projector":
        side_files.append(target.metadata)
    if lemmas:
        side_files.append(target.forms)
    own_files = [target.vectors]
    if format == "spacy":
        own_files = [folder / name for name in spacy_pipeline.FILES]
    replaced = files_in_the_way(own_files + side_files, replace)

    with staged(folder, replaced) as new:
        if format == "spacy":
            spacy_pipeline.write_spacy(vectors, entries.forms, new)
        else:
            _write_vectors(entries, format, new / target.vectors.name)
        if format == "projector":
            write_words(new / target.metadata.name, entries.words)
        if lemmas:
            write_forms(new / target.forms.name, lemmas)
        write_text(new / target.card.name, model_card(entries, target.forms.name if lemmas else None))
    return [target.vectors, *side_files]
