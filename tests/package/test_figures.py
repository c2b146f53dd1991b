import difflib
from urllib.parse import unquote

import numpy as np
import pytest
from bs4 import BeautifulSoup
from matplotlib.figure import Figure
from PIL import Image
from pypdf import PdfReader

from aucnotes.figures import Dial, folded, panel, panels, show, slider, sliders


def draw_parabola(title="A title"):
    ax, x = panel(), np.linspace(0, 1, 200)
    ax.plot(x, x * (1 - x))
    ax.set(ylim=(0, 0.3), title=title)
    return show(ax, alt="A parabola.")


def make_band_slider(ax):
    def draw(x):
        ax.axvspan(x - 0.1, x + 9, color="red")
        return f"x < {x}"

    values = [0.2, 0.5, 0.8]
    return slider(ax, draw=draw, values=values, start=0.45, label="x", alt="A band.")


def test_panels_are_saved_side_by_side_in_each_format(tmp_path):
    left, right = panels(2)
    left.set(facecolor="red", title="West")
    right.set(facecolor="blue", title="East")
    picture = show(left, right, alt=["Red.", "Blue."])
    for extension in "png", "pdf", "svg":
        picture.save(tmp_path / f"both.{extension}")
    image = Image.open(tmp_path / "both.png").convert("RGB")
    assert image.size == (1280, 600)
    assert image.getpixel((320, 300)) == (255, 0, 0)
    assert image.getpixel((960, 300)) == (0, 0, 255)
    text = PdfReader(tmp_path / "both.pdf").pages[0].extract_text()
    assert "West" in text and "East" in text
    assert "#0000ff" in (tmp_path / "both.svg").read_text("utf-8")
    assert show(left, right, alt=["Red.", "Blue."]).html == picture.html


def test_a_small_change_is_a_small_diff():
    old, new = (
        draw_parabola(title=text).html.splitlines() for text in ("A title", "A tilde")
    )
    changed = [line for line in difflib.ndiff(old, new) if line[0] in "+-"]
    assert len(changed) == 2 and len("".join(changed)) < 600


def test_slider_opens_on_one_frame_and_is_reproducible():
    html = make_band_slider(panel()).html
    assert html == make_band_slider(panel()).html
    assert '<span data-frame="0:1" data-opening>x &lt; 0.5</span>' in html
    assert html.count('" hidden') == 4


def test_slider_is_saved_at_its_opening_frame(tmp_path):
    make_band_slider(panel()).save(tmp_path / "band.png")
    red = np.all(
        np.array(Image.open(tmp_path / "band.png")) == (255, 0, 0, 255), axis=2
    )
    assert red.any(axis=0).mean() == pytest.approx(0.6 * 0.9, abs=0.03)


@pytest.mark.parametrize("fails", [False, True])
def test_slider_restores_the_axes(fails):
    ax = panel()
    ax.plot([0, 1], [0, 1])
    before = show(ax, alt="A line.").html
    if fails:
        with pytest.raises(ZeroDivisionError):
            slider(
                ax,
                draw=lambda x: (ax.plot(5, 5), 1 / x),
                values=[0],
                start=0,
                label="",
                alt="",
            )
    else:
        make_band_slider(ax)._repr_png_()
    assert show(ax, alt="A line.").html == before
    ax.plot([2, 3], [0, 1])
    assert ax.get_xlim() == pytest.approx((-0.15, 3.15))


def test_two_dials_have_separate_layers_and_a_joint_read_out():
    ax = panel()
    dials = [Dial("a", [1, 2, 3], 2, ax.axvline), Dial("b", [5, 7], 7, ax.axhline)]
    html = sliders(ax, dials=dials, read_out=lambda a, b: f"{a * b}", alt="Lines.").html
    soup = BeautifulSoup(html, "html.parser")
    assert len(soup.select("img[data-frame]")) == 5
    assert [span.text for span in soup.select("span")] == [
        "5",
        "7",
        "10",
        "14",
        "15",
        "21",
    ]
    assert soup.select_one("span[data-opening]").text == "14"


def make_text_slider(texts):
    indices = range(len(texts))
    return slider(
        panel(), draw=texts.__getitem__, values=indices, start=1, label="x", alt=""
    )


def test_a_read_out_with_tabs_is_one_table_of_text():
    picture = make_text_slider(["A\nb\tc\td", "<i>\n<u>\t&amp;\t</td>"])
    (table,) = BeautifulSoup(picture.html, "html.parser").select("table")
    cells = [(cell.name, cell.text) for cell in table.select("caption, tr > *")]
    assert cells == [
        ("caption", "<i>"),
        ("th", "<u>"),
        ("td", "&amp;"),
        ("td", "</td>"),
    ]
    assert picture._repr_png_()


def test_text_stays_text():
    text = """<b title='x'>"1.2345" & #3%</b>"""
    for picture in folded(text), show(panel().set_title(text).axes, alt=text):
        assert not BeautifulSoup(picture.html, "html.parser").select("b")
    assert "1.2345" in unquote(BeautifulSoup(picture.html, "html.parser").img["src"])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: show(panels(2), alt="x"), "unpacked"),
        (lambda: show(*panels(2), alt="x"), "2 descriptions"),
        (
            lambda: slider(panel(), draw=str, values=[], start=0, label="", alt=""),
            "empty",
        ),
        (lambda: sliders(panel(), dials=[], read_out=str, alt=""), "empty"),
        (lambda: make_text_slider(["A", "A\nb\tc"]), "same rows"),
        (lambda: show(*Figure().subplots(2), alt=["a", "b"]), "share a figure"),
        (
            lambda: slider(panel(), draw=print, values=[1], start=0, label="", alt=""),
            "returned None",
        ),
    ],
)
def test_invalid_arguments_are_named(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_slider_restores_the_title_and_the_legend():
    ax = panel()
    ax.plot([0, 1], label="still")
    legend = ax.set_title("Still").axes.legend()

    def draw(x):
        ax.set_title("Moving").axes.legend()
        return ""

    slider(ax, draw=draw, values=[1, 2], start=1, label="x", alt="A line.")
    assert (ax.get_title(), ax.get_legend()) == ("Still", legend)


def test_a_rasterized_artist_is_saved_at_its_position(tmp_path):
    left, right = panels(2)
    right.fill([0, 1, 1], [0, 0, 1], color="red", rasterized=True)
    show(left, right, alt=["Empty.", "Red."]).save(tmp_path / "both.svg")
    svg = (tmp_path / "both.svg").read_text("utf-8")
    assert (
        "<image" not in svg and "#ff0000" in svg and right.patches[0].get_rasterized()
    )


def test_read_out_draws_a_layer_for_each_combination_on_the_axes_it_uses():
    left, right = panels(2)

    def draw_point(a, b):
        right.plot(a, b, "o")
        return f"{a}, {b}"

    dials = [Dial("a", [1, 2, 3], 2, left.axvline), Dial("b", [5, 7], 7, str)]
    picture = sliders(left, right, dials=dials, read_out=draw_point, alt=["L", "R"])
    cells = BeautifulSoup(picture.html, "html.parser").select(".aucnotes-panel")
    keys = [[img["data-frame"] for img in x.select("[data-frame]")] for x in cells]
    assert keys[0] == ["0:0", "0:1", "0:2"]
    assert keys[1] == [f"0:{a} 1:{b}" for a in range(3) for b in range(2)]
    assert picture.opening_frame[-1][1].get_xydata().tolist() == [[2, 7]]
