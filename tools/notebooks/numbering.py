"""Number the equations, theorems and figures, and link each reference to its section.

An item's number is also its name. Give a new one any word, as in `\\tag{gini}`, refer to
it as `[(gini)](#)` or `[(gini)](10-precision.ipynb)`, and both get the right number.
"""

import re
from collections import Counter
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from nbformat import NotebookNode

from .files import Pages, get_markdown_cells, has_tag
from .links import CODE, HEADING, TARGET, escape_anchor, make_anchor


class Item(NamedTuple):
    number: str
    anchor: str


type Items = dict[tuple[str, str, str], Item]  # by page, kind and name

KIND_BY_PREFIX = {
    "\\tag{": "equation",
    "(": "equation",
    "Theorem ": "theorem",
    "Fig. ": "figure",
}
NAME = r"(?P<name>[\w.-]+)"
EQUATION_PREFIX = r"\\tag\{"
# The bold text starts a quoted line, and has a title or is alone on that line.
THEOREM_PREFIX = r"(?<=^> \*\*)Theorem (?=[\w.-]+(?: \(|\*\*$))"
FIGURE_PREFIX = r"(?<=\A\*\*)Fig\. "
DEFINITION = re.compile(
    f"{CODE}|{HEADING}"
    f"|(?P<prefix>{EQUATION_PREFIX}|{THEOREM_PREFIX}|{FIGURE_PREFIX}){NAME}",
    re.MULTILINE,
)
LABEL = re.compile(rf"(?P<prefix>\(|Theorem |Fig\. ){NAME}(?P<suffix>\)?)")
REFERENCE = re.compile(rf"{CODE}|\[{LABEL.pattern}\]{TARGET}")


def renumber_pages(pages: Pages) -> Pages:
    """Return a copy of `pages` with consecutive numbers and updated references."""
    pages = deepcopy(pages)
    items: Items = {}
    for page, cells in pages.items():
        _number_definitions(page, cells, items)
    for page, cells in pages.items():
        update_reference = partial(_update_reference, page, items)
        for cell in get_markdown_cells(cells):
            cell.source = REFERENCE.sub(update_reference, cell.source)
    return pages


def _number_definitions(page: str, cells: list[NotebookNode], items: Items) -> None:
    """Rewrite the definitions in `cells`, and add them to `items` by their old names."""
    chapter_prefix = f"{int(page[:2])}." if page[:2].isdigit() else ""
    counts: Counter[str] = Counter()
    anchor = ""

    def number_definition(follows_figure: bool, match: re.Match[str]) -> str:
        nonlocal anchor
        if heading := match["heading"]:
            if any(link["name"] for link in REFERENCE.finditer(heading)):
                raise ValueError(
                    f"{page}: heading {heading!r} contains a reference, so its anchor "
                    "would change with the number. Move the reference into the text."
                )
            anchor = make_anchor(heading)
        if not _is_definition(match, follows_figure):
            return match[0]
        kind, name = KIND_BY_PREFIX[match["prefix"]], match["name"]
        if (page, kind, name) in items:
            raise ValueError(
                f"{page} defines {kind} {name} twice. Name the new one with a word."
            )
        counts[kind] += 1
        number = f"{chapter_prefix}{counts[kind]}"
        items[page, kind, name] = Item(number, anchor)
        return match["prefix"] + number

    for index, cell in enumerate(cells):
        if cell.cell_type == "markdown":
            follows_figure = index > 0 and has_tag(cells[index - 1], "hide-input")
            replace = partial(number_definition, follows_figure)
            cell.source = DEFINITION.sub(replace, cell.source)


def _is_definition(match: re.Match[str], follows_figure: bool) -> bool:
    """Distinguish a definition from a bold mention, by its context."""
    match KIND_BY_PREFIX.get(match["prefix"]):
        case "figure":
            return follows_figure
        case "theorem":
            previous_line = f"\n{match.string[: match.start()]}".split("\n")[-2]
            return not previous_line.startswith(">")
        case kind:
            return kind == "equation"


def _update_reference(page: str, items: Items, match: re.Match[str]) -> str:
    if match["code"]:
        return match[0]
    target_page = match["page"] or page
    kind, name = KIND_BY_PREFIX[match["prefix"]], match["name"]
    if (item := items.get((target_page, kind, name))) is None:
        raise ValueError(
            f"{page} refers to {kind} {name}, which {target_page} does not define."
        )
    path = "" if target_page == page else target_page
    label = match["prefix"] + item.number + match["suffix"]
    return f"[{label}]({path}#{escape_anchor(item.anchor)})"
