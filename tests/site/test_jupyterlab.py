"""A copy of the notebooks in a default JupyterLab: no extensions, settings or trust."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest
from playwright.sync_api import expect

from tools.notebooks import figure_markup, files
from tools.notebooks.figure_comparison import describe_difference
from tools.notebooks.files import BOOK_DIRECTORY
from tools.notebooks.links import find_anchors
from tools.notebooks.refresh import refresh_notebook
from tools.site.browser import open_page
from tools.timeouts import TIMEOUT_SECONDS

# One worker starts the server. It is the one that parses the built pages.
pytestmark = pytest.mark.xdist_group("markup")

NOTEBOOK_NAMES = sorted(path.name for path in BOOK_DIRECTORY.glob("*.ipynb"))
ACTIVE_WIDGET = ".jp-MainAreaWidget:not(.lm-mod-hidden)"
GET_PROSE = """notebook => [...notebook.querySelectorAll('.jp-RenderedMarkdown')].map(cell => {
  const copy = cell.cloneNode(true);
  copy.querySelectorAll('mjx-container, code').forEach(element => element.remove());
  return copy.textContent.trim();
})"""
SERVER_OPTIONS = [
    "--no-browser",
    "--allow-root",
    "--port=0",
    "--expose-app-in-browser",
    "--LabApp.news_url=None",
    "--LabApp.extension_manager=readonly",
]


@pytest.fixture(scope="module")
def book_copy(tmp_path_factory):
    return shutil.copytree(BOOK_DIRECTORY, tmp_path_factory.mktemp("lab") / "book")


@pytest.fixture(scope="module")
def lab_page(browser, book_copy):
    state_directory, token = book_copy.parent, secrets.token_hex()
    environment = {**os.environ, "JUPYTER_TOKEN": token}
    for name in "CONFIG", "DATA", "RUNTIME":
        environment[f"JUPYTER_{name}_DIR"] = str(state_directory)
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", book_copy, *SERVER_OPTIONS],
        env=environment,
    )
    try:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not list(state_directory.glob("jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        (server_info_path,) = state_directory.glob("jpserver-*.json")
        server_url = json.loads(server_info_path.read_text())["url"]
        with open_page(browser, viewport={"width": 1280, "height": 800}) as page:
            page.goto(f"{server_url}lab?token={token}")
            page.wait_for_function("window.jupyterapp")
            page.evaluate("jupyterapp.restored.then(() => {})")
            yield page
    finally:
        server.terminate()
        server.wait()


@cache
def read_book():
    return files.read_pages(BOOK_DIRECTORY)


@cache
def get_anchors(name):
    return find_anchors(files.join_markdown(read_book()[name]))


def execute_command(page, name, **options):
    page.evaluate(
        "([name, options]) => jupyterapp.commands.execute(name, options).then(() => {})",
        [name, options],
    )


def open_notebook(page, name, start_kernel=False):
    page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(w => w.dispose())")
    preference = {"shouldStart": start_kernel, "canStart": start_kernel}
    execute_command(page, "docmanager:open", path=name, kernelPreference=preference)
    cell_count = len(files.get_markdown_cells(read_book()[name]))
    notebook = page.locator(f"{ACTIVE_WIDGET} .jp-Notebook")
    page.wait_for_function(
        """([notebook, count]) => {
          const cells = [...notebook.querySelectorAll('.jp-RenderedMarkdown:not(:empty)')];
          return cells.length == count && !cells.some(cell => cell.textContent.includes('$'));
        }""",
        arg=[notebook.element_handle(), cell_count],
        polling=100,
    )
    return notebook


@pytest.mark.parametrize("name", NOTEBOOK_NAMES)
def test_notebook_renders_as_on_the_site(lab_page, name, parse_built_page):
    notebook = open_notebook(lab_page, name)
    site = parse_built_page(f"book/{Path(name).stem}.html")
    prose = notebook.evaluate(GET_PROSE)
    assert not re.findall(r"\\[a-z]|:::|\{\w+\}|\*\*|\]\(|</?\w+>", " ".join(prose))
    assert not notebook.locator("mjx-merror").count()

    figure_numbers = {text.split()[1] for text in prose if text.startswith("Fig. ")}
    site_numbers = {label.text.split()[1] for label in site.select(".caption-number")}
    assert figure_numbers >= site_numbers != set()
    theorems = notebook.locator("blockquote > p:first-child").all_text_contents()
    assert [title.split()[1] for title in theorems] == [
        title.text.split()[1] for title in site.select(".theorem > p:first-child")
    ]
    tags = notebook.locator("mjx-assistive-mml mlabeledtr > mtd:first-child")
    assert tags.all_text_contents() == [tag.text for tag in site.select(".eqno")]

    images = notebook.locator(f".jp-OutputArea {figure_markup.BASE_IMAGE}")
    loaded_count = images.evaluate_all(
        "images => images.filter(image => image.naturalWidth > 0).length"
    )
    assert loaded_count == len(site.select(figure_markup.PANEL))
    assert not notebook.locator("details[open]").count()

    heading_ids = notebook.locator("h1, h2, h3").evaluate_all(
        "headings => headings.map(heading => heading.dataset.jupyterId)"
    )
    assert set(heading_ids) == get_anchors(name)
    links = notebook.locator(".jp-RenderedMarkdown a:not(.jp-InternalAnchorLink)")
    for href in links.evaluate_all("links => links.map(a => a.getAttribute('href'))"):
        path, _, anchor = unquote(href).partition("#")
        target = path.split("?")[0].split("/")[-1] or name
        assert not anchor or anchor in get_anchors(target), href
        assert anchor.isascii(), "JupyterLab cannot find such a heading in a .md file"


@pytest.mark.parametrize(
    ("link_text", "heading"),
    [
        ("(1.2)", "From cases to distributions"),
        ("(4.1)", "The experiment"),
        ("Hancock (2015)", "Hancock 2015"),
        ("Hernández-Orallo et al. (2012)", "Hernandez-Orallo et al 2012"),
    ],
)
def test_a_link_opens_its_section(lab_page, link_text, heading):
    notebook = open_notebook(lab_page, "04-random-threshold.ipynb")
    notebook.get_by_role("link", name=link_text, exact=True).first.click()
    target = lab_page.locator(f"{ACTIVE_WIDGET} h2", has_text=heading)
    expect(target).to_be_in_viewport()


def test_run_edit_save_and_refresh_changes_only_the_edited_text(lab_page, book_copy):
    name = "01-roc-curve.ipynb"
    notebook = open_notebook(lab_page, name, start_kernel=True)
    execute_command(lab_page, "notebook:run-all-cells")
    slider = notebook.locator(figure_markup.SLIDER).last
    readout = slider.locator(f"{figure_markup.READOUT}:not([hidden])")
    initial_text = readout.text_content()
    slider.get_by_role("slider").press("ArrowRight")
    expect(readout).not_to_have_text(initial_text)
    for solution_output in notebook.locator(".jp-OutputArea details pre").all():
        assert not solution_output.is_visible()

    notebook.locator(".jp-RenderedMarkdown p").first.dblclick()
    notebook.locator(".cm-content").first.press("ControlOrMeta+End")
    lab_page.keyboard.type(" An edit.")
    execute_command(lab_page, "notebook:show-all-cell-code")
    execute_command(lab_page, "notebook:insert-cell-below")
    execute_command(lab_page, "docmanager:save")
    expected = nbformat.read(BOOK_DIRECTORY / name, 4)
    assert len(nbformat.read(book_copy / name, 4).cells) > len(expected.cells)

    refresh_notebook(book_copy / name)
    actual = nbformat.read(book_copy / name, 4)
    expected.cells[0].source += " An edit."
    for actual_cell, expected_cell in zip(actual.cells, expected.cells, strict=True):
        outputs = actual_cell.get("outputs", []), expected_cell.get("outputs", [])
        for output, expected_output in zip(*outputs, strict=True):
            # The last digits of a figure's coordinates vary by processor.
            if "image/png" in expected_output.get("data", {}):
                assert not describe_difference(output.data, expected_output.data)
                output.data = expected_output.data
    assert actual == expected
    shutil.copy(BOOK_DIRECTORY / name, book_copy)
