"""Blank axes to paint on. An explorer reuses its axes, or it would miss its benchmark's target."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox, offset_copy

from probmath.display.labels import DPI, width, wrap


def blank_axes(
    figure: Figure, size: tuple[float, float], kinds: Sequence[str | None]
) -> list[Axes]:
    """Empty the figure, give it this size in points, and return an axes for each picture."""
    if not isinstance(figure.canvas, FigureCanvasAgg):
        FigureCanvasAgg(figure)
    figure.set(dpi=DPI, facecolor="white", layout_engine="none")
    figure.set_size_inches(round(size[0] * DPI / 72) / DPI, round(size[1] * DPI / 72) / DPI)
    for artist in (*figure.texts, *figure.legends):
        artist.remove()
    if all(kinds) and kinds == [ax.get_gid() for ax in figure.axes]:
        return [_wiped(ax) for ax in figure.axes]
    for ax in figure.axes:
        figure.delaxes(ax)
    return [figure.add_axes((0, 0, 1, 1), gid=kind) for kind in kinds]


def fit(ax: Any) -> None:
    """Shrink the axes so that their labels fit in the room that they now fill.

    Matplotlib's own layout would measure every tick four times a frame; this does it once.
    """
    room = ax.bbox.frozen()
    used = [room]
    for axis, anchor in ((ax.xaxis, (0.5, 0)), (ax.yaxis, (0, 0.5))):
        axis.set_label_coords(*anchor)
        axis.label.set_visible(False)
        ticks = axis.get_tightbbox() or room
        axis.label.set_visible(True)
        clear = np.minimum(ticks.min - room.min, 0) * 72 / DPI - axis.labelpad
        across, up = clear * np.equal(anchor, 0)
        axis.set_label_coords(*anchor, offset_copy(ax.transAxes, ax.figure, across, up, "points"))
        used.append(ticks)
    for label in (ax.xaxis.label, ax.yaxis.label, ax.title, *ax.texts):
        if label.get_text():
            used.append(label.get_window_extent())
    used += [part.get_tightbbox() for part in (ax.get_legend(), *ax.child_axes) if part]
    inner = Bbox(2 * room.get_points() - Bbox.union(used).get_points())
    ax.set_position(inner.transformed(ax.figure.transFigure.inverted()))


def fit_narrow(ax: Axes) -> None:
    """As `fit`, where an axis may be shorter than its label, and its ticks may run together."""
    for axis, length in ((ax.xaxis, ax.bbox.width), (ax.yaxis, ax.bbox.height)):
        label, room = axis.get_label_text(), length * 72 / DPI - 40
        if width(label) > room:
            axis.set_label_text(wrap(label, room))
    edge = ax.bbox.x1
    fit(ax)
    # A value beyond the end of a bar moves in by less than the axes do.
    if (over := max((text.get_window_extent().x1 for text in ax.texts), default=0) - edge) > 0:
        inner = Bbox.from_extents(*ax.bbox.min, ax.bbox.x1 - 1.5 * over, ax.bbox.y1)
        ax.set_position(inner.transformed(ax.figure.transFigure.inverted()))
    low, high = sorted(ax.get_xlim())
    places = [place for place in ax.get_xticks() if low <= place <= high]
    texts = ax.xaxis.get_major_formatter().format_ticks(places)
    points = [ax.transData.transform((place, 1))[0] * 72 / DPI for place in places]
    ticks = list(zip(places, texts, points, strict=True))

    def are_apart(stride: int) -> bool:
        pairs = pairwise(ticks[::stride])
        return all(
            abs(b - a) > (width(one) + width(two)) / 2 + 2 for (_, one, a), (_, two, b) in pairs
        )

    stride = next((stride for stride in range(1, len(ticks)) if are_apart(stride)), 1)
    if stride > 1:
        ax.set_xticks(places[::stride], texts[::stride])


def _wiped(ax: Axes) -> Axes:
    for artist in (*ax.lines, *ax.patches, *ax.collections, *ax.texts, ax.get_legend()):
        if artist:
            artist.remove()
    if ax.axison:
        ax.set_xscale("linear")
        ax.set_yscale("linear")
        ax.set_xlim(0, 1, auto=True)
        ax.set_ylim(0, 1, auto=True)
        ax.dataLim = Bbox.null()
        ax.ignore_existing_data_limits = True
    return ax
