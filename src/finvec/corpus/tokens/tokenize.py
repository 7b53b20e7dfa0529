"""Documents to training text. Every choice that a study can vary is made here, so none parses wikitext again."""

import hashlib
import itertools
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

import numpy as np

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.articles import Article, Articles
from finvec.corpus.lemmas.annotated import commonest_lemmas
from finvec.corpus.lemmas.corrections import Overrides, write_changes
from finvec.corpus.lemmas.lemmatize import lemmatize_types
from finvec.corpus.tokenized import CorpusStats, Tally, TokenizedCorpus
from finvec.corpus.tokens.capitals import Capitals
from finvec.corpus.tokens.draft import Draft
from finvec.corpus.tokens.sample import Lines, sample
from finvec.corpus.tokens.tokenizer import Tokenizer, sentences
from finvec.corpus.vocabulary import write_forms, write_vocabulary
from finvec.errors import FinvecError
from finvec.io.arrays import save_array
from finvec.io.drafts import atomic
from finvec.io.files import checksum, write_record
from finvec.parallel import ordered_map, text_batches
from finvec.progress import progress

LONGEST_LINE = 1000
"""Words. gensim silently ignores those past the 10,000th of a line, so longer lines are broken."""
INITIAL = "^"
"""Marks a sentence's first word until its case has been decided."""


def tokenize(
    articles: Sequence[Articles],
    folder: Path,
    language: str,
    options: TokenOptions,
    workers: int = 1,
    overrides: Mapping[str, str] | None = None,
) -> TokenizedCorpus:
    """Write the files of a `TokenizedCorpus` in `folder`. `overrides` gives the user's own lemmas for some words."""
    corpus = TokenizedCorpus(folder)
    corrections = Overrides(overrides or {}, options)
    dropped_pages = sum((Counter(part.summary.pages) for part in articles), Counter[str]())
    dropped_words = Counter[str]()
    scratch = folder / ".drafts"
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        draft, capitals = _first_draft(_texts(articles, options), scratch, options, dropped_words, workers)
        if not draft.counts:
            raise FinvecError("the corpus is empty: its text has no words")
        dropped_pages["no words"] = dropped_pages.pop("kept") - len(draft.line_counts)
        name_chances = capitals.name_chances(draft.counts)
        del capitals  # which has an entry for every name of the corpus
        if options.max_words and draft.counts.total() > options.max_words:
            dropped_words["not sampled"] = draft.counts.total()
            dropped_pages["not sampled"] = len(draft.line_counts)
            drawn = sample(draft.documents("sample"), draft.word_counts, options.max_words, options.seed)
            draft = draft.replaced_by(drawn)
            dropped_words["not sampled"] -= draft.counts.total()
            dropped_pages["not sampled"] -= len(draft.line_counts)
        if options.case == "sentence":
            draft = draft.replaced_by(draft.mapped("case", _true_case(draft.counts)))
        if options.lemmas is True:
            lemmas = lemmatize_types(draft.counts, language, workers, name_chances)
            corrections.apply(lemmas)
            write_forms(corpus.forms_file, lemmas)
            write_changes(corpus.changes_file, lemmas, draft.counts)
            draft = draft.replaced_by(draft.mapped("lemmatize", lemmas))
        if options.lemmas == "corpus":
            write_forms(corpus.forms_file, commonest_lemmas(_documents(articles, "forms"), options))
        if options.phrases:
            draft = draft.replaced_by(_join_phrases(draft))
        _publish(draft, corpus)
    finally:
        shutil.rmtree(scratch)
    save_array(corpus.documents_file, np.array(draft.line_counts, np.int64))
    stats = CorpusStats(
        language=language,
        options=options,
        pages=Tally(kept=len(draft.line_counts), dropped=+dropped_pages),
        words=Tally(kept=draft.counts.total(), dropped=+dropped_words),
        mended=sum((Counter(part.summary.mended) for part in articles), Counter[str]()),
        lines=sum(draft.line_counts),
        types=len(draft.counts),
        sha256=checksum(corpus.tokens),
    )
    write_record(corpus.stats_file, stats)
    return corpus


