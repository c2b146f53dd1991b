"""The HTML of every built page, without a browser."""

import posixpath
import re
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from tools.notebooks.files import read_page_names
from tools.site.pages import SITE_DIRECTORY

pytestmark = pytest.mark.xdist_group("markup")  # one worker parses the pages

PAGE_PATHS = [f"book/{name}.html" for name in read_page_names()]


@cache
def find_ids(path):
    return set(re.findall(r'\sid="([^"]+)"', (SITE_DIRECTORY / path).read_text()))


def find_symbols(root):
    """Return the MathML identifiers in `root`, each with its subscript."""
    symbols = set()
    for identifier in root.find_all("mi"):
        if not identifier.find_parent(id="exercises"):
            parent = identifier.parent
            is_base = parent.name == "msub" and not identifier.find_previous_sibling()
            symbols.add((parent if is_base else identifier).get_text())
    return symbols


@pytest.mark.parametrize("path", PAGE_PATHS)
def test_maths_is_typeset(parse_built_page, path):
    article = parse_built_page(path).article
    assert all(math.find("mjx-math") for math in article.find_all(class_="math"))
    assert not article.find("mjx-merror") and not article.find(class_="invalid-tex")
    prose = " ".join(
        text
        for text in article.strings
        if not any(parent.name in ("pre", "code") for parent in text.parents)
    )
    assert not re.search(r"\$|\\[a-z(\[]|:::|\{(eq|ref|numref|prf)", prose)


@pytest.mark.parametrize("path", PAGE_PATHS)
def test_links_and_anchors_resolve(parse_built_page, path):
    for href in {a["href"] for a in parse_built_page(path).find_all("a", href=True)}:
        url = urlsplit(href)
        if not url.scheme:
            target = posixpath.join("book", unquote(url.path)) if url.path else path
            target = posixpath.normpath(target)
            assert not target.startswith(("..", "/")), href
            assert (SITE_DIRECTORY / target).is_file(), href
            assert not url.fragment or unquote(url.fragment) in find_ids(target), href


@pytest.mark.parametrize("path", PAGE_PATHS)
def test_figures_are_numbered_and_no_theme_default_remains(parse_built_page, path):
    soup = parse_built_page(path)
    for figure in soup.article.find_all("figure"):
        assert len(figure.select(".caption-number")) == 1
    assert not re.search(
        "Jupyter Book community|Copyright|executablebooks", soup.get_text()
    )


def test_every_symbol_is_on_the_notation_page_and_every_entry_links(parse_built_page):
    notation = parse_built_page("book/notation.html")
    defined_symbols = find_symbols(notation) | {"min", "max", "ln", "sign", "∞"}
    for path in filter(re.compile(r"book/\d").match, PAGE_PATHS):
        article = parse_built_page(path).article
        assert find_symbols(article) - defined_symbols == set(), path
        assert article.select_one("a[href^='notation']"), path
        assert article.select_one("a[href^='api']"), path
    for entry in notation.select("#symbols tbody tr, #glossary > section"):
        assert entry.select("a.reference[href*='.html#']"), entry.text
