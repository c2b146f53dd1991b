import base64

import numpy as np
import pytest

from aucnotes.figures import panel, show, slider
from tools.notebooks.figure_comparison import describe_difference
from tools.notebooks.figure_markup import strip_slider


def make_bundle(picture):
    png = base64.b64encode(picture._repr_png_())
    return {"text/html": picture._repr_html_(), "image/png": png}


def render_parabola(scale=1, title="A title", width=4.6):
    ax, x = panel(width), np.linspace(0, 1, 200)
    ax.plot(x, scale * x * (1 - x))
    ax.set(ylim=(0, 0.3), title=title)
    return make_bundle(show(ax, alt="A parabola."))


def render_slider(readout):
    options = {"values": [0, 1], "start": 0, "label": "x", "alt": "Empty axes."}
    return make_bundle(slider(panel(), draw=readout.format, **options))


def test_rounding_error_is_tolerated():
    assert describe_difference(render_parabola(1 + 1e-4), render_parabola()) == ""


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scale": 0.98}, "pixels differ"),
        ({"title": "A title."}, "'A title.'"),
        ({"title": '"1.2345" & #3%'}, "1.2345"),
        ({"width": 4.5}, "shape"),
    ],
)
def test_a_visible_change_is_reported(change, message):
    assert message in describe_difference(render_parabola(**change), render_parabola())


def test_a_stripped_slider_is_compared_by_its_initial_frame():
    stored = render_slider("x = {}")
    stored["text/html"] = strip_slider(stored["text/html"])
    assert "x = 1" not in stored["text/html"]
    assert describe_difference(render_slider("x = {}"), stored) == ""
    assert "'y = 0'" in describe_difference(render_slider("y = {}"), stored)
