"""Sentences that cite, and the list of what they cited."""

import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path

from finvec.config.known import Work
from finvec.report.texts import Texts

_BIBLIOGRAPHY = Path(__file__).with_name("bibliography.toml")
WORKS = {key: Work(**work) for key, work in tomllib.loads(_BIBLIOGRAPHY.read_text(encoding="utf-8")).items()}


class Writer:
    """Fills in the entries under `[methods]`, where `{cite[holm]}` becomes "Holm, 1979" and is remembered."""

    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self._cited: set[str] = set()

    def __call__(self, key: str, /, **values: object) -> str:
        return self.texts(f"methods.{key}", cite=self, **values)

    def __getitem__(self, key: str) -> str:
        return self.cite(WORKS[key])

    def cite(self, work: Work) -> str:
        """The work as it is named in a sentence. It joins the references."""
        self._cited.add(work.entry)
        return self.texts(
            "format.citation", count=len(work.authors), first=work.authors[0], all=work.authors, year=str(work.year)
        )

    def fill(self, sentence: str, works: Mapping[str, Work], /, **values: object) -> str:
        """A sentence from outside the TOML files, which may cite its own `works` as well as the bibliography's."""
        cited = {key: self.cite(work) for key, work in {**WORKS, **works}.items() if f"{{cite[{key}]}}" in sentence}
        return self.texts.format(sentence, cite=cited, **values)

    def names_in(self, table: str) -> list[str]:
        """The entries of a table under `[methods]`, in their order."""
        return list(self.texts.entry(f"methods.{table}"))

    def references(self) -> list[str]:
        """The works cited so far, in alphabetical order whatever their accents."""
        return sorted(self._cited, key=lambda entry: unicodedata.normalize("NFD", entry))


def sentence(text: str) -> str:
    """The text with a capital at its start and a full stop at its end."""
    return f"{text[:1].upper()}{text[1:]}."
