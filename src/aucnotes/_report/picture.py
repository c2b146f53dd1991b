"""The figure and the HTML of a report."""

from html import escape

import numpy as np
from matplotlib.axes import Axes

from .. import figures, plot
from ..formulas import compute_precision
from .formatting import format_share
from .summary import Summary
from .text import Row


def make_picture(
    summary: Summary, rows: list[Row], notes: list[str], text: str
) -> figures.Picture:
    left, right = figures.panels(2)
    _draw_roc(summary, left)
    _draw_precision_recall(summary, right)
    alt = [
        "The ROC curve, with a dot at the threshold.",
        "Precision against recall, with a dot at the threshold and a dashed line at "
        "the prevalence.",
    ]
    figure = figures.show(left, right, alt=alt)
    table = "".join(
        f'<tr><th scope="row" style="text-align:left">{label}</th>'
        f'<td style="text-align:left">{escape(value)}</td></tr>\n'
        for label, value in rows
    )
    paragraphs = "".join(f"<p><b>Note:</b> {escape(note)}</p>" for note in notes)
    # The two classes stop Jupyter from reading dollar signs in a label as TeX.
    html = (
        '<div class="aucnotes-report tex2jax_ignore mathjax_ignore">'
        f"<table>{table}</table>{paragraphs}{figure.html}</div>"
    )
    return figures.Picture(html, figure.alt, figure.axes, words=text)


def _draw_roc(summary: Summary, ax: Axes) -> None:
    (fpr, tpr, _), point = summary.curve, summary.selection.point
    plot.roc_space(ax=ax).set_title(f"AUC = {format_share(summary.interval.auc)}")
    ax.plot(fpr, tpr, color=plot.AUC, linewidth=2)
    ax.fill_between(fpr, tpr, color=plot.AUC, **plot.SHADE)
    _draw_marker(ax, point.fpr, point.tpr)


def _draw_precision_recall(summary: Summary, ax: Axes) -> None:
    (fpr, tpr, _), point = summary.curve, summary.selection.point
    prevalence = summary.request.cost_function.prevalence
    # A straight ROC segment is curved here, so interpolate before converting.
    distance = fpr + tpr
    grid = np.union1d(distance, np.linspace(0, 2, 201))
    fpr, tpr = np.interp(grid, distance, fpr), np.interp(grid, distance, tpr)
    ax.plot(
        tpr, compute_precision(fpr, tpr, prevalence), color=plot.ACCURACY, linewidth=2
    )
    ax.axhline(prevalence, **plot.GUIDE)
    _draw_marker(ax, point.tpr, point.precision)
    ax.set(xlabel="sensitivity (recall)", xlim=(-0.02, 1.02), xticks=[0, 0.5, 1])
    ax.set(
        ylabel="PPV (precision)", ylim=(-0.02, 1.02), yticks=[0, 0.5, 1], aspect="equal"
    )
    ax.set_title(f"At prevalence {format_share(prevalence)}")


def _draw_marker(ax: Axes, x: float, y: float) -> None:
    (marker,) = ax.plot(x, y, **plot.DOT)
    marker.set_color(plot._get_ink_color(ax))
