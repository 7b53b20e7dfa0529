"""The training methods. Each is one entry here and one module of `finvec.training`: see docs/trainers.md.

An entry has all that is needed before and after a training: to check a config, to ask for memory and time, and to
describe the method in the report. So none of those imports the module, and with it Numba or gensim.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple

from pydantic import Field

from finvec.config.known import Work
from finvec.errors import suggest

if TYPE_CHECKING:
    from finvec.config.schema.training import Training

Translations = Mapping[str, str]
"""A text for each language of the report. English stands in for a language that is missing."""
COMMON_DEFAULTS = {"dim": 100, "min_count": 5, "seed": 1}
"""The settings that every trainer takes."""


class Setting(NamedTuple):
    """A setting that a method adds to the config."""

    default: Any
    allowed: Any
    """A type that pydantic can check, such as `int` or `Annotated[float, Field(gt=0)]`."""
    meaning: str
    """For docs/config.md."""
    title: Translations
    """For the report's tables and figures."""


class CorpusSize(NamedTuple):
    tokens: int
    types: int
    """The words that get a vector."""


@dataclass(frozen=True, kw_only=True)
class Trainer:
    """One way to train a method. A method with several engines has an entry for each, its default first."""

    method: str
    engine: str | None = None
    module: str
    """The module that has `train(task) -> Vectors`."""
    settings: Mapping[str, Any]
    """What it takes beside COMMON_DEFAULTS: the default of a setting that the config has, or else a new `Setting`."""
    memory: "Callable[[Training, CorpusSize], float]"
    """The bytes that its arrays take at their peak."""
    nanoseconds: "Callable[[Training], float]"
    """One thread's time for each token of the corpus, over all epochs, on the machine of docs/performance.md."""
    title: str
    description: Translations
    """Completes "The model is ...". It may name the `{architecture}`."""
    works: Sequence[Work] = ()
    """What to cite for it."""
    software: Translations = field(
        default_factory=lambda: {"en": "finvec's own implementation", "fi": "finvecin omaa toteutusta"}
    )
    """Completes "It was trained with ..."."""
    software_works: Sequence[Work] = ()
    libraries: Sequence[str] = ()
    """The packages whose versions go on the model's card."""
    has_context: bool = False
    """Whether it gives each word a context vector too."""
    reads_documents: bool = False
    """Whether a word's context is its document, and not its line."""
    seeded: bool = True
    threaded: bool = True

    @property
    def defaults(self) -> dict[str, Any]:
        """Every setting that it takes. Any other is refused."""
        own = {key: value.default if isinstance(value, Setting) else value for key, value in self.settings.items()}
        return COMMON_DEFAULTS | own


def vector_bytes(vectors: float, dim: int) -> float:
    """The memory of so many vectors of 32-bit numbers, each padded to whole cache lines."""
    most_padding = 15
    return vectors * (dim + most_padding) * 4


def _slowdown(settings: "Training") -> float:
    """How many times as long as the shortest vectors these take."""
    doubling_dim = 150
    return 1 + settings.dim / doubling_dim


# Word2vec and FastText

