"""Choose occurrences that show how a side uses a word, and find them in the text as it was written."""

import bisect
import itertools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from finvec.corpus.tokens.tokenizer import Tokenizer, sentences
from finvec.usage.contexts import Usage
from finvec.usage.text import Source, Text, paragraphs

EXAMPLES = 2
CONTRAST = 0.5
"""How much an occurrence's likeness to the other side counts against it."""
MOST_WORDS_BESIDE = 14
"""A sentence is cut at this many words before and after the word."""
REMEMBERED_CHUNKS = 200_000


def telling_positions(own: Usage, other: Usage) -> list[int]:
    """The occurrences that are most like their own side and least like the other, each from a passage of its own."""
    ranked = np.argsort(own.vectors @ (CONTRAST * other.direction() - own.direction()), kind="stable")
    _, best_of_passages = np.unique(own.passages[ranked], return_index=True)
    return own.positions[ranked[np.sort(best_of_passages)[:EXAMPLES]]].tolist()


def find_examples(positions: Iterable[int], text: Text, sources: Sequence[Source]) -> dict[int, str]:
    """The sentence at each position. A chunk is what stands between two spaces, and may hold any number of words."""
    tokenizer = Tokenizer(sources[0].options)

    @lru_cache(REMEMBERED_CHUNKS)
    def words_in(chunk: str) -> int:
        return len(tokenizer(chunk))

    wanted = _places_in_paragraphs(np.fromiter(positions, np.int64), text)
    examples = {}
    for number, paragraph in enumerate(paragraphs(sources, "find examples")):
        if number not in wanted:
            continue
        chunks = paragraph.written.split()
        chunk_ends = list(itertools.accumulate(map(words_in, paragraph.tokenized.split())))
        sentence_ends = list(itertools.accumulate(len(part.split()) for part in sentences(paragraph.written)))
        for position, words_before in wanted[number]:
            # A corpus's own lemma may have more spaces in it than its word, which moves the place a little.
            at = min(bisect.bisect(chunk_ends, words_before), len(chunks) - 1)
            examples[position] = _sentence_at(at, chunks, sentence_ends)
    return examples


def _places_in_paragraphs(positions: np.ndarray, text: Text) -> dict[int, list[tuple[int, int]]]:
    """For each paragraph, its positions and how many words come before each. A joined phrase is several words."""
    widths = np.array([word.count("_") + 1 for word in text.words], np.int16)[text.tokens]
    words_before = np.cumsum(widths) - widths
    numbers = text.line_paragraphs[text.lines_of(positions)]
    starts = text.line_starts[np.searchsorted(text.line_paragraphs, numbers)]
    places = defaultdict(list)
    for number, position, start in zip(numbers.tolist(), positions.tolist(), starts):
        places[number].append((position, int(words_before[position] - words_before[start])))
    return places


def _sentence_at(at: int, chunks: list[str], sentence_ends: list[int]) -> str:
    sentence = bisect.bisect(sentence_ends, at)
    start = sentence_ends[sentence - 1] if sentence else 0
    before, after = chunks[start:at], chunks[at + 1 : sentence_ends[sentence]]
    if len(before) > MOST_WORDS_BESIDE:
        before = ["…", *before[-MOST_WORDS_BESIDE:]]
    if len(after) > MOST_WORDS_BESIDE:
        after = [*after[:MOST_WORDS_BESIDE], "…"]
    return " ".join([*before, chunks[at], *after])
