"""How the files of a corpus are read."""

import codecs
import re
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from finvec.config.schema.base import Section, Strings

Format = Literal["mediawiki", "wikiextractor", "text", "jsonl", "csv", "parquet", "conllu", "vrt"]


def _text_encoding(name: str) -> str:
    """Python's own name for an encoding, so that `latin1` and `ISO-8859-1` are one setting."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise ValueError(f"unknown encoding {name!r}. Common ones are utf-8, cp1252, latin-1 and utf-16.") from None
    return codecs.lookup(name).name


def _column_names(names: Any) -> Any:
    """A list of names, which may be given as one text with commas or spaces between them."""
    return names.replace(",", " ").split() if isinstance(names, str) else names


def _field_names(names: list[str]) -> list[str]:
    """The names, with `title,text` as two. A comma before a space is a part of a name: `Ikä, vuotta`."""
    return list(dict.fromkeys(part for name in names for part in re.split(r",(?=\S)", name)))


def _wanted_values(values: Any) -> Any:
    """A list of texts, although YAML has made truth values, numbers, dates or null of them."""
    if isinstance(values, dict):
        return values  # for pydantic to refuse
    listed = values if isinstance(values, list) else [values]
    return ["null" if value is None else str(value) for value in listed]


class Reading(Section):
    """How the files of a corpus are read."""

    format: Format | None = None
    """The files' format, if their names and first bytes do not show it."""
    encoding: Annotated[str, AfterValidator(_text_encoding)] = "utf-8"
    """The files' encoding, such as `cp1252`, `latin-1` or `utf-16`."""
    field: Annotated[Strings, AfterValidator(_field_names)] = Field(default=["text"], min_length=1)
    """The key or column that holds the text, or a list of them. In JSON it may be a path: `data.content.text`."""
    columns: Annotated[list[str], BeforeValidator(_column_names)] = Field(default=[])
    """The columns of VRT, CoNLL or CSV that has no header, from the left, as in `[ref, word, lemma]`."""
    quoted: bool | None = None
    """Whether quotation marks in CSV enclose cells, or are only text. Needed if a file fits both readings."""
    documents: Literal["lines", "blocks", "files"] | None = None
    """What a document is in plain text. Unless set, the blocks between empty lines, or lines if those are rare."""
    wrapped: bool | None = None
    """Whether a block's lines are one paragraph, as in text from a PDF. Unless set, so in Project Gutenberg's books."""
    mend: bool = True
    """Remove HTML, web addresses and Project Gutenberg's licence, and repair encodings, ligatures and broken words."""
    tokenized: bool = False
    """The text is someone else's tokens: it is split at spaces, and otherwise left alone."""
    where: dict[str, Annotated[list[str], BeforeValidator(_wanted_values)]] = Field(default={})
    """Keep the texts whose attribute matches one of the values, as in `{year: [2016, 2017]}` or `{date: 2016-*}`."""

    @model_validator(mode="after")
    def _tokens_are_not_wrapped(self) -> Self:
        if self.tokenized and self.wrapped:
            raise ValueError("`tokenized: true` takes the lines as they are, so it does not go with `wrapped: true`.")
        return self

    @property
    def mends(self) -> bool:
        return self.mend and not self.tokenized
