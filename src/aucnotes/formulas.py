"""The book's closed formulas. Their arguments are keywords, and broadcast."""

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, unwrap_scalar
from ._validation.parameters import validate_proportions


def expected_accuracy(*, auc: ArrayLike, prevalence: ArrayLike) -> float | Array:
    """Return the mean accuracy when the threshold is the score of a random case.

    This is p(1 − p)(2·AUC − 1) + ½. The arguments broadcast. The formula is exact
    with ties too, if a score equal to the threshold earns half credit.

    >>> from aucnotes import expected_accuracy
    >>> expected_accuracy(auc=1, prevalence=0.5)
    0.75
    """
    auc = validate_proportions("auc", auc)
    p = validate_proportions("prevalence", prevalence)
    return unwrap_scalar(p * (1 - p) * (2 * auc - 1) + 0.5)


def accuracy_bounds(
    *, auc: ArrayLike, prevalence: ArrayLike
) -> tuple[float | Array, float | Array]:
    """Return the lowest and the highest that the best accuracy can be, given the AUC.

    Flagging all or none counts as a threshold. Some classifier attains each end.
    The arguments broadcast.

    >>> from aucnotes import accuracy_bounds
    >>> accuracy_bounds(auc=0.875, prevalence=0.5)
    (0.75, 0.9375)
    """
    auc = validate_proportions("auc", auc)
    p = validate_proportions("prevalence", prevalence)
    minority = np.minimum(p, 1 - p)
    low = 1 - np.minimum(minority, np.sqrt(2 * p * (1 - p) * (1 - auc)))
    high = 1 - minority * (1 - auc)
    return unwrap_scalar(low), unwrap_scalar(high)


def precision_bounds(
    *, auc: ArrayLike, prevalence: ArrayLike, recall: ArrayLike
) -> tuple[float | Array, float | Array]:
    """Return the lowest and the highest precision at this recall, given the AUC.

    Some classifier attains each end. The arguments broadcast. An end is nan where
    that classifier flags nobody.

    >>> from aucnotes import precision_bounds
    >>> precision_bounds(auc=0.75, prevalence=0.5, recall=0.5)
    (0.5, 1.0)
    """
    auc = validate_proportions("auc", auc)
    p = validate_proportions("prevalence", prevalence)
    tpr = validate_proportions("recall", recall)
    with np.errstate(divide="ignore", invalid="ignore"):
        # At a recall of 0 or 1 one side is 0/0 and bounds nothing: fmin and fmax skip it.
        highest_fpr = np.fmin(1, (1 - auc) / (1 - tpr))
        lowest_fpr = np.fmax(0, 1 - auc / tpr)
    low, high = (
        compute_precision(highest_fpr, tpr, p),
        compute_precision(lowest_fpr, tpr, p),
    )
    return unwrap_scalar(low), unwrap_scalar(high)


def compute_accuracy(fpr: float | Array, tpr: float | Array, p: float | Array) -> Array:
    """Return the accuracy at a point of ROC space."""
    return np.asarray(p * tpr + (1 - p) * (1 - fpr))


def compute_share(fpr: float | Array, tpr: float | Array, p: float | Array) -> Array:
    """Return the share of all cases that is flagged at a point of ROC space."""
    return np.asarray(p * tpr + (1 - p) * fpr)


def compute_precision(
    fpr: float | Array, tpr: float | Array, p: float | Array
) -> Array:
    """Return the share of the flagged cases that are positive, or nan if there are none."""
    with np.errstate(invalid="ignore"):
        return np.asarray(p * tpr / compute_share(fpr, tpr, p))
