"""Invalid parameters raise an error that names the parameter or the cause."""

import numpy as np
import pytest
from scipy import stats

from aucnotes import (
    ScoreModel,
    ScoreSample,
    auc_interval,
    compare_auc,
    expected_accuracy,
    plot,
    precision_bounds,
    report,
    roc_auc,
)

Y, X = [0, 1, 0, 1], [1, 2, 3, 4]
SAMPLE, MODEL = ScoreSample(Y, X), ScoreModel(stats.norm(), stats.norm(1))
both_implementations = pytest.mark.parametrize("scores", [SAMPLE, MODEL])


@both_implementations
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"cost_fp": 0, "cost_fn": 0}, "both zero"),
        ({"cost_fp": -1}, "cost_fp is -1"),
        ({"cost_fp": [1, 2]}, r"cost_fp has shape \(2,\)"),
        ({"prevalence": 5}, "prevalence must be between"),
    ],
)
def test_invalid_costs_and_prevalence(scores, arguments, message):
    with pytest.raises((TypeError, ValueError), match=message):
        scores.best_threshold(**arguments)
    with pytest.raises((TypeError, ValueError), match=message):
        report(Y, X, **arguments)


@both_implementations
@pytest.mark.parametrize(
    ("targets", "message"),
    [
        ({}, "exactly one"),
        ({"tpr": 0.5, "fpr": 0.5}, "exactly one"),
        ({"tpr": 0, "fpr": 0, "share": 0}, "exactly one"),
        ({"tpr": 90}, "tpr must be between"),
        ({"share": -0.1}, "share must be between"),
    ],
)
def test_threshold_for_takes_one_valid_target(scores, targets, message):
    with pytest.raises((TypeError, ValueError), match=message):
        scores.threshold_for(**targets)


@pytest.mark.parametrize("level", [0, 1])
@pytest.mark.parametrize(
    ("function", "columns"),
    [(auc_interval, [Y, X]), (compare_auc, [Y, X, X]), (report, [Y, X])],
)
def test_confidence_level_excludes_zero_and_one(function, columns, level):
    with pytest.raises(ValueError, match=f"confidence_level cannot be {level}"):
        function(*columns, confidence_level=level)


@pytest.mark.parametrize("pos_label", [[1], [0, 1, 0, 1], np.nan, " "])
def test_pos_label_is_one_label(pos_label):
    with pytest.raises(TypeError, match="pos_label is"):
        roc_auc(Y, X, pos_label=pos_label)


@pytest.mark.parametrize("n", [1, 0, -3, 2.5, "10"])
def test_sample_size_is_an_integer_of_at_least_two(n):
    with pytest.raises(ValueError, match="n is .* 2 or more"):
        MODEL.sample(n, rng=0)


@pytest.mark.parametrize("prevalence", [0, 1e-9, 1])
def test_a_draw_of_one_class_is_rejected(prevalence):
    with pytest.raises(ValueError, match="one class.*Raise n"):
        ScoreModel(stats.norm(), stats.norm(), prevalence).sample(5, rng=0)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot.pair_grid(ScoreSample(Y, X, [1, 2, 1, 1])), "has weights"),
        (lambda: roc_auc(Y, [{1}, {2}, {3}, {4}]), "y_score holds containers"),
        (lambda: roc_auc(Y, [1, 2, 3, object()]), "y_score holds"),
        (lambda: roc_auc(Y, np.ones((4, 1, 1))), r"shape \(4, 1, 1\)"),
        (lambda: auc_interval([0, 1, 1], [1, 2, 3]), "only one negative case"),
        (lambda: expected_accuracy(auc=0.5, prevalence=30), "prevalence must be"),
        (lambda: precision_bounds(auc=1, prevalence=0.5, recall=2), "recall must be"),
        (lambda: MODEL.tpr(np.nan), "t is missing"),
        (lambda: MODEL.difference_pdf("1"), "v holds text"),
    ],
)
def test_other_invalid_arguments(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()
