"""Index the prose of each section for Pagefind, which searches in the reader's browser.

Two parts of the book steer the search:

- The italic words of a glossary entry are synonyms of its heading, and the section that
  its "Chapter" link targets teaches the term.
- A question on the front page is indexed with each section that it links to.
"""

import json
import shutil
import subprocess
import sys
from collections import defaultdict
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.application import Sphinx

from .sections import Section, load_sections

# These pages repeat the chapters' words, and should not outrank them.
REFERENCE_PAGES = {"api", "bibliography", "measurements"}


def render_section_page(section: Section, keywords: list[tuple[str, str]]) -> str:
    """Return a page with the metadata and the filter that search-query.js reads."""
    is_reference = section.page in REFERENCE_PAGES
    # In a single field, a word counts once however many keywords repeat it.
    keyword_text = " ".join([section.heading, *(text for _, text in keywords)])
    attributes = [
        ("meta", "heading", section.heading),
        ("meta", "page", section.page_title),
        ("meta", "reference" if is_reference else "keywords", keyword_text),
        *(("filter", kind, text) for kind, text in keywords if kind == "term"),
    ]
    head = "".join(
        f'<meta data-pagefind-{role}="{name}[content]" content="{escape(text)}">'
        for role, name, text in attributes
    )
    weight = 0.5 if is_reference else 1
    body = f'<p data-pagefind-weight="{weight}">{escape(section.text)}</p>'
    return f'<html lang="en"><head>{head}</head><body>{body}</body></html>'


def build_search_index(app: Sphinx, error: Exception | None) -> None:
    """Pagefind indexes pages, so each section becomes one, at index/page/anchor/."""
    if app.builder.name != "html" or error:
        return
    sections = [
        section
        for path in sorted(Path(app.outdir).glob("book/*.html"))
        for section in load_sections(path, Path(app.doctreedir))
    ]
    keywords_by_url = defaultdict(list)
    for section in sections:
        for url, kind, text in section.keywords:
            keywords_by_url[url].append((kind, text))

    output_directory = Path(app.outdir, "pagefind")
    shutil.rmtree(output_directory, ignore_errors=True)
    with TemporaryDirectory() as input_directory:
        for index, section in enumerate(sections):
            # The index separates Report from report on a case-insensitive disk.
            path = Path(input_directory, str(index), section.page, section.anchor)
            path.mkdir(parents=True)
            keywords = keywords_by_url[f"{section.page}.html#{section.anchor}"]
            if section.heading == section.page_title:
                keywords += keywords_by_url[f"{section.page}.html"]
            (path / "index.html").write_text(render_section_page(section, keywords))
        options = ["--site", input_directory, "--output-path", str(output_directory)]
        command = [sys.executable, "-m", "pagefind", "--silent", *options]
        subprocess.run(command, check=True)
    headwords = {
        name: section.names[0] for section in sections for name in section.names
    }
    (output_directory / "headwords.json").write_text(json.dumps(headwords))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", build_search_index)
