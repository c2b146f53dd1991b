"""Sliders: every frame is rendered in advance, as a layer over the static panels."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import product
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from . import _export, _html
from ._panels import get_figure, validate_panels
from ._picture import Picture


class Dial(NamedTuple):
    """One of the controls of :func:`sliders`."""

    label: str  #: The name shown beside the control.
    values: Sequence[float]  #: Its stops.
    start: float  #: It opens at the stop nearest to this.
    draw: Callable[[float], object]  #: Adds the parts that depend on this value alone.


def slider(
    *axes: Axes,
    draw: Callable[[float], str],
    values: Iterable[float],
    start: float,
    label: str,
    alt: str | Sequence[str],
) -> Picture:
    """Return the panels with a slider. What is already drawn on them stays still.

    :param draw: Adds the moving parts for one value, and returns a line to read out.
    :param values: The slider's stops.
    :param start: The picture opens, and is saved, at the stop nearest to this.
    """
    dial = Dial(label, list(values), start, lambda value: None)
    return sliders(*axes, dials=[dial], read_out=draw, alt=alt)


def sliders(
    *axes: Axes,
    dials: Sequence[Dial],
    read_out: Callable[..., str],
    alt: str | Sequence[str],
) -> Picture:
    """Like :func:`slider`, with several controls.

    :param read_out: Takes a value of each dial and returns a line to read out. It may
        also draw the parts that depend on several dials; those are stored once for
        every combination of stops. If the lines after the first hold tabs, they are
        shown as a table under that caption, and every stop must give the same rows.
    """
    alt_texts = validate_panels(axes, alt)
    if not dials or not all(len(dial.values) for dial in dials):
        raise ValueError("dials or values is empty. Give a slider at least one stop.")
    images = {
        ax: _html.render_image(ax, text)
        for ax, text in zip(axes, alt_texts, strict=True)
    }
    initial_stops = dict(enumerate(map(_find_initial_stop, dials)))
    initial_artists: list[tuple[Axes, Artist]] = []

    def render_frame[T](stops: dict[int, int], draw: Callable[..., T]) -> tuple[str, T]:
        """Add the layers that ``draw`` makes; return their attributes and its result."""
        is_initial = stops.items() <= initial_stops.items()
        attributes = _html.render_frame_attributes(stops, is_initial)
        with _track_new_artists(axes) as get_new_artists:
            result = draw(*(dials[index].values[stop] for index, stop in stops.items()))
            artists = get_new_artists()
            for ax in dict(artists):
                images[ax] += _html.render_layer(ax, attributes, is_initial)
        if is_initial:
            initial_artists.extend(artists)
        return attributes, result

    read_outs = {}
    with _hide_static_artists(axes):
        for index, dial in enumerate(dials):
            for stop in range(len(dial.values)):
                render_frame({index: stop}, dial.draw)
        for stops in product(*(range(len(dial.values)) for dial in dials)):
            attributes, text = render_frame(dict(enumerate(stops)), read_out)
            if not isinstance(text, str):
                raise TypeError(f"draw or read_out returned {text!r}. Return a str.")
            read_outs[attributes] = text

    text = read_outs[_html.render_frame_attributes(initial_stops, is_initial=True)]
    controls = [
        _html.render_control(dial.label, len(dial.values), initial_stops[index], text)
        for index, dial in enumerate(dials)
    ]
    row = _html.render_row(axes, list(images.values()))
    html = _html.render_slider(row, controls, _html.render_read_outs(read_outs, text))
    words = text.replace("\t", ": ")
    return Picture(html, " ".join(alt_texts), axes, words, initial_artists)


def _find_initial_stop(dial: Dial) -> int:
    distances = [abs(value - dial.start) for value in dial.values]
    return distances.index(min(distances))


@contextmanager
def _hide_static_artists(axes: Sequence[Axes]) -> Iterator[None]:
    """Hide what is drawn and freeze the layout and the limits; restore all on exit."""
    with ExitStack() as cleanup:
        for ax in axes:
            for artist in ax.get_children():
                cleanup.callback(artist.set_visible, artist.get_visible())
                artist.set_visible(False)
            cleanup.enter_context(_export.freeze_layout(get_figure(ax)))
            cleanup.callback(ax.dataLim.set, ax.dataLim.frozen())
            cleanup.callback(ax.set_xlim, ax.get_xlim(), auto=ax.get_autoscalex_on())
            cleanup.callback(ax.set_ylim, ax.get_ylim(), auto=ax.get_autoscaley_on())
            cleanup.callback(ax.title.set_text, ax.get_title())
            cleanup.callback(setattr, ax, "legend_", ax.get_legend())
            ax.autoscale(False)
        yield


@contextmanager
def _track_new_artists(
    axes: Sequence[Axes],
) -> Iterator[Callable[[], list[tuple[Axes, Artist]]]]:
    """Yield a function that lists the artists added since entry; remove them on exit."""
    existing = {artist for ax in axes for artist in ax.get_children()}

    def get_new_artists() -> list[tuple[Axes, Artist]]:
        pairs = ((ax, artist) for ax in axes for artist in ax.get_children())
        return [(ax, artist) for ax, artist in pairs if artist not in existing]

    try:
        yield get_new_artists
    finally:
        for _, artist in get_new_artists():
            artist.remove()
