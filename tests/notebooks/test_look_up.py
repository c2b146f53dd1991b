"""The look-up page: its stops, its numbers, and their agreement with its drawing."""

import re

import numpy as np
import pytest


def parse_numbers(text):
    return [float(number) for number in re.findall(r"[\d.]+", text)]


def read_band_edges(ax, auc, is_logarithmic):
    """Return the values of the drawn edges at `auc`, on the scale of the tick labels."""
    heights = [tick.get_position()[1] for tick in ax.texts]
    values = [parse_numbers(tick.get_text())[0] for tick in ax.texts]
    assert len(values) >= 3
    scale = np.polyfit(heights, np.log(values) if is_logarithmic else values, 1)
    lines = [line.get_data() for line in ax.lines if np.size(line.get_xdata()) > 2]
    edges = np.polyval(scale, [np.interp(auc, *line) for line in lines])
    return np.exp(edges) if is_logarithmic else edges


def check_stops(aucs, prevalences):
    assert aucs[0] == 0.5 and aucs[-1] == 0.9999 and prevalences[0] == 0.0001
    assert max(np.diff(np.log(prevalences))) < np.log(1.51)
    assert max(-np.diff(np.log1p(-np.array(aucs)))) < np.log(2.01)


def check_precision(text, auc, p, recall):
    """Compare with the extreme ROC curves through the point: one step, or two."""
    highest_fpr = min(1, (1 - auc) / (1 - recall))
    lowest_fpr = max(0, (recall - auc) / recall)
    true_alerts = p * recall
    expected = [
        100 * true_alerts / (true_alerts + (1 - p) * fpr)
        for fpr in (highest_fpr, lowest_fpr)
    ]
    assert parse_numbers(text) == pytest.approx(expected, rel=0.005)
    assert parse_numbers(text).count(100) == (lowest_fpr == 0), text


def test_the_table_is_right_and_the_drawing_agrees_with_it(run_chapter):
    names = run_chapter("look-up", drawing=True)
    check_stops(names["aucs"], names["prevalences"])
    left, right = names["left"], names["right"]
    for p in 0.0001, 0.001, 0.03, 0.5, 0.9:
        for artist in *left.lines, *left.texts, *right.lines, *right.texts:
            artist.remove()
        names["draw_prevalence"](p)
        for auc in names["aucs"]:
            results = names["tabulate_results"](auc, p)
            for recall in 0.5, 0.8, 0.9, 0.95:
                check_precision(
                    results[f"Precision at recall {recall}"], auc, p, recall
                )
            best = parse_numbers(results["Best accuracy"])
            assert best[1] < 1
            tolerance = min(p, 1 - p, 0.001) / 1.9
            assert read_band_edges(left, auc, False) == pytest.approx(
                best, abs=tolerance
            )
            text = f"{results['Precision at recall 0.5']} {results['Precision at recall 0.9']}"
            drawn = read_band_edges(right, auc, True)
            assert drawn == pytest.approx(parse_numbers(text), rel=0.005)
