"""Convert the notebooks' plain Markdown into theorem, proof, figure and solution nodes."""

import re

from docutils import nodes
from sphinx.addnodes import pending_xref
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

from ...notebooks.numbering import EQUATION_PREFIX, KIND_BY_PREFIX, LABEL, NAME

EQUATION_TAG = re.compile(rf"(?P<prefix>{EQUATION_PREFIX}){NAME}\}}")


def make_item_id(label: re.Match[str]) -> str:
    return f"{KIND_BY_PREFIX[label['prefix']]}-{label['name'].replace('.', '-')}"


def is_link(node: nodes.Node) -> bool:
    return isinstance(node, nodes.reference | pending_xref)


def transform_doctree(app: Sphinx, doctree: nodes.document) -> None:
    for strong in list(doctree.findall(nodes.strong)):
        # Bold text later in a paragraph, or around a link, is only a mention.
        preceding_nodes = strong.parent[: strong.parent.index(strong)]
        is_first = not any(node.astext() for node in preceding_nodes)
        if is_first and not strong.next_node(is_link):
            transform_paragraph(strong.parent, strong)
    for formula in doctree.findall(nodes.math_block):
        if tag := EQUATION_TAG.search(formula.astext()):
            formula["tag"] = tag["name"]
            formula["ids"] = [make_item_id(tag)]
            formula[:] = [nodes.Text(formula.astext().replace(tag[0], ""))]
    for cell in list(doctree.findall(nodes.container)):
        if "tag_solution" in cell["classes"]:
            move_into_details(cell)


def transform_paragraph(paragraph: nodes.Element, strong: nodes.strong) -> None:
    """Dispatch on the bold text that starts `paragraph`."""
    if strong.astext() == "Proof.":
        wrap_proof(paragraph)
    elif label := LABEL.match(strong.astext()):
        previous = paragraph.previous_sibling()
        starts_quote = isinstance(paragraph.parent, nodes.block_quote) and not previous
        follows_figure = previous and "tag_hide-input" in previous["classes"]
        if label["prefix"] == "Theorem " and starts_quote:
            wrap_theorem(paragraph.parent, make_item_id(label))
        elif label["prefix"] == "Fig. " and follows_figure:
            strong["classes"].append("caption-number")
            wrap_figure(previous, paragraph, make_item_id(label))


def wrap_theorem(quote: nodes.Element, item_id: str) -> None:
    theorem = nodes.container(classes=["theorem"], ids=[item_id])
    quote.replace_self(theorem)
    theorem.extend(quote.children)


def wrap_proof(first_paragraph: nodes.Element) -> None:
    parent = first_paragraph.parent
    start = parent.index(first_paragraph)
    end = 1 + next(i for i in range(start, len(parent)) if "∎" in parent[i].astext())
    parent[start:end] = [nodes.container("", *parent[start:end], classes=["proof"])]


def wrap_figure(cell: nodes.Element, paragraph: nodes.Element, item_id: str) -> None:
    paragraph.parent.remove(paragraph)
    caption = nodes.caption("", "", *paragraph.children)
    output = cell[-1]
    output[:] = [nodes.figure("", *output.children, caption, ids=[item_id])]


def move_into_details(cell: nodes.Element) -> None:
    end_tag = cell.previous_sibling()
    if end_tag.astext().strip() != "</details>":
        raise SphinxError(
            f"A cell tagged solution must follow </details>: {cell.astext()[:80]}"
        )
    cell.parent.remove(cell)
    end_tag.parent.insert(end_tag.parent.index(end_tag), cell)


def retarget_references(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link each reference to its item. In Jupyter it can only link to the section."""
    for link in doctree.findall(nodes.reference):
        if label := LABEL.fullmatch(link.astext()):
            page = link.get("refuri", "").partition("#")[0]
            link["refuri"] = f"{page}#{make_item_id(label)}"


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", transform_doctree)
    app.connect("doctree-resolved", retarget_references)
