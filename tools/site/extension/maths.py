"""Typeset formulas at build time, so that pages need no script and invalid TeX is an error."""

import re
import shutil
from pathlib import Path

from docutils import nodes
from py_mini_racer import JSEvalException
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from . import mathjax

RELATIONS = {"=", r"\le", r"\ge"}
OPENING_DELIMITERS = {"{", "(", "[", r"\{", r"\left", r"\begin", r"\lvert"}
CLOSING_DELIMITERS = {"}", ")", "]", r"\}", r"\right", r"\end", r"\rvert"}

logger = logging.getLogger(__name__)


def split_tex(tex: str, operators: set[str]) -> list[str]:
    """Split `tex` before each of `operators` that is outside all delimiters."""
    parts, depth = [""], 0
    for token in re.findall(r"\\[a-zA-Z]+|\\?.", tex, re.DOTALL):
        if token in operators and depth == 0 and parts[-1].strip("{}= "):
            parts.append("{}")  # An empty left operand preserves the spacing.
        depth += (token in OPENING_DELIMITERS) - (token in CLOSING_DELIMITERS)
        parts[-1] += token
    return parts


def render_formula(tex: str, node: nodes.Element, *, display: bool) -> str:
    try:
        return mathjax.render_tex(tex, display=display)
    except JSEvalException as error:
        logger.warning("invalid TeX %r: %s", tex, error, location=node)
        return '<span class="invalid-tex">invalid TeX</span>'


def visit_inline_math(writer: HTML5Translator, node: nodes.math) -> None:
    html = render_formula(node.astext(), node, display=False)
    writer.body.append(f'<span class="math">{html}</span>')
    raise nodes.SkipNode


def visit_block_math(writer: HTML5Translator, node: nodes.math_block) -> None:
    """Render each term separately, so that CSS can wrap the formula on a narrow screen."""
    writer.body.append(writer.starttag(node, "div", CLASS="math") + "<div>")
    for statement in node.astext().split(r"\qquad"):
        writer.body.append('<span class="statement">')
        left_side, *right_sides = split_tex(statement, RELATIONS)
        for line in [left_side + "".join(right_sides[:1]), *right_sides[1:]]:
            terms = split_tex(line, RELATIONS | {"+", "-"})
            html = "".join(render_formula(term, node, display=True) for term in terms)
            writer.body.append(f"<span>{html}</span>")
        writer.body.append("</span>")
    writer.body.append("</div>")
    if tag := node.get("tag"):
        writer.body.append(f'<a class="eqno" href="#{node["ids"][0]}">({tag})</a>')
    writer.body.append("</div>")
    raise nodes.SkipNode


def write_fonts_and_styles(app: Sphinx, env: object) -> None:
    output_directory = Path(app.outdir, "_static", "maths")
    shutil.copytree(mathjax.FONT_DIRECTORY, output_directory, dirs_exist_ok=True)
    (output_directory / "maths.css").write_text(mathjax.render_style_sheet())


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer(
        "typeset", (visit_inline_math, None), (visit_block_math, None)
    )
    app.add_css_file("maths/maths.css")
    app.connect("env-updated", write_fonts_and_styles)
    app.connect("build-finished", lambda app, error: mathjax.close_engine())
