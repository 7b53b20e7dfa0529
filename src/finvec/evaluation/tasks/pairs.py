"""Word pairs: is a target among the words nearest to the query?"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from finvec.evaluation.examiner import Examiner
from finvec.evaluation.metrics.lookalikes import look_alike, unlike_targets
from finvec.evaluation.outcomes import USUAL_TOP, Cause, Outcome, Protocol
from finvec.evaluation.tasks import Task, TaskWords
from finvec.evaluation.tests.items import Item, Test
from finvec.vectors.batches import score_rows
from finvec.vectors.ranking import best, exclude, rank_of

SYNONYM_TOP = 5
"""The thesis holds synonyms to a shorter list."""
MOST_NEIGHBOURS = 100
"""A pair records enough neighbours to show a hit, up to this many."""


def _protocols(model: Examiner) -> list[Protocol]:
    protocols: list[Protocol] = ["unlike"]
    if model.frequent_words:
        protocols.append("frequent")
    if model.inflections:
        protocols.append("lemma")
    if model.inflections and model.frequent_words:
        protocols.append("lemma-frequent")
    return protocols


def _examine(model: Examiner, test: Test) -> Iterator[Outcome]:
    queries = [model.find(item.words[0])[1] for item in test.items]
    score_row = score_rows(model.vectors, [query for query in queries if query is not None])
    for item, query in zip(test.items, queries):
        yield _examine_pair(model, item, test.top_of(item.section), None if query is None else next(score_row))


def _examine_pair(model: Examiner, item: Item, top: int, scores: np.ndarray | None) -> Outcome:
    """`scores` are the query's for every candidate, or None if it has no vector."""
    own, targets = model.rows(item.words), model.rows(item.targets)
    others = [target for target in targets if target not in own]
    outcome = Outcome(covered=False, query_count=_count(model, own), target_count=_count(model, others))
    if scores is None:
        outcome.unranked = "unknown query"
        return outcome

    model.casings.merge(scores)
    exclude(scores, own)
    unlike = model.rows(unlike_targets(item))
    outcome.covered, outcome.unlike_covered = bool(targets), bool(unlike)
    outcome.ranks["thesis"] = rank_of(scores, others)
    # With a million candidates a rank is costly, and most pairs have the same targets under both protocols.
    outcome.ranks["unlike"] = outcome.rank if unlike == others else rank_of(scores, unlike)
    if model.frequent_words:
        outcome.ranks["frequent"] = rank_of(scores[: model.frequent_words], others)
    if outcome.rank is None:
        outcome.unranked = _why_unranked(targets, others)
    if model.details:
        _list_neighbours(model, item, top, scores, outcome)
    if model.inflections:
        _rank_by_lemma(model, item, others, scores, outcome)
    return outcome


def _count(model: Examiner, rows: Sequence[int]) -> int | None:
    """The occurrences of the commonest of these words."""
    counts = model.casings.counts
    return None if counts is None else int(counts[rows].max(initial=0))


def _why_unranked(targets: Sequence[int], others: Sequence[int]) -> Cause:
    """`others` are the rows of `targets` without the query's own."""
    if not targets:
        return "unknown target"
    return "target not offered" if others else "same word"


def _share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def _list_neighbours(model: Examiner, item: Item, top: int, scores: np.ndarray, outcome: Outcome) -> None:
    listed = best(scores, min(max(top, USUAL_TOP), MOST_NEIGHBOURS)).tolist()
    outcome.neighbours = [model.vectors.words[row] for row in listed]
    if model.casings.counts is not None:
        outcome.neighbour_counts = model.casings.counts[listed].tolist()
    outcome.lookalikes = _share([look_alike(item.words[0], word) for word in outcome.neighbours[:USUAL_TOP]])
    if model.inflections:
        own_forms = _forms(model, item.words)
        outcome.inflections = _share([row in own_forms for row in listed[:USUAL_TOP]])


def _rank_by_lemma(model: Examiner, item: Item, targets: list[int], scores: np.ndarray, outcome: Outcome) -> None:
    """The query's own forms are taken out of `scores`, so this must come last."""
    exclude(scores, _forms(model, item.words))
    target_forms = _forms(model, item.targets)
    outcome.rank_without_inflections = rank_of(scores, targets)
    outcome.ranks["lemma"] = rank_of(scores, target_forms)
    if model.frequent_words:
        outcome.ranks["lemma-frequent"] = rank_of(scores[: model.frequent_words], target_forms)


def _forms(model: Examiner, words: Iterable[str]) -> list[int]:
    """The rows of `words` and of the other forms of their lemmas."""
    assert model.inflections
    return model.casings.commonest(row for word in words for row in model.inflections.rows(model.spelling(word)))


TASK = Task(
    examine=_examine,
    protocols=_protocols,
    usual_top=lambda section: SYNONYM_TOP if section.startswith("synonym") else USUAL_TOP,
    words={
        "en": TaskWords(
            title="word pairs",
            items=("pair", "pairs"),
            note="A pair is a query word and its target. It is a hit if the target is among the words nearest to "
            "the query: top 5 means among the nearest five. Where a query has several targets, any one is a "
            "hit.",
            method="A word pair was a hit if a target was among the N words nearest to the query "
            "({cite[tapaninaho]}), and a pair with a word that the model lacks was a miss. Hits were also "
            "counted on only the pairs whose words share no run of four letters.",
            finding="With the model {model}, in {score} of {n} word pairs the second word was {nearest} to the first "
            "({interval}).",
        ),
        "fi": TaskWords(
            title="sanaparit",
            items=("pari", "paria"),
            note="Parissa on hakusana ja kohdesana. Pari on osuma, jos kohdesana on hakusanaa lähimpien sanojen "
            "joukossa: ”5 lähintä” tarkoittaa, että viisi lähintä sanaa kelpaa. Jos kohdesanoja on useita, "
            "mikä tahansa niistä on osuma.",
            method="Sanapari oli osuma, jos kohdesana oli hakusanan N lähimmän sanan joukossa ({cite[tapaninaho]}), "
            "ja huti, jos malli ei tuntenut sen sanoja. Osumat laskettiin myös pelkistä pareista, joiden "
            "sanoilla ei ole yhteistä neljän kirjaimen jonoa.",
            finding="{n} sanaparista {score} oli sellaisia, joissa kohdesana oli mallilla {model} {nearest} "
            "({interval}).",
        ),
    },
)
