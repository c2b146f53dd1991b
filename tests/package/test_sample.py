"""Samples against pair counting in exact fractions, and against other libraries."""

import copy
import pickle
import tracemalloc
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import linear_model, metrics, model_selection

from aucnotes import (
    ScoreSample,
    accuracy_bounds,
    expected_accuracy,
    precision_bounds,
    roc_auc,
)

score = st.integers(-3, 3).map(float) | st.floats(allow_nan=False)
weight = st.integers(1, 4)


@st.composite
def cases(draw):
    rows = [(label, draw(score), draw(weight)) for label in (0, 1)]
    rows += draw(
        st.lists(st.tuples(st.integers(0, 1), score, st.integers(0, 4)), max_size=20)
    )
    return tuple(map(np.array, zip(*draw(st.permutations(rows)), strict=True)))


def compute_credit(a, b):
    return Fraction(int(a > b) + int(a >= b), 2)


def count_pairs(y, x):
    credits = [compute_credit(a, b) for a in x[y == 1] for b in x[y == 0]]
    return sum(credits) / len(credits)


@given(cases(), st.randoms())
def test_auc_is_the_exact_pair_count_in_any_order(data, random):
    y, x, _ = data
    order = random.sample(range(len(y)), len(y))
    assert (
        roc_auc(y[order], x[order])
        == ScoreSample(y, x).auc()
        == float(count_pairs(y, x))
    )


@given(cases())
def test_only_the_order_of_scores_matters(data):
    y, x, _ = data
    assert roc_auc(y, np.exp(stats.rankdata(x))) == roc_auc(y, x)


@given(cases())
def test_swapping_classes_or_direction_mirrors_the_auc(data):
    y, x, _ = data
    assert roc_auc(y, x, pos_label=0) == roc_auc(y, -x) == float(1 - count_pairs(y, x))


@given(cases(), st.sampled_from([1, 2.0**-900, 2.0**1020]))
def test_integer_weights_are_repeated_rows_on_any_scale(data, scale):
    y, x, w = data
    weighted, repeated = (
        ScoreSample(y, x, w * scale),
        ScoreSample(y.repeat(w), x.repeat(w)),
    )
    assert weighted.auc() == float(count_pairs(y.repeat(w), x.repeat(w)))
    assert weighted.prevalence == pytest.approx(repeated.prevalence)
    np.testing.assert_array_equal(weighted.roc_curve(), repeated.roc_curve())


@given(cases())
def test_identity_holds_under_half_credit(data):
    y, x, _ = data
    credits = [
        compute_credit(s, t) if label else compute_credit(t, s)
        for label, s in zip(y, x, strict=True)
        for t in x
    ]
    formula = expected_accuracy(auc=roc_auc(y, x), prevalence=y.mean())
    assert formula == pytest.approx(sum(credits) / len(credits), abs=1e-15)


@given(cases())
def test_best_accuracy_lies_in_the_band(data):
    sample = ScoreSample(*data)
    low, high = accuracy_bounds(auc=sample.auc(), prevalence=sample.prevalence)
    assert low - 1e-12 <= sample.best_threshold().accuracy <= high + 1e-12


@given(cases(), weight, weight)
def test_best_threshold_is_the_highest_of_minimal_cost(data, cost_fp, cost_fn):
    y, x, _ = data

    def cost(t):
        return cost_fp * sum((x >= t) & (y == 0)) + cost_fn * sum(~(x >= t) & (y == 1))

    expected_threshold = min([np.nan, *sorted(x, reverse=True)], key=cost)
    best = ScoreSample(y, x).best_threshold(cost_fp, cost_fn)
    assert np.array_equal(x >= best.threshold, x >= expected_threshold)
    assert best.cost == pytest.approx(cost(expected_threshold) / len(y))
    assert best.accuracy == pytest.approx(np.mean((x >= expected_threshold) == y))


def count_rates(y, x, w, t):
    """Return the TPR, FPR and share flagged at t, as exact fractions."""
    return {
        name: Fraction(int(w[mask & (x >= t)].sum()), int(w[mask].sum()))
        for name, mask in [("tpr", y == 1), ("fpr", y == 0), ("share", y >= 0)]
    }


@given(cases(), score)
def test_precision_is_the_positives_share_of_the_flagged(data, other):
    y, x, w = data
    for t in other, *x:
        flagged = y.repeat(w)[x.repeat(w) >= t]
        expected = flagged.mean() if len(flagged) else np.nan
        assert ScoreSample(y, x, w).precision(t) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize("rate", ["tpr", "fpr", "share"])
@given(data=cases(), weighted=st.booleans())
def test_threshold_for_agrees_with_trying_every_threshold(rate, data, weighted):
    y, x, w = data
    sample = ScoreSample(y, x, w if weighted else None)
    w = w if weighted else np.ones_like(w)
    descending = [np.nan, *np.unique(x[w > 0])[::-1]]
    rates = [count_rates(y, x, w, t) for t in descending]
    # A target that some threshold meets exactly is where rounding would show.
    for target in {result[rate] for result in rates} | {
        Fraction(k, 7) for k in range(8)
    }:
        if rate == "tpr":
            expected = [result for result in rates if result[rate] >= target][0]
        else:
            expected = [result for result in rates if result[rate] <= target][-1]
        if rate == "fpr":
            expected = next(x for x in rates if x["tpr"] == expected["tpr"])
        actual = sample.threshold_for(**{rate: float(target)})
        assert count_rates(y, x, w, actual.threshold) == expected
        assert {name: getattr(actual, name) for name in expected} == pytest.approx(
            expected
        )


