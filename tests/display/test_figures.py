import re
from base64 import b64decode
from io import BytesIO
from itertools import count, pairwise
from pathlib import Path

import matplotlib
import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from PIL import Image, ImageColor

from probmath import display as draw
from probmath.core.chance.chain import Chain
from probmath.core.chance.dist import Dist
from probmath.display.labels import spread
from tools.site.legibility import render_checked

A = sp.Symbol("A")
ROLL = {"hit": "80%", "miss": "20%"}
TURN = {"flinch": "57%", "no flinch": ("43%", ROLL)}
TEST = {
    "ill": ("1%", {"positive": "90%", "negative": "10%"}),
    "well": ("99%", {"positive": "9%", "negative": "91%"}),
}
HITS = {2: "3/8", 3: "3/8", 4: "1/8", 5: "1/8"}
LONG = "Paralysis, confusion, infatuation and Snow Cloak, all at once"


def gates(depth):
    return ROLL if depth == 1 else {"fully paralysed": "1/4", "can move": ("3/4", gates(depth - 1))}


def tries(**options):
    series = {f"{a}% accurate": lambda n, a=a: 1 - (1 - a / 100) ** n for a in (50, 80, 95)}
    return draw.lines("T", series, over=range(1, 11), x="Tries", **options)


# Each figure, with words that its description must carry, worked out by hand.
FIGURES = {
    "no flinch, hit: 43% × 80% = 34.4%": lambda: draw.tree(LONG * 3, TURN),
    "75% × 75% × 75% × 75% × 80% = 25.3%": lambda: draw.tree("T", gates(5)),
    "miss: 1 − A": lambda: draw.tree("$1 or $2^", {"hit": A, "miss": 1 - A}),
    "ill, positive is 9.2% of what is left": lambda: draw.square("T", TEST, given="Positive"),
    "75% × 75% × 75% × 75% × 20% = 6.3%": lambda: draw.square("T", gates(5)),
    "hit: 99.999 of 100": lambda: draw.grid("T", {"hit": "99.999%", LONG: "0.001%", "miss": 0}),
    "critical: 17 of 256 (6.6%)": lambda: draw.grid("T", {"critical": 17, "normal": 239}),
    "hit: 100%; miss: 0%": lambda: draw.bars("T", {"hit": 1, "miss": 0, LONG: "1/8192"}),
    "1, b: −2": lambda: draw.bars("T", {"a": {1: 3}, "b": {1: -2}}, x="HP", percent=False),
    "hit 80% + miss 20%": lambda: draw.stacked("T", {LONG: ROLL}, span=("half", 0, "1/2")),
    "50% accurate: 50% at 1, 87.5% at 3": lambda: tries(
        across={"sure": 1}, upright={"five": 5, "six": 5.1}, marks={"a": (2, 0.75), "b": (2, 0.76)}
    ),
    "25% at 0.5": lambda: draw.lines("T", {"both": A**2}, over=(0, 1), x="A"),
    "4 or more: 25%. mean 3": lambda: draw.distribution(
        "T", HITS, mean=True, highlight={"4 or more": lambda hits: hits >= 4}
    ),
    "0% at 1, 37.5% at 2, 75% at 3": lambda: draw.distribution("T", HITS, cumulative=True),
    # Means 1 and 2, Var(x) = 2/3 and Cov(x, y) = 1/3.
    "least squares: y = 1.5 + 0.5x": lambda: draw.scatter(
        LONG, [(0, 1), (1, 3), (2, 2)], x="x", y="y", residuals=True
    ),
    # The line goes through the mean of y at each x: 3 at 0, and 1 at 1.
    "least squares: y = 3 − 2x": lambda: draw.scatter(
        "T", {(0, 0): "1/8", (0, 4): "3/8", (1, 1): "1/2"}, x="x", y="y", lines={"square": A**2}
    ),
    "(1, 2): 25%": lambda: draw.heatmap("T", {(1, 1): "3/4", (1, 2): "1/4"}, x="X", y="Y"),
    "go in 45 cells": lambda: draw.heatmap(
        "T", {(a, b): "go" if a > b else "stay" for a in range(10) for b in range(10)}, x="X", y="Y"
    ),
    "try to try: 20%; hit is absorbing": lambda: draw.states(
        "T", Chain("try", lambda s: Dist({"hit": 0.8, "try": 0.2} if s == "try" else {s: 1}))
    ),
    "c to a: 33.3%": lambda: draw.states("T", {s: dict.fromkeys("abc", "1/3") for s in "abc"}),
    "34.4%; no flinch, miss: 43% × 20% = 8.6%. T. Lines": lambda: draw.side_by_side(
        draw.square("T", TURN), tries()
    ),
}


@pytest.mark.parametrize("words", FIGURES)
def test_a_figure_tells_its_numbers_and_no_label_is_clipped_or_covered(words):
    picture = FIGURES[words]()
    assert words in str(picture)
    check_labels(picture)


def check_labels(picture):
    assert [render_checked(picture, narrow=narrow)[1] for narrow in (False, True)] == [[], []]


