"""The memory and time that training needs, worked out from the corpus and the settings."""

import os

import numpy as np
import psutil

from finvec.config.schema.training import Training
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.training.numerics.matrices import FLOAT_BYTES, LANES

MEGABYTE = 1 << 20
BASE_MB = 400
"""Python, the libraries and Numba's compiler."""
MOST_PADDING = LANES - 1
"""Floats that fill a row up to whole cache lines."""
BYTES_PER_WORD = 500
"""Of the vocabulary: its string, its count, and its place in tables."""
NGRAMS_PER_WORD = 30
SVD_COPIES = 6
"""Dense matrices that randomised SVD holds for each side."""
NEW_PAIR_SHARE, WINDOW_POWER = 0.4, 0.8
"""A corpus has about NEW_PAIR_SHARE * tokens * window ** WINDOW_POWER distinct pairs of words."""
BYTES_PER_PAIR = {"ppmi": 30, "glove": 20}
LSA_BYTES_PER_TOKEN = 25

NANOSECONDS_PER_SCORE = {"fast": 11, "gensim": 140, "fasttext": 190, "nnlm": 40}
"""One thread's time to score a word and update it, for very short vectors, on the machine of docs/performance.md."""
DOUBLING_DIM = 150
"""The length of vector at which that time has doubled."""
NGRAM_SLOWDOWN = 1.5
CBOW_PREDICTIONS = 2
"""CBOW makes one prediction for a word, but gathering the window costs about as much again."""
NANOSECONDS_PER_TOKEN = {"ppmi": 2500, "lsa": 2500, "glove": 6000}
"""The same for the methods that count first, at their default settings."""
THREAD_POWER = 0.8
"""Speed grows with this power of the number of threads."""
SAFETY_FACTOR, START_MINUTES = 4, 10


def machine_mb() -> int:
    """The memory of this machine, or of the Slurm allocation that this process runs in."""
    total = psutil.virtual_memory().total // MEGABYTE
    per_cpu = int(os.environ.get("SLURM_MEM_PER_CPU", 0)) * int(os.environ.get("SLURM_CPUS_ON_NODE", 0))
    return min(total, int(os.environ.get("SLURM_MEM_PER_NODE", 0)) or per_cpu or total)


def _dense_rows(settings: Training, types: int, tokens: int) -> int:
    """How many vectors a training holds at once."""
    if settings.method == "ppmi":
        return SVD_COPIES * types
    if settings.method == "lsa":
        return SVD_COPIES * (types + tokens // settings.passage)
    if settings.method == "glove":
        return 4 * types  # words, contexts, their sums, and the copy that is saved
    if settings.method == "nnlm":
        return types * (2 + settings.hidden // settings.dim)
    rows = 2 * types  # inputs and outputs
    if not settings.max_n:
        return rows
    if settings.engine == "fast":
        return rows + min(settings.buckets, NGRAMS_PER_WORD * types)
    if settings.engine == "gensim":
        rows += types  # gensim keeps each word's own row beside its vector
    return rows + settings.buckets


def _sparse_bytes(settings: Training, types: int, tokens: int) -> int:
    """The size of the counts, for the methods that count first."""
    if settings.method == "lsa":
        return LSA_BYTES_PER_TOKEN * tokens
    pairs = min(types**2, int(NEW_PAIR_SHARE * tokens * settings.window**WINDOW_POWER))
    return BYTES_PER_PAIR.get(settings.method, 0) * pairs


def memory_mb(corpus: TokenizedCorpus, settings: Training) -> int:
    counts = corpus.counts()
    types, tokens = int(np.count_nonzero(counts >= settings.min_count)), int(counts.sum())
    dense_bytes = _dense_rows(settings, types, tokens) * (settings.dim + MOST_PADDING) * FLOAT_BYTES
    return BASE_MB + (dense_bytes + _sparse_bytes(settings, types, tokens) + types * BYTES_PER_WORD) // MEGABYTE


def _nanoseconds_per_token(settings: Training) -> float:
    if settings.method in NANOSECONDS_PER_TOKEN:
        return NANOSECONDS_PER_TOKEN[settings.method]
    if settings.method == "nnlm":
        predictions = 1
    elif settings.architecture == "cbow":
        predictions = CBOW_PREDICTIONS
    else:
        predictions = settings.window + 1  # on both sides, in a window that has shrunk by half
    scores = settings.epochs * predictions * (settings.negative + 1)
    slowdown = NGRAM_SLOWDOWN if settings.max_n else 1
    return scores * slowdown * NANOSECONDS_PER_SCORE[settings.engine or settings.method]


def usable_threads(settings: Training, threads: int) -> int:
    """Every example of `nnlm` moves its whole hidden layer. A second thread's steps are stale, and do harm."""
    return 1 if settings.method == "nnlm" else threads


def expected_seconds(words: int, settings: Training, threads: int) -> float:
    """About how long a training on a corpus of so many words takes."""
    nanoseconds = words * _nanoseconds_per_token(settings) * (1 + settings.dim / DOUBLING_DIM)
    return nanoseconds / 1e9 / usable_threads(settings, threads) ** THREAD_POWER


def runtime_minutes(corpus: TokenizedCorpus, settings: Training, threads: int) -> int:
    """What to ask a cluster for. It has a wide margin, since a job that overruns is killed."""
    seconds = expected_seconds(int(corpus.counts().sum()), settings, threads)
    return START_MINUTES + int(SAFETY_FACTOR * seconds / 60)


def require_memory(corpus: TokenizedCorpus, settings: Training, label: str) -> None:
    needed, available = memory_mb(corpus, settings), machine_mb()
    if needed > available:
        raise FinvecError(
            f"{label} needs about {needed / 1024:,.1f} GB of memory, and there is {available / 1024:,.1f} GB. "
            "Lower `dim` or `buckets`, or raise `min_count`."
        )
