"""Targets at another prevalence, and targets that must hold on new cases."""

import numpy as np
import pytest
from scipy import stats

from aucnotes import ScoreModel, ScoreSample


def test_an_fpr_target_accepts_no_false_positive_that_gains_no_positive():
    assert ScoreSample([1, 1, 0, 0], [4, 3, 2, 1]).threshold_for(fpr=0.5).threshold == 3
    assert ScoreSample([0, 0, 1, 1], [4, 3, 2, 1]).threshold_for(fpr=0.5).share == 0
    model = ScoreModel(stats.uniform(0, 2), stats.uniform(1.5, 2))
    assert model.threshold_for(fpr=0.6).threshold == pytest.approx(1.5)


def test_a_budget_is_met_at_the_prevalence_in_use():
    rng = np.random.default_rng(0)
    y = np.arange(100_000) < 1000
    x = rng.normal(size=len(y)) + 3 * y
    is_kept = y | (np.arange(len(y)) % 10 == 0)
    point = ScoreSample(y[is_kept], x[is_kept]).threshold_for(
        share=0.02, prevalence=0.01
    )
    is_flagged = x >= point.threshold
    assert is_flagged.mean() == pytest.approx(0.02, abs=0.002)
    assert point.precision == pytest.approx(y[is_flagged].mean(), abs=0.04)


def test_a_model_takes_the_prevalence_in_use():
    pair = stats.norm(), stats.norm(2)
    actual = ScoreModel(*pair).threshold_for(share=0.1, prevalence=0.02)
    assert actual == ScoreModel(*pair, 0.02).threshold_for(share=0.1)
    assert actual.share == pytest.approx(0.1)


@pytest.mark.parametrize("n", [59, 100, 1234, 200_000])
@pytest.mark.parametrize(
    ("error_rate", "level"), [(0.1, 0.95), (0.05, 0.95), (0.5, 0.3)]
)
def test_the_guarantee_takes_the_last_order_statistic_that_keeps_it(
    n, error_rate, level
):
    # The mass below the kth lowest of n scores is Beta(k, n + 1 − k).
    k = np.arange(1, n + 1)
    expected = k[stats.beta.cdf(error_rate, k, n + 1 - k) >= level].max() - 1
    sample = ScoreSample(np.arange(2 * n) % 2, np.arange(2 * n))
    by_tpr = sample.threshold_for(tpr=1 - error_rate, confidence_level=level)
    by_fpr = sample.threshold_for(fpr=error_rate, confidence_level=level)
    assert round(n * (1 - by_tpr.tpr)) == round(n * by_fpr.fpr) == expected


@pytest.mark.parametrize(
    "pair", [(stats.norm(), stats.norm(1)), (stats.poisson(3), stats.poisson(6))]
)
def test_the_guarantee_holds_on_new_cases_with_and_without_ties(pair):
    model, y = ScoreModel(*pair), np.repeat([0, 1], 60)
    rng = np.random.default_rng(0)
    samples = [
        ScoreSample(y, x) for x in np.hstack([d.rvs((1000, 60), rng) for d in pair])
    ]
    by_tpr = [s.threshold_for(tpr=0.8, confidence_level=0.9).threshold for s in samples]
    by_fpr = [s.threshold_for(fpr=0.2, confidence_level=0.9).threshold for s in samples]
    assert np.mean(model.tpr(by_tpr) >= 0.8) >= 0.9
    assert np.mean(model.fpr(by_fpr) <= 0.2) >= 0.9


def test_the_stated_number_of_cases_is_enough():
    def select_threshold(n):
        sample = ScoreSample(np.arange(2 * n) % 2, np.arange(2 * n))
        return sample.threshold_for(tpr=0.9, confidence_level=0.95)

    with pytest.raises(ValueError, match="at least 29 positives, and there are 28"):
        select_threshold(28)
    assert select_threshold(29).tpr == 1


@pytest.mark.parametrize(
    ("weights", "target", "message"),
    [
        ([1, 2, 1, 1], {"tpr": 0.1}, "Omit sample_weight"),
        (None, {"share": 0.5}, "not to share"),
        (None, {"tpr": 1}, "No sample can guarantee tpr=1"),
        (None, {"fpr": 0}, "No sample can guarantee fpr=0"),
        (None, {"fpr": 0.01}, "299 negatives"),
    ],
)
def test_an_impossible_guarantee_is_rejected(weights, target, message):
    with pytest.raises(ValueError, match=message):
        ScoreSample([0, 1, 0, 1], [1, 2, 3, 4], weights).threshold_for(
            **target, confidence_level=0.95
        )


def test_a_models_threshold_needs_no_margin():
    model = ScoreModel(stats.norm(), stats.norm(1))
    assert model.threshold_for(tpr=0.9, confidence_level=0.99) == model.threshold_for(
        tpr=0.9
    )


def test_a_target_that_allows_every_error_needs_no_margin():
    sample = ScoreSample([1, 0, 1, 0], [1, 2, 3, 4])
    assert sample.threshold_for(fpr=1, confidence_level=0.99).tpr == 1
    assert sample.threshold_for(tpr=0, confidence_level=0.99).share == 0