ARCHITECTURE_WORKS = {
    "cbow": Work(
        ["Mikolov", "Chen", "Corrado"],
        2013,
        "Mikolov, T., Chen, K., Corrado, G. & Dean, J. (2013). Efficient estimation of word representations in vector "
        "space. arXiv:1301.3781.",
    ),
    "skipgram": Work(
        ["Mikolov", "Sutskever", "Chen"],
        2013,
        "Mikolov, T., Sutskever, I., Chen, K., Corrado, G. & Dean, J. (2013). Distributed representations of words and "
        "phrases and their compositionality. In Advances in Neural Information Processing Systems 26, 3111–3119.",
    ),
}
"""Cited for any method that takes `architecture`."""
_PREDICTING = {"architecture": "skipgram", "loss": "ns", "window": 5, "negative": 5, "epochs": 5}
_NGRAMS = {"min_n": 3, "max_n": 6, "buckets": 2_000_000}
_WORD2VEC_RATES = {"learning_rate": 0.025, "sample": 1e-3}
_FASTTEXT_RATES = {"learning_rate": 0.05, "sample": 1e-4}
_AS_GENSIM = {"noise_exponent": 0.75, "min_learning_rate": 1e-4, "shrink_windows": True}
_AS_FASTTEXT = {"noise_exponent": 0.5, "min_learning_rate": 0.0, "shrink_windows": True}
_GENSIM_ONLY = {"cbow_mean": True, "max_vocab": None}
FAST_ONLY = {"positional": False, "weight_decay": 0}
"""While off, these count as not set, and are no part of a training's key."""
NGRAMS_PER_WORD = 30
NGRAM_SLOWDOWN = 2
CBOW_PREDICTIONS = 3.5
"""CBOW makes one prediction for a word, but reading and moving its window's rows costs more than that."""


def _scores_per_token(settings: "Training") -> float:
    """Skip-gram predicts on both sides of a word, in a window that has shrunk by half."""
    predictions = CBOW_PREDICTIONS if settings.architecture == "cbow" else settings.window + 1
    return settings.epochs * predictions * (settings.negative + 1) * (NGRAM_SLOWDOWN if settings.max_n else 1)


def _fast_memory(settings: "Training", size: CorpusSize) -> float:
    used_buckets = min(settings.buckets, NGRAMS_PER_WORD * size.types) if settings.max_n else 0
    return vector_bytes(2 * size.types + used_buckets, settings.dim)


def _library_memory(settings: "Training", size: CorpusSize) -> float:
    vectors = 2 * size.types  # inputs and outputs
    if settings.max_n:
        vectors += settings.buckets
    if settings.max_n and settings.engine == "gensim":
        vectors += size.types  # each word's own row, beside its vector
    return vector_bytes(vectors, settings.dim)


WORD2VEC = Trainer(
    method="word2vec",
    engine="fast",
    module="finvec.training.fast.engine",
    # gensim's rate falls more slowly than it states (docs/trainers.md). This `decay` gives the same mean rate.
    settings=_PREDICTING | _WORD2VEC_RATES | _AS_GENSIM | FAST_ONLY | {"decay": 1.25},
    memory=_fast_memory,
    nanoseconds=lambda settings: 9 * _scores_per_token(settings) * _slowdown(settings),
    title="Word2vec",
    description={"en": "a Word2vec {architecture} model", "fi": "Word2vec-menetelmän {architecture}-malli"},
    libraries=["numba"],
    has_context=True,
)
FASTTEXT = replace(
    WORD2VEC,
    method="fasttext",
    settings=_PREDICTING | _FASTTEXT_RATES | _NGRAMS | _AS_FASTTEXT | FAST_ONLY | {"decay": 1.0},
    title="fastText",
    description={"en": "a fastText {architecture} model", "fi": "fastText-menetelmän {architecture}-malli"},
    works=[
        Work(
            ["Bojanowski", "Grave", "Joulin"],
            2017,
            "Bojanowski, P., Grave, E., Joulin, A. & Mikolov, T. (2017). Enriching word vectors with subword "
            "information. Transactions of the Association for Computational Linguistics, 5, 135–146.",
        )
    ],
)


def _by_gensim(trainer: Trainer, settings: Mapping[str, Any]) -> Trainer:
    return replace(
        trainer,
        engine="gensim",
        module="finvec.training.gensim_engine",
        settings={**settings, **_WORD2VEC_RATES, **_AS_GENSIM, **_GENSIM_ONLY},
        memory=_library_memory,
        nanoseconds=lambda settings: 140 * _scores_per_token(settings) * _slowdown(settings),
        software={"en": "gensim", "fi": "gensim-kirjastoa"},
        software_works=[
            Work(
                ["Řehůřek", "Sojka"],
                2010,
                "Řehůřek, R. & Sojka, P. (2010). Software framework for topic modelling with large corpora. In "
                "Proceedings of the LREC 2010 Workshop on New Challenges for NLP Frameworks, 45–50.",
            )
        ],
        libraries=["gensim"],
    )


