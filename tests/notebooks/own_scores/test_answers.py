"""What chapter 9 prints and draws, under each of its settings."""

import operator
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import aucnotes
from aucnotes import auc_interval, compare_auc

OPERATORS = {">=": operator.ge, "<=": operator.le}


@pytest.fixture
def frame():
    """400 cases, 100 positive. Column low is low for positives, and copy is near s."""
    rng = np.random.default_rng(0)
    y = np.arange(400) < 100
    s = rng.normal(2 * y).round(3)
    low = rng.normal(20 - 5 * y, 5).round(2)
    return pd.DataFrame({"y": y, "s": s, "low": low, "copy": rng.normal(s, 0.01)})


def read_words(capsys):
    return " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize(
    ("settings", "meets_rule", "methods_text"),
    [
        ({}, lambda tp, fp: tp - fp > 0, "for the highest accuracy"),
        ({"cost_fn": 9}, lambda tp, fp: tp > 85, "and 9 a false negative"),
        ({"tpr": 0.9}, lambda tp, fp: tp == 90, "sensitivity of at least 0.9"),
        ({"fpr": 0.1}, lambda tp, fp: 20 < fp <= 30, "rate of at most 0.1"),
        ({"share": 50 / 400}, lambda tp, fp: tp + fp == 50, "share of at most 0.125"),
        ({"threshold": "youden"}, lambda tp, fp: tp > fp / 3 + 30, "(Youden, 1950)"),
        ({"threshold": {"s": 1, "low": 17}}, lambda tp, fp: tp > 50, "was specified"),
    ],
)
def test_printed_thresholds_give_the_printed_counts_in_original_units(
    run_template, frame, capsys, settings, meets_rule, methods_text
):
    namespace = run_template(
        frame, score_columns=["s", "low"], low_is_positive=["low"], **settings
    )
    for name, expected_symbol in ("s", ">="), ("low", "<="):
        point = namespace["points"][name]
        symbol, value = point["flag scores"].split()
        is_flagged = OPERATORS[symbol](frame[name], float(value))
        tp, fp = is_flagged[frame.y].sum(), is_flagged[~frame.y].sum()
        counts = point[
            ["alerts", "positives caught", "positives missed", "false alarms"]
        ]
        assert counts.astype(int).tolist() == [tp + fp, tp, 100 - tp, fp]
        assert symbol == expected_symbol and meets_rule(tp, fp)
    assert methods_text in read_words(capsys)


def test_low_score_keeps_the_given_threshold_and_has_the_mirrored_auc(run_template):
    frame = pd.DataFrame({"y": [1, 1, 0, 0, 0], "s": np.uint8([0, 12, 12, 30, 200])})
    namespace = run_template(frame, low_is_positive="s", threshold=12)
    assert namespace["first"].interval.auc == 5.5 / 6
    assert namespace["points"]["s"][["flag scores", "alerts"]].tolist() == [
        "<= 12",
        "3",
    ]


def test_guaranteed_threshold_is_printed_in_original_units(run_template, frame, capsys):
    run_template(frame, score_columns="low", low_is_positive="low", tpr=0.9)
    value = re.search(r"new cases, flag low <= (\S+)\.", read_words(capsys))[1]
    caught_count = np.sum(frame.low[frame.y] <= float(value))
    assert caught_count == 1 + stats.binom.ppf(0.95, 100, 0.9)


@pytest.mark.parametrize("method", ["blended", "delong"])
def test_each_pair_has_a_difference_and_a_conclusion(
    run_template, frame, capsys, method
):
    names = ["low", "s", "copy"]
    namespace = run_template(
        frame, score_columns=names, low_is_positive="low", method=method
    )
    words = read_words(capsys)
    expected = compare_auc(frame.y, frame.s, -frame.low, method=method)
    assert f"s minus low: {expected.difference:+.2f}" in words
    assert f"interval {expected.low:+#.2g} to {expected.high:+#.2g}" in words
    assert re.findall(r"show that (\w+) ranks better", words) == ["s", "copy"]
    assert words.count("do not show which ranks better") == 1
    interval = auc_interval(frame.y, frame.s, method=method)
    assert namespace["reports"]["s"].interval.low == pytest.approx(interval.low)
    assert f"aucnotes {aucnotes.__version__}." in words
    assert ("95% Wald interval" in words) == (method == "delong")
    assert "no adjustment for multiple comparisons" in words


