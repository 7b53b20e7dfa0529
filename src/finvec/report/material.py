"""What the figures, and each section of the page, are made from."""

from dataclasses import dataclass
from functools import cached_property

from finvec.report.names import Names
from finvec.report.parts import Gallery, Picture
from finvec.report.results import Results
from finvec.report.tables.companions import Companions
from finvec.report.tables.compute import Tables
from finvec.report.texts import Texts


@dataclass(frozen=True)
class Scored:
    """A study's results, with the tables that were made of them."""

    results: Results
    tables: Tables

    @property
    def names(self) -> Names:
        return Names(self.results)

    @property
    def texts(self) -> Texts:
        return self.names.texts


@dataclass(frozen=True)
class Material(Scored):
    """The same, with the figures."""

    pictures: dict[str, list[Picture]]
    """By topic."""

    @cached_property
    def companions(self) -> Companions:
        return Companions(self.tables.standings)

    def gallery(self, topic: str) -> Gallery:
        return Gallery(self.pictures.get(topic, []))
