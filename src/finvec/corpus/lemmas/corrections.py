"""Lemmas that a user checks and corrects: the list of changes, and the overrides."""

import heapq
from collections.abc import Mapping
from pathlib import Path

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.tokens.tokenizer import Tokenizer, normalize
from finvec.errors import FinvecError
from finvec.io.files import write_text

LISTED_CHANGES = 5000
_ANY_WORD = TokenOptions(case="keep", hyphens="keep", colons="keep", digits="keep")


def write_changes(path: Path, lemmas: Mapping[str, str], counts: Mapping[str, int]) -> None:
    """List the commonest words that differ from their lemmas. No word has a comma or starts as a formula does."""
    changed = heapq.nlargest(LISTED_CHANGES, (word for word in counts if lemmas[word] != word), key=counts.__getitem__)
    rows = [f"{word},{lemmas[word]},{counts[word]}\n" for word in changed]
    write_text(path, "\ufeffword,lemma,count\n" + "".join(rows))  # the mark tells Excel that it is UTF-8


class Overrides:
    """A user's lemmas for some words, spelt as the corpus spells them. Those that could never apply are refused."""

    def __init__(self, overrides: Mapping[str, str], options: TokenOptions) -> None:
        if overrides and options.lemmas is not True:
            raise FinvecError("lemma_overrides corrects the lemmas of `lemmas: true`. Set that, or leave it out.")
        corpus_words, any_words = Tokenizer(options), Tokenizer(_ANY_WORD)
        self._lemmas: dict[str, str] = {}
        for word, lemma in overrides.items():
            if not _is_one_word(word, corpus_words):
                raise FinvecError(
                    f"lemma_overrides: '{word}' is not one word in this corpus, which reads it as "
                    f"'{' '.join(corpus_words(word))}'. See the options hyphens, colons and digits."
                )
            if not _is_one_word(lemma, any_words):
                raise FinvecError(f"lemma_overrides: the lemma of '{word}' must be one word, and is '{lemma}'")
            spelling = corpus_words(word)[0]
            (written,) = any_words(lemma.lower() if corpus_words.lower else lemma)
            if self._lemmas.setdefault(spelling, written) != written:
                raise FinvecError(
                    f"lemma_overrides: '{spelling}' has two lemmas, '{self._lemmas[spelling]}' and '{written}'"
                )

    def apply(self, lemmas: dict[str, str]) -> None:
        """Correct `lemmas`. An override in lower case also covers the word with capitals, unless that has its own."""
        if not self._lemmas:
            return
        for word in lemmas:
            lemmas[word] = self._lemmas.get(word.lower(), lemmas[word])
        lemmas.update(self._lemmas)  # with the words that the corpus lacks, for a model's queries


def _is_one_word(text: str, tokenizer: Tokenizer) -> bool:
    words = tokenizer(text)
    return len(words) == 1 and len(words[0].lower()) == len(normalize(text).strip().lower())
