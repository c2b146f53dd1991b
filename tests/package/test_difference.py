"""The default comparison of two AUCs."""

import numpy as np
import pytest
from hypothesis import given, reject
from hypothesis import strategies as st
from scipy import stats

from aucnotes import compare_auc

THREE_EACH, PERFECT = [0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6]


@st.composite
def paired_scores(draw):
    rng = np.random.default_rng(draw(st.integers(0, 10**6)))
    y = np.repeat([False, True], [draw(st.integers(2, 40)), draw(st.integers(2, 40))])
    a = rng.normal(size=len(y)) + rng.uniform(-1, 4) * y
    noise = draw(st.sampled_from([0, 0.05, 1, 5])) * rng.normal(size=len(y))
    b = draw(st.sampled_from([1, -1])) * a + noise + rng.uniform(-1, 1) * y
    return y, a.round(draw(st.sampled_from([0, 9]))), b.round(1)


@given(paired_scores())
def test_default_solves_equation_8_6_on_the_table_of_pairs(data):
    y, a, b = data
    tables = [(1 + np.sign(x[y, None] - x[~y])) / 2 for x in (a, b)]
    table = tables[0] - tables[1]
    n_min, n_max = sorted(table.shape)
    means = table.mean(axis=0), table.mean(axis=1)
    variance = sum(x.var(ddof=1) / len(x) for x in means)
    third_moment = sum(np.mean((x - x.mean()) ** 3) / len(x) ** 2 for x in means)
    skew = third_moment / variance if variance > 1e-20 else 0
    gaps = abs(stats.rankdata(a) - stats.rankdata(b))
    q = 1 / stats.kurtosis([*gaps, *-gaps], fisher=False) if gaps.any() else 0
    k = n_min * np.mean([min(t.mean(), 1 - t.mean()) for t in tables])
    unseen = max(
        np.clip(gaps.max() / n_max, 2 / n_min, 1) / (1 + k + k * k / 2),
        np.exp(-n_min * q),
    )
    z_squared = stats.chi2(1).ppf(0.95)
    expected = []
    for sign in -1, 1:
        slope = max(sign * skew, 0) + unseen / n_min
        margin = np.roots([1, -z_squared * slope, -z_squared * variance]).max()
        expected.append(np.clip(table.mean() + sign * margin, -1, 1))
    actual = compare_auc(y, a, b)
    assert [actual.low, actual.high] == pytest.approx(expected)


@given(paired_scores(), st.sampled_from([0.1, 0.8, 0.95, 0.9999]))
def test_the_p_value_and_the_interval_agree(data, level):
    actual = compare_auc(*data, confidence_level=level)
    assert (actual.pvalue < 1 - level) == (not actual.low <= 0 <= actual.high)
    assert actual.pvalue == pytest.approx(2 * stats.norm.sf(abs(actual.statistic)))
    if 1e-6 < actual.pvalue < 1:
        edge = compare_auc(*data, confidence_level=1 - actual.pvalue)
        assert min(abs(edge.low), abs(edge.high)) < 1e-8


@given(paired_scores())
def test_swapping_the_scores_mirrors_the_result(data):
    y, a, b = data
    first, second = compare_auc(y, a, b), compare_auc(y, b, a)
    assert (first.low, first.high, first.pvalue) == pytest.approx(
        (-second.high, -second.low, second.pvalue)
    )


@given(paired_scores())
def test_default_is_never_narrower_than_delong(data):
    default = compare_auc(*data)
    try:
        delong = compare_auc(*data, method="delong")
    except ValueError:
        reject()  # DeLong's variance is zero
    assert default.pvalue >= delong.pvalue * (1 - 1e-8)
    assert default.low <= delong.low + 1e-15 and default.high >= delong.high - 1e-15


def test_default_detects_a_small_change_to_a_good_model():
    rng, y = np.random.default_rng(0), np.arange(2000) < 200
    a = rng.normal(size=2000) + 3 * y
    b = a + 0.15 * rng.normal(size=2000) - 0.1 * y
    assert compare_auc(y, a, b).pvalue < 0.01


def test_default_is_close_to_delong_for_near_copies_with_rare_positives():
    rng, y = np.random.default_rng(0), np.arange(100_000) < 1000
    a = rng.normal(size=len(y)) + 3 * y
    b = a + 0.05 * rng.normal(size=len(y))
    default, delong = compare_auc(y, a, b), compare_auc(y, a, b, method="delong")
    assert default.high - default.low < 1.25 * (delong.high - delong.low)


def test_identical_rankings_do_not_give_a_point_interval():
    y = np.arange(300) < 100
    actual = compare_auc(y, np.arange(300) % 7, np.arange(300) % 7 * 2)
    assert actual.high == -actual.low == pytest.approx(stats.chi2(1).ppf(0.95) / 100)


def test_default_approaches_delong():
    rng = np.random.default_rng(0)
    excess = []
    for n in 200, 2000, 200_000:
        y = np.arange(n) % 4 == 0
        a = rng.normal(size=n) + 2 * y
        b = a + rng.normal(size=n) / 2
        actual, delong = compare_auc(y, a, b), compare_auc(y, a, b, method="delong")
        excess.append((actual.high - actual.low) / (delong.high - delong.low) - 1)
    assert excess[0] > excess[1] > excess[2] and excess[2] < 0.01


@pytest.mark.parametrize("method", ["blended", "delong"])
@pytest.mark.parametrize("x", [PERFECT, [1, 5, 3, 4, 2, 6], [7] * 6])
def test_a_score_does_not_differ_from_itself(method, x):
    actual = compare_auc(THREE_EACH, x, x, method=method)
    assert (actual.difference, actual.statistic, actual.pvalue) == (0, 0, 1)


def test_two_perfect_scores_may_still_differ():
    actual = compare_auc(THREE_EACH, PERFECT, [3, 2, 1, 6, 5, 4])
    wilson = stats.binomtest(3, 3).proportion_ci(method="wilson")
    assert actual.pvalue == 1
    assert actual.high == -actual.low >= 1 - wilson.low


@pytest.mark.parametrize(
    ("a", "b"), [(PERFECT, [0] * 6), ([1, 3, 5, 2, 4, 6], [2, 4, 6, 1, 3, 5])]
)
def test_a_constant_difference_on_six_cases_is_no_proof(a, b):
    actual = compare_auc(THREE_EACH, a, b)
    assert actual.low < 0 < actual.difference < actual.high and actual.pvalue > 0.05
    with pytest.raises(ValueError, match="variance of zero.*default method"):
        compare_auc(THREE_EACH, a, b, method="delong")


def test_a_constant_difference_on_many_cases_is():
    y = np.repeat([0, 1], 100)
    assert compare_auc(y, y, 0 * y).pvalue < 1e-6
