"""A model as a spaCy pipeline."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from finvec.extras import require
from finvec.io.files import read_json, write_json
from finvec.vectors.model import Vectors

FILES = (
    *("config.cfg", "meta.json", "tokenizer"),
    *(f"vocab/{name}" for name in ("key2row", "lookups.bin", "strings.json", "vectors", "vectors.cfg")),
)
"""The files that spaCy writes into a pipeline's folder."""
_BETWEEN_LETTERS = r"(?<=\w){}(?=\w)"


def _keys(vectors: Vectors, forms: Mapping[str, int]) -> list[tuple[str, int]]:
    """Each spelling with its row. A row is named after the last key that it is given, so the lemmas come last."""
    rows = {**vectors.index, **forms}
    if vectors.token_options and vectors.token_options.case != "keep":
        rows = {word[:1].upper() + word[1:]: row for word, row in rows.items()} | rows
    return sorted(rows.items(), key=lambda key: vectors.words[key[1]] == key[0])


def write_spacy(vectors: Vectors, forms: Mapping[str, int], folder: Path) -> None:
    """Write a tokenizer and vectors that read text as the corpus was read. `forms` are keys to their lemmas' rows."""
    spacy = require("spacy", extra="spacy", purpose="the format spacy")
    try:
        pipeline = spacy.blank(vectors.language)
    except ImportError:  # spaCy has no tokenizer of the language's own
        pipeline = spacy.blank("xx")
    options = vectors.token_options
    if options:
        marks = [mark for mark, choice in (("-", options.hyphens), (":", options.colons)) if choice == "split"]
        infixes = [*pipeline.Defaults.infixes, *map(_BETWEEN_LETTERS.format, marks)]
        pipeline.tokenizer.infix_finditer = spacy.util.compile_infix_regex(infixes).finditer

    strings = pipeline.vocab.strings
    table = spacy.vectors.Vectors(strings=strings, data=np.array(vectors.matrix, np.float32), name="finvec.vectors")
    for word, row in _keys(vectors, forms):
        table.add(strings.add(word), row=row)
    pipeline.vocab.vectors = table
    pipeline.to_disk(folder)

    if options and options.case == "lower":
        # With this setting, EU and Itä-Suomen are looked up in lower case. spaCy reads it but never writes it, so a
        # pipeline that its user saves again falls back on the capitalised keys.
        settings = folder / "vocab" / "vectors.cfg"
        write_json(settings, read_json(settings) | {"attr": int(spacy.attrs.LOWER)})
