"""What nbval does not check: unexecuted cells, missing captions, and outdated prose."""

import ast
import re
import sys

import nbformat
import pytest

from tools.notebooks import figure_markup, files, links, numbering, refresh
from tools.notebooks.files import BOOK_DIRECTORY, has_tag, join_markdown

NOTEBOOK_PATHS = sorted(BOOK_DIRECTORY.glob("*.ipynb"))
CHAPTER_PATHS = [path for path in NOTEBOOK_PATHS if path.stem[0].isdigit()]
NUMBER = re.compile(r"\d+\.\d+|\d+%")
REFRESH_HINT = "run `make refresh`"


def parametrize_cells(paths):
    return pytest.mark.parametrize(
        "cells",
        [nbformat.read(path, 4).cells for path in paths],
        ids=[path.stem for path in paths],
    )


@pytest.fixture(scope="module")
def pages():
    return files.read_pages(BOOK_DIRECTORY)


def get_code_cells(cells):
    return [cell for cell in cells if cell.cell_type == "code"]


def get_output_text(cell):
    return "\n".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)


def remove_item_numbers(text):
    text = numbering.REFERENCE.sub(lambda match: match["code"] or "", text)
    return re.sub(r"(\\tag\{|Theorem |Fig\. )[\d.]+", "", text)


def test_every_notebook_is_in_the_table_of_contents():
    assert {path.stem for path in NOTEBOOK_PATHS} <= set(files.read_page_names())


@parametrize_cells(NOTEBOOK_PATHS)
def test_cells_were_executed_once_in_order_and_kept_their_output(cells):
    for execution_count, cell in enumerate(get_code_cells(cells), 1):
        assert cell.execution_count == execution_count, REFRESH_HINT
        statements = [
            node
            for node in ast.parse(cell.source).body
            if not isinstance(node, ast.FunctionDef)
        ]
        output_call = re.search(
            r"\b(print|check_step|show|sliders?)\(", ast.unparse(statements)
        )
        assert cell.outputs or not output_call
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
        is_exempt_from_nbval = "nbval" in f"{cell.source} {cell.metadata}".lower()
        assert not is_exempt_from_nbval


@parametrize_cells(NOTEBOOK_PATHS)
def test_printed_numbers_are_rounded(cells):
    for cell in get_code_cells(cells):
        assert not re.search(r"\.\d{7}", get_output_text(cell))


@pytest.mark.parametrize("path", NOTEBOOK_PATHS, ids=lambda path: path.stem)
def test_notebook_has_no_editor_metadata_or_empty_cells(path):
    # Comparing outside the assert avoids a diff of the whole notebook.
    is_normalized = nbformat.read(path, 4) == files.read_notebook(path)
    assert is_normalized, REFRESH_HINT


def test_items_and_references_have_the_right_numbers_and_sections(pages):
    for page, cells in numbering.renumber_pages(pages).items():
        assert join_markdown(pages[page]) == join_markdown(cells), REFRESH_HINT


def test_every_link_targets_an_existing_page_and_heading(pages):
    assert links.find_broken_links(pages) == []


def test_every_item_number_in_the_prose_is_a_link(pages):
    """Only links are updated by refresh, so a plain or bold number would go stale."""
    for page, cells in pages.items():
        for previous, cell in zip([None, *cells], cells, strict=False):
            if cell.cell_type != "markdown":
                continue
            text = cell.source
            if previous and has_tag(previous, "hide-input"):
                text = text.removeprefix("**Fig. ")
            text = re.sub(numbering.THEOREM_PREFIX, "", text, flags=re.MULTILINE)
            text = re.sub(r"\$[^$]+\$", "", numbering.REFERENCE.sub("", text))
            assert not re.findall(r"(?:Theorem|Fig\.) \d+|\(\d+\.\d+\)", text), page


def test_every_work_in_the_bibliography_is_cited(pages):
    sources = {page: join_markdown(cells) for page, cells in pages.items()}
    works = re.findall(r"^## (.*)", sources.pop("bibliography.md"), re.MULTILINE)
    citations = re.findall(r"bibliography\.md#([^)]+)", "\n".join(sources.values()))
    assert set(map(links.make_anchor, works)) == set(citations)


