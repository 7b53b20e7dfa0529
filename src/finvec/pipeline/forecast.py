"""Before a run: which trainings are stored, what will be downloaded, and about how long the rest will take."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from finvec.config.schema.models import Model
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.pipeline.plan import Plan
from finvec.pipeline.script import forcing_run
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.download import Download
from finvec.pipeline.steps.drift import CompareUses
from finvec.pipeline.steps.extract import ExtractArticles
from finvec.pipeline.steps.tokenize import TokenizeCorpus
from finvec.pipeline.steps.train import TrainModel
from finvec.pipeline.store.cache import Store
from finvec.training.needs import expected_seconds

WIKIPEDIA_WORDS = {"fiwiki": 90_000_000}
BYTES_PER_WORD = {".bz2": 3, ".gz": 3.5, ".xz": 2.5, ".zip": 3.5, ".zst": 3}
PLAIN_BYTES_PER_WORD = 8
WORTH_SAYING_SECONDS = 60
MINUTE, HOUR = 60, 3600

State = Literal["stored", "stored, unless the text changes", "to be trained"]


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


def _duration(seconds: float) -> str:
    return f"{seconds / HOUR:.0f} hours" if seconds >= 2 * HOUR else f"{max(seconds / MINUTE, 2):.0f} minutes"


def download_line(download: Download) -> str:
    size = " (such files are often several GB)" if download.is_reference else ""
    return f"This run will {download.title}{' (about 1 GB)' if download.wiki == 'fiwiki' else size}."


class Forecaster:
    """Follows the keys of a plan through the store, as its jobs will. It looks at each corpus once."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._store = plan, Store(plan.layout)
        self._stored_text = cache(self._find_text)
        self.words = cache(self._count_words)
        """About how many words the corpus with this `tokens.txt` will have. None if nothing shows it."""

    def _corpus(self, path: Path) -> TokenizeCorpus:
        return self._plan.corpora[path.parent.name]

    def _source(self, path: Path) -> ExtractArticles:
        return self._plan.step(ExtractArticles, path)

    def _find_text(self, path: Path) -> TokenizedCorpus | None:
        """The text that a corpus will have, if the store has it."""
        corpus, sources = self._corpus(path), []
        for source in map(self._source, corpus.articles):
            files = source.files_if_there()
            articles = files and self._store.find("articles", source.key(files))
            if not articles:
                return None
            sources.append(Articles(articles.path))
        text = self._store.find("corpora", corpus.key(sources))
        return TokenizedCorpus(text.path) if text else None

    def _words_in(self, articles: Path) -> float | None:
        source = self._source(articles)
        download = self._plan.steps[source.download] if source.download else None
        if isinstance(download, Download) and download.wiki in WIKIPEDIA_WORDS and not download.is_done():
            return WIKIPEDIA_WORDS[download.wiki]
        files = source.files_if_there()
        paths = filter(Path.exists, files.paths if files else [])
        return sum(
            path.stat().st_size / BYTES_PER_WORD.get(path.suffix.lower(), PLAIN_BYTES_PER_WORD) for path in paths
        )

    def _total_words(self, articles: list[Path]) -> int | None:
        parts = list(map(self._words_in, articles))
        return int(sum(filter(None, parts))) if all(parts) else None

    def _count_words(self, path: Path) -> int | None:
        if text := self._stored_text(path):
            return text.stats.words.kept
        corpus = self._corpus(path)
        words = self._total_words(corpus.articles)
        return min(words, corpus.options.max_words) if words and corpus.options.max_words else words

    def _last_text(self, path: Path) -> TokenizedCorpus | None:
        """The text that the corpus had last time, if that was with the same options."""
        text = TokenizedCorpus(path.parent)
        try:
            return text if text.stats.options == self._corpus(path).options else None
        except FinvecError:
            return None

    def state(self, training: TrainModel) -> State:
        if forcing_run(training):
            return "to be trained"
        if text := self._stored_text(training.corpus):
            return "stored" if training.is_stored(text) else "to be trained"
        last = self._last_text(training.corpus)
        return "stored, unless the text changes" if last and training.is_stored(last) else "to be trained"

    def forecast(self, steps: Iterable[Step], cores: int | None) -> Forecast:
        """`steps` are those that the run will start. A cluster has no set `cores`."""
        ahead = []
        for step in steps:
            if isinstance(step, TrainModel) and self.state(step) != "stored":
                ahead += [(settings, self.words(step.corpus)) for settings in step.trainings]
            elif isinstance(step, CompareUses) and not step.is_done():
                # Its exact settings depend on the text, so those of any PPMI stand in.
                ahead.append((Model(name="drift", method="ppmi").training(), self._total_words(step.inputs())))
        seconds = sum(expected_seconds(words, settings, cores) for settings, words in ahead if words and cores)
        if seconds < WORTH_SAYING_SECONDS:
            return Forecast(len(ahead), None)
        bound = "roughly" if all(words for _, words in ahead) else "more than"
        return Forecast(len(ahead), f"{bound} {_duration(seconds)} on {cores} core{'' if cores == 1 else 's'}")
