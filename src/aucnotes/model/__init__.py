"""Score distributions that are known exactly."""

from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array, unwrap_scalar
from .._thresholds import Rule
from .._validation.arrays import validate_numeric
from .._validation.parameters import validate_proportion
from ..sample import ScoreSample
from ..scores import RocCurve, Scores
from ._scipy import (
    draw_scores,
    format_distribution,
    is_discrete,
    is_picklable,
    validate_and_copy,
)
from .area import compute_model_auc
from .curve import choose_thresholds, make_curve, refine_curve
from .difference import compute_difference_density
from .distributions import Continuous, Discrete, Distribution


class ScoreModel(Scores):
    """A scipy distribution for the scores of each class.

    Each may be continuous or discrete, and frozen (``stats.norm(0, 1)``) or of the
    newer kind (``stats.Normal()``, ``stats.Mixture(...)``). Where scipy or floats cannot
    give a right answer, a model raises ArithmeticError.

    :param neg: The distribution of a negative's score, X₀.
    :param pos: The distribution of a positive's score, X₁.
    :param prevalence: The share of cases that are positive.

    >>> from scipy import stats
    >>> from aucnotes import ScoreModel
    >>> model = ScoreModel(neg=stats.expon(scale=1), pos=stats.expon(scale=3))
    >>> round(model.auc(), 9)
    0.75
    """

    neg: Any
    pos: Any
    _neg: Distribution
    _pos: Distribution

    def __init__(self, neg: Any, pos: Any, prevalence: float = 0.5) -> None:
        neg, pos = validate_and_copy("neg", neg), validate_and_copy("pos", pos)
        vars(self).update(
            neg=neg,
            pos=pos,
            prevalence=validate_proportion("prevalence", prevalence),
            _neg=Discrete(neg) if is_discrete(neg) else Continuous(neg),
            _pos=Discrete(pos) if is_discrete(pos) else Continuous(pos),
        )

    def __repr__(self) -> str:
        neg, pos = format_distribution(self.neg), format_distribution(self.pos)
        return f"ScoreModel(neg={neg}, pos={pos}, prevalence={self.prevalence})"

    def __reduce__(self) -> tuple[Any, ...]:
        for dist in self.neg, self.pos:
            if not is_picklable(dist):
                raise TypeError(
                    f"scipy cannot safely pickle or copy {format_distribution(dist)}."
                )
        return type(self), (self.neg, self.pos, self.prevalence)

    def tpr(self, t: ArrayLike) -> float | Array:
        return unwrap_scalar(self._pos.compute_rate(validate_numeric("t", t)))

    def fpr(self, t: ArrayLike) -> float | Array:
        return unwrap_scalar(self._neg.compute_rate(validate_numeric("t", t)))

    def auc(self) -> float:
        """Return P(X₁ > X₀) + ½ P(X₁ = X₀), to within 1e-9 if scipy's CDFs are exact."""
        return float(np.clip(compute_model_auc(self._neg, self._pos), 0, 1))

    def roc_curve(self) -> RocCurve:
        """Return the ROC curve at some 500 quantiles, and at the atoms of a discrete class."""
        return make_curve(self._neg, self._pos, choose_thresholds(self._neg, self._pos))

    def difference_pdf(self, v: ArrayLike) -> float | Array:
        """Return the density of X₁ − X₀ at v, for independent scores.

        Its error is under a millionth of the density, plus 1e-10 over the narrower IQR.
        """
        v = validate_numeric("v", v).astype(float)
        density = np.zeros(v.shape)
        for index in np.ndindex(v.shape):
            if np.isfinite(v[index]):
                density[index] = compute_difference_density(
                    self._neg, self._pos, v.item(index)
                )
        return unwrap_scalar(density)

    def sample(
        self, n: int, rng: np.random.Generator | int | None = None
    ) -> ScoreSample:
        """Return n independent cases. ``rng`` is a generator or a seed."""
        if not isinstance(n, Integral) or n < 2:
            raise ValueError(f"n is {n!r}. Pass an integer, 2 or more.")
        rng = np.random.default_rng(rng)
        is_positive = rng.random(n) < self.prevalence
        positive_count = int(is_positive.sum())
        if positive_count in (0, n):
            raise ValueError(
                f"All {n} cases fell in one class at prevalence {self.prevalence:g}. "
                "Raise n, or move the prevalence towards 1/2."
            )
        scores = np.empty(n)
        scores[is_positive] = draw_scores(self.pos, positive_count, rng)
        scores[~is_positive] = draw_scores(self.neg, n - positive_count, rng)
        return ScoreSample(is_positive, scores)

    def _get_candidate_curve(self, rule: Rule) -> RocCurve:
        return refine_curve(self._neg, self._pos, rule, self.prevalence)