def test_notebooks_are_within_the_size_limit():
    paths = [path for path in NOTEBOOK_PATHS if re.match("index|0", path.stem)]
    assert sum(path.stat().st_size for path in paths) <= 2_072_000


@parametrize_cells(NOTEBOOK_PATHS)
def test_figures_have_a_caption_alt_text_a_png_and_no_stored_frames(cells):
    for cell, next_cell in zip(cells, [*cells[1:], None], strict=True):
        for bundle in (output.get("data", {}) for output in cell.get("outputs", [])):
            soup = figure_markup.parse_html(bundle.get("text/html", ""))
            if soup.img:
                assert bundle["image/png"]
                assert any(len(image["alt"]) >= 15 for image in soup.select("img"))
                assert not soup.select("input, [hidden]"), REFRESH_HINT
                if not soup.select(figure_markup.REPORT):
                    assert has_tag(cell, "hide-input")
                    assert next_cell.source.startswith("**Fig. ")


@parametrize_cells(NOTEBOOK_PATHS)
def test_each_notebook_has_the_install_command(cells):
    assert any('pip install ".[chapters]"' in cell.source for cell in cells)


@parametrize_cells(CHAPTER_PATHS)
def test_solution_outputs_are_collapsed(cells):
    for cell in cells:
        if has_tag(cell, "solution"):
            assert re.match(r"# Solution \d, in code\n", cell.source)
            assert cell.outputs
            for output in cell.outputs:
                assert output.data["text/html"].startswith("<details>")


@parametrize_cells(NOTEBOOK_PATHS)
def test_numbers_in_the_prose_appear_in_the_code_of_their_section(cells):
    """nbval checks the outputs against the code; this checks the prose against both."""
    sections = [[]]  # of (prose, code and output) pairs
    for cell in cells:
        if cell.cell_type == "code":
            sections[-1].append(("", cell.source + "\n" + get_output_text(cell)))
        else:
            continuation, *new_sections = re.split(
                r"^## (?!What to remember)",
                remove_item_numbers(cell.source),
                flags=re.MULTILINE,
            )
            sections[-1].append((continuation, ""))
            sections += [[(text, "")] for text in new_sections]
    for section in sections:
        prose_numbers, code_numbers = (
            set(NUMBER.findall(" ".join(texts))) for texts in zip(*section, strict=True)
        )
        code_numbers |= {f"{float(text):.0%}" for text in code_numbers if "." in text}
        assert prose_numbers <= code_numbers, section[0][0][:40]


@parametrize_cells(CHAPTER_PATHS)
def test_chapters_end_with_a_summary_solved_exercises_and_an_open_one(cells):
    prose = join_markdown(cells)
    solution_count = sum(has_tag(cell, "solution") for cell in cells)
    assert "## What to remember" in prose
    assert 2 <= solution_count == prose.count("<summary>Solution<") <= 4
    assert prose.count("<summary>Hint<") == 1


@parametrize_cells(CHAPTER_PATHS)
def test_every_theorem_is_followed_by_a_proof_and_an_assertion(cells):
    _, *theorems = "\n".join(cell.source for cell in cells).split("> **Theorem")
    for text in theorems:
        assert "∎" in text, text[:40]
        before_exercises = text.split("## Exercises")[0]
        assert re.search(r"^ *assert ", before_exercises, re.MULTILINE), text[:40]


@parametrize_cells(CHAPTER_PATHS)
def test_chapters_import_only_the_package_and_its_dependencies(cells):
    allowed_modules = {
        "aucnotes",
        "numpy",
        "scipy",
        "matplotlib",
        "pandas",
        "sklearn",
        "IPython",
        *sys.stdlib_module_names,
    }
    source = "\n".join(cell.source for cell in get_code_cells(cells))
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", node.names[0].name)
            assert module.split(".")[0] in allowed_modules


def test_the_cover_is_the_figure_of_the_front_page():
    notebook = files.read_notebook(BOOK_DIRECTORY / refresh.COVER_NOTEBOOK_NAME)
    cover = (BOOK_DIRECTORY / refresh.COVER_NAME).read_text()
    assert cover == refresh.extract_cover_svg(notebook), REFRESH_HINT
