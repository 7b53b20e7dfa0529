"""The lemma of each word of a corpus, for the protocols that score by lemma."""

from pathlib import Path

from finvec.corpus.tokenized import TokenizedCorpus
from finvec.pipeline.code_hashes import code_hash, lemma_data
from finvec.pipeline.steps.base import Step
from finvec.pipeline.store.cache import Store, key_of

INFLECTIONS = "inflections.tsv"


class GroupInflections(Step):
    """Find the lemma of each word that a corpus gives a model."""

    corpus: Path
    """The corpus's tokens.txt."""
    min_count: int
    """Rarer words are left out."""
    language: str
    """The code of the text's language."""

    @property
    def title(self) -> str:
        return f"group the inflections of {self.corpus.parent.name}"

    def inputs(self) -> list[Path]:
        return [self.corpus]

    def other_data(self) -> object:
        return lemma_data(self.language)

    def write(self, folder: Path, store: Store, threads: int) -> None:
        corpus = TokenizedCorpus(self.corpus.parent)
        options = corpus.stats.options

        def group(draft: Path) -> None:
            from finvec.evaluation.inflections import group_inflections

            words, counts = corpus.vocabulary(self.min_count)
            group_inflections(words, counts, self.language, options, draft / INFLECTIONS, threads)

        text = [self.layout.checksums.of(self.corpus), options.model_dump(), self.min_count, self.language]
        store.take("inflections", key_of(code_hash(__name__), self.other_data(), text), group).copy_to(folder)
