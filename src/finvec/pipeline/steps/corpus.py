"""From files to training text."""

from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from finvec import languages
from finvec.config.schema.reading import Reading
from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import Origin, TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.files import checksum, write_record
from finvec.io.sources import Found, Skipped
from finvec.io.streams import Source
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.inputs import Files
from finvec.pipeline.storage.places import Shown, Stored


def wiki_data() -> list[str]:
    """The checksums of the language data that cleaning reads."""
    return [checksum(path) for path in sorted(languages.FOLDER.glob("*.toml"))]


def lemma_data(language: str) -> list[str]:
    """What the lemmas of a language depend on."""
    return [version("simplemma"), *map(checksum, sorted(languages.FOLDER.glob(f"lemmas/{language}*")))]


@dataclass(frozen=True, kw_only=True)
class Extract(Step):
    """Read files into documents."""

    files: Files
    reading: Reading
    language: str
    origin: Origin
    skipped: list[Skipped]
    """The files that a folder or glob passed over."""

    def identity(self) -> object:
        endings = [Source(path).suffix for path in self.files.paths]
        return [self.files.checksum, endings, self.reading.model_dump(), self.language, wiki_data()]

    @property
    def place(self) -> Stored:
        return self.layout.stored("articles", self.key)

    @property
    def title(self) -> str:
        return f"read {self.origin.files}"

    @property
    def articles(self) -> Articles:
        return Articles(self.place.folder)

    def needs(self) -> list[Step]:
        return self.files.made_by

    def input_bytes(self) -> int:
        return self.files.size()

    def write(self, folder: Path, threads: int) -> None:
        from finvec.corpus.extract import extract

        extract(self.files.paths, folder, self.reading, self.language, threads)
        self.files.require_unchanged(self.layout)

    def log_skipped(self) -> None:
        Found(self.files.paths, self.skipped).log_skipped()


@dataclass(frozen=True, kw_only=True)
class Tokenize(Step):
    """Make training text of documents."""

    sources: list[Extract]
    options: TokenOptions
    language: str
    overrides: dict[str, str]
    """Words, and the lemmas that the user gives them."""
    label: str

    def identity(self) -> object:
        lemmas = [lemma_data(self.language), self.overrides] if self.options.lemmas is True else None
        return [[source.key for source in self.sources], self.options.model_dump(), self.language, lemmas]

    @property
    def place(self) -> Stored:
        return self.layout.stored("corpora", self.key)

    @property
    def title(self) -> str:
        return f"{'lemmatise' if self.options.lemmas is True else 'tokenize'} {self.label}"

    @property
    def corpus(self) -> TokenizedCorpus:
        return TokenizedCorpus(self.place.folder)

    @property
    def origins(self) -> list[Origin]:
        return [source.origin for source in self.sources]

    def needs(self) -> list[Step]:
        return [*self.sources]

    def write(self, folder: Path, threads: int) -> None:
        from finvec.corpus.tokens.tokenize import tokenize

        try:
            articles = [source.articles for source in self.sources]
            tokenize(articles, folder, self.language, self.options, threads, self.overrides)
        except FinvecError as error:
            raise FinvecError(f"{'; '.join(origin.files for origin in self.origins)}: {error}") from None


@dataclass(frozen=True, kw_only=True)
class ShowCorpus(Step):
    """Copy a corpus to its name, and add to `stats.json` what its files are called today."""

    name: str
    tokenize: Tokenize

    def identity(self) -> object:
        names = [(source.origin.model_dump(), source.skipped) for source in self.tokenize.sources]
        return [self.tokenize.place.contents().checksum, self.tokenize.key, names]

    @property
    def place(self) -> Shown:
        return self.layout.corpus(self.name)

    @property
    def title(self) -> str:
        return f"write {self.place.folder}"

    @property
    def corpus(self) -> TokenizedCorpus:
        return TokenizedCorpus(self.place.folder)

    def needs(self) -> list[Step]:
        return [self.tokenize, *self.tokenize.sources]

    def write(self, folder: Path, threads: int) -> None:
        self.tokenize.place.copy_to(folder)
        skipped: dict[str, str] = {}
        notes: list[str] = []
        for source in self.tokenize.sources:
            source.log_skipped()
            skipped.update([*source.skipped, *source.articles.summary.skipped])
            notes += source.articles.summary.notes
        names = {"sources": self.tokenize.origins, "skipped": skipped, "notes": notes}
        write_record(TokenizedCorpus(folder).stats_file, self.tokenize.corpus.stats.model_copy(update=names))
