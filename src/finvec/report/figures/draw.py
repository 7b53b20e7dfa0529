"""Which figures a study gets, and from which rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import pandas as pd

from finvec.config.model_id import ModelId
from finvec.config.schema.figures import Figures
from finvec.config.schema.study import Run
from finvec.evaluation.tests.items import Test
from finvec.io.files import write_json
from finvec.parallel import ordered_map
from finvec.progress import progress
from finvec.report.figures import charts, drift_charts, style
from finvec.report.figures.drawing import Drawing
from finvec.report.methods.settings import setting_title
from finvec.report.names import Names
from finvec.report.parts import Picture
from finvec.report.results import Results
from finvec.report.tables.compute import Tables
from finvec.report.tables.headlines import table1_frame
from finvec.report.texts import Texts, texts_in

MOST_LINES = len(style.COLOURS)
MOST_PANELS = 4
MOST_SECTIONS = 12
"""The most that a figure of the headline scores shows."""
ESTIMATE = ["score", "ci_low", "ci_high"]


@dataclass(frozen=True)
class _Planner:
    """Picks the rows and writes the caption of each figure."""

    results: Results
    tables: Tables
    names: Names
    texts: Texts

    @cached_property
    def _looks(self) -> dict[ModelId, tuple[str, int]]:
        """The label and the number of each configuration, of each of its runs, and of each baseline."""
        looks = {model: (self.names.model(model), -at) for at, model in enumerate(self.results.baselines, 1)}
        for number, (configuration, runs) in enumerate(self.results.configurations.items()):
            for model in (configuration, *(run.id for run in runs)):
                looks[model] = self.names.model(configuration), number
        return looks

    def drawings(self) -> Iterator[Drawing]:
        if self.tables.headlines:
            yield self._summary()
            for test in self.results.tests:
                yield self._scores(test)
                yield from self._breakdowns(test)
            for test in self.results.tests:
                yield from self._misses(test)
        yield from self._studies()
        yield from self._loss()
        yield from self._quality_and_time()
        yield from self._maps()
        yield from drift_charts.drawings(self.results)

    def _labelled(self, table: pd.DataFrame) -> pd.DataFrame:
        """The rows of the study's own models, each named by its configuration, which has one look in all figures."""
        looks = [self._looks.get(ModelId(*model)) for model in zip(table["corpus"], table["model"])]
        kept = [look for look in looks if look]
        table = table.loc[[look is not None for look in looks]]
        return table.assign(label=[label for label, _ in kept], number=[number for _, number in kept])

    def _titled(self, table: pd.DataFrame, with_top: bool = True) -> pd.DataFrame:
        """The rows, with the title of their test and section as `panel`."""
        places = list(zip(table["test"], table["section"]))
        titles = {place: self.names.place(*place) for place in set(places)}
        if with_top:
            titles = {place: self.names.with_top(title, *place) for place, title in titles.items()}
        units = {test.name: self.names.unit(test) for test in self.results.tests}
        return table.assign(panel=[titles[place] for place in places], unit=[units[test] for test, _ in places])

    def _few_panels(self, caption: str, table: pd.DataFrame, most: int) -> tuple[str, pd.DataFrame]:
        """The rows of the first panels, and the caption with word of any that were left out."""
        titles = table["panel"].unique() if "panel" in table else []
        if len(titles) <= most:
            return caption, table
        note = self.texts("figures.some_sections", kept=most, total=len(titles))
        return f"{caption} {note}", table[table["panel"].isin(titles[:most])]

    def _readable(
        self, caption: str, table: pd.DataFrame, by: str = "score", most_panels: int = MOST_PANELS
    ) -> tuple[str, pd.DataFrame]:
        """No more lines or panels than a chart can tell apart. The baselines and the highest in `by` are kept."""
        means = table.groupby("label", sort=False)[by].mean().astype(float)
        if len(means) > MOST_LINES:
            means[means.index.isin([self.names.model(model) for model in self.results.baselines])] = float("inf")
            table = table[table["label"].isin(means.nlargest(MOST_LINES).index)]
            caption += " " + self.texts("figures.some_lines", kept=MOST_LINES, total=len(means))
        return self._few_panels(caption, table, most_panels)

    @cached_property
    def _headlines(self) -> pd.DataFrame:
        return self._titled(self._labelled(table1_frame(self.results, self.tables.table1)))

    def _summary(self) -> Drawing:
        table = self._headlines[["corpus", "model", "test", "section", "metric", "top", *ESTIMATE, "label", "number"]]
        table = table.assign(panel=self._headlines["panel"], unit=self._headlines["unit"])
        sentences = [self.texts("figures.summary")]
        sentences += [self.names.metric_words(metric).note for metric in table["metric"].unique()]
        if any(test.task == "pairs" for test in self.results.tests):
            sentences.append(self.texts("figures.summary_top"))
        # Hits and correlations have different scales, so the models are ranked by their places.
        ranked = table.assign(place=table.groupby("panel")["score"].rank(pct=True).fillna(0))
        caption, ranked = self._readable(" ".join(sentences), ranked, "place", MOST_SECTIONS)
        return Drawing("summary", "summary", caption, ranked.drop(columns="place"), charts.summary)

    def _scores(self, test: Test) -> Drawing:
        table = self._headlines[self._headlines["test"] == test.name]
        name = "table1" if test is self.results.tests[0] else f"scores-{test.name}"
        caption = self.texts("figures.scores", test=self.names.test(test.name))
        caption, table = self._few_panels(caption, table, MOST_SECTIONS)
        return Drawing(name, "scores", caption, table, charts.bars)

    def _seed_means(self, table: pd.DataFrame, keys: list[str], values: list[str]) -> pd.DataFrame:
        table = self._labelled(table).dropna(subset=values[0])
        return table.groupby(["label", "number", *keys], sort=False, as_index=False)[values].mean()

    def _breakdowns(self, test: Test) -> Iterator[Drawing]:
        """Each of these tables has rows only for the kinds of test that it applies to."""
        kinds = (
            ("curves", "top", charts.curves, "details"),
            ("frequency", "frequency", charts.against, "details"),
            ("learning", "examples", charts.curves, "scores"),
        )
        for kind, column, chart, topic in kinds:
            rows = self.tables.breakdowns[kind]
            table = self._seed_means(rows[rows["test"] == test.name], ["test", "section", column], ESTIMATE)
            if len(table):
                caption = self.texts(f"figures.{kind}", test=self.names.test(test.name))
                if any(len(runs) > 1 for runs in self.results.configurations.values()):
                    caption += " " + self.texts("figures.seed_means")
                caption, table = self._readable(caption, self._titled(table, with_top=column != "top"))
                draw = partial(chart, column=column, axis_label=self.texts(f"axes.{column}"))
                yield Drawing(f"{kind}-{test.name}", topic, caption, table, draw)

    def _misses(self, test: Test) -> Iterator[Drawing]:
        causes = self.tables.breakdowns["miss-causes"]
        rows = self._labelled(causes[causes["test"] == test.name])
        table = rows.groupby(["number", "label", "cause"], as_index=False)["misses"].sum()
        if len(table):
            seeds = [len(runs) for runs in self.results.configurations.values()]
            table["share"] = 100 * table["misses"] / [seeds[number] * len(test.items) for number in table["number"]]
            caption = self.texts("figures.misses", test=self.names.test(test.name))
            yield Drawing(f"misses-{test.name}", "details", caption, table, charts.causes)

    def _studies(self) -> Iterator[Drawing]:
        for axis, rows in self.tables.studies.items():
            table = self._titled(self._labelled(rows))
            table = table.assign(label=rows["label"], number=table.groupby("series")["number"].transform("min"))
            if axis == "corpus":
                table["value"] = table["value"].map(self.results.corpus_label)
            if len(set(table["number"] % MOST_LINES)) < table["label"].nunique():  # two lines would share a colour
                table["number"] = pd.factorize(table["label"])[0]
            axis_label = setting_title(self.texts, axis)
            chart = partial(charts.against, column="value", axis_label=axis_label)
            for test, of_test in table.dropna(subset="score").groupby("test", sort=False):
                caption = self.texts("figures.study", test=self.names.test(str(test)), axis=axis_label)
                caption, of_test = self._readable(caption, of_test)
                yield Drawing(f"study-{axis}-{test}", "studies", caption, of_test, chart)

    def _loss(self) -> Iterator[Drawing]:
        epochs = [
            (*run.id, epoch, loss)
            for run in self.results.runs
            if run.point
            for epoch, loss in enumerate(self.results.card(run).loss, 1)
        ]
        if epochs:
            rows = pd.DataFrame(epochs, columns=["corpus", "model", "epoch", "loss"])
            caption, table = self._readable(
                self.texts("figures.loss"), self._seed_means(rows, ["epoch"], ["loss"]), "loss"
            )
            yield Drawing("loss", "training", caption, table, charts.losses)

    def _quality_and_time(self) -> Iterator[Drawing]:
        times = [(*run.id, self.results.card(run).train_seconds) for run in self.results.runs if run.point]
        seconds = self._seed_means(pd.DataFrame(times, columns=["corpus", "model", "seconds"]), [], ["seconds"])
        if len(seconds) < 2 or not self.tables.headlines:
            return
        scores = self._headlines.dropna(subset="score").merge(seconds[seconds["seconds"] > 0])
        if scores.empty:
            return
        # The largest section tells the models apart best, and a pair test is preferred.
        of_pairs = scores["test"].isin([test.name for test in self.results.tests if test.task == "pairs"])
        preferred = scores[of_pairs] if of_pairs.any() else scores
        table = scores[scores["panel"] == preferred["panel"].loc[preferred["n"].idxmax()]]
        caption = self.texts("figures.quality_time")
        if len(table) > charts.MOST_NAMED:
            caption += " " + self.texts("figures.some_named")
        yield Drawing("quality-time", "training", caption, table, charts.quality_and_time)

    def _mapped_run(self) -> Run | None:
        """The first run of the model that `examples.model` names, or else of the best model."""
        if name := self.results.study.examples.model:
            return next((run for run in self.results.runs if run.is_called(name)), None)
        return self.results.configurations[self.tables.best_model][0] if self.tables.best_model else None

    def _maps(self) -> Iterator[Drawing]:
        run = self._mapped_run()
        answers = [answer for answer in self.results.examples.maps if run and answer.model == run.id]
        for word_map, answer in zip(self.results.study.examples.maps, answers):
            group_of, model = word_map.group_of_words(), self.names.model(answer.model)
            rows = [(word, *place, group_of[word]) for word, place in zip(answer.words, answer.places)]
            caption = self.texts("figures.map", model=model)
            if answer.missing:
                caption += " " + self.texts("figures.map_lacks", words=answer.missing)
            title = self.texts("axes.map_title", model=model) if word_map.title is None else word_map.title
            chart = partial(charts.word_map, variance=answer.variance, title=title)
            table = pd.DataFrame(rows, columns=["word", "x", "y", "group"])
            yield Drawing(f"map-{answer.name}", "maps", caption, table, chart)


