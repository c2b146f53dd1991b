"""The variance of an AUC from its placements: DeLong's, or Obuchowski's for groups."""

from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

from .._arrays import Array
from .._rank_table import RankTable
from .._validation.parameters import validate_confidence_level

type Method = Literal["blended", "delong"]


class Estimate(NamedTuple):
    """The mean of a table of pair credits: an AUC, or a difference of two."""

    value: float
    variance: float
    min_class_size: float  # with groups, the smaller effective size
    deviations: list[Array]  # each independent case's or group's part of the error
    group_imbalance: float = 0  # 1/effective size − 1/groups, in the worse class


def get_critical_z(confidence_level: float, method: Method) -> float:
    """Validate both arguments, and return the two-sided normal quantile."""
    if method not in ("blended", "delong"):
        raise ValueError(f"method={method!r} is unknown. Use 'blended' or 'delong'.")
    return -NormalDist().inv_cdf((1 - validate_confidence_level(confidence_level)) / 2)


def split_by_class(is_positive: Array, values: Array) -> list[Array]:
    """Return the negatives' values and the positives', in row order."""
    return [values.compress(~is_positive), values.compress(is_positive)]


def compute_row_placements(
    table: RankTable, inverse_indices: Array, is_positive: Array
) -> list[Array]:
    """Return the negatives' placements and the positives', in row order."""
    indices = split_by_class(is_positive, inverse_indices)
    return list(map(np.ndarray.take, table.compute_placements(), indices, strict=True))


def compute_effective_size(group_sizes: Array) -> float:
    """Return Kish's effective size: the number of equal groups that these are worth."""
    return int(group_sizes.sum()) ** 2 / int(group_sizes @ group_sizes)


def estimate_mean(placements: list[Array], group_ids: list[Array] | None) -> Estimate:
    """Return the mean credit and its variance. Both lists hold negatives, then positives."""
    neg_count, pos_count = map(len, placements)
    pair_count = neg_count * pos_count
    total = float(placements[1].sum())
    if group_ids is None:
        _require_two_per_class("case", neg_count, pos_count)
        deviations = [(x - total / len(x)) / pair_count for x in placements]
        # Equation (8.3).
        variance = sum(
            len(x) / (len(x) - 1) * float(np.square(x).sum()) for x in deviations
        )
        return Estimate(
            total / pair_count, variance, min(neg_count, pos_count), deviations
        )

    group_count = max(int(ids.max()) for ids in group_ids) + 1
    sizes = [np.bincount(ids, minlength=group_count) for ids in group_ids]
    occupied_counts = [int(np.count_nonzero(x)) for x in sizes]
    _require_two_per_class("group", *occupied_counts)
    # Obuchowski's variance: each group's deviations are summed before squaring.
    neg_sums, pos_sums = (
        np.bincount(ids, x, group_count) - size * total / len(x)
        for ids, x, size in zip(group_ids, placements, sizes, strict=True)
    )
    neg_factor, pos_factor, factor = (
        n / (n - 1) for n in (*occupied_counts, group_count)
    )
    # His formula, rearranged as a sum of squares so that it cannot round below zero.
    terms = factor * (neg_sums + pos_sums) ** 2
    terms += (neg_factor - factor) * neg_sums**2 + (pos_factor - factor) * pos_sums**2
    variance = float(np.sort(terms).sum())  # sorted, so labels cannot affect rounding
    effective_sizes = np.array(list(map(compute_effective_size, sizes)))
    return Estimate(
        total / pair_count,
        variance / pair_count**2,
        float(effective_sizes.min()),
        [(neg_sums + pos_sums) / pair_count],
        float(np.max(1 / effective_sizes - 1 / np.array(occupied_counts))),
    )


def _require_two_per_class(unit: str, neg_count: int, pos_count: int) -> None:
    if min(neg_count, pos_count) < 2:
        raise ValueError(
            f"There is only one {'positive' if pos_count == 1 else 'negative'} {unit}, "
            f"and a variance needs two. Add {unit}s, or use roc_auc alone."
        )
