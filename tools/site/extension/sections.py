"""Split a built page into the sections that the search indexes."""

import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bs4 import Tag

from ...notebooks.figure_markup import REPORT, SLIDER
from ..pages import ARTICLE, parse_page
from .mathml import linearize_mathml

INSTALL_NOTE = "p:has(> em > a[href^='api'])"  # every chapter has the same one
EXCLUDED_ELEMENTS = (
    f"details, pre, {SLIDER}, {REPORT}, {INSTALL_NOTE}, .headerlink, .eqno, "
    ".viewcode-link, .section-number"
)
QUESTIONS_ID, GLOSSARY_ID = "find-your-question", "glossary"


class Section(NamedTuple):
    page: str
    page_title: str
    anchor: str
    heading: str
    text: str
    names: list[str]  # the term that the section defines, then its synonyms
    keywords: list[tuple[str, str, str]]  # a URL, "term" or "question", and text


def get_text(element: Tag) -> str:
    return " ".join(element.get_text().split())


def replace_formulas(article: Tag) -> None:
    """Make each statement one word, since a truncated one in an excerpt could be false."""
    for formula in article.select("span.math, .statement"):
        text = "".join(map(linearize_mathml, formula.select("math")))
        text = "".join(char for char in text if unicodedata.category(char) != "Cf")
        formula.replace_with(f" {text} " if "statement" in formula["class"] else text)


def extract_sections(page_path: Path) -> Iterator[Section]:
    """Yield each API entry and each section that has text of its own."""
    (article,) = parse_page(page_path).select(ARTICLE)
    for element in article.select(EXCLUDED_ELEMENTS):
        element.extract()
    replace_formulas(article)
    page, page_title = page_path.stem, get_text(article.select("h1")[0])
    for section in reversed(article.select("section, dl.py:has(> dt[id])")):
        is_glossary_entry = section.find_parent(id=GLOSSARY_ID)
        title = section.extract().select("h1, h2, h3, dt")[0].extract()
        anchor = str(section.get("id") or title["id"])
        heading = (
            anchor.removeprefix("aucnotes.") if title.name == "dt" else get_text(title)
        )
        names, keywords = [], []
        if is_glossary_entry:
            names = [heading, *map(get_text, section.select("em"))]
            chapter_link = section.select("p")[0].select("a")[-1]
            urls = [f"{page}.html#{anchor}", str(chapter_link["href"])]
            keywords = [(url, "term", heading) for url in urls]
        elif title.name == "dt" and "_" in heading:  # Pagefind would split the name
            names = [heading.split(".")[-1]]
            keywords = [(f"{page}.html#{anchor}", "term", names[0])]
        elif anchor == QUESTIONS_ID:
            keywords = [
                (str(link["href"]), "question", get_text(row.select("td")[0]))
                for row in section.select("table")[0].extract().select("tbody tr")
                for link in row.select("a")
            ]
        if (text := get_text(section)) or keywords:
            yield Section(page, page_title, anchor, heading, text, names, keywords)


def load_sections(page_path: Path, cache_directory: Path) -> list[Section]:
    """Parse the page only if it was written after its cache file."""
    cache_path = cache_directory / f"{page_path.stem}.sections.json"
    if (
        not cache_path.exists()
        or page_path.stat().st_mtime >= cache_path.stat().st_mtime
    ):
        cache_path.write_text(json.dumps(list(extract_sections(page_path))))
    return [Section(*fields) for fields in json.loads(cache_path.read_text())]
