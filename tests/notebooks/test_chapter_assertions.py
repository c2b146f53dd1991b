"""The chapters' assertions detect errors injected into the package."""

import numpy as np
import pytest

import aucnotes


@pytest.mark.parametrize(
    ("owner", "name", "chapter"),
    [
        (aucnotes, "expected_accuracy", 4),
        (aucnotes, "precision_bounds", 10),
        (aucnotes.ScoreModel, "auc", 2),
        (aucnotes.ScoreSample, "auc", 1),
        (aucnotes.ScoreModel, "difference_pdf", 2),
    ],
)
def test_injected_one_percent_error_fails_an_assertion(
    run_chapter, monkeypatch, owner, name, chapter
):
    original = getattr(owner, name)
    monkeypatch.setattr(
        owner,
        name,
        lambda *args, **kwargs: np.multiply(1.01, original(*args, **kwargs)),
    )
    with pytest.raises(AssertionError) as failure:
        run_chapter(chapter)
    assert str(failure.traceback[-1].path).endswith(".ipynb")