def plan_figures(results: Results, tables: Tables) -> list[Drawing]:
    names = Names(results)
    return list(_Planner(results, tables, names, names.texts).drawings())


def _draw(drawing: Drawing, folder: Path, settings: Figures, language: str, stamp: str) -> Picture:
    with style.styled(settings):
        figure = drawing.chart(drawing.table, texts_in(language))
        style.save(figure, folder / drawing.name, drawing.table.drop(columns=["panel", "unit"], errors="ignore"), stamp)
    return Picture(drawing.name, drawing.caption, (folder / f"{drawing.name}.svg").read_bytes())


def draw_figures(results: Results, tables: Tables, folder: Path, workers: int = 1) -> dict[str, list[Picture]]:
    """Save every figure into `folder`, with `captions.json` as their index, and give them by topic."""
    drawings, texts = plan_figures(results, tables), Names(results).texts
    stamp = texts("figures.synthetic") if results.synthetic else ""
    draw = partial(_draw, folder=folder, settings=results.study.figures, language=texts.language, stamp=stamp)
    drawn = progress("figures", len(drawings), " figures", iterable=ordered_map(draw, iter(drawings), workers))
    pictures: dict[str, list[Picture]] = {}
    for picture, drawing in zip(drawn, drawings):
        pictures.setdefault(drawing.topic, []).append(picture)
    index = [{"name": drawing.name, "topic": drawing.topic, "caption": drawing.caption} for drawing in drawings]
    write_json(folder / "captions.json", index)
    return pictures
