"""The settings of a model, each method's defaults, and grids."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from finvec.config.schema.base import Name, Section, Strings
from finvec.config.schema.grids import axes_of, combinations, suffix
from finvec.config.schema.training import Engine, Method, Training
from finvec.errors import suggest

_PREDICT = {"architecture": "skipgram", "loss": "ns", "dim": 100, "window": 5, "negative": 5, "min_count": 5}
_WORD2VEC = {**_PREDICT, "epochs": 5, "learning_rate": 0.025, "sample": 1e-3, "seed": 1}
_FASTTEXT = {**_WORD2VEC, "learning_rate": 0.05, "sample": 1e-4, "min_n": 3, "max_n": 6, "buckets": 2_000_000}
_GENSIM = {"noise_exponent": 0.75, "min_learning_rate": 1e-4, "shrink_windows": True}
_AS_FASTTEXT = {"noise_exponent": 0.5, "min_learning_rate": 0.0, "decay": 1.0}
_GENSIM_ONLY = {"cbow_mean": True, "max_vocab": None}
_FAST_ONLY = {"positional": False, "weight_decay": 0}
"""While off, these count as not set, and are no part of a training's key."""
_OTHER = {"dim": 100, "min_count": 5, "seed": 1}

DEFAULTS: dict[tuple[str, str | None], dict[str, Any]] = {
    # gensim's rate falls more slowly than it states (docs/trainers.md). This `decay` gives the same mean rate.
    ("word2vec", "fast"): _WORD2VEC | _GENSIM | _FAST_ONLY | {"decay": 1.25},
    ("word2vec", "gensim"): _WORD2VEC | _GENSIM | _GENSIM_ONLY,
    ("fasttext", "fast"): _FASTTEXT | _GENSIM | _FAST_ONLY | _AS_FASTTEXT,
    ("fasttext", "fasttext"): _FASTTEXT | {"lr_update_rate": 100},
    ("fasttext", "gensim"): _FASTTEXT | _GENSIM | _GENSIM_ONLY | {"learning_rate": 0.025, "sample": 1e-3},
    ("ppmi", None): _OTHER | {"window": 5, "smoothing": 0.75, "shift": 1.0, "reduction": "svd"},
    ("lsa", None): _OTHER | {"passage": 200},
    ("glove", None): _OTHER | {"window": 5, "epochs": 15, "learning_rate": 0.05, "x_max": 10.0},
    ("nnlm", None): _OTHER | {"window": 4, "hidden": 100, "negative": 64, "epochs": 2, "learning_rate": 0.1},
}
"""The settings that each method and engine takes. Any other is refused."""
MOST_FAST_NEGATIVES = 100
MOST_COMPARED = 200_000


def _without_those_off(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value or key not in _FAST_ONLY}


class Postprocessing(Section):
    """What is done to trained vectors. Changing it never retrains them."""

    center: bool = False
    """Scale the vectors to unit length and subtract their mean."""
    add_context: bool = False
    """Append each word's context vector, and reduce the two to the length of one by PCA. Needs `center`."""
    spelling: float = Field(default=0, ge=0, le=1000)
    """Words that begin or end alike count as this many occurrences of a word, even an unknown one. Needs `center`."""
    candidates: int | None = Field(default=None, ge=1)
    """Offer only this many most frequent words as neighbours. Any word can still be asked about."""
    hubness: float = Field(default=0, ge=0, le=1)
    """Lower each candidate's score by this share of its mean cosine to its own ten neighbours. Needs `candidates`."""
    rarity: float = Field(default=0, ge=0, le=1)
    """Lower the score of a candidate seen n < 200 times by this times ln(200 / n)."""


