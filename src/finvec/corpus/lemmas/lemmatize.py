"""The lemmas of word types: by finvec's own rules for Finnish, and by simplemma for other languages.

Each lemmatiser is imported when it is first used, since most commands and jobs need neither.
"""

from collections.abc import Callable, Mapping

RULES = {"lemmatizer": "3"}
"""The version of these rules, for a lemma model's card. A model without one was made from simplemma's answers."""


def has_lemmas(language: str) -> bool:
    if language == "fi":
        return True
    from finvec.corpus.lemmas import dictionary

    return language in dictionary.LANGUAGES


def lemmatize_types(
    counts: Mapping[str, int], language: str, workers: int = 1, name_chances: Mapping[str, float] | None = None
) -> dict[str, str]:
    """The lemma of each word of a text. `name_chances` is what `Capitals` made of that text, if it had capitals."""
    from finvec.corpus.lemmas import dictionary, finnish

    if language == "fi":
        return finnish.lemmatize_types(counts, name_chances or {}, workers)
    return dictionary.lemmatize_types(counts, language, workers)


def lemma_of(word: str, language: str, count_of: Callable[[str], float] = lambda lemma: 0) -> str:
    """The lemma of one word. `count_of` says how often a text has each lemma, which decides between readings."""
    from finvec.corpus.lemmas import dictionary, finnish

    if language == "fi":
        return finnish.lemma_of(word, count_of)
    return dictionary.lemma_of(word, language)


def unseen_lemma(word: str, language: str, versions: Mapping[str, str], count_of: Callable[[str], float]) -> str:
    """The lemma of a word that a lemma model's corpus lacked, by the rules that the model was made with."""
    from finvec.corpus.lemmas import dictionary

    if not has_lemmas(language):
        return word
    if RULES.keys() <= versions.keys():
        return lemma_of(word, language, count_of)
    return dictionary.simplemma_answer(word, language)
