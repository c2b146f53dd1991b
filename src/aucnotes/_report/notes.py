"""The notes beneath a report's table."""

from collections.abc import Iterator

import numpy as np

from .formatting import format_share
from .summary import Summary
from .text import describe_alternative

MAX_GRADE_COUNT = 20  # a score with no more values than this is treated as a rating


def list_notes(summary: Summary) -> Iterator[str]:
    if summary.tie_count:
        criterion = "cost" if summary.request.has_costs else "accuracy"
        if summary.request.rule == "youden":
            criterion = "Youden's index"
        subject = (
            f"{summary.tie_count:,} other thresholds tie"
            if summary.tie_count > 1
            else "Another threshold ties"
        )
        alternatives = list(map(describe_alternative, summary.ties))
        alternatives += ["..."] * (summary.tie_count > len(summary.ties))
        yield (
            f"{subject} with the chosen one on {criterion}: {'; '.join(alternatives)}. "
            "The chosen one flags the fewest cases."
        )
    if summary.interval.auc < 0.5:
        yield (
            "The AUC is below 0.5: negatives tend to score higher than positives. Check "
            "pos_label and the direction of the score. Nothing was flipped."
        )
    if summary.distinct_score_count == 1:
        yield "Every case has the same score, so the scores rank nothing."
    elif summary.distinct_score_count == 2:
        yield (
            "The scores take only two values, so this AUC is the balanced accuracy of "
            "one decision. If these are predicted labels, pass the scores behind them."
        )
    else:
        yield from _list_saturation_notes(summary)


def _list_saturation_notes(summary: Summary) -> Iterator[str]:
    """Describe a large block of tied cases at either end of the scores."""
    sample = summary.sample
    thresholds = summary.curve.thresholds[1:]
    is_rating = summary.distinct_score_count <= MAX_GRADE_COUNT or all(
        abs(x) < np.inf and x % 1 == 0 for x in thresholds
    )
    classes = sample.neg, sample.pos
    for end, score in (
        ("highest", max(x[-1] for x in classes)),
        ("lowest", min(x[0] for x in classes)),
    ):
        neg_count, pos_count = (
            int(x.searchsorted(score, "right") - x.searchsorted(score)) for x in classes
        )
        width, height = neg_count / len(sample.neg), pos_count / len(sample.pos)
        if max(width, height) >= 0.1 and neg_count + pos_count >= 10 and width * height:
            advice = (
                " If the scores were rounded, or squashed to 0 or 1, pass the raw ones."
            )
            yield (
                f"{neg_count + pos_count:,} cases, {pos_count:,} of them positive, tie at "
                f"the {end} score. No threshold can separate them, and the AUC could be up "
                f"to {format_share(width * height / 2)} higher if one could."
                f"{'' if is_rating else advice}"
            )
