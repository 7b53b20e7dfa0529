"""Tests of how the use of words differs between periods, groups or corpora."""

from typing import Literal, Self

from pydantic import Field, model_validator

from finvec.config.schema.base import Name, Section, Word, require_known
from finvec.config.schema.corpora import GridCorpus

Period = Literal["month", "year", "decade"]


class Drift(Section):
    """A test of which words rose, fell or changed: in one `corpus` divided `by` an attribute, or `between` two."""

    name: Name
    """The table is `tables/drift-NAME`."""
    corpus: str | None = None
    """The corpus to divide. It may be left out if the study has only one."""
    by: str | None = Field(default=None, min_length=1)
    """The documents' attribute that divides it, such as `date` or `party`."""
    period: Period | None = None
    """Read `by` as a date. Unless set, each of its values is a group."""
    between: list[str] = Field(default=[])
    """Two corpora, in place of `by`. They must have the same token options, except for `max_words` and `seed`."""
    words: list[Word] = Field(default=[])
    """Words to follow, whether or not they changed."""
    names: bool = False
    """Let the names of people and places lead the lists too."""
    min_count: int | None = Field(default=None, ge=5)
    """Test the use of words that occur this often on each side. Unless set, 20, rising to 50 at 2M words a side."""

    @model_validator(mode="after")
    def _one_way_to_compare(self) -> Self:
        if self.between and (self.corpus or self.by or self.period):
            raise ValueError("`between` compares two corpora, so it does not go with `corpus`, `by` or `period`.")
        if not self.by and len(self.between) != 2:
            raise ValueError("needs `by`, the attribute that divides a corpus, or `between` with two corpora.")
        return self

    def corpus_names(self, known: list[str]) -> list[str]:
        """The one or two corpora that the test reads, of those that a study has."""
        if self.by and not self.corpus and len(known) != 1:
            raise ValueError(f"drift '{self.name}': give `corpus`, which may be one of: {', '.join(known)}.")
        names = self.between or [self.corpus or known[0]]
        require_known(f"drift '{self.name}': {'between' if self.between else 'corpus'}", names, set(known))
        return names

    def check_corpora(self, corpora: list[GridCorpus]) -> None:
        """Refuse corpora that the study lacks, or that cannot be compared."""
        by_name = {corpus.name: corpus for corpus in corpora}
        names = self.corpus_names(list(by_name))
        if self.between:
            _require_comparable(f"drift '{self.name}'", *(by_name[name] for name in names))


def _require_comparable(place: str, first: GridCorpus, second: GridCorpus) -> None:
    """A test of drift needs two different texts that were made into words in one way."""
    shared = set(first.combine or [first.entry]) & set(second.combine or [second.entry])
    if shared:
        raise ValueError(f"{place}: both sides have the text of '{min(shared)}'. Compare two different texts.")
    for key in [*sorted(first.token_options().without_sample().model_fields_set), "lemma_overrides"]:
        if getattr(first, key) != getattr(second, key):
            raise ValueError(
                f"{place}: `{key}` is {getattr(first, key)} in '{first.name}' and {getattr(second, key)} in "
                f"'{second.name}', which would itself look like a change. Give both the same value."
            )
