"""The tests that models are scored on."""

from typing import Literal, Self

from pydantic import Field, model_validator

from finvec.config.known import KNOWN_TESTS
from finvec.config.schema.base import Remote, Strings


class Test(Remote):
    """A test that every model is scored on."""

    task: Literal["pairs", "similarity", "analogy", "intrusion"] | None = None
    """What the file holds, if its columns do not show it."""
    columns: Strings | None = None
    """The columns to use, by name or by number from 1, if the file can be read in several ways."""
    top: int | None = Field(default=None, ge=1)
    """N: the neighbours that count. Unless set, 5 in a section named synonym, 1 for analogies, otherwise 10."""

    @model_validator(mode="after")
    def _has_source(self) -> Self:
        return self.require_source(KNOWN_TESTS)
