"""All that a study found. The tables, figures and page are computed from this alone."""

from dataclasses import dataclass, field
from functools import cached_property

from pydantic import BaseModel

from finvec.config.model_id import ModelId
from finvec.config.schema.study import REFERENCES, Run, Study
from finvec.corpus.tokenized import CorpusStats
from finvec.evaluation.examiner import baseline_ranks
from finvec.evaluation.outcomes import BASELINES, Ranks
from finvec.evaluation.tests.items import Test
from finvec.report.examples import Answers
from finvec.usage.drift.findings import Findings
from finvec.vectors.card import Card


class ReferenceStatus(BaseModel):
    source: str
    """The name of the reference's file, or its address."""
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

    @cached_property
    def baselines(self) -> list[ModelId]:
        """The methods without word vectors that some test sets beside the models."""
        return list(dict.fromkeys(model for test in self.tests for model in baseline_ranks(test)))

    def examined(self, test: Test) -> dict[ModelId, Ranks]:
        """What each run, and each of the test's baselines, made of one of the tests."""
        place = [known.name for known in self.tests].index(test.name)
        return {run.id: self.ranks[run.id][place] for run in self.runs} | baseline_ranks(test)

    @property
    def synthetic(self) -> bool:
        return any(source.synthetic for stats in self.corpora.values() for source in stats.sources)

    @cached_property
    def _has_several_corpora(self) -> bool:
        return len({run.corpus for run in self.runs} - {REFERENCES}) > 1

    def short_name(self, model: ModelId) -> str:
        """A model's name in the config, with its corpus where there are several."""
        return str(model) if self._has_several_corpora and model.corpus not in (REFERENCES, BASELINES) else model.model

    @cached_property
    def _runs_by_id(self) -> dict[ModelId, Run]:
        return {model: run for run in self.study.runs() for model in (run.id, run.configuration_id)}

    def label(self, model: ModelId, run: Run | None = None) -> str:
        """What a reader sees a run or a configuration called. For a series of them, `run` is one that is in it."""
        run = run or self._runs_by_id.get(model)
        label = self.study.figures.model_label(self.study, model, run) if run else None
        return label or self.short_name(model._replace(corpus=self._shown_corpus(model.corpus)))

    def _shown_corpus(self, name: str) -> str:
        return name if name in (REFERENCES, BASELINES) else self.corpus_label(name)

    def corpus_label(self, name: str) -> str:
        return self.study.figures.corpus_label(self.study, name)

    def entry_label(self, name: str) -> str:
        """What a reader sees an entry of the config's `models` called: its own label, or that of its only model."""
        models = {run.configuration_id for run in self.runs if run.point and run.point.model.name == name}
        labels = [self.study.figures.model_label(self.study, model, self._runs_by_id[model]) for model in models]
        return (labels[0] if len(labels) == 1 else None) or self.study.figures.labels.get(name, name)
