"""Several rows for each patient."""

from dataclasses import astuple

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from aucnotes import auc_interval, compare_auc, report

both_methods = pytest.mark.parametrize("method", ["blended", "delong"])


def make_grouped_cases(seed):
    """Return tied scores in shuffled, unequal groups, some of them of one class."""
    rng = np.random.default_rng(seed)
    groups = rng.permutation(np.arange(14).repeat(rng.geometric(0.25, 14)))
    y = rng.random(len(groups)) < np.resize([0, 1, 0.4], 14)[groups]
    a, b = (
        rng.normal(size=(2, 14))[:, groups] + rng.normal(size=(2, len(y))) + y
    ).round()
    return y, a, b, groups


def compute_credits(y, x):
    return (1 + np.sign(x[y, None] - x[~y])) / 2


def compute_obuchowski_error(table, y, groups):
    """Return the standard error of the table's mean, one group at a time."""
    (n1, n0), g = table.shape, len(set(groups))
    g1, g0 = len(set(groups[y])), len(set(groups[~y]))
    variance = 0
    for group in set(groups):
        s1 = np.sum(table[groups[y] == group].mean(axis=1) - table.mean()) / n1
        s0 = np.sum(table[:, groups[~y] == group].mean(axis=0) - table.mean()) / n0
        variance += g1 / (g1 - 1) * s1**2 + g0 / (g0 - 1) * s0**2
        variance += 2 * g / (g - 1) * s1 * s0
    return np.sqrt(variance)


@pytest.mark.parametrize("seed", range(10))
def test_standard_errors_from_the_whole_table_of_pairs(seed):
    y, a, b, groups = make_grouped_cases(seed)
    actual = auc_interval(y, a, groups=groups, method="delong")
    assert actual.standard_error == pytest.approx(
        compute_obuchowski_error(compute_credits(y, a), y, groups)
    )
    difference_table = compute_credits(y, a) - compute_credits(y, b)
    paired = compare_auc(y, a, b, groups=groups, method="delong")
    z = difference_table.mean() / compute_obuchowski_error(difference_table, y, groups)
    assert (paired.statistic, paired.pvalue) == pytest.approx(
        (z, 2 * stats.norm.sf(abs(z)))
    )


@both_methods
@pytest.mark.parametrize("copies", [1, 8])
def test_one_row_a_group_changes_nothing_and_nor_does_copying_it(method, copies):
    y, a, b, _ = make_grouped_cases(0)
    groups = np.arange(len(y)).repeat(copies)
    for function, columns in (auc_interval, [y, a]), (compare_auc, [y, a, b]):
        copied = [x.repeat(copies) for x in columns]
        assert astuple(
            function(*copied, groups=groups, method=method)
        ) == pytest.approx(astuple(function(*columns, method=method)))


@pytest.mark.parametrize(
    "name",
    [
        lambda g: [f"patient {k}" for k in g],
        lambda g: [k if k % 2 else str(k + 1) for k in g.tolist()],
        lambda g: 2**62 - g,
        lambda g: pd.Categorical(g, range(20, -1, -1), ordered=True),
        lambda g: g.astype("M8[D]"),
    ],
)
def test_only_which_rows_share_a_label_matters(name):
    y, a, _, groups = make_grouped_cases(1)
    assert report(y, a, groups=name(groups)).interval == auc_interval(
        y, a, groups=groups
    )


def test_at_auc_one_a_class_is_worth_its_effective_number_of_groups():
    # Positives in groups of 1, 1, 1 and 3 are worth 6² / 12 = 3 cases.
    groups = [*range(10), 10, 11, 12, 13, 13, 13]
    actual = auc_interval([0] * 10 + [1] * 6, range(16), groups=groups)
    assert actual.low == pytest.approx(
        stats.binomtest(3, 3).proportion_ci(method="wilson").low
    )


def test_a_score_that_only_knows_the_group_has_no_variance_yet_no_certainty():
    groups = np.arange(7).repeat(6)
    y = np.tile([0, 0, 0, 0, 1, 1], 7)
    actual = auc_interval(y, groups, groups=groups)
    assert (actual.auc, actual.standard_error) == (0.5, 0)
    assert actual.low < 0.5 < actual.high
    assert compare_auc(y, groups, -groups, groups=groups).pvalue == 1


def test_unequal_groups_enlarge_the_default_comparisons_variance():
    # Each class has 200 groups of 1 row and 200 of 9, so is worth 2000² / 16,400 groups.
    groups = np.arange(800).repeat(np.tile([1, 9], 400))
    y, rng = groups < 400, np.random.default_rng(0)
    a, b = rng.normal(size=(2, len(y)))
    default = compare_auc(y, a, b, groups=groups)
    delong = compare_auc(y, a, b, groups=groups, method="delong")
    # The nearer margin has no skew term, and the allowance for unseen cases is tiny here.
    margin = min(default.high - default.difference, default.difference - default.low)
    ratio = (margin / (delong.high - delong.difference)) ** 2
    assert ratio == pytest.approx(1 + 3 * (16_400 / 2000**2 - 1 / 400), abs=5e-4)
