import re
from decimal import Decimal
from fractions import Fraction
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib import style
from PIL import Image
from pypdf import PdfReader
from scipy import special

from aucnotes import ScoreSample, auc_interval, report, roc_auc

Y, X = [0, 0, 0, 1, 1], [1, 2, 4, 3, 5]


def test_report_states_each_result():
    text = str(report(Y, X))
    for expected_text in [
        "2 positive (label 1), 3 negative",
        "0.833, 95% interval",
        "0.660 by counting, 0.660 by the identity",
        "highest accuracy",
        "flag scores >= 5",
        "1 flagged, 1 missed",
        "0 flagged, 3 not flagged",
        "Sensitivity       0.500, 95% interval",
        "Specificity       1.000, 95% interval",
        "PPV (precision)   1.000, 95% interval",
        "NPV               0.750, 95% interval",
        "0.800; majority baseline 0.600",
        "blended interval, from DeLong's variance",
        "optimistic",
    ]:
        assert expected_text in text
    assert "Score" not in text


def test_the_threshold_follows_the_costs_and_the_prevalence_in_use():
    text = str(report(Y, X, cost_fn=50, prevalence=0.1))
    for expected_text in [
        "flag scores >= 3",
        "lowest cost, at 1 a false positive and 50 a miss",
        "0.100 in use, for PPV and NPV; 0.400 here",
        "PPV (precision)   0.250",
        "0.700 in use; majority baseline 0.900",
        "0.3 in use; flagging none 5, all 0.9",
    ]:
        assert expected_text in text
    flag_none_text = str(report([1, 0, 1, 0, 0], X))
    assert "flag none" in flag_none_text and not re.search("inf|nan", flag_none_text)


RULES = [
    {},
    {"cost_fn": 3, "prevalence": 0.1},
    {"threshold": "youden"},
    {"threshold": 0.3},
    {"tpr": 0.9},
    {"fpr": 0.2},
    {"share": 0.25, "prevalence": 0.05},
]


@pytest.mark.parametrize("rule", RULES, ids=str)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["f2", "f4", "f8"]),
    st.sampled_from([0, 1, 15]),
)
@settings(max_examples=25)
def test_the_counts_are_those_of_the_printed_threshold(rule, seed, dtype, decimals):
    rng = np.random.default_rng(seed)
    y = np.arange(40) < 15
    x = (rng.normal(size=40) + y).round(decimals).astype(dtype)
    actual = report(y, x, **rule)
    printed = re.search(r"Threshold +flag (?:none|scores >= (\S+))", str(actual))[1]
    threshold = float(printed or "inf")
    is_flagged = x >= threshold
    assert f"{is_flagged[y].sum()} flagged, {(~is_flagged[y]).sum()} missed" in str(
        actual
    )
    assert f"{is_flagged[~y].sum()} flagged, {(~is_flagged[~y]).sum()} not" in str(
        actual
    )
    assert (actual.best.tpr, actual.best.fpr) == (
        is_flagged[y].mean(),
        is_flagged[~y].mean(),
    )
    if rule.get("threshold") != 0.3:
        for reading in x.astype(float), x.astype(str).astype(float):
            assert np.array_equal(reading >= threshold, is_flagged)


@pytest.mark.parametrize("rule", RULES[4:], ids=str)
def test_a_target_selects_the_same_point_as_threshold_for(rule):
    y = np.arange(200) % 3 == 0
    x = np.random.default_rng(0).normal(size=200) + y
    assert report(y, x, **rule).best == ScoreSample(y, x).threshold_for(**rule)


def test_youden_maximizes_the_index_and_keeps_the_samples_own_precision():
    y = np.arange(200) % 10 == 0
    x = (np.random.default_rng(0).normal(size=200) + y).round(1)
    expected = max(
        np.unique(x)[::-1], key=lambda t: np.mean(x[y] >= t) - np.mean(x[~y] >= t)
    )
    best = report(y, x, threshold="youden").best
    assert (best.threshold, best.precision) == pytest.approx(
        (expected, y[x >= expected].mean())
    )


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        (np.float32([0.1, 0.2, 0.3, 0.9]), "0.3"),
        ([0.1, 0.7309, 0.731289471239, 0.9], "0.731"),
        ([0.1, 0.19, 0.22, 0.9], "0.2 (the lowest flagged score is 0.22)"),
        ([-3, -0.2551, -0.2547123456, 0], "-0.255"),
        ([0, 1e-20, 3.123456789e-20, 1], "3e-20"),
        ([1, 20, 130, 140], "130"),
        ([0, 2**60, 2**60 + 1, 2**61], str(2**60 + 1)),
        ([-np.inf, -np.inf, 2.123456789, np.inf], "2"),
        ([0, 1, np.inf, np.inf], "inf"),
        ([0, Fraction(1, 3), Fraction(1001, 3000), 1], "0.3336"),
    ],
)
def test_the_printed_threshold_is_the_shortest(scores, expected):
    assert f"flag scores >= {expected}\n" in str(report([0, 0, 1, 1], scores))


