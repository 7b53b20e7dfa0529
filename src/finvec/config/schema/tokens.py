"""How the text of a corpus becomes words."""

from typing import Any, Literal, Self

from pydantic import Field, TypeAdapter, model_validator

from finvec.config.schema.base import Section

AS_TOKENIZED = {
    "case": "keep",
    "hyphens": "keep",
    "colons": "keep",
    "digits": "keep",
    "lines": "paragraph",
    "phrases": False,
    "lemmas": False,
}
"""The options that `tokenized: true` stands for. Any other value would change the tokens."""


class TokenOptions(Section):
    """How text becomes words. The defaults are the thesis's."""

    case: Literal["lower", "keep", "sentence"] = "lower"
    """`sentence` lowers a capital only where the sentence's start is the reason for it."""
    hyphens: Literal["split", "keep"] = "split"
    """`keep` leaves linja-auto whole."""
    colons: Literal["split", "keep"] = "split"
    """`keep` leaves EU:n and vaa'an whole, and drops the ending of §:ssä."""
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
    tokenized: bool = False
    """The text is someone else's tokens: it is split at spaces, and otherwise left alone."""

    @model_validator(mode="before")
    @classmethod
    def _defaults_of_tokenized(cls, raw: Any) -> Any:
        is_tokenized = (
            isinstance(raw, dict) and raw.get("tokenized") and TypeAdapter(bool).validate_python(raw["tokenized"])
        )
        return AS_TOKENIZED | raw if is_tokenized else raw

    @model_validator(mode="after")
    def _tokens_are_left_alone(self) -> Self:
        for key, needed in AS_TOKENIZED.items() if self.tokenized else ():
            value = getattr(self, key)
            if value not in (needed, "corpus"):  # a file's own lemmas are tokens too
                option = f"{key}: {str(value).lower()}"
                raise ValueError(f"`tokenized: true` takes the tokens as they are, so it does not go with `{option}`.")
        return self

    def without_sample(self) -> "TokenOptions":
        """The same options for all of the text."""
        return TokenOptions(**self.model_dump(exclude={"max_words", "seed"}))
