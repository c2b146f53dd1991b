"""Execute the outdated notebooks concurrently, while Sphinx reads the finished ones."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ...notebooks.execution import KERNEL_COUNT, execute_notebook
from ...notebooks.files import has_tag

futures_by_docname: dict[str, Future[NotebookNode]] = {}


def submit_notebooks(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    executor = ThreadPoolExecutor(KERNEL_COUNT)
    for docname in docnames:
        if (path := Path(env.doc2path(docname))).suffix == ".ipynb":
            futures_by_docname[docname] = executor.submit(execute_notebook, path)
    executor.shutdown(wait=False)


def replace_outputs(app: Sphinx, docname: str, source: list[str]) -> None:
    if docname not in futures_by_docname:
        return
    notebook = futures_by_docname.pop(docname).result()
    for cell in notebook.cells:
        # The site puts a solution inside <details>, so its output needs no second one.
        if has_tag(cell, "solution"):
            for output in cell.outputs:
                output.get("data", {}).pop("text/html", None)
    source[0] = nbformat.writes(notebook)


def setup(app: Sphinx) -> None:
    app.connect("env-before-read-docs", submit_notebooks)
    app.connect("source-read", replace_outputs)
