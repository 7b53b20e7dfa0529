"""What is particular to a wiki's language, as data: one TOML file a language. common.toml describes the format."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from finvec.errors import FinvecError

FOLDER = Path(__file__).parent
_COMMON = FOLDER / "common.toml"
_NAMES_ON_EVERY_WIKI = [_COMMON, FOLDER / "en.toml", FOLDER / "fi.toml"]
"""Pages are translated in part, and an export may name the wrong language, so these files' names count everywhere."""
_LANGUAGE_OF_WIKI = {"simple": "en"}


@dataclass(frozen=True)
class _File:
    """The keys that a language's file may have."""

    hidden_namespaces: list[str] = field(default_factory=list)
    redirects: list[str] = field(default_factory=list)
    closing_sections: list[str] = field(default_factory=list)
    conjunctions: list[str] = field(default_factory=list)
    templates: dict[str, str] = field(default_factory=dict)
    units: dict[str, str] = field(default_factory=dict)
    ranges: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class DroppedNames:
    """The names that mark a link, a page or a section as one to drop. None of them is ever written into a corpus."""

    hidden_namespaces: list[str]
    redirects: list[str]
    closing_sections: list[str]
    conjunctions: list[str]


@dataclass(frozen=True)
class Wording:
    """What templates write into the text of one wiki."""

    templates: dict[str, str]
    units: dict[str, str]
    ranges: dict[str, str]
    has_own_data: bool
    """Whether the wiki's language has a file."""


def _read(path: Path) -> _File:
    try:
        return _File(**tomllib.loads(path.read_text(encoding="utf-8")))
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise FinvecError(f"{path}: {error}. {_COMMON.name} describes the format.") from None


def _by_single_name(table: dict[str, str]) -> dict[str, str]:
    """The table with each key such as "a, b" split into "a" and "b"."""
    return {name.strip(): text for names, text in table.items() for name in names.split(", ")}


def _own_file(language: str) -> Path | None:
    code = language.lower().partition("-")[0]  # en-GB is English
    return {path.stem: path for path in FOLDER.glob("*.toml")}.get(_LANGUAGE_OF_WIKI.get(code, code))


def files_for(language: str) -> list[Path]:
    """The files on which the cleaning of a wiki in `language` depends."""
    own = _own_file(language)
    return sorted({*_NAMES_ON_EVERY_WIKI, *([own] if own else [])})


def wiki_names(language: str) -> DroppedNames:
    """The names of what is dropped from a wiki in `language`."""
    files = [_read(path) for path in files_for(language)]
    return DroppedNames(
        hidden_namespaces=[name for file in files for name in file.hidden_namespaces],
        redirects=[name for file in files for name in file.redirects],
        closing_sections=[name for file in files for name in file.closing_sections],
        conjunctions=[name for file in files for name in file.conjunctions],
    )


def wiki_wording(language: str) -> Wording:
    """The wording of `language` over that of common.toml, which has no words. No other language has a say."""
    path = _own_file(language)
    common = _read(_COMMON)
    own = _read(path) if path else _File()
    return Wording(
        templates=_by_single_name(common.templates) | _by_single_name(own.templates),
        units=_by_single_name(common.units) | _by_single_name(own.units),
        ranges=_by_single_name(common.ranges) | _by_single_name(own.ranges),
        has_own_data=path is not None,
    )
