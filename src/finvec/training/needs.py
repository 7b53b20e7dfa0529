"""The memory and time that training needs, worked out from the corpus and the settings."""

import os

import numpy as np
import psutil

from finvec.config.schema.training import Training
from finvec.config.trainers import CorpusSize, trainer_of
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError

MEGABYTE = 1 << 20
BASE_MB = 400
"""The memory of Python, the libraries and Numba's compiler."""
BYTES_PER_WORD = 500
"""What a word of the vocabulary takes: its string, its count, and its place in tables."""
HEAPS_FACTOR, HEAPS_POWER = 10, 0.7
"""Heaps' law: n tokens have about HEAPS_FACTOR * n ** HEAPS_POWER types. These are a little high even for Finnish."""
THREAD_POWER = 0.8
"""Speed grows with this power of the number of threads."""
SAFETY_FACTOR, START_MINUTES = 4, 10


def machine_mb() -> int:
    """The memory of this machine, or of the Slurm allocation that this process runs in."""
    total = psutil.virtual_memory().total // MEGABYTE
    per_cpu = int(os.environ.get("SLURM_MEM_PER_CPU", 0)) * int(os.environ.get("SLURM_CPUS_ON_NODE", 0))
    return min(total, int(os.environ.get("SLURM_MEM_PER_NODE", 0)) or per_cpu or total)


def _size(corpus: TokenizedCorpus | int, min_count: int) -> CorpusSize:
    if isinstance(corpus, TokenizedCorpus):
        counts = corpus.counts()
        return CorpusSize(int(counts.sum()), int(np.count_nonzero(counts >= min_count)))
    types = min(corpus, HEAPS_FACTOR * corpus**HEAPS_POWER)
    return CorpusSize(corpus, int(types / min_count))  # by Zipf's law, one type in m occurs m times or more


def memory_mb(corpus: TokenizedCorpus | int, settings: Training) -> int:
    """A training's peak memory. For a corpus that has not been read yet, give its number of words."""
    size = _size(corpus, settings.min_count)
    return BASE_MB + int(trainer_of(settings).memory(settings, size) + size.types * BYTES_PER_WORD) // MEGABYTE


def usable_threads(settings: Training, threads: int) -> int:
    return threads if trainer_of(settings).threaded else 1


def expected_seconds(words: int, settings: Training, threads: int) -> float:
    """About how long a training on a corpus of so many words takes."""
    seconds = words * trainer_of(settings).nanoseconds(settings) / 1e9
    return seconds / usable_threads(settings, threads) ** THREAD_POWER


def runtime_minutes(corpus: TokenizedCorpus | int, settings: Training, threads: int) -> int:
    """The time to ask a cluster for, with a wide margin, since a job that overruns is killed."""
    seconds = expected_seconds(_size(corpus, settings.min_count).tokens, settings, threads)
    return START_MINUTES + int(SAFETY_FACTOR * seconds / 60)


def require_memory(corpus: TokenizedCorpus, settings: Training, label: str) -> None:
    needed, available = memory_mb(corpus, settings), machine_mb()
    if needed > available:
        raise FinvecError(
            f"{label} needs about {needed / 1024:,.1f} GB of memory, and there is {available / 1024:,.1f} GB. "
            "Lower `dim` or `buckets`, or raise `min_count`."
        )
