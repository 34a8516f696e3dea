from colorsys import rgb_to_hsv

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import ImageColor

from probmath import display as draw
from probmath.display.dark import darken, few_colours
from probmath.display.style import NAMED

FURO_DARK = (0x13, 0x14, 0x16)


def contrast(one, other):
    """As WCAG 2 defines it."""
    scaled = np.array([one, other]) / 255
    linear = np.where(scaled <= 0.04045, scaled / 12.92, ((scaled + 0.055) / 1.055) ** 2.4)
    low, high = sorted(linear @ [0.2126, 0.7152, 0.0722])
    return (high + 0.05) / (low + 0.05)


def ground_and_ink(dark, text):
    """The commonest colour in the text's box, and the one that stands out most from it."""
    box = text.get_window_extent()
    counted = dark.crop((box.x0, dark.height - box.y1, box.x1, dark.height - box.y0)).getcolors()
    ground = max(counted)[1]
    return ground, max((colour for _, colour in counted), key=lambda c: contrast(c, ground))


def darkened(picture):
    figure = Figure()
    dark = darken(few_colours(picture.render(figure))).convert("RGB")
    return dark, [text for ax in figure.axes for text in ax.texts if text.get_text()]


def test_text_is_readable_on_every_fill_and_each_fill_keeps_its_hue():
    cells = {(0, row): name for row, name in enumerate(NAMED)}
    dark, texts = darkened(draw.heatmap("T", cells, x="", y="", colors={n: n for n in NAMED}))
    assert dark.getpixel((0, 0)) == FURO_DARK
    assert len(texts) == len(NAMED)
    for text in texts:
        name, (fill, ink) = text.get_text(), ground_and_ink(dark, text)
        assert contrast(fill, ink) > 4, name
        assert contrast(fill, FURO_DARK) > 3, name
        hue, saturation, _ = rgb_to_hsv(*fill)
        if name in ("neutral", "black"):
            assert saturation < 0.2
        else:
            assert hue == pytest.approx(rgb_to_hsv(*ImageColor.getrgb(NAMED[name]))[0], abs=0.08)


def test_coloured_names_are_readable_on_the_page():
    dark, texts = darkened(draw.grid("T", dict.fromkeys(NAMED, 4), colors={n: n for n in NAMED}))
    assert min(contrast(*ground_and_ink(dark, text)) for text in texts) > 4.5


def test_a_palette_changes_a_picture_very_little():
    image = draw.lines("T", {name: [0, n] for n, name in enumerate(NAMED)}, x="x").render()
    error = abs(np.asarray(few_colours(image).convert("RGB"), int) - np.asarray(image))
    assert error.mean() < 0.5 and error.any(axis=2).mean() < 0.05
