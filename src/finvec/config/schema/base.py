"""What all parts of the schema share."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from finvec.errors import suggest

# Names become folder names and parts of ids.
Name = Annotated[str, Field(pattern=r"^\w[\w.+-]*$", max_length=120)]
Strings = Annotated[list[str], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
Url = Annotated[str, Field(pattern=r"^https?://[^/\s]+")]
Sha256 = Annotated[str, Field(pattern=r"^[0-9a-fA-F]{64}$")]


class Section(BaseModel):
    """A mapping in the config. It refuses unknown keys and names the nearest known one."""

    model_config = ConfigDict(
        frozen=True, coerce_numbers_to_str=True, use_attribute_docstrings=True, allow_inf_nan=False, defer_build=True
    )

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
