"""What the report calls a study's models, tests and scores. The keys of the config stay in the CSV files."""

from dataclasses import dataclass

from finvec.config.model_id import ModelId
from finvec.corpus.tokenized import Origin
from finvec.evaluation.metrics import MetricWords, metric_named
from finvec.evaluation.scores.columns import ScoreColumn
from finvec.evaluation.tasks import TaskWords
from finvec.evaluation.tests.items import POOLED, Test
from finvec.report.results import Results
from finvec.report.texts import Texts, texts_in


def has_alternatives(test: Test) -> bool:
    """Whether the test is of pairs in which a word can have several right answers."""
    return test.task == "pairs" and any(len(item.targets) > 1 for item in test.items)


@dataclass(frozen=True)
class Names:
    """The names of one study's things, in its `report_language`."""

    results: Results

    @property
    def texts(self) -> Texts:
        return texts_in(self.results.study.report_language)

    def model(self, model: ModelId) -> str:
        return self.results.label(model)

    def test_named(self, name: str) -> Test:
        return next(test for test in self.results.tests if test.name == name)

    def test(self, name: str) -> str:
        """The test's label, or a known test's title, or else its name in the config."""
        title = self.texts.word("test_titles", name) if self.test_named(name).known == name else name
        return self.results.study.figures.test_label(name) or title

    def task_words(self, test: Test) -> TaskWords:
        return test.kind.words_in(self.texts.language)

    def metric_words(self, metric: str) -> MetricWords:
        return metric_named(metric).words_in(self.texts.language)

    def unit(self, test: Test) -> str:
        """The heading of the test's main score, as in "hits (%)"."""
        return self.task_words(test).score or self.metric_words(test.kind.metric).title

    def items(self, test: Test, count: int) -> str:
        """As in "71 pairs"."""
        if has_alternatives(test):
            return self.texts("items.queries", count=count)
        one, several = self.task_words(test).items
        return f"{self.texts.number(count)} {one if count == 1 else several}"

    def section(self, section: str) -> str:
        return self.texts.word("section_titles", section)

    def place(self, test: str, section: str) -> str:
        """The test, and the section unless that is the whole test."""
        is_whole = section == POOLED and (self.test_named(test).task != "pairs" or self._has_one_section(test))
        return self.test(test) if is_whole else f"{self.test(test)}, {self.section(section)}"

    def _has_one_section(self, test: str) -> bool:
        return len(self.test_named(test).sections()) == 1

    def with_top(self, title: str, test: str, section: str) -> str:
        """The title, and N where it is not plain that only the first answer counts."""
        found = self.test_named(test)
        top = found.top_of(section)
        return self.texts("names.with_top", title=title, top=top) if found.task == "pairs" or top > 1 else title

    def column(self, column: ScoreColumn) -> str:
        return self.with_top(self.place(column.test, column.section), column.test, column.section)

    def score(self, value: float, column: ScoreColumn) -> str:
        """A score in a sentence, with its unit."""
        number = self.texts.number(value, column.kind.places)
        return self.texts("format.percent", number=number) if column.kind.percent else number

    def source(self, origin: Origin) -> str:
        """Where some of a corpus's text came from."""
        if origin.synthetic:
            return self.texts("sources.synthetic")
        if origin.wikipedia and origin.date:
            day = f"{origin.date[:4]}-{origin.date[4:6]}-{origin.date[6:]}"
            return self.texts("sources.dump", wiki=origin.wikipedia, date=day)
        return origin.url or origin.files
