"""Say what is wrong with a config: the key, what was found, and what is allowed."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from finvec.errors import FinvecError
from finvec.io.addresses import public

_ADDRESS = "an address that starts with http:// or https://"
_PATTERNS = {
    "name": "letters, digits and _ . + -, with no spaces",
    "language": "a Wikipedia code such as fi",
    "sha256": "64 hexadecimal digits",
    "url": _ADDRESS,
    "mirror": _ADDRESS,
}
"""What to say in place of the regular expression that a key must match."""


def _key(place: str, problem: ErrorDetails) -> str:
    """The key as a user would point to it, such as `models[0].dim`."""
    key = place
    for step in problem["loc"]:
        if isinstance(step, int):
            key += f"[{step}]"
        elif step != "bool" and not step.startswith("literal["):  # pydantic's names for the arms of a union
            key += f".{step}"
    return key.lstrip(".")


def _message(problem: ErrorDetails) -> str:
    if problem["type"] in ("value_error", "missing"):
        return problem["msg"].removeprefix("Value error, ")
    if problem["type"] != "string_pattern_mismatch":
        return f"found {problem['input']!r}. {problem['msg']}."
    allowed = _PATTERNS[str(problem["loc"][-1])]
    # An address with no scheme is not quoted: nothing shows where its password ends.
    found = "" if allowed == _ADDRESS else f"found {problem['input']!r}. "
    return f"{found}Allowed: {allowed}."


def _lines(source: str, place: str, error: ValidationError) -> list[str]:
    """A line for each key. One that takes several kinds of value has a complaint for each."""
    messages: dict[str, list[str]] = {}
    for problem in error.errors():
        messages.setdefault(_key(place, problem), []).append(_message(problem))
    return [": ".join(filter(None, [source, key, " Or: ".join(found)])) for key, found in messages.items()]


@contextmanager
def explained(source: str, place: str = "") -> Iterator[None]:
    """Turn the schema's complaints about the key `place` of the file `source` into one error."""
    try:
        yield
    except ValidationError as error:
        raise FinvecError(public("\n".join(_lines(source, place, error)))) from None
    except ValueError as error:
        raise FinvecError(public(f"{source}: {place}: {error}")) from None
