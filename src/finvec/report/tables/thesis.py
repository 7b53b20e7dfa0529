"""What the thesis published, and which of a study's rows it can stand beside."""

import re

from finvec.config.schema.models import Model
from finvec.config.schema.study import Run
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.tokenized import CorpusStats, Origin
from finvec.evaluation.tests.items import Test
from finvec.report.results import Results

PUBLISHED = {
    "W2v Turku NLP": {"synonym": 57.33, "semantic": 56.00},
    "W2v D75": {"synonym": 21.33, "semantic": 48.00},
    "W2v D300": {"synonym": 22.67, "semantic": 40.00},
    "FastText Facebook": {"synonym": 33.33, "semantic": 44.00},
    "FastText D75": {"synonym": 10.67, "semantic": 21.60},
    "FastText D300": {"synonym": 10.67, "semantic": 13.60},
}
"""The thesis's Table 1: accuracy in percent on 75 synonym and 125 semantic pairs."""
PUBLISHED_PAIRS = {"synonym": 75, "semantic": 125}
PUBLISHED_TOPS = {"synonym": 5, "semantic": 10}
REFERENCE_NAMES = {"turku": "W2v Turku NLP", "facebook": "FastText Facebook"}
METHOD_NAMES = {"word2vec": "W2v", "fasttext": "FastText"}
SETTINGS = {"window": 6, "negative": 6, "min_count": 2}
"""What the thesis set besides the dimension. All else was its libraries' defaults."""
WHOLE_DUMP = re.compile(r"fiwiki-(\d{8}|latest)-pages-articles(-multistream)?\.xml(\.bz2)?")
"""Wikimedia's name for the whole dump. The thesis's own is no longer served, so it comes by `path` or `url`."""


def has_thesis_sections(results: Results, test: Test) -> bool:
    """Whether the test is of the thesis's kind, so that the published table is worth showing near it."""
    return results.study.language == "fi" and test.task == "pairs" and set(test.sections()) == {"synonym", "semantic"}


def is_thesis_test(test: Test) -> bool:
    """Whether the test is the thesis's own pairs, with its own N."""
    return test.known == "thesis" and test.top is None


def _is_finnish_wikipedia(source: Origin) -> bool:
    return source.wikipedia == "fiwiki" or bool(WHOLE_DUMP.fullmatch(source.files))


def _is_thesis_corpus(stats: CorpusStats) -> bool:
    """Whether a corpus is the Finnish Wikipedia and nothing else, made into words as in the thesis."""
    if len(stats.sources) != 1 or not _is_finnish_wikipedia(stats.sources[0]):
        return False
    defaults = TokenOptions(seed=stats.options.seed)  # the seed does nothing without `max_words`
    return stats.options.model_dump() == defaults.model_dump()


def _repeats_thesis_model(model: Model) -> bool:
    if model.method not in METHOD_NAMES or model.init:
        return False
    if (model.method, model.engine) == ("fasttext", "gensim"):  # its defaults are not those of fastText itself
        return False
    free = model.model_dump(include={"name", "method", "engine", "dim", "seed"})
    thesis = Model.model_validate(free | SETTINGS)
    return model.parts() == thesis.parts() and model.postprocessing() == thesis.postprocessing()


def published_name(results: Results, run: Run) -> str | None:
    """The thesis's name for the model that this run repeats, if it repeats one."""
    if run.point is None:
        return REFERENCE_NAMES.get(run.model)
    model = run.point.model
    is_whole = not results.study.corpus(run.corpus).where
    if not (is_whole and _is_thesis_corpus(results.corpora[run.corpus]) and _repeats_thesis_model(model)):
        return None
    name = f"{METHOD_NAMES[model.method]} D{model.training().dim}"
    return name if name in PUBLISHED else None
