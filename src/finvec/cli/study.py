"""Commands that start and run a study."""

import argparse
import json
import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from finvec.errors import FinvecError
from finvec.io.addresses import public
from finvec.pipeline import CONFIG_FILES, ROOT

CONFIG = Path("config.yaml")
YAML_ENDINGS = (".yaml", ".yml")
CONFIG_ENDINGS = (*YAML_ENDINGS, ".json")
STARTER_PATH = "path: texts/"


def init(
    path: Annotated[Path, Argument(help="The config to write, or the text to start from.")] = CONFIG,
    text: Annotated[str | None, Option(help="Your text: a file, folder or glob. Unless set, texts/.")] = None,
) -> None:
    """Write a commented config for a study of your own text."""
    from finvec.io.files import write_text

    if path.is_file() and path.suffix.lower() not in CONFIG_ENDINGS and not text:
        path, text = CONFIG, str(path)
    if path.is_dir():
        path = path / CONFIG
    if path.exists():
        raise FinvecError(f"{path}: already exists. Edit it, or name another file.")
    starter = (ROOT / "configs" / "starter.yaml").read_text(encoding="utf-8")
    write_text(
        path, starter.replace(STARTER_PATH, f"path: {json.dumps(text, ensure_ascii=False)}") if text else starter
    )
    command = "finvec run" if path == CONFIG else f"finvec run --configfile {path}"
    next_step = "Edit it if you like" if text or Path("texts").is_dir() else "Put your text in texts/, or edit `path`"
    print(f"Wrote {path}. {next_step}, then: {command}")


def _bundled(argument: str) -> str:
    """The configs and profiles that ship with finvec can be named as in a checkout."""
    if argument.startswith(("configs/", "profiles/")) and not Path(argument).exists():
        return str(ROOT / argument)
    return argument


def _parse(arguments: list[str]) -> tuple[argparse.Namespace, list[str]]:
    """The options that finvec reads itself, and the rest, which are Snakemake's."""
    parser = argparse.ArgumentParser("finvec run", add_help=False, allow_abbrev=False)
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[])
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--directory", "-d", default=".")
    return parser.parse_known_args(arguments)


def _is_target(argument: str) -> bool:
    """Whether an argument after --configfile or --config is a target, which those options would swallow."""
    is_result = Path(argument).parts[:1] == ("results",) and not argument.endswith(YAML_ENDINGS)
    return is_result or argument in ("all", "fetch", "corpora", "models", "scores")


def _check_overrides(entries: list[str]) -> None:
    from snakemake.cli import parse_config

    for entry in entries:
        try:
            parse_config([entry])
        except ValueError:
            raise FinvecError(
                f"--config: found '{public(entry)}'. Expected KEY=VALUE with a top-level key, as in "
                "--config language=sv 'tests=[finnsim]'. Other settings go in a --configfile."
            ) from None


def _config_files(named: list[str], demo: bool, directory: Path) -> list[Path]:
    files = list(map(Path, named))
    if demo:
        return [ROOT / "configs" / "demo.yaml", *files]
    own = next((path for path in (directory / CONFIG, CONFIG) if path.exists()), None)
    if not files and own and own.resolve() != (ROOT / CONFIG).resolve():
        return [own]
    return files


def _sets_cores(arguments: list[str]) -> bool:
    """On one machine, Snakemake takes --jobs for --cores."""
    return any(argument.startswith(("--cores", "-c", "--jobs", "-j", "--profile")) for argument in arguments)


def _find_writable_cache(directory: Path) -> None:
    """Snakemake cannot start without a cache folder, and the user's home may be read-only, as in a container."""
    from platformdirs import user_cache_path

    cache = user_cache_path("snakemake")
    try:
        cache.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=cache).close()
    except OSError:
        os.environ["XDG_CACHE_HOME"] = os.path.abspath(directory / ".snakemake" / "cache")


def run(context: typer.Context, demo: Annotated[bool, Option("--demo", help="Run the offline demo.")] = False) -> None:
    """Run the workflow here, on all cores. Other options and targets go to Snakemake.

    The study is that of --configfile, or else config.yaml in this folder, or else the thesis. Bundled configs and
    profiles can be named as in a checkout: --configfile configs/quick.yaml --profile profiles/slurm.
    """
    from snakemake.cli import main

    given, rest = _parse(list(map(_bundled, context.args)))
    _find_writable_cache(Path(given.directory))
    targets = list(filter(_is_target, given.configfile + given.config))
    overrides = [entry for entry in given.config if entry not in targets]
    _check_overrides(overrides)
    files = _config_files([name for name in given.configfile if name not in targets], demo, Path(given.directory))
    # Snakemake would read the files itself, and stop at one that Notepad or Excel saved, so it gets only their names.
    overrides.append(f"{CONFIG_FILES}={json.dumps([os.path.abspath(file) for file in files], ensure_ascii=False)}")
    own = ["--snakefile", str(ROOT / "Snakefile"), "--directory", given.directory, "--config", *overrides]
    main([*targets, *rest, *own, *([] if _sets_cores(rest) else ["--cores", "all"])])
