"""Confidence intervals for the sensitivity, specificity, PPV and NPV of a threshold."""

from bisect import bisect_left
from math import erf, exp, pi, sqrt

import numpy as np

from .._arrays import Array
from ..formulas import compute_precision
from .interval import blend_variance_factor, compute_wilson_margins
from .variance import compute_effective_size, get_critical_z

type Bounds = tuple[float, float]


def compute_rate_intervals(
    confusion: Array,
    confidence_level: float,
    prevalence: float | None,
    is_optimized: bool,
) -> dict[str, Bounds]:
    """Return an interval for each rate.

    :param confusion: The counts TN, FP, FN and TP; with groups, a row for each group.
    :param prevalence: The prevalence in use, or None if the cases estimate it.
    :param is_optimized: Whether the threshold was optimized on these same cases.
    """
    lower_z = upper_z = get_critical_z(confidence_level, "blended")
    if is_optimized:
        lower_z = _find_chi3_quantile(confidence_level)
    tn, fp, fn, tp = confusion.T
    outcomes = {"sensitivity": (tp, fn), "specificity": (tn, fp)}
    if prevalence is None:
        outcomes |= {"ppv": (tp, fp), "npv": (tn, fn)}
    intervals = {
        name: _compute_wilson_bounds(hits, hits + misses, lower_z, upper_z)
        for name, (hits, misses) in outcomes.items()
    }
    if prevalence is not None:
        # Each array holds an estimate, then its two bounds.
        tpr = np.array([tp.sum() / (tp + fn).sum(), *intervals["sensitivity"]])
        tnr = np.array([tn.sum() / (tn + fp).sum(), *intervals["specificity"]])
        intervals["ppv"] = _bound_predictive_value(tpr, tnr, prevalence)
        intervals["npv"] = _bound_predictive_value(tnr, tpr, 1 - prevalence)
    return intervals


def _find_chi3_quantile(probability: float) -> float:
    """Return a quantile of the chi distribution with three degrees of freedom.

    An optimized threshold is most optimistic when all thresholds cost the same. It is
    then at the peak of a Brownian bridge, and the peak's z-score has this distribution.
    """

    def compute_cdf(x: float) -> float:
        return erf(x / sqrt(2)) - sqrt(2 / pi) * x * exp(-x * x / 2)

    step = 1e-6
    return step * bisect_left(
        range(10**7), probability, key=lambda k: compute_cdf(k * step)
    )


def _compute_wilson_bounds(
    hits: Array, totals: Array, lower_z: float, upper_z: float
) -> Bounds:
    """Return Wilson's interval with continuity correction, for counts by group or pooled."""
    total = int(totals.sum())
    if not total:
        return 0.0, 1.0
    rate, c = int(hits.sum()) / total, 1 / total
    if totals.ndim:
        # c lies between its values for independent rows and for identical rows.
        size, group_count = (
            compute_effective_size(totals),
            int(np.count_nonzero(totals)),
        )
        variance = np.square(hits - rate * totals).sum() / total**2
        variance *= group_count / max(group_count - 1, 1)
        c = float(np.clip(blend_variance_factor(rate, variance, size), c, 1 / size))
    low, high = max(rate - c / 2, 0.0), min(rate + c / 2, 1.0)
    low -= compute_wilson_margins(low, c, lower_z)[0]
    high += compute_wilson_margins(high, c, upper_z)[1]
    return max(low, 0.0), min(high, 1.0)


def _bound_predictive_value(
    hit_rate: Array, rejection_rate: Array, prior: float
) -> Bounds:
    """Apply Bayes' rule to the bounds of the likelihood ratio."""
    a, a_low, a_high = hit_rate
    b, b_high, b_low = 1 - rejection_rate
    low = compute_precision(1, _bound_ratio_below(a, a_low, b, b_high), prior)
    high = compute_precision(_bound_ratio_below(b, b_low, a, a_high), 1, prior)
    return float(np.nan_to_num(low, nan=0)), float(np.nan_to_num(high, nan=1))


def _bound_ratio_below(a: float, a_low: float, b: float, b_high: float) -> float:
    """Return the r at which a − r·b is zero to within its square-and-add margin.

    That is the smaller root of (a − r·b)² = (a − a_low)² + r²(b_high − b)².
    """
    constant, quadratic = a_low * (2 * a - a_low), b_high * (2 * b - b_high)
    if constant <= 0:
        return 0.0
    return constant / (a * b + sqrt(max((a * b) ** 2 - constant * quadratic, 0)))
