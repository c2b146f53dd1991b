"""The benchmark's inputs and its timer. The peers' worker imports this on Python 3.14."""

import time
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

# The share of positives in each kind of input.
PREVALENCES = {
    "continuous": 0.5,
    "signed": 0.5,
    "tied": 0.5,
    "float32": 0.5,
    "1% positive": 0.01,
    "20% positive": 0.2,
    "99% positive": 0.99,
}

type Calls = dict[str, Callable[[], Any]]


class Workload(NamedTuple):
    labels: NDArray[np.int64]
    score_a: NDArray[Any]
    score_b: NDArray[Any]
    weights: NDArray[Any]


@lru_cache(maxsize=1)
def make_workload(kind: str, row_count: int) -> Workload:
    """Return seeded data, identical in both processes."""
    rng = np.random.default_rng(row_count)
    positive_count = np.clip(round(PREVALENCES[kind] * row_count), 2, row_count - 2)
    labels = rng.permutation(np.arange(row_count) < positive_count).astype(np.int64)
    scores = rng.normal(size=(2, row_count)) + labels
    if kind != "signed":
        scores = special.expit(scores)
    if kind == "tied":
        scores = scores.round(2)
    if kind == "float32":
        scores = scores.astype(np.float32)
    weights = rng.random(row_count).astype(scores.dtype)
    return Workload(labels, scores[0], scores[1], weights)


def time_call(call: Callable[[], Any], min_seconds: float = 0.01) -> float:
    """Return the mean seconds per call, repeating a fast call for ``min_seconds``."""
    start, call_count = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < min_seconds or not call_count:
        call()
        call_count += 1
    return elapsed / call_count
