"""Version 1 of the stored formats loads in every later release."""

import pickle
from pathlib import Path

import numpy as np
import pytest
from scipy import stats


def test_stored_samples_load_whole():
    stored = (Path(__file__).parent / "data" / "sample-v1.pickle").read_bytes()
    weighted, decimal = pickle.loads(stored)
    assert weighted.y_true.tolist() == [False, True, False, True]
    assert weighted.y_score.tolist() == [1, 2, 3, 4]
    assert weighted.y_score.dtype == np.float32
    assert weighted.sample_weight.tolist() == [1, 2, 3, 2]
    assert (weighted.auc(), decimal.auc()) == (10 / 16, 7 / 8)


def test_stored_model_loads_whole():
    # The format is one call, aucnotes.model.ScoreModel(neg, pos, prevalence). It is
    # assembled here because a stored file would embed SciPy's docstrings.
    arguments = pickle.dumps((stats.expon(), stats.expon(scale=3), 0.2), protocol=2)
    constructor = pickle.GLOBAL + b"aucnotes.model\nScoreModel\n"
    model = pickle.loads(constructor + arguments[:-1] + pickle.REDUCE + pickle.STOP)
    assert (model.auc(), model.prevalence) == pytest.approx((0.75, 0.2))
