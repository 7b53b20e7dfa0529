"""Hashes of finvec's own code and data, so that an edit takes effect with no version number to remember."""

import hashlib
import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from finvec import languages
from finvec.io.files import digest

PACKAGE = Path(__file__).parent.parent
TRAINING = PACKAGE / "training"
TRAINER_VERSIONS = TRAINING / "versions.toml"
SHARED_BY_TRAINERS = [TRAINING / "run.py"]
NGRAMS = PACKAGE / "vectors" / "ngrams.py"
"""The one module outside `training/` that decides what a trainer learns."""

_IMPORT = re.compile(
    r"""
      ^[ ]*from [ ] (?P<package> finvec[\w.]* | \.[\w.]* ) [ ] import [ ] (?P<names> \( [^)]* \) | .* )
    | ^[ ]*import [ ] (?P<module> finvec[\w.]* )
    """,
    re.VERBOSE | re.MULTILINE,
)
_IMPORTS_BY_NAME = re.compile(rb"\bimport_module\(")
_UPWARD = {PACKAGE / "vectors" / "model.py": {PACKAGE / "usage" / "uses.py"}}
"""The one import of a later stage. No step calls `model.uses`."""


@cache
def _content(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")  # as Git checks files out on Windows


def _hash(files: Iterable[Path]) -> str:
    return digest([hashlib.sha256(_content(file)).hexdigest() for file in sorted(files)], 16)


@cache
def _file_of(module: str) -> Path | None:
    path = PACKAGE.joinpath(*module.split(".")[1:])
    if path == PACKAGE:  # whose API reaches everything
        return None
    return next((file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()), None)


@cache
def _imported_by(file: Path) -> set[Path]:
    """The modules of finvec that a module imports, inside functions too. Parsing it would take ten times as long."""
    modules = []
    for found in _IMPORT.finditer(_content(file).decode()):
        module = found["package"] or found["module"]
        if dots := len(module) - len(module.lstrip(".")):
            outer = file.parents[dots - 1].relative_to(PACKAGE.parent)
            module = ".".join(filter(None, [*outer.parts, module[dots:]]))
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", found["names"] or ""))]
    return set(filter(None, map(_file_of, modules)))


def _reached_from(first: Path, inside: Path = PACKAGE, by_name: bool = True) -> set[Path]:
    """A module and all that it imports, directly or not. One that imports by name may import any in its folder."""
    reached, waiting = set(), {first}
    while waiting:
        file = waiting.pop()
        reached.add(file)
        imported = _imported_by(file) - _UPWARD.get(file, set())
        if by_name and file.parent != PACKAGE and _IMPORTS_BY_NAME.search(_content(file)):
            imported.update(file.parent.rglob("*.py"))
        waiting |= {other for other in imported - reached if other.is_relative_to(inside)}
    return reached


def _data_in(folder: Path) -> list[Path]:
    """The files beside a package's modules, such as texts and templates."""
    files = []
    for path in folder.glob("[!._]*[!~]"):
        if path.is_file() and path.suffix != ".py":
            files.append(path)
        elif path.is_dir() and not (path / "__init__.py").exists():
            files += _data_in(path)
    return files


@cache
def code_hash(module: str) -> str:
    """One hash for a module, all that it imports, and their data. A step adds the data of its own language."""
    file = _file_of(module)
    assert file
    modules = _reached_from(file)
    folders = {module.parent for module in modules} - {PACKAGE, PACKAGE / "languages"}
    return _hash([*modules, *(data for folder in folders for data in _data_in(folder))])


@cache
def cleaning_data(language: str) -> str:
    """A hash of what the cleaning of text in this language depends on."""
    return digest([version("ftfy"), _hash(languages.files_for(language))])


@cache
def lemma_data(language: str) -> str:
    """A hash of what the lemmas of a language depend on."""
    return digest([version("simplemma"), _hash(languages.FOLDER.glob(f"lemmas/{language}[.-]*"))])


@cache
def trainer_hash(module: str) -> str:
    """A hash of a trainer's module, and of what it imports from `training/`."""
    file = _file_of(module)
    assert file
    modules = _reached_from(file, inside=TRAINING, by_name=False)
    if any(NGRAMS in _imported_by(other) for other in modules):
        modules.add(NGRAMS)
    return _hash({*modules, *SHARED_BY_TRAINERS})


@cache
def trainer_version(module: str) -> int | str:
    """What stands for a trainer's code in the keys of its trainings.

    While the source is as versions.toml records it, that is the version alone, so an upgrade retrains nothing. After an
    edit, and for a trainer that is not recorded, it has the source's hash too.
    """
    recorded = tomllib.loads(TRAINER_VERSIONS.read_text(encoding="utf-8")).get(module, {"version": 1, "source": None})
    source = trainer_hash(module)
    return recorded["version"] if recorded["source"] == source else f"{recorded['version']}+{source}"
