"""A reader's edits to chapters 1 to 5 run, figures included, or fail with the cause."""

import re

import pytest
from scipy import special, stats

PAIR = "stats.norm(0, 1), stats.norm(1.5, 1.3)"


@pytest.mark.parametrize(
    ("chapter", "edits"),
    [
        (
            1,
            {
                "t = 7": "t = 2.5",
                "prevalence=0.4": "prevalence=0.02",
                "10, 9, 8": "10, 8, 8",
                "pos=stats.norm(1.5, 1)": "pos=stats.poisson(30)",
            },
        ),
        (2, {PAIR: "stats.cauchy(0, 1), stats.cauchy(2, 1)"}),
        (2, {PAIR: "stats.beta(0.5, 2), stats.beta(2, 0.5)"}),
        (2, {PAIR: "stats.uniform(0, 1), stats.uniform(-3, 1)"}),
        (
            3,
            {
                "mean0, mean1 = 2, 4": "mean0, mean1 = 30, 0.5",
                "data[:, 0]": "data[:, 9]",
                "scores / 4": "scores / 3",
            },
        ),
        (
            4,
            {
                "p = 0.3": "p = 0.97",
                "stats.norm(2, 1)": "stats.cauchy(1000, 1e-3)",
                "= 0.8, 0.3": "= 0.25, 0.9",
            },
        ),
        (5, {"p = 0.5": "p = 0.05", "stats.norm(1.2, 1)": "stats.laplace(-1, 3)"}),
    ],
)
def test_valid_edits_run_and_print_finite_values(check_valid_edits, chapter, edits):
    check_valid_edits(chapter, edits)


@pytest.mark.parametrize(
    ("pair", "auc"),
    [
        ("stats.chi2(1), stats.chi2(3)", 1 - special.betainc(1.5, 0.5, 0.5)),
        (
            "stats.beta(0.5, 0.5), stats.beta(5, 2)",
            stats.beta(5, 2).expect(stats.beta(0.5, 0.5).cdf),
        ),
        ("stats.expon(), stats.gamma(3)", 7 / 8),
        ("stats.uniform(0, 1), stats.uniform(0.3, 2)", 1 - 0.7**2 / 4),
        ("stats.t(3), stats.norm(-1, 0.1)", stats.norm(-1, 0.1).expect(stats.t(3).cdf)),
        ("stats.norm(1000, 1), stats.norm(1001, 1)", special.ndtr(0.5**0.5)),
    ],
)
def test_every_step_of_chapter_2_gives_the_auc(run_chapter, capsys, pair, auc):
    run_chapter(2, {PAIR: pair})
    steps = re.findall("^0\\.\\d{5}$", capsys.readouterr().out, re.M)
    assert list(map(float, steps)) == pytest.approx([auc] * 5, abs=0.0001)


@pytest.mark.parametrize(
    ("chapter", "edits", "message"),
    [
        (1, {"stats.norm(shift, sd)": "stats.norm(2, sd)"}, "one increasing function"),
        (2, {PAIR: "stats.poisson(1), stats.poisson(2)"}, "need densities"),
        (2, {PAIR: "stats.norm(), stats.beta(2, 0.05)"}, "calculator missed"),
        (2, {PAIR: "stats.levy(), stats.levy(0, 2)"}, "FFT missed"),
        (
            4,
            {"norm(0, 1), pos=stats.norm(2, 1)": "poisson(1), pos=stats.poisson(2)"},
            "tie",
        ),
    ],
)
def test_failed_assertion_reports_its_cause(run_chapter, chapter, edits, message):
    with pytest.raises(AssertionError, match=message):
        run_chapter(chapter, edits)


@pytest.mark.parametrize("chapter", [3, 5])
def test_chapter_runs_without_its_figure_cells(run_chapter, chapter):
    """The PDF omits figure cells. Other tests run chapters 1, 2 and 4 this way."""
    assert run_chapter(chapter)["shown"]