FASTTEXT_LIBRARY = replace(
    FASTTEXT,
    engine="fasttext",
    module="finvec.training.fasttext_engine",
    settings=_PREDICTING | _FASTTEXT_RATES | _NGRAMS | {"lr_update_rate": 100},
    memory=_library_memory,
    nanoseconds=lambda settings: 140 * _scores_per_token(settings) * _slowdown(settings),
    software={"en": "the fastText library", "fi": "fastText-kirjastoa"},
    libraries=["fasttext-community"],
    seeded=False,
)

# The other methods

SVD_COPIES = 6
"""Dense matrices that randomised SVD holds for each side."""


def _distinct_pairs(settings: "Training", size: CorpusSize) -> float:
    """About how many different pairs of words meet in a window. The numbers are fitted to Finnish prose."""
    return min(size.types**2, 0.4 * size.tokens * settings.window**0.8)


def _ppmi_memory(settings: "Training", size: CorpusSize) -> float:
    bytes_per_pair = 30
    return vector_bytes(SVD_COPIES * size.types, settings.dim) + bytes_per_pair * _distinct_pairs(settings, size)


PPMI = Trainer(
    method="ppmi",
    module="finvec.training.ppmi",
    settings={
        "window": 5,
        "smoothing": Setting(
            0.75,
            Annotated[float, Field(gt=0, le=1)],
            "Context counts are raised to this power.",
            {"en": "smoothing of context counts", "fi": "kontekstien määrien tasoitus"},
        ),
        "shift": Setting(
            1.0,
            Annotated[float, Field(ge=1)],
            "The logarithm of this is subtracted from PMI.",
            {"en": "shift of PMI", "fi": "PMI:n siirto"},
        ),
        "reduction": Setting(
            "svd",
            Literal["svd", "nmf"],
            "How the PPMI matrix is factorised.",
            {"en": "factorisation", "fi": "matriisihajotelma"},
        ),
    },
    memory=_ppmi_memory,
    nanoseconds=lambda settings: 2500 * _slowdown(settings),
    title="PPMI",
    description={
        "en": "a factorised matrix of positive pointwise mutual information",
        "fi": "positiivisen pisteittäisen keskinäisinformaation matriisihajotelma",
    },
    works=[
        Work(
            ["Levy", "Goldberg", "Dagan"],
            2015,
            "Levy, O., Goldberg, Y. & Dagan, I. (2015). Improving distributional similarity with lessons learned from "
            "word embeddings. Transactions of the Association for Computational Linguistics, 3, 211–225.",
        )
    ],
    libraries=["scipy", "scikit-learn"],
    has_context=True,
)


def _lsa_memory(settings: "Training", size: CorpusSize) -> float:
    bytes_per_token, passages = 25, size.tokens / settings.passage
    return vector_bytes(SVD_COPIES * (size.types + passages), settings.dim) + bytes_per_token * size.tokens


LSA = Trainer(
    method="lsa",
    module="finvec.training.lsa",
    settings={
        "passage": Setting(
            200,
            Annotated[int, Field(ge=2)],
            "Longer documents are cut into passages of this many words.",
            {"en": "words in a passage", "fi": "sanoja katkelmassa"},
        )
    },
    memory=_lsa_memory,
    nanoseconds=lambda settings: 2500 * _slowdown(settings),
    title="LSA",
    description={"en": "a latent semantic analysis", "fi": "latentti semanttinen analyysi"},
    works=[
        Work(
            ["Deerwester", "Dumais", "Furnas"],
            1990,
            "Deerwester, S., Dumais, S. T., Furnas, G. W., Landauer, T. K. & Harshman, R. (1990). Indexing by latent "
            "semantic analysis. Journal of the American Society for Information Science, 41(6), 391–407.",
        )
    ],
    libraries=["scipy", "scikit-learn"],
    reads_documents=True,
)


