"""From a word as someone typed it to the word that a model has."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import regex

from finvec.corpus.tokens.tokenizer import Tokenizer, normalize
from finvec.corpus.vocabulary import rough_count
from finvec.vectors.card import Card

How = Literal["exact", "case", "lemma", "ngrams", "unknown"]

SEARCHES_BEFORE_INDEX = 12
"""So many words are found by searching the list, which is quicker than indexing a million words for one query."""
MOST_EDITS = 3
"""How far a close spelling may be from the word."""
_TYPED_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:[-‐‑–:.'’][\p{L}\p{M}\p{N}]+)*")
"""One word to a reader, whatever a corpus made of it: linja-auto, EU:n, vaa'an."""


def is_several_words(text: str) -> bool:
    if text.isalnum():
        return False
    return len(text.split()) > 1 or len(_TYPED_WORD.findall(text)) > 1


@dataclass(frozen=True)
class Lookup:
    """What a model made of a word. As a string, it is the sentence that commands print."""

    asked: str
    word: str
    """The word as the model writes it."""
    how: How
    """`case` also stands for the corpus's other token options, such as dropped punctuation or a joined phrase."""
    row: int | None = None
    close: tuple[str, ...] = ()
    """Words that are spelt nearly so, if this one is not in the vocabulary."""

    def __str__(self) -> str:
        said = f"'{self.asked}'" if self.word == self.asked else f"'{self.asked}' as {self.word}"
        if self.how == "exact":
            return f"{said} is in the vocabulary."
        if self.row is not None:
            return f"{said}."
        if self.how == "ngrams":
            return f"{said} is not in the vocabulary: built from n-grams.{self.hint}"
        return f"{said} is not in the vocabulary.{self.hint}"

    @property
    def hint(self) -> str:
        """What may help with a word that is not in the vocabulary, as the end of a message."""
        hint = " It is several words, and the model has no such phrase." if is_several_words(self.word) else ""
        if self.close:
            hint += f" Close spellings: {', '.join(self.close)}."
        return hint


@dataclass(eq=False, repr=False)
class Lexicon:
    """A model's words, most frequent first, and the rules by which its corpus wrote them."""

    words: list[str]
    about: Card
    read_forms: Callable[[], dict[str, str]]
    _searches: int = field(default=0, init=False)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words))))

    @cached_property
    def tokenizer(self) -> Tokenizer:
        return Tokenizer(self.about.tokens)

    @cached_property
    def forms(self) -> dict[str, str]:
        """The lemma of each inflected form in a lemma model's corpus."""
        return self.read_forms()

    @cached_property
    def _commonest_casings(self) -> dict[str, str]:
        """Each word in lower case, and its commonest casing."""
        return {word.lower(): word for word in reversed(self.words)}

    def row(self, word: str) -> int | None:
        """The row of exactly this word."""
        self._searches += 1
        if self._searches > SEARCHES_BEFORE_INDEX:
            return self.index.get(word)
        try:
            return self.words.index(word)
        except ValueError:
            return None

    def resolve(self, asked: str, keep_capitals: bool = True) -> Lookup:
        """Find a word in the model's case and, only if it is absent, as its lemma. N-grams are not tried here.

        In a file from elsewhere a word is its commonest casing: helsinki is Helsinki, although web text has both.
        With `keep_capitals`, a word that was typed with a capital and is in the file stays as it is.
        """
        written = self.as_token(asked)
        word = self._in_model_case(written, keep_capitals)
        row = self.row(word)
        if row is not None:
            return Lookup(asked, word, "exact" if word == asked else "case", row)
        if self.about.has_lemmas:
            word = self._lemma(written)
            row = self.row(word)
        return Lookup(asked, word, "unknown" if row is None else "lemma", row)

    def close_spellings(self, word: str) -> tuple[str, ...]:
        """Up to five words within a few edits, the nearest first."""
        from rapidfuzz import distance, process

        matches = process.extract(word, self.words, scorer=distance.OSA.distance, score_cutoff=MOST_EDITS)
        return tuple(match for match, _, _ in matches)

    def as_token(self, asked: str) -> str:
        """The word as the corpus would have written it. Several words are joined if the model has that phrase."""
        written = normalize(asked).strip()
        if self.about.tokens is None:
            phrase = "_".join(written.split())
            known = (word for word in (written, phrase) if word.lower() in self._commonest_casings)
            return next(known, written)
        parts = self.tokenizer(written)
        if len(parts) == 1 and not is_several_words(written):
            return parts[0]
        if len(parts) > 1 and self.row(self._in_model_case("_".join(parts))) is not None:
            return "_".join(parts)
        return written.lower() if self.tokenizer.lower else written

    def _in_model_case(self, word: str, keep_capitals: bool = True) -> str:
        options = self.about.tokens
        if options and options.case == "lower":
            return word
        case_is_meant = options is not None or (keep_capitals and word != word.lower())
        if case_is_meant and self.row(word) is not None:
            return word
        return self._commonest_casings.get(word.lower(), word)

    def _lemma(self, word: str) -> str:
        if word in self.forms:
            return self.forms[word]
        if is_several_words(word):
            phrase = "_".join(self.forms.get(part, part) for part in self.tokenizer(word))
            return phrase if "_" in phrase and self.row(phrase) is not None else word
        from finvec.corpus.lemmas.lemmatize import unseen_lemma  # here, because most queries need no dictionary

        return unseen_lemma(word, self.about.language, self.about.versions, self._rough_count)

    def _rough_count(self, word: str) -> float:
        row = self.row(word)
        return 0 if row is None else rough_count(row, len(self.words))
