"""The text that a test of drift reads: a corpus's words, and the sentences of each period."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, cast

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Articles
from finvec.corpus.tokenized import TokenizedCorpus
from finvec.corpus.tokens.sample import Lines, sample
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.progress import progress
from finvec.usage.chunking import build_concordance
from finvec.usage.concordance import Concordance
from finvec.usage.drift.periods import Periods
from finvec.usage.strings import Strings


class CorpusText(NamedTuple):
    """One of the corpora of the config."""

    articles: Sequence[Articles]
    options: TokenOptions
    """The corpus's own, whose `max_words` and `seed` say how it is sampled."""

    @property
    def document_count(self) -> int:
        return sum(part.summary.pages["kept"] for part in self.articles)


def read_text(sources: Sequence[CorpusText], corpus: TokenizedCorpus) -> Concordance:
    """The sources in the words of `corpus`, which was made of them: with its case, lemmas and phrases."""
    options = corpus.stats.options
    articles = (article for source in sources for part in source.articles for article in part.documents())
    shown = progress(
        "find the sentences", sum(each.document_count for each in sources), " documents", iterable=articles
    )
    text = build_concordance(shown, Tokenizer(options), own_lemmas=options.lemmas == "corpus")
    if options.case == "sentence":
        text = _in_sentence_case(text)
    if options.lemmas is True:
        lemmas = corpus.forms()
        text = _reworded(text, [lemmas.get(form, form) for form in text.words], text.tokens)
    if options.phrases:
        text = _with_phrases(text, [word for word in corpus.vocabulary()[0] if "_" in word])
    return text


def _reworded(text: Concordance, words: list[str], tokens: np.ndarray) -> Concordance:
    """The text with `tokens` that are places in `words`, where a word may stand many times."""
    distinct, numbers = Strings.numbered(words)
    return replace(text, words=distinct, tokens=numbers[tokens])


def _in_sentence_case(text: Concordance) -> Concordance:
    """A sentence's first word keeps its capital only if it mostly has one inside sentences."""
    words, firsts = list(text.words), np.unique(text.sentence_starts)[:-1]
    inside = Counter(dict(zip(words, text.counts - np.bincount(text.tokens[firsts], minlength=len(words)))))
    as_first = [
        word.lower() if word == word.capitalize() and inside[word.lower()] >= inside[word] else word for word in words
    ]
    tokens = text.tokens.copy()
    tokens[firsts] += len(words)
    return _reworded(text, words + as_first, tokens)


def _with_phrases(text: Concordance, phrases: list[str]) -> Concordance:
    """Two words that make one of `phrases` become one token, from left to right."""
    words, known = list(text.words), set(phrases)
    running = [words[token] for token in text.tokens.tolist()]
    is_kept, sentence_starts = np.ones(len(running), bool), set(text.sentence_starts.tolist())
    for position in range(1, len(running)):
        phrase = f"{running[position - 1]}_{running[position]}"
        if phrase in known and is_kept[position - 1] and position not in sentence_starts:
            running[position - 1], is_kept[position] = phrase, False
    kept = np.flatnonzero(is_kept)
    return replace(
        _reworded(text, running, kept),
        places=text.places[kept],
        sentence_starts=np.searchsorted(kept, text.sentence_starts),
        paragraph_starts=np.searchsorted(kept, text.paragraph_starts),
        document_starts=np.searchsorted(kept, text.document_starts),
    )


def sentences_by_period(text: Concordance, sources: Sequence[CorpusText], periods: Periods) -> list[np.ndarray]:
    """The numbers of each period's sentences that have words. With `max_words`, those in the corpus's sample."""
    sentences = np.flatnonzero(np.diff(text.sentence_starts))
    source_starts = text.document_starts[np.cumsum([source.document_count for source in sources])[:-1]]
    of_sources = np.split(sentences, np.searchsorted(text.sentence_starts[sentences], source_starts))
    sentences = np.concatenate([_sampled(text, own, source.options) for own, source in zip(of_sources, sources)])

    numbers = {name: number for number, name in enumerate(periods.names)}
    of_documents = np.array([numbers.get(name or "", -1) for name in periods.of_documents])
    of_sentences = of_documents[text.documents_of(text.sentence_starts[sentences])]
    return [sentences[of_sentences == number] for number in numbers.values()]


def _sampled(text: Concordance, sentences: np.ndarray, options: TokenOptions) -> np.ndarray:
    starts, ends = text.sentence_starts[sentences], text.sentence_starts[sentences + 1]
    if not options.max_words or (ends - starts).sum() <= options.max_words:
        return sentences
    by_document = itertools.groupby(zip(text.documents_of(starts), map(range, starts, ends)), key=lambda pair: pair[0])
    documents = [[positions for _, positions in pairs] for _, pairs in by_document]
    lengths = [sum(map(len, lines)) for lines in documents]
    # Sampling only measures and cuts lines, so it can be given their positions in place of their words.
    drawn = sample(cast(list[Lines], documents), lengths, options.max_words, options.seed)
    return text.sentences_of(np.array([line[0] for lines in drawn for line in lines]))
