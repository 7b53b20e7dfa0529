"""All that a study found. The tables, figures and page are computed from this alone."""

from dataclasses import dataclass, field
from functools import cached_property

from pydantic import BaseModel

from finvec.config.model_id import ModelId
from finvec.config.schema.study import REFERENCES, Run, Study
from finvec.corpus.tokenized import CorpusStats
from finvec.evaluation.tasks.outcomes import Ranks
from finvec.evaluation.tests.items import Test
from finvec.report.examples import Answers
from finvec.usage.drift.findings import Findings
from finvec.vectors.card import Card


class ReferenceStatus(BaseModel):
    source: str
    """Its file's name, or its address."""
    error: str | None = None
    """Why it could not be had."""


@dataclass(frozen=True)
class Results:
    study: Study
    tests: list[Test]
    corpora: dict[str, CorpusStats]
    references: dict[str, ReferenceStatus]
    cards: dict[ModelId, Card]
    """For the runs that have vectors."""
    ranks: dict[ModelId, list[Ranks]]
    """For the same runs, in the order of `tests`."""
    examples: Answers
    drift: dict[str, Findings] = field(default_factory=dict)
    """By the name in the config."""

    @cached_property
    def runs(self) -> list[Run]:
        """The runs that have vectors."""
        return [run for run in self.study.runs() if run.id in self.cards]

    @cached_property
    def configurations(self) -> dict[ModelId, list[Run]]:
        """The runs that differ only by seed, together."""
        grouped: dict[ModelId, list[Run]] = {}
        for run in self.runs:
            grouped.setdefault(run.configuration_id, []).append(run)
        return grouped

    def card(self, run: Run) -> Card:
        return self.cards[run.id]

    def examined(self, test: Test) -> dict[ModelId, Ranks]:
        """What each run made of one of the tests."""
        place = [known.name for known in self.tests].index(test.name)
        return {run.id: self.ranks[run.id][place] for run in self.runs}

    @property
    def synthetic(self) -> bool:
        return any(source.synthetic for stats in self.corpora.values() for source in stats.sources)

    @cached_property
    def _has_several_corpora(self) -> bool:
        return len({run.corpus for run in self.runs} - {REFERENCES}) > 1

    def label(self, model: ModelId) -> str:
        """A model's name, with its corpus where there are several."""
        return str(model) if self._has_several_corpora and model.corpus != REFERENCES else model.model
