"""Tests of how the use of words differs between texts."""

from pydantic import Field

from finvec.config.schema.base import Name, Section, Word, require_known
from finvec.config.schema.corpora import GridCorpus


class Drift(Section):
    """A comparison of how two corpora use their words."""

    name: Name
    """The table is `tables/drift-NAME`."""
    between: list[str] = Field(min_length=2, max_length=2)
    """The two corpora. They must have the same token options, except for `max_words` and `seed`."""
    words: list[Word] = Field(default=[])
    """Words to follow, whether or not they changed."""
    min_count: int | None = Field(default=None, ge=5)
    """Test the words that occur this often on each side. Unless set, 20, rising to 50 at 2M words a side."""

    def check_corpora(self, corpora: list[GridCorpus]) -> None:
        """Refuse corpora that the study lacks, or that cannot be compared."""
        by_name = {corpus.name: corpus for corpus in corpora}
        require_known(f"drift '{self.name}': between", self.between, set(by_name))
        _require_comparable(f"drift '{self.name}'", *(by_name[name] for name in self.between))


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
