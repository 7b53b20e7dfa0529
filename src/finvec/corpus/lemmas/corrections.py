"""Lemmas that a user checks and corrects: the list of changes, and the overrides."""

import heapq
import re
from collections.abc import Mapping
from pathlib import Path

from finvec.config.schema.tokens import TokenOptions
from finvec.corpus.tokens.tokenizer import Tokenizer
from finvec.errors import FinvecError
from finvec.io.decoding import normalize
from finvec.io.files import write_text
from finvec.progress import log

LISTED_CHANGES = 5000
_ANY_WORD = TokenOptions(case="keep", hyphens="keep", colons="keep", digits="keep")
_ALL_FORMS = re.compile(r"\[\s*(.+?)\s*\]")


def write_changes(path: Path, lemmas: Mapping[str, str], counts: Mapping[str, int]) -> None:
    """List the commonest words that differ from their lemmas. No word has a comma or starts as a formula does."""
    changed = heapq.nlargest(LISTED_CHANGES, (word for word in counts if lemmas[word] != word), key=counts.__getitem__)
    rows = [f"{word},{lemmas[word]},{counts[word]}\n" for word in changed]
    write_text(path, "\ufeffword,lemma,count\n" + "".join(rows))  # the mark tells Excel that it is UTF-8


class Overrides:
    """A user's lemmas, spelt as the corpus spells them. Those that could never apply are refused.

    `teillä: tie` gives one word its lemma. `[leijon]: leijona` gives a new lemma to all the forms of the lemma leijon.
    """

    def __init__(self, overrides: Mapping[str, str], options: TokenOptions) -> None:
        if overrides and options.lemmas is not True:
            raise FinvecError("lemma_overrides corrects the lemmas of `lemmas: true`. Set that, or leave it out.")
        corpus_words, any_words = Tokenizer(options), Tokenizer(_ANY_WORD)
        self._of_words: dict[str, str] = {}
        self._of_lemmas: dict[str, str] = {}
        for key, lemma in overrides.items():
            all_forms = _ALL_FORMS.fullmatch(key.strip())
            word, table = (all_forms[1], self._of_lemmas) if all_forms else (key, self._of_words)
            if not _is_one_word(word, corpus_words):
                raise FinvecError(
                    f"lemma_overrides: '{word}' is not one word in this corpus, which reads it as "
                    f"'{' '.join(corpus_words(word))}'. See the options hyphens, colons and digits."
                )
            if not _is_one_word(lemma, any_words):
                raise FinvecError(f"lemma_overrides: the lemma of '{key}' must be one word, and is '{lemma}'")
            spelling = corpus_words(word)[0]
            (written,) = any_words(lemma.lower() if corpus_words.lower else lemma)
            if table.setdefault(spelling, written) != written:
                raise FinvecError(f"lemma_overrides: '{spelling}' has two lemmas, '{table[spelling]}' and '{written}'")

    def apply(self, lemmas: dict[str, str]) -> None:
        """Correct `lemmas`. A word's own row comes before its lemma's."""
        if not self._of_words and not self._of_lemmas:
            return
        self._warn_of_idle_rows(lemmas)
        for word, lemma in lemmas.items():
            lemmas[word] = _row_for(word, self._of_words) or _row_for(lemma, self._of_lemmas) or lemma
        # A model's queries may have words that the corpus lacks.
        lemmas.update(self._of_words)
        for lemma, new_lemma in self._of_lemmas.items():
            lemmas.setdefault(lemma, new_lemma)

    def _warn_of_idle_rows(self, lemmas: Mapping[str, str]) -> None:
        """Point out rows that change nothing, because they mistake a lemma for a word or a word for a lemma."""
        known_lemmas = {spelling for lemma in set(lemmas.values()) for spelling in (lemma, lemma.lower())}
        for word in sorted(self._of_words.keys() & known_lemmas - lemmas.keys() - set(map(str.lower, lemmas))):
            log.warning(
                f"lemma_overrides: '{word}' is never written in this corpus. For all its forms, write [{word}]."
            )
        for lemma in sorted(self._of_lemmas.keys() - known_lemmas):
            log.warning(f"lemma_overrides: no word of this corpus has the lemma [{lemma}]. See its lemmas.csv.")


def _row_for(word: str, rows: Mapping[str, str]) -> str | None:
    """A row in lower case also covers the word with capitals, unless that has its own."""
    return rows.get(word) or rows.get(word.lower())


def _is_one_word(text: str, tokenizer: Tokenizer) -> bool:
    words = tokenizer(text)
    return len(words) == 1 and len(words[0].lower()) == len(normalize(text).strip().lower())
