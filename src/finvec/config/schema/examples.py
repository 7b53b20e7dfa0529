"""The words that a report shows from its models."""

from typing import Self

from pydantic import Field, model_validator

from finvec.config.schema.base import Name, Section, Word
from finvec.config.sums import parse_sum
from finvec.errors import FinvecError


class WordMap(Section):
    """A PCA map of some words."""

    name: Name
    """The figure is `figures/map-NAME`."""
    words: list[Word] = Field(max_length=200)
    """The words to draw."""


class Analogy(Section):
    """A sum of words to show."""

    expression: str
    """Such as `helsinki + japani - suomi`."""
    thesis: str | None = None
    """The answer that the thesis published."""

    @model_validator(mode="after")
    def _is_a_sum(self) -> Self:
        try:
            parse_sum(self.expression)
        except FinvecError as error:
            raise ValueError(error) from None
        return self


class Examples(Section):
    """Words to show from the models."""

    model: str | None = None
    """The model on the maps, as `MODEL` or `CORPUS/MODEL`; the first unless set."""
    neighbours: list[Word] = Field(default=[])
    """Words whose ten neighbours are listed for each model."""
    analogies: list[Analogy] = Field(default=[])
    """Sums that each model answers."""
    maps: list[WordMap] = Field(default=[])
    """Maps to draw."""
