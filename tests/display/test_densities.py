import re

import numpy as np
import pytest
from matplotlib.figure import Figure

from probmath import Density, Dist, InputError
from probmath import display as draw
from tests.display.test_figures import check_labels

RAMP = Density("2x", where="0 < x < 1")
BOTH = Density("6(x - y)", where="0 < y < x < 1")
D6 = Dist.uniform(range(1, 7))

# Each figure, with words that its description must carry, worked out by hand.
FIGURES = {
    "1 at 0.5, 1.4 at 0.7, 1.8 at 0.9. high: 75%. mean 0.6667": lambda: draw.distribution(
        "T", RAMP, highlight={"high": "x > 1/2"}, mean=True
    ),
    "tails: 4.6%": lambda: draw.distribution(
        "T", Density.normal(0, 1), highlight={"tails": "x < -2 or x > 2"}
    ),
    # Cropping the picture leaves the chance as it is, e^-3.
    "late: 5%": lambda: draw.distribution(
        "T", Density.exponential(1), highlight={"late": "t > 3"}, between=(0, 2)
    ),
    "25% at 0.5": lambda: draw.distribution("T", RAMP, cumulative=True),
    "high: 33.3%": lambda: draw.distribution("T", D6, highlight={"high": "x >= 5"}),
    "low: 25%": lambda: draw.distribution("T", {1: 0.25, 2: 0.5}, highlight={"low": "x < 2"}),
    # The bars stop long before the chance does: 2^-12.
    "long: 0.024%. mean 2": lambda: draw.distribution(
        "T", Dist.geometric("1/2"), highlight={"long": "x > 12"}, mean=True
    ),
    # The lead d has density 6d(1 - d), whose area beyond 0.4 is 1 - 3(0.4)^2 + 2(0.4)^3.
    "lead: 64.8%. x alone is highest at 1. y alone is highest at 0": lambda: draw.joint(
        "T", BOTH, highlight={"lead": "x > y + 0.4"}, given={"x": "1/2"}
    ),
    "x given y = 0.25 is highest at 1": lambda: draw.joint(
        "T", BOTH, margins=False, given={"y": "25%"}
    ),
}


@pytest.mark.parametrize("words", FIGURES)
def test_a_figure_tells_its_numbers_and_no_label_is_clipped_or_covered(words):
    picture = FIGURES[words]()
    assert words in str(picture)
    check_labels(picture)


def colours_at(picture, *places):
    figure = Figure()
    image = picture.render(figure)
    pixels = figure.axes[0].transData.transform(places)
    return [np.array(image.getpixel((int(x), image.height - int(y)))) for x, y in pixels]


def is_green(colour):
    return colour[1] - colour[0] > 30


def test_the_shaded_area_is_the_event():
    picture = draw.distribution("T", RAMP, highlight={"e": "x > 1/2"})
    inside, left, above = colours_at(picture, (0.52, 0.2), (0.48, 0.2), (0.9, 2.2))
    assert is_green(inside) and not is_green(left) and not is_green(above)


def test_a_joint_density_is_darker_where_it_is_higher_and_its_region_is_the_event():
    high, low, outside = colours_at(draw.joint("T", BOTH), (0.9, 0.1), (0.5, 0.4), (0.1, 0.9))
    assert high.sum() < low.sum() < outside.sum() == 3 * 255
    picture = draw.joint("T", BOTH, highlight={"e": "x > y + 0.4"})
    assert [*map(is_green, colours_at(picture, (0.5, 0.05), (0.5, 0.15)))] == [True, False]


def test_a_flat_joint_density_is_pale_enough_to_show_a_region():
    flat = Density("2", where="0 < y < x < 1")
    picture = draw.joint("T", flat, highlight={"e": "x > y + 0.4"})
    (plain,) = colours_at(picture, (0.3, 0.2))
    assert 3 * 180 < plain.sum() < 3 * 240


def test_a_pole_does_not_flatten_the_curve():
    figure = Figure()
    draw.distribution("T", Density.uniform(0, 1).map("x^2")).render(figure)
    assert 1 < figure.axes[0].get_ylim()[1] < 10


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: draw.distribution("T", BOTH), "draw.joint"),
        (lambda: draw.distribution("T", RAMP, between=(2, 3)), "is 0 all the way"),
        (lambda: draw.distribution("T", RAMP, between=(1, 0)), "smaller number first"),
        (lambda: draw.joint("T", RAMP), "two variables"),
        (lambda: draw.joint("T", BOTH, given={"z": 1}), 'no variable called "z"'),
        (lambda: draw.joint("T", BOTH, given="x = 1/2"), "given={"),
    ],
)
def test_bad_input_is_refused_with_advice(make, message):
    with pytest.raises(InputError, match=re.escape(message)):
        make()
