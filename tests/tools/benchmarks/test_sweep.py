"""A subset of `make sweep`: one family of each kind that is hard for SciPy."""

import pytest

from aucnotes import ScoreModel
from tools.benchmarks import sweep

DISTRIBUTIONS = dict(sweep.list_distributions())
DIFFICULT_FAMILIES = [
    "invgauss",
    "jf_skew_t",
    "skellam",
    "betabinom",
    "Binomial",
    "abs",
]


@pytest.mark.parametrize("name", DIFFICULT_FAMILIES)
def test_every_method_passes(name):
    model_check = sweep.ModelCheck(DISTRIBUTIONS[name], "Cauchy")
    for check in sweep.TOLERANCES:
        status, detail = sweep.run_check(model_check, check)
        assert status == "passed" or (check, status) == ("pickle", "refused"), detail


@pytest.mark.parametrize("name", ["genhyperbolic", "geninvgauss", "norminvgauss"])
def test_auc_where_scipy_integrates_the_cdf(name):
    status, detail = sweep.run_check(
        sweep.ModelCheck(DISTRIBUTIONS[name], "shifted"), "auc"
    )
    assert status == "passed", detail


def test_the_sweep_detects_a_small_error(monkeypatch):
    original = ScoreModel.auc
    monkeypatch.setattr(ScoreModel, "auc", lambda model: original(model) + 1e-8)
    assert (
        sweep.run_check(sweep.ModelCheck(DISTRIBUTIONS["norm"], "shifted"), "auc")[0]
        == "differs"
    )
