"""Validate the columns that have one entry per case: labels, scores, weights and groups."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._arrays import Array
from .arrays import is_missing, reject_missing_items, validate_numeric, validate_real
from .containers import convert_aligned_columns, reject_ordered_categories


class Cases(NamedTuple):
    """Validated columns of equal length. They may be views of the caller's arrays."""

    is_positive: Array
    score_columns: list[Array]
    weights: Array | None
    group_ids: Array | None  # consecutive integers from 0
    positive_label: object


def validate_labels_and_scores(
    y_true: ArrayLike,
    score_columns: dict[str, ArrayLike],
    pos_label: object,
    sample_weight: ArrayLike | None = None,
    groups: ArrayLike | None = None,
) -> Cases:
    """Validate all the columns of one call. Rows of zero weight are dropped.

    ``score_columns`` is keyed by parameter name, for the error messages.
    """
    columns = {"y_true": y_true, **score_columns}
    if sample_weight is not None:
        columns["sample_weight"] = sample_weight
    if groups is not None:
        columns["groups"] = groups
    arrays = convert_aligned_columns(columns)

    is_positive = _encode_labels(arrays["y_true"], pos_label)
    positive_label = arrays["y_true"].item(is_positive.argmax())
    scores = []
    for name, column in score_columns.items():
        reject_ordered_categories(name, column)
        scores.append(validate_real(name, arrays[name]))
    group_ids = None if groups is None else encode_groups(arrays["groups"])
    if sample_weight is None:
        return Cases(is_positive, scores, None, group_ids, positive_label)

    weights = validate_numeric("sample_weight", arrays["sample_weight"])
    lowest, highest = np.minmax(weights)
    if lowest < 0 or highest == np.inf:
        index = weights.argmin() if lowest < 0 else weights.argmax()
        raise ValueError(
            f"sample_weight is {weights[index]} at index {index}. "
            "Pass finite weights, zero or more."
        )
    if lowest == 0:
        is_kept = weights > 0
        is_positive, weights = is_positive[is_kept], weights[is_kept]
        scores = [column[is_kept] for column in scores]
        if is_positive.all() or not is_positive.any():
            raise ValueError(
                "sample_weight is zero for a whole class. Give both classes weight."
            )
    return Cases(is_positive, scores, weights, group_ids, positive_label)


def encode_groups(groups: Array) -> Array:
    """Return an integer id for each row's group, counting from 0."""
    if groups.dtype.kind in "iuf":  # sorting is several times faster than hashing
        return np.unique(validate_numeric("groups", groups), return_inverse=True)[1]
    labels = groups.tolist()
    reject_missing_items("groups", labels)
    ids: dict[object, int] = {}
    return np.array([ids.setdefault(label, len(ids)) for label in labels])


def _encode_labels(labels: Array, pos_label: Any) -> Array:
    """Return a mask of the positives, if there are exactly two unambiguous labels."""
    if labels.dtype.kind == "O":
        reject_missing_items("y_true", labels.tolist())
    if pos_label is not None and (np.ndim(pos_label) or is_missing(pos_label)):
        raise TypeError(f"pos_label is {pos_label!r}. Pass one of y_true's labels.")
    is_positive: Array = labels == (1 if pos_label is None else pos_label)
    neg_label = labels.item(is_positive.argmin())
    positive_count = np.count_nonzero(is_positive)
    if (
        0 < positive_count < len(labels)
        and (neg_label in (0, -1) if pos_label is None else not is_missing(neg_label))
        and positive_count + np.count_nonzero(labels == neg_label) == len(labels)
    ):
        return is_positive
    reject_missing_items("y_true", labels.tolist())
    raise ValueError(f"y_true {_describe_label_error(labels, pos_label)}")


def _describe_label_error(labels: Array, pos_label: object) -> str:
    distinct = list(dict.fromkeys(labels.tolist()))
    text = ", ".join(map(repr, distinct[:6])) + (", ..." if len(distinct) > 6 else "")
    if len(distinct) == 1:
        return f"has one class only: {text}. Include positives and negatives."
    if len(distinct) > 2:
        return (
            f"has {len(distinct)} different labels: {text}. Check that the labels come "
            "before the scores; if they do, recode them as two."
        )
    if pos_label is None:
        return f"has the labels {text}. Say which is positive with pos_label."
    return f"has the labels {text}. Set pos_label to one, not {pos_label!r}."
