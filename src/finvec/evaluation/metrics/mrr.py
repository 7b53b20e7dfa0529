"""The mean reciprocal rank of the target."""

from finvec.evaluation.metrics import Metric, MetricWords

METRIC = Metric(
    values=lambda results: 1 / results.ranks,
    tasks=["pairs"],
    statistic="share",
    words={
        "en": MetricWords(
            "MRR", "MRR, the mean reciprocal rank: a target scores 1 as the nearest word, 1/2 as the second, and so on."
        ),
        "fi": MetricWords(
            "MRR",
            "MRR on sijan käänteisluvun keskiarvo: kohdesana saa lähimpänä arvon 1, toisena 1/2 ja niin edelleen.",
        ),
    },
)
