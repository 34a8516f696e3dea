"""Whether a picture's text can be read: large enough on a phone, whole, and uncovered."""

from itertools import combinations
from typing import Any
from unittest.mock import patch

from matplotlib.text import Text
from matplotlib.transforms import Bbox
from PIL import Image

from probmath.display.labels import DPI
from probmath.display.picture import Picture

# In CSS pixels. A screen of 390 has this much room between furo's margins.
PHONE_COLUMN, LEAST_TEXT = 358, 10


def render_checked(picture: Picture, *, narrow: bool) -> tuple[Image.Image, list[str]]:
    """The picture, and what is wrong with its text. Only a narrow one has to suit a phone."""
    labels: list[tuple[str, float, Bbox]] = []
    draw = Text.draw

    def record(text: Text, renderer: Any) -> None:
        draw(text, renderer)
        if text.get_visible() and text.get_text().strip():
            # Not an annotation's own extent, which takes in its arrow.
            box = Text.get_window_extent(text, renderer).padded(-1)
            labels.append((text.get_text(), text.get_fontsize(), box))

    with patch.object(Text, "draw", record):
        image = picture.render(narrow=narrow)
    faults = [
        f"{text!r} is cut off"
        for text, _, box in labels
        if min(box.min) < 0 or box.x1 > image.width or box.y1 > image.height
    ]
    faults += [
        f"{text!r} overlaps {other!r}"
        for (text, _, box), (other, _, other_box) in combinations(labels, 2)
        if box.overlaps(other_box)
    ]
    pixels = min(size for _, size, _ in labels) * DPI / 72 * PHONE_COLUMN / image.width
    if narrow and pixels < LEAST_TEXT:
        faults.insert(0, f"its smallest text is {pixels:.1f} pixels high on a phone")
    return image, faults
