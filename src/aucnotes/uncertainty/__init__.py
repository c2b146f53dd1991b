"""Chapter 8: confidence intervals for an AUC and for a difference of AUCs."""

from .difference import AucComparison, compare_auc
from .interval import AucInterval, auc_interval

__all__ = ["AucComparison", "AucInterval", "auc_interval", "compare_auc"]
