"""A printed page, and the book as a PDF."""

import io
import re
from itertools import pairwise
from unicodedata import normalize

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tools.notebooks.figure_markup import parse_html
from tools.notebooks.files import BOOK_DIRECTORY, join_markdown, read_pages
from tools.site.browser import open_page
from tools.site.pages import PDF_NAME, SITE_DIRECTORY
from tools.site.pdf.document import render_document

pytestmark = pytest.mark.xdist_group("print")  # one worker extracts the PDF's text

PDF_PATH = SITE_DIRECTORY / PDF_NAME
GET_COLOURS = """() => [...document.querySelectorAll('article :is(p, pre, pre span, .theorem, summary)')]
  .map(element => getComputedStyle(element)).map(style => style.color + style.backgroundColor)"""


def extract_page_texts(pdf):
    return [
        normalize("NFKC", " ".join(page.extract_text().split())) for page in pdf.pages
    ]


def find_collapsed_texts():
    """Return the first words of the solutions, and the functions outside figure cells."""
    solution_openings, definitions = [], []
    for cells in read_pages(BOOK_DIRECTORY).values():
        pattern = r"<summary>Solution</summary>\s+([A-Za-z ]{15,30})"
        solution_openings += re.findall(pattern, join_markdown(cells))
        for cell, next_cell in pairwise(cells):
            if cell.cell_type == "code" and not next_cell.source.startswith("**Fig. "):
                definitions += re.findall(r"^def \w+\(", cell.source, re.MULTILINE)
    return solution_openings, definitions


def test_a_dark_page_prints_like_a_light_one_and_is_restored(visit_page):
    colours = []
    for scheme in "light", "dark":
        with visit_page("book/06-ties.html", color_scheme=scheme) as page:
            page.emulate_media(media="print")
            page.wait_for_selector(
                "html[data-theme=light] details[open]", state="attached"
            )
            page.evaluate("document.getAnimations().forEach(each => each.finish())")
            colours.append(page.evaluate(GET_COLOURS))
            page.emulate_media(media="screen")
            page.wait_for_selector(
                f"html[data-theme={scheme}]:not(:has(details[open]))"
            )
    assert colours[0] == colours[1]


def test_a_printout_has_solutions_and_set_up_and_captions_beside_figures(visit_page):
    with visit_page("book/06-ties.html", color_scheme="dark") as page:
        captions = page.locator("figcaption .caption-text").all_text_contents()
        page_texts = extract_page_texts(PdfReader(io.BytesIO(page.pdf())))
    full_text = " ".join(page_texts)
    assert "Half credit gives" in full_text and "import Fraction" in full_text
    assert not re.search("(Show|Hide) the (code|imports)|ax.fill", full_text)
    for index, figure_text in enumerate(["case judged", "ties wrong"]):
        caption_start = " ".join(captions[index].split()[:4])
        (text,) = [text for text in page_texts if caption_start in text]
        assert figure_text in text


def test_a_printout_shows_the_selected_frame(visit_page):
    with visit_page("book/look-up.html") as page:
        page.get_by_role("slider", name="AUC").fill("37")
        page.get_by_role("slider", name="Prevalence").fill("7")
        expect(page.locator("caption")).to_have_text("AUC 0.87, prevalence 0.1%")
        text = " ".join(extract_page_texts(PdfReader(io.BytesIO(page.pdf()))))
    assert "AUC 0.87, prevalence 0.1%" in text and "AUC 0.80" not in text
    # Each layer has its own ticks. The initial one has 50%.
    assert "0.9995" in text and not re.search(r"(?<![\d.])50%", text)


def test_no_page_break_isolates_a_hint_or_a_last_row(browser, tmp_path):
    """Shift each ending across a page break, by less than a line at a time."""
    rows = "<tr><td>Row</td></tr>" * 5 + "<tr><td>Last</td></tr>"
    exercise = "<section><h3>Exercise</h3><p>Question</p><details open><summary>"
    endings = [
        '<div class="pst-scrollable-table-container"><table class="table">'
        f"<thead><tr><th>Header</th></tr></thead><tbody>{rows}</tbody></table></div>",
        f"{exercise}Solution</summary>{'<p>Row</p>' * 3}</details></section>"
        f"{exercise}Hint</summary><p>One</p><p>Last</p></details></section>",
    ]
    articles = [
        parse_html(
            f'<article class="bd-article" id="a"><h1 hidden></h1><section>'
            f'<div style="height:{height}px"></div>{ending}</section></article>'
        ).article
        for ending in endings
        for height in range(500, 900, 15)
    ]
    (tmp_path / "book.html").write_text(render_document(articles))
    with open_page(browser) as page:
        page.goto((tmp_path / "book.html").as_uri())
        printout = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True)))
    last_pages = [text for text in extract_page_texts(printout) if "Last" in text]
    assert len(last_pages) == len(articles) < len(printout.pages) - 10
    assert all("Row" in text for text in last_pages), last_pages


