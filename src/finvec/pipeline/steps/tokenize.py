"""From documents to training text."""

from pathlib import Path

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.errors import FinvecError
from finvec.io.files import write_record
from finvec.pipeline.code_hashes import code_hash, lemma_data
from finvec.pipeline.steps.base import Step
from finvec.pipeline.steps.files import read_source_names
from finvec.pipeline.store.cache import Store, key_of
from finvec.pipeline.store.folders import RecordedFolder


class TokenizeCorpus(Step):
    """Make training text of articles, by a corpus's token options."""

    articles: list[Path]
    """The articles.jsonl of each source."""
    options: TokenOptions
    """The token options, as JSON."""
    language: str
    """The code of the text's language."""
    overrides: Path | None = None
    """A list of words and the lemmas to give them."""

    @property
    def title(self) -> str:
        return f"{'lemmatise' if self.options.lemmas is True else 'tokenize'} {self.out.parent.name}"

    def inputs(self) -> list[Path]:
        return self.articles

    def user_paths(self) -> list[str]:
        return [str(self.overrides)] if self.overrides else []

    def other_data(self) -> object:
        if self.options.lemmas is not True:
            return None
        overrides = self.overrides and self.overrides.is_file() and self.layout.checksums.of(self.overrides)
        return [lemma_data(self.language), overrides]

    def key(self, sources: list[Articles]) -> str:
        texts = [self.layout.checksums.of(source.documents_file, source.summary_file) for source in sources]
        return key_of(code_hash(__name__), self.other_data(), self.options.model_dump(), self.language, texts)

    def stored(self, store: Store, threads: int) -> RecordedFolder:
        """The training text in the store, which is made unless it is there."""
        sources = [Articles(path.parent) for path in self.articles]

        def tokenize_sources(draft: Path) -> None:
            from finvec.corpus.lemmas.overrides import read_overrides
            from finvec.corpus.tokens.tokenize import tokenize

            overrides = read_overrides(self.overrides, self.options) if self.overrides else None
            try:
                tokenize(sources, draft, self.language, self.options, threads, overrides)
            except FinvecError as error:
                names = "; ".join(read_source_names(path).origin.files for path in self.articles)
                raise FinvecError(f"{names}: {error}") from None

        return store.take("corpora", self.key(sources), tokenize_sources)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        """Copy the stored text, and add to `stats.json` what its files are called today."""
        self.stored(store, threads).copy_to(folder)
        origins, skipped, notes = [], {}, []
        for path in self.articles:
            names, summary = read_source_names(path), Articles(path.parent).summary
            origins.append(names.origin)
            skipped.update(dict([*names.skipped, *summary.skipped]))
            notes += summary.notes
        corpus = TokenizedCorpus(folder)
        changes = {"sources": origins, "skipped": skipped, "notes": notes}
        write_record(corpus.stats_file, corpus.stats.model_copy(update=changes))
