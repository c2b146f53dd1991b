"""Markdown headings, their anchors, and the links between pages."""

import re
from urllib.parse import unquote

from .files import Pages, join_markdown

# Put CODE first in an alternation, so that nothing matches inside a fence or a code span.
CODE = r"(?P<code>(?P<ticks>`+)(?s:.+?)(?P=ticks))"
HEADING = r"^#+ (?P<heading>.*\S)"
# A link's target. Its anchor can contain pairs of parentheses, and escaped ones.
TARGET = r"\((?P<page>[\w.-]*)(?:#(?P<anchor>(?:\\.|\([^()\n]*\)|[^()\\\n])*))?\)"


def make_anchor(heading: str) -> str:
    """Return the anchor that Jupyter generates for `heading`."""
    return heading.replace(" ", "-")


def escape_anchor(anchor: str) -> str:
    """Escape the unpaired parentheses in `anchor`, which would end a Markdown link."""
    return re.sub(
        r"(?P<pair>\([^()]*\))|[()]",
        lambda match: match["pair"] or "\\" + match[0],
        anchor,
    )


def find_anchors(markdown: str) -> set[str]:
    matches = re.finditer(f"{CODE}|{HEADING}", markdown, re.MULTILINE)
    return {make_anchor(match["heading"]) for match in matches if match["heading"]}


def find_broken_links(pages: Pages) -> list[tuple[str, str]]:
    """Return (page, target) for each link to a page or heading that does not exist."""
    sources = {page: join_markdown(cells) for page, cells in pages.items()}
    anchors = {page: find_anchors(source) | {""} for page, source in sources.items()}
    broken_links = []
    for page, source in sources.items():
        for match in re.finditer(rf"{CODE}|\$[^$]+\$|\](?P<target>{TARGET})", source):
            if match["target"]:
                anchor = unquote(re.sub(r"\\([()])", r"\1", match["anchor"] or ""))
                if anchor not in anchors.get(match["page"] or page, ()):
                    broken_links.append((page, match["target"][1:-1]))
    return broken_links
