"""Add the site's templates, style sheet and script, and remove unused assets."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from .patching import remove_pattern, require_matches

EXTENSION_DIRECTORY = Path(__file__).parent
# Jupyter Book always loads these Sphinx extensions.
UNUSED_ASSET_KEYWORDS = ["thebe", "toggle", "design"]


def add_directories(app: Sphinx, config: Config) -> None:
    config["html_static_path"].append(str(EXTENSION_DIRECTORY / "static"))
    config["templates_path"].append(str(EXTENSION_DIRECTORY / "templates"))


def remove_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    for keyword in UNUSED_ASSET_KEYWORDS:
        matches = [
            (assets, asset)
            for assets in (context["script_files"], context["css_files"])
            for asset in assets
            if keyword in f"{asset.filename} {asset.attributes}".lower()
        ]
        for assets, asset in require_matches(matches, f"{keyword!r} asset in {page}"):
            assets.remove(asset)


def add_template_functions(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: object
) -> None:
    context["remove_pattern"] = remove_pattern


def setup(app: Sphinx) -> None:
    app.add_css_file("book.css", priority=900)
    app.add_js_file("book.js")
    app.connect("config-inited", add_directories)
    app.connect("html-page-context", remove_unused_assets, priority=900)
    app.connect("html-page-context", add_template_functions)
