"""Encode panels as images: an SVG each for a page, or one composed figure for a file."""

import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext
from io import BytesIO, StringIO
from os import PathLike
from pathlib import Path
from typing import cast
from urllib.parse import quote

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from PIL import Image


def encode_svg_url(panel: Figure, transparent: bool = False) -> str:
    """Return a data URL with an element on each line, so a small change is a small diff."""
    buffer = StringIO()
    fonts = ["DejaVu Sans", "Verdana"]  # equal glyph widths
    with (
        rc_context({"svg.fonttype": "none", "font.sans-serif": fonts}),
        _ignore_missing_glyphs(),
    ):
        panel.savefig(buffer, format="svg", transparent=transparent)
    svg = re.sub(r"(?s)^.*?(?=<svg)|<metadata>.*?</metadata>", "", buffer.getvalue())
    svg = re.sub(r"<[^>]*>", _minify_tag, svg)
    for index, random_id in enumerate(re.findall(r' id="([^"]+)"', svg)):
        svg = svg.replace(random_id, f"n{index}")
    svg = re.sub(r">\s+<(?=/?g>)", "><", svg)
    svg = re.sub(r">\s+<", ">\n<", svg)
    return "data:image/svg+xml," + quote(svg.strip(), safe='\n "=:/;,()')


def _minify_tag(tag: re.Match[str]) -> str:
    text = re.sub(r'^<g id="[^"]*"', "<g", " ".join(tag[0].split()))
    return re.sub(r"(\.\d\d)\d+", r"\1", text)  # 0.01 pt is below screen resolution


def encode_png(figure: Figure) -> bytes:
    """Return a palette PNG, small enough to store in a notebook."""
    original, quantized = BytesIO(), BytesIO()
    with _ignore_missing_glyphs():  # the HTML output beside this one shows them
        figure.savefig(original, format="png", dpi=96)
    source = Image.open(original).convert("RGB")
    image = source.quantize(63, Image.Quantize.FASTOCTREE)
    # Quantization shifts the background colour; restore white as a 64th entry.
    image.putpalette([*(image.getpalette() or []), *[255] * 3 * 64][: 3 * 64])
    image.paste(63, mask=source.convert("L").point(lambda level: 255 * (level == 255)))
    image.save(quantized, "png", optimize=True)
    return quantized.getvalue()


def save_figure(figure: Figure, path: str | PathLike[str]) -> None:
    """Write a file. An SVG keeps its text as text, so the viewer's fonts render it."""
    is_svg = isinstance(path, str | PathLike) and Path(path).suffix.lower() == ".svg"
    with (
        rc_context({"svg.fonttype": "none"}),
        _ignore_missing_glyphs() if is_svg else nullcontext(),
    ):
        figure.savefig(path, dpi=200)


@contextmanager
def _ignore_missing_glyphs() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"Glyph \d+|Matplotlib currently does not")
        yield


def compose_figure(panels: Sequence[Figure], footer: str) -> Figure:
    """Return one figure with the panels in a row, and the footer text beneath them."""
    lines = footer.splitlines()
    footer_height = 0.17 * len(lines)
    row_width = sum(panel.get_figwidth() for panel in panels)
    width = max(row_width, 0.077 * max(map(len, lines), default=0) + 0.2)
    row_height = max((panel.get_figheight() for panel in panels), default=0)
    figure = Figure((width, row_height + footer_height))
    left = (width - row_width) / 2
    for panel in panels:
        figure.add_artist(_EmbeddedFigure(panel, left, footer_height))
        left += panel.get_figwidth()
    text = figure.text(0.5, 0.01, footer, family="monospace", size=9, parse_math=False)
    text.set(ha="center", va="bottom", multialignment="left")
    return figure


@contextmanager
def freeze_layout(panel: Figure) -> Iterator[None]:
    """Disable the layout engine, so that each Axes keeps its last position."""
    engine = panel.get_layout_engine()
    panel.set_layout_engine("none")
    try:
        yield
    finally:
        panel.set_layout_engine(engine)


class _EmbeddedFigure(Artist):
    """A figure drawn inside another, at an offset in inches."""

    def __init__(self, panel: Figure, left: float, bottom: float) -> None:
        super().__init__()
        self.panel, self.offset = panel, (left, bottom)

    def draw(self, renderer: RendererBase) -> None:
        panel, corners = self.panel, self.panel.bbox_inches.get_points()
        with freeze_layout(panel), ExitStack() as cleanup:
            cleanup.callback(panel.set_dpi, panel.dpi)
            cleanup.callback(panel.bbox_inches.set_points, corners)
            panel.set_dpi(cast(float, renderer.points_to_pixels(72)))
            panel.bbox_inches.set_points(corners + self.offset)
            # A rasterized artist, such as a colour bar, would use the outer figure's scale.
            for artist in panel.findobj(Artist.get_rasterized):
                cleanup.callback(artist.set_rasterized, True)
                artist.set_rasterized(False)
            panel.draw(renderer)
