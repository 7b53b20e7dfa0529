"""What every trainer is given."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from finvec.config.schema.training import Training
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.vectors.model import Vectors


@dataclass
class TrainingTask:
    corpus: TokenizedCorpus
    settings: Training
    threads: int
    scratch: Path
    """A folder for checkpoints. It survives a killed run, and only if corpus and settings are the same."""
    label: str = "train"
    init: Vectors | None = None
    """The vectors that training starts from, if not from random ones."""

    @property
    def tokens(self) -> Path:
        return self.corpus.tokens

    @cached_property
    def vocabulary(self) -> tuple[list[str], np.ndarray]:
        """The words that get a vector, and their counts."""
        return self.corpus.vocabulary(self.settings.min_count)

    def diverged(self) -> FinvecError:
        rate = self.settings.learning_rate
        return FinvecError(f"{self.label}: training diverged. Lower `learning_rate`, which is {rate}.")
