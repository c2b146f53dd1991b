"""The built API page: its examples run as pasted, and its entries link to their proofs."""

import subprocess
import sys

import pytest

import aucnotes

pytestmark = pytest.mark.xdist_group("markup")  # shares the parsed pages

API_PATH = "book/api.html"
EXAMPLES = ":is(.highlight-python, .doctest) .copybtn"
COPY_EXAMPLES = """async buttons => {
  const examples = [];
  for (const button of buttons) {
    await navigator.clipboard.writeText('');
    button.click();
    examples.push(await navigator.clipboard.readText());
  }
  return examples;
}"""


def test_every_example_runs_in_a_new_interpreter(visit_page, tmp_path):
    with visit_page(
        API_PATH, permissions=("clipboard-read", "clipboard-write")
    ) as page:
        examples = page.locator(EXAMPLES).evaluate_all(COPY_EXAMPLES)
        assert len(examples) == page.locator("article pre").count() - 1  # the install
    for example in examples:
        assert "import" in example and ">>>" not in example
        command = [sys.executable, "-W", "error", "-c", example]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == 0, example + result.stderr


def test_the_first_code_block_installs_the_package(parse_built_page):
    assert parse_built_page(API_PATH).article.pre.text.strip() == "pip install ."


def test_the_table_and_the_entries_link_to_each_other(parse_built_page):
    page = parse_built_page(API_PATH)
    linked_ids = set()
    for row in page.select("#where-each-is-proved tbody tr"):
        name_cell, proof_cell = row.select("td")
        proof_urls = [link["href"] for link in proof_cell.select("a")]
        assert proof_urls
        for name in name_cell.select("code"):
            entry_id = f"aucnotes.{name.text}"
            assert name.find_parent("a")["href"] == f"#{entry_id}"
            entry = page.find(id=entry_id).find_next_sibling("dd")
            links = entry.select(":scope > p:-soup-contains('In the book') a")
            assert [link["href"] for link in links] == proof_urls
            linked_ids.add(entry_id)
    assert linked_ids >= {
        f"aucnotes.{name}" for name in aucnotes.__all__ if name.islower()
    }


def test_entries_show_no_generated_docstring_and_no_private_name(parse_built_page):
    article = parse_built_page(API_PATH).article
    assert "Alias for field" not in article.text
    parameters = [parameter.text for parameter in article.select(".sig-param")]
    assert parameters and not [name for name in parameters if name.startswith("_")]


def test_every_name_of_the_figures_module_has_an_entry(parse_built_page):
    for name in aucnotes.figures.__all__:
        assert parse_built_page(API_PATH).find(id=f"aucnotes.figures.{name}"), name
