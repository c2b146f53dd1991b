"""Every slider on the built site: keyboard and touch input, layout, and readouts."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.special import ndtr, ndtri

from tools.notebooks.figure_markup import (
    CONTROLS,
    FRAME,
    HIDDEN_FRAME,
    INITIAL_FRAME,
    PANEL_ROW,
    READOUT,
    SLIDER,
)
from tools.notebooks.files import BOOK_DIRECTORY
from tools.site.pages import SITE_DIRECTORY


def count_sliders(paths):
    """Return the nonzero slider counts of HTML or notebook files, by file stem."""
    pattern = rf'class=\\?"{SLIDER.removeprefix(".")}\b'
    counts = {path.stem: len(re.findall(pattern, path.read_text())) for path in paths}
    return {name: count for name, count in sorted(counts.items()) if count}


SLIDER_COUNTS = count_sliders(SITE_DIRECTORY.glob("book/*.html"))
SMALL_PAGE_PATH = "book/05-three-quarters.html"
MOBILE_WIDTH = 375
MAX_MOBILE_HEIGHT = 600  # a small phone's viewport, below the site's header
IS_UNOBSCURED = """control => {
  const box = control.getBoundingClientRect();
  return [0.02, 0.25, 0.5, 0.75, 0.98].every(fraction =>
    document.elementFromPoint(box.x + fraction * box.width, box.y + box.height / 2) == control);
}"""

# Returns the stops at which no layer is visible, or a visible one has not loaded.
SWEEP_AND_FIND_BLANK_STOPS = """async control => {
  const layers = [...control.closest('.aucnotes-slider').querySelectorAll('img[data-frame]')];
  const blankStops = [];
  for (let stop = 0; stop <= control.max; stop++) {
    control.value = stop;
    control.dispatchEvent(new Event('input'));
    const visible = layers.filter(layer => !layer.hidden);
    if (!visible.length || visible.some(layer => !layer.complete)) blankStops.push(stop);
    await new Promise(requestAnimationFrame);
  }
  return blankStops;
}"""


def wait_for_selected_frame(slider):
    """Wait for the readout of the selected stops, which appears with their layers."""
    stops = slider.get_by_role("slider").evaluate_all(
        "inputs => inputs.map((input, index) => `${index}:${input.value}`)"
    )
    readout = slider.locator(f"{READOUT}[data-frame='{' '.join(stops)}']:not([hidden])")
    readout.wait_for(state="attached")
    return set(stops), readout.text_content()


def assert_control_changes_figure(slider, control):
    panels = slider.locator(PANEL_ROW)
    initial_stop = control.input_value()
    initial_image = panels.screenshot()
    is_at_end = initial_stop == control.get_attribute("max")
    control.press("ArrowLeft" if is_at_end else "ArrowRight")
    wait_for_selected_frame(slider)
    image_after_key = panels.screenshot()
    control.tap(position={"x": 3, "y": 15})
    selected, readout = wait_for_selected_frame(slider)
    image_after_tap = panels.screenshot()
    assert control.input_value() == "0"
    assert initial_image != image_after_key != image_after_tap
    assert initial_stop == "0" or image_after_tap != initial_image

    assert control.get_attribute("aria-valuetext") == readout
    # A table shows the text of the selected readout, and the readouts are not displayed.
    cell_texts = slider.locator("caption, th, td").all_inner_texts()
    assert not cell_texts or cell_texts == re.split("[\t\n]", readout)
    frames = slider.locator(f"img{FRAME}" if cell_texts else FRAME)
    for key, is_visible in frames.evaluate_all(
        "frames => frames.map(frame => [frame.dataset.frame, frame.checkVisibility()])"
    ):
        assert is_visible == (set(key.split()) <= selected), key


def assert_control_is_unobscured(page, slider, control):
    page.evaluate("document.querySelector('#pst-back-to-top').style.display = 'block'")
    for viewport_y in 400, 735:
        page.evaluate(
            "top => scrollBy({top, behavior: 'instant'})",
            control.bounding_box()["y"] - viewport_y,
        )
        assert control.evaluate(IS_UNOBSCURED)
        panels = slider.locator(PANEL_ROW).bounding_box()
        assert panels["y"] + panels["height"] <= control.bounding_box()["y"] + 1


def test_the_site_has_every_slider_of_the_notebooks():
    assert SLIDER_COUNTS == count_sliders(BOOK_DIRECTORY.glob("*.ipynb")) != {}


@pytest.mark.parametrize("width", [1280, MOBILE_WIDTH])
@pytest.mark.parametrize("page_name", SLIDER_COUNTS)
def test_each_control_responds_to_keyboard_and_touch(visit_page, page_name, width):
    with visit_page(f"book/{page_name}.html", width, has_touch=True) as page:
        sliders = page.locator(SLIDER).all()
        assert len(sliders) == SLIDER_COUNTS[page_name]
        for slider in sliders:
            controls = slider.get_by_role("slider").all()
            assert controls
            for control in controls:
                assert_control_changes_figure(slider, control)
                assert_control_is_unobscured(page, slider, control)
            if width == MOBILE_WIDTH:
                assert slider.bounding_box()["height"] <= MAX_MOBILE_HEIGHT
        assert page.errors == []


def test_hidden_layers_load_on_demand_without_flicker(visit_page):
    with visit_page("book/04-random-threshold.html") as page:
        are_loaded = page.locator(f"img{HIDDEN_FRAME}").evaluate_all(
            "layers => layers.map(layer => layer.complete)"
        )
        assert are_loaded and not any(are_loaded)
        slider = page.locator(SLIDER).first
        control = slider.get_by_role("slider").first
        assert control.evaluate(SWEEP_AND_FIND_BLANK_STOPS) == []
        wait_for_selected_frame(slider)


def test_the_initial_frame_shows_without_scripts(visit_page):
    with visit_page(SMALL_PAGE_PATH, java_script_enabled=False) as page:
        visible_count = page.locator(f"{FRAME}:visible").count()
        assert visible_count == page.locator(f"{INITIAL_FRAME}:visible").count()
        assert visible_count == page.locator(INITIAL_FRAME).count() > 1
        assert page.locator("mjx-math").first.is_visible()


def perform_swipe(page, control, offset_x, offset_y):
    """Touch the start of the control's track, and move by the offsets in pixels."""
    control.evaluate("c => c.scrollIntoView({block: 'center', behavior: 'instant'})")
    box = control.bounding_box()
    x, y = box["x"] + 10, box["y"] + box["height"] / 2
    session = page.context.new_cdp_session(page)
    for step, event_type in enumerate(["touchStart", *5 * ["touchMove"], "touchEnd"]):
        point = {"x": x + offset_x * step / 5, "y": y + offset_y * step / 5}
        points = [] if event_type == "touchEnd" else [point]
        session.send(
            "Input.dispatchTouchEvent", {"type": event_type, "touchPoints": points}
        )


