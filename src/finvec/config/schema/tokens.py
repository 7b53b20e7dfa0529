"""How the text of a corpus becomes words."""

from typing import Literal

from pydantic import Field

from finvec.config.schema.base import Section


class TokenOptions(Section):
    """How text becomes words. The defaults are the thesis's."""

    case: Literal["lower", "keep", "sentence"] = "lower"
    """`sentence` lowers a capital only where the sentence's start is the reason for it."""
    hyphens: Literal["split", "keep"] = "split"
    """`keep` leaves linja-auto whole."""
    colons: Literal["split", "keep"] = "split"
    """`keep` leaves EU:n whole."""
    digits: Literal["drop", "keep"] = "drop"
    """Whether digits count as letters."""
    lines: Literal["paragraph", "sentence"] = "paragraph"
    """What a line of training text is. No window crosses a line's end."""
    deduplicate: bool = False
    """Drop paragraphs whose words have been seen before."""
    phrases: bool = False
    """Join common word pairs with `_`, by gensim's `Phrases`."""
    lemmas: bool | Literal["corpus"] = False
    """Replace words by their lemmas: `true` finds them, `corpus` takes them from CoNLL-U's or VRT's own column."""
    max_words: int | None = Field(default=None, ge=1)
    """Keep a random sample of documents with this many words."""
    seed: int = Field(default=1, ge=0)
    """The seed of that sample."""

    def without_sample(self) -> "TokenOptions":
        """The same options for all of the text."""
        return TokenOptions(**self.model_dump(exclude={"max_words", "seed"}))
