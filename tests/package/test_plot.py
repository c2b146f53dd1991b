"""What each plot draws, against closed forms and hand counts."""

import subprocess
import sys

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.colors import to_hex, to_rgb
from scipy import special, stats

from aucnotes import ScoreModel, ScoreSample, plot
from aucnotes.figures import panel

matplotlib.use("agg")
SAMPLE = ScoreSample([0, 0, 1, 1], [-np.inf, 2, 2, np.inf])
MODEL = ScoreModel(stats.norm(), stats.poisson(2))
NEG, POS, P = stats.norm(0, 1), stats.norm(1.5, 2), 0.3
NORMAL = ScoreModel(NEG, POS, P)


def compute_shaded_area(collection):
    x, y = collection.get_paths()[0].vertices.T
    return abs(np.trapezoid(y, x))


def find_lines_by_color(ax, color):
    return [line for line in ax.lines if to_hex(line.get_color()) == color.lower()]


@pytest.mark.parametrize(
    ("draw", "argument"),
    [
        *[
            (f, s)
            for f in (plot.roc, plot.densities, plot.accuracy, plot.accuracy_by_share)
            for s in (SAMPLE, MODEL)
        ],
        (plot.pair_grid, SAMPLE),
        (plot.expected_accuracy, [0.2, 0.9]),
        (plot.accuracy_band, 0.3),
    ],
)
def test_plots_return_their_axes_and_set_nothing_global(draw, argument):
    before, ax = matplotlib.rcParams.copy(), panel()
    assert draw(argument, ax=ax) is ax
    assert not pyplot.get_fignums()
    assert draw(argument).lines
    pyplot.close("all")
    assert matplotlib.rcParams == before


@pytest.mark.parametrize(
    ("color", "name", "dist"),
    [(plot.NEGATIVE, "negatives", NEG), (plot.POSITIVE, "positives", POS)],
)
def test_densities(color, name, dist):
    ax = plot.densities(NORMAL, ax=panel())
    (line,) = find_lines_by_color(ax, color)
    shade = ax.collections[ax.lines.index(line)]
    assert compute_shaded_area(shade) == pytest.approx(1, abs=0.005)
    x, y = line.get_data()
    assert line.get_label() == name
    assert y == pytest.approx(dist.pdf(x), abs=1e-4)


def test_densities_of_a_sample_are_histograms():
    sample = NORMAL.sample(300, rng=0)
    ax = plot.densities(sample, ax=panel())
    for color, scores in (plot.NEGATIVE, sample.neg), (plot.POSITIVE, sample.pos):
        x, y = find_lines_by_color(ax, color)[0].get_data()
        assert y[::2] == pytest.approx(
            np.histogram(scores, np.unique(x), density=True)[0]
        )


def test_roc():
    ax = plot.roc(NORMAL, shade=True, ax=panel())
    diagonal, curve = ax.lines
    x, y = curve.get_xydata()[1:-1].T
    assert diagonal.get_xydata().tolist() == [[0, 0], [1, 1]]
    assert y == pytest.approx(POS.sf(NEG.isf(x)), abs=1e-3)
    auc = special.ndtr(1.5 / 5**0.5)
    assert compute_shaded_area(ax.collections[0]) == pytest.approx(auc, abs=1e-4)


def test_accuracy():
    t, y = plot.accuracy(NORMAL, ax=panel()).lines[0].get_data()
    assert y == pytest.approx(P * POS.sf(t) + (1 - P) * NEG.cdf(t))


def test_accuracy_by_share():
    sample = ScoreSample([1, 0, 1, 0, 0], [5, 4, 3, 2, 1])
    ax = plot.accuracy_by_share(sample, shade=True, ax=panel())
    correct = np.array([3, 4, 3, 4, 3, 2])
    assert np.allclose(ax.lines[0].get_data(), [np.arange(6) / 5, correct / 5])
    assert compute_shaded_area(ax.collections[0]) == pytest.approx(16.5 / 25)


def test_expected_accuracy():
    ax = plot.expected_accuracy([0.2, 1], ax=panel())
    assert find_lines_by_color(ax, plot.GREY)[0].get_ydata()[0] == 0.75
    for auc, line in zip([0.2, 1], find_lines_by_color(ax, plot.ACCURACY), strict=True):
        p, y = line.get_data()
        same_class = p**2 + (1 - p) ** 2
        assert y == pytest.approx(same_class / 2 + (1 - same_class) * auc)


def test_accuracy_band():
    ax = plot.accuracy_band(0.5, ax=panel())
    (auc, low), (_, high) = (line.get_data() for line in ax.lines)
    above = auc >= 0.5
    assert 2 * (1 - low[above]) ** 2 == pytest.approx(1 - auc[above])
    assert 2 * high - 1 == pytest.approx(auc)
    assert compute_shaded_area(ax.collections[0]) == pytest.approx(
        3 / 4 - 7 / 12, abs=1e-4
    )


