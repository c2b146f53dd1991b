"""Compare a new figure with a stored one, tolerating differences between processors."""

import base64
import re
from collections.abc import Mapping
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

from .figure_markup import INITIAL_READOUT, VISIBLE_IMAGE, decode_svg, parse_html

type MimeBundle = Mapping[str, str]
type Pixels = NDArray[np.int_]

CHANNEL_TOLERANCE = 24  # of 255: about the error of the PNG's palette quantization
MAX_MISMATCHED_PIXELS = 12


def describe_difference(actual: MimeBundle, expected: MimeBundle) -> str:
    """Return the first difference, or "". A displacement of one pixel is ignored."""
    actual_text, expected_text = extract_text(actual), extract_text(expected)
    if actual_text != expected_text:
        return f"The figure's text is {actual_text}; expected {expected_text}."
    actual_pixels, expected_pixels = decode_png(actual), decode_png(expected)
    if actual_pixels.shape != expected_pixels.shape:
        return f"The shape is {actual_pixels.shape}; expected {expected_pixels.shape}."
    mismatch_count = count_mismatched_pixels(actual_pixels, expected_pixels)
    mismatch_count += count_mismatched_pixels(expected_pixels, actual_pixels)
    if mismatch_count > MAX_MISMATCHED_PIXELS:
        return f"{mismatch_count} pixels differ; the limit is {MAX_MISMATCHED_PIXELS}."
    return ""


def extract_text(bundle: MimeBundle) -> list[str]:
    """Return the text of the visible SVG images, then a slider's initial readout."""
    soup = parse_html(bundle.get("text/html", ""))
    svg = "".join(map(decode_svg, soup.select(VISIBLE_IMAGE)))
    readouts = [readout.get_text() for readout in soup.select(INITIAL_READOUT)]
    return extract_svg_text(svg) + readouts


def extract_svg_text(svg: str) -> list[str]:
    return re.findall(r">([^<]*)</text>", svg)


def decode_png(bundle: MimeBundle) -> Pixels:
    if "image/png" not in bundle:
        return np.zeros((0, 0, 3), int)
    image = Image.open(BytesIO(base64.b64decode(bundle["image/png"])))
    return np.asarray(image.convert("RGB"), int)


def count_mismatched_pixels(image: Pixels, reference: Pixels) -> int:
    """Count the pixels of `image` outside the range of their 3×3 window in `reference`."""
    lower = ndimage.minimum_filter(reference, size=(3, 3, 1)) - CHANNEL_TOLERANCE
    upper = ndimage.maximum_filter(reference, size=(3, 3, 1)) + CHANNEL_TOLERANCE
    return int(np.count_nonzero(((image < lower) | (image > upper)).any(axis=2)))
