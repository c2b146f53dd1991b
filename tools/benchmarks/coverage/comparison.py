"""The interval and the test for a difference of two AUCs, beside DeLong's."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from aucnotes import compare_auc

from ..tables import print_table
from .families import correlate_noise, make_scores
from .populations import DATASETS, PopulationCell
from .runner import Floats, Results, make_grid, print_summary, run_grid

METHODS = ["DeLong's", "Default"]

type PairedSample = tuple[Any, Floats, Floats, Any]  # labels, two scores, groups


class PairedCell(Protocol):
    def get_true_difference(self) -> float: ...

    def draw_samples(
        self, rng: np.random.Generator, draw_count: int
    ) -> Iterator[PairedSample]: ...


class FamilyCell(NamedTuple):
    """Two scores of known AUC, made from correlated normal noise."""

    families: tuple[str, str]
    aucs: tuple[float, float]
    correlation: float
    sizes: tuple[int, int]  # positives, negatives

    def get_true_difference(self) -> float:
        return self.aucs[0] - self.aucs[1]

    def draw_samples(
        self, rng: np.random.Generator, draw_count: int
    ) -> Iterator[PairedSample]:
        labels = np.repeat([True, False], self.sizes)
        shape = 2, draw_count, len(labels)
        noise = correlate_noise(rng.normal(size=shape), self.correlation)
        a, b = (
            make_scores(self.families[k], self.aucs[k], labels, noise[k])
            for k in (0, 1)
        )
        return ((labels, a[index], b[index], None) for index in range(draw_count))


class FailingCopyCell(NamedTuple):
    """A normal score on 100 + 100 cases, and a copy that ranks some positives last."""

    auc: float
    expected_failures: float
    correlation: float = 1

    def get_true_difference(self) -> float:
        return self.expected_failures / 100 * self.auc

    def draw_samples(
        self, rng: np.random.Generator, draw_count: int
    ) -> Iterator[PairedSample]:
        labels = np.repeat([True, False], 100)
        for _ in range(draw_count):
            noise = correlate_noise(rng.normal(size=(2, 200)), self.correlation)
            scores, copy = make_scores("normal", self.auc, labels, noise)
            fails = labels & (rng.random(200) < self.expected_failures / 100)
            yield labels, scores, np.where(fails, -np.inf, copy), None


MAIN_GRID = make_grid(
    FamilyCell,
    [
        ("normal", "normal"),
        ("normal", "wider normal"),
        ("narrow normal", "wider normal"),
    ],
    [(0.7, 0.7), (0.9, 0.9), (0.95, 0.95), (0.85, 0.75), (0.98, 0.9)],
    [0.5, 0.9],
    [(10, 300), (20, 20), (20, 300), (50, 300), (200, 200)],
)
SHAPES_GRID = make_grid(
    FamilyCell,
    [
        ("exponential", "exponential"),
        ("ratings", "ratings"),
        ("binary", "binary"),
        ("binary", "very wide normal"),
        ("Cauchy", "uniform"),
        ("single step", "obvious or invisible"),
    ],
    [(0.6, 0.6), (0.93, 0.93), (0.81, 0.8), (0.97, 0.85)],
    [-0.3, 0.8, 0.999],
    [(6, 60), (30, 30), (150, 100)],
)
NEAR_COPY_GRID = make_grid(
    FamilyCell,
    [("normal", "normal"), ("exponential", "exponential")],
    [
        (0.85, 0.85),
        (0.86, 0.85),
        (0.95, 0.95),
        (0.955, 0.95),
        (0.99, 0.99),
        (0.992, 0.99),
    ],
    [0.95, 0.99, 0.999],
    [(25, 475), (100, 900), (250, 250)],
)
TRAINED_GRID = make_grid(
    PopulationCell,
    DATASETS,
    [
        ("boosted", "logistic"),
        ("boosted", "forest"),
        ("logistic", "logistic, less data"),
        ("boosted", "boosted, other seed"),
        ("boosted", "boosted, fewer rounds"),
        ("forest", "forest, less data"),
    ],
    [(25, 475), (100, 900), (250, 250), (500, 1500)],
)
MODIFIED_GRID = make_grid(
    PopulationCell,
    ["Student", "Gumbel"],
    [
        ("subtype fixed", "base"),
        ("base", "quantized"),
        ("base", "clipped"),
        ("base", "missing feature"),
        ("ensemble", "member"),
        ("member", "other member"),
    ],
    [(15, 600), (40, 160), (60, 3000), (400, 400)],
)
NOISY_FAILING_COPY_GRID = make_grid(FailingCopyCell, [0.8], [1, 2, 3, 5, 10], [0.99])
FAILING_COPY_GRID = make_grid(FailingCopyCell, [0.55, 0.8], [1, 2, 3, 5, 10])


def simulate(
    cell: PairedCell, rng: np.random.Generator, draw_count: int
) -> tuple[list[Any], float]:
    bounds = [compute_bounds(*sample) for sample in cell.draw_samples(rng, draw_count)]
    return bounds, cell.get_true_difference()


def compute_bounds(
    labels: Any, a: Floats, b: Floats, groups: Any
) -> list[tuple[float, float]]:
    """Return the ends of DeLong's interval and of the default one."""
    default = compare_auc(labels, a, b, groups=groups)
    try:
        delong = compare_auc(labels, a, b, groups=groups, method="delong")
    except ValueError:  # zero variance: DeLong's interval is a point
        return [(default.difference, default.difference), (default.low, default.high)]
    return [(delong.low, delong.high), (default.low, default.high)]


def print_grid(title: str, cells: Sequence[PairedCell], draw_count: int) -> Results:
    results = run_grid(simulate, cells, draw_count, parallel=True)
    print_summary(title, METHODS, results, cells, is_difference=True)
    return results


def print_results() -> None:
    results = print_grid("Main grid", MAIN_GRID, 2000)
    rows = {}
    for sizes in dict.fromkeys(cell.sizes for cell in MAIN_GRID):
        selected = results.select_cells([cell.sizes == sizes for cell in MAIN_GRID])
        power = selected.rejection_rate[:, selected.true_value[0] != 0].mean(axis=1)
        width = np.median(selected.compute_relative_width()[-1])
        rows["{}, {}".format(*sizes)] = [f"{width:.2f}", *(f"{x:.1%}" for x in power)]
    print_table(["Positives, negatives", "Width", "DeLong's power", "Default's"], rows)
    print_grid("Ties and other shapes", SHAPES_GRID, 1000)
    print_grid("Near copies", NEAR_COPY_GRID, 2000)
    print_grid("Trained pairs", TRAINED_GRID, 2000)
    print_grid("Rarely failing copy", FAILING_COPY_GRID, 2000)
    print_grid("Modified scores", MODIFIED_GRID, 2000)
    results = print_grid("Retrained and rarely failing", NOISY_FAILING_COPY_GRID, 2000)
    print("The default's coverage in each cell:", results.coverage[-1], "\n")
