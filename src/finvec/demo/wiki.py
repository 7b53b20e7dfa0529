"""Generate a small MediaWiki export of synthetic Finnish: inflected words on a few topics, in real wikitext."""

import bz2
import html
import random
import tomllib
from pathlib import Path
from typing import TypedDict

from finvec.io.drafts import atomic

ARTICLES = 700
CUES = 3
"""Describing words for each thing, taken in order from its topic's list."""
LINK_SHARE = 0.1
"""Of nouns, those that are links."""
PLACE_SHARE = 0.12
"""Of sentences, those about a country or its capital."""
SUBJECT_SHARE = 0.6
"""Of the other sentences, those about the article's own subject."""
REFERENCE_SHARE = 0.15
"""Of sentences, those that end in a reference."""
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="fi">
<siteinfo><sitename>Synthetic demo wiki</sitename><dbname>fiwiki</dbname><namespaces>
<namespace key="6">Tiedosto</namespace><namespace key="10">Malline</namespace><namespace key="14">Luokka</namespace>
</namespaces></siteinfo>
"""
PAGE = "<page><title>{}</title><ns>{}</ns><id>{}</id>{}<revision><text>{}</text></revision></page>\n"
ARTICLE = """{{{{Tietolaatikko
| nimi = {title}
| määrä = {{{{formatnum:{number}}}}}
}}}}
[[Tiedosto:Kuva{number}.jpg|pienoiskuva|Kuvateksti aiheesta [[{title}]].]]
'''{title}''' ({{{{lang|sv|exempel}}}}) on keksitty aihe. {0}

== Historia ==
{1}<!-- tarkistamatta -->
{{| class="wikitable"
! Vuosi !! Sija
|-
| {number} || ensimmäinen
|}}
* {2}

== Lähteet ==
{{{{Viitteet}}}}
* [https://example.org/{number} Keksitty verkkosivu]

[[Luokka:{topic}]]"""


class Topic(TypedDict):
    """A topic of lexicon.toml. Synonyms among its things and verbs are joined by " = "."""

    name: str
    things: list[str]
    verbs: list[str]
    cues: str


def _inflect(rng: random.Random, word: str, endings: tuple[str, ...]) -> str:
    """One case of `nominative stem`, with vowel harmony, and now and then as a link."""
    nominative, stem = word.split()
    ending = rng.choice(endings)
    ending = ending if set(stem.lower()) & set("aou") else ending.replace("a", "ä")
    if rng.random() > LINK_SHARE:
        return stem + ending if ending else nominative
    return f"[[{nominative}|{stem}]]{ending}" if ending else f"[[{nominative}]]"


def _thing(rng: random.Random, topic: Topic, at: int) -> str:
    cues = rng.sample(topic["cues"].split()[CUES * at : CUES * (at + 1)], 2)
    word = rng.choice(topic["things"][at].split(" = "))
    return f"{cues[0]} ja {cues[1]} {_inflect(rng, word, ('', '', '', 'n', 'lla'))}"


def _sentence(rng: random.Random, topic: Topic, subject: int, places: list[dict[str, str]]) -> str:
    if rng.random() < PLACE_SHARE:
        place = rng.choice(places)
        kind, role = rng.choice([("country", "itsenäinen valtio"), ("capital", "vilkas pääkaupunki")])
        words = f"{place['cue']} {role} on {_inflect(rng, place[kind], ('', '', 'ssa', 'n'))}"
    else:
        at = rng.randrange(len(topic["verbs"]))
        infinitive, present, past, manner = rng.choice(topic["verbs"][at].split(" = ")).split()
        verb = rng.choice([f"voi {infinitive}", f"saa {infinitive}", present, past, f"jatkaa {manner}"])
        thing = _thing(rng, topic, subject if rng.random() < SUBJECT_SHARE else rng.randrange(len(topic["things"])))
        time = rng.choice(["kesällä", "nykyään", "vuonna 1952", "yhä"])
        words = f"{thing} {verb} {('usein', 'hitaasti', 'harvoin')[at]} {time}"
    sentence = words[0].upper() + words[1:] + "."
    if rng.random() < REFERENCE_SHARE:
        sentence += "<ref>{{Kirjaviite|Nimeke=Keksitty lähde}}</ref>"
    return sentence


def write_wiki(path: Path, seed: int) -> None:
    """Write the export to `path`, packed with bzip2."""
    rng = random.Random(seed)
    lexicon = tomllib.loads(Path(__file__).with_name("lexicon.toml").read_text(encoding="utf-8"))
    pages = [
        ("Malline:Viitteet", 10, "", "<references/>"),
        ("Hauva", 0, '<redirect title="Koira"/>', "#OHJAUS [[Koira]]"),
    ]
    for number in range(ARTICLES):
        topic = rng.choice(lexicon["topics"])
        subject = rng.randrange(len(topic["things"]))
        title = f"{topic['things'][subject].split()[0].capitalize()} {number}"
        paragraphs = [
            " ".join(_sentence(rng, topic, subject, lexicon["places"]) for _ in range(size)) for size in (6, 6, 1)
        ]
        pages.append((title, 0, "", ARTICLE.format(*paragraphs, title=title, number=number, topic=topic["name"])))
    body = (
        PAGE.format(title, space, at, extra, html.escape(text))
        for at, (title, space, extra, text) in enumerate(pages, 1)
    )
    with atomic(path) as temporary:
        temporary.write_bytes(bz2.compress("".join([HEADER, *body, "</mediawiki>\n"]).encode()))
