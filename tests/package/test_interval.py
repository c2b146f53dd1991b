import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_breast_cancer

from aucnotes import auc_interval, compare_auc

THREE_EACH = [0, 0, 0, 1, 1, 1]


def test_delong_matches_proc_on_hanley_and_mcneils_ratings():
    ratings = np.tile([1, 2, 3, 4, 5], 2).repeat([33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    actual = auc_interval(np.repeat([0, 1], [58, 51]), ratings, method="delong")
    assert actual.standard_error == pytest.approx(0.03072441, abs=1e-8)
    assert (actual.low, actual.high) == pytest.approx((0.832952, 0.953390), abs=1e-6)


def test_paired_test_matches_proc_on_the_wisconsin_data():
    data = load_breast_cancer(as_frame=True)
    a, b = data.data["worst perimeter"], data.data["worst concave points"]
    actual = compare_auc(data.target, a, b, pos_label=0, method="delong")
    assert actual.statistic == pytest.approx(1.17632859, abs=1e-8)
    assert actual.pvalue == pytest.approx(0.239464, abs=1e-6)


def test_paired_variance_from_the_whole_table_of_pairs():
    rng = np.random.default_rng(0)
    y = rng.random(90) < 0.3
    a, b = (2 * rng.normal(size=(2, 90)) + y).round()
    table = (np.sign(a[y, None] - a[~y]) - np.sign(b[y, None] - b[~y])) / 2
    error = np.hypot(stats.sem(table.mean(axis=0)), stats.sem(table.mean(axis=1)))
    actual = compare_auc(y, a, b, confidence_level=0.9, method="delong")
    assert (actual.low, actual.high) == pytest.approx(
        stats.norm.interval(0.9, table.mean(), error)
    )


@pytest.mark.parametrize("method", ["blended", "delong"])
def test_interval_stays_inside_the_unit_interval(method):
    actual = auc_interval(THREE_EACH, [1, 2, 4, 3, 5, 6], method=method)
    assert (actual.auc, actual.standard_error**2) == pytest.approx((8 / 9, 2 / 81))
    assert 0 <= actual.low < actual.auc < actual.high <= 1


def test_at_auc_one_the_interval_is_wilsons_for_the_smaller_class():
    actual = auc_interval([0] * 9 + [1] * 4, range(13))
    wilson = stats.binomtest(4, 4).proportion_ci(method="wilson")
    assert (actual.low, actual.high) == pytest.approx((wilson.low, 1))


def test_default_approaches_delong():
    rng = np.random.default_rng(0)
    y = rng.random(100_000) < 0.3
    x = rng.normal(size=len(y)) + y
    ours, delong = auc_interval(y, x), auc_interval(y, x, method="delong")
    assert (ours.low, ours.high) == pytest.approx(
        (delong.low, delong.high), abs=0.01 * delong.standard_error
    )


def test_default_covers_where_delong_does_not():
    rng = np.random.default_rng(0)
    y = np.repeat([0, 1], 15)
    draws = rng.exponential(np.where(y, 49, 1), size=(1000, 30))  # AUC 49/50

    def coverage(**method):
        actual = [auc_interval(y, x, **method) for x in draws]
        return np.mean([result.low <= 0.98 <= result.high for result in actual])

    assert coverage() >= 0.92
    assert coverage(method="delong") < 0.6


def test_one_positive_has_no_interval():
    with pytest.raises(ValueError, match="only one positive"):
        auc_interval([0, 0, 1], [1, 3, 2])


@pytest.mark.parametrize("n1", [20, 100])
def test_default_covers_a_flag_that_is_rarely_raised(n1):
    y = np.arange(500 + n1) < n1
    flag_counts = np.arange(n1 + 1)
    actual = [auc_interval(y, np.arange(len(y)) < k) for k in flag_counts]
    for probability in np.linspace(0.5, 12, 47) / n1:
        is_covered = [
            result.low <= 0.5 + probability / 2 <= result.high for result in actual
        ]
        assert stats.binom.pmf(flag_counts, n1, probability) @ is_covered >= 0.92


def test_equation_8_5_on_six_cases_worked_by_hand():
    # Â = 8/9, SE² = 2/81 and n_min = 3. So w = 1/(1 + 6/9) = 3/5, and
    # c = (3/5)/3 + (2/5)(2/81)/(8/81) = 3/10. With z = 2, equation (8.4) is
    # (8/9 − A)² = (6/5) A(1 − A), that is, 891A² − 1206A + 320 = 0.
    level = 2 * stats.norm.cdf(2) - 1
    actual = auc_interval(THREE_EACH, [1, 2, 4, 3, 5, 6], confidence_level=level)
    roots = (603 + np.array([-1, 1]) * np.sqrt(78_489)) / 891
    assert (actual.low, actual.high) == pytest.approx(roots, abs=1e-12)
