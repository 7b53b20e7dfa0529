"""Analogies: a is to b as c is to d. 3CosAdd and 3CosMul are those of Levy and Goldberg (2014), as gensim has them."""

from collections.abc import Iterator

import numpy as np

from finvec.evaluation.examiner import Examiner
from finvec.evaluation.outcomes import Outcome, Protocol
from finvec.evaluation.tasks import Task, TaskWords
from finvec.evaluation.tests.items import Test
from finvec.vectors.batches import score_rows
from finvec.vectors.ranking import best, exclude, rank_of

ANALOGY_ANSWERS = 3
COSMUL_EPSILON = 1e-6
"""Keeps 3CosMul from dividing by zero. The value is gensim's."""


def _examine(model: Examiner, test: Test) -> Iterator[Outcome]:
    asked = [model.units(item.words) if model.rows(item.targets) else None for item in test.items]
    queries = []
    for a, b, c in (units for units in asked if units is not None):
        queries += [a, b, c, b - a + c]
    score_row = score_rows(model.vectors, queries)
    for item, units in zip(test.items, asked):
        if units is None:
            yield Outcome(covered=False)
            continue
        to_a, to_b, to_c, to_sum = (next(score_row).copy() for _ in range(4))
        # 3CosMul is b c / (a + epsilon), with each cosine moved to (1 + cosine) / 2.
        product = (1 + to_b) * (1 + to_c) / (2 * np.maximum(1 + to_a, 0) + 4 * COSMUL_EPSILON)
        by_protocol: dict[Protocol, np.ndarray] = {"thesis": to_sum, "3cosmul": product, "no-offset": to_c}
        outcome = Outcome(covered=True)
        for protocol, scores in by_protocol.items():
            model.casings.merge(scores)
            exclude(scores, model.rows(item.words))
            outcome.ranks[protocol] = rank_of(scores, model.rows(item.targets))
        outcome.neighbours = [model.vectors.words[row] for row in best(to_sum, ANALOGY_ANSWERS)]
        yield outcome


TASK = Task(
    examine=_examine,
    read="analogy",
    protocols=lambda model: ["3cosmul", "no-offset"],
    usual_top=lambda section: 1,
    pools_sections=True,
    words={
        "en": TaskWords(
            title="analogies",
            items=("analogy", "analogies"),
            note="An analogy reads: a is to b as c is to d. It is a hit if d is the word nearest to b - a + c, "
            "leaving out those three.",
            method="An analogy a : b = c : d was a hit if d was among the N words nearest to b - a + c, leaving out "
            "those three (3CosAdd; {cite[levy2014]}), and one with a word that the model lacks was a miss.",
            finding="With the model {model}, in {score} of {n} analogies the right answer was {nearest} ({interval}).",
        ),
        "fi": TaskWords(
            title="analogiat",
            items=("analogia", "analogiaa"),
            note="Analogiassa a suhtautuu b:hen kuten c d:hen. Se on osuma, jos d on summaa b - a + c lähin sana, "
            "kun nämä kolme jätetään pois.",
            method="Analogia a : b = c : d oli osuma, jos d oli niiden N sanan joukossa, jotka ovat lähimpänä summaa "
            "b - a + c, kun sanat a, b ja c jätettiin pois (3CosAdd; {cite[levy2014]}), ja huti, jos malli "
            "ei tuntenut sen sanoja.",
            finding="{n} analogiasta {score} oli sellaisia, joissa oikea vastaus oli mallilla {model} {nearest} "
            "({interval}).",
        ),
    },
)
