import numpy as np
import pytest
from scipy import special, stats

from aucnotes import ScoreModel, ScoreSample

inf, phi = np.inf, special.ndtr
NORMAL = stats.norm(), stats.norm(2)
UNIFORM = stats.uniform(0, 2), stats.uniform(1, 2)
BETA = stats.beta(2, 9), stats.beta(9, 2)
POISSON = stats.poisson(900), stats.poisson(1000)
MIXED = stats.binom(3, 0.5), stats.norm(2)
EMPTY_BINS = [
    stats.rv_histogram((counts, np.arange(5)))
    for counts in ([1, 1, 1, 0], [0, 1, 1, 1])
]


def test_precision_is_bayes_rule_far_into_the_tail():
    t = np.array([-inf, -3, 0, 1, 7.5, 20])
    odds = 0.01 * phi(2 - t) / (0.99 * phi(-t))
    model = ScoreModel(*NORMAL, 0.01)
    assert model.precision(t) == pytest.approx(odds / (1 + odds), rel=1e-9)


def test_precision_is_nan_where_no_case_is_flagged():
    assert np.isnan(ScoreModel(*NORMAL).precision(inf))
    assert ScoreModel(*UNIFORM).precision([1, 2.5, 3]) == pytest.approx(
        [2 / 3, 1, np.nan], nan_ok=True
    )


@pytest.mark.parametrize("target", [1e-15, 1e-9, 0.003, 0.5, 0.9, 1 - 1e-6])
def test_threshold_for_inverts_the_rates(target):
    model = ScoreModel(stats.expon(), stats.expon(scale=2), 0.3)
    tolerance = {"rel": 1e-9, "abs": 1e-12}
    by_fpr, by_tpr = model.threshold_for(fpr=target), model.threshold_for(tpr=target)
    assert by_fpr.threshold == pytest.approx(-np.log(target), **tolerance)
    assert by_tpr.threshold == pytest.approx(-2 * np.log(target), **tolerance)
    # With x = TPR, the share flagged is 0.3x + 0.7x².
    x = 2 * target / (0.3 + np.sqrt(0.09 + 2.8 * target))
    by_share = model.threshold_for(share=target)
    assert by_share.threshold == pytest.approx(-2 * np.log(x), **tolerance)
    assert by_share.precision == pytest.approx(0.3 * x / target)


@pytest.mark.parametrize(
    ("pair", "all_positives", "no_negatives", "all_cases"),
    [
        (NORMAL, -inf, inf, -inf),
        (UNIFORM, 1, 2, 0),
        (BETA, 0, inf, 0),
        (POISSON, 0, inf, 0),
        ((stats.skellam(1, 2), stats.skellam(2, 1)), -inf, inf, -inf),
        (MIXED, -inf, np.nextafter(3, 4), -inf),
        (EMPTY_BINS, 1, 3, 0),
        ((stats.bernoulli(0), stats.bernoulli(1)), 1, 1, 0),
    ],
)
def test_targets_of_zero_and_one(pair, all_positives, no_negatives, all_cases):
    model = ScoreModel(*pair)
    for target, threshold in [
        ({"tpr": 0}, inf),
        ({"tpr": 1}, all_positives),
        ({"fpr": 0}, no_negatives),
        ({"fpr": 1}, all_positives),
        ({"share": 0}, inf),
        ({"share": 1}, all_cases),
    ]:
        actual = model.threshold_for(**target)
        assert actual.threshold == pytest.approx(threshold, abs=1e-11), target
        attained = {"tpr": 1} if target == {"fpr": 1} else target
        assert vars(actual).items() >= attained.items()


def test_a_constant_rate_interval_resolves_to_its_better_end():
    gapped = stats.rv_histogram(([1, 0, 1], [0, 1, 2, 3]))
    model = ScoreModel(gapped, stats.uniform(0, 3))
    assert model.threshold_for(fpr=0.5).threshold == pytest.approx(1)
    model = ScoreModel(stats.uniform(0, 3), gapped)
    assert model.threshold_for(tpr=0.5).threshold == pytest.approx(2)


def test_a_target_just_past_a_gap_in_both_classes():
    gapped = stats.rv_histogram(([1, 0, 1], [0, 1, 1000, 1001]), density=False)
    actual = ScoreModel(gapped, gapped).threshold_for(tpr=0.5001)
    assert actual.threshold == pytest.approx(0.9998, abs=1e-9)


def test_an_atom_is_flagged_or_just_cleared():
    assert ScoreModel(*MIXED).threshold_for(fpr=0.2).threshold == np.nextafter(2, 3)
    assert ScoreModel(*MIXED[::-1]).threshold_for(tpr=0.2).threshold == 2


@pytest.mark.parametrize("name", ["tpr", "fpr", "share"])
def test_a_discrete_model_answers_as_the_sample_that_it_describes(name):
    neg = np.repeat([0, 1, 2, 3], [1, 3, 3, 1])
    pos = np.repeat([0.5, 1.5, 2.5, 3.5, 4.5], [1, 4, 6, 4, 1])
    sample = ScoreSample([0] * 8 + [1] * 16, np.append(neg, pos))
    model = ScoreModel(stats.binom(3, 0.5), stats.binom(4, 0.5, loc=0.5), 2 / 3)
    for target in np.arange(49) / 48:  # many of these are met exactly
        actual, expected = (s.threshold_for(**{name: target}) for s in (model, sample))
        assert vars(actual) == pytest.approx(vars(expected), nan_ok=True), target
