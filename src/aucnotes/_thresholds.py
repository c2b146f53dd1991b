"""Chapter 7: the rules that select a point of a ROC curve."""

from math import ceil, inf, log, log1p
from typing import NamedTuple, Self

import numpy as np

from ._arrays import Array
from ._validation.parameters import validate_cost, validate_proportion
from .formulas import compute_share

RELATIVE_TOLERANCE = 1e-15  # rates or costs this close are treated as equal


class CostFunction(NamedTuple):
    """The expected cost per case at a point of ROC space, equation (7.1)."""

    prevalence: float
    cost_fp: float = 1
    cost_fn: float = 1

    @classmethod
    def from_arguments(
        cls,
        default_prevalence: float,
        prevalence: float | None,
        cost_fp: float = 1,
        cost_fn: float = 1,
    ) -> Self:
        """Validate a caller's prevalence and costs."""
        if prevalence is None:
            prevalence = default_prevalence
        costs = validate_cost("cost_fp", cost_fp), validate_cost("cost_fn", cost_fn)
        if not any(costs):
            raise ValueError("cost_fp and cost_fn are both zero. Make one positive.")
        return cls(validate_proportion("prevalence", prevalence), *costs)

    def __call__(self, fpr: float | Array, tpr: float | Array) -> Array:
        false_positives = (1 - self.prevalence) * fpr
        false_negatives = self.prevalence * (1 - tpr)
        cost = self.cost_fp * false_positives + self.cost_fn * false_negatives
        return np.asarray(cost)

    def find_min_cost_indices(self, fpr: Array, tpr: Array) -> Array:
        """Return the points whose cost is lowest to within rounding, highest threshold first."""
        cost = self(fpr, tpr)
        min_cost = cost.min()
        tolerance = RELATIVE_TOLERANCE * (min_cost + self.cost_fn * self.prevalence)
        return np.flatnonzero(cost <= min_cost + tolerance)

    def find_index(self, fpr: Array, tpr: Array) -> int:
        """Return the highest threshold of minimal cost."""
        return int(self.find_min_cost_indices(fpr, tpr)[0])


class Target(NamedTuple):
    """A lower limit on the TPR, or an upper limit on the FPR or the share flagged."""

    name: str  # "tpr", "fpr" or "share"
    value: float
    prevalence: float
    tolerance: float  # the relative error allowed in a rate

    @property
    def max_error_rate(self) -> float:
        """The share of its class that a TPR or FPR target allows to be misclassified."""
        return 1 - self.value if self.name == "tpr" else self.value

    @property
    def class_name(self) -> str:
        return "positives" if self.name == "tpr" else "negatives"

    def find_index(self, fpr: Array, tpr: Array) -> int:
        """Return the point that meets the target best, as in Theorem 7.2."""
        if self.name == "tpr":
            return int(np.argmax(tpr >= self.value * (1 - self.tolerance)))
        rate = fpr if self.name == "fpr" else compute_share(fpr, tpr, self.prevalence)
        index = int(np.count_nonzero(rate <= self.value * (1 + self.tolerance))) - 1
        # The first point with the same TPR has the fewest false positives.
        return int(np.argmax(tpr >= tpr[index])) if self.name == "fpr" else index


type Rule = CostFunction | Target


def find_required_case_count(target: Target, confidence_level: float) -> float:
    """Return the smallest class on which a target can be guaranteed, or inf."""
    error_rate = target.max_error_rate
    if error_rate in (0, 1):
        return 1 if error_rate else inf
    return ceil(log1p(-confidence_level) / log1p(-error_rate) * (1 - 1e-12))


def tighten_target(target: Target, case_count: int, confidence_level: float) -> Target:
    """Return the target to meet on a sample, so that ``target`` holds on new cases.

    It allows the largest number of errors, k, with
    P(Binomial(case_count, max_error_rate) ≤ k) ≤ 1 − confidence_level.
    """
    required_count = find_required_case_count(target, confidence_level)
    if required_count == inf:
        raise ValueError(
            f"No sample can guarantee {target.name}={target.value:g}. "
            "Relax the target, or omit confidence_level."
        )
    if case_count < required_count:
        raise ValueError(
            f"{target.name}={target.value:g} at confidence_level={confidence_level:g} "
            f"needs at least {required_count:,} {target.class_name}, and there are "
            f"{case_count:,}. Add cases, or relax the target or the level."
        )
    if (error_rate := target.max_error_rate) == 1:
        return target
    # Each binomial mass is the previous one times (n − k)/(k + 1) times the odds.
    k = np.arange(case_count)
    log_ratios = np.log((case_count - k) / (k + 1)) + log(error_rate / (1 - error_rate))
    log_masses = np.cumulative_sum(log_ratios, include_initial=True)
    cdf = np.exp(log_masses - log_masses.max()).cumsum()
    limit = (1 - confidence_level) * (1 + 1e-12) * cdf[-1]
    error_share = max(int(cdf.searchsorted(limit, "right")) - 1, 0) / case_count
    return target._replace(
        value=1 - error_share if target.name == "tpr" else error_share
    )
