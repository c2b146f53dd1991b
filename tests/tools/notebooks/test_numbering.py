import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from tools.notebooks.files import get_markdown_cells
from tools.notebooks.links import find_broken_links
from tools.notebooks.numbering import renumber_pages

FIGURE_CELL, CODE_CELL = "<figure cell>", "<code cell>"
MENTIONS = [
    "By **Theorem 7.1**, it holds.",
    "**Theorem 7.1** says more.",
    "**Theorem 7.1 (The cheapest threshold)** says more.",
    "> **Theorem 7.1** says more.",
    "> A quote.\n>\n> **Theorem 7.1 (The cheapest threshold)** says more.",
    "See **Fig. 7.1** again.",
    "**Fig. 7.1** shows it.",
    "Write `\\tag{name}` and `[(name)](#)`.",
    "```\n# Comment\n> **Theorem 7.1 (Title)**\n[Fig. 7.1](#)\n```",
]


def make_cell(source):
    if source == FIGURE_CELL:
        return new_code_cell("show(ax)", metadata={"tags": ["hide-input"]})
    return new_code_cell("x = 1") if source == CODE_CELL else new_markdown_cell(source)


def make_pages(sources_by_page):
    return {
        page: list(map(make_cell, sources)) for page, sources in sources_by_page.items()
    }


def get_sources(cells):
    return [cell.source for cell in get_markdown_cells(cells)]


def renumber_chapter(*sources):
    pages = renumber_pages(make_pages({"10-a.ipynb": sources}))
    return get_sources(pages["10-a.ipynb"])


def test_a_new_item_shifts_later_numbers_and_their_references():
    pages = make_pages(
        {
            "03-a.ipynb": [
                "# Title\n$$a \\tag{new}$$ see [(3.1)](#Title) and [(new)](#)",
                "## Why so?\n$$b \\tag{3.1}$$\n> **Theorem x (Name)**",
                FIGURE_CELL,
                "**Fig. 3.7** A caption.",
            ],
            "other.md": [
                "[(3.1)](03-a.ipynb#Old) [Theorem x](03-a.ipynb) [Fig. 3.7](03-a.ipynb)"
            ],
        }
    )
    actual = renumber_pages(pages)
    assert get_sources(actual["03-a.ipynb"]) == [
        "# Title\n$$a \\tag{3.1}$$ see [(3.2)](#Why-so?) and [(3.1)](#Title)",
        "## Why so?\n$$b \\tag{3.2}$$\n> **Theorem 3.1 (Name)**",
        "**Fig. 3.1** A caption.",
    ]
    target = "03-a.ipynb#Why-so?"
    assert get_sources(actual["other.md"]) == [
        f"[(3.2)]({target}) [Theorem 3.1]({target}) [Fig. 3.1]({target})"
    ]
    assert "\\tag{new}" in pages["03-a.ipynb"][0].source


@pytest.mark.parametrize("mention", MENTIONS)
def test_a_mention_is_not_renumbered_or_counted(mention):
    actual = renumber_chapter(CODE_CELL, mention, "> **Theorem new (Title)**")
    assert actual == [mention, "> **Theorem 10.1 (Title)**"]


@pytest.mark.parametrize(
    ("heading", "anchor"),
    [
        ("Precision (PPV)", "Precision-(PPV)"),
        ("1) First", r"1\)-First"),
        ("f(g(x))", r"f\(g(x)\)"),
    ],
)
def test_a_reference_under_a_heading_with_parentheses_is_stable(heading, anchor):
    expected = f"## {heading}\n$$a \\tag{{10.1}}$$ (see [(10.1)](#{anchor}))"
    source = f"## {heading}\n$$a \\tag{{x}}$$ (see [(x)](#))"
    assert renumber_chapter(source) == renumber_chapter(expected) == [expected]


@st.composite
def generate_chapter(draw):
    """Return shuffled cells: headings, mentions, definitions and references to them."""
    headings = st.text("ab1 ()?:'$", max_size=8).map(lambda text: f"## A{text}")
    blocks = [[text] for text in draw(st.lists(headings | st.sampled_from(MENTIONS)))]
    names = st.sampled_from(["10.1", "10.2", "10.3", "7.1", "gini", "new-one"])
    for name in draw(st.lists(names, unique=True)):
        blocks += [
            [f"$$a \\tag{{{name}}}$$"],
            [f"> **Theorem {name} (Title)**"],
            [FIGURE_CELL, f"**Fig. {name}** A caption."],
            [f"(By [({name})](#)) **[Theorem {name}](#Old-(x))** [Fig. {name}](#)."],
        ]
    return [source for block in draw(st.permutations(blocks)) for source in block]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(generate_chapter())
def test_renumbering_is_idempotent_and_preserves_prose(sources):
    pages = make_pages({"10-a.ipynb": sources})
    actual = renumber_pages(pages)
    assert renumber_pages(actual) == actual
    assert find_broken_links(actual) == []
    for source, cell in zip(sources, actual["10-a.ipynb"], strict=True):
        if source in MENTIONS or source.startswith("#"):
            assert cell.source == source


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\\tag{1.1} \\tag{1.1}", "equation 1.1 twice"),
        ("[Fig. 1.9](#)", "figure 1.9, which 10-a.ipynb does not define"),
        ("## Proof of [(x)](#)\n\\tag{x}", "contains a reference"),
    ],
)
def test_an_ambiguous_number_raises(source, message):
    with pytest.raises(ValueError, match=message):
        renumber_chapter(source)
