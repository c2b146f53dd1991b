"""CSS selectors and parsers for the HTML that aucnotes outputs."""

from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag

PANEL_ROW = ".aucnotes-panels"
PANEL = ".aucnotes-panel"
BASE_IMAGE = f"{PANEL} > img:first-child"
VISIBLE_IMAGE = "img:not([hidden])"
REPORT = ".aucnotes-report"
SLIDER = ".aucnotes-slider"
CONTROLS = ".aucnotes-control"
CONTROL_LABEL = f"{CONTROLS} label"
FRAME = "[data-frame]"
HIDDEN_FRAME = f"{FRAME}[hidden]"
INITIAL_FRAME = f"{FRAME}[data-opening]"
READOUT = f"span{FRAME}"
INITIAL_READOUT = f"span{INITIAL_FRAME}"


def parse_html(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def decode_svg(image: Tag) -> str:
    """Return the SVG document in the data URL of an <img>."""
    return unquote(str(image["src"]).partition(",")[2])


def strip_slider(html: str) -> str:
    """Remove a slider's inputs and hidden frames. Executing its cell restores them."""
    soup = parse_html(html)
    if not soup.select_one(SLIDER):
        return html
    for element in soup.select(f"{HIDDEN_FRAME}, {CONTROL_LABEL}"):
        element.decompose()
    for controls in soup.select(CONTROLS):
        controls.append(soup.new_tag("small", string="Run the notebook for a slider."))
    return str(soup).replace("\n\n", "")
