"""Lay the user's YAML over the thesis's."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from finvec.config.messages import explained
from finvec.config.schema import corpora, models
from finvec.config.schema.study import Study
from finvec.config.sharing import YamlConfig, shareable_path
from finvec.errors import FinvecError
from finvec.io.addresses import public
from finvec.io.decoding import read_typed_text
from finvec.io.files import digest

LONGEST_NAME = 100


class _Loader(yaml.SafeLoader):
    """YAML in which `no` and `on` stay words (the schema reads them where it wants a boolean), and no key repeats."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(problem=f"the key '{key.value}' is set twice", problem_mark=key.start_mark)
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


for _tag in ("bool", "timestamp"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_tag}", lambda _, node: node.value)


def parse_value(text: str) -> Any:
    """One value, as it would be read in a config."""
    try:
        return yaml.load(text, _Loader)
    except yaml.YAMLError:
        return text


def read_config(path: Path) -> YamlConfig:
    try:
        content = yaml.load(read_typed_text(path), _Loader)
    except yaml.MarkedYAMLError as error:  # whose own message quotes the line, with any password in it
        line = f" on line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise FinvecError(f"{path}: not valid YAML{line}: {error.problem}") from None
    except yaml.YAMLError as error:
        raise FinvecError(f"{path}: not valid YAML: {error}") from None
    if not content:  # as when it was not saved: it would start the whole thesis, with its downloads
        raise FinvecError(f"{path}: the config is empty. `finvec init` writes one to start from.")
    if not isinstance(content, dict):
        raise FinvecError(f"{path}: expected keys such as `corpora:` and `models:` at the top level")
    return content


@dataclass(frozen=True)
class LoadedConfig:
    """A study, and the config that it was made from."""

    study: Study
    merged: YamlConfig
    """Every top-level key, with its grids as they were written."""
    files: list[Path]
    overrides: YamlConfig = field(default_factory=dict)
    """What --config set."""

    @property
    def source(self) -> list[str]:
        """Where the config came from, in words that name no user and hold no password."""
        overrides = [f"{key}={digest(repr(value))}" for key, value in sorted(self.overrides.items())]
        return [*(shareable_path(os.path.abspath(file)) for file in self.files), *overrides]


def as_name(text: str) -> str:
    """`text` in the characters that a name may have."""
    return re.sub(r"[^\w.+-]", "_", text).lstrip(".+-")[:LONGEST_NAME] or "unnamed"


def _has_thesis_corpus(listed: object) -> bool:
    entries = listed if isinstance(listed, list) else []
    return any(isinstance(entry, dict) and (entry.get("wikipedia") or entry.get("demo")) for entry in entries)


def _merge(thesis: YamlConfig, own: YamlConfig) -> YamlConfig:
    """The user's keys over those of the thesis, less whatever of the thesis does not suit the user's study."""
    base = dict(thesis)
    language = str(own.get("language") or base["language"]).lower()
    if language != "fi":
        base |= {"tests": [], "references": [], "examples": {}}
        base["corpora"] = [corpus | {"name": f"{language}wiki"} for corpus in base["corpora"]]
    if own.get("models") == [] and own.get("references"):
        base["corpora"] = []
    if "corpora" in own:
        base["references"] = []
    if not _has_thesis_corpus((base | own)["corpora"]):
        base["examples"] = {}

    merged = base | own | {"language": language}
    if isinstance(own.get("examples"), dict):
        merged["examples"] = base["examples"] | own["examples"]
    for key in ("corpora", "models", "tests", "references"):
        if merged.get(key) is None:
            merged[key] = []
    for key in ("tests", "references"):
        if isinstance(merged[key], list):
            merged[key] = [{"name": entry} if isinstance(entry, str) else entry for entry in merged[key]]
    if merged.get("examples") is None:
        merged["examples"] = {"neighbours": [], "analogies": [], "maps": []}
    return {key: value for key, value in merged.items() if value is not None}


def validate(config: YamlConfig, source: str) -> Study:
    """Expand the grids, and check everything. Messages start with `source`."""
    expanded = dict(config)
    for key, expand in (("corpora", corpora.expand), ("models", models.expand)):
        entries = config[key]
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            found = public(repr(entries))
            raise FinvecError(f"{source}: {key}: found {found}. Allowed: a list such as [{{name: a, ...}}].")
        expanded[key] = []
        for number, entry in enumerate(entries):
            with explained(source, f"{key}[{number}]"):
                expanded[key] += expand(entry)
    with explained(source):
        return Study.model_validate(expanded)


def config_over(defaults: Path, own: YamlConfig, files: list[Path], overrides: YamlConfig) -> LoadedConfig:
    """What a user's keys make of `defaults`. `files` and `overrides` are where the keys came from."""
    merged = {"name": as_name("+".join(path.stem for path in files))} | _merge(read_config(defaults), own)
    return LoadedConfig(validate(merged, ", ".join(map(str, files))), merged, files, overrides)


def load_config(defaults: Path, overlays: Sequence[Path] = (), overrides: YamlConfig | None = None) -> LoadedConfig:
    """What `overlays`, and then `overrides`, make of `defaults`. Each replaces top-level keys whole."""
    own: YamlConfig = {}
    for path in overlays:
        own |= read_config(path)
    return config_over(defaults, own | (overrides or {}), list(overlays) or [defaults], overrides or {})
