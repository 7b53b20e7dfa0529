"""The settings of one training, with every default filled in."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, SerializerFunctionWrapHandler, create_model, model_serializer

from finvec.config.trainers import OWN_SETTINGS


class _SharedSettings(BaseModel):
    """The settings that several trainers take, each with a neutral value for the trainers that do not."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    method: str
    """Any text, so that a model opens even where its method is not installed."""
    engine: str | None = None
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


_own_fields: dict[str, Any] = {name: (setting.allowed, setting.default) for name, setting in OWN_SETTINGS.items()}
_OwnSettings: Any = create_model("_OwnSettings", __config__=_SharedSettings.model_config, **_own_fields)


class Training(_OwnSettings, _SharedSettings):
    """What a trainer is told. docs/config.md says what each setting means, and which methods take it.

    A setting that the method does not take is left out of model cards and of the training's key, so a new setting
    makes no stored training look different.
    """

    @model_serializer(mode="wrap")
    def _only_those_in_force(self, serialize: SerializerFunctionWrapHandler) -> dict[str, object]:
        return {key: value for key, value in serialize(self).items() if key in self.model_fields_set}
