import ast
import re
from pathlib import Path

import nbformat
import pytest

from aucnotes.figures import Picture

BOOK = Path(__file__).parents[2] / "book"


def compile_cell(source, filename):
    """Return a function that runs `source` in a namespace, as a kernel does.

    It returns the value of the cell's final expression, or None if there is none.
    """
    module = ast.parse(source)
    ends_in_expression = isinstance(module.body[-1], ast.Expr)
    last = module.body.pop().value if ends_in_expression else ast.Constant(None)
    statements = compile(module, filename, "exec")
    tree = ast.fix_missing_locations(ast.Expression(last))
    expression = compile(tree, filename, "eval")

    def run_cell(namespace):
        exec(statements, namespace)
        return eval(expression, namespace)

    return run_cell


@pytest.fixture
def compile_chapter(tmp_path, monkeypatch):
    """Apply `edits` to a chapter, and compile its code cells to run in `tmp_path`.

    Figure cells are included only with `drawing`.
    """
    monkeypatch.chdir(tmp_path)

    def compile_cells(number, edits=(), drawing=False):
        (path,) = BOOK.glob(f"{number:0>2}*.ipynb")
        cells = nbformat.read(path, 4).cells
        captioned = [cell.source.startswith("**Fig. ") for cell in cells[1:]] + [False]
        source = "\0".join(
            cell.source
            for cell, is_figure in zip(cells, captioned, strict=True)
            if cell.cell_type == "code" and (drawing or not is_figure)
        )
        for old, new in dict(edits).items():
            assert old in source, f"{old!r} is no longer in {path.name}"
            source = source.replace(old, new, 1)
        return [compile_cell(cell, path.name) for cell in source.split("\0")]

    return compile_cells


@pytest.fixture
def run_chapter(compile_chapter):
    """Run a chapter with `edits`, and return its namespace.

    With `drawing`, figure cells run too. The key "shown" lists the values of the
    cells' final expressions, and "pictures" those that are figures.
    """

    def execute_chapter(number, edits=(), drawing=False):
        namespace = {}
        cells = compile_chapter(number, edits, drawing)
        values = [run_cell(namespace) for run_cell in cells]
        shown = [value for value in values if value is not None]
        pictures = [x for x in shown if isinstance(x, Picture) and x.axes]
        return {**namespace, "shown": shown, "pictures": pictures}

    return execute_chapter


@pytest.fixture
def check_valid_edits(run_chapter, capsys):
    """Assert that an edited chapter draws its figures and prints only finite values."""

    def check_edits(chapter, edits):
        pictures = run_chapter(chapter, edits, drawing=True)["pictures"]
        printed = capsys.readouterr().out + str([x.words for x in pictures])
        assert pictures and not re.search(r"\b(nan|inf)\b", printed)

    return check_edits
