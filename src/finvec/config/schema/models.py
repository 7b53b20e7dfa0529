"""The settings of a model, and grids of models."""

from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, create_model, model_validator

from finvec.config.schema.base import Name, Section, Strings
from finvec.config.schema.grids import axes_of, combinations, suffix
from finvec.config.schema.recipes import RecipeName, recipe_of
from finvec.config.schema.training import Training
from finvec.config.trainers import FAST_ONLY, OWN_SETTINGS, TRAINERS, Trainer, trainer_for, trainer_of
from finvec.errors import suggest

if TYPE_CHECKING:
    Method = str
    Engine = str
else:
    Method = Literal[*(trainer.method for trainer in TRAINERS)]
    Engine = Literal[*(trainer.engine for trainer in TRAINERS if trainer.engine)]

MOST_FAST_NEGATIVES = 100
MOST_COMPARED = 200_000


def _without_those_off(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value or key not in FAST_ONLY}


def _has_context(settings: Training) -> bool:
    """Whether a training gives each word a context vector. Hierarchical softmax has vectors for nodes instead."""
    return trainer_of(settings).has_context and settings.loss != "hs"


def _fitted(recipe: dict[str, Any], entry: dict[str, Any]) -> dict[str, Any]:
    """A recipe's settings, less those that do not go with the entry's own method, engine or architecture."""
    method = str(entry.get("method", recipe["method"])).lower()
    engine = entry.get("engine", recipe.get("engine") if method == recipe["method"] else None)
    trainer = trainer_for(method, str(engine).lower() if engine else None)
    taken = {"method", *trainer.defaults, *Postprocessing.model_fields}
    if not trainer.has_context:
        taken -= {"add_context"}
    if "max_n" in trainer.defaults:
        taken -= {"add_context", "spelling"}
    if str(entry.get("architecture")).lower() == "skipgram":
        taken -= {"positional"}
    return {key: value for key, value in recipe.items() if key in taken} | {"engine": engine}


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


_own_fields: dict[str, Any] = {
    name: (setting.allowed | None, Field(default=None, description=setting.meaning))
    for name, setting in OWN_SETTINGS.items()
}
_OwnSettings: Any = create_model("_OwnSettings", __base__=Section, **_own_fields)


class Model(Postprocessing, _OwnSettings):
    """One model. In the config, a list in place of a value is a grid axis."""

    name: Name
    """The model's id, to which grid axes are added."""
    recipe: RecipeName | None = None
    """Start from this recipe's settings; what is set here lies over them."""
    method: Method
    """How vectors are learned. A `recipe` has one."""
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

    @property
    def trainer(self) -> Trainer:
        return trainer_for(self.method, self.engine)

    @property
    def chosen_engine(self) -> str | None:
        return self.trainer.engine

    @model_validator(mode="before")
    @classmethod
    def _over_recipe(cls, entry: Any) -> Any:
        recipe = recipe_of(entry).model if isinstance(entry, dict) else None
        return _fitted(recipe, entry) | entry if recipe else entry

    @model_validator(mode="after")
    def _supported(self) -> Self:
        self._check_trainer()
        self._check_training()
        self._check_parts()
        self._check_postprocessing()
        return self

    def _check_trainer(self) -> None:
        """The trainer takes every setting that is given."""
        engine, taken = self.trainer.engine, self.trainer.defaults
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
        if self.add_context and not all(map(_has_context, parts)):
            raise ValueError("`add_context` needs context vectors: those of 'ppmi', or of 'word2vec' with loss 'ns'.")

    def _given(self) -> dict[str, Any]:
        others = {"name", "recipe", "method", "engine", "corpus", "init", "join", *Postprocessing.model_fields}
        return _without_those_off(self.model_dump(exclude=others, exclude_none=True))

    def training(self) -> Training:
        """Every setting in force during training."""
        settings = _without_those_off(self.trainer.defaults) | self._given()
        return Training(method=self.method, engine=self.chosen_engine, **settings)

    def parts(self) -> list[Training]:
        """The training settings of this model and of any that is joined to it."""
        own = self.training()
        if self.join is None:
            return [own]
        shared = {"name": self.name, "min_count": own.min_count, "seed": own.seed}
        misplaced = sorted(
            self.join.keys() & {*shared, "recipe", "corpus", "init", "join", *Postprocessing.model_fields}
        )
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
