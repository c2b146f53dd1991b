"""Labels and scores that were observed."""

from decimal import Decimal
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import Array, unwrap_scalar
from ._mann_whitney import compute_auc, compute_sorted_auc
from ._rank_table import RankTable
from ._sorted_class import SortedClass, sort_classes
from ._thresholds import Target, tighten_target
from ._validation.arrays import MAX_EXACT_INTEGER, validate_real
from ._validation.columns import Cases, validate_labels_and_scores
from .scores import RocCurve, Scores


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    sample_weight: ArrayLike | None = None,
    pos_label: object = None,
) -> float:
    """Return the share of positive–negative pairs in the right order, ties counting half.

    :param y_true: Two different labels. 0/1, False/True and −1/1 need no ``pos_label``.
    :param y_score: Real numbers. Higher means more likely positive.
    :param sample_weight: How many cases each row stands for; zero leaves it out.
    :param pos_label: The label of the positive class.

    >>> from aucnotes import roc_auc
    >>> roc_auc([0, 1, 0, 1], [1, 2, 2, 3])
    0.875
    """
    is_positive, (scores,), weights, *_ = validate_labels_and_scores(
        y_true, {"y_score": y_score}, pos_label, sample_weight
    )
    return compute_auc(is_positive, scores, weights)


class ScoreSample(Scores):
    """Observed cases, as a pair of distributions. Takes the arguments of :func:`roc_auc`.

    The sample keeps read-only copies of its data, less any rows of zero weight.

    :ivar prevalence: The positives' share of the weight.
    :ivar y_true: True for each positive, in the order given.
    :ivar y_score: The scores, in the order given.
    :ivar sample_weight: The weights, in the order given, or None.
    :ivar neg: The negatives' scores, sorted.
    :ivar pos: The positives' scores, sorted.

    >>> from aucnotes import ScoreSample
    >>> ScoreSample([0, 0, 1, 1], [0.2, 1, 0.6, 1]).accuracy(0.6)
    0.75
    """

    y_true: Array
    y_score: Array
    sample_weight: Array | None
    neg: Array
    pos: Array
    _neg: SortedClass
    _pos: SortedClass
    _rate_tolerance = 1e-12  # sums of weights accumulate rounding error

    def __init__(
        self,
        y_true: ArrayLike,
        y_score: ArrayLike,
        sample_weight: ArrayLike | None = None,
        pos_label: object = None,
    ) -> None:
        self._initialize(
            validate_labels_and_scores(
                y_true, {"y_score": y_score}, pos_label, sample_weight
            )
        )

    @classmethod
    def _from_validated(cls, cases: Cases) -> Self:
        sample = cls.__new__(cls)
        sample._initialize(cases)
        return sample

    def _initialize(self, cases: Cases) -> None:
        is_positive, (scores,), weights, *_ = cases
        neg, pos = sort_classes(is_positive, scores, weights)
        prevalence = len(pos.sorted_scores) / len(scores)
        if weights is not None:
            weights = weights.astype(float)
            prevalence = float(np.average(is_positive, weights=weights / weights.max()))
        vars(self).update(
            prevalence=prevalence,
            y_true=is_positive,
            y_score=scores.copy(),
            sample_weight=weights,
            neg=neg.sorted_scores,
            pos=pos.sorted_scores,
            _neg=neg,
            _pos=pos,
        )
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False

    def __reduce__(self) -> tuple[Any, ...]:
        # Copies and pickles are rebuilt, or their arrays would be writeable.
        return type(self), (self.y_true, self.y_score, self.sample_weight)

    def __repr__(self) -> str:
        weighted = "" if self.sample_weight is None else "weighted "
        return (
            f"<ScoreSample of {len(self.pos):,} positive and {len(self.neg):,} negative "
            f"cases, {weighted}prevalence {self.prevalence:g}>"
        )

    def tpr(self, t: ArrayLike) -> float | Array:
        return self._compute_rate(self._pos, t)

    def fpr(self, t: ArrayLike) -> float | Array:
        return self._compute_rate(self._neg, t)

    def auc(self) -> float:
        """Return the share of pairs in the right order, ties counting half."""
        return compute_sorted_auc([self._neg], [self._pos])

    def roc_curve(self) -> RocCurve:
        """Return the ROC curve, with (0, 0) and then a point for every distinct score."""
        return self._make_curve(RankTable.from_sorted_classes(self.neg, self.pos))

    def _make_curve(self, table: RankTable) -> RocCurve:
        fpr = self._neg.compute_share_from(table.neg_below)
        tpr = self._pos.compute_share_from(table.pos_below)
        flag_none = np.nan if table.scores[-1] == np.inf else np.inf
        thresholds = np.concatenate([_box_large_integers(table.scores), [flag_none]])
        return RocCurve(fpr[::-1], tpr[::-1], thresholds[::-1])

    def _tighten_target(self, target: Target, confidence_level: float) -> Target:
        if self.sample_weight is not None:
            raise ValueError(
                "confidence_level needs independent cases of equal weight. Omit "
                "sample_weight; if it only rebalances the classes, pass prevalence."
            )
        return tighten_target(target, self._get_class_size(target), confidence_level)

    def _get_class_size(self, target: Target) -> int:
        return len(self.pos if target.name == "tpr" else self.neg)

    def _compute_rate(self, sorted_class: SortedClass, t: ArrayLike) -> float | Array:
        indices = self._count_below(sorted_class.sorted_scores, t)
        return unwrap_scalar(sorted_class.compute_share_from(indices))

    def _count_below(self, sorted_scores: Array, t: ArrayLike) -> Array:
        """Return how many of ``sorted_scores`` each threshold leaves unflagged."""
        # If a score is inf, nan is the only threshold that flags no case.
        t = validate_real("t", t, allow_nan=np.inf in (self.neg[-1], self.pos[-1]))
        if sorted_scores.dtype.kind == "f":
            # Compare in the scores' dtype, so that a float32 score of 0.7 is ≥ 0.7.
            with np.errstate(over="ignore"):
                t = t.astype(sorted_scores.dtype)
        elif t.dtype.kind == "f" and all(isinstance(x, Decimal) for x in self.y_score):
            t = np.vectorize(Decimal, otypes=[object])(t.astype(str))  # likewise
        counts = np.full(t.shape, len(sorted_scores))
        counts[t == t] = _box_large_integers(sorted_scores).searchsorted(t[t == t])
        return counts


def _box_large_integers(sorted_scores: Array) -> Array:
    """Convert integers too large for a float to Python's, which compare exactly."""
    if sorted_scores.dtype.kind in "fO":
        return sorted_scores
    magnitude = max(-int(sorted_scores[0]), int(sorted_scores[-1]))
    is_exact = magnitude < MAX_EXACT_INTEGER
    return sorted_scores if is_exact else sorted_scores.astype(object)