@pytest.fixture(scope="module")
def pdf(browser):
    assert PDF_PATH.exists(), "run `make pdf` first"
    return PdfReader(PDF_PATH)


@pytest.fixture(scope="module")
def page_texts(pdf):
    return extract_page_texts(pdf)


def test_the_pdf_contains_the_whole_book(pdf, page_texts):
    fonts = [font.get_object() for font in pdf.pages[1]["/Resources"]["/Font"].values()]
    descriptors = [font.get("/FontDescriptor", font).get_object() for font in fonts]
    assert re.search("MathJax|MJX", str(fonts + descriptors))
    last_contents_entry = pdf.pages[0].extract_text().splitlines()[-2]
    title, page_number = last_contents_entry.rsplit(maxsplit=1)
    assert title == "Bibliography"
    assert "Bibliography" in page_texts[int(page_number) - 1]
    full_text = " ".join(page_texts)
    assert "import numpy as np" in full_text and "KNeighbors" in full_text
    solution_openings, definitions = find_collapsed_texts()
    assert solution_openings and definitions
    compact_text = full_text.replace(" ", "")  # extraction can split a word
    for expected in solution_openings + definitions:
        assert expected.replace(" ", "") in compact_text
    assert not re.search(
        "Move it|Now move|Try to shrink|(Show|Hide) the code", full_text
    )


def test_each_bookmark_has_the_title_of_its_page(pdf, page_texts):
    bookmarks = [entry for entry in pdf.outline if not isinstance(entry, list)]
    assert bookmarks[5].title == "5. Why three quarters"
    for bookmark in bookmarks:
        assert bookmark.title in page_texts[pdf.get_destination_page_number(bookmark)]


def test_each_reference_to_a_theorem_or_figure_gives_its_page(page_texts):
    compact_texts = [re.sub(r"[\s\u2060]", "", text) for text in page_texts]
    pattern = r"((?:Theorem|Fig\.) \d+\.\d+)[\s\u2060]*p\. ?(\d+)"
    references = re.findall(pattern, " ".join(page_texts))
    assert len(references) > 40
    for label, page_number in references:
        definition = re.escape(label.replace(" ", "")) + r"(?!p\.\d)"
        assert re.search(definition, compact_texts[int(page_number) - 1]), label
    assert not re.search(r"p\. ?NaN", " ".join(page_texts))


def test_the_look_up_page_is_a_table_in_the_pdf(pdf, page_texts):
    titles = [getattr(entry, "title", None) for entry in pdf.outline]
    start = pdf.get_destination_page_number(pdf.outline[titles.index("Look it up")])
    text = " ".join(page_texts[start : start + 3])
    assert "0.995 0.501 0.999000 to 0.999995 4.77% to 100%" in text
    assert "Prevalence 50%" in text
    assert "vertical line" not in text and "import" not in text


def test_the_site_links_to_the_pdf(pdf, visit_page):
    with visit_page("book/06-ties.html") as page:
        page.get_by_role("button", name="Download this page").hover()
        link = page.get_by_role("link", name="Whole book")
        response = page.request.get(link.evaluate("a => a.href"))
        assert response.body() == PDF_PATH.read_bytes()


def test_the_site_does_not_link_to_a_missing_pdf(visit_page):
    with visit_page("book/06-ties.html") as page:
        page.route(f"**/{PDF_NAME}", lambda route: route.fulfill(status=404))
        with page.expect_response(f"**/{PDF_NAME}"):
            page.get_by_role("button", name="Download this page").hover()
        page.evaluate("new Promise(requestAnimationFrame)")
        assert page.get_by_role("link", name=".ipynb").is_visible()
        assert not page.get_by_text("Whole book").count()
