"""The default comparison on families that played no part in its design.

Tuning the method on these cells would void that claim. Add new ones for such a change.
"""

from . import groups
from .comparison import print_grid
from .populations import PopulationCell
from .runner import make_grid

UNGROUPED_GRID = make_grid(
    PopulationCell,
    ["laplace", "logistic"],
    [
        ("feature added", "base"),
        ("base", "segment shifted"),
        ("base", "stale rows"),
        ("base", "outliers"),
        ("base", "three grades"),
        ("base", "noise fitted"),
    ],
    [(12, 400), (35, 120), (80, 2500), (300, 500)],
)
GROUPED_GRID = make_grid(
    groups.Cell,
    make_grid(groups.GroupDesign, [25, 80], ["equal", "unequal"], [False, True], [0.5]),
    [(0.85, 0.85), (0.88, 0.85)],
    [("wide normal", "wide normal"), ("obvious or invisible", "uniform")],
    [0.9],
)


def print_results() -> None:
    print_grid("Held out", UNGROUPED_GRID, 2000)
    print_grid("Held out, with groups", GROUPED_GRID, 1000)
