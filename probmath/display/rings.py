"""A cycle drawn as a ring of beads."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Patch, Polygon

from probmath.core.exact.numbers import whole
from probmath.display.labels import listing, width
from probmath.display.picture import NARROW, Picture, blank_page, wide_and_narrow
from probmath.display.style import INK, MUTED, Colors, ink_on, palette

MAX_BEADS = 64
_BEAD = 10

# The point at a bead's place, so far beyond the thread.
Track = Callable[[float, float], tuple[float, float]]


def ring(
    title: str,
    beads: Sequence[tuple[object, object, str]],
    *,
    block: object = None,
    colors: Colors = None,
) -> Picture:
    """Beads from (text outside, text inside, group), clockwise from the top.

    `block` cuts the ring into blocks of that many beads.
    """
    count = whole(len(beads), "The number of beads", 1, MAX_BEADS)
    cuts = [] if block is None else range(0, count, whole(block, "The block", 1, count))
    color = palette((group for _, _, group in beads), colors)
    margin = _BEAD + 12 + max(width(str(outside)) for outside, _, _ in beads)
    told = listing([f"{outside}: {inside}, {group}" for outside, inside, group in beads], MAX_BEADS)
    cut = f", cut into {len(cuts)} blocks" if cuts else ""

    def laid_out(narrow: bool) -> Picture:
        """Where a circle would be too wide, straight sides make up its length."""
        radius, straight = max(100, 0.37 * _BEAD * count), 0.0
        if narrow and radius > (most := max(NARROW / 2 - 2 - margin, 5 * _BEAD)):
            radius, straight = most, max(0, 1.09 * _BEAD * count - np.pi * most)
        side = 2 * (radius + margin) + 4

        def at(place: float, beyond: float) -> tuple[float, float]:
            bend = np.pi * radius
            along = place / count % 1 * 2 * (bend + straight)
            down, up = np.clip([along - bend / 2, along - 1.5 * bend - straight], 0, straight)
            angle, reach = (along - down - up) / radius, radius + beyond
            return reach * np.sin(angle), down - up - straight / 2 - reach * np.cos(angle)

        return Picture(
            title,
            f"A ring of {count} beads{cut}. {told}",
            lambda ax: paint(ax, at),
            height=side + straight,
            width=side,
            kind="ring",
        )

    def paint(ax: Axes, at: Track) -> None:
        across, down = blank_page(ax)
        ax.set(xlim=(-across / 2, across / 2), ylim=(down / 2, -down / 2))
        thread = [at(place, 0) for place in np.linspace(0, count, 200)]
        ax.add_artist(Polygon(thread, fill=False, ec=MUTED, lw=0.8))
        for place, (outside, inside, group) in enumerate(beads):
            centre, fill = at(place, 0), color[group]
            ax.add_artist(Circle(centre, _BEAD, fc=fill, lw=0))
            ax.text(*centre, str(inside), c=ink_on(fill), ha="center", va="center", weight="bold")
            beyond = at(place, (margin + _BEAD) / 2)
            ax.text(*beyond, str(outside), c=MUTED, ha="center", va="center")
        for place in cuts:
            ends = [at(place - 0.5, reach) for reach in (-2 * _BEAD, margin)]
            ax.plot(*np.transpose(ends), c=INK, lw=1.2)
        start, end = (at(count * turn, -3 * _BEAD) for turn in (-0.06, 0.06))
        arrow = {"arrowstyle": "-|>", "color": MUTED, "connectionstyle": "arc3,rad=-0.2"}
        ax.annotate("", end, start, arrowprops=arrow)
        keys = [Patch(color=fill, label=group) for group, fill in color.items()]
        ax.legend(handles=keys, loc="center", handlelength=1)

    return wide_and_narrow(laid_out)
