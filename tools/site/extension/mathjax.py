"""Run MathJax in an embedded JavaScript engine."""

import json
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from py_mini_racer import MiniRacer

MATHJAX_DIRECTORY = Path(
    str(distribution("sphinx-mathjax-offline").locate_file("sphinx-mathjax-offline"))
).joinpath("static", "mathjax")
FONT_DIRECTORY = MATHJAX_DIRECTORY / "output/chtml/fonts/woff-v2"
COMPONENTS = [
    "core",
    "adaptors/liteDOM",
    "input/tex-base",
    "input/tex/extensions/ams",
    "output/chtml",
    "output/chtml/fonts/tex",
    "a11y/assistive-mml",
]


@cache
def get_engine() -> MiniRacer:
    sources = {
        name: (MATHJAX_DIRECTORY / f"{name}.js").read_text() for name in COMPONENTS
    }
    engine = MiniRacer()
    engine.eval(f"var sources = {json.dumps(sources)};")
    engine.eval(Path(__file__).with_name("mathjax-config.js").read_text())
    engine.eval((MATHJAX_DIRECTORY / "startup.js").read_text())
    return engine


def close_engine() -> None:
    if get_engine.cache_info().currsize:
        get_engine().close()
        get_engine.cache_clear()


def render_tex(tex: str, *, display: bool) -> str:
    """Return HTML for `tex`. Raise JSEvalException if it is invalid."""
    return str(get_engine().call("renderTex", tex, display))


def render_style_sheet() -> str:
    return str(get_engine().call("renderStyleSheet"))