def test_single_score_has_no_comparison(run_template, frame, capsys):
    run_template(frame)
    words = read_words(capsys)
    assert "nothing to compare" in words and "paired test" not in words


def test_figure_names_every_score_and_marks_its_threshold(run_template, frame):
    names = ["_score", "n" * 60, "$a^$"]
    frame.columns = ["y", *names]
    namespace = run_template(frame, score_columns=names, tpr=0.8)
    roc_ax, precision_ax = namespace["shown"][0].axes
    legend = [text.get_text() for text in roc_ax.get_legend().get_texts()]
    assert [text.replace("\n", "").split(":")[0] for text in legend] == names
    assert roc_ax.get_position().width > 0.6
    roc_dots, precision_dots = (
        [line.get_xydata()[0] for line in ax.lines if line.get_marker() == "o"]
        for ax in (roc_ax, precision_ax)
    )
    curves = [line for line in precision_ax.lines if len(line.get_xdata()) > 2]
    for name, roc_dot, precision_dot, curve in zip(
        names, roc_dots, precision_dots, curves, strict=True
    ):
        is_flagged = frame[name] >= np.sort(frame[name][frame.y])[20]
        tpr, fpr = is_flagged[frame.y].mean(), is_flagged[~frame.y].mean()
        assert roc_dot == pytest.approx([fpr, tpr])
        assert precision_dot == pytest.approx([tpr, frame.y[is_flagged].mean()])
        assert np.isclose(curve.get_xydata(), precision_dot).all(axis=1).any()


def test_threshold_follows_the_costs_and_the_prevalence_in_use(run_template, capsys):
    y = np.arange(20_000) % 2
    frame = pd.DataFrame({"y": y, "s": np.random.default_rng(0).normal(2 * y).round(2)})
    namespace = run_template(frame, cost_fn=10, prevalence_in_use=0.01)
    words, first = read_words(capsys), namespace["first"]
    threshold = float(namespace["points"]["s"]["flag scores"].split()[1])
    assert threshold == pytest.approx(1 + np.log(0.99 / 0.1) / 2, abs=0.15)

    tp, fp = 0.01 * stats.norm.sf(threshold - 2), 0.99 * stats.norm.sf(threshold)
    low, high = first.rate_intervals["ppv"]
    assert low < tp / (tp + fp) < high < low + 0.1
    assert low < float(namespace["points"]["s"]["precision in use"]) < high
    assert first.best.cost == pytest.approx(fp + 10 * (0.01 - tp), rel=0.05)
    assert "flagging none 0.1, all 0.99" in str(first)
    assert "assume a prevalence of 0.01" in words


def test_copied_rows_in_groups_do_not_narrow_the_intervals(run_template, capsys):
    y = np.arange(60) % 2
    x = np.random.default_rng(0).normal(y)
    frame = pd.DataFrame({"y": y, "s": x, "id": [f"p{k}" for k in range(60)]})
    first = run_template(pd.concat([frame] * 8), group_column="id")["first"]
    assert first.interval.low == pytest.approx(auc_interval(y, x).low)
    low, high = first.rate_intervals["sensitivity"]
    test = stats.binomtest(round(30 * first.best.tpr), 30)
    wilson = test.proportion_ci(method="wilson")
    assert low <= wilson.low and wilson.high <= high
    assert "Obuchowski (1997) for 60 groups" in read_words(capsys)


def test_useless_score_flags_no_case(run_template, capsys):
    frame = pd.DataFrame({"y": np.arange(100) < 5, "s": np.arange(100)})
    namespace = run_template(frame)
    assert namespace["points"]["s"][["flag scores", "alerts"]].tolist() == ["none", "0"]
    assert not re.search(r"\b(inf|nan)\b", read_words(capsys) + str(namespace["first"]))


@pytest.mark.parametrize(
    "rule",
    [
        {},
        {"threshold": "youden"},
        {"threshold": 3},
        {"tpr": 0.5},
        {"fpr": 0.5},
        {"share": 0.5},
    ],
    ids=str,
)
def test_the_methods_text_agrees_with_the_report_on_widening(run_template, rule):
    namespace = run_template("y,s\n0,1\n0,3\n1,2\n1,4\n", until="sentences", **rule)
    is_widened = "widened" in str(namespace["first"])
    assert ("limits widened" in namespace["sentences"][-1]) == is_widened
