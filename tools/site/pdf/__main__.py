"""Print the built site to _build/aucnotes.pdf, and copy that file into the site."""

import shutil
from functools import partial
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Page
from pypdf import PdfReader

from ...notebooks.files import read_page_names
from ..browser import open_browser, open_page
from ..pages import BUILD_DIRECTORY, PDF_NAME, SITE_DIRECTORY
from .bookmarks import set_bookmark_titles
from .document import add_page_number_placeholders, extract_article, render_document

OUTPUT_PATH = BUILD_DIRECTORY / PDF_NAME
FOOTER_TEMPLATE = (
    '<div class="pageNumber" style="width:100%;text-align:center;font-size:9px"></div>'
)
FILL_PAGE_NUMBERS = """(spans, indices) => spans.forEach(span =>
  span.textContent = indices[span.closest('a').hash.slice(1)] + 1)"""


def write_pdf(page: Page, output_path: Path) -> None:
    articles = list(map(extract_article, read_page_names()))
    add_page_number_placeholders(articles)
    html_path = output_path.with_suffix(".html")
    html_path.write_text(render_document(articles))
    page.emulate_media(media="print")
    page.goto(html_path.as_uri())
    page.evaluate("Promise.allSettled([...document.fonts].map(font => font.load()))")
    print_pdf = partial(
        page.pdf,
        prefer_css_page_size=True,
        print_background=True,
        display_header_footer=True,
        header_template="<div></div>",
        footer_template=FOOTER_TEMPLATE,
    )
    # The first pass gives the page numbers. Their fixed width keeps the layout unchanged.
    draft = PdfReader(BytesIO(print_pdf()))
    page_indices = {
        name.removeprefix("/"): draft.get_destination_page_number(destination)
        for name, destination in draft.named_destinations.items()
    }
    page.locator(".page-number").evaluate_all(FILL_PAGE_NUMBERS, page_indices)
    print_pdf(path=output_path, outline=True, tagged=True)
    html_path.unlink()
    set_bookmark_titles(output_path, page.locator("h1, h2, h3").all_inner_texts())


def main() -> None:
    with open_browser() as browser, open_page(browser) as page:
        write_pdf(page, OUTPUT_PATH)
    shutil.copy(OUTPUT_PATH, SITE_DIRECTORY)
    print(f"Wrote {OUTPUT_PATH}")


if __name__ == "__main__":
    main()
