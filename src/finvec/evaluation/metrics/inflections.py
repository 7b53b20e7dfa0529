"""The percentage of the ten neighbours that are forms of the query."""

from finvec.evaluation.metrics import Metric, MetricWords, numbers
from finvec.evaluation.outcomes import USUAL_TOP

METRIC = Metric(
    values=lambda results: numbers(outcome.inflections for outcome in results.outcomes),
    tasks=["pairs"],
    statistic="share",
    percent=True,
    higher_is_better=False,
    top=lambda top: USUAL_TOP,
    of_neighbours="lemma",
    words={
        "en": MetricWords(
            "inflections (%)",
            "Inflections: the share of the ten nearest words that are the query's own forms. They take up places that "
            "a word of similar meaning could have.",
        ),
        "fi": MetricWords(
            "taivutusmuodot (%)",
            "Taivutusmuodot: hakusanan omien muotojen osuus kymmenestä lähimmästä sanasta. Ne vievät paikkoja "
            "merkitykseltään läheisiltä sanoilta.",
        ),
    },
)
