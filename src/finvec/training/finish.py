"""Turn trainings into a model: post-process them, and record how the corpus was tokenized."""

from collections.abc import Sequence
from importlib.metadata import version

from finvec.config.schema.models import Postprocessing
from finvec.corpus.lemmas import lemmatize
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.vectors.model import Vectors
from finvec.vectors.postprocess import postprocess


def finish_model(parts: Sequence[Vectors], options: Postprocessing, corpus: TokenizedCorpus) -> Vectors:
    """A training knows only its text. How that text was made, and so how words are looked up, is added here."""
    vectors = postprocess(parts, options)
    versions = dict(vectors.about.versions)
    if corpus.stats.options.lemmas is True:
        versions["simplemma"] = version("simplemma")
    if corpus.stats.options.lemmas:
        versions |= lemmatize.RULES
    changes = {"language": corpus.stats.language, "tokens": corpus.stats.options, "versions": versions}
    vectors.about = vectors.about.model_copy(update=changes)
    vectors.read_forms = corpus.forms
    return vectors
