"""What the report calls a study's models, tests and scores. The keys of the config stay in the CSV files."""

from dataclasses import dataclass

from finvec.config.model_id import ModelId
from finvec.corpus.tokenized import Origin
from finvec.evaluation.scores.columns import PERCENT, Column
from finvec.evaluation.tests.items import POOLED, Test
from finvec.report.results import Results
from finvec.report.texts import Texts, texts_in


def places_of(column: Column) -> int:
    """The decimals that a column's scores are shown with."""
    return 1 if column.metric in PERCENT else 3


def kind_of_item(test: Test) -> str:
    """The test's task, or `queries` for a pair test in which a word can have several right answers."""
    has_alternatives = test.task == "pairs" and any(len(item.targets) > 1 for item in test.items)
    return "queries" if has_alternatives else test.task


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
        """A known test's title, or else the name that the user gave."""
        return self.texts.word("test_titles", name) if self.test_named(name).known == name else name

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

    def column(self, column: Column) -> str:
        return self.with_top(self.place(column.test, column.section), column.test, column.section)

    def score(self, value: float, column: Column) -> str:
        """A score in a sentence, with its unit."""
        number = self.texts.number(value, places_of(column))
        return self.texts("format.percent", number=number) if column.metric in PERCENT else number

    def source(self, origin: Origin) -> str:
        """Where some of a corpus's text came from."""
        if origin.synthetic:
            return self.texts("sources.synthetic")
        if origin.wikipedia and origin.date:
            day = f"{origin.date[:4]}-{origin.date[4:6]}-{origin.date[6:]}"
            return self.texts("sources.dump", wiki=origin.wikipedia, date=day)
        return origin.url or origin.files
