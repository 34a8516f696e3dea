from itertools import combinations

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import ImageColor

from probmath import display as draw

CLOCK = [("twelve", 0, "hit"), ("three", 1, "miss"), ("six", 2, "miss"), ("nine", 3, "miss")]


def painted(picture):
    figure = Figure()
    image = picture.render(figure)
    (ax,) = figure.axes
    return image, ax


def test_a_ring_tells_every_bead():
    assert str(draw.ring("T", CLOCK, block=2)) == (
        "T. A ring of 4 beads, cut into 2 blocks. "
        "twelve: 0, hit; three: 1, miss; six: 2, miss; nine: 3, miss."
    )


def test_beads_run_clockwise_from_the_top_in_their_groups_colours():
    image, ax = painted(draw.ring("T", CLOCK))
    where = {text.get_text(): ax.transData.transform(text.get_position()) for text in ax.texts}
    assert where["0"][1] > where["1"][1] > where["2"][1]
    assert where["1"][0] > where["0"][0] > where["3"][0]
    rows, _ = np.all(np.asarray(image) == ImageColor.getrgb(draw.HIT), axis=2).nonzero()
    assert image.height - np.median(rows) == pytest.approx(where["0"][1], abs=20)


def test_cuts_fall_between_blocks():
    _, ax = painted(draw.ring("T", CLOCK, block=2))
    # One between nine and twelve o'clock, and one between three and six; y runs downwards.
    assert [np.sign(line.get_xydata()[0]).tolist() for line in ax.lines] == [[-1, -1], [1, 1]]


def test_the_labels_of_the_fullest_ring_are_apart_and_on_the_page():
    image, ax = painted(draw.ring("T", [(n, n, "hit") for n in range(64)]))
    boxes = [text.get_window_extent() for text in ax.texts if text.get_text()]
    assert len(boxes) == 128
    assert all(min(b.min) >= 0 and b.x1 <= image.width and b.y1 <= image.height for b in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(("beads", "block"), [([], None), (17 * CLOCK, None), (CLOCK, 0)])
def test_too_few_or_too_many_is_refused(beads, block):
    with pytest.raises(ValueError, match="whole number"):
        draw.ring("T", beads, block=block)
