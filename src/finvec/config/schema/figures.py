"""The size and font of the figures, and the names that a reader sees for models, corpora and tests."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from pydantic import Field, StringConstraints

from finvec.config.model_id import ModelId
from finvec.config.schema.base import Section, require_known

if TYPE_CHECKING:
    from finvec.config.schema.study import Run, Study

DEFAULT_FONT = "DejaVu Sans"
"""The default font comes with matplotlib, so every machine has it."""
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=120)]


class Figures(Section):
    """How the figures look, and what things are called in them and in the tables. A change here trains nothing."""

    width_cm: float = Field(default=10, ge=8, le=30)
    """The width of every figure. The height follows from the content."""
    font: Label = DEFAULT_FONT
    """A font family that is installed."""
    font_size: float = Field(default=8, ge=6, le=12)
    """In points. All text scales with it."""
    labels: dict[str, Label] = Field(default={})
    """What to call a `MODEL`, `CORPUS/MODEL`, corpus or test. Where names clash, write `corpus:NAME` or `test:NAME`."""

    def test_label(self, name: str) -> str | None:
        """The label of a test, if it has one."""
        return self.labels.get(f"test:{name}") or self.labels.get(name)

    def corpus_label(self, study: "Study", name: str) -> str:
        """The label of a corpus, or else its name. The points of a grid share their entry's, as in "News (seed2)"."""
        entries = sorted({corpus.entry for corpus in study.corpora}, key=len, reverse=True)
        is_named = any(corpus.name == corpus.entry == name for corpus in study.corpora)
        return self._inherited(name, [name] if is_named else [name, *entries], ["corpus:", ""]) or name

    def model_label(self, study: "Study", model: ModelId, run: "Run") -> str | None:
        """The label, if any, of `model`, which is the run, its configuration, or a series that it is in."""
        stems = [model.model, run.configuration, run.point.model.name if run.point else run.model]
        if label := self._inherited(model.model, stems, [f"{model.corpus}/"]):
            return label
        label = self._inherited(model.model, stems, [""])
        if label and model.corpus and len({other.corpus for other in study.runs() if other.model == run.model}) > 1:
            return f"{label}, {self.corpus_label(study, model.corpus)}"
        return label

    def _inherited(self, name: str, stems: Iterable[str], prefixes: list[str]) -> str | None:
        """The label of the first of `stems` that has one, with the rest of `name` in brackets."""
        for stem in stems:
            for prefix in prefixes:
                label = self.labels.get(prefix + stem)
                if label and f"{name}-".startswith(f"{stem}-"):
                    rest = name.removeprefix(stem).lstrip("-")
                    return f"{label} ({rest})" if rest else label
        return None

    def check_labels(self, study: "Study") -> None:
        """Refuse a label that names nothing, and one that would make two things of a kind look the same."""
        if not self.labels:
            return
        runs = study.runs()
        known = set()
        for run in runs:
            names = {run.model, run.configuration, run.point.model.name if run.point else run.model}
            known |= names | {f"{run.corpus}/{name}" for name in names}
        for corpus in study.corpora:
            known |= {corpus.name, corpus.entry, f"corpus:{corpus.name}", f"corpus:{corpus.entry}"}
        for test in study.tests:
            known |= {test.name, f"test:{test.name}"}
        require_known("figures.labels", list(self.labels), known)

        configurations = {run.configuration_id: run for run in runs}.values()
        models = {run.id: self.model_label(study, run.configuration_id, run) for run in configurations}
        unlabelled = {run.configuration for run in configurations if not models[run.id]}
        _require_distinct("models", [*filter(None, models.values()), *unlabelled])
        _require_distinct("corpora", [self.corpus_label(study, corpus.name) for corpus in study.corpora])
        _require_distinct("tests", [self.test_label(test.name) or test.name for test in study.tests])


def _require_distinct(kind: str, labels: list[str]) -> None:
    for label, count in Counter(labels).items():
        if count > 1:
            raise ValueError(f"figures.labels: {count} {kind} would be called '{label}'. Tell them apart.")
