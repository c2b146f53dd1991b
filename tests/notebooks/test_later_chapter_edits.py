"""A reader's edits to chapters 6 to 11 run, figures included, or fail with the cause."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.metrics import roc_curve


@pytest.mark.parametrize(
    ("chapter", "edits"),
    [
        (6, {"[1, 1, 1, 2, 2": "[9, 9, 1, 2, 2", "radius / 5": "radius / 50"}),
        (
            8,
            {
                "stats.norm(1.5, 1), 10": "stats.expon(1, 4), 3",
                "draw_count=500": "draw_count=5",
                "rows = 8": "rows = 3",
                "patients=40": "patients=25",
            },
        ),
        (
            9,
            {
                "= 1, 1": "= 1, 50",
                "prevalence_in_use = None": "prevalence_in_use = 0.01",
            },
        ),
        (
            10,
            {
                "0.93, 0.01, 0.5": "0.6, 0.3, 0.8",
                "prevalence=0.2": "prevalence=0.7",
                "np.sqrt(2) * stats.norm.ppf(auc)": "2, 2",
            },
        ),
        (11, {"p, n = 0.2": "p, n = 0.03", "0.05, 0.92, 0.02": "0.5, 0.3, 0.7"}),
    ],
)
def test_valid_edits_run_and_print_finite_values(check_valid_edits, chapter, edits):
    check_valid_edits(chapter, edits)


@pytest.mark.parametrize(
    ("chapter", "edits", "message"),
    [
        (10, {"0.01, 0.5": "0.01, 1"}, "strictly between"),
        (7, {"prevalence=0.5": "prevalence=0.2"}, "no longer calibrated"),
    ],
)
def test_failed_assertion_reports_its_cause(run_chapter, chapter, edits, message):
    with pytest.raises(AssertionError, match=message):
        run_chapter(chapter, edits)


def test_chapter_7_figures_use_edited_parameters(run_chapter):
    edits = {
        "cost_fn = 1, 4": "cost_fn = 20, 2",
        "pos = stats.norm(0, 1), stats.norm(1.5, 1)": "pos = stats.norm(100, 15), stats.norm(130, 15)",
        "= 40, 0.9": "= 15, 0.75",
        "(0.9, 0.5),": "(0, 0.5), (1, 0.2), (0.3, 0.7),",
    }
    costs, prevalence, *_ = run_chapter(7, edits, drawing=True)["pictures"]
    curve, minimum = costs.axes[0].lines[:2]
    assert curve.get_ydata()[[0, -1]] == pytest.approx([10, 1])
    assert np.ravel(minimum.get_xdata()) == pytest.approx(20 / 22)
    low, high = prevalence.axes[1].get_xlim()
    assert 30 < low < 70 and 160 < high < 200


def test_figure_6_2_shows_an_added_sample(run_chapter):
    edits = {"samples = {": 'samples = {"small": small,'}
    (ax,) = run_chapter(6, edits, drawing=True)["pictures"][1].axes
    assert len(ax.get_yticks()) == 4
    assert all(min(ax.get_ylim()) < y < max(ax.get_ylim()) for y in ax.get_yticks())


@pytest.mark.parametrize("parameters", ["3, 0.3", "1000, 0.99"])
def test_figure_7_3_bins_every_recall_and_shades_the_shortfall(run_chapter, parameters):
    namespace = run_chapter(7, {"40, 0.9": parameters}, drawing=True)
    shaded, histogram = (p.get_data() for p in namespace["pictures"][2].axes[0].patches)
    recalls, target = namespace["recalls"], namespace["target"]
    assert histogram.edges[0] <= recalls.min() and recalls.max() <= histogram.edges[-1]
    assert np.count_nonzero(histogram.values) > 10
    shaded_area = shaded.values @ np.diff(shaded.edges)
    assert shaded_area == pytest.approx(np.mean(recalls < target))


def test_figures_7_5_to_7_7_use_edited_prevalences_and_models(run_chapter):
    edits = {
        "cancer.target == 0": "np.arange(569) % 2",
        "models = {": 'models = {"C": ScoreModel(stats.norm(), stats.norm(1), 0.2),',
        "stats.norm(1.5, 1))\nsizes": "stats.norm(1.5, 1), 0.1)\nsizes",
    }
    namespace = run_chapter(7, edits, drawing=True)
    band, curves, optimism = (picture.axes[0] for picture in namespace["pictures"][-3:])
    assert band.get_ylim()[0] < min(namespace["peaks"]) < 0.6
    slopes = [line.get_slope() for line in curves.lines if hasattr(line, "get_slope")]
    assert slopes == pytest.approx([4, 1, 1])
    seen, delivered, best = (line.get_ydata()[-1] for line in optimism.lines)
    assert best - 0.01 < delivered < best < seen < best + 0.01


@pytest.mark.parametrize("p", [0.03, 0.0004, 0.9])
def test_figure_10_1_opens_at_the_edited_prevalence(run_chapter, p):
    namespace = run_chapter(10, {"0.93, 0.01": f"0.93, {p}"}, drawing=True)
    expected = f"p = {p}: precision {namespace['alert'].precision:.1%}"
    assert namespace["pictures"][0].words.startswith(expected)


def test_chapter_11_draws_a_panel_for_each_population_and_shift(run_chapter):
    edits = {
        "(100, 10, 2)]": "(100, 10, 2)] + [stats.uniform()]",
        "shifted = {": 'shifted = {"No shift": within,',
    }
    populations, _, shifts = run_chapter(11, edits, drawing=True)["pictures"]
    titles = [ax.get_title() for ax in populations.axes]
    assert titles == ["AUC 0.57", "AUC 0.71", "AUC 0.87", "AUC 0.83"]
    assert [ax.get_title() for ax in shifts.axes][::2] == ["No shift", "Ward lower"]


def test_ks_and_eer_ranges_hold_for_every_ranking_of_ten_cases(run_chapter):
    compute_ranges = run_chapter(7)["compute_ks_and_eer_ranges"]
    for ranks in combinations(range(10), 5):
        labels = np.isin(np.arange(10), ranks)
        fpr, tpr, _ = roc_curve(labels, np.arange(10), drop_intermediate=False)
        (eer,) = fpr[np.isclose(fpr, 1 - tpr)]
        ranges = compute_ranges(np.trapezoid(tpr, fpr).clip(0, 1))
        for value, (low, high) in zip([max(tpr - fpr), eer], ranges, strict=True):
            assert low - 1e-7 <= value <= high + 1e-7


@pytest.mark.parametrize("chapter", [6, 7, 11])
def test_chapter_runs_without_figure_cells(run_chapter, chapter):
    """The PDF omits figure code. Other tests run the remaining chapters this way."""
    assert run_chapter(chapter)["shown"]
