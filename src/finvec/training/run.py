"""Train one model with whichever trainer its settings name."""

import importlib
import platform
import time
from dataclasses import replace
from importlib.metadata import version

from threadpoolctl import threadpool_limits

from finvec import __version__
from finvec.config.trainers import trainer_of
from finvec.training.checks import require_contexts, require_learned
from finvec.training.needs import require_memory, usable_threads
from finvec.training.task import TrainingTask
from finvec.vectors.card import Card, ModelSettings
from finvec.vectors.model import Vectors


def train_model(task: TrainingTask) -> Vectors:
    start = time.perf_counter()
    settings, trainer = task.settings, trainer_of(task.settings)
    task = replace(task, threads=usable_threads(settings, task.threads))
    require_contexts(task)
    require_memory(task.corpus, settings, task.label)

    task.scratch.mkdir(parents=True, exist_ok=True)
    module = importlib.import_module(trainer.module)
    with threadpool_limits(task.threads):
        vectors: Vectors = module.train(task)
    require_learned(task, vectors)

    seconds_before_resuming = vectors.about.train_seconds
    versions = {"finvec": __version__, "python": platform.python_version()}
    vectors.about = Card(
        settings=ModelSettings(**settings.model_dump()),
        corpus_sha256=task.corpus.stats.sha256,
        corpus_words=task.corpus.stats.words.kept,
        seeded=trainer.seeded,
        threads=task.threads,
        train_seconds=round(seconds_before_resuming + time.perf_counter() - start, 2),
        loss=vectors.about.loss,
        versions=versions | {name: version(name) for name in ["numpy", *trainer.libraries]},
    )
    return vectors
