"""A patch to the theme raises if it matches nothing."""

from types import SimpleNamespace

import pytest
from jinja2 import DictLoader, Environment
from sphinx.errors import ThemeError

from tools.site.extension import assets, icon_fonts
from tools.site.extension.patching import remove_pattern

FONT_SCRIPT = '<script src="fontawesome.js"></script>'
SEARCH_SCRIPT = '<script src="searchtools.js"></script>'


def render_template(name, theme_source):
    """Render one of the site's templates over a mock theme template."""
    source = (assets.EXTENSION_DIRECTORY / "templates" / name).read_text()
    loader = DictLoader({f"!{name}": theme_source, f"components/{name}": theme_source})
    template = Environment(loader=loader).from_string(source)
    return template.render(remove_pattern=remove_pattern, pagename="index")


def render_layout(css, extrahead):
    return render_template(
        "layout.html",
        f"{{% block css %}}<link href='theme.css'>\n{css}{{% endblock %}}"
        f"{{% block extrahead %}}<meta>\n{extrahead}{{% endblock %}}",
    )


def test_the_layout_removes_only_the_scripts():
    html = render_layout(FONT_SCRIPT, SEARCH_SCRIPT)
    assert "theme.css" in html and "<meta>" in html and "<script" not in html


@pytest.mark.parametrize("blocks", [("", SEARCH_SCRIPT), (FONT_SCRIPT, "")])
def test_the_layout_requires_each_script(blocks):
    with pytest.raises(ThemeError, match="Found no markup"):
        render_layout(*blocks)


def test_the_search_button_requires_an_aria_label():
    name = "search-button-field.html"
    assert render_template(name, '<button aria-label="Search">').strip() == "<button>"
    with pytest.raises(ThemeError, match="aria-label"):
        render_template(name, "<button>")


@pytest.mark.parametrize("missing", assets.UNUSED_ASSET_KEYWORDS)
def test_each_asset_filter_requires_a_match(missing):
    scripts = [
        SimpleNamespace(filename=f"{keyword}.js", attributes={})
        for keyword in assets.UNUSED_ASSET_KEYWORDS
        if keyword != missing
    ]
    context = {"script_files": scripts, "css_files": []}
    with pytest.raises(ThemeError, match=missing):
        assets.remove_unused_assets(None, "index", "page.html", context, None)


@pytest.mark.parametrize(
    ("html", "css", "message"),
    [
        ("<i>", '--pst-icon-bell:"\uf0f3"', "class"),
        ('<i class="fa-book">', "", "variable"),
        ('<i class="fa-book">', '--pst-icon-bell:"\uf0f3"', "ttf"),
    ],
)
def test_font_subsetting_requires_icons_and_fonts(tmp_path, html, css, message):
    for name, text in ("book/index.html", html), (icon_fonts.THEME_STYLE_SHEET, css):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    with pytest.raises(ThemeError, match=message):
        icon_fonts.subset_icon_fonts(tmp_path)
