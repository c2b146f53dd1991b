"""Simulate every cell of a grid, and summarize the intervals."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..tables import print_table

MIN_COVERAGE = 0.92

type Floats = NDArray[np.floating]
# Returns bounds indexed by draw, method and end, and the true value or values.
type Simulation[Cell] = Callable[
    [Cell, np.random.Generator, int], tuple[ArrayLike, ArrayLike]
]


class Results(NamedTuple):
    """Each array is indexed by method and cell."""

    coverage: Floats
    rejection_rate: Floats  # the share of intervals that exclude zero
    median_width: Floats
    true_value: Floats

    def select_cells(self, mask: ArrayLike) -> Results:
        return Results(*(values[:, np.asarray(mask)] for values in self))

    def compute_relative_width(self, reference_index: int = 0) -> Floats:
        """Return each median width over that of one method; 0/0 counts as 1."""
        width, reference = self.median_width, self.median_width[reference_index]
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray(np.where(width == reference, 1, width / reference))


def make_grid[Cell](make_cell: Callable[..., Cell], *axes: Iterable[Any]) -> list[Cell]:
    return [make_cell(*values) for values in product(*axes)]


def run_grid[Cell](
    simulate: Simulation[Cell],
    cells: Sequence[Cell],
    draw_count: int,
    parallel: bool = False,
) -> Results:
    """Simulate each cell with its index as the seed."""
    run_cell = partial(_run_cell, simulate, draw_count)
    if parallel:
        with ProcessPoolExecutor(2) as executor:
            summaries = list(executor.map(run_cell, enumerate(cells)))
    else:
        summaries = list(map(run_cell, enumerate(cells)))
    return Results(*np.stack(summaries, axis=-1))


def _run_cell[Cell](
    simulate: Simulation[Cell], draw_count: int, indexed_cell: tuple[int, Cell]
) -> Floats:
    seed, cell = indexed_cell
    bounds, true_values = simulate(cell, np.random.default_rng(seed), draw_count)
    low, high = np.moveaxis(np.asarray(bounds), -1, 0)
    truth = np.broadcast_to(np.asarray(true_values).round(12), low.shape)
    return np.array(
        [
            np.mean((low <= truth) & (truth <= high), axis=0),
            np.mean((low > 0) | (high < 0), axis=0),
            np.median(high - low, axis=0),
            np.mean(truth, axis=0),
        ]
    )


def print_summary(
    title: str,
    methods: Sequence[str],
    results: Results,
    cells: Sequence[object],
    reference_index: int = 0,
    is_difference: bool = False,
) -> None:
    """Print a row for each method, then the last method's three worst cells."""
    header = [title, "Worst", "Median", "Cells under 92%", "Width"]
    widths = results.compute_relative_width(reference_index)
    rows = {
        method: [
            f"{coverage.min():.1%}",
            f"{np.median(coverage):.1%}",
            f"{np.sum(coverage < MIN_COVERAGE)} of {len(coverage)}",
            f"{np.median(width):.2f}",
        ]
        for method, coverage, width in zip(
            methods, results.coverage, widths, strict=True
        )
    }
    if is_difference:
        header += ["False alarms", "Power"]
        is_null = results.true_value[0] == 0
        for row, rates in zip(rows.values(), results.rejection_rate, strict=True):
            row.append(f"{rates[is_null].max():.1%}" if is_null.any() else "")
            row.append("" if is_null.all() else f"{rates[~is_null].mean():.1%}")
    print_table(header, rows)
    for index in results.coverage[-1].argsort()[:3]:
        print(f"{methods[-1]}: {results.coverage[-1, index]:.1%} in {cells[index]}")
    print()
