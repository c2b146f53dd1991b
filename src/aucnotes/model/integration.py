"""Integration over the thresholds, a panel of 16 steps at a time."""

from collections.abc import Callable

import numpy as np

from .._arrays import Array

MAX_PANELS = 2**14


def subdivide_intervals(low: Array, high: Array) -> Array:
    """Return a row of 17 evenly spaced thresholds for each interval."""
    return np.linspace(low, high, 17, axis=1)


def integrate_adaptively(
    evaluate_panels: Callable[[Array], tuple[Array, Array]],
    edges: Array,
    tolerance: Callable[[float], float],
) -> float:
    """Sum the panels between ``edges``, or return nan if the sum does not converge.

    ``evaluate_panels`` returns each panel's integral and its estimated error. A panel whose
    error is too large is split in four and evaluated again.
    """
    low, high = edges[:-1], edges[1:]
    panels = np.empty((4, 0))  # rows: lower end, upper end, integral, estimated error
    for _ in range(600):  # enough splits to span the whole range of floats
        with np.errstate(all="ignore"):  # a step can be too short for floats
            evaluated = evaluate_panels(subdivide_intervals(low, high))
        panels = np.hstack([panels, (low, high, *evaluated)])
        total, errors = float(panels[2].sum()), panels[3]
        if errors.sum() <= tolerance(total):
            return total
        # Only the worst are split: splitting the rest can amplify their rounding error.
        is_split = ~(errors <= max(tolerance(total) / len(errors), errors.max() / 1000))
        if not 0 < 4 * is_split.sum() <= MAX_PANELS:
            break
        quarters = np.linspace(panels[0, is_split], panels[1, is_split], 5, axis=1)
        low, high = quarters[:, :-1].ravel(), quarters[:, 1:].ravel()
        panels = panels[:, ~is_split]
    return np.nan


def extrapolate_romberg(rule: Callable[[int], Array]) -> Array:
    """Cancel the errors in h² and h⁴ of a rule that uses every kth point (Romberg)."""
    return np.asarray((64 * rule(1) - 20 * rule(2) + rule(4)) / 45)


def estimate_roughness(density: Array) -> Array:
    """Return how far each row is from a smooth curve. Any kink or spike shows."""
    return np.asarray(abs(np.diff(density, 5)).mean(axis=1))
