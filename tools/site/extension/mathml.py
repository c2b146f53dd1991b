"""Convert MathML to one line of plain text, for search excerpts."""

import re

from bs4 import Tag

FORMAT_BY_ELEMENT = {
    "mfrac": "({}/{})",
    "msqrt": "√({})",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
    "msub": "{}_{}",
    "munder": "{}_{}",
}
UNICODE_REPLACEMENTS = {
    "(1/2)": "½",
    "(1/4)": "¼",
    "(3/4)": "¾",
    "_0": "₀",
    "_1": "₁",
    "^2": "²",
}


def linearize_mathml(element: Tag) -> str:
    """Return the text of `element`, with the parentheses that preserve its meaning."""
    operands = [linearize_mathml(child) for child in element.find_all(recursive=False)]
    if element.name not in FORMAT_BY_ELEMENT:
        return "".join(operands) or element.get_text()
    if element.get("linethickness") == "0":
        return " choose ".join(operands)
    if element.name == "msqrt":
        operands = ["".join(operands)]
    else:
        operands = [
            text if text.isdecimal() or len(text) == 1 else f"({text})"
            for text in operands
        ]
    text = FORMAT_BY_ELEMENT[element.name].format(*operands)
    for ascii_text, symbol in UNICODE_REPLACEMENTS.items():
        text = re.sub(rf"{re.escape(ascii_text)}(?=$|\^)", symbol, text)
    return text