def _glove_memory(settings: "Training", size: CorpusSize) -> float:
    vectors_per_word = 4  # word, context, their sum, and the copy that is saved
    bytes_per_pair = 20
    return vector_bytes(vectors_per_word * size.types, settings.dim) + bytes_per_pair * _distinct_pairs(settings, size)


GLOVE = Trainer(
    method="glove",
    module="finvec.training.glove",
    settings={
        "window": 5,
        "epochs": 15,
        "learning_rate": 0.05,
        "x_max": Setting(
            10.0,
            Annotated[float, Field(gt=0)],
            "Pairs seen less often than this weigh less.",
            {"en": "count of full weight", "fi": "täyden painon raja"},
        ),
    },
    memory=_glove_memory,
    nanoseconds=lambda settings: 400 * settings.epochs * _slowdown(settings),
    title="GloVe",
    description={"en": "a GloVe model", "fi": "GloVe-malli"},
    works=[
        Work(
            ["Pennington", "Socher", "Manning"],
            2014,
            "Pennington, J., Socher, R. & Manning, C. D. (2014). GloVe: global vectors for word representation. In "
            "Proceedings of the 2014 Conference on Empirical Methods in Natural Language Processing, 1532–1543.",
        )
    ],
    libraries=["numba"],
)

NNLM = Trainer(
    method="nnlm",
    module="finvec.training.nnlm",
    settings={
        "window": 4,
        "negative": 64,
        "epochs": 2,
        "learning_rate": 0.1,
        "hidden": Setting(
            100,
            Annotated[int, Field(ge=1, le=10_000)],
            "Units in the hidden layer.",
            {"en": "hidden units", "fi": "piiloyksiköitä"},
        ),
    },
    memory=lambda settings, size: vector_bytes(size.types, 2 * settings.dim + settings.hidden),
    nanoseconds=lambda settings: 40 * settings.epochs * (settings.negative + 1) * _slowdown(settings),
    title="NNLM",
    description={"en": "a feed-forward neural language model", "fi": "eteenpäin syöttävä neuroverkkokielimalli"},
    works=[
        Work(
            ["Bengio", "Ducharme", "Vincent"],
            2003,
            "Bengio, Y., Ducharme, R., Vincent, P. & Jauvin, C. (2003). A neural probabilistic language model. Journal "
            "of Machine Learning Research, 3, 1137–1155.",
        )
    ],
    libraries=["numba"],
    threaded=False,  # every example moves the whole hidden layer, so a second thread's steps are stale, and do harm
)

TRAINERS = [
    WORD2VEC,
    _by_gensim(WORD2VEC, _PREDICTING),
    FASTTEXT,
    FASTTEXT_LIBRARY,
    _by_gensim(FASTTEXT, _PREDICTING | _NGRAMS),
    PPMI,
    LSA,
    GLOVE,
    NNLM,
]

OWN_SETTINGS = {
    name: setting for trainer in TRAINERS for name, setting in trainer.settings.items() if isinstance(setting, Setting)
}
"""The settings that the entries add to the config."""


def trainer_for(method: str, engine: str | None = None) -> Trainer:
    """The entry of a method with an engine, or else with its default one."""
    trainers = [trainer for trainer in TRAINERS if trainer.method == method]
    if not trainers:
        raise ValueError(f"unknown method '{method}'. {suggest(method, {trainer.method for trainer in TRAINERS})}")
    for trainer in trainers:
        if engine in (None, trainer.engine):
            return trainer
    engines = [trainer.engine for trainer in trainers if trainer.engine]
    allowed = f"Allowed: {', '.join(engines)}." if engines else "Leave `engine` out."
    raise ValueError(f"engine '{engine}' does not train method '{method}'. {allowed}")


def trainer_of(settings: "Training") -> Trainer:
    return trainer_for(settings.method, settings.engine)
