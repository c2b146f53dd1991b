"""The AUC of a model: the chance that a positive wins, with ties counting half."""

import numpy as np

from .._arrays import Array
from ._scipy import format_distribution
from .distributions import Continuous, Discrete, Distribution
from .integration import estimate_roughness, extrapolate_romberg, integrate_adaptively

TOLERANCE = 1e-10


def compute_model_auc(neg: Distribution, pos: Distribution) -> float:
    """Return P(X₁ > X₀) + ½ P(X₁ = X₀)."""
    # Of two tables of atoms, sum over the one that ends first: the other covers it.
    if isinstance(neg, Discrete) and (
        isinstance(pos, Continuous) or neg.cutoff < pos.cutoff
    ):
        return _sum_over_atoms(neg, pos)
    if isinstance(pos, Discrete):
        return 1 - _sum_over_atoms(pos, neg)
    return _integrate_tpr(neg, pos)


def _sum_over_atoms(discrete: Discrete, other: Distribution) -> float:
    """Return the chance that the other class wins."""
    won = won_or_tied = other.compute_rate(discrete.atoms)
    if isinstance(other, Discrete):
        won = other.compute_rate(np.nextafter(discrete.atoms, np.inf))
    if discrete.residual_mass * won[-1] > TOLERANCE:
        discrete.require_complete_table()
    return float(discrete.mass @ (won + won_or_tied) / 2)


def _integrate_tpr(neg: Distribution, pos: Distribution) -> float:
    """Return ∫ TPR d(FPR), by the trapezoid rule on points of the ROC curve."""

    def evaluate_panels(t: Array) -> tuple[Array, Array]:
        fpr, tpr = neg.compute_rate(t), pos.compute_rate(t)

        def sum_trapezoids(stride: int) -> Array:
            return np.asarray(-np.trapezoid(tpr[:, ::stride], fpr[:, ::stride]))

        mass0, mass1, step = -np.diff(fpr), -np.diff(tpr), np.diff(t)
        error_estimate = estimate_roughness(mass0 / step) * mass1.sum(axis=1)
        error_estimate += estimate_roughness(mass1 / step) * mass0.sum(axis=1)
        error_estimate *= step.mean(axis=1)
        # A monotone curve stays inside the rectangle that each step spans.
        error_bound = (mass0 * mass1).sum(axis=1) / 2
        area = np.where(
            error_estimate < error_bound,
            extrapolate_romberg(sum_trapezoids),
            sum_trapezoids(1),
        )
        return area, np.fmin(error_estimate, error_bound)

    edges = np.union1d(neg.breakpoints, pos.breakpoints)
    edges[[0, -1]] = np.nextafter(edges[[0, -1]], [-np.inf, np.inf])
    area = integrate_adaptively(evaluate_panels, edges, lambda total: TOLERANCE)
    if np.isnan(area):
        raise ArithmeticError(
            f"The AUC did not converge: {format_distribution(neg.dist)} and {format_distribution(pos.dist)} "
            "overlap on a scale too fine for floats, or scipy's CDF of one is inexact."
        )
    return area
