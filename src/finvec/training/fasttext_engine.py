"""FastText by Facebook's library."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stderr
from threading import Thread

import fasttext
import numpy as np

from finvec.progress import progress
from finvec.training.task import TrainingTask
from finvec.vectors.formats.foreign import without_non_words
from finvec.vectors.model import Vectors
from finvec.vectors.ngrams import Subwords


@contextmanager
def _progress_bar(label: str) -> Iterator[None]:
    """The library prints its progress ten times a second, which floods a log. Catch it and move a bar instead."""

    def follow() -> None:
        with open(reader, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                if percent := re.match(r"Progress: *([\d.]+)%", line):
                    bar.update(int(float(percent[1])) - bar.n)

    sys.stderr.flush()
    reader, writer = os.pipe()
    with open(os.dup(2), "w") as terminal, redirect_stderr(terminal), progress(label, 100, "%") as bar:
        follower = Thread(target=follow)
        follower.start()
        os.dup2(writer, 2)
        os.close(writer)
        try:
            yield
        finally:
            os.dup2(terminal.fileno(), 2)
            follower.join()


def train(task: TrainingTask) -> Vectors:
    s = task.settings
    with _progress_bar(task.label), chdir(task.corpus.folder):
        try:
            model = fasttext.train_unsupervised(
                task.tokens.name,
                model=s.architecture,
                loss=s.loss,
                dim=s.dim,
                ws=s.window,
                neg=s.negative,
                minCount=s.min_count,
                epoch=s.epochs,
                lr=s.learning_rate,
                lrUpdateRate=s.lr_update_rate,
                t=s.sample or 1,  # to the library, 0 means dropping every word
                minn=s.min_n,
                maxn=s.max_n,
                bucket=s.buckets,
                thread=task.threads,
            )
        except RuntimeError as error:
            raise task.diverged() if "NaN" in str(error) else error from None
    words, counts = model.get_words(include_freq=True)
    rows = np.asarray(model.f.getInputMatrix())  # a view, where `get_input_matrix` would copy gigabytes
    vectors = Vectors(list(words), rows[: len(words)], counts=np.array(counts, np.int64), owner=model)
    if s.loss == "ns":
        vectors.context = np.asarray(model.f.getOutputMatrix())
    if s.max_n:
        vectors.subwords = Subwords(s.min_n, s.max_n, s.buckets, rows[len(words) :])
        vectors.subwords.compose(vectors.words, vectors.matrix)
    return without_non_words(vectors)
