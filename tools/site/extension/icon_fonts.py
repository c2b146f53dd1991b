"""Subset the icon fonts to the glyphs that the pages and the theme's style sheet use."""

import re
from pathlib import Path

from fontTools import subset
from sphinx.application import Sphinx

from .patching import require_matches

FONT_PATTERN = "_static/vendor/fontawesome/webfonts/*.ttf"
THEME_STYLE_SHEET = "_static/styles/pydata-sphinx-theme.css"


def subset_icon_fonts(site_directory: Path) -> None:
    html = "".join(path.read_text() for path in site_directory.glob("book/*.html"))
    css = (site_directory / THEME_STYLE_SHEET).read_text()
    glyph_names = require_matches(re.findall(r"fa-([a-z-]+)", html), "fa-* class")
    characters = require_matches(
        re.findall(r'--pst-icon-[\w-]+: ?"(.)"', css), "--pst-icon-* variable"
    )
    font_paths = require_matches(list(site_directory.glob(FONT_PATTERN)), FONT_PATTERN)
    options = subset.Options(flavor="woff2", ignore_missing_glyphs=True)
    # Each .ttf stays complete, so that an incremental build can add a glyph.
    for path in font_paths:
        with subset.load_font(path, options, dontLoadGlyphNames=False) as font:
            subsetter = subset.Subsetter(options)
            subsetter.populate(glyphs=glyph_names, text="".join(characters))
            subsetter.subset(font)
            subset.save_font(font, path.with_suffix(".woff2"), options)


def handle_build_finished(app: Sphinx, error: Exception | None) -> None:
    if app.builder.name == "html" and not error:
        subset_icon_fonts(Path(app.outdir))


def setup(app: Sphinx) -> None:
    app.connect("build-finished", handle_build_finished)
