"""The book's recurring plots. Each takes ``ax=None``, returns the Axes and sets no global state."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
lazy from matplotlib import pyplot

from . import formulas
from ._arrays import Array
from ._validation.parameters import validate_proportion, validate_proportions
from .model import ScoreModel
from .sample import ScoreSample
from .scores import Scores, downsample_curve

# One meaning per colour, after Okabe and Ito's colour-blind-safe palette.
NEGATIVE = "#0072B2"  #: Blue, for the negatives.
POSITIVE = "#C85500"  #: Orange, for the positives.
AUC = "#008460"  #: Green, for ROC curves and their areas.
ACCURACY = "#A0457F"  #: Purple, for what a threshold achieves.
INK = "#222222"  #: For marks and text.
GREY = "#707070"  #: For guides.

#: The style of a shaded area, as in ``ax.fill_between(x, y, **plot.SHADE)``.
SHADE: dict[str, Any] = {"alpha": 0.22, "linewidth": 0}
#: The style of a dashed guide line.
GUIDE: dict[str, Any] = {
    "color": GREY,
    "linewidth": 0.9,
    "linestyle": "--",
    "zorder": 1,
}
#: The style of a marked point.
DOT: dict[str, Any] = {
    "color": INK,
    "marker": "o",
    "linestyle": "",
    "clip_on": False,
    "zorder": 5,
}

MAX_PAIRS = 10_000
_UNIT_LIMITS = {"xlim": (-0.02, 1.02), "ylim": (-0.02, 1.02)}


def _require_scores[**P](draw: Callable[P, Axes]) -> Callable[P, Axes]:
    @wraps(draw)
    def wrapper(*args: P.args, **options: P.kwargs) -> Axes:
        scores = args[0] if args else options.get("scores")
        if len(args) > 1 or not isinstance(scores, Scores):
            raise TypeError(
                f"plot.{draw.__name__} takes one ScoreModel or ScoreSample, then "
                "keywords. For labels and scores, pass ScoreSample(y_true, y_score)."
            )
        return draw(*args, **options)

    return wrapper


@_require_scores
def densities(scores: Scores, *, ax: Axes | None = None) -> Axes:
    """Draw the density of each class's scores; for a sample, as a histogram."""
    ax = _prepare_axes(ax, xlabel="score", ylabel="density")
    is_model = isinstance(scores, ScoreModel)
    edges = _choose_score_grid(scores, 300 if is_model else 30)
    max_height = 0.0
    for rate, color, name in (
        (scores.fpr, NEGATIVE, "negatives"),
        (scores.tpr, POSITIVE, "positives"),
    ):
        height = -np.diff(rate(edges)) / np.diff(edges)
        x, y, peak = edges.repeat(2)[1:-1], height.repeat(2), height.max()
        if is_model:
            x, y = (edges[1:] + edges[:-1]) / 2, height
        if is_model and np.count_nonzero(height) > 50:  # not a few atoms
            # A density can be infinite, so its spike may be clipped.
            peak = min(peak, 3 * np.sort(height)[-10])
        ax.plot(x, y, color=color, label=name)
        ax.fill_between(x, y, color=color, alpha=0.08, linewidth=0)
        max_height = max(max_height, peak)
    ax.set_ylim(0, 1.3 * max_height or 1)
    return class_legend(ax)


def class_legend(ax: Axes) -> Axes:
    """Name the labelled lines along the top of the plot, each in its own colour."""
    legend = ax.legend(
        loc="upper center",
        ncols=2,
        frameon=False,
        labelcolor="linecolor",
        handlelength=0,
        columnspacing=1,
        borderaxespad=0,
        handletextpad=0,
    )
    for line in legend.get_lines():
        line.set_visible(False)
    return ax


@_require_scores
def roc(
    scores: Scores, *, shade: bool = False, ax: Axes | None = None, **style: Any
) -> Axes:
    """Draw the ROC curve, and shade the AUC if asked. ``style`` goes to ``ax.plot``.

    Further curves on the same Axes get other colours and dashes.
    """
    ax = roc_space(ax=ax)
    fpr, tpr, _ = downsample_curve(scores.roc_curve())
    _draw_curve(ax, fpr, tpr, AUC, style, shade)
    return ax