@given(cases())
def test_every_precision_lies_in_its_bounds(data):
    y, x, w = data
    sample = ScoreSample(y, x, w)
    y, x = y.repeat(w), x.repeat(w)
    for t in x:
        recall = np.mean(x[y == 1] >= t)
        low, high = precision_bounds(
            auc=sample.auc(), prevalence=y.mean(), recall=recall
        )
        precision = y[x >= t].mean()
        assert not (precision < low - 1e-12 or precision > high + 1e-12)
        assert recall == 0 or np.isfinite([low, high]).all()


def test_some_ranking_attains_each_precision_bound():
    precisions = []
    for positive_indices in combinations(range(10), 2):
        y, x = np.isin(range(10), positive_indices).astype(int), np.arange(10)
        if count_pairs(y, x) == Fraction(7, 8):
            precisions += [y[t:].mean() for t in x if y[t:].sum() == 1]
    bounds = precision_bounds(auc=7 / 8, prevalence=0.2, recall=0.5)
    assert bounds == pytest.approx((min(precisions), max(precisions)))


@pytest.mark.parametrize(
    "clone",
    [lambda s: s, copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))],
)
def test_a_sample_and_its_copies_are_immutable(clone):
    original = ScoreSample(list("abab"), [1, 2, 3, 4], [1, 2, 3, 2], pos_label="b")
    sample = clone(original)
    for name in "y_true", "y_score", "sample_weight", "neg", "pos":
        with pytest.raises(ValueError, match="read-only"):
            getattr(sample, name)[0] = 0
    for name in "pos", "prevalence":
        with pytest.raises(AttributeError, match="immutable"):
            setattr(sample, name, 30)
    for values in sample.roc_curve():
        values[:] = 0
    assert sample.auc() == 10 / 16
    np.testing.assert_array_equal(sample.roc_curve().thresholds, [np.inf, 4, 3, 2, 1])
    assert repr(sample) == (
        "<ScoreSample of 2 positive and 2 negative cases, weighted prevalence 0.5>"
    )


@pytest.mark.parametrize("n", [255, 256, 257, 700])
def test_tied_integer_scores_match_the_table_of_pairs(n):
    rng = np.random.default_rng(n)
    pos, neg = rng.integers(400, size=(2, n))
    signs = np.sign(np.subtract.outer(pos, neg))
    actual = roc_auc(np.repeat([1, 0], n), np.append(pos, neg))
    assert actual == (signs + 1).sum() / (2 * signs.size)


@pytest.mark.parametrize("decimals", [0, 3, 12])
def test_agrees_with_scikit_learn_and_scipy_across_blocks(decimals):
    rng = np.random.default_rng(decimals)
    y = rng.random(300_000) < 0.3
    x, w = (rng.normal(size=len(y)) + y).round(decimals), rng.random(len(y))
    u = stats.mannwhitneyu(x[y], x[~y]).statistic
    assert roc_auc(y, x) == u / (y.sum() * (~y).sum())
    assert roc_auc(y, x, sample_weight=w) == pytest.approx(
        metrics.roc_auc_score(y, x, sample_weight=w), abs=1e-12
    )
    np.testing.assert_allclose(
        ScoreSample(y, x, w).roc_curve(),
        metrics.roc_curve(y, x, sample_weight=w, drop_intermediate=False),
        atol=1e-12,
    )


def test_works_as_a_scorer():
    rng = np.random.default_rng(0)
    y = np.arange(100) % 2
    x = rng.normal(size=(100, 2)) + y[:, None]
    scorer = metrics.make_scorer(roc_auc, response_method="predict_proba")
    actual, expected = (
        model_selection.cross_val_score(
            linear_model.LogisticRegression(), x, y, scoring=s
        )
        for s in (scorer, "roc_auc")
    )
    assert actual == pytest.approx(expected)


@pytest.mark.parametrize("prevalence", [0.01, 0.5, 0.99])
def test_roc_auc_takes_at_most_24_extra_bytes_a_row(prevalence):
    rng = np.random.default_rng(0)
    y, x = rng.random(10**6) < prevalence, rng.random(10**6)
    tracemalloc.start()
    roc_auc(y, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= 24 * len(y)


@pytest.mark.parametrize("weight", [0.1, 3.7])
@pytest.mark.parametrize("target", ["tpr", "fpr", "share"])
def test_equal_weights_do_not_move_a_threshold(weight, target):
    y, x = np.arange(400) % 2, np.arange(400)
    plain, weighted = ScoreSample(y, x), ScoreSample(y, x, np.full(400, weight))
    for rate in np.arange(1, 20) / 20:
        actual = [
            result.threshold_for(**{target: rate}) for result in (plain, weighted)
        ]
        assert actual[0].threshold == actual[1].threshold


def test_a_float_threshold_compares_with_decimal_scores_by_its_repr():
    sample = ScoreSample([0, 0, 1, 1], list(map(Decimal, [".05", ".07", ".1", ".3"])))
    assert sample.tpr(0.1) == 1
    assert sample.tpr([0.3, np.inf]).tolist() == [0.5, 0]


@pytest.mark.parametrize("prevalence", [0.01, 0.3, 0.5, 0.99])
@pytest.mark.parametrize("decimals", [2, 12])
def test_large_imbalanced_samples_agree_with_scikit_learn(prevalence, decimals):
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < prevalence
    x = (rng.normal(size=len(y)) + y).round(decimals)
    for weights in None, rng.random(len(y)):
        expected = metrics.roc_auc_score(y, x, sample_weight=weights)
        assert roc_auc(y, x, sample_weight=weights) == pytest.approx(
            expected, abs=1e-12
        )
        assert ScoreSample(y, x, weights).auc() == pytest.approx(expected, abs=1e-12)
