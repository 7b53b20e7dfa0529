"""What each section of the page is made from."""

from dataclasses import dataclass

from finvec.report.names import Names
from finvec.report.parts import Gallery, Picture
from finvec.report.results import Results
from finvec.report.tables.compute import Tables
from finvec.report.texts import Texts


@dataclass(frozen=True)
class ReportContent:
    """A study's results, with the tables and figures that were made of them."""

    results: Results
    tables: Tables
    pictures: dict[str, list[Picture]]
    """By topic."""

    @property
    def names(self) -> Names:
        return Names(self.results)

    @property
    def texts(self) -> Texts:
        return self.names.texts

    def gallery(self, topic: str) -> Gallery:
        return Gallery(self.pictures.get(topic, []))