def roc_space(*, ax: Axes | None = None) -> Axes:
    """Draw the empty unit square of ROC space, with its diagonal."""
    ax = _prepare_axes(
        ax, xlabel="false positive rate", ylabel="true positive rate", **_UNIT_LIMITS
    )
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], aspect="equal")
    if not any(line.get_gid() == "diagonal" for line in ax.lines):
        ax.plot([0, 1], [0, 1], gid="diagonal", **GUIDE)
    return ax


@_require_scores
def accuracy(scores: Scores, *, ax: Axes | None = None, **style: Any) -> Axes:
    """Draw accuracy against the threshold."""
    ax = _prepare_axes(ax, xlabel="threshold", ylabel="accuracy", ylim=(0, 1.02))
    t = _choose_score_grid(scores, 1000)
    _draw_curve(ax, t, np.asarray(scores.accuracy(t)), ACCURACY, style)
    return ax


@_require_scores
def accuracy_by_share(
    scores: Scores, *, shade: bool = False, ax: Axes | None = None, **style: Any
) -> Axes:
    """Draw accuracy against the share of cases flagged. The area beneath is E[ACC]."""
    ax = _prepare_axes(
        ax, xlabel="share of cases flagged", ylabel="accuracy", **_UNIT_LIMITS
    )
    ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    fpr, tpr, _ = downsample_curve(scores.roc_curve())
    share = formulas.compute_share(fpr, tpr, scores.prevalence)
    height = formulas.compute_accuracy(fpr, tpr, scores.prevalence)
    _draw_curve(ax, share, height, ACCURACY, style, shade)
    return ax


def expected_accuracy(
    aucs: Iterable[float] = (0, 0.15, 0.3, 0.5, 0.7, 0.85, 1), *, ax: Axes | None = None
) -> Axes:
    """Draw the mean accuracy at a random threshold against prevalence, a curve per AUC."""
    if not isinstance(aucs, Iterable):
        raise TypeError(f"aucs is {aucs!r}. Pass a list, such as [0.7, 0.9].")
    ax = _prepare_axes(
        ax, xlabel="prevalence p", ylabel="E[ACC]", xlim=(0, 1), ylim=(0.22, 0.8)
    )
    ax.set_yticks([0.25, 0.5, 0.75], ["¼", "½", "¾"], fontsize=13)
    ax.axhline(0.75, **GUIDE)
    ax.text(0.01, 0.762, "the ceiling", color=GREY)
    p = np.linspace(0, 1, 101)
    for auc in validate_proportions("aucs", np.fromiter(aucs, object)):
        curve = np.asarray(formulas.expected_accuracy(auc=auc, prevalence=p))
        ax.plot(
            p, curve, color=ACCURACY, linestyle="-" if auc >= 0.5 else (0, (4, 1.5))
        )
        ax.text(
            0.5,
            curve[50] + 0.007,
            f"AUC {auc:g}",
            ha="center",
            va="bottom",
            color=_get_ink_color(ax),
        )
    return ax


def accuracy_band(prevalence: float, *, ax: Axes | None = None) -> Axes:
    """Draw the range of best accuracies that each AUC allows."""
    prevalence = validate_proportion("prevalence", prevalence)
    ax = _prepare_axes(
        ax, xlabel="AUC", ylabel="best accuracy", xlim=(0.5, 1), ylim=(0.48, 1.01)
    )
    auc = 1 - np.linspace(0, 1, 200) ** 2  # dense near 1, where the band turns sharply
    low, high = formulas.accuracy_bounds(auc=auc, prevalence=prevalence)
    ax.fill_between(auc, low, high, color=ACCURACY, **SHADE)
    ax.plot(auc, low, auc, high, color=ACCURACY, linewidth=1)
    return ax


