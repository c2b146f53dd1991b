"""Time the package beside its fastest peers, and print the tables as Markdown."""

import argparse
import pickle
import subprocess
import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from scipy import integrate, stats

from aucnotes import ScoreModel, ScoreSample, auc_interval, compare_auc, report, roc_auc

from .tables import print_table
from .workloads import PREVALENCES, Calls, make_workload, time_call

MIN_SECONDS, MAX_SECONDS = 1, 4  # for one ratio; the minimum applies from three rounds
MODELS = {
    "normal": (stats.norm(0, 1), stats.norm(1, 2)),
    "exponential": (stats.expon(), stats.expon(scale=3)),
    "gamma": (stats.gamma(2), stats.gamma(4)),
    "beta": (stats.beta(2.5, 5.5), stats.beta(4.5, 1.5)),
    "polynomial": (stats.beta(2, 5), stats.beta(4, 2)),
    "Cauchy": (stats.cauchy(), stats.cauchy(1, 2)),
}


@contextmanager
def start_peer_worker(python: str) -> Iterator[Callable[..., Any]]:
    """Yield a function that sends one request to ``peer_worker`` and returns its reply."""
    command = [python, "-m", "tools.benchmarks.peer_worker"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as worker:

        def send_request(*request: object) -> Any:
            assert worker.stdin and worker.stdout
            pickle.dump(request, worker.stdin)
            worker.stdin.flush()
            return pickle.load(worker.stdout)

        yield send_request


def make_compared_calls(kind: str, row_count: int) -> Calls:
    """Return our call for each of the worker's calls, under the same name."""
    labels, score_a, score_b, weights = make_workload(kind, row_count)
    unweighted = partial(roc_auc, labels, score_a)
    weighted = partial(unweighted, sample_weight=weights)
    compare = partial(compare_auc, labels, score_a, score_b)

    def compute_delong_interval() -> tuple[float, float]:
        interval = auc_interval(labels, score_a, method="delong")
        return interval.low, interval.high

    return {
        "AUC, scors": unweighted,
        "AUC, rapidstats": unweighted,
        "AUC, scikit-learn": unweighted,
        "Weighted AUC, scors": weighted,
        "Weighted AUC, rapidstats": weighted,
        "ROC curve, pauc": lambda: ScoreSample(labels, score_a).roc_curve()[:2],
        "DeLong interval, pauc": compute_delong_interval,
        "DeLong's paired test, pauc": lambda: compare(method="delong").statistic,
        "Default comparison, pauc": compare,
    }


def make_standalone_calls(kind: str, row_count: int) -> Calls:
    """Return the calls that have no peer. Groups hold eight rows on average."""
    labels, score_a, score_b, _ = make_workload(kind, row_count)
    groups = np.random.default_rng(0).integers(row_count // 8, size=row_count)
    calls: Calls = {
        "auc_interval": partial(auc_interval, labels, score_a),
        "compare_auc": partial(compare_auc, labels, score_a, score_b),
        "report": partial(report, labels, score_a),
        "report for a recall": partial(report, labels, score_a, tpr=0.9),
    }
    return calls | {
        f"{name} with groups": partial(call, groups=groups)  # type: ignore[call-arg]
        for name, call in calls.items()
    }


def measure_speedup(call: Callable[[], Any], time_peer: Callable[[], float]) -> float:
    """Time the two alternately; return the median of the peer's time over ours."""
    start = time.perf_counter()
    ratios: list[float] = []
    while time.perf_counter() - start < (
        MIN_SECONDS if len(ratios) >= 3 else MAX_SECONDS
    ):
        ratios.append(time_peer() / time_call(call))
    return median(ratios)


def measure_peak_bytes(call: Callable[[], Any]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def print_sample_table(
    send_request: Callable[..., Any], row_count: int, name_filter: str
) -> None:
    rows = defaultdict[str, list[str]](list)
    for kind in PREVALENCES:
        calls = make_compared_calls(kind, row_count)
        for name, call in calls.items():
            if name_filter not in name:
                continue
            if not name.startswith("Default"):  # no peer has our default method
                expected = send_request("evaluate", name, kind, row_count)
                # Some peers accumulate in float32.
                tolerance = 1e-6 if "rapidstats" in name or "Weighted" in name else 1e-9
                np.testing.assert_allclose(call(), expected, 0, tolerance, err_msg=name)
            time_peer = partial(send_request, "time", name, kind, row_count)
            rows[name].append(f"{measure_speedup(call, time_peer):.2f}×")
        standalone = {"roc_auc": calls["AUC, scors"]}
        if row_count == 10**6 and not name_filter:
            standalone |= make_standalone_calls(kind, row_count)
        for name, call in standalone.items():
            seconds = median(time_call(call) for _ in range(5))
            rows[f"{name}, ms"].append(f"{1e3 * seconds:.3g}")
        peak = measure_peak_bytes(standalone["roc_auc"])
        rows["roc_auc, peak bytes a row"].append(f"{peak / row_count:.1f}")
    print_table([f"{row_count:,} rows", *PREVALENCES], rows)


def measure_model_speedup(neg: Any, pos: Any) -> float:
    def compute_auc() -> float:
        return ScoreModel(neg, pos).auc()

    def integrate_with_quad() -> Any:
        return integrate.quad(lambda t: pos.sf(t) * neg.pdf(t), *neg.support())[0]

    np.testing.assert_allclose(compute_auc(), integrate_with_quad(), 0, 1e-7)
    return measure_speedup(compute_auc, partial(time_call, integrate_with_quad))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", type=float, default=[100, 1e4, 1e6, 1e7])
    parser.add_argument("--peer-python", required=True, help="the worker's interpreter")
    parser.add_argument("--only", default="", help="text that a row's name must hold")
    arguments = parser.parse_args()
    with start_peer_worker(arguments.peer_python) as send_request:
        for row_count in arguments.rows:
            print_sample_table(send_request, int(row_count), arguments.only)
    if not arguments.only:
        ratios = [f"{measure_model_speedup(*pair):.2f}×" for pair in MODELS.values()]
        print_table(["Model", *MODELS], {"ScoreModel.auc, quad": ratios})


if __name__ == "__main__":
    main()
