"""From a corpus in periods, or two corpora, to the words that rose, fell or changed."""

from pathlib import Path

import numpy as np

from finvec.config.schema.drift import Drift
from finvec.config.schema.tokens import TokenOptions
from finvec.config.schema.training import Training
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError
from finvec.io.files import read_record, write_record
from finvec.parallel import safe_workers
from finvec.pipeline.code_hashes import code_hash
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.files import read_source_names
from finvec.pipeline.steps.tokenize import TokenizeCorpus
from finvec.pipeline.steps.train import TrainModel
from finvec.pipeline.store.cache import Store, key_of

TESTED = "tested.json"
DIM = 300
MIN_COUNT = 5


def require_followable(drift: Drift, options: TokenOptions) -> None:
    """Refuse a followed word that the corpora could not have as one word, since it would seem not to occur."""
    tokenizer = Tokenizer(options)
    for word in drift.words:
        parts = tokenizer(word)
        if not parts or (len(parts) > 1 and not options.phrases):
            raise FinvecError(
                f"drift '{drift.name}': words: the corpora's token options make {len(parts)} words of '{word}'. "
                "Follow a single word, or set `hyphens`, `colons` or `digits` to `keep`, or `phrases` to `true`."
            )


def plan_drift(drift: Drift, corpora: dict[str, TokenizeCorpus], out: Path, results: Path) -> "CompareUses":
    """The step of a config's entry. `corpora` has the step of each of the study's corpora."""
    first, *others = (corpora[name] for name in drift.corpus_names(list(corpora)))
    require_followable(drift, first.options)
    return CompareUses(
        out=out,
        results=results,
        first=first.articles,
        second=others[0].articles if others else [],
        options=[corpus.options for corpus in (first, *others)],
        language=first.language,
        overrides=first.overrides,
        drift=drift,
    )


def _training_settings(corpus: TokenizedCorpus) -> Training:
    """PPMI finds as many changes as word2vec does, and is the same on every run."""
    known_words = int(np.count_nonzero(corpus.counts() >= MIN_COUNT))
    dim = max(1, min(DIM, known_words // 2))
    return Training(
        method="ppmi", dim=dim, min_count=MIN_COUNT, window=2, smoothing=0.75, shift=1, reduction="svd", seed=1
    )


class CompareUses(Step):
    """Train one model on all the text, test the words of every two periods, and follow the chosen words."""

    first: list[Path]
    """The articles.jsonl of each source of the first corpus."""
    second: list[Path] = []
    """The articles.jsonl of each source of the second corpus, if two are compared."""
    options: list[TokenOptions]
    """The token options of each, as JSON."""
    language: str
    """The code of the text's language."""
    overrides: Path | None = None
    """A list of words and the lemmas to give them."""
    drift: Drift
    """The config's entry, as JSON."""

    @property
    def title(self) -> str:
        if self.drift.by:
            return f"compare the words of {self.drift.corpus or 'the corpus'} by {self.drift.period or self.drift.by}"
        return f"compare the words of {' and '.join(self.drift.between)}"

    def inputs(self) -> list[Path]:
        return self.first + self.second

    def user_paths(self) -> list[str]:
        return [str(self.overrides)] if self.overrides else []

    def other_data(self) -> object:
        return self._joint().other_data()

    def _joint(self) -> TokenizeCorpus:
        """All the text as one corpus, so that a form has the same lemma, case and phrases in every period."""
        return TokenizeCorpus(
            out=self.out,
            results=self.results,
            articles=self.inputs(),
            options=self.options[0].without_sample(),
            language=self.language,
            overrides=self.overrides,
        )

    def write(self, folder: Path, store: Store, threads: int) -> None:
        from threadpoolctl import threadpool_limits

        from finvec.usage.drift.compare import compare_periods
        from finvec.usage.drift.divided import DividedText
        from finvec.usage.drift.findings import Findings
        from finvec.usage.drift.follow import follow_words
        from finvec.usage.drift.periods import divide, two_corpora
        from finvec.usage.drift.text import CorpusText
        from finvec.vectors.model import Vectors

        drift = self.drift
        first, second = ([Articles(path.parent) for path in paths] for paths in (self.first, self.second))
        try:  # before the training, so that a wrong attribute is refused at once
            periods = divide(first, drift.by, drift.period) if drift.by else two_corpora(first, second)
        except FinvecError as error:
            names = "; ".join(read_source_names(path).origin.files for path in self.inputs())
            raise FinvecError(f"{names}: {error}") from None
        corpus = TokenizedCorpus(self._joint().stored(store, threads).path)
        train = TrainModel(
            out=self.out, results=self.results, corpus=corpus.tokens, trainings=[_training_settings(corpus)]
        )
        (training,) = train.stored(store, threads)
        sources = [CorpusText(articles, options) for articles, options in zip([first, second], self.options)]

        with threadpool_limits(1):  # the matrices are so small that threads would only wait for each other
            divided = DividedText(sources, periods, corpus, Vectors.load(training.path))

            def test(draft: Path) -> None:
                workers = min(threads, safe_workers())  # spawned ones would each need a copy of the text
                write_record(draft / TESTED, compare_periods(divided, drift.min_count, workers))

            stored = store.take("drift", self._key_of_test(training.contents()), test)
            tested = read_record(stored.path / TESTED, Findings)
            write_record(folder / self.out.name, follow_words(divided, tested, drift.words, drift.names))

    def _key_of_test(self, model: object) -> str:
        """The test does not depend on the followed words, on whether names may lead, or on any name in the config."""
        texts = [
            [self.layout.checksums.of(articles) for articles in side] for side in (self.first, self.second) if side
        ]
        settings = self.drift.model_dump(include={"by", "period", "min_count"})
        options = [each.model_dump() for each in self.options]
        return key_of(code_hash(__name__), texts, options, self.other_data(), model, settings)
