"""Made-up models whose hits are known, and the results of a study of them."""

import numpy as np
from conftest import random_vectors

from finvec.config.load import validate
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.tokenized import CorpusStats, Origin, Tally
from finvec.evaluation.examiner import rank_model, with_baselines
from finvec.evaluation.tests import items
from finvec.evaluation.tests.read import THESIS_NOTE
from finvec.report.examples import ask_examples
from finvec.report.results import ReferenceStatus, Results
from finvec.vectors.card import Card
from finvec.vectors.model import Vectors

WORDS = list(random_vectors(400, 1))
PAIRS = [("yhtye", "bändi"), ("oulu", "kaupunki"), ("bändit", "yhtyeet"), *zip(WORDS[:197], WORDS[200:])]
SYNONYMS = 71
FIWIKI = Origin(wikipedia="fiwiki", date="20261201")
THESIS_MODEL = {"name": "w2v", "method": "word2vec", "dim": 75, "window": 6, "negative": 6, "min_count": 2}


def vectors_with(hits, known=200, seed=0, card=None, capitalised=(), counted=False):
    """A model that has the first `known` pairs. The first `hits` targets are nearest, and the others farthest."""
    rng = np.random.default_rng(seed)
    words, rows = ["muu", "toinen"], list(rng.standard_normal((2, 50)))
    for place, pair in enumerate(PAIRS[:known]):
        query = rng.standard_normal(50)
        words += [word.title() if word in capitalised else word for word in pair]
        rows += [query, (query if place < hits else -query) + 0.01 * rng.standard_normal(50)]
    card = (card or Card()).model_copy(update={"words": len(words), "seeded": True, "train_seconds": 1.0 + hits})
    counts = np.arange(len(words), 0, -1) if counted else None
    return Vectors(words=words, matrix=np.array(rows, np.float32), about=card, counts=counts)


def pair_test(name="thesis", known="thesis", sections=("synonym", "semantic")):
    found = [items.Item(sections[at >= SYNONYMS], [query], [target]) for at, (query, target) in enumerate(PAIRS)]
    return items.Test(name, "pairs", found, [THESIS_NOTE] if known == "thesis" else [], known=known)


def rated_test(scores=range(200)):
    return items.Test("rated", "similarity", [items.Item("all", list(p), [], s) for p, s in zip(PAIRS, scores)])


def results_of(trained=None, references=None, tests=None, source=None, stats=None, **config):
    """`trained` and `references` give the vectors by model. A reference that is None could not be had."""
    trained, references, tests = trained or {}, references or {}, tests or [pair_test()]
    defaults = {
        "corpora": [{"name": "text", "path": "text.txt"}] if trained else [],
        "models": [{"name": name, "method": "word2vec"} for name in trained],
        "references": [{"name": name, "path": f"{name}.vec"} for name in references],
        "tests": [{"name": test.name, "path": "test.txt"} for test in tests],
    }
    study = validate(defaults | config, "the test's config")
    sizes = {"pages": Tally(kept=12, dropped={}), "words": Tally(kept=1_234_567, dropped={}), "lines": 9, "types": 402}
    sources = [source or Origin(files="text.txt")]
    corpus = CorpusStats(language="fi", options=TokenOptions(), sha256="", sources=sources, **sizes, **stats or {})
    models = {run.id: (trained | references)[run.model] for run in study.runs()}
    runs = [run for run in study.runs() if models[run.id] is not None]
    return Results(
        study=study,
        tests=tests,
        corpora={entry.name: corpus for entry in study.corpora},
        references={
            name: ReferenceStatus(source=f"{name}.vec", error="no such file" if vectors is None else None)
            for name, vectors in references.items()
        },
        cards={run.id: models[run.id].about for run in runs},
        ranks={run.id: rank_model(models[run.id], tests, {}, 300) for run in runs},
        examples=ask_examples(study.examples, runs, lambda run: models[run.id]),
    )


def labelled_test():
    """Each of two labels has its own twenty words, and a text is three of them."""
    rng = np.random.default_rng(0)
    texts = [(" ".join(rng.choice(WORDS[20 * (n % 2) :][:20], 3)), "ab"[n % 2]) for n in range(120)]
    found = [items.Item("test", [text], [label], group=text) for text, label in texts]
    test = items.Test("topics", "classification", found[:40], settings={"seed": 1, "folds": 5}, training=found[40:])
    return with_baselines(test)
