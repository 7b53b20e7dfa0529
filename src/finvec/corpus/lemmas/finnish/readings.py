"""What a Finnish word could be: a form of a known lemma, of a compound that ends in one, or of a new word or name."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from finvec.corpus.lemmas.finnish import grammar, lexicon
from finvec.corpus.lemmas.finnish.grammar import WHOLE
from finvec.corpus.lemmas.finnish.lexicon import SHORTEST_PART

# Priors, where a rare noun of the dictionary has 1.
LETTER = 0.1
"""Each letter that the dictionary does not explain multiplies a lemma's prior by this."""
NEW, NEW_UNINFLECTED, ANY_MODIFIER = 3000.0, 30.0, 0.3
"""The priors of a new lemma, of one that never inflects and of a compound's unknown start, before their letters."""
NEW_NAME = 30_000.0
"""The same for a new name. The dictionary lacks most names, but has most other words."""
KNOWN_MODIFIER = 3e-4
"""The prior of a compound whose first part is a word, beside that of its last part alone."""
VERB_COMPOUND = 0.05
"""A verb ends a compound this much less often than a noun."""
COMMON_HEAD = 3
"""The prior of a noun that is a part of some six compounds of the dictionary."""
WORD_AS_NAME = 0.003
"""The prior of a word as a name, such as Koivu, beside its own."""

NAME_STEMS = {"lemma": 2.0, "weak": 1.0, "strong": 0.3, "illative": 0.6, "partitive": 0.4, WHOLE: 1.0}
OTHER_NAME_STEMS = 0.03
"""A name is mostly a nominative and seldom a plural. These multiply the shares of its endings, by kind of stem."""
ADVERB = 0.3
"""The share of an adverb, which is scored like a compound that ends in its adjective."""

MOST_READINGS = 5
# In letters:
SHORTEST_STEM, LONGEST_TAIL, LONGEST_UNKNOWN_START = 2, 6, 9
USUAL_ROOT = 4
"""A new lemma is no likelier for having a shorter root than this: Putin is not the genitive of Put."""
TRUSTED_HEAD = 4
"""If a word is known parts, and the last is this long, no new lemma is proposed for it."""
LONGEST_WORD = 80
"""A longer string is left as it is."""


class Reading(NamedTuple):
    lemma: str
    """In lower case."""
    is_name: bool
    prior: float
    """How likely the lemma is before any text is seen, in occurrences."""
    share: float
    """The share of the lemma's occurrences that would have this form."""
    head: str = ""
    """The lemma of a compound's last part."""


class _Split(NamedTuple):
    """A word as a stem, an ending and a clitic."""

    stem: str
    ending_shares: dict[str, float]
    """The share of the ending after each kind of stem."""
    clitic_share: float

    def share(self, entry: lexicon.Entry, is_name: bool = False) -> float:
        total = 0.0
        for kind in entry.kinds:
            if kind in self.ending_shares:
                total += self.ending_shares[kind] * (NAME_STEMS.get(kind, OTHER_NAME_STEMS) if is_name else 1)
        return total * self.clitic_share


def readings_of(word: str, may_be_name: bool) -> list[Reading]:
    """The likeliest readings of `word`, which is in lower case. There is always one."""
    listed = grammar.closed_words().get(word)
    if listed:
        return [Reading(listed, False, lexicon.CLOSED, 1)]
    abbreviation, _, ending = word.rpartition(":")
    if abbreviation and grammar.colon_ending().fullmatch(ending):
        return [Reading(abbreviation, True, 1, 1)]
    start, last = split_last(word)
    if len(word) > LONGEST_WORD or not last.isalpha() or not word[0].isalnum():
        return [Reading(word, may_be_name, 1, 1)]
    splits = _splits(word)
    found = list(_known(splits, may_be_name))
    if any(reading.lemma == word and reading.prior >= 1 and not reading.is_name for reading in found):
        # A word of the dictionary has no clitic: jako is not ja and -ko.
        found = list(_known([split for split in splits if split.clitic_share == 1], may_be_name))
    if start and not found:
        return [
            Reading(start + lemma, is_name, prior * KNOWN_MODIFIER, share, head or lemma)
            for lemma, is_name, prior, share, head in readings_of(last, may_be_name)
        ]
    if not found or any(reading.lemma == word for reading in found):  # since korosti is not made from korko
        found += _adverbs(word)
    weights = [reading.prior for reading in found if not reading.is_name]
    if max(weights, default=0) <= lexicon.UNINFLECTED:
        compounds = list(_compounds(splits, _known_starts(word), may_be_name))
        found += compounds
        if not weights and not any(len(reading.head) >= TRUSTED_HEAD for reading in compounds):
            found += _compounds(splits, _any_starts(word), may_be_name)
            found += _new(splits, is_name=False)
            found.append(Reading(word, False, NEW_UNINFLECTED * LETTER ** len(word), 1))
    if may_be_name:
        found += _new(splits, is_name=True)
        found.append(Reading(word, True, NEW_UNINFLECTED * LETTER ** len(word), 1))
    return _likeliest(found)


