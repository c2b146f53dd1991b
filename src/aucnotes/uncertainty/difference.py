"""The confidence interval and the test for a difference of two AUCs on the same cases."""

from dataclasses import dataclass
from math import erfc, exp, sqrt

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array, map_parallel
from .._rank_table import tabulate_rows
from .._validation.columns import validate_labels_and_scores
from .variance import (
    Estimate,
    Method,
    compute_row_placements,
    estimate_mean,
    get_critical_z,
    split_by_class,
)


@dataclass(frozen=True)
class AucComparison:
    """AUC of a minus AUC of b, with a two-sided p-value and an interval.

    The p-value is the two-sided normal tail of ``statistic``. It is below 0.05 exactly
    when the 95% interval excludes zero, and likewise at every level.
    """

    difference: float
    statistic: float
    pvalue: float
    low: float
    high: float


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: object = None,
    confidence_level: float = 0.95,
    method: Method = "blended",
) -> AucComparison:
    """Compare two scores of the same cases. Arguments are as for :func:`auc_interval`.

    :param method: ``"blended"`` lets DeLong's variance grow with the distance from the
        estimate, as in Wilson's interval. ``"delong"`` is the paired test of pROC,
        which raises too many false alarms on small samples.

    >>> from aucnotes import compare_auc
    >>> result = compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 3, 2, 4])
    >>> result.difference, result.pvalue < 0.05
    (0.25, False)
    """
    critical_z = get_critical_z(confidence_level, method)
    is_positive, score_columns, _, group_ids, _ = validate_labels_and_scores(
        y_true, {"score_a": score_a, "score_b": score_b}, pos_label, groups=groups
    )

    def rank_rows(scores: Array) -> tuple[list[Array], Array]:
        table, inverse_indices = tabulate_rows(is_positive, scores)
        placements = compute_row_placements(table, inverse_indices, is_positive)
        return placements, table.compute_ranks().take(inverse_indices)

    (placements_a, ranks_a), (placements_b, ranks_b) = map_parallel(
        rank_rows, score_columns, row_count=len(is_positive)
    )
    estimate = estimate_mean(
        list(map(np.subtract, placements_a, placements_b, strict=True)),
        None if group_ids is None else split_by_class(is_positive, group_ids),
    )
    difference, variance = estimate.value, estimate.variance

    lower_slope = upper_slope = 0.0
    if method == "blended":
        neg_count, pos_count = map(len, placements_a)
        aucs = [
            x[1].sum() / (neg_count * pos_count) for x in (placements_a, placements_b)
        ]
        rank_gaps = (ranks_a - ranks_b) / max(neg_count, pos_count)
        lower_slope, upper_slope = _estimate_variance_slopes(estimate, aucs, rank_gaps)
        # A large group pulls the mean towards itself, which hides part of its deviation.
        variance *= 1 + 3 * estimate.group_imbalance
    elif difference and not variance:
        raise ValueError(
            f"The AUCs differ by {difference:g} with an estimated variance of zero, "
            "so DeLong's test is undefined. Use the default method."
        )

    def compute_margin(slope: float) -> float:
        """Return the positive root x of x² = z²(variance + slope·x), equation (8.6)."""
        shift = critical_z**2 * slope / 2
        return shift + sqrt(critical_z**2 * variance + shift**2)

    slope_to_zero = lower_slope if difference > 0 else upper_slope
    null_variance = variance + slope_to_zero * abs(difference)
    statistic = difference / sqrt(null_variance) if difference else 0.0
    return AucComparison(
        difference=difference,
        statistic=statistic,
        pvalue=erfc(abs(statistic) / sqrt(2)),
        low=max(difference - compute_margin(lower_slope), -1.0),
        high=min(difference + compute_margin(upper_slope), 1.0),
    )


def _estimate_variance_slopes(
    estimate: Estimate, aucs: list[float], rank_gaps: Array
) -> tuple[float, float]:
    """Return how fast the variance may grow below and above the estimate: equation (8.7).

    One term is the skew that the sample shows. The other allows for cases that it lacks.
    """
    _, variance, size, deviations, _ = estimate
    third_moment = sum(float((x * x * x).sum()) for x in deviations)
    skew_slope = third_moment / variance if variance else 0.0

    # The fewer errors the sample holds, the more an unseen one matters.
    error_count = size * sum(min(auc, 1 - auc) for auc in aucs) / 2
    squares = np.square(rank_gaps)
    max_gap = min(max(sqrt(squares.max()), 2 / size), 1)
    unseen_error = max_gap / (1 + error_count + error_count**2 / 2)
    # If few cases carry the gaps, the smaller class may hold none of them.
    moved_share = (
        squares.mean() ** 2 / np.square(squares).mean() if squares.any() else 0
    )
    unseen_slope = float(max(unseen_error, exp(-size * moved_share)) / size)
    return max(-skew_slope, 0) + unseen_slope, max(skew_slope, 0) + unseen_slope
