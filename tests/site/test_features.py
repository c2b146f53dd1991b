"""Reader interactions: menus, references, solutions, copying and downloading."""

import os
import re

import nbformat
import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import expect

import aucnotes
from tools.notebooks.files import BOOK_DIRECTORY
from tools.site.pages import SITE_DIRECTORY

CHAPTER_PATH = "book/02-probability.html"


def test_front_page_shows_its_figure_without_scrolling(visit_page):
    with visit_page("index.html") as page:
        box = page.locator("figure img").bounding_box()
        assert box["y"] + box["height"] <= 800


def test_mobile_menu_opens(visit_page):
    with visit_page(CHAPTER_PATH, 375) as page:
        page.locator(".primary-toggle:visible").click()
        page.locator("dialog[open]").get_by_role("link", name="Counting pairs").click()
        page.wait_for_url("**/03-counting-pairs.html")
        assert page.errors == []


def test_the_contents_dialog_closes_after_a_click(visit_page):
    with visit_page(CHAPTER_PATH, 375) as page:
        page.locator(".secondary-toggle:visible").click()
        page.locator("dialog[open]").get_by_role("link", name="Where it fails").click()
        expect(page.locator("dialog[open]")).to_have_count(0)
        expect(page.locator("#where-it-fails > h2")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["look-up", "notation"])
def test_the_sidebar_shows_the_search_button_and_the_current_page(visit_page, name):
    with visit_page(f"book/{name}.html") as page:
        expect(page.locator(".bd-sidebar-primary a.current")).to_be_in_viewport()
        button = page.locator(".bd-sidebar-primary .search-button-field")
        expect(button).to_be_in_viewport(ratio=1)


def test_header_buttons_meet_the_minimum_touch_target_size(visit_page):
    with visit_page(CHAPTER_PATH, 320) as page:
        boxes = [
            button.bounding_box()
            for button in page.locator(".bd-header-article .btn:visible").all()
        ]
        assert len(boxes) >= 5
        assert all(min(box["width"], box["height"]) >= 44 for box in boxes)
        assert max(box["x"] + box["width"] for box in boxes) <= 320


def test_a_reference_opens_the_item_itself(visit_page):
    with visit_page("book/04-random-threshold.html") as page:
        page.get_by_role("link", name="(1.2)").first.click()
        expect(page.locator(":target .eqno")).to_have_text("(1.2)")


def test_a_formula_breaks_only_where_the_screen_is_too_narrow(visit_page):
    for width, line_count in (1280, 1), (320, 2):
        with visit_page("book/07-best-accuracy.html", width) as page:
            height = page.locator("#equation-7-1 > div").bounding_box()["height"]
            assert round(height / 28) == line_count


def test_solutions_are_collapsed_with_their_code(visit_page):
    with visit_page(CHAPTER_PATH) as page:
        solution = page.locator("section > details").first
        output = solution.get_by_text("AUC 0.8413")
        assert not output.is_visible()
        solution.locator("summary").click()
        assert output.is_visible()


def test_copying_an_example_omits_prompts_and_output(visit_page):
    with visit_page(
        "book/api.html", permissions=("clipboard-read", "clipboard-write")
    ) as page:
        page.locator("[id='aucnotes.roc_auc'] + dd .copybtn").dispatch_event("click")
        clipboard_text = page.evaluate("navigator.clipboard.readText()")
    assert clipboard_text.splitlines() == [
        "from aucnotes import roc_auc",
        "roc_auc([0, 1, 0, 1], [1, 2, 2, 3])",
    ]


def test_the_api_page_gives_each_name_its_source_and_its_proof(parse_built_page):
    page = parse_built_page("book/api.html")
    proof_rows = " ".join(
        row.text for row in page.select("tr:has(a[href^='0'], a[href^='1'])")
    )
    for name in aucnotes.__all__:
        assert page.find(id=f"aucnotes.{name}").select(".viewcode-link"), name
        assert name[0].isupper() or name in proof_rows, name
    chapter_sources = "".join(
        path.read_text("utf-8") for path in BOOK_DIRECTORY.glob("*.ipynb")
    )
    for name in set(re.findall(r"\bplot\.(\w+)", chapter_sources)):
        assert page.find(id=f"aucnotes.plot.{name}"), name


def test_chapter_downloads_as_its_notebook(visit_page):
    with visit_page(CHAPTER_PATH) as page:
        url = page.locator("a.btn-download-source-button").evaluate("a => a.href")
        downloaded = nbformat.reads(page.request.get(url).text(), 4)
    assert downloaded == nbformat.read(BOOK_DIRECTORY / "02-probability.ipynb", 4)


def test_the_subset_fonts_have_every_icon_on_the_page(visit_page):
    with visit_page(CHAPTER_PATH) as page:
        icons = page.locator("[class*='fa-']").evaluate_all(
            "icons => icons.map(icon => getComputedStyle(icon, '::before').content[1])"
        )
        variable_icon = page.evaluate(
            "getComputedStyle(document.body).getPropertyValue('--pst-icon-download')[1]"
        )
    paths = SITE_DIRECTORY.glob("_static/vendor/*/webfonts/*.woff2")
    code_points = {code for path in paths for code in TTFont(path).getBestCmap() or []}
    assert len(set(icons)) > 8
    assert set(map(ord, [*icons, variable_icon])) <= code_points


def test_repository_links_appear_only_in_the_workflow(parse_built_page):
    links = parse_built_page(CHAPTER_PATH).select("a[href*=github], a[href*=mybinder]")
    assert bool(links) == bool(os.environ.get("GITHUB_REPOSITORY"))
