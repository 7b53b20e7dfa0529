"""Readers of the published tests that have a format of their own."""

import csv
import hashlib
import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from finvec.errors import FinvecError
from finvec.evaluation.tests.items import Item
from finvec.io.notes import Note

INTRUSION_SETS, INTRUSION_SIZE = 500, 3
TEST_LOTS, LOTS = 2, 5
"""Two groups of words in five go to Wiktionary's section `test`."""
THESIS_SYNSETS = Path(__file__).with_name("thesis_synsets.txt")


def _linked_words(first: str, synonyms: dict[str, set[str]]) -> set[str]:
    """`first`, and every word that a chain of synonyms leads to."""
    group, newest = {first}, {first}
    while newest:
        newest = {synonym for word in newest for synonym in synonyms[word]} - group
        group |= newest
    return group


def read_wiktionary(path: Path, lines: Sequence[str]) -> tuple[list[Item], list[str]]:
    """Each word that has synonyms is a query. Words linked by any chain of synsets share a section."""
    synsets: dict[str, set[str]] = defaultdict(set)
    phrases = 0
    for number, line in enumerate(lines, 1):
        if not line.strip() or line.startswith("#"):
            continue
        cells = line.rstrip().split("\t")
        if len(cells) < 3:
            raise FinvecError(f"{path}:{number}: expected a synset, 'fin:lemma' and a word, between tabs")
        if cells[1].endswith("lemma"):
            if re.fullmatch(r"[^\W\d_]+", cells[2]):
                synsets[cells[0]].add(cells[2].lower())
            else:
                phrases += 1
    senses = defaultdict(list)
    for synset, words in sorted(synsets.items()):
        if len(words) > 1:
            for word in words:
                senses[word].append(synset)
    synonyms = {word: set().union(*(synsets[synset] for synset in senses[word])) - {word} for word in senses}
    held_out = {line for line in THESIS_SYNSETS.read_text(encoding="utf-8").splitlines() if not line.startswith("#")}

    sections: dict[str, str] = {}
    for first in sorted(senses):
        if first in sections:
            continue
        group = _linked_words(first, synonyms)
        in_thesis = any(synset in held_out for word in group for synset in senses[word])
        lot = hashlib.sha256(first.encode()).digest()[0] % LOTS
        sections |= dict.fromkeys(group, "test" if in_thesis or lot < TEST_LOTS else "dev")
    items = [Item(sections[word], [word], sorted(synonyms[word]), None, senses[word][0]) for word in sorted(senses)]
    english = "Left out {count} entries that are not one word of letters (phrases, and words with hyphens or digits)."
    note = Note.of("wiktionary_phrases", english, count=phrases)
    return sorted(items, key=lambda item: item.section), [note]


def read_multisimlex(path: Path, lines: Sequence[str]) -> tuple[list[Item], list[str]]:
    """Concepticon's table has a row for each concept, and lists in it the pairs that the concept is part of."""
    words: dict[int, dict[str, str]] = defaultdict(dict)
    scores = {}
    for number, row in enumerate(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE), 2):
        try:
            places, as_asked = row["SIMLEX_IDS"].split(), row["FINNISH_IN_SOURCE"].split()
            if len(as_asked) != len(places):  # phrases, which that column does not keep apart
                as_asked = [row["FINNISH"].partition("(")[0].strip()] * len(places)
            for place, word, score in zip(places, as_asked, row["FINNISH_SCORE"].split(), strict=True):
                pair, position = place.split(":")
                words[int(pair)][position], scores[int(pair)] = word, float(score)
        except (KeyError, ValueError, AttributeError):
            raise FinvecError(f"{path}:{number}: not a row of Concepticon's Multi-SimLex table") from None
    if any(len(pair) != 2 for pair in words.values()):
        raise FinvecError(f"{path}: some pairs have only one word. The file may be cut short.")
    return [Item("all", [words[pair]["1"], words[pair]["2"]], [], scores[pair]) for pair in sorted(words)], []


def make_intrusions(path: Path, categories: Mapping[str, Sequence[str]]) -> tuple[list[Item], list[str]]:
    """The same seeded sets for every model: words of one category, and one word of another."""
    lists = {name: sorted({word.lower() for word in words}) for name, words in sorted(categories.items())}
    if len(lists) < 2 or min(map(len, lists.values())) < INTRUSION_SIZE:
        raise FinvecError(f"{path}: needs two or more files, each a category of at least {INTRUSION_SIZE} words")
    items = []
    for name, words in lists.items():
        rng = random.Random(name)
        outsiders = (sorted(set(other) - set(words)) for other in lists.values())
        others = [outside for outside in outsiders if outside]
        for _ in range(INTRUSION_SETS if others else 0):
            intruder = rng.choice(rng.choice(others))
            items.append(Item(name, [*rng.sample(words, INTRUSION_SIZE), intruder], [intruder], None, intruder))
    english = "Each item is {size} words of a category and an intruder, drawn with a fixed seed."
    return items, [Note.of("intrusion_sets", english, size=INTRUSION_SIZE)]
