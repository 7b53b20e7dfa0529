"""From two corpora to the words that they use differently."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from finvec.config.schema.drift import Drift
from finvec.config.schema.tokens import TokenOptions
from finvec.config.schema.training import Training
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError
from finvec.io.files import read_record, write_record
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.corpus import Tokenize
from finvec.pipeline.steps.models import Train
from finvec.pipeline.storage.places import Stored
from finvec.usage.drift.findings import Findings
from finvec.vectors import model_folder

FINDINGS = "findings.json"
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


def join_sides(first: Tokenize, second: Tokenize, label: str) -> Tokenize:
    """All the text of both corpora as one, so that a form has the same lemma, case and phrases on both sides."""
    return Tokenize(
        layout=first.layout,
        sources=first.sources + second.sources,
        options=first.options.without_sample(),
        language=first.language,
        overrides=first.overrides,
        label=label,
    )


def train_on_both(joint: Tokenize) -> Train:
    """The one model of both sides. PPMI finds as many changes as word2vec does, and is the same on every run."""
    known_words = int(np.count_nonzero(joint.corpus.counts() >= MIN_COUNT))
    dim = max(1, min(DIM, known_words // 2))
    settings = Training(
        method="ppmi", dim=dim, min_count=MIN_COUNT, window=2, smoothing=0.75, shift=1, reduction="svd", seed=1
    )
    return Train(layout=joint.layout, tokenize=joint, settings=settings, label=joint.label)


@dataclass(frozen=True, kw_only=True)
class CompareUses(Step):
    """Test each word that two corpora share."""

    sides: tuple[Tokenize, Tokenize]
    """Each corpus alone. They say where its text is and how it is sampled, and need not have been run."""
    training: Train
    words: list[str]
    min_count: int | None

    def identity(self) -> object:
        model = self.training.place.contents().checksum
        return [[side.key for side in self.sides], model, self.words, self.min_count]

    @property
    def place(self) -> Stored:
        return self.layout.stored("drift", self.key)

    @property
    def title(self) -> str:
        return f"compare the words of {self.training.label}"

    def needs(self) -> list[Step]:
        joint = self.training.tokenize
        return [*joint.sources, joint, self.training]

    def write(self, folder: Path, threads: int) -> None:
        from threadpoolctl import threadpool_limits

        from finvec.usage.drift.compare import compare
        from finvec.usage.text import Source

        sources = [Source([part.articles for part in side.sources], side.options) for side in self.sides]
        matrix = model_folder.load(self.training.place.folder).matrix
        with threadpool_limits(1):  # the matrices are so small that threads would only wait for each other
            findings = compare(self.training.tokenize.corpus, matrix, sources, self.words, self.min_count)
        write_record(folder / FINDINGS, findings)

    def findings(self) -> Findings:
        return read_record(self.place.folder / FINDINGS, Findings)
