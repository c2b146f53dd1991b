"""The interface that models and samples share, and its result types."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, unwrap_scalar
from ._thresholds import RELATIVE_TOLERANCE, CostFunction, Rule, Target
from ._validation.parameters import validate_confidence_level, validate_proportion
from .formulas import compute_accuracy, compute_precision, compute_share


class RocCurve(NamedTuple):
    """The points of a ROC curve from (0, 0) to (1, 1), with descending thresholds.

    The first threshold flags no case. It is ``inf``, or ``nan`` if some score is ``inf``.
    """

    fpr: Array
    tpr: Array
    thresholds: Array


@dataclass(frozen=True)
class BestThreshold:
    """A threshold and what it achieves.

    ``cost`` is the expected cost per case, and ``share`` the share of cases flagged.
    """

    threshold: float
    accuracy: float
    tpr: float
    fpr: float
    cost: float
    precision: float
    share: float


def downsample_curve(curve: RocCurve) -> RocCurve:
    """Return a few thousand points at most, within 1/1000 of the whole curve."""
    after = np.searchsorted(curve.fpr + curve.tpr, np.linspace(0, 2, 2001))
    indices = np.unique(np.clip([after - 1, after], 0, len(curve.fpr) - 1))
    return RocCurve(*(values[indices] for values in curve))


def make_operating_point(
    curve: RocCurve, index: int, cost_function: CostFunction
) -> BestThreshold:
    """Return what one point of ``curve`` achieves at the cost function's prevalence."""
    fpr, tpr, threshold = (values.item(index) for values in curve)
    prevalence = cost_function.prevalence
    return BestThreshold(
        threshold=threshold,
        accuracy=float(compute_accuracy(fpr, tpr, prevalence)),
        tpr=tpr,
        fpr=fpr,
        cost=float(cost_function(fpr, tpr)),
        precision=float(compute_precision(fpr, tpr, prevalence)),
        share=float(compute_share(fpr, tpr, prevalence)),
    )


class Scores(ABC):
    """The base class of :class:`ScoreModel` and :class:`ScoreSample`.

    It holds a score distribution for each class, and the share of cases that are
    positive. Instances are immutable.
    """

    prevalence: float
    _rate_tolerance = RELATIVE_TOLERANCE  # by how much a rate may miss its target

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(
            f"{type(self).__name__} is immutable; cannot set or delete {name!r}. "
            "Create a new instance."
        )

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    @abstractmethod
    def auc(self) -> float:
        """Return the area under the ROC curve: P(X₁ > X₀) + ½ P(X₁ = X₀)."""

    @abstractmethod
    def roc_curve(self) -> RocCurve:
        """Return the ROC curve, which unpacks as ``fpr, tpr, thresholds``."""

    @abstractmethod
    def tpr(self, t: ArrayLike) -> float | Array:
        """Return the share of positives with a score ≥ t, for a number or an array."""

    @abstractmethod
    def fpr(self, t: ArrayLike) -> float | Array:
        """Return the share of negatives with a score ≥ t, for a number or an array."""

    def accuracy(self, t: ArrayLike) -> float | Array:
        """Return the share of cases classified correctly when scores ≥ t are flagged."""
        return unwrap_scalar(
            compute_accuracy(self.fpr(t), self.tpr(t), self.prevalence)
        )

    def precision(self, t: ArrayLike) -> float | Array:
        """Return the share of the scores ≥ t that are positives', or nan if there are none."""
        return unwrap_scalar(
            compute_precision(self.fpr(t), self.tpr(t), self.prevalence)
        )

    def best_threshold(
        self, cost_fp: float = 1, cost_fn: float = 1, prevalence: float | None = None
    ) -> BestThreshold:
        """Return the threshold with the lowest expected cost, over all thresholds.

        Flagging all and flagging none are candidates too. Among optima that are equal
        to within rounding, the highest threshold wins: it flags the fewest cases.

        :param cost_fp: The cost of flagging a negative.
        :param cost_fn: The cost of missing a positive. Equal costs maximise accuracy.
        :param prevalence: The prevalence where the threshold will be used, if different.

        >>> from aucnotes import ScoreSample
        >>> sample = ScoreSample([0, 1, 0, 0, 1], [1, 2, 3, 4, 5])
        >>> sample.best_threshold().threshold
        5.0
        >>> sample.best_threshold(cost_fn=10).threshold
        2.0
        """
        cost_function = CostFunction.from_arguments(
            self.prevalence, prevalence, cost_fp, cost_fn
        )
        return self._select_threshold(cost_function, cost_function)

    def threshold_for(
        self,
        *,
        tpr: float | None = None,
        fpr: float | None = None,
        share: float | None = None,
        prevalence: float | None = None,
        confidence_level: float | None = None,
    ) -> BestThreshold:
        """Return the threshold that meets one target. Its ``cost`` is its error rate.

        :param tpr: Take the highest threshold with at least this TPR.
        :param fpr: Of the thresholds with at most this FPR, take the highest with the
            best TPR.
        :param share: Take the lowest threshold that flags at most this share of cases.
        :param prevalence: The prevalence where the threshold will be used, if different.
        :param confidence_level: Meet ``tpr`` or ``fpr`` on new cases with at least this
            probability. The sample's cases must be independent and unweighted; if they
            are too few, the error says how many are needed. A model's rates are exact,
            so its threshold does not change.

        >>> from aucnotes import ScoreSample
        >>> sample = ScoreSample([0] * 100 + [1] * 100, range(200))
        >>> sample.threshold_for(tpr=0.9).tpr
        0.9
        >>> sample.threshold_for(tpr=0.9, confidence_level=0.95).tpr
        0.96
        """
        targets = {"tpr": tpr, "fpr": fpr, "share": share}
        given = {name: value for name, value in targets.items() if value is not None}
        if len(given) != 1:
            raise TypeError("threshold_for takes exactly one of tpr, fpr and share.")
        name, value = given.popitem()
        value = validate_proportion(name, value)
        cost_function = CostFunction.from_arguments(self.prevalence, prevalence)
        target = Target(name, value, cost_function.prevalence, self._rate_tolerance)
        if confidence_level is not None:
            if name == "share":
                raise ValueError(
                    "confidence_level applies to tpr and fpr, not to share. Omit it."
                )
            target = self._tighten_target(
                target, validate_confidence_level(confidence_level)
            )
        return self._select_threshold(target, cost_function)

    def _tighten_target(self, target: Target, confidence_level: float) -> Target:
        """Return the target to meet here, so that ``target`` holds on new cases."""
        return target

    def _select_threshold(
        self, rule: Rule, cost_function: CostFunction
    ) -> BestThreshold:
        curve = self._get_candidate_curve(rule)
        index = rule.find_index(curve.fpr, curve.tpr)
        return make_operating_point(curve, index, cost_function)

    def _get_candidate_curve(self, rule: Rule) -> RocCurve:
        """Return points of the ROC curve that include the one that ``rule`` selects."""
        return self.roc_curve()
