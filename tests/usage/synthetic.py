"""Synthetic text for the tests of drift, and a way to run a study of it."""

import numpy as np
import yaml
from conftest import ROOT, random_vectors

from finvec.config.load import load_config
from finvec.pipeline.here import plan_here, run_here

TOPICS = np.array(list(random_vectors(160, 1))).reshape(16, 10)
TAKERS = dict(zip(TOPICS[:5, 0], TOPICS[5:10, 0]))
"""Words that give their uses away, and the word of another topic that takes each one's."""


def documents(count, seed, lines=12):
    """Synthetic text. A line has one topic, and each document its own favourite topics and words."""
    rng = np.random.default_rng(seed)
    made = []
    for _ in range(count):
        topics = rng.choice(len(TOPICS), lines, p=rng.dirichlet([0.5] * len(TOPICS)))
        columns = rng.choice(TOPICS.shape[1], (lines, 8), p=rng.dirichlet([2] * TOPICS.shape[1]))
        made.append("\n".join(" ".join(TOPICS[topic, row]) for topic, row in zip(topics, columns)))
    return made


def planted(texts):
    for giver, taker in TAKERS.items():
        texts = [text.replace(giver, taker) for text in texts]
    return texts


def load_study(folder, **keys):
    (folder / "study.yaml").write_text(yaml.safe_dump({"models": [], "tests": []} | keys), encoding="utf-8")
    return load_config(ROOT / "config.yaml", [folder / "study.yaml"])


def run_study(folder, **keys):
    """The folder of the study's tables and report."""
    plan = plan_here(load_study(folder, **keys), folder)
    run_here(plan, plan.steps[plan.layout.report(plan.study.name)], 1)
    return plan.layout.report(plan.study.name).parent
