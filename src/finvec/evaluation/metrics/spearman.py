"""The rank correlation of the cosines with people's ratings."""

from finvec.evaluation.metrics import Metric, MetricWords, numbers

METRIC = Metric(
    values=lambda results: numbers(outcome.cosine for outcome in results.outcomes),
    statistic="correlation",
    words={
        "en": MetricWords("Spearman's rho", "Spearman's rho is the agreement with people's ratings, at most 1."),
        "fi": MetricWords("Spearmanin rho", "Spearmanin rho on yhtäpitävyys ihmisten arvioiden kanssa, enintään 1."),
    },
)