def pair_grid(sample: ScoreSample, *, ax: Axes | None = None) -> Axes:
    """Draw a cell for each positive–negative pair, under the ROC curve if the pair is won.

    Blocks of tied pairs are outlined. Takes at most 10,000 pairs, and no weights.
    """
    if not isinstance(sample, ScoreSample):
        raise TypeError("plot.pair_grid takes a ScoreSample, such as model.sample(20).")
    if sample.sample_weight is not None:
        raise ValueError(
            "sample has weights, which the grid cannot draw. Use plot.roc."
        )
    n1, n0 = len(sample.pos), len(sample.neg)
    if n1 * n0 > MAX_PAIRS:
        raise ValueError(
            f"sample has {n1 * n0:,} pairs, and the grid draws at most {MAX_PAIRS:,}. "
            "Use plot.roc(sample, shade=True), which shades the same area."
        )
    ax = roc(sample, shade=True, ax=ax)
    ax.set(xlabel="negatives, highest first", ylabel="positives, highest first")
    ax.set(
        xticks=[], yticks=[], xlim=(-0.005, 1.005), ylim=(-0.005, 1.005), frame_on=False
    )
    ax.xaxis.label.set_color(NEGATIVE)
    ax.yaxis.label.set_color(POSITIVE)
    next(line for line in ax.lines if line.get_gid() == "diagonal").remove()
    lines: dict[str, Any] = {"color": GREY, "linewidth": min(0.6, 8 / max(n1, n0))}
    ax.hlines(np.linspace(0, 1, n1 + 1), 0, 1, **lines)
    ax.vlines(np.linspace(0, 1, n0 + 1), 0, 1, **lines)
    x, y, _ = sample.roc_curve()
    blocks = [
        [(x[k], y[k]), (x[k + 1], y[k]), (x[k + 1], y[k + 1]), (x[k], y[k + 1])]
        for k in np.flatnonzero(np.diff(x) * np.diff(y))
    ]
    ink = _get_ink_color(ax)
    ax.add_collection(
        PolyCollection(blocks, facecolor=to_rgba(ink, 0.12), edgecolor=ink)
    )
    return ax


def _get_ink_color(ax: Axes) -> str:
    """Return ``INK``, or its inverse on a dark background."""
    *rgb, alpha = to_rgba(ax.get_facecolor())
    return "#DDDDDD" if max(rgb) < 0.5 < alpha else INK


def _prepare_axes(ax: Axes | None, **settings: Any) -> Axes:
    if ax is None:
        ax = pyplot.subplots(layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax is a {type(ax).__name__}. Pass one Axes, such as panel().")
    ax.spines[["top", "right"]].set_visible(False)
    ax.set(**settings)
    return ax


def _draw_curve(
    ax: Axes, x: Array, y: Array, color: str, style: dict[str, Any], shade: bool = False
) -> None:
    style = normalize_kwargs(style, Line2D)
    if "color" not in style:
        index = sum(line.get_gid() == "curve" for line in ax.lines)
        line_styles = ["-", "--", ":", "-."]
        style = {
            "color": [color, _get_ink_color(ax), GREY][index % 3],
            "linestyle": line_styles[index % 4],
            **style,
        }
    (line,) = ax.plot(x, y, **{"linewidth": 2, "gid": "curve", **style})
    if shade:
        ax.fill_between(x, y, color=line.get_color(), **SHADE)


def _choose_score_grid(scores: Scores, step_count: int) -> Array:
    """Return even steps over both classes, excluding far tails and outliers."""
    fpr, tpr, thresholds = scores.roc_curve()
    # The most that either class has at or beyond each score, on its smaller side.
    above, below = np.maximum(fpr, tpr)[1:], 1 - np.minimum(fpr, tpr)[:-1]
    t, tail = thresholds[1:].astype(float), np.minimum(above, below)
    t, tail = t[np.isfinite(t)], tail[np.isfinite(t)]
    if len(t) > 2:
        middle = t[tail >= min(0.25, tail.max())]
        gap = np.quantile(-np.diff(t), 0.5, method="lower")
        width = np.ptp(middle) or gap * len(t)  # if most scores tie, use the others
        distance = abs(t - t.clip(middle.min(), middle.max()))
        is_near = (tail >= 0.001) & (distance <= 3 * width)
        is_cluster = (tail >= 0.05) & (distance <= 200 * width)
        t = t[is_near | is_cluster]
    low, high = (t.min(), t.max()) if t.size else (0, 0)
    margin = (high - low) / 25 or max(1, abs(high) / 25)
    return np.linspace(low - margin, high + margin, step_count + 1)