@pytest.mark.parametrize(
    "picture",
    [
        draw.square("T", TURN, colors={"flinch": "neutral"}),
        draw.grid("T", {"hit": "34.4%", "miss": "8.6%", "flinch": "57%"}),
    ],
)
def test_areas_are_to_scale_in_the_stored_image(picture):
    data, _ = picture._repr_mimebundle_()
    pixels = np.asarray(Image.open(BytesIO(b64decode(data["image/png"]))).convert("RGB"), int)
    hit, miss = (
        np.all(abs(pixels - ImageColor.getrgb(color)) < 3, axis=2).sum()
        for color in (draw.HIT, draw.MISS)
    )
    assert hit / miss == pytest.approx(4, rel=0.15)  # labels cover a little of each
    assert pixels[0, 0].tolist() == [255, 255, 255]


def test_the_bundle_is_small_repeatable_and_leaves_matplotlib_alone(tmp_path):
    before = dict(matplotlib.rcParams.copy())
    data, metadata = tries()._repr_mimebundle_()
    assert dict(matplotlib.rcParams.copy()) == before
    with matplotlib.rc_context({"axes.facecolor": "black", "font.size": 30}):
        tries().save(tmp_path / "tries.png")
    assert (tmp_path / "tries.png").read_bytes() == b64decode(data["image/png"])
    assert len(b64decode(data["image/png"])) < 30_000
    assert metadata["image/png"]["alt"] == data["text/plain"] == str(tries())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (tries(log="xy", across={"far": 9}), tries()),
        (draw.distribution("T", HITS, mean=True), draw.distribution("T", {50: 0.1, 90: 0.9})),
        (draw.stacked("T", {"a": ROLL}, ticks={3: "x"}), draw.stacked("T", {LONG: ROLL})),
        (draw.distribution("T", HITS), tries()),
        (tries(log="xy"), draw.distribution("T", HITS)),
        (draw.scatter("T", [(0, 1), (9, 3)], x="x", y="y", residuals=True), tries()),
        (draw.tree("T", gates(3)), draw.tree("U", TURN)),
        (draw.tree("T", ROLL), draw.bars("T", ROLL)),
    ],
)
def test_a_kept_figure_shows_no_trace_of_the_last_picture(first, second):
    figure = Figure()
    first.render(figure)
    assert second.render(figure) == second.render()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: draw.tree(" ", ROLL), "title"),
        (lambda: draw.tree("T", {"hit": 80, "miss": 20}), "did you mean 80%"),
        (lambda: draw.tree("T", {"a": (1, {"b": 0.5, "c": 0.4})}), 'after "a" add up to 90%'),
        (lambda: draw.tree("T", gates(6)), "5 levels"),
        (lambda: draw.square("T", {"hit": A, "miss": 1 - A}), "not a real number"),
        (lambda: draw.square("T", {"hit": 1, "miss": 0}, given="miss"), "its chance is 0"),
        (lambda: draw.grid("T", {"hit": "80%"}), "add up to 0.8"),
        (lambda: draw.grid("T", ROLL, cells=10**9), "10,000"),
        (lambda: draw.bars("T", ROLL, colors={"hit": "gren"}), 'Did you mean "green"'),
        (lambda: draw.lines("T", {"a": abs}, x="x"), "over="),
        (lambda: draw.distribution("T", {1: 0.5}, mean=True), "do not add up"),
        (lambda: draw.states("T", {n: {n + 1: 1} for n in range(10)}), "not 11"),
        (lambda: draw.scatter("T", [1, 2], x="x", y="y"), "Give pairs"),
        (lambda: draw.scatter("T", [(1, 2), (1, 3)], x="x", y="y"), "only if x varies"),
        (lambda: draw.scatter("T", zip(count(), count()), x="x", y="y"), "5,000 pairs"),
        (lambda: draw.table(["a", "b"], [[1]]), "Row 1 has 1 cells"),
    ],
)
def test_bad_input_is_refused_with_advice(make, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        make()


def test_a_table_typesets_expressions_and_keeps_text_as_text():
    table = draw.table(["a|b", "f"], {"<b>": sp.Abs(A), "x": sp.Rational(1, 2)})
    rows = table._repr_markdown_().splitlines()
    assert [row.count("|") for row in rows] == [3] * 4
    assert "<b>" not in rows[2] and r"\frac{1}{2}" in rows[3]
    assert str(table) == "a|b  f\n<b>  Abs(A)\nx    1/2"


def test_a_table_aligns_numbers_on_the_right_and_writes_them_as_the_book_does():
    table = draw.table(["n", "m", "f"], [["305,776", -2, 1 - A], [3, "", 1 - 2 * A]])
    _, rule, first, _ = table._repr_markdown_().splitlines()
    assert rule == "| --: | --: | :-- |"
    assert first == r"| 305,776 | −2 | $\displaystyle 1 - A$ |"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.floats(-50, 150), max_size=10))
def test_spread_labels_are_apart_and_in_bounds(wanted):
    places = sorted(spread(wanted, [10] * len(wanted), 0, 100))
    assert all(b - a > 9.999 for a, b in pairwise([-5, *places, 105]))


def test_the_examples_in_the_manual_run():
    page = (Path(__file__).parents[2] / "docs" / "figures.md").read_text(encoding="utf-8")
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.S)), names)
    assert names["dots"].render().size == draw.Picture("T", "", id).render().size
    assert [name for name in draw.__all__ if name not in page] == []
