"""The interval for one AUC, beside three published constructions."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy import special

from aucnotes import auc_interval

from .families import FAMILIES
from .runner import Floats, make_grid, print_summary, run_grid

METHODS = ["Customary", "Newcombe", "Unblended", "Default"]
CRITICAL_Z = special.ndtri(0.975)


class Cell(NamedTuple):
    family: str
    auc: float
    sizes: tuple[int, int]  # positives, negatives


MAIN_GRID = make_grid(
    Cell,
    list(FAMILIES)[:4],
    [0.6, 0.8, 0.9, 0.95, 0.98],
    [(15, 15), (15, 150), (150, 15), (50, 50), (200, 200)],
)
HARSH_GRID = make_grid(
    Cell,
    list(FAMILIES)[4:10],
    [0.5, 0.7, 0.85, 0.93, 0.99],
    [(5, 5), (8, 40), (30, 30), (25, 500), (100, 100)],
)


def compute_wald_bounds(auc: Floats, standard_error: Floats) -> Floats:
    margin = CRITICAL_Z * standard_error
    return np.asarray(np.clip([auc - margin, auc + margin], 0, 1))


def solve_wilson_bounds(auc: Floats, get_factor: Callable[[Floats], Floats]) -> Floats:
    """Solve (auc − θ)² = z² get_factor(θ) θ(1 − θ) on both sides, by bisection."""
    inside, outside = np.array([auc, auc]), np.array([0 * auc, 0 * auc + 1])
    for _ in range(40):
        middle = (inside + outside) / 2
        variance = get_factor(middle) * middle * (1 - middle)
        is_inside = (auc - middle) ** 2 <= CRITICAL_Z**2 * variance
        inside = np.where(is_inside, middle, inside)
        outside = np.where(is_inside, outside, middle)
    return inside


def simulate(
    cell: Cell, rng: np.random.Generator, draw_count: int
) -> tuple[Floats, float]:
    n1, n0 = cell.sizes
    uniforms = rng.random((draw_count, n0)), rng.random((draw_count, n1))
    samples = np.hstack(FAMILIES[cell.family](*uniforms, cell.auc))
    labels = np.repeat([0, 1], [n0, n1])
    intervals = [auc_interval(labels, scores) for scores in samples]
    auc, standard_error, low, high = np.transpose(
        [(x.auc, x.standard_error, x.low, x.high) for x in intervals]
    )
    with np.errstate(invalid="ignore"):
        observed = standard_error**2 / (auc * (1 - auc))
    observed = np.nan_to_num(observed, nan=1 / min(n1, n0))

    def get_newcombe_factor(a: Floats) -> Floats:
        shape = (1 - a) / (2 - a) + a / (1 + a)
        return np.asarray((1 + ((n1 + n0) / 2 - 1) * shape) / (n1 * n0))

    bounds = [
        compute_wald_bounds(auc, standard_error),
        solve_wilson_bounds(auc, get_newcombe_factor),
        solve_wilson_bounds(auc, lambda _: observed),
        np.array([low, high]),
    ]
    return np.moveaxis(np.array(bounds), -1, 0), cell.auc


def print_results() -> None:
    for title, cells in ("Main grid", MAIN_GRID), ("Harsh grid", HARSH_GRID):
        results = run_grid(simulate, cells, 4000, parallel=True)
        print_summary(title, METHODS, results, cells)
        widths = results.compute_relative_width()[-1]
        quartiles = np.quantile(widths, [0.25, 0.5, 0.75], method="nearest")
        print("Quartiles of the default's relative width:", quartiles, "\n")
