"""Run the peers on Python 3.14, since scors and rapidstats have no wheel for 3.15.

Each request on stdin is a pickled (action, call name, kind, row count). The worker times
its own calls, so the pipe adds nothing to their times.
"""

import pickle
import sys
from functools import lru_cache, partial
from typing import Any

import numpy as np
import pauc
import scors
from rapidstats.metrics import roc_auc as rapidstats_auc
from sklearn.metrics import roc_auc_score

from .workloads import Calls, make_workload, time_call


@lru_cache(maxsize=1)
def make_peer_calls(kind: str, row_count: int) -> Calls:
    labels, score_a, score_b, weights = make_workload(kind, row_count)
    byte_labels = labels.astype(np.uint8)  # scors needs this dtype; not timed
    make_curve = partial(pauc.ROC, labels, direction="<", drop_intermediate=False)

    def compute_rates() -> tuple[Any, Any]:
        curve = make_curve(score_a)
        return curve.fpr, curve.tpr

    def compare_curves() -> Any:
        return pauc.compare(make_curve(score_a), make_curve(score_b)).stat

    return {
        "AUC, scors": partial(scors.roc_auc, byte_labels, score_a),
        "AUC, rapidstats": partial(rapidstats_auc, labels, score_a),
        "AUC, scikit-learn": partial(roc_auc_score, labels, score_a),
        "Weighted AUC, scors": partial(scors.roc_auc, byte_labels, score_a, weights),
        "Weighted AUC, rapidstats": partial(rapidstats_auc, labels, score_a, weights),
        "ROC curve, pauc": compute_rates,
        "DeLong interval, pauc": lambda: np.clip(
            pauc.ci_auc(make_curve(score_a)), 0, 1
        ),
        "DeLong's paired test, pauc": compare_curves,
        "Default comparison, pauc": compare_curves,
    }


def serve_requests() -> None:
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        action, name, kind, row_count = pickle.load(sys.stdin.buffer)
        call = make_peer_calls(kind, row_count)[name]
        pickle.dump(time_call(call) if action == "time" else call(), sys.stdout.buffer)
        sys.stdout.flush()


if __name__ == "__main__":
    serve_requests()
