"""From a word as someone typed it to the word that a model has."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal

import regex

from finvec.corpus.lemmas.lemmatize import unseen_lemma
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.corpus.vocabulary import parse_forms, rough_count
from finvec.io.decoding import normalize
from finvec.vectors.card import Card

How = Literal["exact", "case", "lemma", "ngrams", "unknown"]

TOO_RARE = 50
"""Under this count, models of two halves of a corpus share few of a word's neighbours. docs/models.md has the curve."""
SEARCHES_BEFORE_INDEX = 12
"""The first few words are found by searching the list, which is quicker than indexing a million words for one query."""
MOST_EDITS, CLOSE_SPELLINGS = 3, 5
"""How far a close spelling may be from the word, and how many are offered."""
MOST_NAMED = 20
"""Words in a note on a list."""
ORDER_SAMPLE, FEWEST_ORDERED, ALPHABETICAL_SHARE = 100, 5, 0.9
"""A vocabulary is alphabetical if this share of the pairs in an even sample of it are in that order."""
WRITTEN_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+(?:[-‐‑–:.'’][\p{L}\p{M}\p{N}]+)*")
"""One word to a reader, whatever a corpus made of it: linja-auto, EU:n, vaa'an."""


def is_several_words(text: str) -> bool:
    if text.isalnum():
        return False
    return len(text.split()) > 1 or len(WRITTEN_WORD.findall(text)) > 1


def _without_dots(text: str) -> str:
    """The text as it is typed on a keyboard without ä, ö and å, in lower case."""
    return text.lower().replace("ä", "a").replace("ö", "o").replace("å", "a")


@dataclass(frozen=True)
class Lookup:
    """The result of looking up a typed word. As a string, it is the sentence that commands print."""

    asked: str
    word: str
    """The word as the model writes it."""
    how: How
    """`case` also stands for the corpus's other token options, such as dropped punctuation or a joined phrase."""
    row: int | None = None
    close: tuple[str, ...] = ()
    """Words that are spelt nearly so, if this one is not in the vocabulary."""
    count: int | None = None
    """How often the word occurred in the corpus, if it is in the vocabulary and the model has counts."""
    read_as: str | None = None
    """The other lemma that the corpus gave this spelling, as voida for voi."""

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
        """Advice on a word that is not in the vocabulary, as the end of a message."""
        hint = " It is several words, and the model has no such phrase." if is_several_words(self.word) else ""
        if self.close:
            hint += f" Close spellings: {', '.join(self.close)}."
        return hint

    @property
    def may_be_difference(self) -> bool:
        """Whether a term of a sum, such as japani-suomi, is no word of the model's and may be a subtraction."""
        return self.row is None and ("-" in self.asked or "–" in self.asked)

    @property
    def is_rare(self) -> bool:
        """Whether the word is in the vocabulary, but occurred too seldom for its vector to be trusted."""
        return self.count is not None and self.count < TOO_RARE

    @property
    def cautions(self) -> list[str]:
        """A sentence for each way in which the word's vector may not be what the user takes it for."""
        cautions = []
        if self.read_as:
            cautions.append(f"'{self.word}' is taken as a lemma. The corpus read that spelling as {self.read_as}.")
        if self.is_rare:
            times = "once" if self.count == 1 else f"{self.count} times"
            cautions.append(f"'{self.word}' occurs only {times}, which is too rare to trust (under {TOO_RARE}).")
        return cautions

    @property
    def notes(self) -> list[str]:
        """The sentences for the user. A common word that is in the vocabulary as typed has none."""
        return self.cautions if self.how == "exact" else [str(self), *self.cautions]


def notes_on_list(lookups: Sequence[Lookup]) -> list[str]:
    """A sentence for each kind of doubt about a list's words, the gravest first."""
    kinds = {
        "Not in the vocabulary": [found.asked for found in lookups if found.how == "unknown"],
        "Not in the vocabulary, and built from n-grams": [found.asked for found in lookups if found.how == "ngrams"],
        f"Too rare to trust (under {TOO_RARE} occurrences)": [found.asked for found in lookups if found.is_rare],
        "Taken as lemmas, though the corpus read the spelling otherwise": [
            f"{found.word} ({found.read_as})" for found in lookups if found.read_as
        ],
        "Looked up by lemma": [f"{found.asked} ({found.word})" for found in lookups if found.how == "lemma"],
    }
    notes = []
    for kind, words in kinds.items():
        more = f" and {len(words) - MOST_NAMED:,} more" if len(words) > MOST_NAMED else ""
        if words:
            notes.append(f"{kind}: {', '.join(words[:MOST_NAMED])}{more}.")
    return notes


@dataclass(frozen=True, repr=False)
class FormsFile:
    """The content of a `forms.tsv`. Parsing all of it takes a hundred times as long as finding one form."""

    content: bytes
    path: Path

    def __call__(self) -> dict[str, str]:
        return parse_forms(self.content, self.path)

    def lemma(self, form: str) -> str | None:
        key = form.encode(errors="replace") + b"\t"
        start = 0 if self.content.startswith(key) else self.content.find(b"\n" + key) + 1
        if not self.content.startswith(key, start):
            return None
        return self.content[start + len(key) : self.content.find(b"\n", start)].decode(errors="replace")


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
    def is_alphabetical(self) -> bool:
        """Whether a file from elsewhere lists its words alphabetically, so that their order says nothing of counts."""
        if self.about.tokens or len(self.words) < FEWEST_ORDERED:
            return False
        sample = self.words[:: 1 + len(self.words) // ORDER_SAMPLE]
        pairs = list(itertools.combinations(sample, 2))
        by_code = sum(first <= second for first, second in pairs)
        by_letter = sum(first.lower() <= second.lower() for first, second in pairs)
        return max(by_code, by_letter) > ALPHABETICAL_SHARE * len(pairs)

    @cached_property
    def commonest_casings(self) -> dict[str, str]:
        """Each word in lower case, and its commonest casing."""
        return {word.lower(): word for word in reversed(self.words)}

    @cached_property
    def _words_without_dots(self) -> list[str]:
        return _without_dots("\n".join(self.words)).split("\n")

    def row(self, word: str) -> int | None:
        """The row of exactly this word."""
        self._searches += 1
        if self._searches > SEARCHES_BEFORE_INDEX:
            return self.index.get(word)
        try:
            return self.words.index(word)
        except ValueError:
            return None

    def corpus_lemma(self, form: str) -> str | None:
        """The lemma that the corpus gave a form, unless that was the form itself or the corpus lacked the form."""
        if isinstance(self.read_forms, FormsFile) and self._searches <= SEARCHES_BEFORE_INDEX:
            return self.read_forms.lemma(form)
        return self.forms.get(form)

    def form_rows(self) -> dict[str, int]:
        """Each inflected form with its lemma's row. A form may be spelt like another lemma, as voi (voida) is."""
        return {form: self.index[lemma] for form, lemma in self.forms.items() if lemma in self.index}

    def resolve(self, asked: str, keep_capitals: bool = True) -> Lookup:
        """Find a word in the model's case and, only if it is absent, as its lemma. N-grams are not tried here.

        In a file from elsewhere a word is its commonest casing: helsinki is Helsinki, although web text has both.
        With `keep_capitals`, a word that was typed with a capital and is in the file stays as it is.
        """
        written = self.as_token(asked)
        word = self.in_model_case(written, keep_capitals)
        row = self.row(word)
        if row is not None:
            return Lookup(asked, word, "exact" if word == asked else "case", row)
        if self.about.has_lemmas:
            word = self.lemma(written)
            row = self.row(word)
        return Lookup(asked, word, "unknown" if row is None else "lemma", row)

    def spelt_like(self, spelling: str, most_edits: int, limit: int) -> list[tuple[int, int]]:
        """The edits and the row of the words nearest in spelling. Case, and a for ä or o for ö, count as no edit."""
        from rapidfuzz import distance, process

        typed, words = _without_dots(spelling), self._words_without_dots
        matches = process.extract(typed, words, scorer=distance.OSA.distance, score_cutoff=most_edits, limit=limit)
        return [(edits, row) for _, edits, row in matches]

    def close_spellings(self, *spellings: str) -> tuple[str, ...]:
        """The words within a few edits of any of `spellings`, the nearest first."""
        found = []
        for spelling in filter(None, set(spellings)):
            most_edits = min(MOST_EDITS, (len(spelling) - 1) // 2)  # so that over half of the word is kept
            found += self.spelt_like(spelling, most_edits, CLOSE_SPELLINGS)
        close = dict.fromkeys(self.words[row] for _, row in sorted(found))
        return tuple(word for word in close if word not in spellings)[:CLOSE_SPELLINGS]

    def as_token(self, asked: str) -> str:
        """The word as the corpus would have written it. Several words are joined if the model has that phrase."""
        if self.tokenizer.tokenized:
            return asked.strip()
        written = normalize(asked).strip()
        if self.about.tokens is None:
            phrase = "_".join(written.split())
            known = (word for word in (written, phrase) if word.lower() in self.commonest_casings)
            return next(known, written)
        parts = self.tokenizer(written)
        if len(parts) == 1 and not is_several_words(written):
            return parts[0]
        if len(parts) > 1 and self.row(self.in_model_case("_".join(parts))) is not None:
            return "_".join(parts)
        return written.lower() if self.tokenizer.lower else written

    def in_model_case(self, word: str, keep_capitals: bool = True) -> str:
        """The word as it is, if its case can be taken as meant and the model has it, or else its commonest casing."""
        options = self.about.tokens
        if options and (options.case == "lower" or options.tokenized):
            return word
        case_is_meant = options is not None or self.is_alphabetical or (keep_capitals and word != word.lower())
        if case_is_meant and self.row(word) is not None:
            return word
        return self.commonest_casings.get(word.lower(), word)

    def lemma(self, word: str) -> str:
        """The lemma of a word that is not in the vocabulary: the corpus's, or else the lemmatiser's."""
        known = self.corpus_lemma(word) or self.forms.get(word)  # parsing the whole table shows any damage to it
        if known:
            return known
        if is_several_words(word):
            phrase = "_".join(self.forms.get(part, part) for part in self.tokenizer(word))
            return phrase if "_" in phrase and self.row(phrase) is not None else word
        lemma = unseen_lemma(word, self.about.language, self.about.versions, self._rough_count)
        # The user's overrides may have moved that lemma.
        return lemma if self.row(lemma) is not None else self.forms.get(lemma, lemma)

    def _rough_count(self, word: str) -> float:
        row = self.row(word)
        return 0 if row is None else rough_count(row, len(self.words))
