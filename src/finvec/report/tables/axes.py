"""The grid axes of a study, and each run's value on them."""

from typing import NamedTuple

import pandas as pd

from finvec.config.model_id import ModelId
from finvec.config.schema.study import Run, Study

SEED = "seed"


class GridAxis(NamedTuple):
    key: str
    """The config key whose value is a list."""
    of_corpus: bool

    @property
    def name(self) -> str:
        """The axis in tables. Both a corpus and a model have a `seed`."""
        return f"corpus_{SEED}" if self.of_corpus and self.key == SEED else self.key

    def value(self, study: Study, run: Run) -> object:
        """The setting in force in a run, on the grid or not. None for a reference, or a method that lacks it."""
        if run.point is None:
            return None
        if self.of_corpus:
            return getattr(study.corpus(run.corpus), self.key)
        model = run.point.model
        return model.training().model_dump().get(self.key, getattr(model, self.key))


def grid_axes(study: Study) -> list[GridAxis]:
    of_corpora = [GridAxis(key, of_corpus=True) for corpus in study.corpora for key in corpus.axes]
    of_models = [GridAxis(key, of_corpus=False) for point in study.models for key in point.axes]
    return list(dict.fromkeys(of_corpora + of_models))


def with_axes(table: pd.DataFrame, study: Study, by_run: bool) -> pd.DataFrame:
    """`table` with a column for each axis at its end. Its rows are of runs, or else of configurations."""
    runs = {run.id if by_run else run.configuration_id: run for run in study.runs()}
    table = table.copy()
    for axis in grid_axes(study):
        if axis.name == SEED and not by_run:
            continue
        values = {model: axis.value(study, run) for model, run in runs.items()}
        cells = [values.get(ModelId(*names)) for names in zip(table["corpus"], table["model"])]
        name = f"model_{axis.name}" if axis.name in table else axis.name  # comparisons.csv has a `method` already
        table[name] = pd.Series(cells, table.index, dtype=object).convert_dtypes()
    return table