def split_last(word: str) -> tuple[str, str]:
    """A hyphenated word or a joined phrase as its start and its last part, which alone inflects."""
    at = max(word.rfind("-"), word.rfind("_")) + 1
    return word[:at], word[at:]


def _splits(word: str) -> list[_Split]:
    """Every way to take an ending and a clitic off `word`, whether or not what is left is a stem."""
    endings, clitics = grammar.endings(), grammar.clitics()
    hosts = [(word, 1.0)]
    hosts += [(word.removesuffix(clitic), clitics[clitic]) for clitic in filter(word.endswith, clitics)]
    splits = []
    for host, clitic_share in hosts:
        for at in range(len(host), SHORTEST_STEM - 1, -1):
            shares = endings.get(host[at:])
            if shares is None:
                break
            if shares:
                splits.append(_Split(host[:at], shares, clitic_share))
    return splits


def _forms_of(entry: lexicon.Entry, split: _Split, may_be_name: bool) -> Iterator[tuple[bool, float, float]]:
    """Whether it is a name, its weight and its share, for each way in which `split` is a form of `entry`."""
    share = split.share(entry, entry.is_name)
    if share:
        yield entry.is_name, entry.weight, share
        if may_be_name and not entry.is_name:
            yield True, entry.weight * WORD_AS_NAME, split.share(entry, is_name=True)


def _known(splits: list[_Split], may_be_name: bool) -> Iterator[Reading]:
    """The lemmas of the dictionary that have one of these stems."""
    for split in splits:
        for entry in lexicon.entries(split.stem):
            for is_name, weight, share in _forms_of(entry, split, may_be_name):
                yield Reading(entry.lemma, is_name, weight, share)


def _adverbs(word: str) -> Iterator[Reading]:
    """The word as its own lemma, if it is made from a nominal as nopeasti is from nopea."""
    for ending, kind in grammar.adverb_endings().items():
        if word.endswith(ending):
            splits = [_Split(word.removesuffix(ending), {kind: 1}, 1)]
            for base in [*_known(splits, False), *_compounds(splits, _known_starts(word), False)]:
                if not base.is_name:
                    yield Reading(word, False, base.prior, ADVERB, base.head or base.lemma)


def _known_starts(word: str) -> dict[int, float]:
    """The lengths at which `word` starts with one or more known first parts, each with the prior of that start."""
    priors = {0: 1.0}
    for at in range(len(word) - SHORTEST_PART):
        if at in priors:
            for length in lexicon.modifier_lengths(word[at:-SHORTEST_STEM]):
                priors[at + length] = max(priors.get(at + length, 0), priors[at] * KNOWN_MODIFIER)
    del priors[0]
    return priors


def _any_starts(word: str) -> dict[int, float]:
    """Each length that an unknown first part of `word` could have, with its prior."""
    return {at: ANY_MODIFIER * LETTER**at for at in range(SHORTEST_PART, min(len(word), LONGEST_UNKNOWN_START + 1))}


def _compounds(splits: list[_Split], starts: dict[int, float], may_be_name: bool) -> Iterator[Reading]:
    """Only the last part of a compound inflects, and the rest is kept as it is."""
    for split, (at, start_prior) in itertools.product(splits, starts.items()):
        if len(split.stem) - at < SHORTEST_STEM:
            continue
        for entry in lexicon.entries(split.stem[at:]):
            if _can_be_head(entry):
                for is_name, weight, share in _forms_of(entry, split, may_be_name):
                    prior = start_prior * weight * (VERB_COMPOUND if entry.is_verb else 1)
                    yield Reading(split.stem[:at] + entry.lemma, is_name, prior, share, entry.lemma)


def _can_be_head(entry: lexicon.Entry) -> bool:
    """A short word turns up at the end of others by chance, as isi does in kohtaisi, so it has to be a common one."""
    if entry.kinds == (WHOLE,) or len(entry.lemma) < SHORTEST_PART:
        return False
    return len(entry.lemma) >= TRUSTED_HEAD or entry.weight >= COMMON_HEAD


def _new(splits: list[_Split], is_name: bool) -> Iterator[Reading]:
    """The lemmas that `splits` would have if they inflected like the words that end as they do."""
    prior = NEW_NAME if is_name else NEW
    for split in splits:
        for entry in lexicon.analogies(split.stem[1:][-LONGEST_TAIL:], is_name):
            share = split.share(entry, is_name)
            if share:
                kept = len(split.stem) - entry.replaces
                lemma = split.stem[:kept] + entry.lemma
                if len(lemma) >= SHORTEST_PART:
                    yield Reading(lemma, is_name, prior * entry.weight * LETTER ** max(kept, USUAL_ROOT), share)


def _likeliest(found: list[Reading]) -> list[Reading]:
    """The best reading for each lemma, and of those the best few among names and among other words."""
    if len(found) == 1:
        return found
    best: dict[bool, dict[str, Reading]] = {False: {}, True: {}}
    for reading in sorted(found, key=lambda reading: -reading.prior * reading.share):
        if len(best[reading.is_name]) < MOST_READINGS:
            best[reading.is_name].setdefault(reading.lemma, reading)
    return [*best[False].values(), *best[True].values()]
