"""Whether a report's intervals hold the true rates of the threshold that it prints."""

import re
from typing import Any, NamedTuple

import numpy as np
from scipy import special

from aucnotes import report

from ..tables import print_table
from .groups import GroupDesign
from .runner import Floats, make_grid, run_grid

RATES = ["sensitivity", "specificity", "ppv", "npv"]
RULES: dict[str, dict[str, Any]] = {
    "Accuracy": {},
    "Costs": {"cost_fn": 10},
    "Youden": {"threshold": "youden"},
    "Given": {"threshold": 1},
    "Recall": {"tpr": 0.9},
    "FPR": {"fpr": 0.05},
    "Share": {"share": 0.1},
}


class Shape(NamedTuple):
    """Standard normal negatives against normal positives."""

    distance: float
    spread: float = 1
    is_rounded: bool = False  # to whole numbers, like a rating


class Cell(NamedTuple):
    rule: str
    shape: Shape
    design: tuple[int, int] | GroupDesign  # positives and negatives, or groups
    prevalence: float | None  # the prevalence in use


SHAPES = [
    Shape(0),
    Shape(0.5),
    Shape(1.5),
    Shape(3.5),
    Shape(3, 3),
    Shape(1.5, 1, True),
]
UNGROUPED_GRID = make_grid(
    Cell, RULES, SHAPES, [(10, 10), (20, 200), (40, 2000), (300, 300)], [None, 0.05]
)
GROUPED_GRID = make_grid(
    Cell,
    ["Youden", "Given", "Recall"],
    [Shape(0.5), Shape(2)],
    make_grid(
        GroupDesign, [15, 60], ["equal", "very unequal"], [False, True], [0.3, 0.9]
    ),
    [None, 0.05],
)


def simulate(
    cell: Cell, rng: np.random.Generator, draw_count: int
) -> tuple[list[Any], list[Floats]]:
    """Return the four intervals of each draw, and the printed threshold's true rates."""
    bounds, true_rates = [], []
    for _ in range(draw_count):
        if isinstance(cell.design, GroupDesign):
            labels, (noise, _), groups = cell.design.draw_rows(rng)
            prevalence = 0.3
        else:
            case_count, groups = sum(cell.design), None
            prevalence, labels = cell.design[0] / case_count, np.zeros(1, bool)
            while min(labels.sum(), (~labels).sum()) < 2:
                labels = rng.random(case_count) < prevalence
            noise = rng.normal(size=case_count)
        distance, spread, is_rounded = cell.shape
        scores = np.where(labels, distance + spread * noise, noise)
        result = report(
            labels,
            scores.round() if is_rounded else scores,
            groups=groups,
            prevalence=cell.prevalence,
            **RULES[cell.rule],
        )
        bounds.append([result.rate_intervals[name] for name in RATES])
        printed = re.search(r"Threshold +flag (none|scores >= (\S+))", str(result))
        threshold = float(printed[2] or "inf") if printed else np.nan
        true_rates.append(
            compute_true_rates(cell.shape, threshold, cell.prevalence or prevalence)
        )
    return bounds, true_rates


def compute_true_rates(shape: Shape, threshold: float, p: float) -> Floats:
    if shape.is_rounded:
        threshold = np.ceil(threshold) - 0.5
    z = np.array([-threshold, (shape.distance - threshold) / shape.spread])
    (fp, tp), (tn, fn) = special.ndtr([z, -z]) * [1 - p, p]
    # Flagging none has no PPV to miss: its interval is (0, 1), and any value counts.
    return np.array([tp / p, tn / (1 - p), tp / (tp + fp or 1), tn / (tn + fn)])


def print_results() -> None:
    for title, cells in ("Rates", UNGROUPED_GRID), ("With groups", GROUPED_GRID):
        coverage, _, width, _ = run_grid(simulate, cells, 1000, parallel=True)
        rows = {}
        for rule in dict.fromkeys(cell.rule for cell in cells):
            mask = np.array([cell.rule == rule for cell in cells])
            rows[rule] = [f"{x:.1%}" for x in coverage[:, mask].min(axis=1)]
            rows[rule] += [
                f"{np.median(coverage[:, mask]):.1%}",
                f"{np.median(width[:, mask]):.2f}",
            ]
        print_table([title, *RATES, "Median", "Median width"], rows)
        for index in coverage.min(axis=0).argsort()[:5]:
            print(coverage[:, index], "in", cells[index])
        print()
