"""What all parts of the schema share."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from finvec.errors import suggest

# Names become folder names and parts of ids.
Name = Annotated[str, Field(pattern=r"^\w[\w.+-]*$", max_length=120)]
Strings = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Url = Annotated[str, Field(pattern=r"^https?://[^/\s]+")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]
Word = Annotated[str, BeforeValidator(lambda value: "null" if value is None else value)]


class Section(BaseModel):
    """A mapping in the config. It refuses unknown keys and names the nearest known one."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return raw
        for key, value in raw.items():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}' (set to {value!r}). {suggest(str(key), cls.model_fields)}")
        # A choice such as `method: Word2Vec` may be in any case.
        chosen = (
            key for key in raw if isinstance(raw[key], str) and "Literal" in str(cls.model_fields[key].annotation)
        )
        return raw | {key: raw[key].lower() for key in chosen}


class Remote(Section):
    name: Name
    """A known name, or any name beside a `path` or `url`."""
    path: str | None = None
    """A local file, which also stands in for a known name's download."""
    url: Url | None = None
    """A file to download."""
    sha256: Sha256 | None = None
    """The checksum of that download."""

    def require_source(self, known: dict[str, Any]) -> Self:
        if self.path and self.url:
            raise ValueError("has both `path` and `url`. Give one.")
        if not (self.path or self.url or self.name in known):
            raise ValueError(f"'{self.name}' needs a `path` or `url`, or a known name. {suggest(self.name, known)}")
        return self


def require_known(place: str, names: list[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place}: found '{name}'. {suggest(name, known)}")
