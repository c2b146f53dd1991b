"""Concatenate the built pages into one HTML document, with a title page."""

from pathlib import Path
from urllib.parse import urlsplit

from bs4 import Tag

from ...notebooks.figure_markup import HIDDEN_FRAME, parse_html
from ..pages import ARTICLE, SITE_DIRECTORY, parse_page

PAGE_DIRECTORY = SITE_DIRECTORY / "book"
SCREEN_ONLY_ELEMENTS = (
    f".headerlink, a:has(.viewcode-link), {HIDDEN_FRAME}, .tag_not-in-pdf"
)
# After a citation, a page number would be read as a page of the cited work.
CROSS_REFERENCE = "a[href^='#']:not([href^='#bibliography-'], .eqno, .sig a)"
PAGE_NUMBER = '<span class="page-number"></span>'
# The word joiner keeps the number on the line of the link's last word.
PAGE_REFERENCE = f'<span class="page-reference">&NoBreak;{PAGE_NUMBER}</span>'


def extract_article(page_name: str) -> Tag:
    """Return a page's article, with <details> open and ids prefixed by `page_name`."""
    (article,) = parse_page(PAGE_DIRECTORY / f"{page_name}.html").select(ARTICLE)
    for element in article.select(SCREEN_ONLY_ELEMENTS):
        element.decompose()
    for element in article.select("[id]"):
        element["id"] = f"{page_name}-{element['id']}"
    for link in article.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if not url.scheme:
            target_page = Path(url.path).stem or page_name
            link["href"] = "#" + "-".join(filter(None, [target_page, url.fragment]))
    for details in article.select("details"):
        details["open"] = ""
    article["id"] = page_name
    return article


def add_page_number_placeholders(articles: list[Tag]) -> None:
    """Add an empty element to each cross-reference whose target is in `articles`."""
    ids = {tag["id"] for article in articles for tag in [article, *article(id=True)]}
    for article in articles:
        for link in article.select(CROSS_REFERENCE):
            if str(link["href"])[1:] in ids:
                link.append(parse_html(PAGE_REFERENCE))


def render_document(articles: list[Tag]) -> str:
    table_of_contents = "".join(
        f'<a href="#{article["id"]}"><span>{article.select("h1")[0].get_text()}</span>'
        f"{PAGE_NUMBER}</a>"
        for article in articles
    )
    front_page = parse_page(PAGE_DIRECTORY / "index.html")
    style_links = "".join(
        f'<link rel="stylesheet" href="{PAGE_DIRECTORY.as_uri()}/{link["href"]}">'
        for link in front_page.select("link[rel=stylesheet]")
    )
    css = Path(__file__).with_suffix(".css").read_text()
    return (
        '<!DOCTYPE html><html lang="en" data-theme="light"><meta charset="utf-8">'
        f"<title>aucnotes</title>{style_links}<style>{css}</style>"
        '<body><div class="bd-content"><header><b>aucnotes</b>'
        "<p>Executable notes on the area under the ROC curve</p>"
        f"{table_of_contents}</header>{''.join(map(str, articles))}</div></body></html>"
    )
