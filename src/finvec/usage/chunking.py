"""Make a `Concordance` of some documents."""

import itertools
import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np

from finvec.corpus.articles import Article
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.tokenizer import sentences
from finvec.errors import EmptyCorpusError
from finvec.io.decoding import normalize
from finvec.parallel import ordered_map, text_batches
from finvec.usage.concordance import Concordance, ranges
from finvec.usage.numbering import Numbered, Numbering
from finvec.usage.strings import Strings


class _Chunked(NamedTuple):
    """Some documents as chunks. Each list of `ends` has places in `written`."""

    written: Numbered[str]
    lemmas: Numbered[str]
    """The articles' own lemma for each chunk, if they were asked for."""
    sentence_ends: list[int]
    paragraph_ends: list[int]
    document_ends: list[int]
    attributes: list[str]
    capitals: Capitals


def _chunk_batch(articles: list[Article], own_lemmas: bool, counts_capitals: bool) -> _Chunked:
    written, lemmas, capitals = Numbering[str](), Numbering[str](), Capitals()
    sentence_ends, paragraph_ends, document_ends = [], [], []
    for article in articles:
        lemma_lines = iter((article.lemmas or "").splitlines())
        for paragraph in normalize(article.text).splitlines():
            for sentence in sentences(paragraph):
                written.add(sentence.split())
                sentence_ends.append(len(written))
            if own_lemmas:
                lemmas.add(_lemma_chunks(paragraph, next(lemma_lines, "")))
            paragraph_ends.append(len(written))
        document_ends.append(len(written))
    if counts_capitals:
        capitals.count("\n".join(article.text for article in articles))
    attributes = [json.dumps(dict(article.attributes), ensure_ascii=False) for article in articles]
    return _Chunked(
        written.numbered(), lemmas.numbered(), sentence_ends, paragraph_ends, document_ends, attributes, capitals
    )


def build_concordance(
    articles: Iterable[Article],
    tokenize: Callable[[str], list[str]],
    own_lemmas: bool = False,
    workers: int = 1,
    capitals: Capitals | None = None,
) -> Concordance:
    """Index a text by its tokens, in alphabetical order. With `own_lemmas`, they are those of the articles' lemmas.

    If `capitals` are given, those of the text are added to them.
    """
    written, lemmas, attributes = Numbering[str](), Numbering[str](), []
    sentence_ends, paragraph_ends, document_ends = [], [], []
    chunk = partial(_chunk_batch, own_lemmas=own_lemmas, counts_capitals=capitals is not None)
    for batch in ordered_map(chunk, text_batches(articles, lambda article: len(article.text)), workers):
        sentence_ends.append(len(written) + np.array(batch.sentence_ends, np.int64))
        paragraph_ends.append(len(written) + np.array(batch.paragraph_ends, np.int64))
        document_ends.append(len(written) + np.array(batch.document_ends, np.int64))
        written.add_numbered(batch.written)
        lemmas.add_numbered(batch.lemmas)
        attributes += batch.attributes
        if capitals is not None:
            capitals.add(batch.capitals)

    text = written.numbered()
    words, tokens, places = _tokenized(lemmas.numbered() if own_lemmas else text, tokenize)
    sentence_places = np.concatenate([[0], *sentence_ends])
    return Concordance(
        words=words,
        tokens=tokens,
        sentence_starts=np.searchsorted(places, sentence_places),
        paragraph_starts=np.searchsorted(places, np.concatenate([[0], *paragraph_ends])),
        document_starts=np.searchsorted(places, np.concatenate([[0], *document_ends])),
        attributes=Strings.of(attributes),
        chunks=Strings.of(text.pieces),
        written=text.running,
        places=places,
        sentence_places=sentence_places,
    )


def _tokenized(chunks: Numbered[str], tokenize: Callable[[str], list[str]]) -> tuple[Strings, np.ndarray, np.ndarray]:
    """The `words`, `tokens` and `places` of a concordance."""
    tokenized = list(map(tokenize, chunks.pieces))
    words, chunk_tokens = Strings.numbered(list(itertools.chain.from_iterable(tokenized)))
    if not len(words):
        raise EmptyCorpusError("the collection has no words")
    chunk_lengths = np.array(list(map(len, tokenized)), np.int32)
    chunk_starts = np.cumsum(chunk_lengths) - chunk_lengths
    lengths = chunk_lengths[chunks.running]
    places = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    return words, chunk_tokens[ranges(chunk_starts[chunks.running], lengths)], places


def _lemma_chunks(paragraph: str, lemmas: str) -> list[str]:
    """A lemma for each chunk. A lemma may have more spaces than its word, and then the last chunk takes the rest."""
    count = len(paragraph.split())
    chunks = lemmas.split(maxsplit=count - 1)[:count]
    return chunks + [""] * (count - len(chunks))
