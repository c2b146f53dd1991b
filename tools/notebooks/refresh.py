"""Renumber the book and execute its notebooks in place, with reproducible output."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from nbformat import NotebookNode

from .execution import KERNEL_COUNT, execute_notebook
from .figure_markup import BASE_IMAGE, decode_svg, parse_html, strip_slider
from .files import BOOK_DIRECTORY, read_pages, write_notebook, write_page
from .numbering import renumber_pages

# The README shows the first figure of this notebook.
COVER_NOTEBOOK_NAME = "index.ipynb"
COVER_NAME = "cover.svg"


def renumber_files(directory: Path) -> None:
    pages = read_pages(directory)
    for name, cells in renumber_pages(pages).items():
        if cells != pages[name]:
            write_page(directory / name, cells)


def get_html_bundles(notebook: NotebookNode) -> list[NotebookNode]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data for output in outputs if "text/html" in output.get("data", {})]


def extract_cover_svg(notebook: NotebookNode) -> str:
    (image,) = parse_html(get_html_bundles(notebook)[0]["text/html"]).select(BASE_IMAGE)
    return decode_svg(image) + "\n"


def refresh_notebook(path: Path) -> None:
    notebook = execute_notebook(path)
    for bundle in get_html_bundles(notebook):
        bundle["text/html"] = strip_slider(bundle["text/html"])
    write_notebook(path, notebook)
    if path.name == COVER_NOTEBOOK_NAME:
        path.with_name(COVER_NAME).write_text(extract_cover_svg(notebook), newline="\n")
    print(path, flush=True)


def main() -> None:
    paths = list(map(Path, sys.argv[1:])) or sorted(BOOK_DIRECTORY.glob("*.ipynb"))
    renumber_files(paths[0].parent)
    with ThreadPoolExecutor(KERNEL_COUNT) as executor:
        list(executor.map(refresh_notebook, paths))


if __name__ == "__main__":
    main()
