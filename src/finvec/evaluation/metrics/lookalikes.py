"""The percentage of the ten neighbours that merely look like the query, as koiras does koira."""

import unicodedata
from functools import lru_cache

from finvec.evaluation.metrics import Metric, MetricWords, numbers
from finvec.evaluation.outcomes import USUAL_TOP
from finvec.evaluation.tests.items import Item

RUN_LENGTH = 4


@lru_cache(maxsize=100_000)
def _letter_runs(word: str) -> frozenset[str]:
    plain = unicodedata.normalize("NFC", word).lower()
    pieces = (plain[start : start + RUN_LENGTH] for start in range(len(plain) - RUN_LENGTH + 1))
    return frozenset(piece for piece in pieces if piece.isalpha())


def look_alike(first: str, second: str) -> bool:
    """Whether the words share a run of four letters, in any case."""
    return not _letter_runs(first).isdisjoint(_letter_runs(second))


def unlike_targets(item: Item) -> list[str]:
    """The targets of a pair that count under the protocol `unlike`, whatever the model."""
    return [target for target in item.targets if not look_alike(item.words[0], target)]


METRIC = Metric(
    values=lambda results: numbers(outcome.lookalikes for outcome in results.outcomes),
    tasks=["pairs"],
    statistic="share",
    percent=True,
    higher_is_better=False,
    top=lambda top: USUAL_TOP,
    of_neighbours="unlike",
    words={
        "en": MetricWords(
            "look-alikes (%)",
            "Look-alikes: the share of the ten nearest words that share a run of four letters with the query, as "
            "koiras does with koira.",
        ),
        "fi": MetricWords(
            "saman näköiset (%)",
            "Saman näköiset: niiden sanojen osuus kymmenestä lähimmästä, joilla on hakusanan kanssa yhteinen neljän "
            "kirjaimen jono, kuten sanoilla koiras ja koira.",
        ),
    },
)
