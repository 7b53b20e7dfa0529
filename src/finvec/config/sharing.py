"""A config that is fit to be written down and shared: it holds no password, and does not name its user."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from finvec.io.addresses import public

YamlConfig = dict[str, Any]
"""A config as YAML gives it, before the schema has checked it."""
SECTIONS = ("corpora", "models", "tests", "references")
ADDRESS_KEYS = ("url", "mirror")
PATH_KEYS = ("path", "lemma_overrides", "init", "spacy", "transformer")
HEADER = """# Runs this study again: finvec run --configfile THIS_FILE. Paths are from the folder that has results/.
# Passwords and queries are left out of addresses, and a user's name in a path is written as USER: put yours back.
"""


def shareable_path(text: str) -> str:
    """A path that leads to the same place from the working folder, with no user's name in it."""
    if not os.path.isabs(text):
        return text
    path, here, home = Path(text), Path.cwd(), Path(os.path.expanduser("~"))
    real = Path(os.path.realpath(path.parent), path.name)  # the working folder is known without its links
    if real.is_relative_to(here):
        return real.relative_to(here).as_posix()
    if home.name and path.is_relative_to(home):
        return f"~/{path.relative_to(home).as_posix()}"
    parts = Path(os.path.relpath(real)).parts if real.drive == here.drive else path.parts
    user_names = {home.name, os.environ.get("USER"), os.environ.get("USERNAME")}
    return Path(*("USER" if part in user_names else part for part in parts)).as_posix()


def _shareable_value(key: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_shareable_value(key, each) for each in value]
    if isinstance(value, str) and key in ADDRESS_KEYS:
        return public(value)
    return shareable_path(value) if isinstance(value, str) and key in PATH_KEYS else value


def shareable(config: YamlConfig) -> YamlConfig:
    """The same config with public addresses and relative paths. An absolute `downloads` is left out."""
    shared = json.loads(json.dumps(config, default=str))
    for section in shared.keys() & set(SECTIONS):
        shared[section] = [{key: _shareable_value(key, entry[key]) for key in entry} for entry in shared[section]]
    if os.path.isabs(shared.get("downloads", "")):
        del shared["downloads"]
    return shared


def with_dump_dates(config: YamlConfig, dates: Mapping[str, str | None]) -> YamlConfig:
    """The config with the date of each Wikipedia corpus in `dates`, where it may have had `latest`."""
    corpora = []
    for corpus in config["corpora"]:
        name = str(corpus["name"])
        corpora.append(corpus | {"wikipedia": dates[name]} if name in dates else corpus)
    return config | {"corpora": corpora}


def shared_text(config: YamlConfig) -> str:
    return HEADER + yaml.safe_dump(config, sort_keys=False, allow_unicode=True, default_flow_style=None, width=120)
