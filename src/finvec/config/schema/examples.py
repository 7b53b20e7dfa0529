"""The words that a report shows from its models."""

from typing import Self

from pydantic import Field, model_validator

from finvec.config.schema.base import Name, Section, Word
from finvec.config.sums import parse_sum
from finvec.errors import FinvecError

MOST_MAPPED = 200


class MapEntry(Section):
    """A PCA map of some words."""

    name: Name
    """The figure is `figures/map-NAME`."""
    words: list[Word] = Field(default=[])
    """The words to draw, besides those of `groups`."""
    groups: dict[str, list[Word]] = Field(default={})
    """Words that get a colour and a line in the legend, as in `{trees: [kuusi, mänty], numbers: [viisi, sata]}`."""
    title: str | None = None
    """Unless set, it names the model. `""` leaves the title out."""

    def group_of_words(self) -> dict[str, str]:
        """Every word to draw, with its group's name or else with an empty one."""
        grouped = {word: group for group, words in self.groups.items() for word in words}
        return grouped | {word: "" for word in self.words if word not in grouped}

    @model_validator(mode="after")
    def _fits_a_figure(self) -> Self:
        group_of = self.group_of_words()
        if not self.model_fields_set & {"words", "groups"} or len(group_of) > MOST_MAPPED:
            raise ValueError(f"has {len(group_of)} words. Give up to {MOST_MAPPED} in `words` or `groups`.")
        for group, words in self.groups.items():
            for word in words:
                if group_of[word] != group:
                    raise ValueError(f"'{word}' is in the groups '{group}' and '{group_of[word]}'. Choose one.")
        return self


class Analogy(Section):
    """A sum of words to show."""

    expression: str
    """The sum, such as `helsinki + japani - suomi`."""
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
    """The model on the maps, as `MODEL` or `CORPUS/MODEL`; the best unless set."""
    neighbours: list[Word] = Field(default=[])
    """Words whose ten neighbours are listed for each model."""
    analogies: list[Analogy] = Field(default=[])
    """Sums that each model answers."""
    maps: list[MapEntry] = Field(default=[])
    """Maps to draw."""
