"""Rated pairs: do the cosines order the pairs as people did?"""

from collections.abc import Iterator

from finvec.evaluation.examiner import Examiner
from finvec.evaluation.outcomes import Outcome
from finvec.evaluation.tasks import Task, TaskWords
from finvec.evaluation.tests.items import Test


def _examine(model: Examiner, test: Test) -> Iterator[Outcome]:
    for item in test.items:
        units = model.units(item.words)
        yield Outcome(covered=False) if units is None else Outcome(covered=True, cosine=float(units[0] @ units[1]))


TASK = Task(
    examine=_examine,
    read="similarity",
    metric="spearman",
    words={
        "en": TaskWords(
            title="rated pairs",
            items=("rated pair", "rated pairs"),
            note="Spearman's rho is 1 if the model orders the pairs by similarity just as people did, and about 0 "
            "if the two orders are unrelated.",
            method="Rated pairs were scored by Spearman's rank correlation between the cosines and the ratings; "
            "there, a pair with a word that the model lacks was left out.",
            finding="The model {model} agreed with people's ratings at a rank correlation of {score}, on the {known} "
            "of {n} pairs that it knows ({interval}).",
            known="Known: the pairs whose words the model has. The others are left out, so two models' scores may "
            "rest on different pairs.",
        ),
        "fi": TaskWords(
            title="arvioidut parit",
            items=("arvioitu pari", "arvioitua paria"),
            note="Spearmanin rho on 1, jos malli järjestää parit samankaltaisuuden mukaan juuri kuten ihmiset, ja "
            "noin 0, jos järjestyksillä ei ole yhteyttä.",
            method="Arvioiduista pareista laskettiin kosinien ja arvioiden välinen Spearmanin järjestyskorrelaatio; "
            "siitä jätettiin pois parit, joiden sanoja malli ei tuntenut.",
            finding="Mallin {model} järjestyskorrelaatio ihmisten arvioiden kanssa oli {score} ({interval}). Se on "
            "laskettu mallin tuntemista pareista, joita on {known} kaikkiaan {n} parista.",
            known="Tuttuja: parit, joiden sanat malli tuntee. Muut jätetään pois, joten kahden mallin tulokset "
            "voivat perustua eri pareihin.",
        ),
    },
)
