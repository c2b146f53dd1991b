import pytest
from nbformat.v4 import new_markdown_cell

from tools.notebooks.links import find_broken_links


@pytest.mark.parametrize(
    ("target", "is_broken"),
    [
        ("a.ipynb", False),
        ("a.ipynb#Precision-(PPV)", False),
        ("a.ipynb#Precision-%28PPV%29", False),
        ("#Glossary", False),
        ("https://example.org/a.ipynb#Other", False),
        ("a.ipynb#Precision", True),
        ("a.ipynb#Comment", True),
        ("#Precision-(PPV)", True),
        ("missing.ipynb", True),
    ],
)
def test_a_link_needs_an_existing_page_and_heading(target, is_broken):
    pages = {
        "a.ipynb": [new_markdown_cell("## Precision (PPV)\n```\n# Comment\n```")],
        "b.md": [new_markdown_cell(f"# Glossary\n$E[X](t)$ (See [this]({target}).)")],
    }
    assert find_broken_links(pages) == ([("b.md", target)] if is_broken else [])
