"""The settings of one training, with every default filled in."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, model_serializer

Method = Literal["word2vec", "fasttext", "ppmi", "lsa", "glove", "nnlm"]
Engine = Literal["fast", "gensim", "fasttext"]


class Training(BaseModel):
    """What a trainer is told. `config.models.Model` says what each setting means, and which methods take it.

    A setting that the method does not take has a neutral value here. It is left out of model cards and of the
    training's key, so a new setting makes no stored training look different.
    """

    model_config = ConfigDict(frozen=True, defer_build=True)

    method: Method
    engine: Engine | None = None
    dim: int
    min_count: int
    seed: int = 1
    architecture: Literal["skipgram", "cbow"] = "skipgram"
    loss: Literal["ns", "hs"] = "ns"
    window: int = 1
    negative: int = 0
    epochs: int = 1
    learning_rate: float = 0
    min_learning_rate: float = 0
    decay: float = 1
    sample: float = 0
    noise_exponent: float = 1
    shrink_windows: bool = False
    positional: bool = False
    weight_decay: float = 0
    min_n: int = 0
    max_n: int = 0
    buckets: int = 0
    cbow_mean: bool = True
    max_vocab: int | None = None
    lr_update_rate: int = 1
    smoothing: float = 1
    shift: float = 1
    reduction: Literal["svd", "nmf"] = "svd"
    passage: int = 1
    x_max: float = 1
    hidden: int = 0

    @property
    def has_context(self) -> bool:
        """Whether the trainer gives each word a context vector too."""
        return self.method == "ppmi" or (self.engine is not None and self.loss == "ns")

    @model_serializer(mode="wrap")
    def _only_those_in_force(self, serialize: SerializerFunctionWrapHandler) -> dict[str, object]:
        return {key: value for key, value in serialize(self).items() if key in self.model_fields_set}
