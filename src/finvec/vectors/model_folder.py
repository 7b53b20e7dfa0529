"""Model folders: `model.json`, `words.txt` and plain `.npy` arrays. Nothing in one is a pickle."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.vocabulary import read_words, write_forms, write_words
from finvec.errors import FinvecError
from finvec.io.arrays import load_array, save_array
from finvec.io.drafts import discard_abandoned, staged
from finvec.io.filenames import CARD, WORDS
from finvec.io.files import read_json, read_record, reading, write_json
from finvec.vectors.card import Card
from finvec.vectors.geometry import lengths
from finvec.vectors.lookup import FormsFile
from finvec.vectors.ngrams import Subwords

FORMAT = 1
"""Raise this when the files change, and keep a tiny model of the old format in tests/models/."""
FORMS = "forms.tsv"
ArrayName = Literal["vectors", "norms", "counts", "context", "ngrams", "buckets", "mean", "penalty"]


@dataclass(eq=False, repr=False)
class StoredVectors:
    """A model's words and arrays, as its folder holds them. `model.Vectors` adds the queries."""

    words: list[str]
    matrix: np.ndarray
    about: Card = field(default_factory=Card)
    """The model card, from `model.json`."""
    counts: np.ndarray | None = None
    context: np.ndarray | None = None
    """The output vectors, where the method has them."""
    subwords: Subwords | None = None
    mean: np.ndarray | None = None
    """The vector that centring subtracted from each unit vector."""
    penalty: np.ndarray | None = None
    """The correction for hubness and rarity: what is taken off each candidate's cosine."""
    read_forms: Callable[[], dict[str, str]] = dict
    """Gives the lemma of each inflected form in a lemma model's corpus."""
    owner: object = None
    """A library's object, kept alive because the arrays are views of its memory."""

    @cached_property
    def norms(self) -> np.ndarray:
        return lengths(self.matrix)

    @property
    def name(self) -> str:
        return self.about.name

    @property
    def language(self) -> str:
        return self.about.language

    @property
    def card(self) -> dict[str, Any]:
        """`about` as plain data, as `model.json` has it."""
        return self.about.model_dump()

    @property
    def token_options(self) -> TokenOptions | None:
        """How the corpus was split into words. A file from elsewhere does not say."""
        return self.about.tokens

    @property
    def offered(self) -> int:
        """How many of the words are candidates for a neighbour list."""
        return min(self.about.candidates or len(self.words), len(self.words))


Model = TypeVar("Model", bound=StoredVectors)


class _NgramSizes(BaseModel):
    model_config = ConfigDict(defer_build=True)

    min_n: int
    max_n: int
    buckets: int


class _Contents(BaseModel):
    """The part of `model.json` that lists the folder's other files."""

    model_config = ConfigDict(defer_build=True)

    format: int = FORMAT
    words: int
    arrays: list[ArrayName]
    subwords: _NgramSizes | None = None


def _arrays(vectors: StoredVectors) -> dict[ArrayName, np.ndarray]:
    subwords = vectors.subwords
    arrays: dict[ArrayName, np.ndarray | None] = {
        "vectors": vectors.matrix,
        "norms": vectors.norms,
        "counts": vectors.counts,
        "context": vectors.context,
        "ngrams": subwords.table if subwords else None,
        "buckets": subwords.used if subwords else None,
        "mean": vectors.mean,
        "penalty": vectors.penalty,
    }
    return {name: array for name, array in arrays.items() if array is not None}


def _has_forms(card: Card, folder: Path) -> bool:
    """A model of lemmas that came with its corpus may lack the table, which every other lemma model has."""
    if card.tokens and card.tokens.lemmas == "corpus":
        return (folder / FORMS).exists()
    return card.has_lemmas


def save(vectors: StoredVectors, folder: Path) -> None:
    """Write a model into a folder that holds none. The card is written last: a folder without one is no model."""
    write_words(folder / WORDS, vectors.words)
    arrays = _arrays(vectors)
    for name, array in arrays.items():
        save_array(folder / f"{name}.npy", array)
    if vectors.about.has_lemmas:
        write_forms(folder / FORMS, vectors.read_forms())
    contents = _Contents(words=len(vectors.words), arrays=list(arrays))
    if vectors.subwords:
        contents.subwords = _NgramSizes.model_validate(vectors.subwords, from_attributes=True)
    write_json(folder / CARD, vectors.card | contents.model_dump(exclude_none=True))