def split_documents(
    texts: Iterable[str], options: TokenOptions, dropped: Counter[str], capitals: Capitals | None = None
) -> Iterator[Lines]:
    """The lines of words in each text. `dropped` counts the words left out, by reason, and `capitals` those kept."""
    tokenizer = Tokenizer(options)
    needs_sentences = options.lines == "sentence" or options.case == "sentence"
    seen: set[bytes] = set()
    for text in texts:
        lines: Lines = []
        for paragraph in text.splitlines():
            parts = [tokenizer(part) for part in (sentences(paragraph) if needs_sentences else [paragraph])]
            if options.deduplicate:
                key = hashlib.blake2b(" ".join(itertools.chain(*parts)).encode(), digest_size=12).digest()
                if key in seen:
                    dropped["duplicate paragraph"] += sum(map(len, parts))
                    continue
                seen.add(key)
            if capitals is not None and options.lemmas is True:
                capitals.count(paragraph)
            lines += _lines(parts, options)
        yield lines


def _lines(parts: Lines, options: TokenOptions) -> Iterator[list[str]]:
    """The lines of training text for one paragraph. `parts` is its sentences, if any option needs them."""
    if options.case == "sentence":
        parts = [[INITIAL + words[0], *words[1:]] for words in parts if words]
        if options.lines == "paragraph":
            parts = [list(itertools.chain(*parts))]
    for words in parts:
        for start in range(0, len(words), LONGEST_LINE):
            yield words[start : start + LONGEST_LINE]


def _documents(articles: Sequence[Articles], label: str) -> Iterator[Article]:
    """Progress goes by size, since a corpus may have both whole books and single lines as its documents."""
    with progress(label, sum(part.documents_file.stat().st_size for part in articles), "B") as bar:
        for part in articles:
            yield from part.documents(on_read=bar.update)


def _texts(articles: Sequence[Articles], options: TokenOptions) -> Iterator[str]:
    for document in _documents(articles, "tokenize"):
        if options.lemmas != "corpus":
            yield document.text
        elif document.lemmas:
            yield document.lemmas
        else:
            raise FinvecError("the corpus has no lemmas of its own. Use `lemmas: true` to have finvec find them.")


def _split_part(numbered: tuple[int, list[str]], scratch: Path, options: TokenOptions) -> tuple[Draft, Capitals]:
    number, texts = numbered
    capitals = Capitals()
    return Draft(scratch / str(number), split_documents(texts, options, Counter(), capitals)), capitals


def _first_draft(
    texts: Iterable[str], scratch: Path, options: TokenOptions, dropped: Counter[str], workers: int
) -> tuple[Draft, Capitals]:
    """The texts split into words. Capitals are counted only if lemmas are to be found."""
    capitals = Capitals()
    if options.deduplicate:  # which has to see all that came before, so one process does the work
        return Draft(scratch / "draft", split_documents(texts, options, dropped, capitals)), capitals
    draft = Draft(scratch / "draft", ())
    split = partial(_split_part, scratch=scratch, options=options)
    batches = enumerate(text_batches(texts, len))
    with closing(ordered_map(split, batches, workers)) as parts:  # no worker outlasts `scratch`
        for part, its_capitals in parts:
            draft.absorb(part)
            capitals.add(its_capitals)
    return draft, capitals


def _true_case(counts: Counter[str]) -> dict[str, str]:
    """A sentence's first word keeps its capital if it has one more often than not inside sentences."""
    mapping = {}
    for token in counts:
        word = token.removeprefix(INITIAL)
        lowered = word[0].lower() + word[1:]
        starts_sentence = word != token
        only_first_is_capital = word[1:] == word[1:].lower()
        if starts_sentence and only_first_is_capital and counts[lowered] >= counts[word]:
            word = lowered
        mapping[token] = word
    return mapping


def _join_phrases(draft: Draft) -> Iterator[Lines]:
    from gensim.models.phrases import Phrases

    phrases = Phrases(itertools.chain.from_iterable(draft.documents("count phrases"))).freeze()
    return ([phrases[line] for line in lines] for lines in draft.documents("join phrases"))


def _publish(draft: Draft, corpus: TokenizedCorpus) -> None:
    """Make the draft the corpus's training text, with its vocabulary."""
    with atomic(corpus.tokens) as temporary:
        draft.path.replace(temporary)
    write_vocabulary(corpus.folder, draft.counts)
