"""The whole of a config."""

from collections import Counter
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from finvec.config.model_id import ModelId
from finvec.config.schema.base import Name, Section, require_known
from finvec.config.schema.corpora import GridCorpus
from finvec.config.schema.drift import Drift
from finvec.config.schema.examples import Examples
from finvec.config.schema.figures import Figures
from finvec.config.schema.grids import LARGEST_GRID
from finvec.config.schema.models import GridPoint
from finvec.config.schema.references import Reference
from finvec.config.schema.tests import TestEntry
from finvec.errors import suggest

REFERENCES = "references"
"""What stands for the corpus of vectors that were trained elsewhere."""


class Run(NamedTuple):
    """A row of the results: a model on a corpus, or a reference."""

    corpus: str
    model: str
    configuration: str
    point: GridPoint | None = None

    @property
    def id(self) -> ModelId:
        return ModelId(self.corpus, self.model)

    @property
    def configuration_id(self) -> ModelId:
        return ModelId(self.corpus, self.configuration)

    def is_called(self, name: str) -> bool:
        return name in (self.model, str(self.id), self.configuration, str(self.configuration_id))


class Study(Section):
    """The top level of a config."""

    name: Name = "study"
    """The study's folder under `results/studies/`; the config file's stem unless set."""
    language: str = Field(default="fi", pattern=r"^[a-z]{2,12}([-_][a-z]+)*$")
    """A Wikipedia language code."""
    report_language: Literal["en", "fi"] = "en"
    """The language of the report, its tables and its figures."""
    downloads: str = "resources"
    """The folder for downloads. Studies can share one."""
    corpora: list[GridCorpus]
    """The texts to train on."""
    models: list[GridPoint]
    """The models to train on each corpus."""
    tests: list[TestEntry] = Field(default=[])
    """The tests to score each model on."""
    references: list[Reference] = Field(default=[])
    """Others' vectors to score the same way."""
    baseline: str | None = None
    """What the others are compared with, as `MODEL` or `CORPUS/MODEL`; the best in each column unless set."""
    select: str | None = None
    """`TEST/SECTION`, or a test with one section: the best model is chosen there, and reported on the rest."""
    frequent_words: int = Field(default=30_000, ge=1)
    """K: the candidates of the protocols `frequent` and `lemma-frequent`."""
    examples: Examples = Field(default_factory=Examples)
    """Word lists for the maps, analogies and neighbour tables."""
    figures: Figures = Field(default_factory=Figures)
    """The size and font of the figures, and labels for models, corpora and tests."""
    drift: list[Drift] = Field(default=[])
    """Tests of change: between the periods or groups of a corpus, or between two corpora."""

    def runs(self) -> list[Run]:
        trained = [
            Run(corpus.name, point.id, point.configuration, point)
            for corpus in self.corpora
            for point in self.models
            if any(map(corpus.is_called, point.model.corpus or [corpus.name]))
        ]
        return trained + [Run(REFERENCES, reference.name, reference.name) for reference in self.references]

    def corpus(self, name: str) -> GridCorpus:
        """The first corpus that is called so."""
        return next(corpus for corpus in self.corpora if corpus.is_called(name))

    @model_validator(mode="after")
    def _grids_are_within_the_limit(self) -> Self:
        """A model's grid is multiplied by the corpora that it is trained on."""
        points = Counter((point.model.name, tuple(point.model.corpus or ())) for point in self.models)
        for (name, wanted), count in points.items():
            corpora = sum(any(map(corpus.is_called, wanted or [corpus.name])) for corpus in self.corpora)
            if count * corpora > LARGEST_GRID:
                raise ValueError(
                    f"models '{name}': {count:,} settings on {corpora:,} corpora make {count * corpora:,} models. "
                    f"The limit of a grid is {LARGEST_GRID:,}."
                )
        return self

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        if any(corpus.name.casefold() == REFERENCES for corpus in self.corpora):
            raise ValueError(f"corpora: the name '{REFERENCES}' is taken by the references. Choose another.")
        named = {
            "corpora": [corpus.name for corpus in self.corpora],
            "tests": [test.name for test in self.tests],
            "references": [reference.name for reference in self.references],
            "models": [str(run.id) for run in self.runs()],
            "examples.maps": [word_map.name for word_map in self.examples.maps],
            "drift": [drift.name for drift in self.drift],
        }
        for key, names in named.items():
            for name, count in Counter(name.casefold() for name in names).items():
                if count > 1:
                    raise ValueError(f"{key}: '{name}' occurs {count} times. Each needs a name of its own.")
        return self

    @model_validator(mode="after")
    def _names_are_known(self) -> Self:
        corpora = {corpus.name for corpus in self.corpora}
        entries = {corpus.entry for corpus in self.corpora}
        sources = {corpus.entry for corpus in self.corpora if not corpus.combine}
        for corpus in self.corpora:
            require_known(f"corpora '{corpus.entry}': combine", corpus.combine or [], sources)
            if any(self.corpus(part).tokenized != corpus.tokenized for part in corpus.combine or []):
                raise ValueError(f"corpora '{corpus.entry}': combine: it and its parts must agree on `tokenized`.")
        for point in self.models:
            require_known(f"models '{point.model.name}': corpus", point.model.corpus or [], corpora | entries)
        for drift in self.drift:
            drift.check_corpora(self.corpora)
        for reference in self.references:
            if reference.pretrained and not corpora:
                raise ValueError(f"references '{reference.name}': has no word list, so it needs a corpus to rank.")
            if reference.corpus:
                require_known(f"references '{reference.name}': corpus", [reference.corpus], corpora)
        if self.select:
            require_known("select", [self.select.partition("/")[0]], {test.name for test in self.tests})
        self._require_one_model("baseline", self.baseline)
        self._require_one_model("examples.model", self.examples.model)
        self.figures.check_labels(self)
        return self

    def _require_one_model(self, key: str, wanted: str | None) -> None:
        if wanted is None:
            return
        found = {str(run.configuration_id) for run in self.runs() if run.is_called(wanted)}
        if len(found) != 1:
            options = found or {str(run.configuration_id) for run in self.runs()}
            raise ValueError(f"{key}: '{wanted}' names {len(found)} models, not one. {suggest(wanted, options)}")
