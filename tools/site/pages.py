"""Locate and parse the pages of the built site."""

from pathlib import Path

from bs4 import BeautifulSoup

from ..notebooks.figure_markup import parse_html
from ..notebooks.files import PROJECT_DIRECTORY

BUILD_DIRECTORY = PROJECT_DIRECTORY / "_build"
SITE_DIRECTORY = BUILD_DIRECTORY / "html"
PDF_NAME = "aucnotes.pdf"
ARTICLE = "article.bd-article"


def parse_page(path: Path) -> BeautifulSoup:
    return parse_html(path.read_text())
