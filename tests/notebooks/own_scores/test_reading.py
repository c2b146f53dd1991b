"""Chapter 9 on tables as people save them: the right cases, or an error with a fix."""

import csv
import gzip
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

LABELS, SCORES = [True, False, True, False], [0.9, 0.1, 0.35, 0.4]
CLEAN = "y,s\n1,0.9\n0,0.1\n1,0.35\n0,0.4\n"
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
GROUPED_DIGITS = "y;s\n1;1.250\n1;2.400\n0;300\n0;950\n"
R_ROW_NAMES = '"y" "s"\n"1" 1 0.9\n"2" 0 0.1\n"3" 1 0.35\n"4" 0 0.4\n'
STRAY_QUOTES = 'y\tnote\ts\n1\t"a\t0.9\n0\tb\t0.1\n1\tc\t0.35\n0\td"\t0.4\n'
YES = {"positive_label": "yes"}


def relabel(positive, negative):
    return CLEAN.replace("\n1,", f"\n{positive},").replace("\n0,", f"\n{negative},")


def add_column(text, name, value, sep=","):
    header, *rows = text.splitlines()
    return "\n".join([header + sep + name, *(row + sep + value for row in rows)])


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        *((CLEAN.replace(",", sep), {}) for sep in [",", ";", "\t", "|", " ", ", "]),
        *((CLEAN.replace("\n", end), {}) for end in ["\r\n", "\r", "\n\n", ",\n"]),
        (CLEAN.replace(",", "   "), {}),
        (CLEAN.replace(",", ":"), {"sep": ":"}),
        ("\ufeff" + CLEAN, {}),
        ("\n" + CLEAN + "  \n", {}),
        (CLEAN.replace("y,s", " Y,S "), {}),
        (CLEAN, {"score_columns": "s"}),
        (relabel("yes", "no").replace("yes", "Yes ", 1), YES),
        (relabel("yes", "None"), YES),
        (relabel("TRUE", "FALSE"), {}),
        (relabel("TRUE", "FALSE"), {"positive_label": "TRUE"}),
        (relabel("1.0", "-1.0"), {}),
        (relabel("2", "1"), {"positive_label": 2}),
        (CLEAN + ",0.5\n", {}),
        (CLEAN + "0,-999.0\n", {"na_values": [-999]}),
        (add_column(EUROPEAN, "Alter, Jahre", "61", ";"), {"decimal": ","}),
        (add_column(CLEAN.replace(",", "\t"), "Alter, Jahre", "61", "\t"), {}),
        (add_column(CLEAN, "note", '"fever, cough\nseen, sent home, ""well"""'), {}),
        (add_column(CLEAN, "note", '5" long'), {}),
        (add_column(CLEAN, "note", '"a, b"').replace(',"', ', "'), {}),
        (add_column(CLEAN, "s.1", "7"), {}),
        (add_column(CLEAN, "x,x", "7,8"), {}),
        (CLEAN.replace("y,s", "y,s,note"), {}),
        ("y s age\n1 0.9 NA\n0 0.1 3\n1 0.35 4\n0 0.4 5\n", {}),
    ],
)
def test_file_gives_the_clean_cases(read_cases, content, settings):
    assert read_cases(content, **settings) == (LABELS, SCORES)


@pytest.mark.parametrize(
    ("content", "message", "fix"),
    [
        (EUROPEAN, "'s' holds '0,9'.*decimal=','", {"decimal": ","}),
        (CLEAN + "0,?\n", r"'s' holds '\?'.*na_values", {"na_values": ["?"]}),
        (CLEAN + "0,.\n", r"'s' holds '\.'.*na_values", {"na_values": ["."]}),
        (CLEAN + "0,#DIV/0!\n", "na_values", {"na_values": ["#DIV/0!"]}),
        (EUROPEAN + "0;?\n", r"holds '\?'", {"decimal": ",", "na_values": ["?"]}),
        (CLEAN + "2,0.5\n", r"holds \['0', '1', '2'\]", {"na_values": ["2"]}),
        (relabel("yes", "no"), "positive_label, now None", YES),
        (relabel("1", "2"), "positive_label, now None", {"positive_label": 1}),
        ("Trial results\n" + CLEAN, "skiprows", {"skiprows": 1}),
        ("Results\n" + CLEAN, "skiprows", {"skiprows": 1}),
        ("sep=,\n" + CLEAN, "skiprows", {"skiprows": 1}),
        (CLEAN.replace("s\n", "s\nill,ug/l\n"), r"skiprows=\[1\]", {"skiprows": [1]}),
        (CLEAN.encode("utf-16"), "'utf-16'", {"encoding": "utf-16"}),
        (
            add_column(CLEAN, "coût", "5 €").encode("cp1252"),
            "encoding='cp1252'",
            {"encoding": "cp1252"},
        ),
        (R_ROW_NAMES, "index_col=None for R's row names", {"index_col": None}),
        (
            '"y","s","note"\n"1",1,0.9,\n"2",0,0.1,\n"3",1,0.35,\n"4",0,0.4,\n',
            "index_col=None for R's row names",
            {"index_col": None},
        ),
        (
            CLEAN.replace("\n", ",\n").replace("s,", "s"),
            "index_col=False for a separator at the end",
            {"index_col": False},
        ),
        (STRAY_QUOTES, "stray quote.*QUOTE_NONE", {"quoting": csv.QUOTE_NONE}),
    ],
)
def test_error_names_the_setting_that_fixes_it(read_cases, content, message, fix):
    with pytest.raises(ValueError, match=message):
        read_cases(content)
    assert read_cases(content, **fix) == (LABELS, SCORES)


