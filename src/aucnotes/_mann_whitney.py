"""Chapter 3: the area is a count of pairs, and sorting counts them without listing any."""

from ._arrays import Array, find_run_edges, map_parallel, search_sorted_keys
from ._sorted_class import SortedClass, sort_classes, sort_classes_in_parts

BLOCK_SIZE = 2**16  # rows processed at a time: bounds memory, and fits the CPU cache


def compute_auc(is_positive: Array, scores: Array, weights: Array | None) -> float:
    """Return (won + ½ tied) / (n₁n₀), which is equation (3.1)."""
    if len(scores) > BLOCK_SIZE:
        parts = sort_classes_in_parts(is_positive, scores, weights, BLOCK_SIZE)
        return compute_sorted_auc(*parts)
    neg, pos = sort_classes(is_positive, scores, weights)
    pair_count = neg.total_weight * pos.total_weight
    return _clip_to_unit_interval(_count_won_pairs(neg, pos, 0) / pair_count)


def compute_sorted_auc(
    neg_parts: list[SortedClass], pos_parts: list[SortedClass]
) -> float:
    """Return the AUC, given each class in sorted parts: their pair counts add up."""
    tasks = [
        (neg, pos, start)
        for neg in neg_parts
        for pos in pos_parts
        for start in range(
            0, min(len(neg.sorted_scores), len(pos.sorted_scores)), BLOCK_SIZE
        )
    ]
    credits = map_parallel(
        lambda task: _count_won_pairs(*task), tasks, row_count=len(tasks) * BLOCK_SIZE
    )
    neg_weight = sum(part.total_weight for part in neg_parts)
    pos_weight = sum(part.total_weight for part in pos_parts)
    return _clip_to_unit_interval(sum(credits) / (neg_weight * pos_weight))


def _count_won_pairs(neg: SortedClass, pos: SortedClass, start: int) -> float:
    """Return won + ½ tied, over the pairs of one block of the smaller class."""
    is_swapped = len(neg.sorted_scores) < len(pos.sorted_scores)
    smaller, larger = (neg, pos) if is_swapped else (pos, neg)
    block = smaller.sorted_scores[start : start + BLOCK_SIZE]
    # Equal scores earn equal credit, so each distinct score is looked up once.
    edges = find_run_edges(block)
    if len(edges) > len(block) and smaller.cumulative_weights is None:  # no ties
        credit, weight = _compute_credits(block, larger).sum(), len(block)
    else:
        weight_below = smaller.get_weight_below(edges + start)
        credits = _compute_credits(block.take(edges[:-1]), larger)
        credit = (credits * (weight_below[1:] - weight_below[:-1])).sum()
        weight = weight_below[-1] - weight_below[0]
    # A pair is won when its negative loses.
    return float(weight * larger.total_weight - credit if is_swapped else credit)


def _compute_credits(keys: Array, other: SortedClass) -> Array:
    """Return won + ½ tied for each of the ascending ``keys``, against ``other``."""
    below = search_sorted_keys(other.sorted_scores, keys)
    credits = other.get_weight_below(below).astype(float, copy=False)
    # Only a score that both classes share has tied pairs, and needs a second search.
    (tied,) = (other.sorted_scores.take(below, mode="clip") == keys).nonzero()
    if len(tied):
        at_most = other.sorted_scores.searchsorted(keys[tied], "right")
        credits[tied] = (credits[tied] + other.get_weight_below(at_most)) / 2
    return credits


def _clip_to_unit_interval(auc: float) -> float:
    return min(max(auc, 0.0), 1.0)  # sums of weights can round past either end