def test_a_swipe_moves_a_slider_only_if_it_is_horizontal(visit_page):
    with visit_page(SMALL_PAGE_PATH, MOBILE_WIDTH, has_touch=True) as page:
        control = page.get_by_role("slider").first
        perform_swipe(page, control, control.bounding_box()["width"], 10)
        last_stop = control.get_attribute("max")
        expect(control).to_have_value(last_stop)
        _, readout = wait_for_selected_frame(page.locator(SLIDER).first)

        scroll_y = page.evaluate("scrollY")
        perform_swipe(page, control, 10, -150)
        page.wait_for_function("y => scrollY > y + 50", arg=scroll_y)
        assert control.input_value() == last_stop
        assert control.get_attribute("aria-valuetext") == readout


def test_a_reader_looks_up_an_auc_and_a_prevalence(visit_page):
    with visit_page("index.html", 320) as page:
        page.locator("article").get_by_role("link", name="Look it up").first.click()
        table = page.get_by_role("table")
        expect(table).to_have_accessible_name("AUC 0.80, prevalence 10%")
        expect(table.get_by_role("row", name="Best")).to_contain_text("0.900 to 0.980")
        auc, prevalence = page.get_by_role("slider").all()
        auc.fill("54")
        prevalence.fill("7")
        expect(table).to_have_accessible_name("AUC 0.995, prevalence 0.1%")
        cell = table.get_by_role("row", name="recall 0.5").get_by_role("cell")
        assert cell.inner_text() == "4.77% to 100%"
        assert page.locator(f"img{FRAME}:visible").count() == 4

        auc.press("End")
        prevalence.press("Home")
        expect(table).to_have_accessible_name("AUC 0.9999, prevalence 0.01%")
        assert table.evaluate("t => t.offsetWidth <= t.parentElement.offsetWidth")


def compute_threshold_readout(t):
    tpr, fpr = ndtr(1.5 - t), ndtr(-t)
    return tpr, fpr, 0.4 * tpr + 0.6 * (1 - fpr), 0.4


def compute_prevalence_readout(p):
    t, auc = 0.75 + np.log((1 - p) / p) / 1.5, ndtr(1.5 / 2**0.5)
    mean = (p**2 + (1 - p) ** 2) / 2 + 2 * p * (1 - p) * auc
    return t, p * ndtr(1.5 - t) + (1 - p) * ndtr(t), mean, auc


def compute_band_readout(auc, p=212 / 569):
    return 1 - min(p, (2 * p * (1 - p) * (1 - auc)) ** 0.5), 1 - p + p * auc, 212, 569


def compute_precision_readout(p):
    fpr = ndtr(-(2**0.5) * ndtri(0.93))
    return 100 / (1 + (1 - p) * fpr / (p / 2)), 0.93, 0.5, fpr


@pytest.mark.parametrize(
    ("chapter", "slider_index", "compute_expected"),
    [
        ("01-roc-curve", -1, compute_threshold_readout),
        ("02-probability", 0, lambda d: (ndtr(d / 2**0.5), ndtr(d / 2**0.5), 1)),
        ("05-three-quarters", 0, lambda p: (0.5 - p * (1 - p), 0.5 + p * (1 - p), 1)),
        ("07-best-accuracy", 0, compute_prevalence_readout),
        ("07-best-accuracy", 1, compute_band_readout),
        ("10-precision", 0, compute_precision_readout),
    ],
)
def test_each_readout_is_right_for_the_value_it_prints(
    parse_built_page, chapter, slider_index, compute_expected
):
    control = parse_built_page(f"book/{chapter}.html").select(CONTROLS)[slider_index]
    assert len(readouts := control.select(READOUT)) > 8
    for readout in readouts:
        assert "Fixed: " in readout.text
        value, *printed = re.findall(r"-?\d+(?:\.\d+)?", readout.text)
        for text, expected in zip(printed, compute_expected(float(value)), strict=True):
            resolution = 10.0 ** -len(text.partition(".")[2])
            assert abs(float(text) - expected) <= 0.5001 * resolution, readout.text