@pytest.mark.parametrize(
    ("content", "message", "old", "new"),
    [
        (add_column(CLEAN, "s", "7"), "2 columns are called 's'", "s,s", "s,t"),
        (add_column(CLEAN, "y", "1"), "2 columns are called 'y'", "s,y", "s,z"),
        (CLEAN.replace("0.35", "0,35"), "line 4.*stray separator", "0,35", "0.35"),
        (CLEAN.replace("0.35", '"0.35'), "row 3.*quote", '"', ""),
        (STRAY_QUOTES, "stray quote", '"', ""),
        (CLEAN.replace("0.35", "0.35%"), "holds '0.35%'.*no % or", "%", ""),
        (CLEAN.replace("0.35", "35e−2"), "holds '35e−2'.*- for minus", "−", "-"),
        (CLEAN.replace("0.1", "<0.2"), r"Replace each bound[^.]*\.$", "<0.2", "0.1"),
        (
            "y s age\n1 0.9 30\n0 0.1 31\n0  61\n1 0.35 32\n0 0.4 33\n",
            "lacks a field. Write NA",
            "  ",
            " NA ",
        ),
    ],
)
def test_error_names_the_edit_that_fixes_it(read_cases, content, message, old, new):
    with pytest.raises(ValueError, match=message):
        read_cases(content)
    assert read_cases(content.replace(old, new)) == (LABELS, SCORES)


def test_unicode_minus_sign_is_named(read_cases):
    with pytest.raises(ValueError, match="holds '−0.79'.*- for minus"):
        read_cases("y,s\n1,0.5\n0,−0.79\n")


@pytest.mark.parametrize("row_index", range(4))
def test_unquoted_separator_before_an_empty_last_field_is_rejected(
    read_cases, row_index
):
    rows = [f"{int(y)},Lee,20,{s}," for y, s in zip(LABELS, SCORES, strict=True)]
    rows[row_index] = rows[row_index].replace("Lee", "Smith, J")
    content = "\n".join(["y,name,age,s,note", *rows])
    with pytest.raises(ValueError, match="fields.*stray separator"):
        read_cases(content)
    assert read_cases(content.replace("Smith, J", '"Smith, J"')) == (LABELS, SCORES)


@pytest.mark.parametrize("decimal", [".", ","])
def test_ambiguous_thousands_separator_needs_a_setting(read_cases, decimal):
    with pytest.raises(ValueError, match=r"thousands='\.'"):
        read_cases(GROUPED_DIGITS, decimal=decimal)
    _, scores = read_cases(GROUPED_DIGITS, decimal=",", thousands=".")
    assert scores == [1250, 2400, 300, 950]
    assert read_cases(GROUPED_DIGITS, thousands=",")[1] == [1.25, 2.4, 300, 950]


def test_thousands_separator_is_found_late_in_a_sorted_file(read_cases):
    with pytest.raises(ValueError, match="thousands"):
        read_cases("y;s\n" + "0;300\n" * 5000 + "1;1.000\n")


@pytest.mark.parametrize(
    ("cells", "settings", "expected"),
    [
        (["1.250", "2.000"], {}, [1.25, 2]),
        (["0.125", "1"], {}, [0.125, 1]),
        (['"1,250"', "300"], {"thousands": ","}, [1250, 300]),
        (["True", "False"], {}, [1, 0]),
        (["inf", "-1e-3"], {}, [np.inf, -0.001]),
        (["0.30000000000000004", "0.3"], {}, [0.1 + 0.2, 0.3]),
        ([2**53 + 1, 2**53], {}, [2**53 + 1, 2**53]),
    ],
)
def test_scores_beside_a_blank_are_exact(read_cases, cells, settings, expected):
    assert read_cases("y,s\n1,{}\n0,\n0,{}\n".format(*cells), **settings)[1] == expected


