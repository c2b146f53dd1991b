"""For teachers: the answer to each chapter's last exercise, verified independently."""

import numpy as np
import pytest
from scipy import stats

from aucnotes import ScoreModel, ScoreSample, auc_interval, roc_auc


def test_chapter_1_accuracies_are_equal_at_prevalence_two_fifths():
    # Threshold 1 has the first pair of rates, and threshold 2 the second.
    neg = stats.rv_discrete(values=([0, 1, 2], [0.7, 0.2, 0.1]))
    pos = stats.rv_discrete(values=([0, 1, 2], [0.1, 0.3, 0.6]))
    first, second = ScoreModel(neg, pos, 2 / 5).accuracy([1, 2])
    assert first == pytest.approx(second)
    assert ScoreModel(neg, pos, 0.39).best_threshold().threshold == 2


@pytest.mark.parametrize("d", [0, 0.3, 1])
def test_chapter_2_auc_is_one_minus_half_the_squared_overlap(d):
    model = ScoreModel(stats.uniform(), stats.uniform(d))
    assert model.auc() == pytest.approx(1 - (1 - d) ** 2 / 2)


def test_chapter_3_four_low_scoring_negatives_per_original_negative():
    y, x = [0, 1, 0, 1], [1, 2, 3, 4]
    assert roc_auc(y, x) == 3 / 4
    assert roc_auc(y + [0] * 8, x + [0] * 8) == 19 / 20


@pytest.mark.parametrize("p", [0.1, 0.29, 0.3, 0.5, 0.7, 0.71, 0.9])
def test_chapter_4_baseline_is_exceeded_between_one_minus_sqrt_half_and_sqrt_half(p):
    y = np.arange(10_000) >= 10_000 * (1 - p)
    perfect = ScoreSample(y, np.arange(10_000))
    exceeds_baseline = perfect.accuracy(perfect.y_score).mean() > max(p, 1 - p)
    assert exceeds_baseline == (1 - 0.5**0.5 < p < 0.5**0.5)


@pytest.mark.parametrize("positive_count", [50, 300, 500])
def test_chapter_5_mean_accuracy_is_one_minus_half_the_prevalence(positive_count):
    rank = np.arange(1000)
    accuracies = [
        np.mean((rank < k) == (rank < positive_count))
        for k in range(2 * positive_count + 1)
    ]
    assert np.mean(accuracies) == pytest.approx(1 - positive_count / 2000, abs=1e-3)


@pytest.mark.parametrize("a", [0, 0.2, 1])
def test_chapter_6_mean_accuracy_is_h_plus_one_minus_2a_times_d(a):
    y, x = np.array([0, 0, 0, 1, 0, 1]), np.array([1, 1, 1, 2, 2, 3])

    def compute_mean_accuracy(a):
        flagged = (x[:, None] > x) + a * (x[:, None] == x)
        return np.where(y[:, None], flagged, 1 - flagged).mean()

    d = (10 - 2) / (2 * 36)  # tied pairs of negatives, less those of positives
    assert compute_mean_accuracy(a) == pytest.approx(
        compute_mean_accuracy(0.5) + (1 - 2 * a) * d
    )


@pytest.mark.parametrize(("p", "cost_fp", "cost_fn"), [(0.2, 1, 4), (0.01, 3, 50)])
def test_chapter_7_each_cost_is_weighted_by_its_class(p, cost_fp, cost_fn):
    best = ScoreModel(stats.beta(1, 2), stats.beta(2, 1), p).best_threshold(
        cost_fp, cost_fn
    )
    expected = (1 - p) * cost_fp / ((1 - p) * cost_fp + p * cost_fn)
    assert best.threshold == pytest.approx(expected, abs=1e-6)


def test_chapter_8_four_copies_halve_the_standard_error_unless_they_are_grouped():
    y = np.arange(400) % 2
    x = np.random.default_rng(0).normal(size=400) + y
    once, copied = auc_interval(y, x), auc_interval(y.repeat(4), x.repeat(4))
    grouped = auc_interval(y.repeat(4), x.repeat(4), groups=np.arange(400).repeat(4))
    assert copied.auc == once.auc
    assert copied.standard_error == pytest.approx(once.standard_error / 2, rel=0.01)
    assert grouped.standard_error == pytest.approx(once.standard_error)


def test_chapter_9_dividing_prevalence_odds_by_ten_equals_cost_fp_ten():
    sample = ScoreModel(stats.norm(), stats.norm(2), 0.4).sample(500, rng=0)
    odds = sample.prevalence / (1 - sample.prevalence) / 10
    rarer = sample.best_threshold(prevalence=odds / (1 + odds))
    assert rarer.threshold == sample.best_threshold(cost_fp=10).threshold
    assert rarer.threshold > sample.best_threshold().threshold


def test_chapter_10_precision_in_use_is_one_sixth():
    y, x = np.array([1, 1, 1, 1, 0, 0]), [1, 1, 1, 1, 1, 0]
    assert ScoreSample(y, x).precision(1) == pytest.approx(4 / 5)
    assert ScoreSample(y, x, np.where(y, 1, 20)).precision(1) == pytest.approx(1 / 6)


def test_chapter_11_auc_falls_to_two_thirds():
    risk = np.linspace(1 / 4, 3 / 4, 2001)
    clinic = ScoreSample(np.repeat([1, 0], 2001), np.tile(risk, 2), [*risk, *1 - risk])
    assert clinic.auc() == pytest.approx(2 / 3, abs=1e-3)
