"""The markup of panels and sliders. Styles are inline, since a notebook has no style sheet."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import read_text

from matplotlib.axes import Axes

from ._export import encode_svg_url
from ._panels import get_figure

# Python renders every frame, so this handler only chooses which ones are visible.
_INPUT_HANDLER = read_text(__name__, "_select_frame.js", encoding="utf-8").strip()


def render_row(axes: Sequence[Axes], contents: Sequence[str]) -> str:
    """Lay out one cell for each Axes, wrapping on a narrow screen."""
    cells = ""
    for ax, content in zip(axes, contents, strict=True):
        points = 72 * get_figure(ax).get_figwidth()
        cells += (
            f'\n<div class="aucnotes-panel" style="--points:{points:.0f}px;position:relative;'
            f'flex:1 1 {points:.0f}px;max-width:{1.45 * points:.0f}px">{content}</div>'
        )
    return (
        '<div class="aucnotes-panels" style="display:flex;flex-wrap:wrap;gap:8px;'
        f'justify-content:center;align-items:center;width:100%">{cells}</div>'
    )


def render_image(ax: Axes, alt: str) -> str:
    url = encode_svg_url(get_figure(ax))
    return f"""<img alt="{escape(alt)}" style="display:block;width:100%" src='{url}'>"""


def render_layer(ax: Axes, frame_attributes: str, is_initial: bool) -> str:
    """Render a transparent image that overlays the static one."""
    url = encode_svg_url(get_figure(ax), transparent=True)
    style = "position:absolute;left:0;top:0;width:100%"
    if not is_initial:  # parsing hundreds of hidden SVGs delays a page by seconds
        frame_attributes += ' loading="lazy"'
    return f"""\n<img {frame_attributes} alt="" style="{style}" src='{url}'>"""


def render_frame_attributes(stops: dict[int, int], is_initial: bool) -> str:
    """Mark an element as visible when each dial index is at its stop index."""
    key = " ".join(f"{dial}:{stop}" for dial, stop in stops.items())
    return f'data-frame="{key}" {"data-opening" if is_initial else "hidden"}'


def render_control(label: str, stop_count: int, initial_stop: int, text: str) -> str:
    # Without data-lm-suppress-shortcuts, JupyterLab intercepts the arrow keys.
    return (
        '<label style="display:flex;gap:1em;align-items:center;justify-content:center">'
        f'<b style="min-width:5.5em;font-weight:normal">{escape(label)}</b>'
        f'<input type="range" min="0" max="{stop_count - 1}" '
        f'value="{initial_stop}" aria-valuetext="{escape(text)}" autocomplete="off" '
        f'data-lm-suppress-shortcuts="true" oninput="{escape(_INPUT_HANDLER)}" '
        'style="flex:1;min-width:0;max-width:24em;height:2.75em"></label>'
    )


def render_slider(row: str, controls: Iterable[str], read_outs: str) -> str:
    return (
        f'<div class="aucnotes-slider">{row}\n'
        f'<div class="aucnotes-control" style="text-align:center">{"".join(controls)}'
        f"{read_outs}</div></div>"
    )


def render_read_outs(read_outs: dict[str, str], initial_text: str) -> str:
    """Render the text of every frame. ``read_outs`` maps a frame's attributes to it."""
    spans = "".join(
        f"<span {key}>{escape(text)}</span>" for key, text in read_outs.items()
    )
    caption, _, body = initial_text.partition("\n")
    if "\t" in caption or "\t" not in body:
        return f'<div style="white-space:pre-line">{spans}</div>'
    if len({re.sub(r"[^\t\n]", "", text) for text in read_outs.values()}) > 1:
        raise ValueError("A read-out with tabs needs the same rows at every stop.")
    # The input handler fills one table: a table per frame would multiply the page's size.
    return f'<div style="display:none">{spans}</div>{_render_table(initial_text)}'


def _render_table(text: str) -> str:
    """Render the first line as a caption, and each other as a row of tab-separated cells."""
    caption, *lines = escape(text).split("\n")
    rows = ""
    for line in lines:
        header, *cells = line.split("\t")
        rows += f'<tr><th scope="row">{header}</th>'
        rows += "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"
    return f'<table style="margin:auto"><caption>{caption}</caption>{rows}</table>'


def render_details(text: str) -> str:
    summary = "<summary>Show the output</summary>"
    return f"<details>{summary}<pre>{escape(text)}</pre></details>"
