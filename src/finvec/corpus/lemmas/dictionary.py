"""Lemmas from simplemma's dictionaries, corrected by the counts of the corpus."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from simplemma import Lemmatizer
from simplemma.strategies import DefaultStrategy
from simplemma.strategies.dictionaries import TrieDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from finvec.corpus.lemmas.cache import cached_table
from finvec.parallel import ordered_map
from finvec.progress import progress

LANGUAGES = SUPPORTED_LANGUAGES
PARADIGM = 10
"""Forms that the dictionary must list for a word before it counts as a lemma in its own right."""
SUPPORT, PRIOR = 0.1, 5
"""A lemma with a paradigm stays if its other forms, plus PRIOR, occur at least SUPPORT times as often as it does."""
BATCH = 40_000


@cache
def _dictionaries() -> TrieDictionaryFactory:
    """simplemma keeps its dictionaries in the user's cache, from where they open at once."""
    return TrieDictionaryFactory()


@cache
def _lemmatizer() -> Lemmatizer:
    return Lemmatizer(cache_max_size=0, lemmatization_strategy=DefaultStrategy(dictionary_factory=_dictionaries()))


def simplemma_answer(word: str, language: str) -> str:
    """simplemma's lemma if that is one word, in lower case if `word` is."""
    if not word:
        return word
    lemma = _lemmatizer().lemmatize(word, language)
    if " " in lemma:
        return word
    return lemma.lower() if word.islower() else lemma


def lemma_of(word: str, language: str) -> str:
    """simplemma's answer, without the full stop that it gives to some abbreviations and to words that look like one."""
    lemma = simplemma_answer(word, language)
    return lemma if word.endswith(".") else lemma.removesuffix(".")


def lemmatize_types(counts: Mapping[str, int], language: str, workers: int) -> dict[str, str]:
    """The lemma of each word type, looked up once.

    simplemma sees no context, so it may read a lemma as a form of another word. Where the corpus also has the word's
    own forms, it is a lemma itself, and is left alone.
    """
    has_paradigm = cached_table(f"{language}-paradigms", [Path(__file__)], partial(_full_lemmas, language)).keys
    words, lemmas = list(counts), {}
    batches = (words[at : at + BATCH] for at in range(0, len(words), BATCH))
    with progress("lemmas", len(words), " types") as bar:
        for found in ordered_map(partial(_look_up, language=language), batches, workers):
            lemmas.update(found)
            bar.update(len(found))
    support = Counter[str]()
    for word, lemma in lemmas.items():
        if lemma != word:
            support[lemma] += counts[word]
    for word, lemma in lemmas.items():
        if lemma != word and word in has_paradigm and support[word] + PRIOR >= SUPPORT * counts[word]:
            lemmas[word] = word
    return lemmas


def _look_up(words: list[str], language: str) -> dict[str, str]:
    return {word: lemma_of(word, language) for word in words}


def _full_lemmas(language: str) -> dict[str, str]:
    """The lemmas for which the dictionary has a whole paradigm, as the keys of a table."""
    sizes = Counter(_dictionaries().get_dictionary(language).values())
    return {lemma: "" for lemma, size in sizes.items() if size >= PARADIGM}