def test_tied_thresholds_are_named():
    (note,) = report(Y, X).notes
    assert (
        "ties with the chosen one on accuracy: flag scores >= 3 (sensitivity 1.000"
        in note
    )
    assert not report(Y, X, cost_fn=2).notes
    many = report([0, 1] * 20, range(40), threshold="youden").notes[0]
    assert many.startswith("19 other thresholds tie") and many.count(">=") == 3


def test_a_report_leads_with_the_requested_rule():
    for rule, is_first in ({}, False), ({"tpr": 0.5}, True), ({"cost_fn": 2}, True):
        text = str(report(Y, X, **rule))
        assert (text.index("Threshold") < text.index("AUC")) == is_first


def test_a_report_names_its_method_label_and_groups():
    y, groups = list("aaabb") * 2, [0, 1, 2, 3, 4] * 2
    options = {"groups": groups, "pos_label": "b", "method": "delong"}
    actual = report(y, X * 2, **options)
    assert actual.interval == auc_interval(y, X * 2, **options)
    assert "4 positive ('b'), 6 negative, in 5 groups" in str(actual)
    assert "(delong) interval, from Obuchowski's" in str(actual)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (
            {"tpr": 0.9},
            ">= 1 to keep the target with 95% confidence (sensitivity 1.000",
        ),
        (
            {"fpr": 0.1},
            ">= 79 to keep the target with 95% confidence (sensitivity 0.025",
        ),
        ({"tpr": 0.99}, "takes at least 299 positives"),
        ({"fpr": 0.01}, "takes at least 299 negatives"),
        ({"tpr": 1}, "no number of cases"),
        ({"tpr": 0.9, "groups": np.arange(80) // 4}, "not guaranteed"),
    ],
)
def test_a_target_comes_with_its_guarantee(options, expected):
    text = str(report(np.arange(80) % 2, np.arange(80), **options))
    assert expected in " ".join(text.split())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tpr": 0.9, "threshold": 2}, "one rule, but got threshold and tpr"),
        ({"threshold": "best"}, "a number, or 'youden'"),
        ({"threshold": [1, 2]}, "single number"),
        ({"threshold": np.nan}, "threshold is missing"),
        ({"share": 200}, "share must be between"),
        ({"method": "bootstrap"}, "method='bootstrap' is unknown"),
    ],
)
def test_invalid_rules(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        report(Y, X, **options)


def test_groups_reach_the_interval():
    y, x, groups = np.repeat(Y, 3), np.repeat(X, 3), np.arange(15) // 3
    assert report(y, x, groups=groups).interval == auc_interval(y, x, groups=groups)
    assert report(y, x, groups=groups).interval.low < report(y, x).interval.low


def test_no_share_is_rounded_to_zero_or_one():
    y = np.repeat([0, 1, 0, 1], [99_979, 100, 21, 100])
    text = str(report(y, np.arange(len(y))))
    assert (
        "21 flagged, 99,979 not flagged" in text and "Specificity       0.99979" in text
    )
    low, high = re.search(r"interval (\S+) to (\S+)", text).groups()
    assert re.search(r"AUC +0\.999(89|90),", text) and float(low) < float(high) < 1


@pytest.mark.parametrize("kind", [np.float16, np.float32, float, Decimal])
def test_the_printed_threshold_flags_the_cases_claimed(kind):
    x = np.array([kind(text) for text in ["0.1", "0.3", "0.7", "0.9"]])
    printed = re.search(r">= (\S+)", str(report([0, 0, 1, 1], x)))[1]
    assert list(x >= (Decimal if kind is Decimal else float)(printed)) == [0, 0, 1, 1]
    assert list(x.astype(float) >= float(printed)) == [0, 0, 1, 1]


@pytest.mark.parametrize(
    ("scores", "auc", "note"),
    [
        ([2, 4, 1, 3], 0.25, "below 0.5"),
        ([0, 1, 1, 1], 0.75, "two values"),
        ([7] * 4, 0.5, "same score"),
    ],
)
def test_report_warns_flips_nothing_and_prints_on_any_console(scores, auc, note):
    actual = report([0, 0, 1, 1], scores)
    assert actual.interval.auc == auc
    assert note in str(actual) and str(actual).isascii()
    assert note in actual._repr_html_()


def test_saturated_scores_are_named_with_their_cost():
    y = np.arange(4000) % 2
    logits = 12 * (np.random.default_rng(0).normal(size=4000) + y)
    saturated = special.expit(logits).astype(np.float32)
    (note,) = report(y, saturated, tpr=0.5).notes
    top = saturated == 1
    assert f"{top.sum():,} cases, {y[top].sum():,} of them positive" in note
    at_best = roc_auc(y, saturated + top * y) - roc_auc(y, saturated)
    assert float(re.search(r"up to (\S+)", note)[1]) == pytest.approx(at_best, abs=5e-4)
    assert "lowest" in report(1 - y, -saturated, tpr=0.5).notes[0]
    assert "pass the raw ones" in note
    assert not report(y, logits, tpr=0.5).notes


@pytest.mark.parametrize(("grade_count", "step"), [(5, 1), (5, 0.25), (40, 1)])
def test_the_owner_of_a_rating_scale_is_not_told_to_pass_raw_scores(grade_count, step):
    grades = np.maximum(np.arange(-20, 80) * grade_count // 80, 0) * step
    notes = " ".join(report(np.arange(100) % 2, grades).notes)
    assert "tie at the lowest" in notes and "raw" not in notes


@pytest.mark.parametrize("column", [pd.Series(X, name="a$b$"), pl.Series("a$b$", X)])
def test_a_report_has_its_scores_name_and_can_be_saved(column, tmp_path):
    actual = report(Y, column)
    actual.save(tmp_path / "report.pdf")
    text = PdfReader(tmp_path / "report.pdf").pages[0].extract_text()
    assert (
        "a$b$" in text
        and "0.500, 95% interval" in text
        and "true positive rate" in text
    )
    assert actual._repr_png_().startswith(b"\x89PNG")


def test_labels_and_names_stay_text():
    label = "<b>yes</b>"
    scores = pd.Series([4, 3, 2, 1], name=label)
    html = report([label, "no"] * 2, scores, pos_label=label)._repr_html_()
    assert label not in html
    assert html.count("&lt;b&gt;yes") == 2


def test_report_html_size_is_bounded():
    rng = np.random.default_rng(0)
    y = rng.random(300_000) < 0.5
    assert len(report(y, rng.normal(size=len(y)) + y)._repr_html_()) < 400_000


@pytest.mark.parametrize("make_table", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize("name", ["name", "risk"])
def test_a_one_column_table_names_the_report(make_table, name):
    assert report(Y, make_table({name: X})).name == name


def test_a_lazy_frame_must_be_collected():
    frame = pl.LazyFrame({"risk": X})
    with pytest.raises(TypeError, match=r"y_score is a LazyFrame. Call \.collect"):
        report(Y, frame)
    assert report(Y, frame.collect()).name == "risk"


def test_chinese_text_displays_without_warnings_and_is_saved_as_text(tmp_path):
    actual = report(
        ["病", "好"] * 2, pd.Series([4, 3, 2, 1], name="风险"), pos_label="病"
    )
    assert "风险" in actual._repr_html_() and actual._repr_png_()
    actual.save(tmp_path / "report.svg")
    text = "".join(ElementTree.parse(tmp_path / "report.svg").getroot().itertext())
    assert "风险" in text and "病" in text


def test_the_markers_are_visible_on_a_dark_background(tmp_path):
    with style.context("dark_background"):
        report(Y, X).save(tmp_path / "report.png")
    pixels = np.array(Image.open(tmp_path / "report.png").convert("RGB"))
    marker_area = np.pi * (3 * 200 / 72) ** 2  # a radius of 3 points, at 200 dpi
    assert np.all(pixels == 0xDD, axis=2).sum() > 1.5 * marker_area


def test_the_second_panel_shows_precision_at_the_prevalence_in_use():
    html = unquote(report(Y, X, prevalence=0.01)._repr_html_())
    assert "PPV (precision)</text>" in html and "At prevalence 0.010</text>" in html


def test_a_given_float32_threshold_is_applied_as_printed():
    actual = report([0, 0, 1, 1], [0.1, 0.2, 0.3, 0.9], threshold=np.float32(0.3))
    assert ">= 0.3\n" in str(actual) and actual.best.tpr == 1
