"""The Sphinx extension that turns a default Jupyter Book into this site."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from . import (
    api_links,
    assets,
    cache,
    code_folds,
    execution,
    header_buttons,
    icon_fonts,
    linkcheck,
    maths,
    search,
    structure,
)


def setup(app: Sphinx) -> ExtensionMetadata:
    for module in (
        cache,
        execution,
        structure,
        api_links,
        maths,
        search,
        assets,
        code_folds,
        header_buttons,
        icon_fonts,
        linkcheck,
    ):
        module.setup(app)
    # The kernel clients and the JavaScript engine are not fork-safe.
    return {"parallel_read_safe": False, "parallel_write_safe": False}
