"""All that a Finnish word could be. Forms of the dictionary's words come first, then compounds, and guesses last."""

import re
from functools import cache

from finvec.corpus.lemmas.finnish import endings, known_words, lexicon, new_words, word_lists
from finvec.corpus.lemmas.finnish.analysis import BUILT, KNOWN, Analysis, merged
from finvec.corpus.lemmas.finnish.known_words import COMPOUND, Stems
from finvec.corpus.lemmas.finnish.lexicon import AGREEING, SHORTEST_PART, UNINFLECTED

MAY_BE_NAME, SURELY_NAME = 0.1, 0.95
"""Below the first chance of being a name, no new name is proposed for a word. Above the second, no new common word."""
CONVINCING = 3e-4
"""If a known lemma's prior times its form's share is this much, the word is not taken for a derivative."""
AGREEING_COMPOUND = 0.03
"""The prior of a compound whose parts inflect together, beside that of its last part alone."""

# In letters:
TRUSTED_HEAD = 4
"""If a word is known parts, and the last is this long, no new common word is proposed for it."""
LONGEST_LOOKALIKE = 9
"""A new name may look like a form of a known word by chance, as Marin does, but not if it is longer than this."""
LONGEST_WORD = 80
"""A longer string is left as it is."""

_FIRST_OF_PARTS = re.compile(r"([^-_]*[-_])(.+)")
_BEFORE_ENDING = re.compile(r"(.+)[:'](.*)")


def analyses_of(word: str, name_chance: float) -> list[Analysis]:
    """The likely analyses of `word`, which is in lower case. There is always one."""
    listed = word_lists.listed_forms().get(word)
    if listed and (listed != word or name_chance <= SURELY_NAME):  # ylen is an adverb, but Ylen is a genitive
        return [Analysis(listed, False, lexicon.LISTED, 1, KNOWN)]
    may_be_name = name_chance >= MAY_BE_NAME
    if len(word) > LONGEST_WORD or not word[:1].isalnum():
        return [Analysis(word, may_be_name, 1, 1, KNOWN)]
    stems = lexicon.table().prefixes(word)
    found, is_inflected = _in_dictionary(word, stems, may_be_name)
    if not is_inflected:
        found += _built_or_guessed(word, stems, name_chance, found)
    if may_be_name and word.isalpha() and (not is_inflected or len(word) <= LONGEST_LOOKALIKE):
        found += new_words.by_analogy(word, is_name=True)
    return merged(found)


def _in_dictionary(word: str, stems: Stems, may_be_name: bool) -> tuple[list[Analysis], bool]:
    """The word as the dictionary's words and their derivatives, and whether one is a common word that inflects."""
    found = known_words.forms(word, stems, may_be_name)
    likeliest, is_lemma = 0.0, False
    for form in found:
        if form.trust == KNOWN and not form.is_name:
            is_lemma = is_lemma or form.lemma == word
            if form.prior > UNINFLECTED:
                likeliest = max(likeliest, form.prior * form.share)
                if form.lemma == word and word.endswith(tuple(endings.clitics())):  # jako is not ja and -ko
                    return [analysis for analysis in found if analysis.lemma == word], True
    if likeliest >= CONVINCING and not is_lemma and len(found) > 1:  # korosti is not derived from korko
        return [analysis for analysis in found if analysis.trust == KNOWN], True
    return found, likeliest > 0


def _built_or_guessed(word: str, stems: Stems, name_chance: float, known: list[Analysis]) -> list[Analysis]:
    """More analyses for a word that the dictionary has at most as a name, a derivative or a word without forms."""
    may_be_name = name_chance >= MAY_BE_NAME
    found = _agreeing(word, stems, name_chance)
    if not word.isalpha():
        return found + _with_marks(word, stems, name_chance)
    compounds = known_words.compounds(word, stems, may_be_name)
    found += compounds
    for analysis in compounds:
        if len(analysis.head) >= TRUSTED_HEAD:
            return found
    if any(analysis.trust == KNOWN and not analysis.is_name for analysis in known):
        return found
    found += new_words.with_unknown_start(word, may_be_name)
    return found if name_chance > SURELY_NAME else found + new_words.by_analogy(word, is_name=False)


def _with_marks(word: str, stems: Stems, name_chance: float) -> list[Analysis]:
    """A word that is not all letters. Its last part alone inflects, and EU:n and show'ssa lose their endings."""
    if parts := _FIRST_OF_PARTS.fullmatch(word):
        start, rest = parts.groups()
        return [last.after(start, COMPOUND, min(last.trust, BUILT)) for last in _as_last_part(rest, name_chance)]
    may_be_name = name_chance >= MAY_BE_NAME
    if "'" in word and (compounds := known_words.compounds(word, stems, may_be_name)):  # as in kultavaa'alla
        return compounds
    parts = _BEFORE_ENDING.fullmatch(word)
    if parts and endings.after_colon().fullmatch(parts[2]):
        return [Analysis(parts[1], True, 1, 1, KNOWN)]
    return [Analysis(word, may_be_name, 1, 1, KNOWN)]


def _as_last_part(word: str, name_chance: float) -> list[Analysis]:
    """A word that follows a hyphen or an inflected first part. It may be any word but a listed one, as in add-on."""
    if word in word_lists.listed_forms():
        return [Analysis(word, False, 1, 1, KNOWN)]
    return [*analyses_of(word, name_chance), *known_words.last_parts(word, name_chance >= MAY_BE_NAME)]


@cache
def _agreeing_adjective(line: str) -> str | None:
    return next((entry.tail for entry in lexicon.entries(line) if AGREEING in entry.kinds), None)


def _agreeing(word: str, stems: Stems, name_chance: float) -> list[Analysis]:
    """The word as a compound whose first part inflects too, as in Uudessakaupungissa and Isoon-Britanniaan."""
    found = []
    for first, line in stems:
        adjective = _agreeing_adjective(line)
        if not adjective:
            continue
        rest = word[len(first) :].removeprefix("-")
        if len(rest) > SHORTEST_PART and rest.isalpha() and _end_alike(first, rest):
            start = adjective + word[len(first) : -len(rest)]
            for last in _as_last_part(rest, name_chance):
                compound = last.after(start, AGREEING_COMPOUND, min(last.trust, BUILT))
                if compound.lemma in lexicon.table().keys:
                    compound.prior = lexicon.NAME
                if last.lemma != rest:
                    found.append(compound)
    return found


def _end_alike(first: str, last: str) -> bool:
    """Whether two words end in the same letter, as they do when they are in the same case."""
    return first[-1] == last[-1] or {first[-1], last[-1]} == {"a", "ä"}
