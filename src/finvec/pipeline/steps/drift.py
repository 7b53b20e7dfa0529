"""From two corpora to the words that they use differently."""

from pathlib import Path

import numpy as np

from finvec.config.schema.drift import Drift
from finvec.config.schema.tokens import TokenOptions
from finvec.config.schema.training import Training
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError
from finvec.io.files import write_record
from finvec.pipeline.code_hashes import code_hash
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.tokenize import TokenizeCorpus
from finvec.pipeline.steps.train import TrainModel
from finvec.pipeline.store.cache import Store, key_of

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
    first, second = (corpora[name] for name in drift.between)
    require_followable(drift, first.options)
    return CompareUses(
        out=out,
        results=results,
        first=first.articles,
        second=second.articles,
        options=[first.options, second.options],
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
    """Train one model on two corpora, and test each word that they share."""

    first: list[Path]
    """The articles.jsonl of each source of the first corpus."""
    second: list[Path]
    """The same for the second."""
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
        return f"compare the words of {' and '.join(self.drift.between)}"

    def inputs(self) -> list[Path]:
        return self.first + self.second

    def user_paths(self) -> list[str]:
        return [str(self.overrides)] if self.overrides else []

    def other_data(self) -> object:
        return self._joint().other_data()

    def _joint(self) -> TokenizeCorpus:
        """All the text as one corpus, so that a form has the same lemma, case and phrases on both sides."""
        return TokenizeCorpus(
            out=self.out,
            results=self.results,
            articles=self.inputs(),
            options=self.options[0].without_sample(),
            language=self.language,
            overrides=self.overrides,
        )

    def write(self, folder: Path, store: Store, threads: int) -> None:
        corpus = TokenizedCorpus(self._joint().stored(store, threads).path)
        train = TrainModel(
            out=self.out, results=self.results, corpus=corpus.tokens, trainings=[_training_settings(corpus)]
        )
        (training,) = train.stored(store, threads)

        def test(draft: Path) -> None:
            from threadpoolctl import threadpool_limits

            from finvec.usage.drift.compare import compare
            from finvec.usage.text import Source
            from finvec.vectors.model import Vectors

            sides = zip([self.first, self.second], self.options)
            sources = [Source([Articles(path.parent) for path in paths], options) for paths, options in sides]
            matrix = Vectors.load(training.path).matrix
            with threadpool_limits(1):  # the matrices are so small that threads would only wait for each other
                findings = compare(corpus, matrix, sources, self.drift.words, self.drift.min_count)
            write_record(draft / self.out.name, findings)

        key = key_of(code_hash(__name__), self.fingerprint(), training.contents())
        store.take("drift", key, test).copy_to(folder)
