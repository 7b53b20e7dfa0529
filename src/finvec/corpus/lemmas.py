"""Lemmas for word types, from simplemma, corrected by the counts of the corpus."""

from collections import Counter
from collections.abc import Mapping
from functools import cache, partial

from simplemma import Lemmatizer
from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY, SUPPORTED_LANGUAGES

from finvec.parallel import ordered_map
from finvec.progress import progress

PARADIGM = 10
"""Forms that the dictionary must list for a word before it counts as a lemma in its own right."""
SUPPORT, PRIOR = 0.1, 5
"""Such a word stays as it is if its other forms, plus PRIOR, occur at least SUPPORT times as often as it does."""
BATCH, MOST_WORKERS = 40_000, 4
"""Each worker may hold its own copy of the dictionary, 350 MB for Finnish."""

_lemmatizer = Lemmatizer(cache_max_size=0)


def has_lemmas(language: str) -> bool:
    return language in SUPPORTED_LANGUAGES


def lemma_of(word: str, language: str) -> str:
    """simplemma's answer, in lower case if the word is."""
    lemma = _lemmatizer.lemmatize(word, language) if word else word
    return word if " " in lemma else lemma.lower() if word.islower() else lemma


@cache
def _paradigm_sizes(language: str) -> Counter[bytes]:
    # The public view decodes every entry, which takes ten times as long. simplemma's version is pinned.
    return Counter(DEFAULT_DICTIONARY_FACTORY.get_dictionary(language)._dict.values())  # type: ignore[attr-defined]


def _look_up(words: list[str], language: str) -> dict[str, str]:
    return {word: lemma_of(word, language) for word in words}


def lemmatize_types(counts: Mapping[str, int], language: str, workers: int = 1) -> dict[str, str]:
    """The lemma of each word type, looked up once.

    simplemma sees no context, so it reads työ (work) as a dialect form of sinä (you). Where the corpus also has
    työn, työtä and työssä, the word is a lemma itself, and is left alone.
    """
    words, lemmas = list(counts), {}
    batches = (words[at : at + BATCH] for at in range(0, len(words), BATCH))
    with progress("lemmas", len(words), " types") as bar:
        for found in ordered_map(partial(_look_up, language=language), batches, min(workers, MOST_WORKERS)):
            lemmas.update(found)
            bar.update(len(found))
    support = Counter[str]()
    for word, lemma in lemmas.items():
        if lemma != word:
            support[lemma] += counts[word]
    sizes = _paradigm_sizes(language)
    for word, lemma in lemmas.items():
        if lemma != word and sizes[word.encode()] >= PARADIGM and support[word] + PRIOR >= SUPPORT * counts[word]:
            lemmas[word] = word
    return lemmas
