"""The array type, and array helpers that are not specific to scores."""

from collections.abc import Callable, Iterable
from typing import Any
lazy from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]

MIN_PARALLEL_ROW_COUNT = 2**17  # below this, starting threads costs more than it saves
MIN_MERGE_KEY_COUNT = 2**9  # below this, so does merging instead of searching


def unwrap_scalar(values: Array) -> float | Array:
    """Convert a 0-d array to a Python float, which prints without its type."""
    return values if np.ndim(values) else float(values)


def map_parallel[T](
    function: Callable[..., T], *iterables: Iterable[Any], row_count: int
) -> list[T]:
    """Return ``list(map(function, *iterables))``, on two threads if ``row_count`` is large."""
    if row_count < MIN_PARALLEL_ROW_COUNT:
        return list(map(function, *iterables, strict=True))
    with ThreadPoolExecutor(2) as executor:
        return list(executor.map(function, *iterables))


def find_run_edges(sorted_values: Array) -> Array:
    """Return the index where each run of equal values starts, and then the length."""
    is_edge = np.empty(len(sorted_values) + 1, bool)
    is_edge[0] = is_edge[-1] = True
    np.not_equal(sorted_values[1:], sorted_values[:-1], out=is_edge[1:-1])
    return is_edge.nonzero()[0]


def search_sorted_keys(sorted_values: Array, sorted_keys: Array) -> Array:
    """Return ``sorted_values.searchsorted(sorted_keys)``, for ascending keys."""
    if len(sorted_keys) < MIN_MERGE_KEY_COUNT:
        return sorted_values.searchsorted(sorted_keys)
    start = sorted_values.searchsorted(sorted_keys[:1]).item()
    stop = sorted_values.searchsorted(sorted_keys[-1:]).item()
    values, key_count = sorted_values[start:stop], len(sorted_keys)
    if len(values) > 4 * key_count:
        return np.asarray(values.searchsorted(sorted_keys) + start)
    # A stable sort merges two ascending runs in linear time, which beats a binary search
    # per key. A key's merged index, less the keys before it, counts the values below it.
    order = np.concatenate([sorted_keys, values]).argsort(stable=True)
    merged_indices: Array = (order < key_count).nonzero()[0]
    merged_indices -= np.arange(-start, key_count - start)
    return merged_indices
