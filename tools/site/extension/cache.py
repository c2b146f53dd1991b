"""Invalidate Sphinx's cache on the changes that Sphinx does not detect.

Sphinx rebuilds a page when its source changes. In addition:

- Every page is executed again if a shared input changed, or if the last build failed.
- Every page is written again if a heading changed, since other pages can refer to it.
- The site's PDF is deleted if any page changed.
"""

import hashlib
import json
import shutil
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..pages import PDF_NAME

SHARED_INPUT_PATTERNS = [
    "src/**/*",
    "tools/notebooks/**/*",
    "tools/site/**/*",
    "requirements.txt",
    "pyproject.toml",
    "_config.yml",
    "_toc.yml",
]
PAGE_OUTPUT_DIRECTORIES = ["book", "_modules", "_sources"]


def hash_shared_inputs(project_directory: Path) -> str:
    digest = hashlib.sha256()
    for pattern in SHARED_INPUT_PATTERNS:
        for path in sorted(project_directory.glob(pattern)):
            if path.is_file() and path.suffix != ".pyc":
                digest.update(bytes(path) + path.read_bytes())
    return digest.hexdigest()


def hash_headings(env: BuildEnvironment) -> str:
    headings = [
        (docname, slug, section_id, title)
        for docname in sorted(env.found_docs)
        for slug, (_, section_id, title) in env.metadata[docname]["myst_slugs"].items()
    ]
    return hashlib.sha256(repr(headings).encode()).hexdigest()


def delete_outdated_pdf(
    app: Sphinx, env: BuildEnvironment, docnames: list[str]
) -> None:
    if docnames:
        Path(app.outdir, PDF_NAME).unlink(missing_ok=True)


class BuildState:
    """The hashes of one build. The state file exists only after a successful HTML build."""

    def __init__(self, app: Sphinx) -> None:
        self.path = Path(app.doctreedir, "build-state.json")
        self.current = {"inputs": hash_shared_inputs(Path(app.srcdir))}
        self.previous = json.loads(self.path.read_text()) if self.path.exists() else {}
        self.path.unlink(missing_ok=True)

    def get_pages_to_read(
        self, app: Sphinx, env: BuildEnvironment, *changes: set[str]
    ) -> set[str]:
        if self.current["inputs"] == self.previous.get("inputs"):
            return set()
        if app.builder.name == "html":  # Sphinx keeps the output of deleted pages.
            for name in PAGE_OUTPUT_DIRECTORIES:
                shutil.rmtree(Path(app.outdir, name), ignore_errors=True)
        return env.found_docs

    def get_pages_to_write(self, app: Sphinx, env: BuildEnvironment) -> set[str]:
        self.current["headings"] = hash_headings(env)
        return set() if self.current == self.previous else env.found_docs

    def save(self, app: Sphinx, error: Exception | None) -> None:
        # Sphinx 7 caches a page that had warnings, and has no public warning count.
        if app.builder.name == "html" and not error and not app._warncount:
            self.path.write_text(json.dumps(self.current))


def setup(app: Sphinx) -> None:
    state = BuildState(app)
    app.connect("env-get-outdated", state.get_pages_to_read)
    app.connect("env-before-read-docs", delete_outdated_pdf)
    app.connect("env-updated", state.get_pages_to_write)
    app.connect("build-finished", state.save, priority=999)
