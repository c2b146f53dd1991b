"""The figures of chapters 1 to 5 follow a reader's values, and their sliders are right."""

import re

import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.contour import ContourSet
from sklearn.metrics import confusion_matrix, roc_auc_score

PAIR = "stats.norm(0, 1), stats.norm(1.5, 1.3)"
SCORES = "np.array([10, 9, 8, 7, 6, 5, 4, 3, 2, 1])"
TIED_SCORES = "np.array([0.9, 0.7, 0.7, 0.6, 0.4, 0.35, 0.3, 0.3, 0.2, 0.1])"


def find_picture(namespace, alt_text):
    (picture,) = [x for x in namespace["pictures"] if alt_text in x.alt]
    return picture


def parse_read_outs(picture):
    """Return the numbers in each frame's read-out, less its line of fixed values."""
    spans = BeautifulSoup(picture.html, "html.parser").select("span[data-frame]")
    texts = [span.text.partition("Fixed")[0].replace("∞", "inf") for span in spans]
    return [list(map(float, re.findall(r"inf|-?\d+\.?\d*", text))) for text in texts]


def assert_legends_cover_no_curve(namespace):
    for picture in namespace["pictures"]:
        for ax in picture.axes:
            ax.figure.draw_without_rendering()
            for legend in filter(None, [ax.get_legend(), *ax.figure.legends]):
                box = legend.get_window_extent()
                for line in ax.lines:
                    points = line.get_transform().transform(line.get_xydata())
                    visible = [xy for xy in points if ax.bbox.contains(*xy)]
                    assert not box.count_contains(visible), picture.alt


@pytest.mark.parametrize(("scores", "t"), [(SCORES, 7), (TIED_SCORES, 0.5)])
def test_threshold_slider_counts_match_scikit_learn(run_chapter, scores, t):
    namespace = run_chapter(1, {SCORES: scores, "t = 7": f"t = {t}"}, drawing=True)
    picture = find_picture(namespace, "confusion matrix")
    labels, scores = namespace["labels"], namespace["scores"]
    read_outs = parse_read_outs(picture)
    assert {row[0] for row in read_outs} == {*scores, t, np.inf}
    for threshold, *counts in read_outs:
        tn, fp, fn, tp = confusion_matrix(labels, scores >= threshold).ravel()
        assert counts == [tp, tp + fn, fp, fp + tn, tp + tn, len(labels)]
    assert picture.words.startswith(f"t = {t}:")


@pytest.mark.parametrize("scores", [SCORES, TIED_SCORES])
def test_moving_case_slider_matches_scikit_learn(run_chapter, scores):
    namespace = run_chapter(3, {SCORES: scores}, drawing=True)
    read_outs = parse_read_outs(find_picture(namespace, "One positive"))
    for score, won, tied, pair_count, share, area in read_outs:
        moved_scores = namespace["scores"].astype(float)
        moved_scores[5] = score  # the lowest positive
        expected = roc_auc_score(namespace["labels"], moved_scores)
        assert (won + tied / 2) / pair_count == pytest.approx(expected)
        assert [share, area] == pytest.approx([expected] * 2, abs=0.000051)
    assert read_outs[-1][1] - read_outs[0][1] == 6, "the case must pass every negative"


@pytest.mark.parametrize(
    "pair",
    [
        "stats.norm(37, 0.4), stats.norm(38, 0.7)",
        "stats.norm(0, 1e-3), stats.norm(-2e-3, 1e-3)",
        "stats.beta(0.5, 0.5), stats.beta(5, 2)",
    ],
)
def test_chapter_2_figures_follow_the_location_and_scale(run_chapter, pair):
    namespace = run_chapter(2, {PAIR: pair}, drawing=True)
    for ax in find_picture(namespace, "contours").axes:
        (contours,) = ax.findobj(ContourSet)
        extents = np.ptp(contours.get_paths()[0].vertices, axis=0)
        assert np.all(extents > 0.25 * ax.viewLim.size)
    ax = find_picture(namespace, "cloud of pairs").axes[0]
    pairs = np.transpose([namespace["x0"][:200], namespace["x1"][:200]])
    assert ax.viewLim.count_contains(pairs) > 190
    assert np.all(np.ptp(pairs, axis=0) > 0.25 * ax.viewLim.size)
    assert_legends_cover_no_curve(namespace)


def test_chapter_4_figures_follow_the_prevalence(run_chapter):
    namespace = run_chapter(4, {"p = 0.3": "p = 0.83"}, drawing=True)
    assert_legends_cover_no_curve(namespace)
    picture = find_picture(namespace, "the parabola for this AUC")
    assert "p = 0.83:" in picture.words
    read_outs = parse_read_outs(picture)
    assert len(read_outs) == 11 * 12
    for auc, p, mean, formula in read_outs:
        expected = (p**2 + (1 - p) ** 2) / 2 + 2 * p * (1 - p) * auc
        assert [mean, formula] == pytest.approx([expected] * 2, abs=0.00055)


def test_chapter_5_figures_follow_the_model(run_chapter):
    pair = "stats.norm(37, 0.4), stats.norm(38, 0.7)"
    edits = {"p = 0.5": "p = 0.33", "stats.norm(0, 1), stats.norm(1.2, 1)": pair}
    namespace = run_chapter(5, edits, drawing=True)
    assert find_picture(namespace, "tent").words.startswith("p = 0.33:")
    expected_peak = namespace["model"].best_threshold().accuracy
    for line in find_picture(namespace, "plateau").axes[0].lines:
        assert line.get_ydata().max() == pytest.approx(expected_peak, abs=0.002)
    assert_legends_cover_no_curve(namespace)
