"""`make book` on a project of three small pages, with the real tools and configuration."""

import gzip
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.notebooks.files import PROJECT_DIRECTORY, write_notebook
from tools.site.extension.cache import hash_shared_inputs
from tools.site.pages import parse_page

TABLE_OF_CONTENTS = """
format: jb-book
root: book/index
parts:
  - numbered: 2
    chapters: [{file: book/first}, {file: book/second}]
"""
CELL_SOURCE = """
import sys
sys.path.insert(0, "../src")
import aucnotes
with open("../executions.log", "a") as log:
    print({name!r}, file=log)
print("value", aucnotes.VALUE)
"""


class Project:
    def __init__(self, directory):
        self.directory = directory
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(PROJECT_DIRECTORY / "tools", directory / "tools", ignore=ignore)
        for name in "Makefile", "_config.yml", "requirements.txt", "pyproject.toml":
            shutil.copy(PROJECT_DIRECTORY / name, directory)
        self.write_file("_toc.yml", TABLE_OF_CONTENTS)
        self.write_file("src/aucnotes/__init__.py", "VALUE = 1")
        self.write_file("book/index.md", "# Index")
        self.write_chapter("first", "# First\n## Target")
        self.write_chapter("second", "# Second\nA zebra. [Link](first.ipynb#Target)")

    def write_file(self, name, text):
        (self.directory / name).parent.mkdir(parents=True, exist_ok=True)
        (self.directory / name).write_text(text)

    def write_chapter(self, name, markdown):
        code = CELL_SOURCE.format(name=name)
        notebook = new_notebook(
            cells=[new_markdown_cell(markdown), new_code_cell(code)]
        )
        write_notebook(self.directory / f"book/{name}.ipynb", notebook)

    def run_make(self, *arguments):
        """Run `make book` in the current environment, without installing anything."""
        excluded = ("CI", "GITHUB_", "MAKE", "PYTHONWARNINGS")
        return subprocess.run(
            ["make", "book", "--old-file=.venv/installed", *arguments]
            + [f"BIN={Path(sys.executable).parent}"],
            cwd=self.directory,
            env={k: v for k, v in os.environ.items() if not k.startswith(excluded)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def build_site(self, *arguments):
        """Return the names of the notebooks that the build executed."""
        self.write_file("executions.log", "")
        result = self.run_make(*arguments)
        assert result.returncode == 0, result.stdout
        return sorted((self.directory / "executions.log").read_text().split())

    def parse_page(self, name):
        return parse_page(self.directory / f"_build/html/book/{name}.html")

    def read_search_index(self):
        paths = self.directory.glob("_build/html/pagefind/fragment/*")
        return "".join(gzip.decompress(path.read_bytes()).decode() for path in paths)

    def read_icon_code_points(self):
        (path,) = self.directory.glob("_build/html/_static/**/fa-solid-900.woff2")
        return set(TTFont(path).getBestCmap())


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_rebuild_executes_only_what_is_outdated(project):
    rocket_code_point = 0xF135
    assert project.build_site() == ["first", "second"]
    assert "1. First" in project.parse_page("second").get_text(" ", strip=True)
    assert rocket_code_point not in project.read_icon_code_points()

    pdf_path = project.directory / "_build/html/aucnotes.pdf"
    pdf_path.touch()
    assert project.build_site() == [] and pdf_path.exists()

    project.write_chapter(
        "first",
        "# Renamed\n## Inserted\n"
        'A giraffe. <i class="fas fa-rocket"></i>\n\n'
        "**Theorem 7.1** is a mention.\n\n"
        "> **Theorem 1.1 (Title)**\n\n## Target",
    )
    assert project.build_site() == ["first"] and not pdf_path.exists()
    first_page, second_page = map(project.parse_page, ["first", "second"])
    assert first_page.select_one("#target h2").text.startswith("1.2. Target")
    assert [theorem["id"] for theorem in first_page.select(".theorem")] == [
        "theorem-1-1"
    ]
    assert "1. Renamed" in second_page.get_text(" ", strip=True)
    assert second_page.select("article a[href='first.html#target']")
    index = project.read_search_index()
    assert "giraffe" in index and "zebra" in index and "First" not in index
    assert rocket_code_point in project.read_icon_code_points()

    project.write_file("src/aucnotes/__init__.py", "VALUE = 200")
    assert project.build_site() == ["first", "second"]
    assert "value 200" in project.parse_page("second").text


def test_a_failed_build_fails_again(project):
    project.write_file("book/index.md", "# Index\n$\\undefinedmacro$")
    for _ in range(2):
        result = project.run_make()
        assert result.returncode != 0 and "invalid TeX" in result.stdout


def test_a_warning_from_the_package_fails_the_build(project):
    # Python ignores this category by default.
    source = (
        "import warnings\nwarnings.warn('Obsolete.', DeprecationWarning)\nVALUE = 1"
    )
    project.write_file("src/aucnotes/__init__.py", source)
    result = project.run_make()
    assert result.returncode != 0 and "Obsolete." in result.stdout


def test_a_warning_from_the_tools_fails_the_build(project):
    source = "import warnings\nwarnings.warn('Obsolete.', DeprecationWarning)"
    project.write_file("tools/site/__init__.py", source)
    result = project.run_make()
    assert result.returncode != 0 and "Obsolete." in result.stdout


def test_only_ci_deletes_the_cache(project):
    assert "rm -rf _build" in project.run_make("--dry-run", "CI=true").stdout
    assert "rm -rf _build" not in project.run_make("--dry-run").stdout


@pytest.mark.parametrize(
    ("name", "is_shared_input"),
    [
        ("requirements.txt", True),
        ("_config.yml", True),
        ("src/aucnotes/figures/script.js", True),
        ("tools/site/extension/static/book.css", True),
        ("src/aucnotes/__pycache__/__init__.cpython-315.pyc", False),
        ("book/index.md", False),
    ],
)
def test_shared_inputs_change_the_hash(project, name, is_shared_input):
    initial_hash = hash_shared_inputs(project.directory)
    project.write_file(name, "changed")
    assert (hash_shared_inputs(project.directory) != initial_hash) == is_shared_input
