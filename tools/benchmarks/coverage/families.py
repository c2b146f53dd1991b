"""Families of scores with a known AUC, for the coverage experiments."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, special, stats

from .runner import Floats


def make_normal_scores(
    u0: Floats, u1: Floats, auc: float, spread: float = 1
) -> list[Floats]:
    distance = np.hypot(1, spread) * special.ndtri(auc)
    return [special.ndtri(u0), distance + spread * special.ndtri(u1)]


def make_ratings(u0: Floats, u1: Floats, auc: float) -> list[Floats]:
    """Bin two normals into five ratings, offset so that the ratings have this AUC."""
    bin_edges = np.array([-np.inf, -1.5, -0.5, 0.5, 1.5, np.inf])

    def compute_auc_error(offset: float) -> float:
        neg, pos = (
            np.diff(special.ndtr(bin_edges + shift)) for shift in (offset, -offset)
        )
        return float(pos @ (neg.cumsum() - neg / 2) - auc)

    offset = optimize.brentq(compute_auc_error, 0, 5)
    scores = special.ndtri(u0) - offset, special.ndtri(u1) + offset
    return [np.digitize(x, bin_edges).astype(float) for x in scores]


# Each family turns uniform draws into negatives' and positives' scores with a given AUC.
FAMILIES: dict[str, Callable[[Floats, Floats, float], list[Floats]]] = {
    "normal": make_normal_scores,
    "wide normal": partial(make_normal_scores, spread=2),
    "exponential": lambda u0, u1, a: [-np.log(u0), -np.log(u1) * a / (1 - a)],
    "ratings": make_ratings,
    "very wide normal": partial(make_normal_scores, spread=5),
    "Cauchy": lambda u0, u1, a: [
        stats.cauchy.ppf(u0),
        stats.cauchy.ppf(u1) + 2 * stats.cauchy.ppf(a),
    ],
    "uniform": lambda u0, u1, a: [u0, u1 + 1 - np.sqrt(2 * (1 - a))],
    "obvious or invisible": lambda u0, u1, a: [u0, u1 / (2 * (1 - a))],
    "single step": lambda u0, u1, a: [u0, np.where(u1 < a, 2.0, -1.0)],
    "binary": lambda u0, u1, a: [1.0 * (u0 > a), 1.0 * (u1 < a)],
    "narrow normal": partial(make_normal_scores, spread=0.5),
    "wider normal": partial(make_normal_scores, spread=3),
}


def make_scores(
    family: str, auc: float, is_positive: NDArray[np.bool_], noise: Floats
) -> Floats:
    """Turn standard normal noise, however correlated, into scores of this family."""
    uniform = special.ndtr(noise)
    neg, pos = FAMILIES[family](uniform, uniform, auc)
    return np.where(is_positive, pos, neg)


def correlate_noise(noise: Floats, correlation: float) -> Floats:
    """Turn two independent layers of standard normal noise into two correlated ones."""
    second = correlation * noise[0] + np.sqrt(1 - correlation**2) * noise[1]
    return np.array([noise[0], second])
