"""The whole of a config."""

from collections import Counter
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from finvec.config.known import KNOWN_REFERENCES, KNOWN_TESTS
from finvec.config.model_id import ModelId
from finvec.config.schema.base import Name, Section, Sha256, Strings, Url
from finvec.config.schema.corpora import GridCorpus
from finvec.config.schema.models import GridPoint
from finvec.config.sums import parse_sum
from finvec.errors import FinvecError, suggest

REFERENCES = "references"
"""What stands for the corpus of vectors that were trained elsewhere."""

Word = Annotated[str, BeforeValidator(lambda value: "null" if value is None else value)]


class Remote(Section):
    name: Name
    """A known name, or any name beside a `path` or `url`."""
    path: str | None = None
    """A local file, which also stands in for a known name's download."""
    url: Url | None = None
    """A file to download."""
    sha256: Sha256 | None = None
    """The checksum of that download."""

    def require_source(self, known: dict[str, Any]) -> Self:
        if self.path and self.url:
            raise ValueError("has both `path` and `url`. Give one.")
        if not (self.path or self.url or self.name in known):
            raise ValueError(f"'{self.name}' needs a `path` or `url`, or a known name. {suggest(self.name, known)}")
        return self


class Test(Remote):
    """A test that every model is scored on."""

    task: Literal["pairs", "similarity", "analogy", "intrusion"] | None = None
    """What the file holds, if its columns do not show it."""
    columns: Strings | None = None
    """The columns to use, by name or by number from 1, if the file can be read in several ways."""
    top: int | None = Field(default=None, ge=1)
    """N: the neighbours that count. Unless set, 5 in a section named synonym, 1 for analogies, otherwise 10."""

    @model_validator(mode="after")
    def _has_source(self) -> Self:
        return self.require_source(KNOWN_TESTS)


class Reference(Remote):
    """Vectors trained elsewhere: word2vec text or binary, fastText `.bin`, a model folder, or a pretrained model."""

    encoding: str | None = None
    """The encoding of the file's words, if not UTF-8."""
    spacy: str | None = None
    """An installed spaCy pipeline, or its folder. Needs the extra `spacy`."""
    transformer: str | None = None
    """A sentence-transformers model, by its name or folder. Needs the extra `transformers`."""
    corpus: str | None = None
    """The corpus whose commonest words such a model ranks, since it has no word list; the first unless set."""
    candidates: int = Field(default=40_000, ge=1)
    """How many of those words."""

    @property
    def pretrained(self) -> str | None:
        return self.spacy or self.transformer

    @model_validator(mode="after")
    def _has_source(self) -> Self:
        if not self.pretrained:
            if self.model_fields_set & {"corpus", "candidates"}:
                raise ValueError("`corpus` and `candidates` go with `spacy` or `transformer`.")
            return self.require_source(KNOWN_REFERENCES)
        if self.path or self.url or (self.spacy and self.transformer):
            raise ValueError("give only one of `path`, `url`, `spacy` and `transformer`.")
        return self


class WordMap(Section):
    """A PCA map of some words."""

    name: Name
    """The figure is `figures/map-NAME`."""
    words: list[Word] = Field(max_length=200)
    """The words to draw."""


class Analogy(Section):
    """A sum of words to show."""

    expression: str
    """Such as `helsinki + japani - suomi`."""
    thesis: str | None = None
    """The answer that the thesis published."""

    @model_validator(mode="after")
    def _is_a_sum(self) -> Self:
        try:
            parse_sum(self.expression)
        except FinvecError as error:
            raise ValueError(error) from None
        return self


class Examples(Section):
    """Words to show from the models."""

    model: str | None = None
    """The model on the maps, as `MODEL` or `CORPUS/MODEL`; the first unless set."""
    neighbours: list[Word] = Field(default=[])
    """Words whose ten neighbours are listed for each model."""
    analogies: list[Analogy] = Field(default=[])
    """Sums that each model answers."""
    maps: list[WordMap] = Field(default=[])
    """Maps to draw."""


class Drift(Section):
    """A comparison of how two corpora use their words."""

    name: Name
    """The table is `tables/drift-NAME`."""
    between: list[str] = Field(min_length=2, max_length=2)
    """The two corpora. They must have the same token options, except for `max_words` and `seed`."""
    words: list[Word] = Field(default=[])
    """Words to follow, whether or not they changed."""
    min_count: int | None = Field(default=None, ge=5)
    """Test the words that occur this often on each side. Unless set, 20, rising to 50 at 2M words a side."""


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
    tests: list[Test] = Field(default=[])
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
    drift: list[Drift] = Field(default=[])
    """Pairs of corpora to test for words that they use differently."""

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
            _require_known(f"corpora '{corpus.entry}': combine", corpus.combine or [], sources)
        for point in self.models:
            _require_known(f"models '{point.model.name}': corpus", point.model.corpus or [], corpora | entries)
        for drift in self.drift:
            _require_known(f"drift '{drift.name}': between", drift.between, corpora)
            _require_comparable(f"drift '{drift.name}'", *map(self.corpus, drift.between))
        for reference in self.references:
            if reference.pretrained and not corpora:
                raise ValueError(f"references '{reference.name}': has no word list, so it needs a corpus to rank.")
            if reference.corpus:
                _require_known(f"references '{reference.name}': corpus", [reference.corpus], corpora)
        if self.select:
            _require_known("select", [self.select.partition("/")[0]], {test.name for test in self.tests})
        self._require_one_model("baseline", self.baseline)
        self._require_one_model("examples.model", self.examples.model)
        return self

    def _require_one_model(self, key: str, wanted: str | None) -> None:
        if wanted is None:
            return
        found = {str(run.configuration_id) for run in self.runs() if run.is_called(wanted)}
        if len(found) != 1:
            options = found or {str(run.configuration_id) for run in self.runs()}
            raise ValueError(f"{key}: '{wanted}' names {len(found)} models, not one. {suggest(wanted, options)}")


def _require_known(place: str, names: list[str], known: set[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place}: found '{name}'. {suggest(name, known)}")


def _require_comparable(place: str, first: GridCorpus, second: GridCorpus) -> None:
    """A test of drift needs two different texts that were made into words in one way."""
    shared = set(first.combine or [first.entry]) & set(second.combine or [second.entry])
    if shared:
        raise ValueError(f"{place}: both sides have the text of '{min(shared)}'. Compare two different texts.")
    for key in [*sorted(first.token_options().without_sample().model_fields_set), "lemma_overrides"]:
        if getattr(first, key) != getattr(second, key):
            raise ValueError(
                f"{place}: `{key}` is {getattr(first, key)} in '{first.name}' and {getattr(second, key)} in "
                f"'{second.name}', which would itself look like a change. Give both the same value."
            )
