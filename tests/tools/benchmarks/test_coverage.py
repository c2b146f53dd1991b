"""Quick, seeded subsets of the experiments that `make coverage` runs in full."""

import numpy as np
import pytest

from aucnotes import roc_auc
from tools.benchmarks.coverage import comparison, groups, interval, rates
from tools.benchmarks.coverage.comparison import FailingCopyCell, FamilyCell
from tools.benchmarks.coverage.families import FAMILIES
from tools.benchmarks.coverage.groups import GroupDesign
from tools.benchmarks.coverage.populations import PopulationCell
from tools.benchmarks.coverage.runner import run_grid


@pytest.mark.parametrize("family", FAMILIES.values(), ids=FAMILIES)
def test_each_family_has_the_requested_auc(family):
    quantiles = (np.arange(20_000) + 0.5) / 20_000
    scores = np.concatenate(family(quantiles, quantiles, 0.9))
    assert roc_auc(np.repeat([0, 1], 20_000), scores) == pytest.approx(0.9, abs=1e-3)


def test_default_interval_covers_on_the_main_grid():
    results = run_grid(interval.simulate, interval.MAIN_GRID, 1000)
    assert results.coverage[-1].min() >= 0.92
    assert np.median(results.compute_relative_width()[-1]) <= 1.2


def test_default_comparison_covers_in_the_hardest_cells():
    cells = [
        FamilyCell(("narrow normal", "wider normal"), (0.95, 0.95), 0.9, (10, 300)),
        FamilyCell(("narrow normal", "wider normal"), (0.7, 0.7), 0.9, (10, 300)),
        FamilyCell(("normal", "wider normal"), (0.98, 0.9), 0.9, (50, 300)),
        FamilyCell(("normal", "normal"), (0.98, 0.9), 0.99, (100, 100)),
        FamilyCell(("binary", "binary"), (0.81, 0.8), 0.999, (30, 30)),
        FamilyCell(("ratings", "ratings"), (0.97, 0.85), 0.8, (6, 60)),
        FamilyCell(
            ("single step", "obvious or invisible"), (0.97, 0.85), 0.999, (6, 60)
        ),
        FailingCopyCell(0.55, 3),
        PopulationCell("Student", ("base", "missing feature"), (40, 160)),
    ]
    results = run_grid(comparison.simulate, cells, 1000)
    delong, default = results.coverage
    assert default.min() >= 0.92 and delong.min() < 0.65
    assert results.rejection_rate[-1, :2].max() <= 0.07


def test_default_comparison_is_not_much_wider_on_the_main_grid():
    results = run_grid(comparison.simulate, comparison.MAIN_GRID, 60)
    assert np.median(results.compute_relative_width()[-1]) <= 1.25


def test_groups_restore_the_coverage_of_intervals_and_comparisons():
    families = "wider normal", "binary"
    cells = [
        groups.Cell(GroupDesign(30, "equal", False, 0.9), (0.75, 0.75), families),
        groups.Cell(GroupDesign(30, "very unequal", True, 0.9), (0.75, 0.75), families),
        groups.Cell(GroupDesign(10, "unequal", True, 0.9), (0.95, 0.95), families),
    ]
    coverage = run_grid(groups.simulate_interval, cells, 700).coverage
    assert coverage[0].max() < 0.92 <= coverage[-1].min()
    false_alarms = run_grid(groups.simulate_comparison, cells, 700).rejection_rate
    assert false_alarms[-1].max() <= 0.07 < false_alarms[0].min()


def test_default_comparison_has_power_on_near_copies():
    cells = [cell for cell in comparison.NEAR_COPY_GRID if cell.get_true_difference()]
    delong, default = run_grid(comparison.simulate, cells, 60).rejection_rate.mean(
        axis=1
    )
    assert default >= 0.8 * delong


def test_rate_intervals_cover_the_printed_threshold_in_the_hardest_cells():
    cells = [
        rates.Cell("Youden", rates.Shape(0), (40, 2000), None),
        rates.Cell("Youden", rates.Shape(0.5), (300, 300), 0.05),
        rates.Cell("Accuracy", rates.Shape(1.5), (20, 200), None),
        rates.Cell("FPR", rates.Shape(0), (40, 2000), None),
        rates.Cell("Recall", rates.Shape(1.5), (20, 200), 0.05),
        rates.Cell(
            "Youden", rates.Shape(0.5), GroupDesign(60, "equal", True, 0.9), None
        ),
    ]
    assert run_grid(rates.simulate, cells, 500).coverage.min() >= 0.92
