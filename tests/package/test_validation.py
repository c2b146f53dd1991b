"""Every kind of input, through every function that takes cases: correct or rejected."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import xarray as xr
from scipy import stats

import aucnotes
from aucnotes import ScoreModel, ScoreSample, auc_interval, compare_auc, report, roc_auc

inf, nan = np.inf, np.nan
Y, X = [0, 1, 0, 1], [1, 2, 3, 4]
LABELS_WITH_COORDINATES = xr.DataArray(Y, coords={"case": range(4)})

AUC_FUNCTIONS = {
    "roc_auc": roc_auc,
    "ScoreSample": lambda *a, **k: ScoreSample(*a, **k).auc(),
    "roc_curve": lambda *a, **k: np.trapezoid(*ScoreSample(*a, **k).roc_curve()[1::-1]),
    "auc_interval": lambda *a, **k: auc_interval(*a, **k).auc,
    "report": lambda *a, **k: report(*a, **k).interval.auc,
    "compare_auc": lambda y, x, **k: (
        compare_auc(y, x, np.zeros(len(x)), **k).difference + 0.5
    ),
}
every_function = pytest.mark.parametrize(
    "auc", AUC_FUNCTIONS.values(), ids=AUC_FUNCTIONS
)


@every_function
@pytest.mark.parametrize(
    ("y", "x", "expected"),
    [
        (Y, [1, 2, 2, 3], 7 / 8),
        ([0, 0, 1, 1], [7, 7, 7, 7], 1 / 2),
        ([0, 0, 1, 1], [2, 4, 1, 3], 1 / 4),
        ([0, 0, 1, 1], [-inf, inf, 0, inf], 5 / 8),
        (Y, [1e-300, 2e-300, 3e-300, 4e-300], 3 / 4),
        (Y, 1 + np.arange(4) * np.finfo(float).eps, 3 / 4),
        (Y, [2**53 + k for k in range(4)], 3 / 4),
        (Y, np.array([2**64 - 4 + k for k in range(4)], np.uint64), 3 / 4),
        (Y, [0.5, 1, 2**53, 2**53 + 1], 3 / 4),
        (Y, [-0.0, 0.0, -1, 1], 7 / 8),
        (Y, [False, True, True, True], 3 / 4),
        (Y, [Decimal("0.1"), Fraction(1, 5), 0.3, 10**30], 3 / 4),
        ([-1, 1, -1, 1], X, 3 / 4),
        ([False, True, False, True], X, 3 / 4),
        (np.arange(100_000) % 2, np.ones(100_000), 1 / 2),
    ],
)
def test_edge_case_values(auc, y, x, expected):
    assert auc(y, x) == expected


CONTAINERS = {
    "tuple": tuple,
    **{
        t: lambda v, t=t: np.array(v, t)
        for t in ["i1", "u2", ">i4", "f2", "f4", ">f8", "g", "O"]
    },
    "strided": lambda v: np.repeat(v[::-1], 2)[::-2],
    "one column": lambda v: np.array(v)[:, None],
    "unmasked": lambda v: np.ma.array(v, mask=False),
    **{
        f"pandas {t}": lambda v, t=t: pd.Series(v, dtype=t)
        for t in ["Int64", "Float64", "category", "object"]
    },
    "pandas words": lambda v: pd.Series(v, ["columns", "indexes", "is_null", "type"]),
    "pandas frame": pd.DataFrame,
    "polars": pl.Series,
    "polars frame": pl.DataFrame,
    "polars decimal": lambda v: pl.Series(v).cast(pl.Decimal(10, 0)),
    "pyarrow": pa.array,
    "pyarrow chunks": lambda v: pa.chunked_array([v[:1], v[1:]]).dictionary_encode(),
    "pyarrow table": lambda v: pa.table({"column": v}),
    "xarray": lambda v: xr.DataArray(v, coords={"case": list("abcd")}),
    "rising categories": lambda v: pd.Categorical(v, ordered=True),
}


@pytest.mark.parametrize("make_container", CONTAINERS.values(), ids=CONTAINERS)
def test_every_container_gives_the_same_answer(make_container):
    for auc in AUC_FUNCTIONS.values():
        assert auc(make_container(Y), make_container(X)) == 3 / 4
    assert (
        roc_auc(
            make_container(Y),
            make_container(X),
            sample_weight=make_container([1, 1, 0, 1]),
        )
        == 1
    )
    actual = report(make_container(Y), make_container(X))
    assert str(actual).endswith(str(report(Y, X)).partition("\n")[2])


@every_function
@pytest.mark.parametrize(
    "make_container",
    [
        list,
        np.array,
        pd.Series,
        pd.Categorical,
        pl.Series,
        lambda v: np.array(v, "T"),
        lambda v: pl.Series(v, dtype=pl.Categorical),
    ],
)
def test_text_labels_need_pos_label(auc, make_container):
    y = make_container(["control", "case", "control", "case"])
    assert auc(y, X, pos_label="case") == 3 / 4
    with pytest.raises(ValueError, match="'control', 'case'.*pos_label"):
        auc(y, X)
    with pytest.raises(ValueError, match="'control', 'case'.*not 'Case'"):
        auc(y, X, pos_label="Case")


ENCODED_WITH_NULL = pa.chunked_array([["a", None], ["b", "a"]]).dictionary_encode()
WITH_MISSING_VALUE = [
    ENCODED_WITH_NULL,
    pa.table({"column": ENCODED_WITH_NULL}),
    pd.Series(pd.arrays.ArrowExtensionArray(ENCODED_WITH_NULL)),
    pa.chunked_array([[0, None], [0, 1]]).dictionary_encode(),
    pa.chunked_array([[0, None], [0, 1]]).dictionary_encode("encode"),
    pd.Series(pd.Categorical([0, None, 0, 1], [1, 0], ordered=True)),
    pl.Series(["a", None, "b", "a"], dtype=pl.Enum(["b", "a"])),
    [Decimal(0), Decimal("nan"), Decimal(0), Decimal(1)],
    np.array(["a", "", "b", "a"]),
    [0, nan, 0, 1],
    [0, None, 0, 1],
    ["a", nan, "b", "a"],
    ["a", " ", "a", "a"],
    np.array([0, pd.NaT, 0, 1], object),
    np.ma.array(Y, mask=[0, 1, 0, 0]),
    pd.Series([0, pd.NA, 0, 1], dtype="Int64"),
    pd.Series([False, pd.NA, False, True], dtype="boolean"),
    pd.Series([0, None, 0, 1], dtype="category"),
    pl.Series([0, None, 0, 1]),
    pl.Series([False, None, False, True]),
]


@pytest.mark.parametrize("column", WITH_MISSING_VALUE)
def test_missing_values_are_refused_everywhere(column):
    message = " has 1 missing value, the first at index 1"
    for auc in AUC_FUNCTIONS.values():
        with pytest.raises(ValueError, match="y_true" + message):
            auc(column, X)
        with pytest.raises(ValueError, match="score(_a)?" + message):
            auc(Y, column)
    with pytest.raises(ValueError, match="sample_weight" + message):
        roc_auc(Y, X, sample_weight=column)
    for function in auc_interval, report, lambda y, x, **k: compare_auc(y, x, x, **k):
        with pytest.raises(ValueError, match="groups" + message):
            function(Y, X, groups=column)


@every_function
@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        ([1, 1, 1, 1], X, "one class only"),
        ([1, nan, 1, nan], X, "2 missing values"),
        ([1, 2, 1, 2], X, "labels 1, 2.*pos_label"),
        ([-1, 0, 1, 1], X, "3 different labels"),
        ([0.1, 0.4, 0.2, 0.9], Y, "labels come before the scores"),
        (Y, [1, 2, 3], "unequal lengths, 4 and 3"),
        ([], [], "empty"),
        (Y, np.ones((4, 2)), r"2 columns.*\[:, 1\]"),
        (Y, [[1], [2, 3], [4], [5]], "ragged"),
        (Y, {1, 2, 3, 4}, "is a set"),
        (Y, ["0,1", "0,7", "0,3", "0,9"], "text, such as '0,1'"),
        (Y, pd.Series(["1", "2", "3", "10"]), "text, such as '1'"),
        (Y, np.array(X, complex), "real numbers"),
        (Y, np.array(X, "M8[D]"), "real numbers"),
        (pd.Series(Y, list("abcd")), pd.Series(X, list("dcba")), "indexes.*differ"),
        (LABELS_WITH_COORDINATES, LABELS_WITH_COORDINATES[::-1], "indexes.*differ"),
        (pd.Series(Y), LABELS_WITH_COORDINATES[::-1], "indexes.*differ"),
        (Y, ["0.1", ".", "0.4", "0.9"], r"text, such as '\.'"),
        (Y, np.array(["1e3", "2", "-", "4"]), "text, such as '-'"),
        (Y, [0.1, "1.2.3", "0.4", 0.9], r"text, such as '1\.2\.3'"),
        (
            Y,
            ["12", "40", "1,250", "2,100"],
            "text, such as '1,250'",
        ),
    ],
)
def test_invalid_columns_raise_an_error_naming_the_cause(auc, y, x, message):
    with pytest.raises((ValueError, TypeError), match=message):
        auc(y, x)


@pytest.mark.parametrize(
    "w", [[1, -1, 1, 2], [1, inf, 1, 1], [1, 0, 1, 0], [1, 1], list("1111")]
)
def test_invalid_weights(w):
    for function in roc_auc, ScoreSample:
        with pytest.raises((ValueError, TypeError), match="sample_weight"):
            function(Y, X, sample_weight=w)


def test_float32_weights_are_summed_in_full_precision():
    w = np.array([2**24, 1, 1, 1], np.float32)
    assert roc_auc([0, 0, 0, 1], [4, 2, 1, 3], sample_weight=w) == 1 / 8388609


@pytest.mark.parametrize("invalid", [-0.1, inf, nan, None, "0.5"])
@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("auc", lambda v: aucnotes.expected_accuracy(auc=[0.5, v], prevalence=0.5)),
        ("prevalence", lambda v: aucnotes.accuracy_bounds(auc=0.5, prevalence=v)),
        ("prevalence", lambda v: ScoreModel(stats.norm(), stats.norm(), v)),
        ("cost_fn", lambda v: ScoreSample(Y, X).best_threshold(cost_fn=v)),
        ("confidence_level", lambda v: report(Y, X, confidence_level=v)),
        ("confidence_level", lambda v: compare_auc(Y, X, X, confidence_level=v)),
        ("method", lambda v: auc_interval(Y, X, method=v)),
    ],
)
def test_out_of_range_parameters(name, call, invalid):
    with pytest.raises((ValueError, TypeError), match=f"^{name}"):
        call(invalid)


def test_thresholds_are_compared_in_the_type_of_the_scores():
    assert ScoreSample([0, 1], np.float32([0.1, 0.7])).tpr(0.7) == 1
    assert ScoreSample([0, 1], np.uint8([0, 255])).tpr([-1, 254.5, 256]).tolist() == [
        1,
        1,
        0,
    ]
    large = ScoreSample([0, 1], [2**53, 2**53 + 1])
    assert large.best_threshold().threshold == 2**53 + 1
    assert large.accuracy(large.roc_curve().thresholds).tolist() == [0.5, 1, 0.5]


DESCENDING = pd.Series(pd.Categorical([3, 1, 2, 2, 3, 1], [3, 2, 1], ordered=True))
GRADES = ["low", "high", "medium", "medium", "low", "high"]
LEVELS = ["low", "medium", "high"]


@every_function
@pytest.mark.parametrize(
    ("x", "convert"),
    [
        (DESCENDING, lambda x: x.cat.codes),
        (DESCENDING.array, lambda x: pd.Series(x).cat.codes),
        (DESCENDING.to_frame(), lambda x: x[0].cat.codes),
        (pa.array(DESCENDING), lambda x: x.indices),
        (pa.table({"x": DESCENDING}), lambda x: x["x"].combine_chunks().indices),
        (
            pd.Series(pd.arrays.ArrowExtensionArray(pa.array(DESCENDING))),
            lambda x: pa.array(x).indices,
        ),
        (
            pd.Series(GRADES, dtype=pd.CategoricalDtype(LEVELS, True)),
            lambda x: x.cat.codes,
        ),
        (pl.Series(GRADES, dtype=pl.Enum(LEVELS)), lambda x: x.to_physical()),
    ],
)
def test_ordered_categories_are_rejected_and_the_suggested_conversion_works(
    auc, x, convert
):
    y = [0, 1, 0, 1, 0, 1]
    with pytest.raises(TypeError, match="ordered categories"):
        auc(y, x)
    assert auc(y, convert(x)) == pytest.approx(17 / 18)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ([1, 2, 3], "y_true and groups have unequal lengths"),
        (pd.Series(X, list("dcba")), "indexes of y_score and groups differ"),
        (Y, "only one positive group"),
        (["a", "b", "a", "c"], "only one negative group"),
        (np.array(["2020", "NaT", "2021", "2022"], "M8[ns]"), "1 missing value"),
        ("patient", "groups is a str"),
    ],
)
def test_invalid_groups(groups, message):
    for function in auc_interval, report:
        with pytest.raises((ValueError, TypeError), match=message):
            function(Y, pd.Series(X, list("abcd")), groups=groups)


DECIMALS = [Decimal(x) for x in ("0.05", "0.07", "0.1", "0.3")]
TYPED_SCORES = [
    np.array(DECIMALS),
    pd.Series(DECIMALS),
    np.array([Fraction(k, 10) for k in X]),
    np.array([Decimal("0.1"), Fraction(1, 5), 0.3, 10**400]),
    np.array([0.5, 2**53, 2**53 + 1, inf], object),
    np.array(X) + 2**60,
    np.array(X, np.uint8),
    *(np.array([0.05, 0.07, 0.1, 0.7], t) for t in ("f2", "f4", "f8", "g")),
    1 + np.arange(4) * np.finfo("g").eps,
    pl.Series([0.05, 0.07, 0.1, 0.7], dtype=pl.Float32),
    np.array([-inf, 2, 3, inf]),
    pl.Series([1, 2, 3, inf], dtype=pl.Float64),
    np.array([False, False, True, True]),
]


@pytest.mark.filterwarnings("ignore:invalid value encountered in greater_equal")
@pytest.mark.parametrize("x", TYPED_SCORES)
@pytest.mark.parametrize("y", [[0, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 1]])
def test_a_returned_threshold_is_accepted_and_flags_the_cases_claimed(y, x):
    sample, y = ScoreSample(y, x), np.array(y, bool)
    actual = [sample.threshold_for(share=k / 4) for k in range(5)]
    for result in sample.best_threshold(), *actual:
        flagged = np.asarray(x >= result.threshold)
        assert (flagged[y].mean(), flagged[~y].mean()) == (result.tpr, result.fpr)
        assert sample.accuracy(result.threshold) == result.accuracy
    fpr, tpr, t = sample.roc_curve()
    np.testing.assert_array_equal([sample.fpr(t), sample.tpr(t)], [fpr, tpr])


def test_a_threshold_from_polars_decimals_flags_both_positives():
    x = pl.Series(DECIMALS)
    best = ScoreSample([0, 0, 1, 1], x).best_threshold()
    assert (x >= best.threshold).to_list() == [False, False, True, True]


def test_nan_is_a_valid_threshold_only_if_a_score_is_infinite():
    assert ScoreSample(Y, [1, 2, 3, inf]).tpr(nan) == 0
    with pytest.raises(ValueError, match="t is missing"):
        ScoreSample(Y, X).tpr(nan)


def test_a_model_takes_any_kind_of_number_as_a_threshold():
    assert ScoreModel(stats.norm(), stats.norm(0.5)).tpr(Decimal("0.5")) == 0.5


def test_arrays_are_neither_changed_nor_shared():
    y, x, w = np.array([True, False, True, False]), np.array([4.0, 3, 2, 1]), np.ones(4)
    for auc in AUC_FUNCTIONS.values():
        auc(y, x)
    sample = ScoreSample(y, x, w)
    assert (y.tolist(), x.tolist(), w.tolist()) == ([1, 0, 1, 0], [4, 3, 2, 1], [1] * 4)
    y[:], x[:], w[:] = False, 0, 9
    assert (
        sample.auc()
        == roc_auc(sample.y_true, sample.y_score, sample_weight=sample.sample_weight)
        == 3 / 4
    )
