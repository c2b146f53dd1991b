"""The density of X₁ − X₀ for independent scores: ∫ f₁(u) f₀(u − v) du."""

import numpy as np

from .._arrays import Array
from ._scipy import call_distribution_method
from .distributions import Continuous, Discrete, Distribution
from .integration import estimate_roughness, extrapolate_romberg, integrate_adaptively


def compute_difference_density(neg: Distribution, pos: Distribution, v: float) -> float:
    """Return the density of X₁ − X₀ at v."""
    if isinstance(neg, Continuous) and isinstance(pos, Continuous):
        density = _convolve_densities(neg, pos, v)
    elif isinstance(neg, Discrete) and isinstance(pos, Continuous):
        density = _sum_shifted_densities(neg, pos, v)
    elif isinstance(neg, Continuous) and isinstance(pos, Discrete):
        density = _sum_shifted_densities(pos, neg, -v)
    else:
        raise ValueError("X₁ − X₀ has no density when both classes are discrete.")
    if not np.isfinite(density):
        raise ArithmeticError(
            f"The density of X₁ − X₀ did not converge at v = {v}: it is infinite "
            "there, or a class's density is too sharp for floats."
        )
    return density


def _sum_shifted_densities(
    discrete: Discrete, other: Continuous, shift: float
) -> float:
    discrete.require_complete_table()
    return float(
        discrete.mass
        @ call_distribution_method(other.dist, "pdf", discrete.atoms + shift)
    )


def _convolve_densities(neg: Continuous, pos: Continuous, v: float) -> float:
    """Use each step's mean density, from the rates: it is finite even where f is not."""

    def evaluate_panels(u: Array) -> tuple[Array, Array]:
        tpr, fpr = _compute_panel_rates(pos, u), _compute_panel_rates(neg, u - v)
        width = u[:, -1] - u[:, 0]

        def compute_mean_product(stride: int) -> Array:
            f1 = _compute_mean_density(tpr[:, ::stride], u[:, ::stride])
            f0 = _compute_mean_density(fpr[:, ::stride], u[:, ::stride] - v)
            return np.asarray((f1 * f0).mean(axis=1))

        f1, f0 = _compute_mean_density(tpr, u), _compute_mean_density(fpr, u - v)
        mass1, mass0 = tpr[:, 0] - tpr[:, -1], fpr[:, 0] - fpr[:, -1]
        error_estimate = estimate_roughness(f1) * mass0 + estimate_roughness(f0) * mass1
        # Each density only averages the values of the other, which bounds the error.
        error_bound = np.minimum(
            _compute_max_step(f1) * mass0, _compute_max_step(f0) * mass1
        )
        product = np.where(
            error_estimate < error_bound,
            extrapolate_romberg(compute_mean_product),
            compute_mean_product(1),
        )
        ulp1, ulp0 = (1e-16 * abs(rates).max(axis=1) for rates in (tpr, fpr))
        rounding_error = (ulp1 * mass0 + ulp0 * mass1 + ulp1 * ulp0) / width
        return width * product, np.minimum(error_estimate, error_bound) + rounding_error

    low, high = max(pos.low, neg.low + v), min(pos.high, neg.high + v)
    if low >= high:
        return 0.0
    min_iqr = min(
        np.ptp(distribution.compute_quantiles(np.array([0.25])))
        for distribution in (neg, pos)
    )
    edges = np.union1d(pos.breakpoints, neg.breakpoints + v)
    # A breakpoint next to an end of the support would make steps too short for floats.
    edges = edges[(low + min_iqr / 1000 < edges) & (edges < high - min_iqr / 1000)]
    edges = np.union1d(edges, [end for end in (low, high) if np.isfinite(end)])
    return integrate_adaptively(
        evaluate_panels, edges, lambda total: 1e-7 * total + 1e-11 / min_iqr
    )


def _compute_panel_rates(distribution: Continuous, t: Array) -> Array:
    """Return P(X ≥ t), less 1 in the rows near 1, where that would lose its digits."""
    rates = distribution.compute_rate(t)
    if (is_lower_tail := rates[:, -1] > 0.99).any():
        shifted = rates[is_lower_tail] - 1
        precise = -call_distribution_method(distribution.dist, "cdf", t[is_lower_tail])
        rates[is_lower_tail] = np.where(
            abs(precise - shifted) < 1e-14, precise, shifted
        )
    return rates


def _compute_mean_density(rates: Array, t: Array) -> Array:
    return np.asarray(np.nan_to_num(-np.diff(rates) / np.diff(t)))


def _compute_max_step(density: Array) -> Array:
    return np.asarray(abs(np.diff(density)).max(axis=1))