@pytest.mark.parametrize(
    "identifiers",
    [["1.1", "1.10"], ["007", "7"], ["123456789012345678", "123456789012345679"]],
)
def test_group_identifiers_are_text(run_template, capsys, identifiers):
    rows = [f"{y},0.5,{identifier}\n" for identifier in identifiers for y in (0, 1)]
    content = "".join(["y,s, ID\n", *rows, "1,0.5,\n"])
    namespace = run_template(content, until="scores", group_column="id")
    assert namespace["groups"].tolist() == [0, 0, 1, 1]
    assert "\n2 groups\n" in capsys.readouterr().out


def test_counts_and_ranges_are_printed(read_cases, capsys):
    read_cases(relabel("yes", "no") + "yes, \nno,NA\n,0.3\nno,0.2\n", **YES)
    assert capsys.readouterr().out.splitlines() == [
        "8 rows, 3 dropped as incomplete",
        "  1 lack 'y'",
        "  2 lack 's'",
        "2 positive, labelled yes",
        "3 negative, labelled no",
        "s runs from 0.1 to 0.9",
    ]


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        (CLEAN, {"score_columns": []}, "Name at least one column"),
        (CLEAN, {"score_columns": ["s", "y"]}, "neither label_column"),
        (CLEAN, {"score_columns": ["t"]}, r"0 columns are called 't' in \['y', 's'\]"),
        (CLEAN, {"low_is_positive": True}, r"must list names from \['s'\]"),
        ("y,s\n1,\n0,\n", {}, "'s' has no values"),
        ("y,s\n", {}, "'y' has no values"),
    ],
)
def test_invalid_columns_are_rejected(read_cases, content, settings, message):
    with pytest.raises(ValueError, match=message):
        read_cases(content, **settings)


def test_text_after_the_parsers_first_chunk_is_named(read_cases):
    with pytest.raises(ValueError, match=r"holds '\?'"):
        read_cases(CLEAN + "0,0.5\n" * 300_000 + "0,?\n")


def test_compressed_file_is_read(read_cases):
    (path := Path("scores.csv.gz")).write_bytes(gzip.compress(CLEAN.encode()))
    assert read_cases(path) == (LABELS, SCORES)


def test_row_limit_applies_before_the_rest_of_the_file_is_parsed(read_cases):
    assert read_cases(CLEAN, MAX_ROW_COUNT=4) == (LABELS, SCORES)
    for table in CLEAN + "a,malformed,row\n", pd.DataFrame({"y": LABELS, "s": SCORES}):
        with pytest.raises(ValueError, match="over 2 rows.*prevalence_in_use"):
            read_cases(table, MAX_ROW_COUNT=2)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([*SCORES, np.nan], SCORES),
        ([*map(str, SCORES), " "], SCORES),
        ([*SCORES, "NA"], SCORES),
        ([*map(Decimal, map(str, SCORES)), None], SCORES),
        (pd.array([2**53 + 1, 2**53, 1, 0, None]), [2**53 + 1, 2**53, 1, 0]),
        (pd.Categorical([*"acbc", None], [*"cba"], ordered=True), [2, 0, 1, 0]),
    ],
)
def test_data_frame_is_read_and_not_modified(read_cases, scores, expected):
    frame = pd.DataFrame({"y": [1, 0, 1, 0, 1], "s": scores}, index=[3, 3, 2, 1, 0])
    original = frame.copy()
    assert read_cases(frame) == (LABELS, expected)
    pd.testing.assert_frame_equal(frame, original)


@pytest.mark.parametrize("marker", [-999, "-999"])
def test_na_values_apply_to_a_numeric_data_frame(read_cases, marker):
    frame = pd.DataFrame({"y": [*LABELS, True], "s": [*SCORES, -999]})
    assert read_cases(frame, na_values=[marker]) == (LABELS, SCORES)


@pytest.mark.parametrize("sep", [",", ";", "\t"])
def test_a_row_that_omits_a_field_is_rejected(read_cases, sep):
    content = "y,s,age\n1,0.9,30\n0,0.1,\n0,61\n1,0.35,32\n0,0.4,33\n".replace(",", sep)
    with pytest.raises(ValueError, match="lacks a field. Write NA"):
        read_cases(content)
    fixed = content.replace(f"{sep}61", f"{sep}NA{sep}61")
    assert read_cases(fixed)[1] == [0.9, 0.1, 0.35, 0.4]


def test_rows_that_omit_their_last_cells_are_read_with_usecols(read_cases):
    content = "y,s,note\n1,0.9,late\n0,0.1\n1,0.35\n0,0.4,\n"
    with pytest.raises(ValueError, match="usecols"):
        read_cases(content)
    assert read_cases(content, usecols=["y", "s"])[1] == [0.9, 0.1, 0.35, 0.4]
