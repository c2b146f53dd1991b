"""The rows of a report's table. They are ASCII, but for the caller's own names."""

from collections.abc import Iterator

import numpy as np

from .._thresholds import Target, find_required_case_count
from ..formulas import compute_precision, expected_accuracy
from .formatting import format_number, format_share, format_shortest_threshold
from .summary import Selection, Summary

type Row = tuple[str, str]


def list_rows(summary: Summary, name: object, positive_label: object) -> list[Row]:
    """Return the table. It leads with the threshold if the caller chose a rule or costs."""
    negative_count, positive_count = len(summary.sample.neg), len(summary.sample.pos)
    label = (
        repr(positive_label)
        if isinstance(positive_label, str)
        else f"label {positive_label}"
    )
    cases = f"{positive_count:,} positive ({label}), {negative_count:,} negative"
    if summary.group_count is not None:
        cases += f", in {summary.group_count:,} groups"
    sections = [_list_auc_rows(summary), _list_threshold_rows(summary)]
    if summary.request.rule != "cost" or summary.request.has_costs:
        sections.reverse()
    return [
        *([] if name is None else [("Score", str(name))]),
        ("Cases", cases),
        *(row for section in sections for row in section),
        ("Method", _describe_method(summary)),
    ]


def _format_estimate(summary: Summary, value: float, low: float, high: float) -> str:
    if np.isnan(value):
        return format_share(value)
    interval = (
        f"{_format_level(summary)} interval {format_share(low)} to {format_share(high)}"
    )
    return f"{format_share(value)}, {interval}"


def _format_level(summary: Summary) -> str:
    return f"{100 * summary.request.confidence_level:g}%"


def _list_auc_rows(summary: Summary) -> Iterator[Row]:
    interval = summary.interval
    yield "AUC", _format_estimate(summary, interval.auc, interval.low, interval.high)
    identity = expected_accuracy(auc=interval.auc, prevalence=summary.sample.prevalence)
    counted, predicted = map(format_share, (summary.mean_accuracy, float(identity)))
    yield (
        "Random threshold",
        f"mean accuracy {counted} by counting, {predicted} by the identity",
    )


def _list_threshold_rows(summary: Summary) -> Iterator[Row]:
    request, point = summary.request, summary.selection.point
    cost_function, prevalence = request.cost_function, request.cost_function.prevalence
    yield "Rule", _describe_rule(summary)
    yield "Threshold", _describe_threshold(summary)
    tn, fp, fn, tp = summary.confusion
    yield "Positives", f"{tp:,} flagged, {fn:,} missed"
    yield "Negatives", f"{fp:,} flagged, {tn:,} not flagged"
    npv = compute_precision(1 - point.tpr, 1 - point.fpr, 1 - prevalence)
    for label, key, value in [
        ("Sensitivity", "sensitivity", point.tpr),
        ("Specificity", "specificity", 1 - point.fpr),
        ("PPV (precision)", "ppv", point.precision),
        ("NPV", "npv", float(npv)),
    ]:
        yield label, _format_estimate(summary, value, *summary.rate_intervals[key])
    if request.rule in ("tpr", "fpr"):
        yield "On new cases", _describe_guarantee(summary)

    suffix = " in use" if request.has_prevalence else ""
    text = f"{format_share(prevalence)}{suffix}"
    if request.has_prevalence:
        text += f", for PPV and NPV; {format_share(summary.sample.prevalence)} here"
    yield "Prevalence", text
    yield "Share flagged", f"{format_share(point.share)}{suffix}"
    baseline = f"majority baseline {format_share(max(prevalence, 1 - prevalence))}"
    yield "Accuracy", f"{format_share(point.accuracy)}{suffix}; {baseline}"
    if summary.request.has_costs:
        baseline = (
            f"flagging none {cost_function(0, 0):.3g}, all {cost_function(1, 1):.3g}"
        )
        yield "Cost per case", f"{point.cost:.3g}{suffix}; {baseline}"


def _describe_rule(summary: Summary) -> str:
    value = summary.request.rule_value
    _, cost_fp, cost_fn = summary.request.cost_function
    match summary.request.rule:
        case "tpr":
            return f"sensitivity (recall) of at least {value:g}"
        case "fpr":
            return f"false positive rate of at most {value:g}"
        case "share":
            return f"flag a share of at most {value:g}"
        case "youden":
            return "highest Youden's index, sensitivity + specificity - 1"
        case "threshold":
            return "the given threshold"
        case _ if cost_fp == cost_fn:
            return "highest accuracy"
        case _:
            return (
                f"lowest cost, at {cost_fp:g} a false positive and {cost_fn:g} a miss"
            )


def _describe_threshold(summary: Summary) -> str:
    if summary.request.rule == "threshold":
        return f"flag scores >= {format_number(summary.request.rule_value)}"
    text = _describe_selection(summary.selection)
    observed = format_number(summary.selection.lowest_flagged)
    # Other software reports the observed score. Show it too, unless it is long.
    if (
        summary.selection.lowest_flagged is None
        or len(observed) > 8
        or text.split()[-1] == observed
    ):
        return text
    return f"{text} (the lowest flagged score is {observed})"


def _describe_selection(selection: Selection) -> str:
    _, lowest_flagged, highest_unflagged = selection
    if lowest_flagged is None:
        return "flag none"
    return (
        f"flag scores >= {format_shortest_threshold(lowest_flagged, highest_unflagged)}"
    )


def describe_alternative(selection: Selection, purpose: str = "") -> str:
    point = selection.point
    return (
        f"{_describe_selection(selection)}{purpose} (sensitivity {format_share(point.tpr)}, "
        f"specificity {format_share(1 - point.fpr)})"
    )


def _describe_guarantee(summary: Summary) -> str:
    request, sample = summary.request, summary.sample
    goal = f"to keep the target with {_format_level(summary)} confidence"
    if summary.guaranteed is not None:
        return describe_alternative(summary.guaranteed, f" {goal}")
    if summary.group_count not in (None, len(sample.y_true)):
        return "the target is not guaranteed, since rows in a group are not independent"
    target = Target(request.rule, request.rule_value, 0, 0)
    required_count = find_required_case_count(target, request.confidence_level)
    if required_count == np.inf:
        return "no number of cases can guarantee this target"
    return f"{goal} takes at least {required_count:,} {target.class_name}"


def _describe_method(summary: Summary) -> str:
    is_grouped = summary.group_count is not None
    variance = "Obuchowski's variance" if is_grouped else "DeLong's variance"
    form = "blended" if summary.request.method == "blended" else "Wald (delong)"
    text = f"AUC: {form} interval, from {variance}. Rates: Wilson intervals with continuity correction"
    if is_grouped:
        text += ", allowing for groups"
    if summary.request.is_optimized:
        text += ", widened because estimates at an optimized threshold are optimistic"
    return f"{text}."
