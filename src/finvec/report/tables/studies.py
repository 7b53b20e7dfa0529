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
from finvec.report.tables.axes import SEED, GridAxis, grid_axes

COLUMNS = ["series", "value", *WHERE, "metric", "top", "n", "seeds", "score", "sd", "ci_low", "ci_high", "note"]


class SeriesPoint(NamedTuple):
    series: str
    """The line that a configuration is on: those on one line differ only on the axis."""
    label: str
    """What a reader sees that line called."""
    value: object


SeriesPoints = dict[ModelId, SeriesPoint]


def _series(results: Results, run: Run, axis: GridAxis) -> ModelId | None:
    """The run's name without its value on the axis. None if the run is not on that axis."""
    if run.point is None:
        return None
    corpus = results.study.corpus(run.corpus)
    if axis.key not in (corpus.axes if axis.of_corpus else run.point.axes):
        return None
    if axis.of_corpus:
        others = {key: getattr(corpus, key) for key in corpus.axes if key != axis.key}
        return ModelId(corpus.entry + suffix(others), run.configuration)
    point = GridPoint(model=run.point.model, axes=[key for key in run.point.axes if key != axis.key])
    return ModelId(run.corpus, point.configuration)


def _grid_points(results: Results, axis: GridAxis) -> SeriesPoints:
    points = {}
    for model, runs in results.configurations.items():
        if series := _series(results, runs[0], axis):
            label = results.label(series, runs[0])
            points[model] = SeriesPoint(results.short_name(series), label, axis.value(results.study, runs[0]))
    return points


def _corpus_points(results: Results) -> tuple[str, SeriesPoints]:
    """The models that were trained on several corpora: against `words` if only the size differs, else `corpus`."""
    trained = [model for model, runs in results.configurations.items() if runs[0].point]
    corpora_of = Counter(model.model for model in trained)
    repeated = [model for model in trained if corpora_of[model.model] > 1]
    used = {model.corpus: results.corpora[model.corpus] for model in repeated}
    if len({results.study.corpus(name).entry for name in used}) == 1:
        return "corpus", {}  # the points of one grid, whose own axes say more
    labels = {model: results.label(ModelId("", model.model), results.configurations[model][0]) for model in repeated}
    recipes = {(tuple(stats.sources), stats.options.model_dump_json(exclude={"max_words"})) for stats in used.values()}
    sizes = {name: stats.words.kept for name, stats in used.items()}
    if len(recipes) == 1 and len(set(sizes.values())) == len(used):
        return "words", {model: SeriesPoint(model.model, labels[model], sizes[model.corpus]) for model in repeated}
    return "corpus", {model: SeriesPoint(model.model, labels[model], model.corpus) for model in repeated}


def study_frames(results: Results, headlines: Sequence[Standing]) -> dict[str, pd.DataFrame]:
    """The headline scores against each axis that has several values, by the axis's name."""
    axes = {axis.name: _grid_points(results, axis) for axis in grid_axes(results.study) if axis.name != SEED}
    name, points = _corpus_points(results)
    axes[name] = points

    tables = {}
    for name, points in axes.items():
        if len({place.value for place in points.values()}) > 1:
            rows = [
                points[summary.model]._asdict() | summary_row(summary, standing)
                for standing in headlines
                for summary in standing.summaries
                if summary.model in points
            ]
            tables[name] = frame(rows, [*COLUMNS, "label"])
    return tables
