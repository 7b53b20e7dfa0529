"""Running text as a model's corpus was read.

A typed query means the dictionary form, so `voi` is butter. In a sentence it is what the corpus made of every `voi`,
which is voida: that is the vector which such sentences trained.
"""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

import regex

from finvec.corpus.mending import mend
from finvec.corpus.tokens.tokenizer import sentences
from finvec.io.decoding import normalize
from finvec.vectors.lookup import WRITTEN_WORD, Lexicon

_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_PLAIN_MARKS = str.maketrans("‐‑’", "--'")


class TextReader:
    """Turns text into a model's words. Each spelling is worked out once."""

    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self._options = lexicon.about.tokens
        self._words: dict[str, str] = {}

    def __call__(self, text: str) -> list[str]:
        """The text's words in order, known to the model or not, with its phrases joined."""
        if not self.lexicon.tokenizer.tokenized:
            text = mend(text, Counter())
        words = []
        for tokens in self._lines(text):
            words += self._join_phrases([self.word(token) for token in tokens])
        return words

    def word(self, token: str) -> str:
        """The corpus's word for one of the tokenizer's tokens, as voida for voi."""
        if token not in self._words:
            self._words[token] = self._read_token(token)
        return self._words[token]

    def _read_token(self, token: str) -> str:
        lexicon = self.lexicon
        has_lemmas = lexicon.about.has_lemmas
        if has_lemmas and token in lexicon.forms:
            return lexicon.forms[token]
        word = lexicon.in_model_case(token)
        if has_lemmas and word not in lexicon.index:
            return lexicon.forms.get(token.lower()) or lexicon.in_model_case(lexicon.lemma(token))
        return word

    def _lines(self, text: str) -> Iterator[list[str]]:
        """The tokens of each stretch of the text that a phrase can lie in."""
        options = self._options
        if options and options.case != "sentence" and not options.phrases:
            yield self.lexicon.tokenizer(text)
            return
        for paragraph in text.splitlines():
            for sentence in sentences(paragraph):
                tokens = self.lexicon.tokenizer(sentence) if options else self._split_for_file(sentence)
                if tokens and (options is None or options.case == "sentence"):
                    tokens[0] = self._true_case(tokens[0])
                yield tokens

    def _split_for_file(self, sentence: str) -> list[str]:
        """A file from elsewhere does not say how its text was split, so linja-auto is whole if the file has it."""
        tokens: list[str] = []
        for written in WRITTEN_WORD.findall(normalize(sentence)):
            spellings = (written, written.translate(_PLAIN_MARKS))
            known = [spelling for spelling in spellings if spelling.lower() in self.lexicon.commonest_casings]
            tokens += known[:1] or _LETTERS.findall(written)
        return tokens

    def _true_case(self, first: str) -> str:
        """A sentence's first word keeps its capital only if the model has it more often with one than without."""
        lowered = first.lower()
        if first != lowered.capitalize():
            return first
        if self.lexicon.is_alphabetical:
            return lowered
        return min(lowered, first, key=self._frequency_rank)

    def _frequency_rank(self, token: str) -> int:
        lexicon = self.lexicon
        return lexicon.index.get(lexicon.forms.get(token, token), len(lexicon.words))

    @cached_property
    def _phrases(self) -> dict[tuple[str, ...], str]:
        """The model's phrases by their words in lower case. A file may join them with `_` or with a space."""
        if self._options and not self._options.phrases:
            return {}
        joined = (word for word in reversed(self.lexicon.words) if "_" in word or " " in word)
        by_parts = {tuple(word.lower().replace("_", " ").split()): word for word in joined}
        return {parts: word for parts, word in by_parts.items() if len(parts) > 1}

    @cached_property
    def _phrase_lengths(self) -> dict[str, int]:
        """The length of the longest phrase that each word starts."""
        return {parts[0]: len(parts) for parts in sorted(self._phrases, key=len)}

    def _join_phrases(self, words: list[str]) -> list[str]:
        """From left to right, the longest phrase that the model has takes the place of its words."""
        if not self._phrases:
            return words
        lowered = tuple(word.lower() for word in words)
        joined, start = [], 0
        while start < len(words):
            end = min(start + self._phrase_lengths.get(lowered[start], 1), len(words))
            while end > start + 1 and lowered[start:end] not in self._phrases:
                end -= 1
            joined.append(self._phrases.get(lowered[start:end], words[start]))
            start = end
        return joined
