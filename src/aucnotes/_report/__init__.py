"""One call that sums up a score: ``summary`` computes, and the other modules render."""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from textwrap import fill
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .._thresholds import CostFunction
from .._validation.arrays import validate_real
from .._validation.columns import validate_labels_and_scores
from .._validation.containers import get_column_name
from .._validation.parameters import validate_confidence_level, validate_proportion
from ..sample import ScoreSample
from ..scores import BestThreshold
from ..uncertainty.interval import AucInterval
from ..uncertainty.variance import Method
from .formatting import format_share
from .notes import list_notes
from .summary import Request, Summary, summarize
from .text import Row, list_rows
lazy from ..figures import Picture
lazy from .picture import make_picture

__all__ = ["Report", "format_share", "report"]


@dataclass(frozen=True, repr=False)
class Report:
    """What :func:`report` found: a table and a figure in a notebook, text in a terminal.

    :ivar interval: The AUC and its interval.
    :ivar best: The operating point of the rule, at the prevalence in use. Its threshold
        is the lowest flagged score, or the one that you gave.
    :ivar rate_intervals: ``(low, high)`` for each of ``"sensitivity"``,
        ``"specificity"``, ``"ppv"`` and ``"npv"``.
    :ivar mean_accuracy: The mean accuracy at a random threshold, by counting.
    :ivar sample: The cases, as a :class:`ScoreSample`.
    :ivar notes: The notes printed beneath the table.
    :ivar name: The name of the column of scores, or None.
    """

    sample: ScoreSample
    pos_label: object
    confidence_level: float
    interval: AucInterval
    best: BestThreshold
    mean_accuracy: float
    notes: list[str]
    price: CostFunction
    name: object
    rate_intervals: dict[str, tuple[float, float]]
    _rows: list[Row]
    _summary: Summary

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure and the table to a .png, .pdf or .svg file."""
        self._picture.save(path)

    def __repr__(self) -> str:
        lines = [
            fill(
                value,
                80,
                initial_indent=f"{label:<18}",
                subsequent_indent=" " * 18,
                break_long_words=False,
                break_on_hyphens=False,
            )
            for label, value in self._rows
        ]
        return "\n".join(lines + [fill(f"Note: {note}", 80) for note in self.notes])

    def _repr_html_(self) -> str:
        return self._picture.html

    def _repr_png_(self) -> bytes | None:
        return self._picture._repr_png_()

    @cached_property
    def _picture(self) -> Picture:
        return make_picture(self._summary, self._rows, self.notes, repr(self))


def report(
    y_true: ArrayLike,
    y_score: ArrayLike,
    *,
    groups: ArrayLike | None = None,
    pos_label: object = None,
    confidence_level: float = 0.95,
    method: Method = "blended",
    threshold: float | Literal["youden"] | None = None,
    tpr: float | None = None,
    fpr: float | None = None,
    share: float | None = None,
    cost_fp: float = 1,
    cost_fn: float = 1,
    prevalence: float | None = None,
) -> Report:
    """Sum up a score: its AUC, a threshold, and that threshold's rates, with intervals.

    Leave the result as the last line of a notebook cell, or print it. Give at most one
    of ``threshold``, ``tpr``, ``fpr`` and ``share``; with none, the threshold has the
    lowest cost. The costs and ``prevalence`` are as for :meth:`Scores.best_threshold`,
    and the other arguments as for :func:`auc_interval`. A named column gives the report
    its name.

    :param method: ``"blended"`` or ``"delong"``, for the AUC's interval. The intervals
        of the rates do not depend on it.
    :param threshold: A number to assess, or ``"youden"`` for the highest TPR − FPR.
    :param tpr: The recall to reach, as for :meth:`Scores.threshold_for`. The report
        also shows the threshold that keeps it on new cases at ``confidence_level``.
    :param fpr: The highest tolerable false positive rate; likewise.
    :param share: The budget of alerts, as a share of the cases in use.

    >>> from aucnotes import report
    >>> result = report([0, 0, 1, 0, 1], [1, 2, 3, 4, 5], tpr=0.9)
    >>> result.best.threshold
    3.0
    >>> list(result.rate_intervals)
    ['sensitivity', 'specificity', 'ppv', 'npv']
    """
    rule, rule_value = _validate_rule(
        threshold=threshold, tpr=tpr, fpr=fpr, share=share
    )
    cases = validate_labels_and_scores(
        y_true, {"y_score": y_score}, pos_label, groups=groups
    )
    sample = ScoreSample._from_validated(cases)
    request = Request(
        rule,
        rule_value,
        CostFunction.from_arguments(sample.prevalence, prevalence, cost_fp, cost_fn),
        prevalence is not None,
        validate_confidence_level(confidence_level),
        method,
    )
    summary, name = summarize(cases, sample, request), get_column_name(y_score)
    return Report(
        sample=sample,
        pos_label=pos_label,
        confidence_level=request.confidence_level,
        interval=summary.interval,
        best=summary.selection.point,
        mean_accuracy=summary.mean_accuracy,
        notes=list(list_notes(summary)),
        price=request.cost_function,
        name=name,
        rate_intervals=summary.rate_intervals,
        _rows=list_rows(summary, name, cases.positive_label),
        _summary=summary,
    )


def _validate_rule(**arguments: Any) -> tuple[str, Any]:
    """Return the name of the rule, and its threshold or target."""
    match [(name, value) for name, value in arguments.items() if value is not None]:
        case []:
            return "cost", None
        case [("threshold", str(text))]:
            if text.casefold() != "youden":
                raise ValueError(f"threshold is {text!r}. Pass a number, or 'youden'.")
            return "youden", None
        case [("threshold", value)]:
            if (array := validate_real("threshold", value)).ndim:
                raise TypeError(
                    f"threshold has shape {array.shape}. Pass a single number."
                )
            is_narrow = array.dtype in (np.float16, np.float32)
            return "threshold", float(str(value)) if is_narrow else value  # as printed
        case [(name, value)]:
            return name, validate_proportion(name, value)
        case given:
            raise TypeError(
                f"report takes one rule, but got {' and '.join(dict(given))}."
            )
