"""A finished picture, recoloured for a dark page."""

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image

DARK_PAPER = "#131416"


def darken(image: Image.Image) -> Image.Image:
    """The same pixels with another palette. The image is one that `few_colours` returned."""
    colours = np.reshape(image.getpalette() or [], (-1, 3)) / 255
    turned = colours + 1 - (colours.max(axis=1) + colours.min(axis=1))[:, None]
    paper = np.array(to_rgb(DARK_PAPER))
    dark = image.copy()
    dark.putpalette((255 * (paper + turned * (1 - paper))).round().astype(np.uint8).tobytes())
    return dark
