"""A model's ROC curve has infinitely many points. Choose which ones to evaluate."""

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array
from .._thresholds import CostFunction, Rule, Target
from ..scores import RocCurve
from .distributions import NEGLIGIBLE_MASS, Continuous, Distribution
from .integration import subdivide_intervals

CURVE_TAIL_PROBABILITIES = np.sin(np.linspace(0, np.pi / 4, 129)[1:]) ** 2


def choose_thresholds(neg: Distribution, pos: Distribution) -> Array:
    """Return quantiles of both classes, denser in the tails, and any atoms."""
    # Beyond the lower of the two cutoffs, the curve runs along an axis.
    thresholds = np.array([min(neg.cutoff, pos.cutoff)])
    for distribution in neg, pos:
        thresholds = np.append(thresholds, distribution.breakpoints)
        if isinstance(distribution, Continuous):
            quantiles = distribution.compute_quantiles(CURVE_TAIL_PROBABILITIES)
            thresholds = np.append(thresholds, quantiles)
    return thresholds


def make_curve(neg: Distribution, pos: Distribution, thresholds: ArrayLike) -> RocCurve:
    """Return the distinct points at ``thresholds``, each with its highest threshold."""
    fpr, tpr, t = _evaluate_rates(neg, pos, thresholds)
    t = np.minimum(neg.find_next_score(t), pos.find_next_score(t))
    is_new = np.append(True, (np.diff(fpr) > 0) | (np.diff(tpr) > 0))
    return RocCurve(fpr[is_new], tpr[is_new], t[is_new])


def refine_curve(
    neg: Distribution, pos: Distribution, rule: Rule, prevalence: float
) -> RocCurve:
    """Return a few points that include the one that ``rule`` selects."""
    if isinstance(rule, Target) and rule.name == "fpr":
        # Find the limit of the FPR, which is the share flagged at prevalence 0. Then
        # raise the threshold for as long as that loses no TPR.
        limit = rule._replace(name="share", prevalence=0)
        fpr, tpr, t = refine_curve(neg, pos, limit, prevalence)
        index = limit.find_index(fpr, tpr)
        recall = rule._replace(name="tpr", value=tpr[index], tolerance=0)
        fpr, tpr, raised = refine_curve(neg, pos, recall, prevalence)
        return make_curve(
            neg, pos, [max(t[index], raised[recall.find_index(fpr, tpr)])]
        )
    if isinstance(rule, Target) and rule.value in (0, 1):
        # Inside the supports a rate can round to 0 or 1 without being so.
        return make_curve(neg, pos, [neg.low, pos.low, neg.high, pos.high])
    cost = rule if isinstance(rule, CostFunction) else CostFunction(prevalence)
    initial_thresholds = [*choose_thresholds(neg, pos), neg.cutoff, pos.cutoff]
    fpr, tpr, t = _evaluate_rates(neg, pos, initial_thresholds)
    for _ in range(10):  # each iteration narrows an interval 16-fold
        # The FPR at one end of an interval, with the TPR at the other, bounds its cost.
        candidates = np.argsort(cost(fpr[:-1], tpr[1:]))[:64]
        index = rule.find_index(fpr, tpr)
        intervals = np.clip([*candidates, index - 1, index], 1, len(t) - 3)
        finer = subdivide_intervals(t[intervals + 1], t[intervals])
        points = np.hstack([(fpr, tpr, t), _evaluate_rates(neg, pos, finer)])
        _, descending_order = np.unique(-points[2], return_index=True)
        fpr, tpr, t = points[:, descending_order]
    index = rule.find_index(fpr, tpr)
    if min(fpr[index], tpr[index]) > 1 - 2 * NEGLIGIBLE_MASS:  # flags all, in effect
        return RocCurve(*(values[-1:] for values in make_curve(neg, pos, [])))
    return make_curve(neg, pos, [t[index]])


def _evaluate_rates(
    neg: Distribution, pos: Distribution, thresholds: ArrayLike
) -> RocCurve:
    t = np.union1d(thresholds, [-np.inf, np.inf])[::-1]
    return RocCurve(neg.compute_rate(t), pos.compute_rate(t), t)
