"""A reference that has no word list: a spaCy pipeline or a sentence-transformers model."""

from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.corpus import Tokenize
from finvec.pipeline.steps.evaluation import ReadTest
from finvec.pipeline.steps.references import ImportReference

if TYPE_CHECKING:
    from finvec.vectors.model import Vectors


@dataclass(frozen=True, kw_only=True)
class ImportPretrained(ImportReference):
    """It is asked for a corpus's commonest words, and for those of the tests and examples."""

    library: Literal["spacy", "transformer"]
    model: str
    """Its name or folder."""
    checksum: str | None
    """That of its folder."""
    tokenize: Tokenize
    candidates: int
    tests: list[ReadTest]
    example_words: list[str]

    def origin(self) -> object:
        installed = [package.version for package in metadata.distributions(name=self.model)]
        corpus = [self.tokenize.place.contents().checksum, self.candidates]
        asked = [[test.key for test in self.tests], self.example_words]
        return [self.library, self.checksum or [self.model, installed], corpus, asked]

    def identity(self) -> object:
        return [super().identity(), self.tokenize.label]

    @property
    def home(self) -> Path:
        return Path(self.model).parent if self.checksum else Path()

    def needs(self) -> list[Step]:
        return [self.tokenize, *self.tests]

    def open(self) -> "Vectors":
        from finvec.vectors.formats.pretrained import from_spacy, from_transformer, word_list

        items = [item for step in self.tests for item in step.test().items]
        asked = [word for item in items for word in item.words + item.targets] + self.example_words
        words = word_list(self.tokenize.corpus, self.tokenize.label, self.candidates, asked)
        return from_spacy(self.model, words) if self.library == "spacy" else from_transformer(self.model, words)
