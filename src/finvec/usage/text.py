"""The joint text of two corpora as word numbers, and where each word occurs on each side."""

import itertools
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.corpus.tokens.sample import Lines, sample
from finvec.corpus.tokens.tokenize import split_documents
from finvec.progress import progress
from finvec.usage.drift.findings import MOST_PASSAGES


class Source(NamedTuple):
    """One of the two corpora."""

    articles: Sequence[Articles]
    options: TokenOptions
    """Those of the joint text, except that `max_words` and `seed` are the corpus's own."""


class Paragraph(NamedTuple):
    side: int
    document: int
    written: str
    tokenized: str
    """What the tokenizer was given: the same text, or the corpus's own lemmas for it."""


def paragraphs(sources: Sequence[Source], label: str) -> Iterator[Paragraph]:
    """The paragraphs of both corpora, in the order of the joint text."""
    articles = (
        (side, article)
        for side, source in enumerate(sources)
        for part in source.articles
        for article in part.documents()
    )
    total = sum(part.summary.pages["kept"] for source in sources for part in source.articles)
    for document, (side, article) in enumerate(progress(label, total, " documents", iterable=articles)):
        tokenized = article.lemmas if sources[side].options.lemmas == "corpus" and article.lemmas else article.text
        for written, given in itertools.zip_longest(article.text.splitlines(), tokenized.splitlines(), fillvalue=""):
            yield Paragraph(side, document, written, given)


@dataclass(frozen=True)
class Text:
    """The training text of both corpora. A position counts words from its start."""

    words: list[str]
    """The vocabulary, the most frequent first. A word's number is its place here."""
    tokens: np.ndarray
    """The number of the word at each position."""
    line_starts: np.ndarray
    """The position at which each line starts, and lastly the length of the text."""
    line_sides: np.ndarray
    line_documents: np.ndarray
    line_paragraphs: np.ndarray
    """Each line's paragraph, by its place among `paragraphs`."""

    def lines_of(self, positions: np.ndarray) -> np.ndarray:
        """The line that each position is on."""
        return np.searchsorted(self.line_starts, positions, side="right") - 1


def read_text(corpus: TokenizedCorpus, sources: Sequence[Source]) -> Text:
    """`corpus` was made of `sources`. They are split once more, to learn which paragraph each of its lines is from."""
    words, _ = corpus.vocabulary()
    numbers = {word: number for number, word in enumerate(words)}
    tokens, line_starts = array("i"), array("q", [0])
    with corpus.tokens.open(encoding="utf-8", newline="\n") as file:
        for line in file:
            tokens.extend(map(numbers.__getitem__, line.split()))
            line_starts.append(len(tokens))

    to_split, to_count = itertools.tee(paragraphs(sources, "find the documents"))
    split = split_documents((paragraph.tokenized for paragraph in to_split), corpus.stats.options, Counter())
    origins = array("i")
    for number, (paragraph, lines) in enumerate(zip(to_count, split)):
        origins.extend([paragraph.side, paragraph.document, number] * len(lines))
    sides, documents, numbers_of_paragraphs = np.array(origins).reshape(corpus.stats.lines, 3).T
    return Text(words, np.array(tokens), np.array(line_starts), sides, documents, numbers_of_paragraphs)


class Side:
    """One corpus's part of the joint text, in passages: runs of whole documents, which the test never divides."""

    def __init__(self, text: Text, number: int, options: TokenOptions) -> None:
        self.positions = _sampled_positions(text, number, options)
        documents = text.line_documents[text.lines_of(self.positions)]
        document_starts = np.flatnonzero(np.diff(documents, prepend=-1))
        self.documents = len(document_starts)
        if self.documents > MOST_PASSAGES:
            _, firsts = np.unique(document_starts * MOST_PASSAGES // len(self.positions), return_index=True)
            document_starts = document_starts[firsts]
        self.passage_starts = self.positions[document_starts]

        tokens = text.tokens[self.positions]
        self.counts = np.bincount(tokens, minlength=len(text.words))
        self._by_word = self.positions[np.argsort(tokens, kind="stable")]
        self._word_ends = np.cumsum(self.counts)

    def occurrences(self, word: int) -> np.ndarray:
        """The positions of a word, in order."""
        end = self._word_ends[word]
        return self._by_word[end - self.counts[word] : end]

    def passages_of(self, positions: np.ndarray) -> np.ndarray:
        """The passage that each position is in."""
        return np.searchsorted(self.passage_starts, positions, side="right") - 1


def _sampled_positions(text: Text, side: int, options: TokenOptions) -> np.ndarray:
    """The positions of a side's words. With `max_words`, those of the sample that its corpus draws."""
    first_line, end_line = np.searchsorted(text.line_sides, [side, side + 1])
    start, end = text.line_starts[[first_line, end_line]]
    if not options.max_words or end - start <= options.max_words:
        return np.arange(start, end)
    documents = [
        [range(text.line_starts[line], text.line_starts[line + 1]) for line in lines]
        for _, lines in itertools.groupby(range(first_line, end_line), key=text.line_documents.__getitem__)
    ]
    lengths = [sum(map(len, lines)) for lines in documents]
    # Sampling only measures and cuts lines, so it can be given their positions in place of their words.
    drawn = sample(cast(list[Lines], documents), lengths, options.max_words, options.seed)
    return np.fromiter((position for lines in drawn for line in lines for position in line), np.int64)
