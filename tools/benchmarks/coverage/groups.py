"""Intervals and comparisons when each patient gives several rows."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from aucnotes import auc_interval, compare_auc

from .comparison import PairedSample, compute_bounds
from .families import correlate_noise, make_scores
from .interval import compute_wald_bounds
from .runner import Floats, make_grid, print_summary, run_grid

METHODS = ["Groups ignored", "Obuchowski's", "Default"]

# The number of rows in each group: about eight on average.
SIZE_DISTRIBUTIONS: dict[str, Callable[[np.random.Generator, int], Any]] = {
    "equal": lambda rng, n: np.full(n, 8),
    "unequal": lambda rng, n: rng.geometric(1 / 8, n),
    "very unequal": lambda rng, n: np.ceil(rng.lognormal(0.9, 1.5, n)).astype(int),
}


class GroupDesign(NamedTuple):
    group_count: int
    size_distribution: str
    has_group_labels: bool  # whether the label belongs to the group, not to the row
    shared_variance: float  # the share of the noise's variance common to a group

    def draw_rows(self, rng: np.random.Generator) -> tuple[Any, Floats, Any]:
        """Return labels, two independent layers of standard normal noise, and groups."""
        while True:
            sizes = SIZE_DISTRIBUTIONS[self.size_distribution](rng, self.group_count)
            groups = np.arange(self.group_count).repeat(sizes)
            uniforms = rng.random(len(groups))
            labels = (uniforms[groups] if self.has_group_labels else uniforms) < 0.3
            if min(len(set(groups[labels])), len(set(groups[~labels]))) >= 2:
                break
        group_noise = rng.normal(size=(2, self.group_count))[:, groups]
        row_noise = rng.normal(size=group_noise.shape)
        share = self.shared_variance
        return labels, share**0.5 * group_noise + (1 - share) ** 0.5 * row_noise, groups


class Cell(NamedTuple):
    design: GroupDesign
    aucs: tuple[float, float]
    families: tuple[str, str]
    correlation: float = 0.5

    def get_true_difference(self) -> float:
        return self.aucs[0] - self.aucs[1]

    def draw_samples(
        self, rng: np.random.Generator, draw_count: int
    ) -> Iterator[PairedSample]:
        for _ in range(draw_count):
            labels, noise, groups = self.design.draw_rows(rng)
            noise = correlate_noise(noise, self.correlation)
            a, b = (
                make_scores(self.families[k], self.aucs[k], labels, noise[k])
                for k in (0, 1)
            )
            yield labels, a, b, groups


DESIGNS = make_grid(
    GroupDesign, [10, 30, 100], SIZE_DISTRIBUTIONS, [False, True], [0.3, 0.9]
)
GRID = make_grid(
    Cell,
    DESIGNS,
    [(0.75, 0.75), (0.95, 0.95)],
    [("normal", "exponential"), ("wider normal", "binary")],
)


def simulate_interval(
    cell: Cell, rng: np.random.Generator, draw_count: int
) -> tuple[list[Any], float]:
    bounds = []
    for labels, scores, _, groups in cell.draw_samples(rng, draw_count):
        ungrouped = auc_interval(labels, scores)
        default = auc_interval(labels, scores, groups=groups)
        wald = compute_wald_bounds(
            np.array(default.auc), np.array(default.standard_error)
        )
        bounds.append(
            [(ungrouped.low, ungrouped.high), wald, (default.low, default.high)]
        )
    return bounds, cell.aucs[0]


def simulate_comparison(
    cell: Cell, rng: np.random.Generator, draw_count: int
) -> tuple[list[Any], float]:
    bounds = []
    for labels, a, b, groups in cell.draw_samples(rng, draw_count):
        ungrouped = compare_auc(labels, a, b)
        grouped = compute_bounds(labels, a, b, groups)
        bounds.append([(ungrouped.low, ungrouped.high), *grouped])
    return bounds, cell.get_true_difference()


def print_results() -> None:
    for count in dict.fromkeys(design.group_count for design in DESIGNS):
        cells = [cell for cell in GRID if cell.design.group_count == count]
        results = run_grid(simulate_interval, cells, 1000, parallel=True)
        print_summary(f"One AUC, {count} groups", METHODS, results, cells, 1)
        results = run_grid(simulate_comparison, cells, 1000, parallel=True)
        print_summary(f"Difference, {count} groups", METHODS, results, cells, 1, True)
