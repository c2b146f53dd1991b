"""Cumulative class counts at each distinct score. The curve and the placements follow."""

from typing import NamedTuple, Self

import numpy as np

from ._arrays import Array, find_run_edges


class RankTable(NamedTuple):
    """Each count has one more entry than ``scores``: the last is the class size."""

    scores: Array  # distinct and ascending
    neg_below: Array  # the number of negatives below each score
    pos_below: Array

    @classmethod
    def from_sorted_rows(cls, is_positive: Array, sorted_scores: Array) -> Self:
        edges = find_run_edges(sorted_scores)
        pos_below = np.zeros(len(sorted_scores) + 1, np.intp)
        pos_below[1:] = is_positive
        pos_below = pos_below.cumsum(out=pos_below).take(edges)
        return cls(sorted_scores.take(edges[:-1]), edges - pos_below, pos_below)

    @classmethod
    def from_sorted_classes(cls, neg: Array, pos: Array) -> Self:
        scores = np.concatenate([neg, pos])
        order = scores.argsort(stable=True)  # merges the two runs in linear time
        return cls.from_sorted_rows(order >= len(neg), scores.take(order))

    def compute_placements(self) -> list[Array]:
        """Return the placement of a negative, and of a positive, at each distinct score.

        Placements are counts of pairs (won + ½ tied), not shares, and so are exact.
        """
        neg_beaten = 0.5 * (self.neg_below[:-1] + self.neg_below[1:])
        pos_beaten = 0.5 * (self.pos_below[:-1] + self.pos_below[1:])
        return [self.pos_below[-1] - pos_beaten, neg_beaten]

    def compute_class_counts(self) -> list[Array]:
        """Return the number of negatives, and of positives, at each distinct score."""
        return [x[1:] - x[:-1] for x in (self.neg_below, self.pos_below)]

    def compute_ranks(self) -> Array:
        """Return the rank of each distinct score among all cases, averaged over ties."""
        below = self.neg_below + self.pos_below
        return np.asarray((below[:-1] + below[1:] + 1) / 2)


def tabulate_rows(is_positive: Array, scores: Array) -> tuple[RankTable, Array]:
    """Return the table of unsorted rows, and each row's index into that table."""
    order = scores.argsort()
    sorted_scores = scores.take(order)
    table = RankTable.from_sorted_rows(is_positive.take(order), sorted_scores)
    sorted_indices = np.zeros_like(order)
    sorted_indices[1:] = sorted_scores[1:] != sorted_scores[:-1]
    inverse_indices = np.empty_like(order)
    inverse_indices[order] = sorted_indices.cumsum(out=sorted_indices)
    return table, inverse_indices
