"""Before a long run: what will be downloaded, and about how long the training will take."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from finvec.config.schema.corpora import Corpus
from finvec.config.schema.drift import Drift
from finvec.config.schema.models import Model
from finvec.config.schema.study import Run
from finvec.config.schema.training import Training
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.inputs import Download, DownloadDump, DownloadReference
from finvec.pipeline.steps.plan import Plan
from finvec.training.needs import expected_seconds

WIKIPEDIA_WORDS = {"fi": 90_000_000}
BYTES_PER_WORD = {".bz2": 3, ".gz": 3.5, ".xz": 2.5, ".zip": 3.5, ".zst": 3}
PLAIN_BYTES_PER_WORD = 8
WORTH_SAYING_SECONDS = 60
MINUTE, HOUR = 60, 3600


class _NotDoneError(Exception):
    """The plan has come to a step that has yet to run."""


def _require_done(step: Step) -> None:
    if not step.is_done():
        raise _NotDoneError


def _words_in(path: Path) -> float:
    return path.stat().st_size / BYTES_PER_WORD.get(path.suffix.lower(), PLAIN_BYTES_PER_WORD)


def _guess_words(plan: Plan, corpus: Corpus) -> float | None:
    """The size of a corpus that has not been read yet. None if nothing shows it."""
    words: float | None = None
    if corpus.combine:
        words = _guess_total(plan, corpus.combine)
    elif corpus.wikipedia:
        words = WIKIPEDIA_WORDS.get(plan.study.language)
    elif corpus.path:
        words = sum(map(_words_in, plan.tokenize(corpus.name).sources[0].files.paths))
    return min(words, corpus.max_words) if words and corpus.max_words else words


def _guess_total(plan: Plan, names: list[str]) -> float | None:
    parts = [_guess_words(plan, plan.study.corpus(name)) for name in names]
    return None if None in parts else sum(filter(None, parts))


def _trainings(plan: Plan, run: Run) -> list[tuple[Training, float | None]]:
    """The settings of each training that a run still needs, and the words that it is on."""
    assert run.point
    try:
        steps = [step for step in plan.trainings(run) if not step.is_done()]
    except _NotDoneError:
        words = _guess_words(plan, plan.study.corpus(run.corpus))
        return [(settings, words) for settings in run.point.model.parts()]
    return [(step.settings, step.tokenize.corpus.stats.words.kept) for step in steps]


def _trainings_of_drift(plan: Plan, drift: Drift) -> list[tuple[Training, float | None]]:
    """Its one training, unless that is done. The exact settings depend on the text, so those of any PPMI stand in."""
    try:
        plan.drift(drift)
    except _NotDoneError:
        return [(Model(name=drift.name, method="ppmi").training(), _guess_total(plan, drift.between))]
    return []


def _size(download: Download) -> str:
    if isinstance(download, DownloadDump) and download.wiki == "fiwiki":
        return " (about 1 GB)"
    return " (such files are often several GB)" if isinstance(download, DownloadReference) else ""


def _duration(seconds: float) -> str:
    return f"{seconds / HOUR:.0f} hours" if seconds >= 2 * HOUR else f"{max(seconds / MINUTE, 2):.0f} minutes"


def downloads_ahead(downloads: list[Download]) -> list[str]:
    """A line for each that has yet to be done."""
    return [f"This run will {step.title}{_size(step)}." for step in downloads if not step.is_done()]


class Forecast(NamedTuple):
    """The trainings that a run may have to do."""

    trainings: int
    duration: str | None
    """None if they are quick, or if nothing shows how long they take."""

    def __str__(self) -> str:
        line = f"This run will do up to {self.trainings} training{'s' if self.trainings > 1 else ''}"
        if not self.duration:
            return f"{line}."
        return f"{line}, in {self.duration}. If it is stopped, the same command goes on from its last finished step."


def forecast(plan: Plan, cores: int | None, runs: Sequence[Run], drifts: Sequence[Drift] = ()) -> Forecast:
    """`runs` and `drifts` are those that the run's targets need. A cluster has no set `cores`."""
    plan = plan.waiting_by(_require_done)
    trainings = [training for run in runs if run.point for training in _trainings(plan, run)]
    trainings += [training for drift in drifts for training in _trainings_of_drift(plan, drift)]
    seconds = sum(expected_seconds(int(words), settings, cores) for settings, words in trainings if words and cores)
    if seconds < WORTH_SAYING_SECONDS:
        return Forecast(len(trainings), None)
    bound = "roughly" if all(words for _, words in trainings) else "more than"
    return Forecast(len(trainings), f"{bound} {_duration(seconds)} on {cores} core{'' if cores == 1 else 's'}")
