"""A panel is an Axes in a figure of its own, so that a page can lay it out."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator


def panel(width: float = 4.6, height: float = 3.1) -> Axes:
    """Return the Axes of a new figure. Up to 4.6 inches wide, it is legible on a phone."""
    ax = Figure(figsize=(width, height), layout="constrained").subplots()
    ax.spines[["top", "right"]].set_visible(False)
    ax.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5]))
    ax.set_title = partial(ax.set_title, fontsize="medium")  # type: ignore[method-assign]
    return ax


def panels(count: int, height: float | None = None) -> list[Axes]:
    """Return several Axes, to be shown side by side where there is room."""
    width = 3.2 if count < 3 else 2.5
    return [panel(width, height or width - 0.2) for _ in range(count)]


def get_figure(ax: Axes) -> Figure:
    return cast(Figure, ax.get_figure(root=True))


def validate_panels(axes: Sequence[Axes], alt: str | Sequence[str]) -> Sequence[str]:
    """Check that each Axes has its own figure and alt text; return the alt texts."""
    if not axes or not all(isinstance(ax, Axes) for ax in axes):
        raise TypeError("Pass one or more Axes, unpacked: show(*panels(2), alt=...).")
    if len(set(map(get_figure, axes))) < len(axes):
        raise ValueError("Two Axes share a figure. Pass one to show the whole figure.")
    alt_texts = [alt] if isinstance(alt, str) else alt
    if len(alt_texts) != len(axes):
        raise ValueError(f"alt needs {len(axes)} descriptions, one for each panel.")
    return alt_texts