class Model(Postprocessing):
    """One model. In the config, a list in place of a value is a grid axis."""

    name: Name
    """The model's id, to which grid axes are added."""
    method: Method
    """How vectors are learned."""
    engine: Engine | None = None
    """What trains `word2vec` or `fasttext`; `fast` unless set."""
    corpus: Strings | None = None
    """The corpora to train on; all unless set. Not a grid axis."""
    init: str | None = None
    """A model folder or vectors file that training starts from (engine `fast`). It must have the same `dim`."""
    join: dict[str, Any] | None = None
    """The training settings of a second model, whose vectors are appended. It shares `min_count` and `seed`."""
    architecture: Literal["skipgram", "cbow"] | None = None
    """Predict the context from the word, or the word from its context."""
    loss: Literal["ns", "hs"] | None = None
    """Negative sampling, or hierarchical softmax (engines `gensim` and `fasttext`)."""
    dim: int | None = Field(default=None, ge=1, le=10_000)
    """Length of a vector."""
    window: int | None = Field(default=None, ge=1, le=1000)
    """Context words on each side; for `nnlm`, preceding words."""
    negative: int | None = Field(default=None, ge=1, le=1000)
    """Noise words for each prediction."""
    min_count: int | None = Field(default=None, ge=1)
    """Rarer words get no vector."""
    epochs: int | None = Field(default=None, ge=1, le=10_000)
    """Passes over the corpus."""
    learning_rate: float | None = Field(default=None, gt=0)
    """The step size at the start."""
    min_learning_rate: float | None = Field(default=None, ge=0)
    """The step size at the end."""
    decay: float | None = Field(default=None, gt=0, le=10)
    """The step size falls with this power of the progress: 1 is a straight line, and 2 stays high for longer."""
    sample: float | None = Field(default=None, ge=0, lt=1)
    """Words more frequent than this share are thinned out; 0 keeps all."""
    noise_exponent: float | None = Field(default=None, ge=-2, le=2)
    """Noise words are drawn in proportion to their count to this power."""
    shrink_windows: bool | None = None
    """Draw each word's window size between 1 and `window`."""
    positional: bool | None = None
    """Let some dimensions learn from the nearest words alone, and others from the whole window. For `cbow`."""
    weight_decay: float | None = Field(default=None, ge=0, le=1)
    """A vector shrinks by this times the step size whenever its word is met."""
    seed: int | None = Field(default=None, ge=0, lt=2**31)
    """Models that differ only by seed are one configuration. Engine `fasttext` is unseeded: it just repeats."""
    min_n: int | None = Field(default=None, ge=0, le=20)
    """Shortest character n-gram."""
    max_n: int | None = Field(default=None, ge=0, le=20)
    """Longest character n-gram; 0 turns n-grams off."""
    buckets: int | None = Field(default=None, ge=1, lt=2**30)
    """Rows that n-grams are hashed into."""
    cbow_mean: bool | None = None
    """Average the context, rather than sum it."""
    max_vocab: int | None = Field(default=None, ge=1)
    """Raise `min_count` until at most this many words remain."""
    lr_update_rate: int | None = Field(default=None, ge=1)
    """Words between changes of the step size."""
    smoothing: float | None = Field(default=None, gt=0, le=1)
    """Context counts are raised to this power."""
    shift: float | None = Field(default=None, ge=1)
    """The logarithm of this is subtracted from PMI."""
    reduction: Literal["svd", "nmf"] | None = None
    """How the PPMI matrix is factorised."""
    passage: int | None = Field(default=None, ge=2)
    """Longer documents are cut into passages of this many words."""
    x_max: float | None = Field(default=None, gt=0)
    """Pairs seen less often than this weigh less."""
    hidden: int | None = Field(default=None, ge=1, le=10_000)
    """Units in the hidden layer."""

    @property
    def chosen_engine(self) -> Engine | None:
        return self.engine or ("fast" if (self.method, "fast") in DEFAULTS else None)

    @model_validator(mode="after")
    def _supported(self) -> Self:
        self._check_trainer()
        self._check_training()
        self._check_parts()
        self._check_postprocessing()
        return self

    def _check_trainer(self) -> None:
        """The engine trains the method, and takes every setting that is given."""
        engines = [engine for method, engine in DEFAULTS if method == self.method]
        engine = self.chosen_engine
        if engine not in engines:
            allowed = f"Allowed: {', '.join(map(str, engines))}." if any(engines) else "Leave `engine` out."
            raise ValueError(f"engine '{self.engine}' does not train method '{self.method}'. {allowed}")
        taken = DEFAULTS[self.method, engine]
        for key, value in self._given().items():
            if key not in taken:
                trainer = f"method '{self.method}'" + (f" with engine '{engine}'" if engine else "")
                raise ValueError(f"{trainer} does not support '{key}' (set to {value!r}). {suggest(key, taken)}")

    def _check_training(self) -> None:
        settings = self.training()
        if settings.loss == "hs" and settings.engine == "fast":
            raise ValueError("engine 'fast' does not support loss 'hs'. Set `engine: gensim` or `engine: fasttext`.")
        if settings.loss == "hs" and (self.negative or self.noise_exponent):
            raise ValueError("loss 'hs' draws no noise words. Leave out `negative` and `noise_exponent`.")
        if settings.engine == "fast" and settings.negative > MOST_FAST_NEGATIVES:
            raise ValueError(f"negative is {self.negative}. Allowed with engine 'fast': 1 to {MOST_FAST_NEGATIVES}.")
        if settings.max_n and not 1 <= settings.min_n <= settings.max_n:
            raise ValueError(f"min_n is {settings.min_n}. Allowed: 1 to max_n, which is {settings.max_n}.")
        if settings.positional and settings.architecture != "cbow":
            raise ValueError("`positional` needs `architecture: cbow`. For skip-gram, set `positional: false`.")

    def _check_parts(self) -> None:
        parts = self.parts()
        if sum(1 for part in parts if part.max_n) > 1:
            raise ValueError("only one of a model and its `join` may have n-grams.")
        if self.init and any(part.engine != "fast" for part in parts):
            raise ValueError("`init` needs the method 'word2vec' or 'fasttext' with the engine 'fast'.")

    def _check_postprocessing(self) -> None:
        parts = self.parts()
        if self.hubness and not (self.candidates and self.candidates <= MOST_COMPARED):
            raise ValueError(
                f"`hubness` compares all candidates with each other. Set `candidates` to {MOST_COMPARED} or fewer."
            )
        if self.add_context or self.spelling:
            if not self.center:
                raise ValueError("`add_context` and `spelling` need `center: true`.")
            if any(part.max_n for part in parts):
                raise ValueError("a model with n-grams needs `add_context: false` and `spelling: 0`.")
        if self.add_context and not all(part.has_context for part in parts):
            raise ValueError("`add_context` needs context vectors: those of 'ppmi', or of 'word2vec' with loss 'ns'.")

    def _given(self) -> dict[str, Any]:
        others = {"name", "method", "engine", "corpus", "init", "join", *Postprocessing.model_fields}
        return _without_those_off(self.model_dump(exclude=others, exclude_none=True))

    def training(self) -> Training:
        """Every setting in force during training."""
        settings = _without_those_off(DEFAULTS[self.method, self.chosen_engine]) | self._given()
        return Training(method=self.method, engine=self.chosen_engine, **settings)

    def parts(self) -> list[Training]:
        """The training settings of this model and of any that is joined to it."""
        own = self.training()
        if self.join is None:
            return [own]
        shared = {"name": self.name, "min_count": own.min_count, "seed": own.seed}
        misplaced = sorted(self.join.keys() & {*shared, "corpus", "init", "join", *Postprocessing.model_fields})
        if misplaced:
            raise ValueError(f"`{misplaced[0]}` belongs to the model, not to its `join`.")
        return [own, Model.model_validate(self.join | shared).training()]

    def postprocessing(self) -> Postprocessing:
        return Postprocessing(**self.model_dump(include=set(Postprocessing.model_fields)))


class GridPoint(Section):
    """A model, and where it stands in its entry's grid."""

    model: Model
    axes: list[str]

    def _id(self, axes: list[str]) -> str:
        return self.model.name + suffix({axis: getattr(self.model, axis) for axis in axes})

    @property
    def id(self) -> str:
        return self._id(self.axes)

    @property
    def configuration(self) -> str:
        """The id that all seeds of this model share."""
        return self._id([axis for axis in self.axes if axis != "seed"])


def expand(entry: dict[str, Any]) -> list[GridPoint]:
    """One model for each combination of an entry's lists."""
    axes = axes_of(entry, entry.keys() - {"corpus", "name", "init", "join"})
    return [GridPoint(model=Model.model_validate(point), axes=axes) for point in combinations(entry, axes)]
