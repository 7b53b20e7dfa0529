"""Sentences that cite, and the list of what they cited."""

import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path
from string import ascii_lowercase

from finvec.config.known import Work
from finvec.report.texts import Texts

_BIBLIOGRAPHY = Path(__file__).with_name("bibliography.toml")
WORKS = {key: Work(**work) for key, work in tomllib.loads(_BIBLIOGRAPHY.read_text(encoding="utf-8")).items()}


class MethodsWriter:
    """Fills in the entries under `[methods]`, where `{cite[holm]}` becomes "Holm, 1979" and is remembered.

    Of the works `ahead`, which the text is going to cite, those that would look the same become 2013a and 2013b.
    """

    def __init__(self, texts: Texts, ahead: Collection[Work] = ()) -> None:
        self.texts = texts
        self.cited: dict[str, Work] = {}
        """By their entries."""
        self._ahead = ahead

    def __call__(self, key: str, /, **values: object) -> str:
        return self.texts(f"methods.{key}", cite=self, **values)

    def __getitem__(self, key: str) -> str:
        return self.cite(WORKS[key])

    def cite(self, work: Work) -> str:
        """The work as it is named in a sentence. It joins the references."""
        self.cited[work.entry] = work
        return self._short(work, self._year(work))

    def _short(self, work: Work, year: object) -> str:
        authors = work.authors
        return self.texts("format.citation", count=len(authors), first=authors[0], all=authors, year=str(year))

    def _year(self, work: Work) -> str:
        short = self._short(work, work.year)
        alike = sorted(other.entry for other in self._ahead if self._short(other, other.year) == short)
        return f"{work.year}{ascii_lowercase[alike.index(work.entry)] if len(alike) > 1 else ''}"

    def fill(self, sentence: str, works: Mapping[str, Work], /, **values: object) -> str:
        """A sentence from outside the TOML files, which may cite its own `works` as well as the bibliography's."""
        cited = {key: self.cite(work) for key, work in {**WORKS, **works}.items() if f"{{cite[{key}]}}" in sentence}
        return self.texts.format(sentence, cite=cited, **values)

    def names_in(self, table: str) -> list[str]:
        """The entries of a table under `[methods]`, in their order."""
        return list(self.texts.entry(f"methods.{table}"))

    def references(self) -> list[str]:
        """The works cited so far, in alphabetical order whatever their accents."""
        entries = [entry.replace(f"({work.year})", f"({self._year(work)})") for entry, work in self.cited.items()]
        return sorted(entries, key=lambda entry: unicodedata.normalize("NFD", entry))


def sentence(text: str) -> str:
    """The text with a capital at its start and a full stop at its end."""
    return f"{text[:1].upper()}{text[1:]}."
