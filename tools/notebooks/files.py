"""Read and write the book's source files: notebooks, Markdown pages and the page list."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

PROJECT_DIRECTORY = Path(__file__).parents[2]
BOOK_DIRECTORY = PROJECT_DIRECTORY / "book"
NOTEBOOK_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}

# The cells of each page, by file name. A .md file is one Markdown cell.
type Pages = dict[str, list[NotebookNode]]


def read_page_names() -> list[str]:
    """Return the file stems in _toc.yml, in reading order."""
    return re.findall(r"book/(\S+)", (PROJECT_DIRECTORY / "_toc.yml").read_text())


def read_notebook(path: Path) -> NotebookNode:
    """Return a notebook without empty cells and without the metadata that editors add."""
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict(NOTEBOOK_METADATA)
    notebook.cells = [cell for cell in notebook.cells if cell.source.strip()]
    for cell in notebook.cells:
        metadata = {
            key: value
            for key, value in cell.metadata.items()
            if key in ("tags", "mystnb") and value
        }
        if has_tag(cell, "hide-input") or has_tag(cell, "solution"):
            metadata["jupyter"] = {"source_hidden": True}
        cell.metadata = nbformat.from_dict(metadata)
    return notebook


def write_notebook(path: Path, notebook: NotebookNode) -> None:
    path.write_text(nbformat.writes(notebook) + "\n", newline="\n")


def read_pages(directory: Path) -> Pages:
    pages = {
        path.name: [nbformat.v4.new_markdown_cell(path.read_text())]
        for path in directory.glob("*.md")
    }
    for path in directory.glob("*.ipynb"):
        pages[path.name] = read_notebook(path).cells
    return pages


def write_page(path: Path, cells: list[NotebookNode]) -> None:
    if path.suffix == ".md":
        path.write_text(cells[0].source, newline="\n")
    else:
        notebook = read_notebook(path)
        notebook.cells = cells
        write_notebook(path, notebook)


def has_tag(cell: NotebookNode, tag: str) -> bool:
    return tag in cell.metadata.get("tags", [])


def get_markdown_cells(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [cell for cell in cells if cell.cell_type == "markdown"]


def join_markdown(cells: list[NotebookNode]) -> str:
    return "\n\n".join(cell.source for cell in get_markdown_cells(cells))
