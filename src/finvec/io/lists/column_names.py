"""What the usual names of columns mean, in English and Finnish."""

import re
from typing import Literal

Role = Literal["other", "score", "section", "targets", "target", "query", "word"]
WORD_ROLES = ("query", "word", "target", "targets")

_TERMS: dict[Role, str] = {
    "other": """id no nr nro num number numero index idx row rivi unnamed rank year vuosi length pituus
        sd std stdev stddev se var variance deviation hajonta keskihajonta n count counts freq frequency frekvenssi zipf
        taajuus yleisyys lkm määrä lukumäärä esiintymät pos class tag sanaluokka type tyyppi relation suhde
        language lang kieli note notes comment comments huom huomautus kommentti
        rt distractor distractors wrong foil decoy harhautin väärä""",
    "score": """score scores sim simscore simlex similarity relatedness rating ratings value mean average avg gold
        judgement judgment human humanscore
        pisteet pistemäärä arvo arvio arvosana keskiarvo ka samankaltaisuus läheisyys""",
    "section": "section category osio luokka kategoria",
    "targets": "targets synonyms answers translations synonyymit kohteet kohdesanat vastaukset vastineet käännökset",
    "target": """target targetword tgt trg synonym syn answer expected translation related neighbour neighbor
        synonyymi kohde kohdesana vastaus vastine käännös pair pari""",
    "query": """query queryword source sourceword src cue probe question english en
        kysely hakusana kyselysana lähde lähdesana""",
    "word": "word words worda wordb wordc wordd w sana sanat finnish fi a b c d",
}
"""A name of several terms takes the first of their roles in this order: `score_sd` is no score."""
_ROLE_OF_TERM = {term: role for role, terms in _TERMS.items() for term in terms.split()}
_ORDINALS = {"first", "second", "ensimmäinen", "toinen"}

_AS_OFTEN_WORDS = re.compile(
    r"""
    term | concept | item | lemma | input | output | prompt | response | stimulus | antonym | match | similar
    | left | right | first | second | head | tail | anchor | positive | base | form | singular | plural
    | termi | käsite | ärsyke | naapuri | vastakohta | suomi | englanti | ruotsi | \w+sana
    | eka | toka | kysymys | yksikkö | monikko | taivutus | \w+muoto
    """,
    re.VERBOSE,
)
NEVER_A_WORD = re.compile(r"(?i)query|target|synonym|hakusana|kohdesana|(word|sana|w|synonym|synonyymi)[ _]?\d")
"""Names that no one would mean as a test word, unlike `sana` or `lähde`."""
_PLACE = re.compile(
    r"""(?ix) (?:
      (?<! \d ) (?<! \d[-–] ) \d\d?     # word2, but not the scale 0-10
    | (?<! [^\W_] ) [a-d]               # rater_b
    | (?<= word ) [a-d]                 # wordb
    ) $"""
)
_FREQUENCY = re.compile(r"(?i)freq|frekv|taajuus|esiintym")
"""Names of a frequency column. They also stand inside compounds, as in `logfreq`."""
_GROUP_SIZE = re.compile(r"(?i)\(n ?= ?\d+\)")


def _terms(name: str) -> list[str]:
    """The words of `avg_score`, `AvgScore` or `Human (mean)`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _GROUP_SIZE.sub("", name).replace("SimLex", "simlex"))
    return [term for term in re.findall(r"[^\W\d_]+", spaced.lower()) if term not in _ORDINALS]


def role_of(name: str) -> Role | None:
    """What a column of this name holds, if any of its terms tells."""
    if _FREQUENCY.search(name):
        return "other"
    terms = _terms(name)
    roles = {_ROLE_OF_TERM.get(term) for term in terms}
    if "other" in roles and terms[-1] in ("score", "similarity"):
        return None  # `relation_score` is a score and `sd_score` is none, so the name does not tell
    return next((role for role in _TERMS if role in roles), None)


def is_usual(name: str) -> bool:
    """Whether every term of the name is a listed one. A unit or scale in brackets does not count."""
    terms = _terms(name.partition("(")[0])
    return bool(terms) and all(term in _ROLE_OF_TERM for term in terms)


def kind_of(name: str) -> str:
    """The name without its number, which `synonym 1` and `synonym 2` share."""
    return " ".join(term for term in _terms(name) if len(term) > 1)


def may_be_name(cell: str) -> bool:
    """Whether a cell names a column in some files, though it is a test word in others."""
    return is_usual(cell) or bool(_AS_OFTEN_WORDS.fullmatch(cell.lower()))


def place_of(name: str) -> str:
    """The number or letter by which `word2` or `rater_b` is one of a series; empty for any other name."""
    place = _PLACE.search(name)
    return place[0].lower().zfill(2) if place else ""
