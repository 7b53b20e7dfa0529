"""Word2vec and FastText by gensim, in its `corpus_file` mode, which scales with threads."""

import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr
from io import StringIO

import numpy as np
from gensim.models import FastText, Word2Vec
from gensim.models.callbacks import CallbackAny2Vec
from tqdm import tqdm

from finvec.progress import progress
from finvec.training.task import TrainingTask
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import Subwords

FALSE_ALARM = re.compile(r"Exception ignored in: .*our_dot_(float|double).*\n")
"""gensim 4.4 prints this for a dot product of exactly -1, which it takes for an error code. No harm is done."""


@contextmanager
def _without_false_alarms() -> Iterator[None]:
    """There is no exception behind the message, so `sys.unraisablehook` never sees it."""
    printed = StringIO()
    try:
        with redirect_stderr(printed):
            yield
    finally:
        sys.stderr.write(FALSE_ALARM.sub("", printed.getvalue()))


class _EpochBar(CallbackAny2Vec):
    def __init__(self, bar: tqdm) -> None:
        self.bar = bar

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.bar.update()


def train(task: TrainingTask) -> Vectors:
    s = task.settings
    ngrams = {"min_n": s.min_n, "max_n": s.max_n, "bucket": s.buckets} if s.max_n else {}
    # gensim's C++ opens the file by a narrow-character path, so it is given none that could hold an ä.
    with progress(task.label, s.epochs, " epochs") as bar, chdir(task.corpus.folder), _without_false_alarms():
        model = (FastText if ngrams else Word2Vec)(
            corpus_file=task.tokens.name,
            sg=int(s.architecture == "skipgram"),
            hs=int(s.loss == "hs"),
            negative=s.negative if s.loss == "ns" else 0,
            vector_size=s.dim,
            window=s.window,
            min_count=s.min_count,
            max_final_vocab=s.max_vocab,
            epochs=s.epochs,
            alpha=s.learning_rate,
            min_alpha=s.min_learning_rate,
            sample=s.sample,
            ns_exponent=s.noise_exponent,
            shrink_windows=s.shrink_windows,
            cbow_mean=int(s.cbow_mean),
            seed=s.seed,
            workers=task.threads,
            callbacks=[_EpochBar(bar)],
            **ngrams,
        )
    return Vectors(
        model.wv.index_to_key,
        model.wv.vectors,
        counts=model.wv.expandos["count"].astype(np.int64),
        context=model.syn1neg if s.loss == "ns" else None,
        subwords=Subwords(s.min_n, s.max_n, s.buckets, model.wv.vectors_ngrams) if ngrams else None,
    )
