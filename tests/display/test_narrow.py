"""Figures on a phone. The site's build makes the same check of every figure in the book."""

import pytest
from matplotlib.figure import Figure

from probmath import display as draw
from tests.display.test_figures import HITS, LONG, ROLL, TURN, gates, tries
from tools.site.legibility import render_checked

SKEWED = {(a, b): f"{1 + a + b}/1000" for a in range(10) for b in range(2)}
WALK = {n: {n - 1: "1/2", n + 1: "1/2"} for n in range(1, 7)}

# Each figure, with text that its narrow layout must not lose.
KEPT = {
    "75% × 75% × 75% × 25%": lambda: draw.tree("T", gates(5)),
    "= 34.4%": lambda: draw.tree("T", TURN),
    "17 of 256 (6.6%)": lambda: draw.grid("T", {"critical": 17, "normal": 239}),
    "cartridge": lambda: draw.bars("T", {"guide": {LONG: 1}, "cartridge": {LONG: "1/2"}}),
    "7.1%": lambda: draw.distribution("T", dict.fromkeys(range(14), "1/14")),
    "Cells in %": lambda: draw.heatmap("T", SKEWED | {(0, 0): "12.5%"}, x="X", y="Y"),
    "a coin": lambda: tries(across={"a coin": "50%"}),
    "7": lambda: draw.states("T", WALK),
    "63": lambda: draw.ring("T", [(n, n % 6, "hit") for n in range(64)], block=4),
}


def painted(picture):
    figure = Figure()
    picture.render(figure, narrow=True)
    return figure


@pytest.mark.parametrize("text", KEPT)
def test_a_narrow_figure_is_legible_and_keeps_its_text(text):
    picture = KEPT[text]()
    assert render_checked(picture, narrow=True)[1] == []
    assert painted(picture).findobj(lambda part: getattr(part, "get_text", str)() == text)


def test_panels_are_stacked_in_order():
    panels = draw.side_by_side(draw.tree("A", ROLL), draw.distribution("B", HITS), tries())
    first, second, third = (ax.bbox for ax in painted(panels).axes)
    assert first.y0 > second.y1 and second.y0 > third.y1
    assert render_checked(panels, narrow=True)[1] == []


def one_off(paint, **options):
    return draw.Picture("T", "", lambda ax: (ax.set_axis_off(), paint(ax)), **options)


def test_a_one_off_may_give_its_own_narrow_layout():
    small = one_off(lambda ax: ax.text(0, 0, "small"))
    picture = one_off(lambda ax: ax.text(0, 0, "large"), narrow=lambda: small)
    assert [text.get_text() for text in painted(picture).axes[0].texts] == ["small"]


@pytest.mark.parametrize(
    ("picture", "fault"),
    [
        (one_off(lambda ax: ax.text(0.9, 0.5, LONG)), "is cut off"),
        (one_off(lambda ax: [ax.text(0.5, 0.5, text) for text in "ab"]), "'a' overlaps 'b'"),
        # 6 points of 300, over 358 pixels.
        (one_off(lambda ax: ax.text(0.5, 0.5, "a", size=6)), "7.2 pixels"),
        (one_off(lambda ax: ax.text(0.5, 0.5, "a"), width=496), "6.8 pixels"),
    ],
)
def test_the_check_finds_each_fault(picture, fault):
    (found,) = render_checked(picture, narrow=True)[1]
    assert fault in found
