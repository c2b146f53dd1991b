"""The intervals of a threshold's four rates."""

import numpy as np
import pytest
from scipy import optimize, stats

from aucnotes import report

# At threshold 1: TP 26, FN 15, FP 14, TN 58.
Y = np.repeat([1, 1, 0, 0], [26, 15, 14, 58])
X = np.repeat([1, 0, 1, 0], [26, 15, 14, 58])
COUNTS = {
    "sensitivity": (26, 41),
    "specificity": (58, 72),
    "ppv": (26, 40),
    "npv": (58, 73),
}


def compute_wilson_bounds(name, level=0.95):
    return tuple(stats.binomtest(*COUNTS[name]).proportion_ci(level, "wilsoncc"))


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize("level", [0.8, 0.95])
def test_a_given_threshold_gets_wilsons_interval(name, level):
    actual = report(Y, X, threshold=1, confidence_level=level).rate_intervals[name]
    assert actual == pytest.approx(compute_wilson_bounds(name, level))


@pytest.mark.parametrize("name", COUNTS)
@pytest.mark.parametrize("rule", [{}, {"threshold": "youden"}, {"fpr": 0.2}])
def test_an_optimized_threshold_gets_a_lower_end_from_the_chi_distribution(name, rule):
    level = 2 * stats.norm.cdf(stats.chi(3).ppf(0.95)) - 1
    expected = compute_wilson_bounds(name, level)[0], compute_wilson_bounds(name)[1]
    assert report(Y, X, **rule).rate_intervals[name] == pytest.approx(
        expected, abs=1e-6
    )


@pytest.mark.parametrize("prevalence", [None, 0.05])
@pytest.mark.parametrize("copies", [1, 8])
def test_copies_of_a_row_in_one_group_count_once(prevalence, copies):
    columns = Y.repeat(copies), X.repeat(copies)
    groups = np.arange(len(Y)).repeat(copies)
    actual = report(*columns, groups=groups, prevalence=prevalence, threshold=1)
    expected = report(Y, X, prevalence=prevalence, threshold=1).rate_intervals
    for name, bounds in actual.rate_intervals.items():
        assert bounds == pytest.approx(expected[name])


def test_groups_of_independent_rows_cost_little_width():
    rng, y = np.random.default_rng(0), np.arange(4000) < 2000
    x = rng.normal(size=len(y)) + y
    grouped, plain = (
        np.ptp(report(y, x, groups=groups, threshold=0.5).rate_intervals["sensitivity"])
        for groups in (np.arange(len(y)) // 8, None)
    )
    assert plain <= grouped < 1.2 * plain


def test_ppv_in_use_is_the_square_and_add_bound():
    (tpr_low, tpr_high), (tnr_low, tnr_high) = map(
        compute_wilson_bounds, list(COUNTS)[:2]
    )
    tpr, fpr, p = 26 / 41, 14 / 72, 0.05

    def compute_excess(ppv, sign, tpr_bound, fpr_bound):
        # PPV exceeds `ppv` exactly when a·TPR − b·FPR is positive.
        a, b = (1 - ppv) * p, ppv * (1 - p)
        margin = np.hypot(a * (tpr - tpr_bound), b * (fpr - fpr_bound))
        return a * tpr - b * fpr + sign * margin

    expected = [
        optimize.brentq(compute_excess, 0, 1, arguments)
        for arguments in [(-1, tpr_low, 1 - tnr_low), (1, tpr_high, 1 - tnr_high)]
    ]
    intervals = report(Y, X, threshold=1, prevalence=p).rate_intervals
    assert intervals["ppv"] == pytest.approx(expected)
    mirrored = report(1 - Y, 1 - X, threshold=1, prevalence=1 - p).rate_intervals
    assert mirrored["npv"] == pytest.approx(expected)


@pytest.mark.parametrize("prevalence", [None, 0, 0.05, 1])
@pytest.mark.parametrize("threshold", [-np.inf, 2, 3, 9])
def test_bounds_are_ordered_proportions_even_with_empty_cells(prevalence, threshold):
    actual = report(
        [0, 0, 1, 1], [1, 2, 3, 4], threshold=threshold, prevalence=prevalence
    )
    for low, high in actual.rate_intervals.values():
        assert 0 <= low <= high <= 1
    low, high = actual.rate_intervals["ppv"]
    assert not (actual.best.precision < low or actual.best.precision > high)
