"""A model as a spaCy pipeline."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from finvec.extras import require
from finvec.vectors.model import Vectors

if TYPE_CHECKING:
    from spacy.language import Language


def to_spacy(vectors: Vectors, forms: Mapping[str, int]) -> "Language":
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
