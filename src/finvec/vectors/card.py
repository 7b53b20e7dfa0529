"""The model card: a model's name, settings and sources, as `model.json` stores them."""

from pydantic import BaseModel, ConfigDict

from finvec.config.schema.tokens import TokenOptions
from finvec.config.schema.training import Training
from finvec.corpus.tokenized import Origin


class ModelSettings(Training):
    """The settings of a model's first training, of any that is joined to it, and of its post-processing."""

    join: Training | None = None
    center: bool = False
    add_context: bool = False
    spelling: float = 0
    candidates: int | None = None
    hubness: float = 0
    rarity: float = 0


class ScoredOver(BaseModel):
    """The corpus whose commonest words are the candidates of a model that has no word list of its own."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    corpus: str
    candidates: int

    def __str__(self) -> str:
        return f"scored over {self.candidates:,} of the commonest words of the corpus {self.corpus}"


class Card(BaseModel):
    """A model's description. For vectors from elsewhere it has little more than a name."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    name: str = ""
    corpus: str = ""
    language: str = "fi"
    file: str | None = None
    """The file or address that a reference was read from."""
    scored_over: ScoredOver | None = None
    words: int = 0
    settings: ModelSettings | None = None
    tokens: TokenOptions | None = None
    sources: list[Origin] = []
    corpus_sha256: str | None = None
    corpus_words: int | None = None
    seeded: bool | None = None
    """False where the library takes no seed."""
    threads: int | None = None
    train_seconds: float = 0
    loss: list[float] = []
    """By epoch, where the trainer records it."""
    versions: dict[str, str] = {}

    @property
    def has_lemmas(self) -> bool:
        return bool(self.tokens and self.tokens.lemmas)

    @property
    def candidates(self) -> int | None:
        """How many of the commonest words may be offered as neighbours, if not all."""
        if self.scored_over:
            return self.scored_over.candidates
        return self.settings.candidates if self.settings else None
