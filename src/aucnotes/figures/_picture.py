"""Static outputs, and the object that a notebook displays."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from os import PathLike

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import _export, _html
from ._panels import get_figure, validate_panels


@dataclass(frozen=True, repr=False)
class Picture:
    """What :func:`show` and :func:`slider` return. A notebook gets it as HTML and PNG."""

    html: str
    alt: str
    axes: Sequence[Axes] = ()
    words: str = ""
    opening_frame: Sequence[tuple[Axes, Artist]] = ()

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file in the format of its extension: .png, .pdf or .svg."""
        with self._compose_figure() as figure:
            _export.save_figure(figure, path)

    @contextmanager
    def _compose_figure(self) -> Iterator[Figure]:
        with ExitStack() as cleanup:
            for ax, artist in self.opening_frame:
                cleanup.callback(ax.add_artist(artist).remove)
            yield _export.compose_figure(list(map(get_figure, self.axes)), self.words)

    def __repr__(self) -> str:
        return self.alt

    def _repr_html_(self) -> str:
        return self.html

    def _repr_png_(self) -> bytes | None:
        if not self.axes:
            return None
        with self._compose_figure() as figure:
            return _export.encode_png(figure)


def show(*axes: Axes, alt: str | Sequence[str]) -> Picture:
    """Return the panels as one picture. ``alt`` describes each, for screen readers."""
    alt_texts = validate_panels(axes, alt)
    images = list(map(_html.render_image, axes, alt_texts, strict=True))
    return Picture(_html.render_row(axes, images), " ".join(alt_texts), axes)


def folded(*lines: object) -> Picture:
    """Return lines of output that stay collapsed until the reader expands them."""
    text = "\n".join(map(str, lines))
    return Picture(_html.render_details(text), text)
