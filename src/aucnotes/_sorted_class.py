"""Split cases by class, and sort each class by score."""

from itertools import pairwise

import numpy as np

from ._arrays import Array, map_parallel

type _Part = tuple[Array, Array | None]  # scores and weights, all of one class


class SortedClass:
    """The scores of one class, ascending. A case of weight w counts as w cases."""

    def __init__(self, scores: Array, weights: Array | None = None) -> None:
        """Take ownership of ``scores``, which may be sorted in place."""
        self.cumulative_weights: Array | None = None  # of the lowest 0, 1, 2, ... cases
        if weights is None:
            scores.sort()
            self.sorted_scores, self.total_weight = scores, float(len(scores))
        else:
            order = scores.argsort()
            self.cumulative_weights = np.zeros(len(scores) + 1)
            weights.take(order).cumsum(out=self.cumulative_weights[1:])
            self.sorted_scores = scores.take(order)
            self.total_weight = float(self.cumulative_weights[-1])

    def get_weight_below(self, indices: Array) -> Array:
        """Return the weight of the cases before each index."""
        if self.cumulative_weights is None:
            return indices
        return self.cumulative_weights.take(indices)

    def compute_share_from(self, indices: Array) -> Array:
        """Return the share of the weight at or after each index."""
        shares: Array = self.total_weight - self.get_weight_below(indices)
        shares /= self.total_weight
        return shares


def sort_classes(
    is_positive: Array, scores: Array, weights: Array | None = None
) -> list[SortedClass]:
    """Return the negatives and the positives."""
    return map_parallel(
        lambda mask: SortedClass(*_select_rows(mask, scores, weights)),
        (~is_positive, is_positive),
        row_count=len(scores),
    )


def sort_classes_in_parts(
    is_positive: Array, scores: Array, weights: Array | None, min_part_size: int
) -> list[list[SortedClass]]:
    """Like :func:`sort_classes`, with the larger class in parts as big as the smaller.

    That balances the work between threads, and small parts sort faster.
    """
    classes = map_parallel(
        lambda mask: _select_rows(mask, scores, weights),
        (~is_positive, is_positive),
        row_count=len(scores),
    )
    part_size = max(min_part_size, min(len(part[0]) for part in classes))
    neg_parts, pos_parts = (_partition(*part, part_size) for part in classes)
    parts = map_parallel(
        lambda part: SortedClass(*part), neg_parts + pos_parts, row_count=len(scores)
    )
    return [parts[: len(neg_parts)], parts[len(neg_parts) :]]


def _select_rows(mask: Array, scores: Array, weights: Array | None) -> _Part:
    """Return copies of the scores and the weights of one class."""
    (indices,) = mask.nonzero()
    if weights is None:
        return scores.take(indices), None
    selected = weights.take(indices).astype(float, copy=False)
    # Scaling by a power of two is exact, and keeps sums and products in range.
    selected *= 2.0 ** min(-np.frexp(selected.max())[1], 1000)
    return scores.take(indices), selected


def _partition(scores: Array, weights: Array | None, part_size: int) -> list[_Part]:
    """Split a class into equal parts of about ``part_size`` rows."""
    count = max(1, round(len(scores) / part_size))
    bounds = [len(scores) * index // count for index in range(count + 1)]
    return [
        (scores[start:stop], None if weights is None else weights[start:stop])
        for start, stop in pairwise(bounds)
    ]
