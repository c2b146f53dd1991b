"""Scores on a large population, from which test sets are drawn."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression

from aucnotes import roc_auc

from .runner import Floats

POPULATION_SIZE, TRAINING_SIZE = 200_000, 4000

type Population = tuple[Any, dict[str, Floats]]  # labels, and scores by model name


class PopulationCell(NamedTuple):
    """Two models' scores, on test sets drawn with replacement from a population."""

    dataset: str
    models: tuple[str, str]
    sizes: tuple[int, int]  # positives, negatives

    def get_true_difference(self) -> float:
        labels, scores = make_population(self.dataset)
        auc_a, auc_b = (roc_auc(labels, scores[name]) for name in self.models)
        return auc_a - auc_b

    def draw_samples(
        self, rng: np.random.Generator, draw_count: int
    ) -> Iterator[tuple[Any, Floats, Floats, None]]:
        labels, scores = make_population(self.dataset)
        a, b = (scores[name] for name in self.models)
        pos_rows, neg_rows = np.flatnonzero(labels), np.flatnonzero(~labels)
        for _ in range(draw_count):
            rows = np.append(
                rng.choice(pos_rows, self.sizes[0]), rng.choice(neg_rows, self.sizes[1])
            )
            yield labels[rows], a[rows], b[rows], None


DATASETS: dict[str, dict[str, Any]] = {
    "hard": {"class_sep": 1.0, "flip_y": 0.01},
    "easy": {"class_sep": 1.5, "flip_y": 0.0},
    "nearly separable": {"class_sep": 2.2, "flip_y": 0.0},
}


@cache
def make_population(dataset: str) -> Population:
    if dataset in DATASETS:
        return _fit_models(dataset)
    if dataset in ("Student", "Gumbel"):
        return _make_modified_scores(dataset)
    return _make_held_out_scores(dataset)


def _make_held_out_scores(noise_name: str) -> Population:
    """Return kinds of score that played no part in designing the default comparison."""
    rng = np.random.default_rng(1)
    labels = rng.random(POPULATION_SIZE) < 0.3
    noise = getattr(rng, noise_name)(size=(3, POPULATION_SIZE))
    uniforms = rng.random((3, POPULATION_SIZE))
    base = 4 * labels + noise[0]
    return labels, {
        "base": base,
        "feature added": base + 0.2 * (labels + noise[1]),
        "segment shifted": base + 1.5 * (uniforms[0] < 0.25),
        "stale rows": np.where(uniforms[1] < 0.08, rng.permutation(base), base),
        "outliers": base + 0.1 * noise[2] + 8 * (uniforms[2] < 0.01),
        "three grades": np.digitize(base, [1, 3]).astype(float),
        "noise fitted": base * np.exp(0.3 * noise[2]),
    }


def _make_modified_scores(noise_name: str) -> Population:
    """Return a heavy-tailed or skewed score, and common modifications of it."""
    rng = np.random.default_rng(0)
    labels = rng.random(POPULATION_SIZE) < 0.3
    shape = 4, POPULATION_SIZE
    noise = (
        rng.standard_t(3, shape) if noise_name == "Student" else rng.gumbel(size=shape)
    )
    is_hidden = labels & (rng.random(POPULATION_SIZE) < 0.05)  # a subtype of positive
    fixed = 3.5 * labels + noise[0]
    base = fixed - 3.5 * is_hidden
    return labels, {
        "base": base,
        "subtype fixed": fixed,
        "quantized": np.floor(base / 1.5),
        "clipped": np.minimum(base, 2),
        "member": base + 0.5 * noise[1],
        "other member": base + 0.5 * noise[2],
        "ensemble": base + 0.5 * noise[1:].mean(axis=0),
        "missing feature": np.where(rng.random(POPULATION_SIZE) < 0.03, 0, base),
    }


def _fit_models(dataset: str) -> Population:
    features, target = make_classification(
        POPULATION_SIZE + TRAINING_SIZE,
        n_features=12,
        n_informative=6,
        weights=[0.8],
        random_state=0,
        **DATASETS[dataset],
    )
    boosted = HistGradientBoostingClassifier(max_features=0.5, random_state=0)
    forest = RandomForestClassifier(60, min_samples_leaf=3, random_state=0)
    models = {
        "logistic": (LogisticRegression(), TRAINING_SIZE),
        "logistic, less data": (LogisticRegression(), TRAINING_SIZE // 10),
        "boosted": (boosted, TRAINING_SIZE),
        "boosted, other seed": (
            clone(boosted).set_params(random_state=1),
            TRAINING_SIZE,
        ),
        "boosted, fewer rounds": (
            clone(boosted).set_params(max_iter=20),
            TRAINING_SIZE,
        ),
        "forest": (forest, TRAINING_SIZE),
        "forest, less data": (clone(forest), TRAINING_SIZE // 4),
    }
    scores = {}
    for name, (model, row_count) in models.items():
        model.fit(features[:row_count], target[:row_count])
        scores[name] = model.predict_proba(features[TRAINING_SIZE:])[:, 1]
    return target[TRAINING_SIZE:] == 1, scores
