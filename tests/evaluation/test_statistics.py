import numpy as np
import pytest
from scipy import stats

from finvec.config.model_id import ModelId
from finvec.evaluation.scores import statistics
from finvec.evaluation.scores.columns import Measure, ScoreColumn
from finvec.evaluation.scores.compare import compare


@pytest.mark.parametrize(("hits", "n"), [(15, 71), (0, 20), (20, 20), (1, 1)])
def test_wilson_equals_scipy(hits, n):
    expected = stats.binomtest(hits, n).proportion_ci(method="wilson")
    assert statistics.proportion((np.arange(n) < hits) * 1.0, np.arange(n))[1:3] == pytest.approx(tuple(expected))


def test_repeating_each_item_in_its_group_adds_no_certainty():
    hits = (np.arange(200) < 60) * 1.0
    once = statistics.proportion(hits, np.arange(200))
    assert statistics.proportion(hits.repeat(5), np.arange(200).repeat(5))[:3] == pytest.approx(once[:3], abs=1e-3)


def test_mcnemar_by_hand():
    """Eight pairs won and one lost: p is 2 (1 + 9) / 2^9."""
    first, second = np.array([[1] * 8 + [0] + [1] * 11], float), np.array([[0] * 8 + [1] + [1] * 11], float)
    found = statistics.difference(first, second, np.arange(20), binary=True)
    margin = 1.959964 * np.sqrt(8.5 + 1.5 - 49 / 22) / 22
    assert found[:4] == pytest.approx((7 / 20, 7 / 22 - margin, 7 / 22 + margin, 20 / 512))


def test_one_run_each_is_scipys_paired_t_and_equal_items_welchs():
    rng = np.random.default_rng(0)
    first, second = rng.random((2, 1, 40))
    expected = stats.ttest_rel(first[0], second[0])
    assert statistics.difference(first, second, np.arange(40), False)[1:4] == pytest.approx(
        (*expected.confidence_interval(), expected.pvalue)
    )
    first, second = rng.random((3, 1)), rng.random((5, 1))
    found = statistics.difference(first.repeat(9, 1), second.repeat(9, 1), np.arange(9), False)
    assert found.p == pytest.approx(stats.ttest_ind(first[:, 0], second[:, 0], equal_var=False).pvalue)


def test_difference_of_correlations_agrees_with_scipys_bootstrap():
    rng = np.random.default_rng(0)
    human = rng.normal(size=400)
    first = human + rng.normal(size=400)
    second, human = first + rng.normal(size=400), human.round(1)

    def gap(a, b, h):
        return stats.spearmanr(a, h).statistic - stats.spearmanr(b, h).statistic

    expected = stats.bootstrap((first, second, human), gap, paired=True, n_resamples=1000, method="percentile", rng=rng)
    shares = (statistics.spearman_shares(model, human)[None] for model in (first, second))
    found = statistics.difference(*shares, np.arange(400), False)
    assert found[:3] == pytest.approx((gap(first, second, human), *expected.confidence_interval), abs=0.008)


def test_spearman_interval_by_hand():
    """rho is 1 - 6 * 8 / (8 * 63)."""
    rho = 19 / 21
    margin = 1.959964 * np.sqrt((1 + rho**2 / 2) / 5)
    found = statistics.spearman(np.arange(8.0), np.array([1.0, 0, 3, 2, 5, 4, 7, 6]))
    assert found[:3] == pytest.approx((rho, np.tanh(np.arctanh(rho) - margin), np.tanh(np.arctanh(rho) + margin)))


def test_holm_by_hand():
    assert statistics.holm([0.01, 0.04, 0.03, 0.005], 4) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_marks_and_baseline():
    a, a1, a2, b, c = (ModelId("corpus", name) for name in ("a", "a1", "a2", "b", "c"))
    values = {model: (np.arange(100) < hits) * 1.0 for model, hits in {a1: 60, a2: 62, b: 60, c: 20}.items()}
    measure = Measure(ScoreColumn("t", "all", "thesis", "accuracy", 10), np.arange(100), np.zeros(100), values, values)
    standing = compare(measure, {a: [a1, a2], b: [b], c: [c]}, c)
    assert [(s.value, standing.mark(s.model)) for s in standing.summaries] == [(61, "best"), (60, "tied"), (20, None)]
    assert standing.summaries[0].sd == pytest.approx(2**0.5)
    found = [(found.model, round(found.difference), found.significant) for found in standing.comparisons]
    assert found == [(a, 41, True), (b, 40, True)]


def test_a_mean_share_has_the_t_interval_of_its_values_and_four_more():
    values = np.random.default_rng(0).random(30)
    expected = stats.ttest_1samp([*values, 0, 0, 1, 1], 0).confidence_interval()
    assert statistics.mean_share(values, np.arange(30))[:3] == pytest.approx((values.mean(), *expected))


def test_items_that_all_agree_count_once_for_each_group():
    groups = np.arange(3).repeat(20)
    assert statistics.difference(np.ones((1, 60)), np.zeros((1, 60)), groups, True).p == stats.binomtest(3, 3).pvalue
    expected = stats.binomtest(0, 3).proportion_ci(method="wilson")
    assert statistics.proportion(np.zeros(60), groups)[1:3] == pytest.approx(tuple(expected))
