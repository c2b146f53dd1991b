"""Execute a notebook in a new kernel."""

from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from ..timeouts import TIMEOUT_SECONDS
from .files import NOTEBOOK_METADATA, read_notebook

KERNEL_COUNT = 2  # notebooks that callers execute concurrently


def execute_notebook(path: Path) -> NotebookNode:
    """Return the notebook at `path` with new outputs. The file is not modified."""
    notebook = read_notebook(path)
    client = NotebookClient(
        notebook,
        record_timing=False,
        coalesce_streams=True,
        timeout=TIMEOUT_SECONDS,
        startup_timeout=TIMEOUT_SECONDS,
        config=Config(KernelManager={"transport_encryption": "auto"}),
    )
    client.execute(cwd=path.parent)
    notebook.metadata = nbformat.from_dict(NOTEBOOK_METADATA)
    return notebook
