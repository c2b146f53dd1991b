from io import BytesIO

import numpy as np
from PIL import Image

from aucnotes.figures import panel, show


def test_the_stored_png_has_a_white_background_beside_pale_shading():
    ax = panel()
    ax.imshow(np.random.default_rng(0).uniform(0.975, 0.99, (40, 60, 3)))
    ax.scatter(*np.random.default_rng(0).uniform(0, 39, (2, 300)), c=range(300))
    image = Image.open(BytesIO(show(ax, alt="Pale noise.")._repr_png_()))
    assert image.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    assert len(image.getcolors()) <= 64
