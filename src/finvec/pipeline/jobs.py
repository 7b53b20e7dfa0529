"""What the rules ask about their jobs: inputs, settings, fingerprints, memory and time."""

import contextlib
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path, PurePath
from typing import Any

from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.files import read_json
from finvec.io.sources import reason_to_skip
from finvec.parallel import available_cores
from finvec.pipeline import ROOT
from finvec.pipeline.adapter import Adapter, Snakemake
from finvec.pipeline.script import as_arguments
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.files import ReadsFiles
from finvec.pipeline.steps.train import TrainModel
from finvec.training.needs import expected_seconds, memory_mb, runtime_minutes, usable_threads

GIGABYTE = 1e9
SHORT_TRAINING_SECONDS = 10
SMALL_INPUT_BYTES = 10e6
"""Several jobs with less input end sooner side by side, on a core each, than one by one on all cores."""
MOST_LISTED_FILES = 100
"""A corpus of more files than this has no input for each. Its fingerprint still covers them all."""
_WILDCARD = re.compile(r"\{\w+\}")
_NEVER = "(?!)"
Resources = dict[str, Callable[..., int]]


def script(name: str) -> Callable[[Snakemake, Snakemake], list[str]]:
    """The start of a command: this Python, and a file in `scripts/`.

    Snakemake does not record a param whose function takes `output`, so a new installation reruns nothing.
    """
    return lambda wildcards, output: [sys.executable, str(ROOT / "scripts" / name)]


class Jobs:
    """The jobs of one rule. Each method gives a function of a job's wildcards, which looks its step up in the plan."""

    def __init__(self, adapter: Adapter, main_file: Path) -> None:
        """`main_file` is the rule's first output, with its wildcards."""
        self._adapter, self._pattern = adapter, main_file.as_posix()
        shape = re.compile("[^/]+".join(map(re.escape, _WILDCARD.split(self._pattern))))
        self.outputs = [name for name in map(Path.as_posix, adapter.plan.steps) if shape.fullmatch(name)]
        """The main file of each job that the study has."""

    def constraint(self) -> str:
        """A constraint for the rule's first wildcard, so that the rule claims no folder that another study wrote."""
        start = self._pattern.index("{")
        folders = [re.escape(name[start : name.rindex("/") + 1]) for name in self.outputs]
        return f"(?={'|'.join(folders) or _NEVER})[^/]+"

    def step(self, wildcards: Snakemake) -> Any:
        return self._adapter.plan.steps[Path(self._pattern.format(**wildcards))]

    def get(self, name: str) -> Callable[[Snakemake], str | list[str]]:
        """An input or a setting: the step's field of this name, as its script takes it."""
        return lambda wildcards: as_arguments(getattr(self.step(wildcards), name))

    def fingerprint(self, wildcards: Snakemake) -> str:
        """A hash of the job's settings, code and inputs. Snakemake reruns a job whose `params` have changed."""
        return self._adapter.fingerprint(self.step(wildcards))

    def user_files(self, wildcards: Snakemake) -> list[str]:
        """The user's files that the step reads: those that are there, and those that a rule will make."""
        step: Step = self.step(wildcards)
        patterns = [PurePath(os.path.expanduser(path)) for path in step.user_paths()]
        named = [pattern for pattern in patterns if os.path.exists(pattern) or self._adapter.has_rule_for(pattern)]
        found: list[PurePath] = []
        if isinstance(step, ReadsFiles) and step.path:
            with contextlib.suppress(FinvecError):  # the adapter reports it, unless a rule makes the files
                found += step.files().paths
        if len(found) > MOST_LISTED_FILES:
            found = list(filter(self._adapter.has_rule_for, found))
        coming = [path for path in self._adapter.fixed_outputs_of_user() if _is_read(path, patterns)]
        folders = {path for path in named if os.path.isdir(path) and not self._adapter.has_rule_for(path)}
        names = [path.as_posix() for path in dict.fromkeys(named + found + coming) if path not in folders]
        return [name for name in names if "{" not in name]  # which Snakemake would take for a wildcard

    def threads(self, most: int) -> int:
        """So many threads, or as many as the run has."""
        return min(most, self._adapter.cores or available_cores())

    def threads_if_large(self, most: int) -> Callable[[Snakemake], int]:
        """As `threads`, but one for a job whose input is there and is small."""
        return lambda wildcards: 1 if 0 < self.step(wildcards).input_bytes() < SMALL_INPUT_BYTES else self.threads(most)

    def _resources(self, memory: Callable[[Any], float], minutes: Callable[[Any, int], float]) -> Resources:
        """A retry asks for more. A job that needs more than the machine has asks for all of it, and runs alone."""

        def mem_mb(wildcards: Snakemake, attempt: int) -> int:
            return int(min(memory(self.step(wildcards)) * attempt, self._adapter.memory_limit_mb))

        def runtime(wildcards: Snakemake, threads: int, attempt: int) -> int:
            return int(minutes(self.step(wildcards), threads) * attempt)

        return {"mem_mb": mem_mb, "runtime": runtime}

    def needs(self, mb: int, mb_per_gb: int = 0, minutes: int = 10, minutes_per_gb: int = 0) -> Resources:
        """A rule's `resources`: a base, and a share for each gigabyte of input."""

        def gigabytes(step: Step, share: int) -> float:
            return share * step.input_bytes() / GIGABYTE if share else 0

        return self._resources(
            lambda step: mb + gigabytes(step, mb_per_gb), lambda step, _: minutes + gigabytes(step, minutes_per_gb)
        )


class TrainingJobs(Jobs):
    """Snakemake asks for a job's needs when it plans, and again when the job's inputs have been made."""

    def _text(self, step: TrainModel) -> TokenizedCorpus | int:
        """The text to train on or, before the run has started, a guess at its words."""
        if self._adapter.is_planning:
            return self._adapter.forecaster.words(step.corpus) or 1
        text = TokenizedCorpus(step.corpus.parent)
        return text if text.stats_file.exists() else 1

    def training_threads(self, wildcards: Snakemake) -> int:
        """All cores. Short trainings end sooner side by side, so they share the cores, with one other job too."""
        step, cores = self.step(wildcards), self._adapter.cores or available_cores()
        text = self._text(step)
        words = text if isinstance(text, int) else text.stats.words.kept
        if sum(expected_seconds(words, part, 1) for part in step.trainings) < SHORT_TRAINING_SECONDS:
            cores = max(cores // (len(self.outputs) + 1), 1)
        return max(usable_threads(part, cores) for part in step.trainings)

    def training_needs(self) -> Resources:
        return self._resources(
            lambda step: max(memory_mb(self._text(step), part) for part in step.trainings),
            lambda step, threads: sum(runtime_minutes(self._text(step), part, threads) for part in step.trainings),
        )


def figure_captions(wildcards: Snakemake, output: Snakemake) -> dict[str, str]:
    """The caption of each figure for `snakemake --report`, with its punctuation escaped for reStructuredText."""
    path = Path(output.report).parent / "figures" / "captions.json"
    figures = read_json(path) if path.exists() else []
    return {figure["name"]: re.sub(r"([^\w\s]|_)", r"\\\1", figure["caption"]) for figure in figures}


def _is_read(output: PurePath, patterns: list[PurePath]) -> bool:
    """Whether the output of a user's rule is in a folder, matches a glob, or is the folder of either."""
    is_found = any(
        output.is_relative_to(pattern) or (pattern.name and output.match(str(pattern))) for pattern in patterns
    )
    is_folder = any(pattern.is_relative_to(output) for pattern in patterns)
    return is_folder or (is_found and not reason_to_skip(output.name))
