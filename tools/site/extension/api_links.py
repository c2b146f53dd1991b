"""Link the API page's table of proofs to its entries, and each entry to its proofs.

The table is plain Markdown, since JupyterLab has no entries to link to.
"""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError

API_DOCNAME = "book/api"
TABLE_SECTION_ID = "where-each-is-proved"


def link_proofs_and_entries(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname != API_DOCNAME:
        return
    content_by_id = {
        entry_id: entry[-1]
        for entry in doctree.findall(addnodes.desc)
        for entry_id in entry[0]["ids"]
    }
    for row in doctree.ids[TABLE_SECTION_ID].next_node(nodes.tbody):
        name_cell, proof_cell = row
        for name in list(name_cell.findall(nodes.literal)):
            entry_id = f"aucnotes.{name.astext()}"
            if entry_id not in content_by_id:
                raise SphinxError(f"{API_DOCNAME} has no entry for {entry_id}.")
            name.replace_self(nodes.reference("", "", name.deepcopy(), refid=entry_id))
            proofs = proof_cell[0].deepcopy()
            proofs.insert(0, nodes.Text("In the book: "))
            content_by_id[entry_id].insert(1, proofs)  # after the docstring's summary


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", link_proofs_and_entries)