def test_pair_grid():
    ax = plot.pair_grid(ScoreSample([0, 0, 0, 1, 1], [1, 2, 4, 2, 5]), ax=panel())
    shade, rows, columns, ties = ax.collections
    assert compute_shaded_area(shade) == pytest.approx(4.5 / 6)
    assert compute_shaded_area(ties) == pytest.approx(1 / 6)
    assert [s[0, 1] for s in rows.get_segments()] == pytest.approx([0, 1 / 2, 1])
    assert [3 * s[0, 0] for s in columns.get_segments()] == pytest.approx([0, 1, 2, 3])


def test_a_downsampled_curve_keeps_its_area_and_its_tied_block():
    rng = np.random.default_rng(0)
    y = rng.random(200_000) < 0.5
    sample = ScoreSample(y, np.maximum(rng.normal(size=len(y)) + y, 1))
    fpr, tpr = plot.roc(sample, ax=panel()).lines[-1].get_data()
    assert len(fpr) <= 4002
    assert np.trapezoid(tpr, fpr) == pytest.approx(sample.auc(), abs=1e-5)


@pytest.mark.parametrize("draw", [plot.roc, plot.accuracy, plot.accuracy_by_share])
def test_curves_differ_unless_styled_and_take_short_names(draw):
    ax = panel()
    styles = set()
    for _ in range(6):
        line = draw(NORMAL, ax=ax).lines[-1]
        styles.add((line.get_color(), line.get_linestyle()))
    assert len(styles) == 6
    line = draw(NORMAL, ax=ax, lw=7, c="red", ls=":").lines[-1]
    assert (line.get_lw(), line.get_c(), line.get_ls()) == (7, "red", ":")


@pytest.mark.parametrize("draw", [plot.accuracy, plot.densities])
def test_outliers_and_heavy_tails_do_not_stretch_the_axis(draw):
    sample = NORMAL.sample(200, rng=0)
    coded = np.where(np.arange(200) < 10, -9999, sample.y_score)
    for scores in ScoreSample(sample.y_true, coded), ScoreModel(NEG, stats.cauchy(2)):
        low, high = draw(scores, ax=panel()).dataLim.intervalx
        assert -15 < low < -1.5 and 4 < high < 15


def test_an_infinite_density_does_not_flatten_the_other():
    ax = plot.densities(ScoreModel(stats.gamma(0.1), stats.gamma(3)), ax=panel())
    assert ax.get_ylim()[1] < 8 * stats.gamma(3).pdf(2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot.roc([0, 1], [1, 2]), r"ScoreSample\(y_true, y_score\)"),
        (lambda: plot.densities(NEG), "plot.densities takes one ScoreModel"),
        (lambda: plot.accuracy(NORMAL, ax=[panel()]), "ax is a list"),
        (lambda: plot.pair_grid(NORMAL), "takes a ScoreSample"),
        (lambda: plot.expected_accuracy(0.8), "Pass a list"),
        (lambda: plot.expected_accuracy([80], ax=panel()), "aucs must be between"),
        (lambda: plot.accuracy_band(NORMAL), "^prevalence"),
        (
            lambda: plot.pair_grid(ScoreSample(np.arange(202) % 2, np.arange(202))),
            "10,201 pairs.*at most 10,000",
        ),
    ],
)
def test_invalid_arguments_are_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_plotting_modules_are_imported_lazily():
    code = """
import sys, aucnotes
aucnotes.report([0, 1] * 2, range(4))
assert not {'matplotlib', 'scipy.stats', 'pandas', 'polars'} & set(sys.modules)
assert aucnotes.figures.show and aucnotes.plot.roc
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_range_keeps_a_real_cluster_and_drops_codes_among_ties():
    rng = np.random.default_rng(0)
    risks = np.append(rng.beta(0.5, 60, 5195), rng.uniform(0.5, 1, 55))
    ax = plot.accuracy(ScoreSample(np.arange(5250) >= 5000, risks), ax=panel())
    assert ax.dataLim.x1 > 0.85
    flags = np.repeat([-9999, 0, 1], [2, 178, 20])
    ax = plot.accuracy(ScoreSample(np.arange(200) >= 100, flags), ax=panel())
    assert ax.dataLim.y1 == pytest.approx(0.6)


def test_the_atoms_of_a_discrete_model_are_not_cut_off():
    ax = plot.densities(ScoreModel(stats.poisson(2), stats.poisson(5)), ax=panel())
    assert ax.get_ylim()[1] > ax.dataLim.y1


def test_every_curve_is_visible_on_a_dark_background():
    with matplotlib.style.context("dark_background"):
        ax = panel()
        for _ in range(3):
            plot.roc(NORMAL, ax=ax)
    assert min(max(to_rgb(line.get_color())) for line in ax.lines) > 0.4
