"""A tidy table for each thing that a study varies: a grid axis of its models or corpora, or the corpus itself."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd

from finvec.config.model_id import ModelId
from finvec.config.schema.grids import suffix
from finvec.config.schema.models import GridPoint
from finvec.config.schema.study import Run
from finvec.evaluation.scores.compare import Standing
from finvec.evaluation.scores.frames import WHERE, frame, summary_row
from finvec.report.results import Results
from finvec.report.tables.axes import SEED, Axis, grid_axes

COLUMNS = ["series", "value", *WHERE, "metric", "top", "n", "seeds", "score", "sd", "ci_low", "ci_high", "note"]


class Place(NamedTuple):
    series: str
    """The line that a configuration is on: those on one line differ only on the axis."""
    value: object


Places = dict[ModelId, Place]


def _series(results: Results, run: Run, axis: Axis) -> str | None:
    """The run's name without its value on the axis. None if the run is not on that axis."""
    if run.point is None:
        return None
    corpus = results.study.corpus(run.corpus)
    if axis.key not in (corpus.axes if axis.of_corpus else run.point.axes):
        return None
    if axis.of_corpus:
        others = {key: getattr(corpus, key) for key in corpus.axes if key != axis.key}
        return results.label(ModelId(corpus.entry + suffix(others), run.configuration))
    point = GridPoint(model=run.point.model, axes=[key for key in run.point.axes if key != axis.key])
    return results.label(ModelId(run.corpus, point.configuration))


def _grid_places(results: Results, axis: Axis) -> Places:
    places = {}
    for model, runs in results.configurations.items():
        if series := _series(results, runs[0], axis):
            places[model] = Place(series, axis.value(results.study, runs[0]))
    return places


def _corpus_places(results: Results) -> tuple[str, Places]:
    """The models that were trained on several corpora: against `words` if only the size differs, else `corpus`."""
    trained = [model for model, runs in results.configurations.items() if runs[0].point]
    corpora_of = Counter(model.model for model in trained)
    repeated = [model for model in trained if corpora_of[model.model] > 1]
    used = {model.corpus: results.corpora[model.corpus] for model in repeated}
    if len({results.study.corpus(name).entry for name in used}) == 1:
        return "corpus", {}  # the points of one grid, whose own axes say more
    recipes = {(tuple(stats.sources), stats.options.model_dump_json(exclude={"max_words"})) for stats in used.values()}
    sizes = {name: stats.words.kept for name, stats in used.items()}
    if len(recipes) == 1 and len(set(sizes.values())) == len(used):
        return "words", {model: Place(model.model, sizes[model.corpus]) for model in repeated}
    return "corpus", {model: Place(model.model, model.corpus) for model in repeated}


def study_frames(results: Results, headlines: Sequence[Standing]) -> dict[str, pd.DataFrame]:
    """The headline scores against each axis that has several values, by the axis's name."""
    axes = {axis.name: _grid_places(results, axis) for axis in grid_axes(results.study) if axis.name != SEED}
    name, places = _corpus_places(results)
    axes[name] = places

    tables = {}
    for name, places in axes.items():
        if len({place.value for place in places.values()}) > 1:
            rows = [
                places[summary.model]._asdict() | summary_row(summary, standing)
                for standing in headlines
                for summary in standing.summaries
                if summary.model in places
            ]
            tables[name] = frame(rows, COLUMNS)
    return tables
