"""Vectors that were trained elsewhere."""

from typing import Self

from pydantic import Field, model_validator

from finvec.config.known import KNOWN_REFERENCES
from finvec.config.schema.base import Remote


class Reference(Remote):
    """Vectors trained elsewhere: word2vec text or binary, fastText `.bin`, a model folder, or a pretrained model."""

    encoding: str | None = None
    """The encoding of the file's words, if not UTF-8."""
    spacy: str | None = None
    """An installed spaCy pipeline, or its folder. Needs the extra `spacy`."""
    transformer: str | None = None
    """A sentence-transformers model, by its name or folder. Needs the extra `transformers`."""
    corpus: str | None = None
    """The corpus whose commonest words such a model ranks, since it has no word list; the first unless set."""
    candidates: int = Field(default=40_000, ge=1)
    """How many of those words."""

    @property
    def pretrained(self) -> str | None:
        return self.spacy or self.transformer

    @model_validator(mode="after")
    def _has_source(self) -> Self:
        if not self.pretrained:
            if self.model_fields_set & {"corpus", "candidates"}:
                raise ValueError("`corpus` and `candidates` go with `spacy` or `transformer`.")
            return self.require_source(KNOWN_REFERENCES)
        if self.path or self.url or (self.spacy and self.transformer):
            raise ValueError("give only one of `path`, `url`, `spacy` and `transformer`.")
        return self
