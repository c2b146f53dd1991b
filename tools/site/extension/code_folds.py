"""Make the visible text of a code fold its accessible name."""

from myst_nb.sphinx_ import HideCodeCellNode, depart_HideCellInput, visit_HideCellInput
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from .patching import remove_pattern


def visit_code_fold(writer: HTML5Translator, node: HideCodeCellNode) -> None:
    start = len(writer.body)
    visit_HideCellInput(writer, node)
    html = "".join(writer.body[start:])
    writer.body[start:] = [remove_pattern(' aria-label="[^"]*"', html)]


def setup(app: Sphinx) -> None:
    visitors = visit_code_fold, depart_HideCellInput
    app.add_node(HideCodeCellNode, override=True, html=visitors)
