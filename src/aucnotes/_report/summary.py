"""The numbers in a report."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from .._arrays import Array
from .._rank_table import RankTable
from .._thresholds import CostFunction, Target, find_required_case_count
from .._validation.columns import Cases
from ..formulas import compute_accuracy, compute_share
from ..sample import ScoreSample
from ..scores import BestThreshold, RocCurve, downsample_curve, make_operating_point
from ..uncertainty.interval import AucInterval, estimate_auc, make_interval
from ..uncertainty.rates import Bounds, compute_rate_intervals
from ..uncertainty.variance import Method, get_critical_z

MAX_LISTED_TIES = 3


class Request(NamedTuple):
    """The validated options of one call."""

    rule: str  # "cost", "youden", "threshold", "tpr", "fpr" or "share"
    rule_value: Any  # the threshold or the target; None for the other rules
    cost_function: CostFunction
    has_prevalence: bool  # whether the caller gave the prevalence in use
    confidence_level: float
    method: Method

    @property
    def has_costs(self) -> bool:
        return (self.cost_function.cost_fp, self.cost_function.cost_fn) != (1, 1)

    @property
    def is_optimized(self) -> bool:
        """Whether the rule searches for a favourable point, as an FPR target does too."""
        return self.rule in ("cost", "youden", "fpr")


class Selection(NamedTuple):
    """A point of the curve, and the scores on either side of its threshold."""

    point: BestThreshold
    lowest_flagged: Any  # both scores keep their dtype; None if there is no such case
    highest_unflagged: Any


@dataclass(frozen=True)
class Summary:
    request: Request
    sample: ScoreSample
    group_count: int | None
    distinct_score_count: int
    curve: RocCurve  # downsampled
    interval: AucInterval
    mean_accuracy: float
    selection: Selection
    confusion: list[int]  # TN, FP, FN, TP
    rate_intervals: dict[str, Bounds]
    tie_count: int  # other thresholds of the same cost
    ties: list[Selection]  # the first few of them
    guaranteed: Selection | None  # the threshold that keeps the target on new cases


def summarize(cases: Cases, sample: ScoreSample, request: Request) -> Summary:
    """Compute everything that a report shows, from one pass over the sorted scores."""
    critical_z = get_critical_z(request.confidence_level, request.method)
    table = RankTable.from_sorted_classes(sample.neg, sample.pos)
    interval = make_interval(estimate_auc(cases, table), critical_z, request.method)
    fpr, tpr, _ = curve = sample._make_curve(table)

    def select(index: int) -> Selection:
        scores = table.scores[::-1]  # point k of the curve flags the first k of these
        return Selection(
            make_operating_point(curve, index, request.cost_function),
            scores[index - 1] if index else None,
            scores[index] if index < len(scores) else None,
        )

    index, *tied_indices = _find_indices(sample, table, curve, request)
    selection = select(index)
    if request.rule == "threshold":
        point = replace(selection.point, threshold=request.rule_value)
        selection = selection._replace(point=point)
    confusion = _count_outcomes(cases, selection.lowest_flagged)

    group_count = len(confusion) if confusion.ndim == 2 else None
    guaranteed = None
    if request.rule in ("tpr", "fpr") and group_count in (None, len(sample.y_true)):
        target, level = _make_target(sample, request), request.confidence_level
        if sample._get_class_size(target) >= find_required_case_count(target, level):
            guaranteed = select(
                sample._tighten_target(target, level).find_index(fpr, tpr)
            )

    # Each case's score in turn as the threshold, with half credit for scores equal to it.
    rates = fpr, tpr, sample.prevalence
    mean_accuracy = np.trapezoid(compute_accuracy(*rates), compute_share(*rates))
    return Summary(
        request=request,
        sample=sample,
        group_count=group_count,
        distinct_score_count=len(table.scores),
        curve=downsample_curve(curve),
        interval=interval,
        mean_accuracy=float(mean_accuracy),
        selection=selection,
        confusion=confusion.reshape(-1, 4).sum(axis=0).tolist(),
        rate_intervals=compute_rate_intervals(
            confusion,
            request.confidence_level,
            request.cost_function.prevalence if request.has_prevalence else None,
            is_optimized=request.is_optimized,
        ),
        tie_count=len(tied_indices),
        ties=list(map(select, tied_indices[:MAX_LISTED_TIES])),
        guaranteed=guaranteed,
    )


def _make_target(sample: ScoreSample, request: Request) -> Target:
    prevalence = request.cost_function.prevalence
    return Target(request.rule, request.rule_value, prevalence, sample._rate_tolerance)


def _find_indices(
    sample: ScoreSample, table: RankTable, curve: RocCurve, request: Request
) -> list[int]:
    """Return the curve index that the rule selects, then any that tie with it."""
    match request.rule:
        case "threshold":
            unflagged_count = sample._count_below(table.scores, request.rule_value)
            return [len(table.scores) - int(unflagged_count)]
        case "cost" | "youden":
            # Youden's index is the accuracy at prevalence ½, rescaled.
            cost = (
                request.cost_function if request.rule == "cost" else CostFunction(0.5)
            )
            return list(cost.find_min_cost_indices(curve.fpr, curve.tpr).tolist())
        case _:
            return [_make_target(sample, request).find_index(curve.fpr, curve.tpr)]


def _count_outcomes(cases: Cases, lowest_flagged: Any) -> Array:
    """Return the counts TN, FP, FN and TP; with groups, a row for each group."""
    is_positive, (scores,), _, group_ids, _ = cases
    outcomes = 2 * is_positive.view(np.uint8)
    if lowest_flagged is not None:
        outcomes += scores >= lowest_flagged
    if group_ids is None:
        return np.bincount(outcomes, minlength=4)
    cell_count = 4 * (group_ids.max() + 1)
    return np.bincount(4 * group_ids + outcomes, minlength=cell_count).reshape(-1, 4)
