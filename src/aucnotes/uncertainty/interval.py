"""The confidence interval for one AUC."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from .._rank_table import RankTable, tabulate_rows
from .._sorted_class import sort_classes
from .._validation.columns import Cases, validate_labels_and_scores
from .variance import (
    Estimate,
    Method,
    compute_row_placements,
    estimate_mean,
    get_critical_z,
    split_by_class,
)


@dataclass(frozen=True)
class AucInterval:
    """An AUC, its standard error (DeLong's; with groups, Obuchowski's) and an interval."""

    auc: float
    standard_error: float
    low: float
    high: float


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: object = None,
    confidence_level: float = 0.95,
    method: Method = "blended",
) -> AucInterval:
    """Return the AUC with a confidence interval.

    Needs two cases of each class. Labels and scores are as for :func:`roc_auc`.

    :param groups: The patient or customer that each row came from. Groups must be
        independent of each other. By default each row is its own group.
    :param method: ``"blended"`` is Wilson's interval with a variance between DeLong's
        and the largest possible; it keeps its coverage on small samples. ``"delong"``
        is AUC ± z·SE cut off at 0 and 1, as in pROC; it does not.

    >>> from aucnotes import auc_interval
    >>> round(auc_interval([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6]).low, 2)
    0.44
    """
    critical_z = get_critical_z(confidence_level, method)
    cases = validate_labels_and_scores(
        y_true, {"y_score": y_score}, pos_label, groups=groups
    )
    return make_interval(estimate_auc(cases), critical_z, method)


def estimate_auc(cases: Cases, table: RankTable | None = None) -> Estimate:
    """Return the AUC and its variance. Pass the cases' ``table`` if it exists already."""
    is_positive, (scores,), _, group_ids, _ = cases
    if group_ids is not None:
        rows = tabulate_rows(is_positive, scores)
        placements = compute_row_placements(*rows, is_positive)
        return estimate_mean(placements, split_by_class(is_positive, group_ids))
    # Without groups the order of the rows is irrelevant, and a plain sort is faster.
    if table is None:
        neg, pos = sort_classes(is_positive, scores)
        table = RankTable.from_sorted_classes(neg.sorted_scores, pos.sorted_scores)
    by_score, counts = table.compute_placements(), table.compute_class_counts()
    return estimate_mean(list(map(np.repeat, by_score, counts, strict=True)), None)


def make_interval(estimate: Estimate, critical_z: float, method: Method) -> AucInterval:
    auc, standard_error = estimate.value, sqrt(estimate.variance)
    lower_margin = upper_margin = critical_z * standard_error
    if method == "blended":
        lower_margin, upper_margin = _compute_blended_margins(estimate, critical_z)
    low, high = max(auc - lower_margin, 0.0), min(auc + upper_margin, 1.0)
    return AucInterval(auc, standard_error, low, high)


def blend_variance_factor(mean: float, variance: float, size: float) -> float:
    """Return c of equation (8.5): between the observed variance and its upper bound."""
    weight = 1 / (1 + 2 * size * min(mean, 1 - mean))
    observed = variance / (mean * (1 - mean)) if 0 < mean < 1 else 0
    return weight / size + (1 - weight) * observed


def compute_wilson_margins(mean: float, c: float, z: float) -> tuple[float, float]:
    """Return the distances down and up to the roots A of (mean − A)² = z² c A(1 − A)."""
    k = z * z * c
    shift, half_width = k * (0.5 - mean), sqrt(k * mean * (1 - mean) + k * k / 4)
    return (half_width - shift) / (1 + k), (half_width + shift) / (1 + k)


def _compute_blended_margins(estimate: Estimate, z: float) -> tuple[float, float]:
    auc, variance, size, *_ = estimate
    lower, upper = compute_wilson_margins(
        auc, blend_variance_factor(auc, variance, size), z
    )
    # Ties can make the variance zero, yet a share of a class may be absent from the sample.
    min_margin = z * z / (size + z * z) * min(auc, 1 - auc)
    return max(lower, min_margin), max(upper, min_margin)