def check_destination(
    folder: Path, replace: bool, advice: str = "Name another folder, or pass replace=True."
) -> list[Path]:
    """Refuse a folder that a user's model may not go into. Returns the files of the model that it would replace."""
    if folder.exists() and not folder.is_dir():
        raise FinvecError(f"{folder}: is a file, and a model is a folder. Name a new folder.")
    discard_abandoned(folder)
    if not (folder / CARD).exists():
        if folder.is_dir() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise FinvecError(f"{folder}: holds other files than a model's. Name a new or empty folder.")
        return []
    if not replace:
        raise FinvecError(f"{folder}: already holds a model. {advice}")
    if folder.is_symlink():
        raise FinvecError(f"{folder}: is a link to a model that is stored elsewhere. Name another folder.")
    names = [CARD, WORDS, *(f"{name}.npy" for name in _read_contents(folder).arrays)]
    if _has_forms(read_card(folder), folder):
        names.append(FORMS)
    return [folder / name for name in names]


def save_whole(vectors: StoredVectors, folder: Path, replace: bool = False) -> None:
    """Write a model into a folder that a user named: whole or not at all, and leaving the user's own files."""
    with staged(folder, check_destination(folder, replace), seal=CARD) as new:
        save(vectors, new)


def read_card(folder: Path) -> Card:
    return read_record(folder / CARD, Card)


def _read_contents(folder: Path) -> _Contents:
    discard_abandoned(folder)  # which puts the old model back, if a save over it was killed
    if not (folder / CARD).exists() and (folder / "config.cfg").exists():
        raise FinvecError(f"{folder}: is a spaCy pipeline. To score it, give it as `spacy` of a reference in a config.")
    if not (folder / CARD).exists():
        raise FinvecError(
            f"{folder}: not a model folder (it has no {CARD}). Models are in results/models/CORPUS/MODEL."
        )
    card = read_json(folder / CARD)
    if not isinstance(card, dict) or card.get("format") != FORMAT:
        raise FinvecError(
            f"{folder / CARD}: not a model of format {FORMAT}. One from a later finvec needs that version."
        )
    return read_record(folder / CARD, _Contents)


def _check_sizes(folder: Path, words: list[str], arrays: dict[ArrayName, np.ndarray], expected: int) -> None:
    sizes = {"words": len(words), "vectors": 0, "norms": 0}
    for name in ("vectors", "norms", "counts", "context"):
        if name in arrays:
            sizes[name] = len(arrays[name])
    for kind, size in sizes.items():
        if size != expected:
            raise FinvecError(f"{folder}: damaged: it has {size:,} {kind}, where {CARD} says {expected:,}")


def read(folder: Path, kind: type[Model], in_memory: bool) -> Model:
    """Open a folder as a model of the class `kind`. Callers use `Vectors.load`."""
    contents = _read_contents(folder)
    arrays = {name: load_array(folder / f"{name}.npy") for name in contents.arrays}
    if in_memory:
        arrays = {name: array.copy() for name, array in arrays.items()}
    words = read_words(folder / WORDS)
    _check_sizes(folder, words, arrays, contents.words)
    vectors = kind(
        words,
        arrays["vectors"],
        read_card(folder),
        counts=arrays.get("counts"),
        context=arrays.get("context"),
        mean=arrays.get("mean"),
        penalty=arrays.get("penalty"),
    )
    vectors.norms = arrays["norms"]
    if contents.subwords and "ngrams" in arrays:
        vectors.subwords = Subwords(**dict(contents.subwords), table=arrays["ngrams"], used=arrays.get("buckets"))
    if _has_forms(vectors.about, folder):
        # The file is read now, since it may be gone later. Parsing it takes far longer, and waits for a need.
        with reading(folder / FORMS):
            vectors.read_forms = FormsFile((folder / FORMS).read_bytes(), folder / FORMS)
    return vectors
