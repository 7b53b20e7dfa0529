"""The percentage of items whose target is among the first N answers."""

from finvec.evaluation.metrics import Metric, MetricWords

METRIC = Metric(
    values=lambda results: results.ranks <= results.tops,
    statistic="proportion",
    percent=True,
    top=lambda top: top,
    words={
        "en": MetricWords("hits (%)", "A hit is a right answer."),
        "fi": MetricWords("osumia (%)", "Osuma on oikea vastaus."),
    },
)
