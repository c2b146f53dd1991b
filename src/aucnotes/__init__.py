"""The helper package of *aucnotes*, a book about what ROC-AUC means.

The book's two derivations are in three modules:

- AUC = P(X₁ > X₀): ``_mann_whitney`` counts it for a sample, and ``model.area``
  integrates it for a model.
- E[ACC] = p(1 − p)(2·AUC − 1) + ½: ``formulas``.
"""

from ._report import Report, format_share, report
from .formulas import accuracy_bounds, expected_accuracy, precision_bounds
from .model import ScoreModel
from .sample import ScoreSample, roc_auc
from .scores import BestThreshold, RocCurve, Scores
from .uncertainty import AucComparison, AucInterval, auc_interval, compare_auc
lazy from . import figures as figures  # matplotlib is slow to import
lazy from . import plot as plot

__version__ = "0.3.0"

__all__ = [
    "AucComparison",
    "AucInterval",
    "BestThreshold",
    "Report",
    "RocCurve",
    "ScoreModel",
    "ScoreSample",
    "Scores",
    "accuracy_bounds",
    "auc_interval",
    "compare_auc",
    "expected_accuracy",
    "format_share",
    "precision_bounds",
    "report",
    "roc_auc",
]
