"""Where a corpus comes from, and how it is made into training text."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, TypeAdapter, model_validator

from finvec.config.schema.base import Name, Sha256, Strings, Url
from finvec.config.schema.grids import axes_of, combinations, suffix
from finvec.config.schema.reading import Reading
from finvec.config.schema.recipes import RecipeName, recipe_of
from finvec.config.schema.tokens import TokenOptions


def _dump_date(value: Any) -> str:
    date = str(value).replace("-", "").lower()
    if not re.fullmatch(r"latest|\d{8}", date):
        raise ValueError(f"found {value!r}. Allowed: latest, or a date such as 20261201.")
    return date


class Corpus(TokenOptions, Reading):
    """One source (`wikipedia`, `path`, `url`, `combine` or `demo`) and its options. A token option may be a list."""

    name: Name
    """The corpus's name in paths and tables."""
    wikipedia: Annotated[str, BeforeValidator(_dump_date)] | None = None
    """`latest` or a date such as 20261201: the Wikipedia in `language`."""
    mirror: Url = "https://dumps.wikimedia.org"
    """The server that has the dumps."""
    path: Strings | None = None
    """A file, folder, glob or list of them; bare, compressed or in a zip."""
    url: Url | None = None
    """A file to download."""
    sha256: Sha256 | None = None
    """The checksum of the file at `url`."""
    combine: Strings | None = None
    """Other corpora, whose text is joined under this entry's token options."""
    lemma_overrides: str | None = None
    """A list of words and the lemmas to give them, which corrects `lemmas: true`."""
    demo: bool = False
    """The synthetic wiki of the demo."""
    recipe: RecipeName | None = None
    """Take the token options of this recipe, but for those that are set here. `tokenized` text takes none."""

    @model_validator(mode="before")
    @classmethod
    def _over_recipe(cls, entry: Any) -> Any:
        if not isinstance(entry, dict) or TypeAdapter(bool).validate_python(entry.get("tokenized", False)):
            return entry
        return recipe_of(entry).corpus | entry

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        sources = ("wikipedia", "path", "url", "combine", "demo")
        given = [key for key in sources if getattr(self, key)]
        if len(given) != 1:
            raise ValueError(f"needs exactly one of {', '.join(sources)}; found {' and '.join(given) or 'none'}.")
        if self.sha256 and not self.url:
            raise ValueError("`sha256` goes with `url`.")
        if self.combine and self.reading() != Reading(tokenized=self.tokenized):
            keys = ", ".join(f"`{key}`" for key in Reading.model_fields)
            raise ValueError(f"{keys} belong to the corpora that are combined.")
        return self

    def reading(self) -> Reading:
        return Reading(**self.model_dump(include=set(Reading.model_fields)))

    def token_options(self) -> TokenOptions:
        return TokenOptions(**self.model_dump(include=set(TokenOptions.model_fields)))


class GridCorpus(Corpus):
    """A corpus, and where it stands in its entry's grid. Its `name` ends with its values on the axes."""

    entry: str
    """The name in the config, which all points of the grid share."""
    axes: list[str]

    def is_called(self, name: str) -> bool:
        return name in (self.name, self.entry)


def expand(entry: dict[str, Any]) -> list[GridCorpus]:
    """One corpus for each combination of an entry's lists of token options."""
    axes = axes_of(entry, TokenOptions.model_fields)
    corpora = []
    for corpus in map(Corpus.model_validate, combinations(entry, axes)):
        name = corpus.name + suffix({axis: getattr(corpus, axis) for axis in axes})
        corpora.append(GridCorpus(**corpus.model_dump(exclude={"name"}), name=name, entry=corpus.name, axes=axes))
    if entry.get("lemma_overrides") and not any(corpus.lemmas is True for corpus in corpora):
        raise ValueError("`lemma_overrides` goes with `lemmas: true`.")
    return corpora
