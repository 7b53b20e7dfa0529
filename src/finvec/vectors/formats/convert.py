"""A model as the objects of gensim and spaCy."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from finvec.errors import FinvecError
from finvec.extras import require

if TYPE_CHECKING:
    from gensim.models import KeyedVectors
    from spacy.language import Language

    from finvec.vectors.model import Vectors


def form_rows(vectors: Vectors) -> dict[str, int]:
    """The inflected forms that a lemma model answers for, each with its lemma's row. Other models have none."""
    index = vectors.index
    lemmas = vectors.lexicon.forms
    return {form: index[lemma] for form, lemma in lemmas.items() if lemma in index and form not in index}


def required_form_rows(vectors: Vectors) -> dict[str, int]:
    """`form_rows`, for a caller that promises forms."""
    rows = form_rows(vectors)
    if vectors.about.has_lemmas and not rows:
        raise FinvecError(f"{vectors.name} has no table of forms: its corpus came with the lemmas already in it")
    return rows


def to_gensim(vectors: Vectors, forms: Mapping[str, int]) -> KeyedVectors:
    """A copy in which `forms` are further keys to their lemmas' rows, and so never turn up as neighbours."""
    from gensim.models import KeyedVectors

    keyed = KeyedVectors(vectors.matrix.shape[1])
    keyed.vectors = np.array(vectors.matrix, np.float32)
    keyed.index_to_key = list(vectors.words)
    keyed.key_to_index = {**vectors.index, **forms}
    if vectors.counts is not None:
        keyed.expandos["count"] = np.array(vectors.counts)
    return keyed


def to_spacy(vectors: Vectors, forms: Mapping[str, int]) -> Language:
    """A pipeline with a tokenizer and vectors, in which `forms` are further keys to their lemmas' rows."""
    spacy = require("spacy", extra="spacy", purpose="the format spacy")
    try:
        pipeline = spacy.blank(vectors.language)
    except ImportError:  # spaCy has no tokenizer of the language's own
        pipeline = spacy.blank("xx")
    # A row is named after the last key that was added to it, so the model's own words come last.
    keys = [*forms.items(), *vectors.index.items()]
    if vectors.token_options and vectors.token_options.case != "keep":
        # spaCy looks a token up as it is written. It can go by lower case instead, but forgets that when it saves.
        taken = {word for word, _ in keys}
        keys = [(word.capitalize(), row) for word, row in keys if word.capitalize() not in taken] + keys
    strings = pipeline.vocab.strings
    table = spacy.vectors.Vectors(strings=strings, data=np.array(vectors.matrix, np.float32), name="finvec.vectors")
    for word, row in keys:
        table.add(strings.add(word), row=row)
    pipeline.vocab.vectors = table
    return pipeline
