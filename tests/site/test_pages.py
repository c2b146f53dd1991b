"""Size, layout and accessibility of every page, in a desktop and a mobile viewport."""

import gzip
from functools import cache
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from tools.notebooks.figure_markup import BASE_IMAGE
from tools.notebooks.files import read_page_names
from tools.site.pages import SITE_DIRECTORY

PAGE_PATHS = [f"book/{name}.html" for name in read_page_names()]
DESKTOP_WIDTH, MOBILE_WIDTH, MIN_WIDTH = 1280, 375, 320
MAX_PAGE_BYTES = 400_000

# Contrast is measured after the fade-in animation.
OPEN_DETAILS = """() => {
  document.querySelectorAll('article details').forEach(details => details.open = true);
  document.getAnimations().forEach(animation => animation.finish());
}"""
# Visible elements that overflow the article or their container, or that scroll.
FIND_OVERFLOWS = """() => {
  const article = document.querySelector('article');
  return [...article.querySelectorAll('mjx-math, img, table, pre, p, dt, input')]
    .filter(element => element.checkVisibility())
    .filter(element => {
      const container = element.closest('.proof, .theorem, details, .pst-scrollable-table-container') ?? article;
      const inner = element.getBoundingClientRect(), outer = container.getBoundingClientRect();
      return inner.left < outer.left - 1 || inner.right > outer.right + 1
        || (element.tagName == 'PRE' && element.scrollWidth > element.clientWidth + 1);
    })
    .map(element => element.tagName + ' ' + element.parentElement.textContent.slice(0, 60));
}"""
# Figures use a 10-point font, and an SVG point is 4/3 of a pixel.
GET_FIGURE_FONT_SIZES = (
    "images => images.map(img => 10 * 4 / 3 * img.width / img.naturalWidth)"
)
GET_HEADING_SIZES = """() => ['h1', 'h2', 'h3']
  .flatMap(level => document.querySelector('article ' + level) ?? [])
  .map(heading => parseFloat(getComputedStyle(heading).fontSize))"""
FIND_CLIPPED_LINKS = """() => [...document.querySelectorAll('.prev-next-area a')]
  .filter(link => link.scrollWidth > link.clientWidth).map(link => link.innerText)"""
# The thousands of glyph elements only slow axe down: screen readers get the MathML.
REMOVE_GLYPHS = (
    "document.querySelectorAll('mjx-math').forEach(math => math.replaceChildren())"
)


@cache
def get_gzip_size(path):
    return len(gzip.compress(path.read_bytes(), 6))


def assert_article_layout(page, width):
    title = page.locator("article h1").bounding_box()
    assert min(title["x"], width - title["x"] - title["width"]) >= 10
    assert page.evaluate(FIND_OVERFLOWS) == []
    font_sizes = page.locator(BASE_IMAGE).evaluate_all(GET_FIGURE_FONT_SIZES)
    assert all(size >= 9.5 for size in font_sizes), font_sizes
    assert page.evaluate(FIND_CLIPPED_LINKS) == []
    heading_sizes = page.evaluate(GET_HEADING_SIZES)
    assert heading_sizes == sorted(set(heading_sizes), reverse=True)

    if width == MOBILE_WIDTH:  # the layout does not depend on the colour scheme
        page.set_viewport_size({"width": MIN_WIDTH, "height": 800})
        assert page.evaluate(FIND_OVERFLOWS) == []
        page.set_viewport_size({"width": width, "height": 800})


def find_serious_violations(page):
    page.evaluate(REMOVE_GLYPHS)
    options = {"preload": False, "resultTypes": ["violations"]}
    # Only the summary is returned, since serializing the full result is slow.
    page.evaluate(Axe().axe_script)
    return page.evaluate(
        """async options => (await axe.run(options)).violations
          .filter(({ impact }) => ['serious', 'critical'].includes(impact))
          .map(({ id, nodes }) => [id, nodes[0].html.slice(0, 150)])""",
        options,
    )


# Each width has one colour scheme, so that both schemes are checked for contrast.
@pytest.mark.parametrize(
    ("width", "scheme"), [(DESKTOP_WIDTH, "light"), (MOBILE_WIDTH, "dark")]
)
@pytest.mark.parametrize("path", [*PAGE_PATHS, "search.html"])
def test_size_layout_and_accessibility(visit_page, site_url, path, width, scheme):
    with visit_page(path, width, color_scheme=scheme) as page:
        page.evaluate("document.fonts.ready")
        byte_count = sum(
            get_gzip_size(SITE_DIRECTORY / urlsplit(url.removeprefix(site_url)).path)
            for url in set(page.loaded_urls)
        )
        assert byte_count <= MAX_PAGE_BYTES

        page.evaluate(OPEN_DETAILS)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if path in PAGE_PATHS:
            assert_article_layout(page, width)
        assert find_serious_violations(page) == []
        assert page.errors == []
